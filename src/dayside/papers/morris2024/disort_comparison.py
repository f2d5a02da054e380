"""The analytic reflection model against DISORT (Morris et al. 2024, sections 3.4.1 and 4.2.1)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from dayside.arrays import Floats
from dayside.clouds.disort import LEGENDRE_MOMENTS, Atmosphere
from dayside.physics.reflection import compute_reflected_light, evaluate_cornette_shanks

PHASE_ANGLES_DEG = np.arange(0.0, 181, 5)


@dataclass(frozen=True, eq=False)
class DisortComparison:
    """A_g Psi of a homogeneous sphere at `PHASE_ANGLES_DEG`, from DISORT and from the analytic model."""

    law: str
    omega: float
    disort: Floats
    analytic: Floats

    @property
    def psi_disort(self) -> Floats:
        return self.disort / self.disort[0]

    @property
    def psi_analytic(self) -> Floats:
        return self.analytic / self.analytic[0]


class PhaseCurveRow(TypedDict):
    law: str
    omega: float
    alpha_deg: float
    psi_disort: float
    psi_analytic: float


class ModelErrorRow(TypedDict):
    law: str
    omega: float
    albedo_disort: float
    albedo_analytic: float
    albedo_error_percent: float
    largest_psi_error: float
    """Absolute, since Psi vanishes towards transit."""
    largest_psi_error_at_deg: float


class SingleScatteringRow(TypedDict):
    omega: float
    albedo_single: float
    albedo_analytic: float
    fraction_analytic: float
    fraction_disort: float
    """NaN where DISORT was not run."""


class ScatteringLawRow(TypedDict):
    g: float
    scattering_angle_deg: float
    """Zero is forward."""
    phase_function: float


def compare_with_disort(omegas: Iterable[float], stream_count: int, node_count: int) -> list[DisortComparison]:
    """Both scattering laws at each single-scattering albedo. `node_count` is that of the disc's quadrature."""
    alpha = np.radians(PHASE_ANGLES_DEG)
    return [
        DisortComparison(
            law,
            omega,
            disort=Atmosphere(omega, law, stream_count).compute_reflected_light(alpha, node_count),
            analytic=compute_reflected_light(alpha, omega, use_cornette_shanks=law == "rayleigh"),
        )
        for omega in sorted(set(map(float, omegas)))
        for law in LEGENDRE_MOMENTS
    ]


def tabulate_disort_comparison(
    omegas: Iterable[float], stream_count: int, node_count: int
) -> dict[str, Sequence[Mapping[str, object]]]:
    """The tables `phase_curves`, `errors` and `single_scattering` of `compare_with_disort`."""
    comparisons = compare_with_disort(omegas, stream_count, node_count)
    return {
        "phase_curves": tabulate_phase_curves(comparisons),
        "errors": tabulate_model_errors(comparisons),
        "single_scattering": tabulate_single_scattering(comparisons),
    }


def tabulate_phase_curves(comparisons: Iterable[DisortComparison]) -> list[PhaseCurveRow]:
    return [
        {"law": case.law, "omega": case.omega, "alpha_deg": alpha, "psi_disort": disort, "psi_analytic": analytic}
        for case in comparisons
        for alpha, disort, analytic in zip(PHASE_ANGLES_DEG, case.psi_disort, case.psi_analytic, strict=True)
    ]


def tabulate_model_errors(comparisons: Iterable[DisortComparison]) -> list[ModelErrorRow]:
    rows: list[ModelErrorRow] = []
    for case in comparisons:
        psi_error = np.abs(case.psi_analytic - case.psi_disort)
        rows.append(
            {
                "law": case.law,
                "omega": case.omega,
                "albedo_disort": case.disort[0],
                "albedo_analytic": case.analytic[0],
                "albedo_error_percent": 100 * (case.analytic[0] / case.disort[0] - 1),
                "largest_psi_error": psi_error.max(),
                "largest_psi_error_at_deg": PHASE_ANGLES_DEG[psi_error.argmax()],
            }
        )
    return rows


def tabulate_single_scattering(comparisons: Iterable[DisortComparison]) -> list[SingleScatteringRow]:
    """The fraction of A_g that is scattered once under Rayleigh's law."""
    disort_albedos = {case.omega: case.disort[0] for case in comparisons if case.law == "rayleigh"}
    rows: list[SingleScatteringRow] = []
    for omega in sorted({*(step / 200 for step in range(1, 201)), *disort_albedos}):
        single_albedo = omega * evaluate_cornette_shanks(-1.0, 0.0) / 8
        total_albedo = float(compute_reflected_light(0.0, omega, use_cornette_shanks=True))
        rows.append(
            {
                "omega": omega,
                "albedo_single": single_albedo,
                "albedo_analytic": total_albedo,
                "fraction_analytic": single_albedo / total_albedo,
                "fraction_disort": single_albedo / disort_albedos.get(omega, np.nan),
            }
        )
    return rows


def tabulate_scattering_laws(asymmetries: Iterable[float]) -> list[ScatteringLawRow]:
    """The Cornette-Shanks law for each asymmetry parameter g."""
    return [
        {
            "g": g,
            "scattering_angle_deg": angle,
            "phase_function": evaluate_cornette_shanks(np.cos(np.radians(angle)), g),
        }
        for g in sorted(set(map(float, asymmetries)))
        for angle in range(0, 181, 2)
    ]
