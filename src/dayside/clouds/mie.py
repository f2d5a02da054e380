"""Single-scattering albedo and asymmetry of spheres in a bandpass, by LX-MIE (Kitzmann & Heng 2018)."""

import math
from dataclasses import dataclass
from pathlib import Path

import lxmie
import numpy as np
from numpy.typing import ArrayLike

from dayside.arrays import Floats
from dayside.errors import DaysideError
from dayside.radiation import Bandpass
from dayside.text_files import read_text

MIN_GEOMETRIC_STD, MAX_GEOMETRIC_STD = 1.05, 2.0
"""Geometric standard deviations. Beyond these the integral needs very many or very large spheres."""

_WING_WEIGHT = 1e-4
_LOG_RADIUS_STEP = 0.04
_TAIL_SIGMAS = 4


@dataclass(frozen=True, eq=False)
class OpticalConstants:
    """The complex refractive index n + ik of one material."""

    name: str
    wavelength_um: Floats
    n: Floats
    k: Floats

    def interpolate(self, band: Bandpass) -> tuple[Floats, Floats]:
        """n and k at the band's wavelengths: interpolated linearly, and never extrapolated."""
        band_um, table_um = band.wavelength_um, self.wavelength_um
        if band_um.min() < table_um[0] or band_um.max() > table_um[-1]:
            raise DaysideError(
                f"The band '{band.name}' spans {band_um.min():g} to {band_um.max():g} micron, but the optical "
                f"constants '{self.name}' cover only {table_um[0]:g} to {table_um[-1]:g} micron. "
                "Leave out the band or the species."
            )
        return np.interp(band_um, table_um, self.n), np.interp(band_um, table_um, self.k)


def read_optical_constants(path: Path) -> OpticalConstants:
    """A table of wavelength in micron, n and k, with `#` comments."""
    lines = [line for line in read_text(path).splitlines() if line.partition("#")[0].strip()]
    try:
        table = np.loadtxt(lines, ndmin=2) if lines else np.empty((0, 3))
        wavelength_um, n, k = table.T
    except ValueError:
        raise DaysideError(f"{path} must have three columns of numbers: wavelength in micron, n, k.") from None
    if len(table) < 2 or not np.isfinite(table).all() or (np.diff(wavelength_um) <= 0).any():
        raise DaysideError(f"{path} needs two or more rows of finite numbers, with increasing wavelengths.")
    return OpticalConstants(path.stem, wavelength_um, n, k)


def compute_efficiencies(n: ArrayLike, k: ArrayLike, size_parameter: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """Q_ext, Q_sca and g of spheres with size parameter 2 pi r / lambda. The arguments broadcast."""
    arguments = np.broadcast_arrays(n, k, size_parameter)
    spheres = lxmie.mie(*(argument.ravel().tolist() for argument in arguments))
    values = np.array([(sphere.q_ext, sphere.q_sca, sphere.asymmetry_parameter) for sphere in spheres])
    q_ext, q_sca, g = values.T.reshape(3, *arguments[0].shape)
    return q_ext, q_sca, g


def band_averages(
    constants: OpticalConstants, band: Bandpass, radius_um: ArrayLike, geometric_std: float = 1.0
) -> tuple[Floats, Floats]:
    """omega and g at each radius, each averaged over wavelength with the band's response as the weight.

    Args:
        constants: The material, from `read_optical_constants`. It must cover the band.
        band: The response curve.
        radius_um: A scalar or shape (radii,). For a distribution of sizes, the median by number.
        geometric_std: 1 for a single size, or the width of a log-normal distribution.

    Returns:
        The single-scattering albedo and the asymmetry parameter, each of shape (radii,).
    """
    radii_um = np.atleast_1d(np.asarray(radius_um, dtype=float))
    if not (np.isfinite(radii_um) & (radii_um > 0)).all():
        raise DaysideError("Particle radii must be positive and finite.")
    if geometric_std != 1 and not MIN_GEOMETRIC_STD <= geometric_std <= MAX_GEOMETRIC_STD:
        raise DaysideError(
            f"geometric_std must be 1 (a single size) or from {MIN_GEOMETRIC_STD:g} to {MAX_GEOMETRIC_STD:g}, "
            f"not {geometric_std:g}."
        )
    band = _trim_wings(band)
    n, k = constants.interpolate(band)
    sizes_um, areas = _compute_size_quadrature(radii_um, geometric_std, band)
    q_ext, q_sca, g = compute_efficiencies(n, k, 2 * np.pi * sizes_um[:, None] / band.wavelength_um)
    scattering = areas @ q_sca
    weights = _compute_response_weights(band)
    return (scattering / (areas @ q_ext)) @ weights, (areas @ (q_sca * g) / scattering) @ weights


def _compute_response_weights(band: Bandpass) -> Floats:
    weights = band.photon_weights / band.wavelength_um
    return weights / weights.sum()


def _trim_wings(band: Bandpass) -> Bandpass:
    """The band without its negligible ends, which the optical constants then need not cover."""
    weights = _compute_response_weights(band)
    is_kept = (np.cumsum(weights) > _WING_WEIGHT) & (np.cumsum(weights[::-1])[::-1] > _WING_WEIGHT)
    return Bandpass(band.name, band.wavelength_um[is_kept], band.response[is_kept])


def _compute_size_quadrature(medians_um: Floats, geometric_std: float, band: Bandpass) -> tuple[Floats, Floats]:
    """Radii to compute, and the relative geometric cross-section that each has in each distribution."""
    if geometric_std == 1:
        return medians_um, np.eye(len(medians_um))
    width = math.log(geometric_std)
    log_medians = np.log(medians_um)
    # A weight r^m moves the peak up by m width^2. Cross-sections grow as r^2 for large spheres, but
    # g Q_sca r^2 grows as r^8 until the sphere is as large as the wavelength.
    lowest_peak, large_peak = log_medians.min() + 2 * width**2, log_medians.max() + 2 * width**2
    small_peak = min(log_medians.max() + 8 * width**2, math.log(band.wavelength_um.max()))
    step = min(_LOG_RADIUS_STEP, width / 2)
    tail = _TAIL_SIGMAS * width
    log_sizes = np.arange(lowest_peak - tail, max(large_peak, small_peak) + tail + step, step)
    offsets = log_sizes - log_medians[:, None]
    return np.exp(log_sizes), np.exp(2 * offsets - offsets**2 / (2 * width**2))
