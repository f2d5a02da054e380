"""Smoothed densities of pairs of draws, and the levels that enclose given fractions of them."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import gaussian_filter

from dayside.arrays import Floats


def compute_density_levels(counts: Floats, fractions: Sequence[float] | Floats) -> tuple[Floats, Floats]:
    """The smoothed two-dimensional histogram `counts`, and the level that encloses each of `fractions`."""
    density = gaussian_filter(counts, 1.0)
    ranked = np.sort(density, axis=None)[::-1]
    return density, ranked[np.searchsorted(np.cumsum(ranked) / ranked.sum(), fractions)]
