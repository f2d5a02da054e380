"""The noise hyperparameters' posterior with the signal integrated out, and draws from it."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp, softmax

from dayside.arrays import Floats
from dayside.inference.noise import Noise
from dayside.inference.noise_posterior import NoisePosterior
from dayside.inference.optimization import Mode
from dayside.inference.priors import Priors
from dayside.inference.solver import DatasetSolver

_DEGREES_OF_FREEDOM = 6
_CADENCE_BUDGET = 1_200_000
"""Cadences times likelihood evaluations. Longer light curves need fewer: they determine the noise better."""
_EVALUATION_COUNT_RANGE = (32, 384)


def build_noise_posterior(
    solver: DatasetSolver, priors: Priors, design: Floats, flux_ppm: Floats, coefficient_sd: float
) -> NoisePosterior:
    """The coefficients of `design`, as (cadence, column), are integrated out under wide normal priors."""
    columns = np.column_stack([design, flux_ppm])
    prior_precision = np.diag([*[coefficient_sd**-2] * design.shape[1], 0])

    def compute_log_likelihood(noise: Noise) -> float:
        gram, normalization = solver.factorize(noise).compute_gram_and_normalization(columns)
        diagonal = np.diag(np.linalg.cholesky(gram + prior_precision))
        return normalization - np.log(diagonal[:-1]).sum() - diagonal[-1] ** 2 / 2

    return NoisePosterior(solver.dataset, priors, compute_log_likelihood)


def draw_noise(
    posterior: NoisePosterior, mode: Mode, count: int, cadence_count: int, rng: np.random.Generator
) -> Floats:
    """`count` rows of noise coordinates, by importance resampling from Student's t proposals.

    The first proposal has the mode's curvature, and the second the moments of the first one's weighted points.
    """
    free = posterior.free_mask
    if not free.any():
        return np.tile(mode.z, (count, 1))
    batch_size = int(np.clip(_CADENCE_BUDGET / cadence_count, *_EVALUATION_COUNT_RANGE)) // 2
    mean, covariance = mode.z[free], mode.covariance[np.ix_(free, free)]
    points, log_density = np.empty((0, free.size)), np.empty(0)
    proposals = []
    for _ in range(2):
        root = np.linalg.cholesky(covariance)
        proposals.append((mean, root))
        deviates = rng.standard_normal((batch_size // 2, mean.size))
        deviates /= np.sqrt(rng.chisquare(_DEGREES_OF_FREEDOM, (len(deviates), 1)) / _DEGREES_OF_FREEDOM)
        batch = np.zeros((2 * len(deviates), free.size))
        batch[:, free] = mean + np.vstack([deviates, -deviates]) @ root.T
        points, log_density = np.vstack([points, batch]), np.append(log_density, posterior.compute_log_density(batch))
        log_proposal = logsumexp([_compute_log_student_t(points[:, free], *one) for one in proposals], axis=0)
        weight = softmax(log_density - log_proposal)
        # The moments of few effective points are noisy, so they are shrunk towards the current proposal's.
        shrinkage = 1 / (1 + 1 / (weight @ weight) / (2 * mean.size))
        mean = shrinkage * mean + (1 - shrinkage) * weight @ points[:, free]
        offsets = points[:, free] - mean
        covariance = shrinkage * covariance + (1 - shrinkage) * (weight * offsets.T) @ offsets
    return rng.permutation(points[resample_systematically(weight, count)])


def resample_systematically(weight: Floats, count: int) -> NDArray[np.intp]:
    """The indices at `count` evenly spaced quantiles of normalised `weight`."""
    return np.searchsorted(np.cumsum(weight), (np.arange(count) + 0.5) / count)


def _compute_log_student_t(points: Floats, mean: Floats, root: Floats) -> Floats:
    distance_squared = (np.linalg.solve(root, (points - mean).T) ** 2).sum(axis=0)
    exponent = (_DEGREES_OF_FREEDOM + mean.size) / 2
    return -exponent * np.log1p(distance_squared / _DEGREES_OF_FREEDOM) - np.log(np.diag(root)).sum()
