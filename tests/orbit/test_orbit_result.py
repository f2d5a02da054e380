from dataclasses import replace

import numpy as np
import pytest
from orbit.disc_integration import make_planet
from orbit.light_curves import fit_light_curves, simulate_light_curve

from dayside.plotting.transit import plot_transit
from dayside.results.orbit_result import OrbitResult
from dayside.tables import read_csv_rows

TRUTH = make_planet()
ROW = replace(TRUTH, pl_name="Test $b$", pl_tranmid=TRUTH.pl_tranmid - 2000 - 30 / 1440)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return fit_light_curves(tmp_path_factory.mktemp("transits"), ROW, simulate_light_curve(TRUTH))


@pytest.fixture(scope="module")
def result_without_transits(tmp_path_factory):
    light_curve = simulate_light_curve(TRUTH)
    is_kept = np.abs(TRUTH.orbit.compute_days_from_transit(light_curve.time_bjd)) > 0.2
    return fit_light_curves(tmp_path_factory.mktemp("gaps"), ROW, light_curve.select(is_kept))


def test_table_has_the_documented_rows_and_a_full_precision_epoch(result, tmp_path):
    result.write_table(tmp_path / "orbit.csv", np.linspace(0, 0.01, 101))
    rows = read_csv_rows(tmp_path / "orbit.csv")
    assert list(rows[0]) == ["parameter", "median", "lower", "upper", "table_value"]
    assert [row["parameter"] for row in rows] == [
        "pl_tranmid", "pl_orbper", "pl_trandur", "pl_ratror", "pl_ratdor", "pl_imppar", "e_cos_omega",
        "transit_depth_ratio",
    ]  # fmt: skip
    assert all(float(row["lower"]) < float(row["median"]) < float(row["upper"]) for row in rows)
    assert float(rows[0]["median"]) == pytest.approx(result.planet.pl_tranmid, abs=6e-7)
    assert 1440 * (float(rows[0]["median"]) - float(rows[0]["table_value"])) == pytest.approx(30, abs=0.3)
    assert (rows[6]["median"], rows[6]["lower"], rows[6]["table_value"]) == ("0.005", "0.0016", "0")


@pytest.mark.parametrize("fixture_name", ["result", "result_without_transits"])
def test_saved_result_loads_unchanged(request, fixture_name, tmp_path):
    saved = request.getfixturevalue(fixture_name)
    saved.save(tmp_path / "orbit.npz")
    loaded = OrbitResult.load(tmp_path / "orbit.npz")
    assert (loaded.planet, loaded.table_planet, loaded.warnings) == (saved.planet, ROW, saved.warnings)
    np.testing.assert_equal(loaded.tabulate(), saved.tabulate())
    np.testing.assert_equal(*(item.diagnostics and vars(item.diagnostics) for item in (loaded, saved)))


def test_figure_shows_the_fold_and_each_transit_time(result):
    fold_axes, _, timing_axes = plot_transit(result).axes
    assert fold_axes.get_title("left").startswith(r"Test \$b\$: 13 transits")
    assert fold_axes.lines[0].get_ydata().min() == pytest.approx(-11_400, abs=1000)
    assert len(timing_axes.containers[0][0].get_xdata()) == 13
    assert "30.0 min later" in timing_axes.get_title("left")


def test_figure_without_transits_says_so(result_without_transits):
    assert "no measurable transit" in plot_transit(result_without_transits).texts[0].get_text()
