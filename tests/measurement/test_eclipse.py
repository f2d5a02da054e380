"""`measure_eclipse` on simulated light curves."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from measurement.simulation import PLANET, SETTINGS, add_planet, set_transit_duration, simulate_noise

from dayside.analysis.measurement.eclipse import measure_eclipse
from dayside.analysis.measurement.orbit_prior import build_orbit_prior
from dayside.catalog.system import Estimate
from dayside.errors import DaysideError
from dayside.radiation import load_bandpass
from dayside.results.constraints import compute_upper_limit
from dayside.results.measurement import EclipseMeasurement

BLACKBODY_SETTINGS = SETTINGS.override({"stellar_spectrum": "blackbody"})
DEPTH_ROWS = ("eclipse_depth_ppm", "brightness_temperature_k", "max_geometric_albedo")


def assert_covers(draws, expected, max_error):
    lower, median, upper = np.percentile(draws, [16, 50, 84])
    assert abs(median - expected) < 3 * (upper - lower) / 2 < 3 * max_error


def measure(dataset, planet=PLANET, settings=SETTINGS, **options):
    measurement = measure_eclipse(dataset, planet, settings, seed=1, **options)
    assert all(draws.shape == (16_000,) and np.isfinite(draws).all() for draws in measurement.draws.values())
    return measurement


def compute_offset_curve(alpha):
    """One at eclipse, with its peak 30 degrees earlier."""
    return 1 + 0.4 * (np.cos(alpha + np.radians(30)) - np.cos(np.radians(30)))


@pytest.fixture(scope="module")
def bright_dataset():
    noise = simulate_noise(60.0, days=54, signal_fraction=0.5)
    return add_planet(noise, PLANET, 400.0, compute_offset_curve, ellipsoidal_ppm=50.0)


@pytest.fixture(scope="module")
def bright(bright_dataset):
    return measure(bright_dataset, settings=BLACKBODY_SETTINGS, transit_depth_ratio=Estimate(0.8, 0.008))


def test_rows_recover_diluted_planet(bright):
    assert_covers(bright.draws["eclipse_depth_ppm"], 400, 18)
    assert_covers(bright.draws["rescaled_eclipse_depth_ppm"], 500, 25)
    assert_covers(bright.draws["night_flux_ppm"], 400 * compute_offset_curve(np.pi), 15)
    assert_covers(bright.draws["phase_amplitude_ppm"], 320, 20)
    assert_covers(bright.draws["peak_offset_deg"], -30, 15)
    assert_covers(bright.draws["eclipse_offset_min"], 0, 3)
    assert_covers(bright.draws["max_geometric_albedo"], 400e-6 * (5.2 / 0.11) ** 2, 0.04)
    assert set(bright.constraints.values()) == {"measured"}
    assert (bright.planet.pl_orbeccen, bright.planet.pl_orblper, bright.warnings) == (0, None, [])


def test_brightness_temperature_reproduces_depth(bright):
    planet_radiance, star_radiance = load_bandpass("tess").blackbody(
        [np.median(bright.draws["brightness_temperature_k"]), PLANET.st_teff]
    )
    expected_ppm = np.median(bright.draws["eclipse_depth_ppm"])
    assert 1e6 * 0.11**2 * planet_radiance / star_radiance == pytest.approx(expected_ppm, rel=1e-3)


@pytest.mark.parametrize("column", ["pl_ratror", "pl_ratdor", "st_teff"])
def test_system_errors_propagate(bright_dataset, bright, column):
    planet = replace(PLANET, errors={column: 0.05 * getattr(PLANET, column)})
    draws = measure(bright_dataset, planet, BLACKBODY_SETTINGS).draws

    def compute_added_variance(name):
        return np.log(draws[name]).var() - np.log(bright.draws[name]).var()

    assert compute_added_variance("max_geometric_albedo") == pytest.approx(0.01 * (column != "st_teff"), abs=5e-4)
    assert (compute_added_variance("brightness_temperature_k") > 1e-4) == (column != "pl_ratdor")


def test_segment_depths_follow_variable_planet():
    first, second = (add_planet(simulate_noise(60.0, days=54), PLANET, depth_ppm) for depth_ppm in (200.0, 300.0))
    dataset = replace(first, flux_ppm=np.where(first.segment, second.flux_ppm, first.flux_ppm))
    segments = measure(dataset).segment_depths
    assert [segment["label"] for segment in segments] == ["Sector 1", "Sector 2"]
    for segment, expected_ppm in zip(segments, (200, 300), strict=True):
        assert abs(segment["depth_ppm"] - expected_ppm) < 3 * segment["error_ppm"] < 60


def test_same_seed_gives_same_draws(bright_dataset, bright):
    repeated = measure(bright_dataset, settings=BLACKBODY_SETTINGS, transit_depth_ratio=Estimate(0.8, 0.008))
    np.testing.assert_equal(vars(repeated), vars(bright))


def test_file_round_trip_and_corruption(bright, tmp_path):
    path = tmp_path / "measurement.npz"
    bright.save(path)
    np.testing.assert_equal(vars(EclipseMeasurement.load(path)), vars(bright))
    content = path.read_bytes()
    for corrupt in (b"", content[:5000], content[:50_000] + bytes(4096) + content[54_096:]):
        path.write_bytes(corrupt)
        with pytest.raises(DaysideError, match=r"measurement\.npz"):
            EclipseMeasurement.load(path)


@pytest.mark.parametrize(
    ("orbit", "columns", "depth_ppm", "error_ppm"),
    [
        ((0.02, 10.0), {"pl_orbeccen": 0.02}, 67.1, 8.0),
        ((0.08, 0.0), {"pl_orbeccen": 0.08}, 200.0, 50.0),
        ((0.08, 240.0), {"pl_orbeccen": 0.08}, 200.0, 50.0),
        ((0.08, 150.0), {"pl_orbeccen": 0.2, "limits": ["pl_orbeccen"]}, 200.0, 50.0),
        ((0.15, 200.0), {}, 200.0, 50.0),
    ],
    ids=["e-0.02", "e-0.08", "e-0.08-short-eclipse", "limit", "undeclared"],
)
def test_eccentric_orbit_without_periastron_is_found(orbit, columns, depth_ppm, error_ppm):
    true_planet = replace(set_transit_duration(PLANET, *orbit), pl_orbeccen=orbit[0], pl_orblper=orbit[1])
    dataset = add_planet(simulate_noise(error_ppm), true_planet, depth_ppm, orbit=orbit)
    measurement = measure(dataset, replace(true_planet.with_eccentricity(0, 0), **columns))
    true_orbit, adopted = true_planet.orbit, measurement.planet
    true_distance = 5.2 * true_orbit.compute_distance(0.0)
    assert_covers(measurement.draws["eclipse_depth_ppm"], depth_ppm, 0.07 * depth_ppm)
    assert_covers(measurement.draws["max_geometric_albedo"], 1e-6 * depth_ppm * (true_distance / 0.11) ** 2, 0.06)
    assert_covers(measurement.e_cos_omega, true_orbit.e_cos_omega, 0.002)
    assert measurement.constraints["eclipse_offset_min"] == "measured"
    assert adopted.orbit.eclipse_phase == pytest.approx(true_orbit.eclipse_phase, abs=0.003)
    assert (
        abs(adopted.pl_ratdor * adopted.orbit.compute_distance(0.0) - true_distance) < 3 * adopted.errors["pl_ratdor"]
    )
    assert any("offset by" in warning for warning in measurement.warnings) == (
        "pl_orbeccen" not in columns or "limits" in columns
    )


def test_highly_eccentric_orbit_is_measured():
    orbit = (0.9, 270.0)
    planet = set_transit_duration(replace(PLANET, pl_orbper=20.0, pl_ratdor=40.0), *orbit)
    planet = replace(planet, pl_orbeccen=0.9, pl_orblper=270.0, errors={"pl_orbeccen": 0.001, "pl_orblper": 0.1})
    dataset = add_planet(simulate_noise(30.0, days=100), planet, 500.0, orbit=orbit)
    assert_covers(measure(dataset, planet).draws["eclipse_depth_ppm"], 500, 40)


def test_uncertain_ephemeris_is_corrected_on_circular_orbit():
    dataset = add_planet(simulate_noise(50.0), PLANET, 200.0)
    measurement = measure(dataset, replace(PLANET, pl_tranmid=PLANET.pl_tranmid - 0.02, errors={"pl_tranmid": 0.02}))
    assert_covers(measurement.draws["eclipse_depth_ppm"], 200, 14)
    assert measurement.planet.pl_orblper is None
    assert measurement.planet.pl_tranmid == pytest.approx(PLANET.pl_tranmid, abs=0.005)


@pytest.mark.parametrize("columns", [{}, {"pl_orbeccen": 0.08}, {"pl_orbeccen": 0.3, "limits": ["pl_orbeccen"]}])
@pytest.mark.parametrize("seed", range(3))
def test_pure_noise_gives_limits_on_circular_orbit(columns, seed):
    measurement = measure(add_planet(simulate_noise(200.0, seed=seed), PLANET, 0.0), replace(PLANET, **columns))
    assert {measurement.constraints[name] for name in (*DEPTH_ROWS, "phase_amplitude_ppm")} == {"upper_limit"}
    assert {measurement.constraints[name] for name in ("peak_offset_deg", "eclipse_offset_min")} == {"prior_only"}
    assert measurement.planet.pl_orblper is None
    assert_covers(measurement.draws["eclipse_depth_ppm"], 0, 70)


def test_negative_depth_warns_and_keeps_consistent_limits():
    measurement = measure(add_planet(simulate_noise(100.0), PLANET, -80.0), settings=BLACKBODY_SETTINGS)
    depth_ppm, temperature_k, _ = (compute_upper_limit(measurement.draws[name]) for name in DEPTH_ROWS)
    planet_radiance, star_radiance = load_bandpass("tess").blackbody([temperature_k, PLANET.st_teff])
    assert 1e6 * 0.11**2 * planet_radiance / star_radiance == pytest.approx(depth_ppm, rel=0.15)
    assert "eclipse_depth_ppm is negative" in measurement.warnings[0]


def test_unobserved_eclipse_is_prior_only():
    dataset = add_planet(simulate_noise(60.0), PLANET, 300.0)
    measurement = measure(dataset.select(np.abs(PLANET.orbit.compute_phase(dataset.time_bjd) - 0.5) > 0.06))
    assert {measurement.constraints[name] for name in (*DEPTH_ROWS, "night_flux_ppm")} == {"prior_only"}
    assert measurement.constraints["phase_amplitude_ppm"] == "measured"
    assert_covers(measurement.draws["phase_amplitude_ppm"], 300, 30)
    assert "No cadence covers the eclipse" in measurement.warnings[0]
    assert measurement.segment_depths == []


def test_orbit_without_eclipse_is_prior_only():
    orbit = (0.3, 90.0)
    planet = set_transit_duration(replace(PLANET, pl_imppar=0.9), *orbit)
    planet = replace(planet, pl_orbeccen=0.3, pl_orblper=90.0, errors={"pl_orbeccen": 0.01, "pl_orblper": 2.0})
    measurement = measure(add_planet(simulate_noise(100.0), planet, 30.0, orbit=orbit), planet)
    assert measurement.constraints["eclipse_depth_ppm"] == "prior_only"
    assert "The orbit has no eclipse" in measurement.warnings[0]


def test_spotted_star_keeps_depth():
    noise = simulate_noise(100.0, days=54)
    rotation = 2 * np.pi * (noise.time_bjd - noise.time_bjd[0]) / 7.3
    spots_ppm = 8000 * (1 + 0.4 * np.sin(rotation / 5)) * np.sin(rotation) + 2500 * np.sin(2 * rotation + 1)
    measurement = measure(add_planet(replace(noise, flux_ppm=noise.flux_ppm + spots_ppm), PLANET, 300.0))
    assert_covers(measurement.draws["eclipse_depth_ppm"], 300, 40)
    assert measurement.planet.pl_orblper is None


def test_mass_error_covers_beaming():
    """Beaming of 20 Jupiter masses moves the peak by 35 degrees, unless the mass's error allows for it."""
    dataset = add_planet(simulate_noise(20.0), replace(PLANET, pl_bmassj=20.0), 100.0)
    exact, uncertain = (
        measure(dataset, replace(PLANET, pl_bmassj=1.0, errors=errors)).draws["peak_offset_deg"]
        for errors in ({}, {"pl_bmassj": 20.0})
    )
    assert np.mean(exact > 0) < 0.01
    assert np.mean(uncertain > 0) > 0.05


@pytest.mark.parametrize(
    ("columns", "expected_weight"),
    [
        ({}, 0.97),
        ({"pl_orbeccen": 0.04, "errors": {"pl_orbeccen": 0.01}}, 0.485),
        ({"pl_orbeccen": 0.2, "limits": ["pl_orbeccen"]}, 0.485),
        ({"pl_orbeccen": 0.06, "errors": {"pl_orbeccen": 0.01}}, 0),
        ({"pl_orbeccen": 0.02}, 0),
    ],
)
def test_circular_weight_follows_catalog(columns, expected_weight):
    prior = build_orbit_prior(replace(PLANET, **columns), PLANET.pl_tranmid)
    assert (prior.circular.weight.sum(), prior.eccentric.weight.sum()) == pytest.approx(
        (expected_weight, 1 - expected_weight)
    )


def test_import_avoids_slow_libraries():
    script = "import sys, dayside.analysis.measurement.eclipse; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"jax", "pandas", "scipy.stats", "matplotlib"} & set(modules)
