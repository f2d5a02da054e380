"""The posterior of the orbit's shape, by adaptive quadrature over rectangular cells in (x, h).

A cell's prior mass is exact, and its likelihood is evaluated at the prior's centroid. The cells with the largest
estimated error are trisected, which resolves a sharp eclipse time and leaves a flat likelihood coarse.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp, ndtr, softmax

from dayside.analysis.measurement.orbit_prior import (
    MAX_ECCENTRICITY,
    NormalMixture,
    OrbitPrior,
    compute_eclipse_offset,
)
from dayside.arrays import Floats
from dayside.catalog.system import Planet
from dayside.results.constraints import DETECTION_SIGMA

_INITIAL_CELLS_PER_TRANSIT = 2
_MAX_INITIAL_CELL_COUNT = 400
_SPLITS_PER_ROUND = 4
_MAX_ROUNDS = 40
_SEARCH_SIGMA = 3.5
_MIN_SEARCH_MASS = 2e-5
_CELL_TOLERANCE = 0.03
"""The largest estimated error of one cell, as a fraction of the integral."""

type OrbitEvaluator = Callable[[Floats], tuple[Floats, Floats, Floats]]
"""From rows of (x, h) to the log evidence, and the eclipse depth's mean and standard deviation in ppm."""


class OrbitCells(NamedTuple):
    """Arrays with one row per cell."""

    bounds: Floats
    centroid: Floats
    sd: Floats
    """Of the prior within the cell."""
    prior_mass: Floats
    log_mass: Floats
    """Prior mass times evidence."""
    depth_ppm: Floats
    depth_error_ppm: Floats
    is_circular: NDArray[np.bool_]

    @property
    def weight(self) -> Floats:
        return softmax(self.log_mass)

    def has_sign(self, sign: int) -> bool:
        """Whether the depth has this sign with the posterior probability of a detection."""
        return bool(self.weight @ ndtr(-sign * self.depth_ppm / self.depth_error_ppm) < ndtr(-DETECTION_SIGMA))

    def cap_smooth_evidence(self) -> OrbitCells:
        """These cells, with no more evidence from outside the eclipse than the prior's median orbit has.

        Stellar variability near the orbital period can favour a wrong orbit's harmonics by several nats.
        """
        smooth = self.log_mass - np.log(self.prior_mass) - (self.depth_ppm / self.depth_error_ppm) ** 2 / 2
        cap = np.quantile(smooth, 0.5, weights=self.prior_mass, method="inverted_cdf")
        return self._replace(log_mass=self.log_mass - np.maximum(smooth - cap, 0))

    def select(self, rows: NDArray) -> OrbitCells:
        return OrbitCells._make(column[rows] for column in self)

    def concatenate(self, other: OrbitCells) -> OrbitCells:
        return OrbitCells._make(map(np.concatenate, zip(self, other, strict=True)))

    def draw_coordinates(self, count: int, rng: np.random.Generator) -> Floats:
        """Posterior draws of (x, h), uniform within each cell with the prior's centroid and variance there."""
        rows = rng.choice(self.log_mass.size, count, p=self.weight)
        points = self.centroid[rows] + self.sd[rows] * np.sqrt(3) * rng.uniform(-1, 1, (count, 2))
        return np.clip(points, -MAX_ECCENTRICITY, MAX_ECCENTRICITY)


def integrate_orbits(prior: OrbitPrior, evaluate: OrbitEvaluator, planet: Planet, edge_d: float) -> OrbitCells:
    """The cells of both parts of `prior`. `edge_d` is the duration of ingress as the exposures record it."""
    cells = _integrate_mixture(prior.eccentric, evaluate, planet, edge_d)
    if not prior.allows_circular:
        return cells
    circular = _integrate_mixture(prior.circular, evaluate, planet, edge_d)
    return cells.concatenate(circular._replace(is_circular=~circular.is_circular))


def _integrate_mixture(mixture: NormalMixture, evaluate: OrbitEvaluator, planet: Planet, edge_d: float) -> OrbitCells:
    def evaluate_cells(bounds: Floats) -> OrbitCells:
        mass, centroid, sd = mixture.integrate_cells(bounds)
        has_mass = mass > 1e-9 * mixture.weight.sum()
        bounds, mass, centroid, sd = (column[has_mass] for column in (bounds, mass, centroid, sd))
        log_evidence, depth, error = evaluate(centroid)
        is_circular = np.zeros(mass.size, bool)
        return OrbitCells(bounds, centroid, sd, mass, np.log(mass) + log_evidence, depth, error, is_circular)

    cells = evaluate_cells(_build_initial_bounds(planet))
    for _ in range(_MAX_ROUNDS):
        contact_shift_d = _estimate_contact_shifts(cells, planet)
        shift_d = np.hypot(*contact_shift_d.T)
        rows = _find_unresolved_cells(cells, shift_d, planet, edge_d)
        if not rows.size:
            log_error = cells.log_mass - logsumexp(cells.log_mass) + _estimate_log_variation(cells, shift_d, edge_d)
            rows = np.argsort(-log_error)[:_SPLITS_PER_ROUND]
            rows = rows[log_error[rows] > np.log(_CELL_TOLERANCE)]
        if not rows.size:
            break
        children = evaluate_cells(_trisect_cells(cells.select(rows), contact_shift_d[rows].argmax(axis=1)))
        cells = cells.select(np.delete(np.arange(shift_d.size), rows)).concatenate(children)
    return cells


def _trisect_cells(cells: OrbitCells, axis: NDArray[np.intp]) -> Floats:
    """The bounds of three children per cell. The middle one keeps the centroid, so that no peak found is lost."""
    index = np.arange(axis.size)
    lower, upper = cells.bounds[index, :, axis].T
    cuts = np.clip(cells.centroid[index, axis] + np.outer([-1, 1], cells.sd[index, axis]) / np.sqrt(3), lower, upper)
    children = np.tile(cells.bounds, (3, 1, 1, 1))
    for child, cut in enumerate(cuts):
        children[child, index, 1, axis] = children[child + 1, index, 0, axis] = cut
    return np.concatenate(children)


def _build_initial_bounds(planet: Planet) -> Floats:
    """Strips of equal width in eclipse time, so that no eclipse lies between two. One is centred on x = 0."""
    half_count = int(
        min(_INITIAL_CELLS_PER_TRANSIT * planet.pl_orbper / planet.duration_d, _MAX_INITIAL_CELL_COUNT) / 2
    )
    x = np.linspace(-MAX_ECCENTRICITY, MAX_ECCENTRICITY, 201)
    offset = compute_eclipse_offset(x)
    edges = np.interp(np.linspace(offset[0], offset[-1], 2 * half_count + 2), offset, x)
    bounds = np.tile([[-MAX_ECCENTRICITY], [MAX_ECCENTRICITY]], (edges.size - 1, 1, 2))
    bounds[:, 0, 0], bounds[:, 1, 0] = edges[:-1], edges[1:]
    return bounds


def _estimate_contact_shifts(cells: OrbitCells, planet: Planet) -> Floats:
    """The rms shift in days of the eclipse's contacts within each cell, due to x and due to h."""
    x, h = cells.centroid.T
    b_squared = planet.pl_imppar**2
    # The chord shortens as the distance grows, which cancels the slower motion near b = 0.7 and dominates beyond.
    chord_factor = max(1.0, b_squared / ((1 + planet.pl_ratror) ** 2 - b_squared) - 1)
    rates = [2 / np.pi * planet.pl_orbper * np.sqrt(1 - x**2), planet.duration_d * chord_factor / (1 - h) ** 2]
    return cells.sd * np.column_stack(rates)


def _find_unresolved_cells(cells: OrbitCells, shift_d: Floats, planet: Planet, edge_d: float) -> NDArray[np.intp]:
    """Indices of the cells near a significant signal that are wider than its ingress.

    A strong eclipse has side lobes where one contact matches, and a coarse cell's value does not bound its peak.
    """
    time_d = planet.pl_orbper * compute_eclipse_offset(cells.centroid[:, 0])
    is_near = np.abs(time_d - time_d[cells.log_mass.argmax()]) < planet.duration_d
    if np.abs(cells.depth_ppm / cells.depth_error_ppm)[is_near].max() < _SEARCH_SIGMA:
        return np.empty(0, np.intp)
    is_wide = shift_d > 0.6 * max(edge_d, planet.duration_d / 6)
    return np.flatnonzero(is_near & is_wide & (cells.prior_mass > _MIN_SEARCH_MASS))


def _estimate_log_variation(cells: OrbitCells, shift_d: Floats, edge_d: float) -> Floats:
    """ln of a generous estimate of the likelihood's relative change within each cell.

    Red noise and harmonics can absorb all of an eclipse but its edges, so the mismatch is that of shifted edges.
    """
    mismatch = shift_d**2 / (edge_d * (edge_d + shift_d))
    signal_to_noise = np.hypot(cells.depth_ppm / cells.depth_error_ppm, 1)
    change = np.maximum(signal_to_noise * np.sqrt(mismatch) / 2 + 2 * signal_to_noise**2 * mismatch, 1e-12)
    return change + np.log(-np.expm1(-change))
