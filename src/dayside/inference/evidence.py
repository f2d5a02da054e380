"""The evidence, by bridge sampling between the posterior and a Gaussian (Meng & Wong 1996)."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit, logsumexp

from dayside.arrays import Floats

_PROPOSAL_COUNT = 8000
_BATCH_COUNT = 16


def estimate_log_evidence(
    log_density: Callable[[Floats], Floats], z: Floats, log_density_at_z: Floats, rng: np.random.Generator
) -> tuple[float, float]:
    """The log of the integral of exp(log_density), and its Monte Carlo error.

    `z` holds draws from that density, as (chain, draw, coordinate). The first half of each chain fits the
    Gaussian and the second half enters the estimator, since using a draw for both biases the result low.
    """
    half, size = z.shape[1] // 2, z.shape[2]
    training, held_out = z[:, :half].reshape(-1, size), z[:, half:].reshape(-1, size)
    centre, root = training.mean(axis=0), np.linalg.cholesky(np.cov(training.T))

    def compute_log_gaussian(whitened: Floats) -> Floats:
        return -((whitened**2).sum(axis=1) + size * np.log(2 * np.pi)) / 2 - np.log(np.diag(root)).sum()

    normal = rng.standard_normal((_PROPOSAL_COUNT, size))
    densities = np.concatenate([log_density(centre + part @ root.T) for part in np.array_split(normal, _BATCH_COUNT)])
    proposal_log_ratios = densities - compute_log_gaussian(normal)
    draw_log_ratios = log_density_at_z[:, half:].ravel() - compute_log_gaussian(
        np.linalg.solve(root, (held_out - centre).T).T
    )

    log_odds = np.log(len(draw_log_ratios) / _PROPOSAL_COUNT)
    estimate = float(logsumexp(proposal_log_ratios) - np.log(_PROPOSAL_COUNT))
    for _ in range(200):
        from_proposals = expit(proposal_log_ratios - estimate + log_odds)
        from_draws = expit(estimate - draw_log_ratios - log_odds)
        estimate += (change := float(np.log(from_proposals.sum() / from_draws.sum())))
        if abs(change) < 1e-6:
            break
    # Batch means allow for the chains' autocorrelation.
    batch_means = np.array([batch.mean() for batch in np.array_split(from_draws, _BATCH_COUNT)])
    variance = from_proposals.var() / from_proposals.mean() ** 2 / _PROPOSAL_COUNT
    variance += batch_means.var(ddof=1) / from_draws.mean() ** 2 / _BATCH_COUNT
    return estimate, float(np.sqrt(variance))
