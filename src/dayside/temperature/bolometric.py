"""From an uncertain brightness-temperature spectrum to an effective temperature (Equation 2)."""

import math
from dataclasses import dataclass

import numpy as np

from dayside.arrays import Floats
from dayside.constants import STEFAN_BOLTZMANN_W_M2_K4
from dayside.radiation import compute_planck_radiance

RADIANCE_PER_K4 = STEFAN_BOLTZMANN_W_M2_K4 / math.pi
MIN_TEMPERATURE_K = 1.0
"""A Gaussian temperature can be negative. Such a value emits nothing."""
HERMITE_NODES = 8
HERMITE_TERMS = 4
CHUNK_ELEMENT_COUNT = 60_000
"""Keeps the covariance matrices of one chunk of data sets within the CPU cache."""


@dataclass(frozen=True, eq=False)
class Spectra:
    """Gaussian distributions of brightness-temperature curves, one for each data set along the first axis.

    The covariance is `prior_variance * correlation + left @ right.T`. It is kept in these parts so that only
    a few data sets' matrices exist at a time.
    """

    wavelength_um: Floats
    mean_k: Floats
    prior_variance: Floats
    correlation: Floats
    left: Floats
    right: Floats

    @property
    def error_k(self) -> Floats:
        variance = self.prior_variance[:, None] + np.einsum("sgr,sgr->sg", self.left, self.right)
        return np.sqrt(variance.clip(1e-12))

    def compute_covariance(self, data_sets: slice) -> Floats:
        covariance = self.left[data_sets] @ self.right[data_sets].mT
        covariance += self.prior_variance[data_sets, None, None] * self.correlation
        return covariance


def make_wavelength_grid(point_count: int) -> Floats:
    """Log-spaced wavelengths in microns, over the range of the bolometric integral."""
    return np.geomspace(0.1, 100, point_count)


def _compute_k4_weights(wavelength_um: Floats) -> Floats:
    """Trapezoid weights that turn a radiance into the fourth power of an effective temperature."""
    padded_um = np.pad(wavelength_um, 1, mode="edge")
    return (padded_um[2:] - padded_um[:-2]) / 2 / RADIANCE_PER_K4


def compute_effective_temperature(wavelength_um: Floats, brightness_k: Floats) -> Floats:
    """The effective temperature in K of each curve in `brightness_k` (..., wavelengths)."""
    return (
        compute_planck_radiance(wavelength_um, brightness_k.clip(MIN_TEMPERATURE_K))
        @ _compute_k4_weights(wavelength_um)
    ) ** 0.25


def compute_teff_moments(spectra: Spectra) -> tuple[Floats, Floats]:
    """The mean and standard deviation of the curves' effective temperatures, without drawing any curve.

    The radiance at each wavelength is expanded in Hermite polynomials of its Gaussian temperature. Mehler's
    formula then gives the variance of the total flux, and the flux's dependence on the one combination of
    temperatures that matters most. The small remainder is taken as a log-normal factor.
    """
    deviates, weights = np.polynomial.hermite_e.hermegauss(HERMITE_NODES)
    weights /= weights.sum()
    orders = np.arange(HERMITE_TERMS + 1)
    orthonormal = np.polynomial.hermite_e.hermevander(deviates, HERMITE_TERMS) / np.sqrt(np.cumprod(orders.clip(1)))
    error_k = spectra.error_k
    nodes_k = (spectra.mean_k + deviates[:, None, None] * error_k).clip(MIN_TEMPERATURE_K)
    flux_k4 = compute_planck_radiance(spectra.wavelength_um, nodes_k) * _compute_k4_weights(spectra.wavelength_um)
    coefficients = np.tensordot(orthonormal.T * weights, flux_k4, 1)
    for order in orders[1:]:
        coefficients[order:] /= error_k

    variance_k8, response_k = _compute_flux_variance(spectra, coefficients)
    leading = np.array([(coefficients[order] * response_k**order).sum(axis=1) for order in range(len(orders))])
    remainder = (variance_k8 - (leading[1:] ** 2).sum(axis=0)).clip(0) / (leading**2).sum(axis=0)
    teff_k = (orthonormal @ leading).clip(0) ** 0.25
    # A log-normal factor with mean 1 and variance v has the moments (1 + v)^(p (p - 1) / 2).
    mean_k = weights @ teff_k * (1 + remainder) ** (-3 / 32)
    mean_square = weights @ teff_k**2 * (1 + remainder) ** (-1 / 8)
    return mean_k, np.sqrt((mean_square - mean_k**2).clip(0))


def _compute_flux_variance(spectra: Spectra, coefficients: Floats) -> tuple[Floats, Floats]:
    """The flux's variance, and how far each temperature moves for one sigma of the flux's linear part."""
    variance, response = np.zeros(len(spectra.mean_k)), np.empty_like(spectra.mean_k)
    chunk_size = max(CHUNK_ELEMENT_COUNT // spectra.correlation.size, 1)
    for start in range(0, len(variance), chunk_size):
        chunk = slice(start, start + chunk_size)
        power = covariance = spectra.compute_covariance(chunk)
        response[chunk] = (coefficients[1, chunk, None] @ covariance)[:, 0]
        for vector in coefficients[2:, chunk, None]:
            power = power * covariance
            variance[chunk] += (vector @ power @ vector.mT)[:, 0, 0]
    linear_variance = (response * coefficients[1]).sum(axis=1).clip(1e-12)
    return variance + linear_variance, response / np.sqrt(linear_variance)[:, None]
