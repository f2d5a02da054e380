import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from dayside.clouds.disort import Atmosphere
from dayside.errors import DaysideError
from dayside.papers.morris2024.disort_comparison import (
    compare_with_disort,
    tabulate_model_errors,
    tabulate_phase_curves,
    tabulate_scattering_laws,
    tabulate_single_scattering,
)
from dayside.settings.config import complete_config


@pytest.fixture(scope="module")
def comparisons():
    defaults = complete_config({}).clouds.disort
    return compare_with_disort([0.1, 0.4, 0.5, 0.9, 0.99, 1], defaults.streams, defaults.nodes)


@pytest.mark.parametrize(("method", "column"), [("disort", "disort"), ("closed_form", "analytic")])
def test_phase_curves_match_the_reference(comparisons, reference, method, column):
    """Rayleigh's law is here because a flipped azimuth leaves isotropic scattering unchanged."""
    curves = pd.DataFrame(tabulate_phase_curves(comparisons)).set_index(["omega", "law", "alpha_deg"])
    errors = pd.DataFrame(tabulate_model_errors(comparisons)).set_index(["omega", "law"])
    expected = pd.read_csv(reference / "disort_phase_curves.csv").query("method == @method")
    assert len(expected) == 8
    for row in expected.itertuples():
        case = (row.omega, row.phase_function)
        assert errors.loc[case, f"albedo_{column}"] == pytest.approx(row.A_g, abs=1e-5)
        for angle in range(0, 180, 30):
            psi = curves.loc[(*case, angle), f"psi_{column}"]
            assert psi == pytest.approx(getattr(row, f"psi_{angle}"), abs=1e-5)


def test_reflection_coefficients_match_the_reference(reference):
    expected = pd.read_csv(reference / "disort_reflection_coefficient.csv")
    actual = [
        Atmosphere(row.omega, row.phase_function, 32).compute_reflection_coefficient(
            row.mu_star, row.mu, row.disort_phi_deg
        )
        for row in expected.itertuples()
    ]
    assert_allclose(actual, expected.rho, rtol=1e-4)


@pytest.mark.parametrize("streams", [32, 34])
def test_isotropic_scattering_follows_chandrasekhars_h_function(reference, streams):
    """With 34 streams one of them lies at mu* = 0.5, which CDISORT refuses."""
    for omega, exact in pd.read_csv(reference / "h_function.csv").groupby("omega"):
        atmosphere = Atmosphere(omega, "isotropic", streams)
        for star in exact.itertuples():
            actual = [atmosphere.compute_reflection_coefficient(star.mu, mu, 40) for mu in exact.mu]
            assert_allclose(actual, omega / 4 * star.H_exact * exact.H_exact / (star.mu + exact.mu), rtol=1e-4)


def test_errors_are_the_analytic_model_minus_disort(comparisons, reference):
    expected = pd.read_csv(reference / "disort_phase_curves.csv").set_index(["method", "omega", "phase_function"])
    exact, model = expected.loc["disort"], expected.loc["closed_form"]
    errors = pd.DataFrame(tabulate_model_errors(comparisons)).set_index(["omega", "law"]).loc[exact.index]
    assert_allclose(errors.albedo_error_percent, 100 * (model.A_g / exact.A_g - 1), atol=2e-3)
    # Our angles include the reference's six, and the error is smooth between them.
    ratio = errors.largest_psi_error.to_numpy() / (model - exact).filter(like="psi").abs().max(axis=1)
    assert ratio.between(0.999, 1.3).all()


def test_single_scattering_fractions_match_the_reference(comparisons, reference):
    expected = pd.read_csv(reference / "single_scattering_fraction.csv").set_index("omega")
    actual = pd.DataFrame(tabulate_single_scattering(comparisons)).set_index("omega").loc[expected.index]
    assert_allclose(actual.fraction_analytic, expected.fraction_closed_form, atol=1e-4)
    solved = actual.fraction_disort.dropna()
    assert len(solved) == 6
    assert_allclose(solved, expected.fraction_disort[solved.index], atol=1e-4)


def test_scattering_laws_are_normalised_and_skewed_by_g():
    for g, law in pd.DataFrame(tabulate_scattering_laws([-0.4, 0, 0.4])).groupby("g"):
        angle = np.radians(law.scattering_angle_deg)
        assert np.trapezoid(law.phase_function * np.sin(angle), angle) == pytest.approx(2, rel=1e-3)
        assert np.sign(law.phase_function.iloc[0] - law.phase_function.iloc[-1]) == np.sign(g)


def test_black_planets_and_transits_reflect_nothing():
    assert Atmosphere(0, "rayleigh").compute_reflected_light(0.3) == [0]
    before, after, transit = Atmosphere(1, "rayleigh").compute_reflected_light([-1, 1, np.pi])
    assert before == after > transit == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((0.5, "lambert"), "'lambert'"), ((1.1, "rayleigh"), "1.1"), ((0.5, "rayleigh", 15), "even number")],
)
def test_impossible_atmospheres_are_rejected(arguments, message):
    with pytest.raises(DaysideError, match=message):
        Atmosphere(*arguments)
