"""Trials 49 to 55: Lambert spheres with two blackbody hemispheres, which the fitted model is not."""

from dataclasses import replace

import numpy as np
import pytest
from observing import observe
from scipy import stats

import dayside
from dayside.model.terms import predict_amplitudes
from dayside.physics.exposure import FINE_PHASES
from dayside.radiation import load_bandpass
from dayside.results.constraints import compute_upper_limit

SAMPLER = {"sampler": {"warmup": 200, "draws": 300, "smallest_ess": 100, "largest_r_hat": 1.05}}
TRIALS = {
    "50-cool-dayside": (0.35, 1350, 1200, 0),
    "51-bright-and-cool": (0.70, 1650, 1200, 0),
    "52-cold-nightside": (0.0, 2950, 1000, 0),
    "53-hotspot-offset": (0.02, 2700, 1700, 30),
    "54-brown-dwarf": (0.0, 2600, 2600, 0),
    "55-albedo-090": (0.90, 1300, 1300, 0),
}


def fit_lambert_planet(planet, albedo, day_k, night_k, offset_deg):
    """The fit, and the true eclipse depth."""
    alpha, band = 2 * np.pi * (FINE_PHASES - 0.5), load_bandpass("kepler")
    lambert = (np.sin(np.abs(alpha)) + (np.pi - np.abs(alpha)) * np.cos(alpha)) / np.pi
    day_ppm, night_ppm = 1e6 * planet.pl_ratror**2 * band.blackbody([day_k, night_k]) / band.blackbody(planet.st_teff)
    flux_ppm = night_ppm + (day_ppm - night_ppm) * (1 + np.cos(alpha + np.radians(offset_deg))) / 2
    flux_ppm += albedo * planet.full_reflection_ppm * lambert
    ellipsoidal_ppm, beaming_ppm = predict_amplitudes(planet).values()
    signal_ppm = planet.orbit.compute_visible_fraction(FINE_PHASES) * flux_ppm
    signal_ppm += ellipsoidal_ppm * (1 - np.cos(2 * alpha)) - beaming_ppm * np.sin(alpha)
    changes = SAMPLER | {"stellar_spectrum": "blackbody"}
    fit = dayside.fit(observe(planet, 250, changes=changes, signal_ppm=signal_ppm), threads=1)
    return fit, np.interp(0.5, FINE_PHASES, flux_ppm)


def test_trial_49_pure_noise_gives_no_measurement(planets):
    fit, _ = fit_lambert_planet(planets["hat-p-7b"], 0.0, 300, 300, 0)
    rows = {row["parameter"]: row for row in fit.summary()}
    for name in ("eclipse_depth_ppm", "geometric_albedo", "t_day_k", "t_night_k", "brightness_temperature_k"):
        assert rows[name]["constraint"] == "upper_limit" and rows[name]["upper_limit_95"] > 0
    assert rows["hotspot_east_deg"]["constraint"] == rows["g"]["constraint"] == "prior_only"
    assert (rows["omega_0"]["constraint"], rows["ellipsoidal_ppm"]["constraint"]) == ("fixed", "measured")
    assert all(row["constraint"] for row in rows.values())


@pytest.mark.parametrize("trial", TRIALS)
def test_no_measured_row_or_limit_excludes_truth(planets, trial):
    albedo, day_k, night_k, _ = TRIALS[trial]
    fit, depth_ppm = fit_lambert_planet(planets["hat-p-7b"], *TRIALS[trial])
    assert fit.get_constraint("eclipse_depth_ppm") == "measured"
    truths = {"eclipse_depth_ppm": depth_ppm, "geometric_albedo": albedo, "t_day_k": day_k, "t_night_k": night_k}
    for name, truth in truths.items():
        median, lower, upper = fit.interval(name)
        if fit.get_constraint(name) == "measured":
            assert median - 3 * (median - lower) < truth < median + 3 * (upper - median), name
        elif fit.get_constraint(name) == "upper_limit":
            assert fit.get_upper_limit(name) > 0.95 * truth, name


def test_cold_planet_has_measured_albedo_with_system_errors_included(planets):
    planet = replace(planets["hat-p-7b"], st_teff=3600.0)
    exact, uncertain = (
        fit_lambert_planet(replace(planet, errors=errors), 0.3, 900, 800, 0)[0] for errors in ({}, {"pl_ratdor": 0.2})
    )
    assert exact.get_constraint("geometric_albedo") == "measured"
    assert exact.get_constraint("t_day_k") != "measured"
    assert np.median(exact.draws["geometric_albedo"]) == pytest.approx(0.3, abs=0.03)
    # A_g is proportional to (a/R*)^2 at a given depth.
    expected_sd = np.hypot(exact.draws["geometric_albedo"].std(), 0.3 * 2 * 0.2 / planet.pl_ratdor)
    assert uncertain.draws["geometric_albedo"].std() == pytest.approx(expected_sd, rel=0.25)


@pytest.mark.parametrize("mean", [-4.0, -1.0, 0.0, 2.0])
def test_upper_limit_matches_truncated_normal(mean):
    draws = np.random.default_rng(0).normal(mean, 1, 100_000)
    assert compute_upper_limit(draws) == pytest.approx(stats.truncnorm.ppf(0.95, -mean, np.inf, mean), rel=0.02)


def test_western_clouds_are_not_measured_as_western_hot_spot(planets):
    truth = {"omega": 0.99, "x1_deg": -5.0, "x2_deg": 90.0, "f": 0.6}
    fit = dayside.fit(observe(planets["hat-p-7b"], 250, model="inhomogeneous-iso", changes=SAMPLER, **truth), threads=1)
    assert fit.interval("hotspot_east_deg")[2] < 0
    assert fit.get_constraint("t_day_k") == "prior_sensitive"
    assert (
        fit.get_upper_limit("geometric_albedo") > fit.phase_curve_model.compute_true_values(truth)["geometric_albedo"]
    )
