import numpy as np
import pandas as pd
import pytest
from scipy.integrate import quad

from dayside.physics.reflection import compute_reflected_light, evaluate_cornette_shanks, evaluate_henyey_greenstein


def test_matches_brute_force_quadrature(reference):
    rows = pd.read_csv(reference / "reflected_light.csv")
    alpha, x1, x2 = np.radians(rows[["alpha_deg", "x1_deg", "x2_deg"]].to_numpy().T)
    omega, g, omega_0 = rows[["omega", "g", "omega0"]].to_numpy().T
    actual = compute_reflected_light(alpha, omega, g, x1, x2, omega_0, (rows["law"] == "cs").to_numpy())
    assert set(rows["law"]) == {"hg", "cs"}
    np.testing.assert_allclose(actual, rows["albedo_times_phase_function"], rtol=1e-8, atol=1e-10)


@pytest.mark.parametrize("law", [evaluate_henyey_greenstein, evaluate_cornette_shanks])
@pytest.mark.parametrize("g", [-0.7, 0.0, 0.4])
def test_scattering_laws_have_a_mean_of_one(law, g):
    assert quad(law, -1, 1, args=(g,))[0] / 2 == pytest.approx(1, abs=1e-9)


def test_a_strip_that_covers_the_dayside_is_a_homogeneous_planet():
    alpha = np.linspace(-np.pi, np.pi, 41)
    covered = compute_reflected_light(alpha, 0.9, 0.1, -np.pi / 2, np.pi / 2, omega_0=0.3)
    np.testing.assert_allclose(covered, compute_reflected_light(alpha, 0.3, 0.1), atol=1e-12)


def test_clouds_in_the_west_put_the_peak_after_eclipse():
    alpha = np.radians(np.arange(-90.0, 91.0))
    curve = compute_reflected_light(alpha, 0.98, 0.0, np.radians(-10), np.radians(55))
    assert np.degrees(alpha[curve.argmax()]) > 10
