"""The model under JAX, over the whole prior and at its edges."""

import itertools

import jax
import numpy as np
import pytest

from dayside.inference.compile_cache import configure_jax
from dayside.model.names import MODELS
from dayside.model.phase_curve import PhaseCurveModel
from dayside.model.planet_flux import compute_planet_ppm

ALPHA = np.pi * np.array([-1, -0.999, -0.5, -0.2, 0, 1e-9, 0.3, 0.5, 1])
BOUNDS = {
    "omega": (0, 1), "omega_0": (0, 1), "g": (-1, 1), "x1_deg": (-90, 0), "x2_deg": (0, 90), "t_day_ratio": (0.15, 1.5),
    "night_day_ratio": (0.1, 1), "hotspot_east_deg": (-180, 180), "hemisphere_weight": (0, 1),
}  # fmt: skip


def compute_curve(vector, constants):
    return compute_planet_ppm(ALPHA, dict(zip(BOUNDS, vector, strict=True)), constants)


@pytest.fixture(scope="module")
def compute_curves_and_jacobians():
    configure_jax()
    return jax.jit(jax.vmap(lambda *args: (compute_curve(*args), jax.jacrev(compute_curve)(*args)), in_axes=(0, None)))


@pytest.mark.parametrize("model", MODELS[2:])
def test_values_and_gradients_are_finite_at_corners_and_inside(planets, compute_curves_and_jacobians, model):
    corners = np.array(list(itertools.product(*BOUNDS.values())))
    interior = np.random.default_rng(0).uniform(*np.transpose(list(BOUNDS.values())), (1000, len(BOUNDS)))
    for planet in planets.values():
        constants = PhaseCurveModel(planet, planet.usual_mission, model).constants
        assert all(
            np.isfinite(part).all() for part in compute_curves_and_jacobians(np.vstack([corners, interior]), constants)
        )


def test_jax_gradients_match_finite_differences_of_numpy_model(planets, compute_curves_and_jacobians):
    constants = PhaseCurveModel(planets["hat-p-7b"], "kepler", "inhomogeneous-cs").constants
    point = np.array([0.8, 0.2, 0.1, -25, 40, 0.8, 0.6, 10, 0.4])
    curve, jacobian = (np.asarray(part[0]) for part in compute_curves_and_jacobians(point[None], constants))
    np.testing.assert_allclose(curve, compute_curve(point, constants), rtol=1e-10)
    for derivative, step in zip(jacobian.T, 1e-6 * np.eye(len(point)), strict=True):
        above, below = (compute_curve(point + sign * step, constants) for sign in (1, -1))
        np.testing.assert_allclose(derivative, (above - below) / 2e-6, rtol=1e-5, atol=1e-5)
