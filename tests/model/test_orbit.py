from dataclasses import replace

import numpy as np
import pytest
from astropy import constants, units
from scipy.integrate import solve_ivp
from scipy.optimize import brentq

from dayside.physics.exposure import FINE_PHASES, ExposureAverage
from dayside.physics.orbit import Orbit, compute_overlap_fraction
from dayside.physics.stellar import compute_beaming_shape, compute_ellipsoidal_shape

SHAPES = [(0.0, 90.0), (0.05, 20.0), (0.5, 185.0), (0.5, 60.0), (0.9, 300.0), (0.9, 170.0)]
PERIOD_D, AXIS, RADIUS_RATIO = 20.0, 30.0, 0.1


class IntegratedOrbit:
    """Newton's equations, integrated from transit. The observer is along +y, and lengths are in stellar radii."""

    def __init__(self, eccentricity, periastron_deg, impact_parameter=0.2):
        anomaly, semi_latus = np.radians(90 - periastron_deg), AXIS * (1 - eccentricity**2)
        mass = (2 * np.pi / PERIOD_D) ** 2 * AXIS**3
        distance = semi_latus / (1 + eccentricity * np.cos(anomaly))
        velocity = np.sqrt(mass / semi_latus) * np.array([-semi_latus / distance, eccentricity * np.sin(anomaly)])
        solution = solve_ivp(
            lambda _, s: [*s[2:], *(-mass * s[:2] / np.hypot(*s[:2]) ** 3)],
            (0, 1.2 * PERIOD_D), [0, distance, *velocity], "DOP853", dense_output=True, rtol=1e-12, atol=1e-12,
        )  # fmt: skip
        self.get_state, self.cos_inclination = solution.sol, impact_parameter / distance
        times = np.linspace(1e-3, PERIOD_D - 1e-3, 20001)
        crossing = np.flatnonzero(np.diff(np.sign(self.get_state(times)[0])))[0]
        self.conjunction_d = brentq(lambda t: self.get_state(t)[0], *times[crossing : crossing + 2], xtol=1e-12)
        duration_d = self.measure_duration(PERIOD_D)
        self.orbit = Orbit(
            PERIOD_D, 0.0, duration_d, RADIUS_RATIO, impact_parameter, AXIS, 1.0, eccentricity, periastron_deg
        )

    def measure_duration(self, middle_d):
        def compute_gap(time_d):
            x, y = self.get_state(time_d)[:2]
            return np.hypot(x, y * self.cos_inclination) - 1 - RADIUS_RATIO

        steps = np.arange(1, 2000) * 1e-3
        ends = [middle_d + sign * steps[np.argmax(compute_gap(middle_d + sign * steps) > 0)] for sign in (-1, 1)]
        return brentq(compute_gap, middle_d, ends[1]) - brentq(compute_gap, ends[0], middle_d)


@pytest.mark.parametrize("shape", SHAPES)
def test_eclipse_time_matches_numerical_integration_within_one_second(shape):
    integrated = IntegratedOrbit(*shape)
    path = (integrated.get_state(0)[1] - integrated.get_state(integrated.conjunction_d)[1]) * constants.R_sun
    expected_d = integrated.conjunction_d + (path / constants.c).to_value(units.day)
    assert integrated.orbit.eclipse_phase * PERIOD_D == pytest.approx(expected_d, abs=1 / 86400)
    expected_duration_d = integrated.measure_duration(integrated.conjunction_d)
    assert integrated.orbit.eclipse_duration_d == pytest.approx(expected_duration_d, rel=2e-3)
    phase = integrated.orbit.eclipse_phase + np.linspace(-1, 1, 4001) * expected_duration_d / PERIOD_D
    assert np.mean(integrated.orbit.compute_visible_fraction(phase) < 1) == pytest.approx(0.5, abs=2e-3)


@pytest.mark.parametrize("shape", SHAPES)
def test_phase_angle_distance_and_stellar_terms_match_numerical_integration(shape):
    integrated, phase = IntegratedOrbit(*shape), np.linspace(0.001, 0.999, 300)
    x, y, _, velocity_y = integrated.get_state(phase * PERIOD_D)
    orbit, distance = integrated.orbit, np.hypot(x, y) / AXIS
    alpha = orbit.compute_phase_angle(phase)
    np.testing.assert_allclose(alpha, np.arctan2(x, -y), atol=1e-6)
    np.testing.assert_allclose(orbit.compute_distance(alpha), distance, rtol=1e-6)
    np.testing.assert_allclose(
        compute_beaming_shape(orbit, phase), -velocity_y / (2 * np.pi * AXIS / PERIOD_D), atol=1e-5
    )
    tide = (1 - 3 * y**2 / (x**2 + y**2)) / distance**3
    np.testing.assert_allclose(compute_ellipsoidal_shape(orbit, phase), 4 / 3 + 2 / 3 * tide, rtol=1e-4, atol=1e-4)


def test_with_eccentricity_recovers_semi_major_axis_from_transit(planets):
    integrated = IntegratedOrbit(0.5, 60.0, impact_parameter=0.0)
    circular_axis = (1 + RADIUS_RATIO) / np.sin(np.pi * integrated.orbit.duration_d / PERIOD_D)
    planet = replace(planets["kepler-7b"], pl_ratdor=circular_axis)
    assert planet.with_eccentricity(0.5, 60.0).pl_ratdor == pytest.approx(AXIS, rel=2e-3)


def test_transit_has_catalogued_duration(planets):
    for planet in planets.values():
        inside, outside = planet.orbit.compute_transit_coverage(planet.duration_d / 2 * np.array([0.999, 1.001]))
        assert inside > 0 == outside


@pytest.mark.parametrize("separation", [0.9, 1.0, 1.1])
def test_overlap_fraction_matches_counting_points_on_disc(separation):
    x, y = np.meshgrid(*[np.linspace(-1, 1, 1001)] * 2)
    x, y = (0.125 * axis[x**2 + y**2 < 1] for axis in (x, y))
    expected = np.mean(np.hypot(x + separation, y) < 1)
    assert compute_overlap_fraction(np.array(separation), 0.125) == pytest.approx(expected, abs=1e-3)


def test_exposure_average_matches_supersampling(planets):
    orbit, exposure_d = planets["tres-2b"].orbit, 0.0204
    time_bjd = orbit.transit_bjd + exposure_d * np.arange(400)
    instants = time_bjd[:, None] + exposure_d * (np.arange(300) - 149.5) / 300
    expected = orbit.compute_visible_fraction(orbit.compute_phase(instants)).mean(axis=1)
    actual = ExposureAverage(time_bjd, exposure_d, orbit)(orbit.compute_visible_fraction(FINE_PHASES))
    np.testing.assert_allclose(actual, expected, atol=1e-4)
