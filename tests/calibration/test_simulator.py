"""The independent simulator, against closed forms."""

from dataclasses import replace

import numpy as np
import pytest

from dayside.analysis.calibration.population import SHAPES, draw_surface
from dayside.analysis.calibration.simulator import INSOLATION, Band, SimulatedSystem, Surface
from dayside.settings.config import complete_config
from dayside.source_files import find_dependencies

WAVELENGTH_M = np.linspace(0.599e-6, 0.601e-6, 5)
RANGES = complete_config({}).experiments.independent_calibration.surfaces
PHASES = np.linspace(0, 1, 37)


def compute_planck(temperature_k):
    return 1.191043e-16 / WAVELENGTH_M**5 / np.expm1(1.438777e-2 / WAVELENGTH_M / temperature_k)


BAND = Band(WAVELENGTH_M, np.ones(5), compute_planck(6000))
SYSTEM = SimulatedSystem(2.0, 2455000.0, 0.1, 6.68, 0.5, 1.0, 1.0, 1.0, 6000, 0.6, 0.3, BAND, None)


def test_simulator_imports_nothing_from_package():
    dependencies = find_dependencies(["dayside.analysis.calibration.simulator:SimulatedSystem"])
    assert {dependency.path.name for dependency in dependencies} - {"__init__.py"} == {"simulator.py"}


def test_uniform_surface_follows_lambert_phase_function():
    surface = Surface(np.full_like(INSOLATION, 0.6), np.full_like(INSOLATION, 100.0))
    angle = 2 * np.pi * np.abs(PHASES - 0.5)
    expected_ppm = 1e6 * 0.4 * (0.1 / 6.68) ** 2 * (np.sin(angle) + (np.pi - angle) * np.cos(angle)) / np.pi
    assert replace(SYSTEM, surface=surface).compute_planet_ppm(PHASES) == pytest.approx(expected_ppm, abs=0.01)
    assert surface.geometric_albedo == pytest.approx(0.4, rel=1e-4)


def test_two_hemispheres_give_sinusoid():
    surface = Surface(np.zeros_like(INSOLATION), np.where(INSOLATION > 0, 3000.0, 2000.0))
    day_ppm, night_ppm = (1e4 * compute_planck(kelvin)[2] / compute_planck(6000)[2] for kelvin in (3000, 2000))
    expected_ppm = night_ppm + (day_ppm - night_ppm) * np.sin(np.pi * PHASES) ** 2
    assert replace(SYSTEM, surface=surface).compute_planet_ppm(PHASES) == pytest.approx(expected_ppm, rel=1e-3)
    assert surface.day_night_temperatures_k == pytest.approx([3000, 2000])


@pytest.mark.parametrize("shape", SHAPES)
def test_surface_has_drawn_day_temperature_and_expected_asymmetry(shape):
    ranges = RANGES.override({"t_day_ratio": [0.9, 0.9], "night_day_ratio": [0.3, 0.3], "offset_deg": [30, 30]})
    surface = draw_surface(shape, ranges, 3000, np.random.default_rng(0))
    before_ppm, after_ppm = replace(SYSTEM, surface=surface).compute_planet_ppm(np.array([0.3, 0.7]))
    assert surface.day_night_temperatures_k[0] == pytest.approx(2700)
    # An eastern hot spot faces the observer before eclipse, and western clouds after it.
    assert np.sign(round(before_ppm - after_ppm, 6)) == {"offset": 1, "half-cloudy": -1}.get(shape, 0)


def test_eclipse_matches_count_of_uncovered_points():
    x, y = np.meshgrid(*[np.linspace(-0.1, 0.1, 400)] * 2)
    is_on_disc = np.hypot(x, y) < 0.1
    angles = np.linspace(-0.17, 0.17, 35)
    expected = [np.mean(np.hypot(x + 6.68 * np.sin(a), y + 0.5 * np.cos(a))[is_on_disc] > 1) for a in angles]
    light_delay_d = 31.0 / 86400
    phases = 0.5 + angles / (2 * np.pi) + light_delay_d / 2.0
    assert SYSTEM.compute_visible_fraction(phases) == pytest.approx(expected, abs=2e-3)
    assert SYSTEM.compute_visible_fraction(np.zeros(1)) == pytest.approx(1)


def test_dark_planet_leaves_stellar_terms():
    # By hand: K = 161 m/s gives 2.2 ppm of beaming, and a coefficient of 1.27 gives 4.0 ppm of ellipsoidal variation.
    signal_ppm = SYSTEM.compute_signal_ppm(2455000 + np.array([0.5, 1.0, 1.5]), 0.02)
    assert signal_ppm == pytest.approx([4.0 + 2.2, -4.0, 4.0 - 2.2], abs=0.1)
