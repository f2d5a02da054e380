"""The prior on the orbit's shape: a mixture of a circular orbit, the catalogue's, and a broad distribution.

Its coordinates are x = e cos(omega) / sqrt(1 - h^2) and h = e sin(omega). The eclipse's time depends on x alone,
and its duration mostly on h.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from dayside.arrays import Floats
from dayside.catalog.system import Planet

MAX_ECCENTRICITY = 0.95
_BROAD_SDS = np.array([0.03, 0.1, 0.3])
_BROAD_WEIGHT = 0.03
_DEFAULT_PERIASTRON_ERROR_DEG = 10.0
_LATTICE_SIZE, _LATTICE_STEP = 233, 144
"""A Fibonacci lattice, which covers the unit square evenly."""


def compute_eclipse_offset(x: Floats) -> Floats:
    """The eclipse's delay from that of a circular orbit, as a fraction of the period."""
    return (x * np.sqrt(1 - x**2) + np.arcsin(x)) / np.pi


def compute_e_cos_omega(x: Floats, h: Floats) -> Floats:
    return x * np.sqrt(1 - h**2)


def place_on_orbit(planet: Planet, x: float, h: float) -> Planet:
    """`planet` with the same transit, on the orbit with coordinates `x` and `h`."""
    e_cos_omega = compute_e_cos_omega(np.asarray(x), np.asarray(h))
    eccentricity = min(float(np.hypot(e_cos_omega, h)), MAX_ECCENTRICITY)
    return planet.with_eccentricity(
        eccentricity if eccentricity > 1e-6 else 0.0, float(np.degrees(np.arctan2(h, e_cos_omega)))
    )


class NormalMixture(NamedTuple):
    """Axis-aligned normal distributions in (x, h), whose integrals over rectangles are analytic."""

    weight: Floats
    mean: Floats
    """As (component, coordinate), like `sd`."""
    sd: Floats

    def integrate_cells(self, bounds: Floats) -> tuple[Floats, Floats, Floats]:
        """The mass, centroid and standard deviation in cells whose `bounds` are (cell, lower or upper, coordinate)."""
        z = (bounds[:, :, None] - self.mean) / self.sd
        density = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
        zeroth, first, partial = (np.diff(term, axis=1)[:, 0] for term in (ndtr(z), -density, -z * density))
        weight = self.weight[:, None] * zeroth[..., ::-1]
        mass = np.maximum((weight * zeroth)[..., :1].sum(axis=1), 1e-300)
        centroid = np.clip((weight * (self.mean * zeroth + self.sd * first)).sum(axis=1) / mass, *bounds.swapaxes(0, 1))
        offset = self.mean - centroid[:, None]
        second = offset**2 * zeroth + 2 * offset * self.sd * first + self.sd**2 * (zeroth + partial)
        return mass[:, 0], centroid, np.sqrt(np.maximum((weight * second).sum(axis=1) / mass, 0))


class OrbitPrior(NamedTuple):
    """The weights of the two parts sum to one. Both are broadened in x by the ephemeris' error."""

    circular: NormalMixture
    eccentric: NormalMixture
    timing_sd: float
    """The ephemeris' error, as an error of x."""

    @property
    def allows_circular(self) -> bool:
        return bool(self.circular.weight[0])


def build_orbit_prior(planet: Planet, middle_bjd: float) -> OrbitPrior:
    """The prior from `planet`'s pl_orbeccen, pl_orblper, errors and limits, for data centred on `middle_bjd`."""
    orbit_count = (middle_bjd - planet.pl_tranmid) / planet.pl_orbper
    timing_error_d = np.hypot(planet.errors.get("pl_tranmid", 0), orbit_count * planet.errors.get("pl_orbper", 0))
    timing_sd = float(np.pi / 2 * timing_error_d / planet.pl_orbper)

    weight = np.full(_BROAD_SDS.size, _BROAD_WEIGHT / _BROAD_SDS.size)
    eccentric = NormalMixture(weight, np.zeros((weight.size, 2)), np.outer(_BROAD_SDS, [1, 1]))
    circular_weight = 1 - _BROAD_WEIGHT
    if planet.pl_orbeccen:
        circular_weight = 0.0 if planet.has_significant_eccentricity else circular_weight / 2
        catalog = _build_catalog_mixture(planet, 1 - _BROAD_WEIGHT - circular_weight)
        eccentric = NormalMixture(*map(np.concatenate, zip(eccentric, catalog, strict=True)))
    circular = NormalMixture(np.array([circular_weight]), np.zeros((1, 2)), np.full((1, 2), 1e-9))
    circular, eccentric = (part._replace(sd=np.hypot(part.sd, [timing_sd, 0])) for part in (circular, eccentric))
    return OrbitPrior(circular, eccentric, timing_sd)


def _build_catalog_mixture(planet: Planet, total_weight: float) -> NormalMixture:
    """A kernel density estimate from a lattice of the catalogue's e and omega."""
    mean, error = planet.get_estimate("pl_orbeccen")
    if "pl_orbeccen" in planet.limits:
        mean, error = 0.0, mean / 2  # a half-normal distribution with the limit at 95%
    error = error or max(0.005, 0.05 * mean)
    indices = np.arange(_LATTICE_SIZE)
    e_quantile, omega_quantile = (np.array([indices * _LATTICE_STEP % _LATTICE_SIZE, indices]) + 0.5) / _LATTICE_SIZE
    lower, upper = ndtr((np.array([0, MAX_ECCENTRICITY]) - min(mean, MAX_ECCENTRICITY)) / error)
    e = min(mean, MAX_ECCENTRICITY) + error * ndtri(lower + (upper - lower) * e_quantile)
    if planet.pl_orblper is None or "pl_orbeccen" in planet.limits:
        omega = 2 * np.pi * omega_quantile
    else:
        omega_error_deg = planet.errors.get("pl_orblper") or _DEFAULT_PERIASTRON_ERROR_DEG
        omega = np.radians(planet.pl_orblper + omega_error_deg * ndtri(omega_quantile))
    h = e * np.sin(omega)
    points = np.column_stack([e * np.cos(omega) / np.sqrt(1 - h**2), h])
    # Each kernel reaches its fourth neighbour, so that a precise eclipse time cannot fall between kernels.
    spread = points.std(axis=0)
    distance = np.sort(np.linalg.norm((points[:, None] - points) / spread, axis=2), axis=1)[:, 4]
    return NormalMixture(np.full(_LATTICE_SIZE, total_weight / _LATTICE_SIZE), points, np.outer(distance, spread))
