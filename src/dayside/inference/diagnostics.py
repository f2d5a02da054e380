"""Bulk ESS and rank-normalised R-hat (Vehtari et al. 2021).

They equal ArviZ's, which takes longer to import than a typical fit takes to sample.
"""

from collections.abc import Mapping

import numpy as np
from scipy.special import ndtri

from dayside.arrays import Floats


def compute_convergence_diagnostics(chains: Mapping[str, Floats]) -> dict[str, tuple[float, float]]:
    """ESS and R-hat of each quantity that varies. Arrays are (chain, draw)."""
    diagnostics = {}
    for name, values in chains.items():
        if np.ptp(values) > 0:
            half = values.shape[1] // 2
            halves = np.vstack([values[:, :half], values[:, -half:]])
            bulk, tails = _compute_normal_scores(halves), _compute_normal_scores(np.abs(halves - np.median(halves)))
            with np.errstate(divide="ignore", invalid="ignore"):  # a stuck chain has no variance
                diagnostics[name] = _compute_effective_size(bulk), max(_compute_r_hat(bulk), _compute_r_hat(tails))
    return diagnostics


def _compute_normal_scores(values: Floats) -> Floats:
    _, index, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks = np.cumsum(counts) - (counts - 1) / 2
    return ndtri((ranks - 3 / 8) / (values.size + 1 / 4))[index].reshape(values.shape)


def _compute_pooled_variance(chains: Floats) -> float:
    return chains.var(axis=1).mean() + chains.mean(axis=1).var(ddof=1)


def _compute_r_hat(chains: Floats) -> float:
    return float(np.sqrt(_compute_pooled_variance(chains) / chains.var(axis=1, ddof=1).mean()))


def _compute_effective_size(chains: Floats) -> float:
    """Sums the autocorrelation in pairs of lags while they are positive and falling (Geyer 1992)."""
    length = chains.shape[1]
    spectrum = np.fft.rfft(chains - chains.mean(axis=1, keepdims=True), 2 * length)
    autocovariance = np.fft.irfft((np.abs(spectrum) ** 2).mean(axis=0))[:length] / length
    correlation = 1 - (chains.var(axis=1, ddof=1).mean() - autocovariance) / _compute_pooled_variance(chains)
    correlation[0] = 1
    pairs = correlation[: 2 * ((length - 1) // 2)].reshape(-1, 2).sum(axis=1)
    stop = int(np.argmax(np.append(pairs[:-1], 0) <= 0))
    time = 2 * np.minimum.accumulate(pairs[:stop]).sum() - 1 + max(correlation[2 * stop], 0)
    return float(chains.size / max(time, 1 / np.log10(chains.size)))
