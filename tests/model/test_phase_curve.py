from dataclasses import replace

import numpy as np
import pytest

import dayside
from dayside.model.phase_curve import PhaseCurveModel
from dayside.model.planet_flux import compute_planet_ppm
from dayside.physics.exposure import FINE_PHASES

VALUES = {"omega": 0.6, "t_day_ratio": 0.85, "night_day_ratio": 0.4, "hemisphere_weight": 0.3, "hotspot_east_deg": 15.0}


def test_derived_quantities_follow_their_definitions(planets):
    planet, truth = planets["kepler-7b"], {"omega": 0.98, "x1_deg": -10.0, "x2_deg": 55.0, "c11": 0.06}
    model = PhaseCurveModel(planet, "kepler", "inhomogeneous-iso")
    values, reflected = model.compute_true_values(truth), model.compute_components(truth)["reflected"]
    assert values["reflected_amplitude_ppm"] == pytest.approx(reflected.max(), rel=1e-4)
    assert values["phase_offset_deg"] == pytest.approx(360 * (FINE_PHASES[reflected.argmax()] - 0.5), abs=0.1)
    emitted_ppm = values["eclipse_depth_ppm"] - values["geometric_albedo"] * planet.full_reflection_ppm
    assert emitted_ppm == pytest.approx(values["thermal_amplitude_ppm"], rel=1e-2)


def test_t_day_ratio_sets_dayside_temperature(planets):
    values = PhaseCurveModel(planets["hat-p-7b"], "kepler").compute_true_values(VALUES)
    assert values["t_day_k"] == pytest.approx(0.85 * 6389 / np.sqrt(3.952))


@pytest.mark.parametrize(("eccentricity", "tolerance"), [(0.1, 1e-5), (0.5, 1e-3), (0.9, 1e-2)])
def test_eccentric_flux_equals_that_of_circular_orbit_at_same_distance(planets, eccentricity, tolerance):
    circular = replace(planets["hat-p-7b"], pl_ratdor=4 / (1 - eccentricity))
    planet, alpha = replace(circular, pl_orbeccen=eccentricity, pl_orblper=230.0), np.linspace(-3, 3, 13)
    expected = [
        compute_planet_ppm(alpha, VALUES, PhaseCurveModel(replace(circular, pl_ratdor=axis), "tess").constants)[i]
        for i, axis in enumerate(planet.pl_ratdor * planet.orbit.compute_distance(alpha))
    ]
    actual = compute_planet_ppm(alpha, VALUES, PhaseCurveModel(planet, "tess").constants)
    np.testing.assert_allclose(actual, expected, atol=tolerance * max(expected))


def test_system_parameters_equal_a_changed_planet(planets):
    planet, changes = planets["hat-p-7b"], {"pl_ratror": 0.08, "pl_ratdor": 4.2, "st_teff": 6500.0}
    actual = PhaseCurveModel(planet, "kepler").compute_true_values(VALUES | changes)
    expected = PhaseCurveModel(replace(planet, **changes), "kepler").compute_true_values(VALUES)
    assert {name: actual[name] for name in expected} == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("model", "parameters", "message"),
    [
        ("homogeneous-iso", {"omega": 5}, "omega = 5"),
        ("homogeneous-iso", {"omega": np.nan}, "omega = nan"),
        ("inhomogeneous-iso", {"x1_deg": 40, "x2_deg": -10}, "x1_deg = 40"),
        ("homogeneous-cs", {"x2_deg": 30}, "x2_deg = 30"),
        ("inhomogeneous-iso", {"omega": 0.2, "omega_0": 0.5}, "omega_0 = 0.5"),
        ("homogeneous-iso", {"albedo": 0.2}, "no parameter 'albedo'"),
    ],
)
def test_trial_42_model_curves_refuses_invalid_parameters(model, parameters, message):
    with pytest.raises(dayside.DaysideError, match=message):
        dayside.model_curves("Kepler-7 b", [0.3], model, **parameters)
