"""The likelihood of any periodic curve, at a cost that does not depend on the number of cadences."""

import numpy as np

from dayside.analysis.measurement.linear_model import build_design
from dayside.arrays import Floats
from dayside.inference.solver import Covariance, DatasetSolver
from dayside.physics.exposure import FINE_PHASE_COUNT
from dayside.physics.orbit import Orbit

_CELLS_PER_TRANSIT = 16
_CELL_COUNT_RANGE = (128, 1024)
_COLUMNS_PER_BATCH = 16
_SUBCELL_WEIGHTS = np.full(6, 1 / 6)


class PhaseGrid:
    """The noise precision projected onto curves that are constant within each of a few hundred phase cells.

    A reference signal is removed from the data exactly, so only differences from it are discretised.
    """

    def __init__(self, solver: DatasetSolver, covariance: Covariance) -> None:
        self._solver, self._covariance = solver, covariance
        cell_d = max(solver.orbit.duration_d / _CELLS_PER_TRANSIT, float(np.median(solver.dataset.exposure_d)) / 2)
        cell_count = int(np.clip(solver.orbit.period_d / cell_d, *_CELL_COUNT_RANGE))
        self._edges = np.linspace(0, FINE_PHASE_COUNT, cell_count + 1).round().astype(int)
        cell_index = np.repeat(np.arange(cell_count), np.diff(self._edges))
        batches = np.array_split(np.arange(cell_count), cell_count // _COLUMNS_PER_BATCH)
        self._precision = np.hstack(
            [self._project(solver.observe((cell_index[:, None] == cells).astype(float))) for cells in batches]
        )
        self._data = np.zeros(cell_count)

    def set_reference(self, orbit: Orbit, coefficients: Floats, residual_ppm: Floats) -> None:
        """`residual_ppm` is the flux minus the exact model with `coefficients` on `orbit`."""
        reference = self._build_design(orbit) @ coefficients
        self._data = self._project(residual_ppm[:, None])[:, 0] + self._precision @ reference

    def compute_grams(self, orbits: list[Orbit]) -> Floats:
        """A Gram matrix for each orbit. The last element, the data's own norm, is the same for all and left at zero."""
        designs = np.array([self._build_design(orbit).T for orbit in orbits])
        weighted = (designs.reshape(-1, self._data.size) @ self._precision).reshape(designs.shape)
        grams = np.pad(weighted @ designs.swapaxes(1, 2), ((0, 0), (0, 1), (0, 1)))
        grams[:, -1, :-1] = grams[:, :-1, -1] = designs @ self._data
        return grams

    def _build_design(self, orbit: Orbit) -> Floats:
        return _SUBCELL_WEIGHTS @ build_design(orbit, self._edges / FINE_PHASE_COUNT, _SUBCELL_WEIGHTS.size)

    def _project(self, columns: Floats) -> Floats:
        """A'P `columns`, where A maps the cells to the cadences: the adjoint of `DatasetSolver.observe`."""
        weighted = self._covariance.apply_precision(columns)
        weighted *= self._solver.dataset.signal_fraction[:, None]
        by_integral = self._solver.exposure_average.matrix.T @ weighted
        return np.add.reduceat(np.cumsum(by_integral[:0:-1], axis=0)[::-1], self._edges[:-1], axis=0)
