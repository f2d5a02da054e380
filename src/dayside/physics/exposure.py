"""Averages of a periodic curve over exposures."""

import numpy as np
from scipy import sparse

from dayside.arrays import Floats
from dayside.physics.orbit import Orbit

FINE_PHASE_COUNT = 8192
FINE_PHASES = (np.arange(FINE_PHASE_COUNT) + 0.5) / FINE_PHASE_COUNT
"""The orbital phases at which `ExposureAverage` takes a periodic curve."""


class ExposureAverage:
    """Averages a periodic curve over each exposure, as the difference of its cumulative integral.

    The cost does not depend on how sharp the curve is, and each exposure may have its own length.
    """

    def __init__(self, time_bjd: Floats, exposure_d: Floats | float, orbit: Orbit) -> None:
        middle = orbit.compute_phase(time_bjd) * FINE_PHASE_COUNT
        width = np.broadcast_to(exposure_d / orbit.period_d * FINE_PHASE_COUNT, middle.shape)
        indices, weights = [], []
        whole_orbits = np.zeros_like(middle)
        for sign in (1, -1):
            orbit_count, position = np.divmod(middle + sign * width / 2, FINE_PHASE_COUNT)
            cell = np.minimum(position.astype(np.int32), FINE_PHASE_COUNT - 1)
            indices += [cell, cell + 1]
            weights += [sign * (cell + 1 - position), sign * (position - cell)]
            whole_orbits += sign * orbit_count
        self.indices = np.column_stack([*indices, np.full_like(cell, FINE_PHASE_COUNT)])
        """For each exposure, five indices into the cumulative sum, which starts with a zero."""
        self.weights = np.column_stack([*weights, whole_orbits]) / width[:, None]
        row_starts = self.indices.shape[1] * np.arange(middle.size + 1)
        self.matrix = sparse.csr_array(
            (self.weights.ravel(), self.indices.ravel(), row_starts), shape=(middle.size, FINE_PHASE_COUNT + 1)
        )

    def __call__(self, values: Floats) -> Floats:
        """`values` has `FINE_PHASES` along its first axis, and the result has the exposures there."""
        integral = np.zeros((FINE_PHASE_COUNT + 1, *values.shape[1:]))
        np.cumsum(values, axis=0, out=integral[1:])
        return self.matrix @ integral
