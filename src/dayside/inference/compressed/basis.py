"""The mean model as a fixed basis times coefficients: the planet's flux at nodes in phase angle, then amplitudes."""

import numpy as np
from scipy.interpolate import CubicSpline

from dayside.arrays import Array, Floats, get_array_namespace
from dayside.model.parameters import ParameterSpace, Values
from dayside.model.planet_flux import ModelConstants, compute_planet_ppm
from dayside.model.terms import select_terms
from dayside.physics.exposure import FINE_PHASES
from dayside.physics.orbit import Orbit

NODE_COUNT = 62
NODE_ALPHA = 2 * np.pi * (np.arange(NODE_COUNT) / NODE_COUNT - 0.5)
ECLIPSE_NODE = NODE_COUNT // 2
CHECKED_DRAW_COUNT = 32
"""Each fit checks its likelihood against the direct one at this many of its draws."""


def compute_coefficients(values: Values, constants: ModelConstants) -> Array:
    """In ppm, along the last axis."""
    return append_amplitudes(compute_planet_ppm(NODE_ALPHA, values, constants), values)


def append_amplitudes(planet_ppm: Array, values: Values) -> Array:
    xp = get_array_namespace(planet_ppm)
    amplitudes = [xp.atleast_1d(values[term.amplitude.name]) for term in select_terms(values)]
    return xp.concatenate([planet_ppm, *amplitudes], axis=-1)


def build_basis(orbit: Orbit, space: ParameterSpace) -> Floats:
    """One column per coefficient, on FINE_PHASES."""
    unit_vectors = np.eye(NODE_COUNT)[np.arange(NODE_COUNT + 1) % NODE_COUNT]
    spline = CubicSpline(np.append(NODE_ALPHA, np.pi), unit_vectors, bc_type="periodic")
    planet = orbit.compute_visible_fraction(FINE_PHASES)[:, None] * spline(orbit.compute_phase_angle(FINE_PHASES))
    return np.column_stack([planet, *(term.compute_shape(orbit, FINE_PHASES) for term in select_terms(space.names))])


def build_harmonic_coefficients(order_count: int, coefficient_count: int) -> Floats:
    """Columns of coefficients for a planet that is a constant, or one sinusoid of each order."""
    waves = [wave(order * NODE_ALPHA) for order in range(1, order_count + 1) for wave in (np.cos, np.sin)]
    return np.pad(np.column_stack([np.ones(NODE_COUNT), *waves]), ((0, coefficient_count - NODE_COUNT), (0, 0)))
