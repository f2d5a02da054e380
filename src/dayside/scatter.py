"""Outlier-resistant estimates of scatter."""

import numpy as np

from dayside.arrays import Floats


def estimate_robust_sd(values: Floats) -> float:
    """The standard deviation of a Gaussian with the same median absolute deviation."""
    return float(1.4826 * np.median(np.abs(values - np.median(values))))


def estimate_point_to_point_sd(flux: Floats) -> float:
    """The white noise of a time series, from second differences, which suppress slow signals."""
    return estimate_robust_sd(np.diff(flux, 2)) / np.sqrt(6)
