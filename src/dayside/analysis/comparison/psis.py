"""Pareto-smoothed importance sampling (Vehtari et al. 2024), for many points at once."""

import numpy as np

from dayside.arrays import Floats


def compute_psis_loo(log_likelihood: Floats) -> tuple[Floats, Floats]:
    """Each point's leave-one-out log predictive density, and its Pareto k.

    `log_likelihood` is (point, draw), from nearly independent draws.
    """
    draw_count = log_likelihood.shape[1]
    tail_count = int(min(draw_count / 5, 3 * np.sqrt(draw_count)))
    lowest = log_likelihood.min(axis=1, keepdims=True)
    weights = np.exp(lowest - log_likelihood)
    weights.partition(draw_count - tail_count - 1, axis=1)
    cutoff, tail = weights[:, -tail_count - 1, None], np.sort(weights[:, -tail_count:], axis=1)

    with np.errstate(all="ignore"):
        shape, scale = _fit_generalised_pareto(tail - cutoff)
        survival = 1 - (np.arange(tail_count) + 0.5) / tail_count
        smoothed = np.minimum(cutoff + scale * np.expm1(-shape * np.log(survival)) / shape, 1.0)
        fitted = np.isfinite(smoothed).all(axis=1, keepdims=True)
        smoothed = np.where(fitted, smoothed, tail)
        # A raw weight is the inverse of its likelihood, so outside the tail their product is a constant.
        numerator = draw_count - tail_count + (smoothed / tail).sum(axis=1)
    denominator = weights[:, :-tail_count].sum(axis=1) + smoothed.sum(axis=1)
    flat = tail[:, -1:] - cutoff < 1e-9
    return lowest[:, 0] + np.log(numerator / denominator), np.where(flat, 0.0, np.where(fitted, shape, np.inf))[:, 0]


def _fit_generalised_pareto(excess: Floats) -> tuple[Floats, Floats]:
    """Shape and scale of each sorted row (Zhang & Stephens 2009), with the usual weak prior on the shape."""
    n = excess.shape[1]
    grid_size = 30 + int(np.sqrt(n))
    largest = excess[:, -1:]
    relative = excess / largest
    grid = 1 + (1 - np.sqrt(grid_size / (np.arange(grid_size) + 0.5))) / (3 * relative[:, int(n / 4 + 0.5) - 1, None])
    # These logarithms are most of the cost of LOO, and single precision is ample for weighting a grid.
    products = -grid.astype(np.float32)[:, None, :] * relative.astype(np.float32)[:, :, None]
    shapes = np.log1p(products, out=products).mean(axis=1).astype(np.float64)
    profile = n * (np.log(-grid / shapes) - shapes - 1)
    profile = np.where(np.isfinite(profile), profile, -np.inf)
    odds = np.exp(profile - profile.max(axis=1, keepdims=True))
    best = (grid * odds).sum(axis=1, keepdims=True) / odds.sum(axis=1, keepdims=True)
    shape = np.log1p(-best * relative).mean(axis=1, keepdims=True)
    return (n * shape + 5) / (n + 10), -shape / best * largest
