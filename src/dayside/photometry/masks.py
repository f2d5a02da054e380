"""Masks in time: the planet's own transits, other planets' transits, and the user's intervals."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from dayside.arrays import Floats
from dayside.catalog.system import Ephemeris, Planet
from dayside.errors import DaysideError

_EPHEMERIS_SIGMA = 3.0
_TIMING_VARIATION_PERIODS = 0.003
"""The allowance for transit timing variations: 45 minutes for Kepler-11 b, whose period is 10 days."""
_LARGEST_MASKED_PHASE = 0.5


def find_transits(time_bjd: Floats, exposure_d: Floats | float, planet: Planet, margin: float) -> NDArray[np.bool_]:
    """The exposures that overlap a transit of `planet`, widened by `margin` durations on each side."""
    half_width_d = planet.duration_d * (0.5 + margin) + exposure_d / 2
    return np.abs(planet.orbit.compute_days_from_transit(time_bjd)) < half_width_d


def find_companion_transits(
    time_bjd: Floats, exposure_d: float, companions: Iterable[Ephemeris], margin: float
) -> NDArray[np.bool_]:
    """As `find_transits`, also widened by each ephemeris's error at that epoch and for timing variations."""
    is_masked = np.zeros(time_bjd.size, dtype=bool)
    for name, period_d, transit_bjd, duration_d in companions:
        epoch = np.round((time_bjd - transit_bjd.value) / period_d.value)
        error_d = _EPHEMERIS_SIGMA * np.hypot(transit_bjd.error, epoch * period_d.error)
        if np.any(2 * error_d > _LARGEST_MASKED_PHASE * period_d.value):
            raise DaysideError(
                f"The transits of {name} cannot be masked: their times are uncertain by "
                f"{24 * error_d.max() / _EPHEMERIS_SIGMA:.1f} hours at BJD {time_bjd[error_d.argmax()]:.0f}. Give it a "
                "more precise pl_tranmid and pl_orbper, or remove its row if its transits are negligible."
            )
        half_width_d = duration_d * (0.5 + margin) + exposure_d / 2 + _TIMING_VARIATION_PERIODS * period_d.value
        is_masked |= np.abs(time_bjd - transit_bjd.value - epoch * period_d.value) < half_width_d + error_d
    return is_masked


def find_masked_intervals(time_bjd: Floats, intervals_bjd: Iterable[tuple[float, float]]) -> NDArray[np.bool_]:
    """The times inside any of the closed `intervals_bjd`."""
    is_masked = np.zeros(time_bjd.size, dtype=bool)
    for start, end in intervals_bjd:
        if end < max(start, 2.4e6):
            raise DaysideError(f"photometry.masked_intervals: [{start}, {end}] is not an ascending pair of full BJDs.")
        is_masked |= (time_bjd >= start) & (time_bjd <= end)
    return is_masked
