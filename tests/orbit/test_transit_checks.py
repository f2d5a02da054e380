import re
from dataclasses import replace

import numpy as np
import pytest
from orbit.disc_integration import make_planet
from orbit.light_curves import assert_recovers, fit_light_curves, simulate_light_curve

from dayside.errors import DaysideError

TRUTH = make_planet()
LIGHT_CURVE = simulate_light_curve(TRUTH)


def read_remedy(error, column):
    return float(re.search(rf"^  {column}=([0-9.]+) ", str(error.value), re.MULTILINE)[1])


@pytest.mark.parametrize(
    ("period_d", "message"),
    [
        (1.0, r"half the true period \(pl_orbper=(2|1\.99)"),
        (4.0, r"2 times the true period \(pl_orbper=(2|1\.99)"),
        (6.0, "3 times the true period"),
        (2.05, r"recur about every (2|1\.99)"),
        (2.02, "recur about every"),
        (10.0, "5 times the true period"),
        (2.3, "does not fit"),
        (3.0, "does not fit"),
        (2.71, "does not fit"),
    ],
)
def test_wrong_period_is_refused(tmp_path, period_d, message):
    with pytest.raises(DaysideError, match=message):
        fit_light_curves(tmp_path, replace(TRUTH, pl_orbper=period_d), LIGHT_CURVE)


def test_star_without_transits_is_refused(tmp_path):
    with pytest.raises(DaysideError, match=r"no orbital phase shows them.*files are of this star"):
        fit_light_curves(tmp_path, TRUTH, simulate_light_curve())


def test_refusal_suggests_undeclared_planets(tmp_path):
    with pytest.raises(DaysideError, match="other transiting planets"):
        fit_light_curves(tmp_path, TRUTH, simulate_light_curve(make_planet(4.31, 0.1, 10.2, 0.2, 2459002.1)))


def test_one_file_of_another_star_is_named(tmp_path):
    other_star = simulate_light_curve(start_bjd=2459030.0)
    with pytest.raises(DaysideError, match=r"^\S*part1\.csv does not fit"):
        fit_light_curves(tmp_path, TRUTH, LIGHT_CURVE, other_star)


@pytest.mark.parametrize("later_count", [1, 2])
def test_file_with_shifted_times_is_refused(tmp_path, later_count):
    later = [simulate_light_curve(TRUTH, start_bjd=2459400.0 + 400 * index) for index in range(later_count)]
    later[0] = later[0]._replace(time_bjd=later[0].time_bjd + 1 / 12)
    with pytest.raises(DaysideError, match="time system"):
        fit_light_curves(tmp_path, TRUTH, LIGHT_CURVE, *later)


@pytest.mark.parametrize("half_width", [0.5, 1.0])
def test_removed_transits_give_the_table_values_despite_a_deep_eclipse(tmp_path, half_width):
    row = replace(TRUTH, errors={"pl_ratror": 0.002})
    eclipse = replace(TRUTH, pl_tranmid=TRUTH.pl_tranmid + 1, pl_ratror=0.05)
    light_curve = simulate_light_curve(TRUTH, eclipse)
    is_kept = np.abs(TRUTH.orbit.compute_days_from_transit(light_curve.time_bjd)) > half_width * TRUTH.duration_d
    result = fit_light_curves(tmp_path, row, light_curve.select(is_kept))
    assert (result.has_transits, result.planet, result.transit_depth_ratio) == (False, row, None)
    assert result.intervals["pl_ratror"] == pytest.approx((0.1, 0.098, 0.102))


def test_egress_alone_gives_the_table_values(tmp_path):
    light_curve = simulate_light_curve(TRUTH, start_bjd=TRUTH.pl_tranmid, span_d=1.5, cadence_min=2)
    assert not fit_light_curves(tmp_path, TRUTH, light_curve).has_transits


def test_missing_epoch_needs_transits(tmp_path):
    is_kept = np.abs(TRUTH.orbit.compute_days_from_transit(LIGHT_CURVE.time_bjd)) > TRUTH.duration_d
    with pytest.raises(DaysideError, match="no pl_tranmid"):
        fit_light_curves(tmp_path, replace(TRUTH, estimated=["pl_tranmid"]), LIGHT_CURVE.select(is_kept))


def test_undetectable_transits_give_the_table_values(tmp_path):
    truth = make_planet(radius_ratio=0.005)
    result = fit_light_curves(tmp_path, truth, simulate_light_curve(truth))
    assert (result.has_transits, result.planet) == (False, truth)


def test_undeclared_dilution_is_refused_and_its_remedy_gives_the_truth(tmp_path):
    light_curve = simulate_light_curve(TRUTH, dilution=2.5, noise_ppm=60)
    with pytest.raises(DaysideError) as error:
        fit_light_curves(tmp_path, TRUTH, light_curve)
    assert read_remedy(error, "pl_ratror") == pytest.approx(0.1 / np.sqrt(2.5), rel=0.06)
    dilution = read_remedy(error, "dilution")
    assert dilution == pytest.approx(2.5, rel=0.015)
    result = fit_light_curves(tmp_path, replace(TRUTH, dilution=dilution), light_curve)
    assert_recovers(result.planet, TRUTH)
    assert result.transit_depth_ratio.value == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("factor", [1.5, 0.6])
def test_wrong_radius_ratio_is_refused_and_its_remedy_gives_the_truth(tmp_path, factor):
    with pytest.raises(DaysideError, match="dilution=") as error:
        fit_light_curves(tmp_path, replace(TRUTH, pl_ratror=0.1 * factor), LIGHT_CURVE)
    radius_ratio = read_remedy(error, "pl_ratror")
    assert radius_ratio == pytest.approx(0.1, abs=0.002)  # three times its error
    assert_recovers(fit_light_curves(tmp_path, replace(TRUTH, pl_ratror=radius_ratio), LIGHT_CURVE).planet, TRUTH)


def test_moderate_depth_difference_is_reported_without_refusal(tmp_path):
    result = fit_light_curves(tmp_path, replace(TRUTH, pl_ratror=0.115), LIGHT_CURVE)
    assert result.transit_depth_ratio.value == pytest.approx(1 / 1.15**2, rel=0.02)
    assert result.warnings == []


def test_declared_dilution_turns_the_refusal_into_a_warning(tmp_path):
    result = fit_light_curves(tmp_path, replace(TRUTH, dilution=2.0), LIGHT_CURVE)
    assert result.transit_depth_ratio.value == pytest.approx(2, rel=0.1)
    assert "times as deep" in result.warnings[0]
