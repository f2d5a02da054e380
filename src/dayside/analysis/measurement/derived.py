"""The rows of summary.csv that follow from draws of the linear coefficients."""

import numpy as np
from scipy.special import chdtri, log_ndtr, ndtr, ndtri_exp

from dayside.analysis.measurement.linear_model import (
    FIRST_COSINE,
    FIRST_SINE,
    SECOND_COSINE,
    SECOND_SINE,
    compute_planet_basis,
)
from dayside.arrays import Floats
from dayside.catalog.system import Estimate, Planet
from dayside.model.phase_curve import find_peaks
from dayside.physics.stellar_spectra import compute_star_radiance
from dayside.radiation import load_bandpass
from dayside.results.constraints import DETECTION_SIGMA
from dayside.scatter import estimate_robust_sd

_ANGLES = np.radians(np.arange(-186.0, 187.0, 6.0))
_TEMPERATURES_K = np.geomspace(100, 1e6, 400)


def compute_curve_rows(coefficients: Floats) -> dict[str, Floats]:
    """The night flux, peak-to-peak amplitude and peak offset, from `coefficients` as (draw, column)."""
    basis = compute_planet_basis((_ANGLES + np.pi) % (2 * np.pi) - np.pi)
    curves = coefficients @ basis.T
    # Higher harmonics are mostly prior, and their ripples would move the maximum of a flat-topped curve.
    columns = [FIRST_COSINE, FIRST_SINE, SECOND_COSINE, SECOND_SINE]
    peak_angle = find_peaks(_ANGLES, coefficients[:, columns] @ basis[:, columns].T)[0]
    # Angles are unwrapped about their circular mean, so that a peak near transit keeps a narrow interval.
    centre = np.angle(np.exp(1j * peak_angle).mean())
    return {
        "night_flux_ppm": coefficients @ compute_planet_basis(np.array([np.pi]))[0],
        "phase_amplitude_ppm": find_peaks(_ANGLES, curves)[1] + find_peaks(_ANGLES, -curves)[1],
        "peak_offset_deg": np.degrees(centre + (peak_angle - centre + np.pi) % (2 * np.pi) - np.pi),
    }


def is_flux_detected(draws: Floats) -> bool:
    median, lower = np.percentile(draws, [50, 16])
    return bool(median > DETECTION_SIGMA * (median - lower))


def is_variation_detected(coefficients: Floats) -> bool:
    """A chi-square test of the first harmonic. The amplitude itself is positive even in pure noise."""
    harmonic = coefficients[:, [FIRST_COSINE, FIRST_SINE]]
    mean = harmonic.mean(axis=0)
    return bool(mean @ np.linalg.solve(np.cov(harmonic.T), mean) > chdtri(2, 2 * ndtr(-DETECTION_SIGMA)))


def draw_log_normal(estimate: Estimate, count: int, rng: np.random.Generator) -> Floats:
    """Positive draws with the median and relative error of `estimate`."""
    return estimate.value * np.exp(estimate.error / estimate.value * rng.standard_normal(count))


def draw_brightness_temperature(
    surface_brightness_ratio: Floats, planet: Planet, band: str, use_model: bool, rng: np.random.Generator
) -> Floats:
    """In K, from draws of the planet's surface brightness over the star's, conditional on its being positive."""
    star = compute_star_radiance(planet.star, band, use_model)
    teff_ratio = draw_log_normal(planet.star.teff_k, surface_brightness_ratio.size, rng) / planet.st_teff
    star_radiance = star.radiance * teff_ratio**star.teff_slope
    planet_radiance = truncate_at_zero(surface_brightness_ratio, rng) * star_radiance
    log_blackbody = np.log(load_bandpass(band).blackbody(_TEMPERATURES_K))
    return 1 / np.interp(np.log(planet_radiance), log_blackbody, 1 / _TEMPERATURES_K)


def truncate_at_zero(draws: Floats, rng: np.random.Generator) -> Floats:
    """`draws` with each non-positive value redrawn from the distribution's positive part."""
    is_positive = draws > 0
    if is_positive.mean() > 0.25:
        return np.where(is_positive, draws, rng.choice(draws[is_positive], draws.size))
    # Too few draws are positive to resample, so the tail is taken from a Gaussian.
    centre, sd = np.median(draws), estimate_robust_sd(draws)
    return np.maximum(centre - sd * ndtri_exp(log_ndtr(centre / sd) - rng.exponential(size=draws.size)), 1e-12 * sd)
