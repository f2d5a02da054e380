"""The posterior of the noise hyperparameters alone, in the coordinates of their `Priors`."""

from collections.abc import Callable

import numpy as np

from dayside.arrays import Floats
from dayside.inference.noise import Noise, NoiseSpectrum
from dayside.inference.optimization import Mode, find_mode
from dayside.inference.priors import Priors
from dayside.photometry.dataset import Dataset

BAND_COUNT = 32
"""The frequency bands in which the noise's power is evaluated."""


class NoisePosterior:
    """`log_likelihood` is exact, and conditions on or marginalises the signal. Methods take rows of coordinates."""

    def __init__(self, dataset: Dataset, priors: Priors, log_likelihood: Callable[[Noise], float]) -> None:
        self.priors, self._log_likelihood = priors.select(Noise._fields), log_likelihood
        self.free_mask = self.priors.is_free
        cadence_d = float(np.median(np.diff(dataset.time_bjd)))
        edges = np.geomspace(np.pi * cadence_d / np.ptp(dataset.time_bjd) / 2, np.pi, BAND_COUNT + 1)
        self.modes_per_band = dataset.time_bjd.size * np.diff(edges) / np.pi
        # The bands cycle through low, median and high errors, to represent heteroscedastic data.
        errors = np.resize(np.quantile(dataset.error_ppm, [0.5, 0.05, 0.95]), BAND_COUNT)[::-1]
        self.spectrum = NoiseSpectrum.from_frequencies(np.sqrt(edges[1:] * edges[:-1]), errors, cadence_d)

    def compute_noise(self, z: Floats) -> Noise:
        return Noise.from_values(self.priors.compute_values(z))

    def compute_log_likelihood(self, rows: Floats) -> Floats:
        return np.array([self._log_likelihood(self.compute_noise(z)) for z in rows])

    def compute_log_prior(self, rows: Floats) -> Floats:
        return self.priors.compute_log_density(rows * self.free_mask)

    def compute_log_density(self, rows: Floats) -> Floats:
        return self.compute_log_likelihood(rows) + self.compute_log_prior(rows)

    def find_local_mode(self, start: Floats, tolerance: float = 0.05) -> Mode:
        """The curvature is Whittle's Fisher information."""

        def compute_residuals(rows: Floats) -> Floats:
            whitened = np.log(self.spectrum.compute_power(self.compute_noise(rows))) * np.sqrt(self.modes_per_band / 2)
            return np.hstack([whitened, self.priors.compute_residuals(rows)])

        return find_mode(self.compute_log_density, compute_residuals, start * self.free_mask, self.free_mask, tolerance)

    def find_global_mode(self) -> Mode:
        """The two processes can divide the spectrum in more than one way, so short and long time scales each start."""
        space = self.priors.space
        starts = np.outer([-0.7, 0.7], space.make_mask("gp_rho_d", "red_tau_d")) - 1.3 * space.make_mask("jitter_ppm")
        coarse = [self.find_local_mode(start, tolerance=1.0) for start in np.unique(starts * self.free_mask, axis=0)]
        return self.find_local_mode(max(coarse, key=lambda mode: mode.log_density).z)
