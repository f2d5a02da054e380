from dataclasses import replace

import numpy as np
import pytest
from orbit.disc_integration import make_planet
from orbit.light_curves import assert_recovers, fit_light_curves, load_dataset, simulate_light_curve

from dayside.analysis.orbit.fitting import fit_orbit
from dayside.catalog.system import Ephemeris, Estimate, System
from dayside.model.terms import add_predicted_amplitudes
from dayside.photometry.simulate import write_light_curves

TRUTH = make_planet()
LIGHT_CURVE = simulate_light_curve(TRUTH)


@pytest.mark.parametrize(
    "columns",
    [
        {"pl_ratdor": 1.25 * TRUTH.pl_ratdor},
        {"pl_trandur": 1.25 * TRUTH.pl_trandur},
        {"pl_tranmid": TRUTH.pl_tranmid + 0.37, "errors": {"pl_tranmid": 1e-5}},
        {"pl_tranmid": 2457000.0, "pl_trandur": 2 * TRUTH.pl_trandur, "estimated": ["pl_tranmid", "pl_trandur"]},
    ],
    ids=["wrong_ratdor", "wrong_duration", "stale_epoch", "estimated_columns"],
)
def test_transits_correct_the_row(tmp_path, columns):
    planet = fit_light_curves(tmp_path, replace(TRUTH, **columns), LIGHT_CURVE).planet
    assert_recovers(planet, TRUTH)
    assert planet.pl_trandur == pytest.approx(TRUTH.pl_trandur, rel=0.01)
    assert planet.errors["pl_ratdor"] < 0.1
    assert planet.errors["pl_tranmid"] < 1e-4
    assert abs(planet.pl_tranmid - LIGHT_CURVE.time_bjd.mean()) < 2
    assert planet.estimated == []


def test_sectors_years_apart_are_joined_with_the_right_cycle_count(tmp_path):
    late = simulate_light_curve(TRUTH, start_bjd=2461200.0)
    # The table's period is closer to a neighbouring alias than to the truth.
    planet = fit_light_curves(tmp_path, replace(TRUTH, pl_orbper=2.0012), LIGHT_CURVE, late).planet
    assert_recovers(planet, TRUTH)
    assert planet.errors["pl_orbper"] < 2e-7


def test_spotted_star_with_flares_and_fill_values(tmp_path):
    time_d = LIGHT_CURVE.time_bjd - TRUTH.pl_tranmid
    flux = LIGHT_CURVE.flux * (1 + 0.02 * np.sin(time_d * 2 * np.pi / 5.3))
    flux += 0.02 * np.exp(-np.abs(time_d - 6.01) / 0.02) * (time_d > 6.01)
    flux[np.argmin(np.abs(time_d - 10))] = -999
    planet = fit_light_curves(tmp_path, TRUTH, LIGHT_CURVE._replace(flux=flux)).planet
    assert_recovers(planet, TRUTH)
    assert planet.errors["pl_ratror"] < 0.001


def test_long_exposures_give_wider_errors_without_bias(tmp_path):
    truth = make_planet(0.9137, 0.12, 4.2, 0.7)
    short, long = (
        fit_light_curves(tmp_path, truth, simulate_light_curve(truth, cadence_min=minutes, noise_ppm=noise)).planet
        for minutes, noise in ((2, 1000), (30, 1000 / np.sqrt(15)))
    )
    assert_recovers(short, truth)
    assert_recovers(long, truth)
    assert long.errors["pl_ratdor"] > short.errors["pl_ratdor"]


def test_grazing_transit_takes_its_radius_from_the_table(tmp_path):
    truth = make_planet(1.0137, 0.2, 5.3, 1.08, errors={"pl_ratror": 0.02})
    result = fit_light_curves(tmp_path, truth, simulate_light_curve(truth, cadence_min=2, noise_ppm=900))
    assert_recovers(result.planet, truth)
    assert 0.012 < result.planet.errors["pl_ratror"] < 0.028
    assert any("grazing" in warning for warning in result.warnings)


def test_single_transit_keeps_the_table_period(tmp_path):
    planet = fit_light_curves(tmp_path, TRUTH, simulate_light_curve(TRUTH, span_d=2.2, cadence_min=2)).planet
    assert_recovers(planet, TRUTH)
    assert planet.pl_orbper == pytest.approx(TRUTH.pl_orbper, abs=2e-5)


def test_transit_timing_variations_widen_the_epoch_error(tmp_path):
    time_bjd = LIGHT_CURVE.time_bjd
    delay_d = 0.003 * np.sin(1.3 * np.round((time_bjd - TRUTH.pl_tranmid) / 2))
    flux = np.interp(time_bjd - delay_d, time_bjd, LIGHT_CURVE.flux)
    result = fit_light_curves(tmp_path, TRUTH, LIGHT_CURVE._replace(flux=flux))
    expected_d = 0.003 * np.sin(1.3 * np.round((result.diagnostics.predicted_bjd - TRUTH.pl_tranmid) / 2))
    assert np.corrcoef(result.diagnostics.delay_d, expected_d)[0, 1] > 0.95
    assert result.planet.errors["pl_tranmid"] == pytest.approx(0.003 / np.sqrt(2 * 13), rel=0.35)


def test_significant_eccentricity_gives_the_true_axis_and_conjunction(tmp_path):
    truth = make_planet(4.0, 0.1, 8.0, 0.6, pl_orbeccen=0.45, pl_orblper=20.0)
    planet = fit_light_curves(tmp_path, truth, simulate_light_curve(truth, cadence_min=2, noise_ppm=300)).planet
    assert_recovers(planet, truth)
    assert planet.errors["pl_ratdor"] < 0.1
    assert (planet.pl_orbeccen, planet.pl_orblper) == (0.45, 20.0)


def test_insignificant_eccentricity_is_passed_on_and_not_applied(tmp_path):
    row = replace(TRUTH, pl_orbeccen=0.15, pl_orblper=90.0, errors={"pl_orbeccen": 0.1})
    result = fit_light_curves(tmp_path, row, LIGHT_CURVE)
    circular = result.planet.with_eccentricity(0, 90)
    assert_recovers(circular, TRUTH)
    assert result.intervals["pl_ratdor"].median == pytest.approx(circular.pl_ratdor)
    assert result.planet.get_estimate("pl_orbeccen") == (0.15, 0.1)


@pytest.mark.parametrize("is_declared", [True, False])
def test_deeper_companions_do_not_bias_the_fit(tmp_path, is_declared):
    truth = make_planet(1.7, 0.04, 5.5, 0.3)
    others = [make_planet(4.31, 0.1, 10.2, 0.2, 2459002.1), make_planet(7.77, 0.12, 15.1, 0.5, 2459003.72)]
    companions = [Ephemeris("Test c", Estimate(o.pl_orbper), Estimate(o.pl_tranmid), o.duration_d) for o in others]
    light_curve = simulate_light_curve(truth, *others, noise_ppm=100)
    result = fit_light_curves(tmp_path, truth, light_curve, companions=tuple(companions) * is_declared)
    assert_recovers(result.planet, truth)
    assert result.planet.errors["pl_ratror"] < 0.001
    assert any("other transiting planets" in warning for warning in result.warnings) != is_declared


def test_simulated_kepler_files_with_uniform_disc_and_seasonal_crowding(tmp_path, planets):
    truth = planets["hat-p-7b"]
    values = add_predicted_amplitudes(truth, {"omega": 0.45, "c11": 0.12})
    paths = write_light_curves(tmp_path, truth, values, "homogeneous-iso", [2, 3], seed=7).values()
    result = fit_orbit(load_dataset(paths, System(truth), "kepler"), System(truth), seed=1)
    assert result.simulated
    assert result.planet.pl_ratror == pytest.approx(truth.pl_ratror, rel=0.003)
    assert result.planet.pl_trandur == pytest.approx(truth.pl_trandur, rel=0.003)
    assert result.warnings == []


def test_seed_determines_the_result(tmp_path):
    first, repeated, other = (fit_light_curves(tmp_path, TRUTH, LIGHT_CURVE, seed=seed).planet for seed in (1, 1, 2))
    assert first == repeated != other
    assert abs(first.pl_ratdor - other.pl_ratdor) < 0.2 * first.errors["pl_ratdor"]
