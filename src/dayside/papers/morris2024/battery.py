"""Best-fit recoveries of omega and g from simulated reflected light (Morris et al. 2024, section 4.2.2)."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

import numpy as np
from scipy.optimize import minimize

from dayside.arrays import Floats
from dayside.physics.reflection import compute_reflected_light
from dayside.settings.experiments import BatterySettings

_PHASE_BIN_COUNT = 200
_MAX_FITTED_G = 0.99
_DIFFERENCE_STEP = 1e-7


class BatteryRow(TypedDict):
    omega_true: float
    g_true: float
    omega_fit: float
    g_fit: float
    reduced_chi_square: float


class PrecisionRow(TypedDict):
    range: str
    fits: int
    g_error: float
    data: str


def recover_scattering(settings: BatterySettings, seed: int) -> list[BatteryRow]:
    """One row per simulated homogeneous planet, with white noise and no emission or eclipse.

    The means of the cadences in narrow phase bins are sufficient statistics, so only those are simulated.
    """
    rng = np.random.default_rng(seed)
    alpha = 2 * np.pi * ((np.arange(_PHASE_BIN_COUNT) + 0.5) / _PHASE_BIN_COUNT - 0.5)
    noise = settings.noise_ppm / settings.full_reflection_ppm / np.sqrt(settings.cadences / _PHASE_BIN_COUNT)
    use_cornette_shanks = settings.law == "cs"

    def compute_curves(points: Floats) -> Floats:
        """In units of the noise, for rows of (omega, g)."""
        return (
            compute_reflected_light(alpha, points[:, :1], points[:, 1:], use_cornette_shanks=use_cornette_shanks)
            / noise
        )

    def compute_half_chi_square(point: Floats, data: Floats) -> tuple[float, Floats]:
        curve, *shifted_curves = compute_curves(np.vstack([point, point - _DIFFERENCE_STEP * np.eye(2)]))
        return np.sum((curve - data) ** 2) / 2, (curve - shifted_curves) @ (curve - data) / _DIFFERENCE_STEP

    # A coarse grid gives the initial point, since a sharply peaked law has local minima.
    grid = np.stack(np.meshgrid(np.linspace(0.02, 0.98, 25), np.linspace(-0.95, 0.95, 39)), axis=-1).reshape(-1, 2)
    grid_curves = compute_curves(grid)
    bounds = [(0, 1), (-_MAX_FITTED_G, _MAX_FITTED_G)]
    rows: list[BatteryRow] = []
    for truth in rng.uniform([0, -settings.largest_g], [1, settings.largest_g], (settings.fits, 2)):
        data = compute_curves(truth[None])[0] + rng.standard_normal(_PHASE_BIN_COUNT)
        initial_point = grid[np.argmin(((grid_curves - data) ** 2).sum(axis=1))]
        result = minimize(compute_half_chi_square, initial_point, (data,), "L-BFGS-B", jac=True, bounds=bounds)
        rows.append(
            {
                "omega_true": truth[0],
                "g_true": truth[1],
                "omega_fit": result.x[0],
                "g_fit": result.x[1],
                "reduced_chi_square": 2 * result.fun / (_PHASE_BIN_COUNT - 2),
            }
        )
    return rows


def tabulate_g_precision(fits: Sequence[BatteryRow]) -> list[PrecisionRow]:
    """The error in g that 68% of the fits stay within, in the three ranges that the paper quotes."""
    g_true = np.array([fit["g_true"] for fit in fits])
    errors = np.abs(np.array([fit["g_fit"] for fit in fits]) - g_true)
    masks = {"g < -0.1": g_true < -0.1, "|g| < 0.1": np.abs(g_true) < 0.1, "g > 0.5": g_true > 0.5}
    return [
        {"range": name, "fits": int(mask.sum()), "g_error": float(np.quantile(errors[mask], 0.68)), "data": "simulated"}
        for name, mask in masks.items()
        if mask.any()
    ]


def tabulate_battery(settings: BatterySettings, seed: int) -> dict[str, Sequence[Mapping[str, object]]]:
    """The tables `fits` and `precision`."""
    fits = recover_scattering(settings, seed)
    return {"fits": fits, "precision": tabulate_g_precision(fits)}
