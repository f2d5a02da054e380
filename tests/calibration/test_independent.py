"""The independent calibration's counts, figure and injections."""

import numpy as np
import pandas as pd
import pytest

from dayside.analysis.calibration.population import read_band
from dayside.catalog.system import Estimate, Star
from dayside.jobs.steps.calibration import run_independent_injections
from dayside.jobs.steps.coverage import tabulate_independent_calibration
from dayside.physics.stellar_spectra import compute_star_radiance
from dayside.plotting.calibration import plot_independent_calibration
from dayside.radiation import load_bandpass
from dayside.settings.config import complete_config, resolve_settings


def make_row(shape="lambert", rank=0.5, constraint="measured", mission="kepler", **albedo):
    row = {"star": mission, "mission": mission, "kept_apart": mission == "tess", "shape": shape, "failed": False}
    row |= {"eclipse_depth_ppm_rank": rank, "eclipse_depth_ppm_constraint": constraint}
    return row | {f"geometric_albedo_{suffix}": value for suffix, value in albedo.items()}


def tabulate_rows(rows):
    tables = tabulate_independent_calibration([pd.DataFrame([row]) for row in rows])
    counts = {(r["group"], r["quantity"], r["statistic"]): (r["successes"], r["count"]) for r in tables["summary"]}
    return counts, pd.DataFrame(tables["injections"])


def test_every_injection_counts_and_failure_is_a_miss():
    rows = [make_row(rank=0.2), make_row(rank=0.9, mission="tess"), make_row("dark", 0.001), make_row("dark", 0.5, "x")]
    counts, _ = tabulate_rows([*rows, make_row(rank=np.nan, constraint=None) | {"failed": True}])
    assert counts["all", "eclipse_depth_ppm", "covered_68"] == (2, 5)
    assert counts["all", "eclipse_depth_ppm", "covered_95"] == (3, 5)
    assert counts["held out", "eclipse_depth_ppm", "covered_68"] == (0, 1)
    assert counts["all", "eclipse_depth_ppm", "measured_when_dark"] == (1, 2)
    assert counts["all", "t_day_k", "measured_when_dark"] == (0, 2)
    assert counts["all", "", "failed"] == (1, 5)


def test_values_and_limits_are_judged_by_their_constraint():
    interval = {"median": 0.3, "lower": 0.29, "upper": 0.35}
    cases = [("measured", 0.44), ("measured", 0.26), ("prior_sensitive", 0), ("upper_limit", 0.3), ("upper_limit", 0.5)]
    rows = [
        make_row(true=truth, upper_limit_95=0.4 if kind == "upper_limit" else None, **interval)
        | {"geometric_albedo_constraint": kind}
        for kind, truth in cases
    ]
    counts, injections = tabulate_rows(rows)
    assert counts["all", "geometric_albedo", "measured_when_luminous"] == (2, 5)
    assert counts["all", "geometric_albedo", "measured_within_3_sigma"] == (1, 2)
    assert counts["all", "geometric_albedo", "upper_limit_holds"] == (1, 2)
    albedo_axes = plot_independent_calibration(injections).axes[1]
    drawn_truths = {bars.get_label(): list(bars[0].get_xdata()) for bars in albedo_axes.containers}
    assert drawn_truths == {"Prior-sensitive": [0], "Measured": [0.44, 0.26]}


@pytest.mark.parametrize("mission", ["kepler", "tess"])
def test_simulator_and_package_agree_on_stellar_radiance(mirror, mission):
    band = read_band(mission, mirror / "ck04" / "ckp00_6000.fits", 4.2)
    star = compute_star_radiance(Star(Estimate(6000), Estimate(4.2)), mission, use_model=True)
    expected = load_bandpass(mission).blackbody(2500.0) / star.radiance
    assert band.compute_brightness_ratio(np.array(2500.0)) == pytest.approx(expected, rel=0.01)


def test_bright_planet_is_measured_and_dark_one_is_not(mirror, planets):
    block = {"systems": {"pl_orbper": [1.1, 1.1], "pl_ratror": [0.14, 0.14]}, "surfaces": {"t_day_ratio": [0.9, 0.9]}}
    config = complete_config({"experiments": {"independent_calibration": block | {"observed_days": [60, 60]}}})
    calibration = config.experiments.independent_calibration
    star = calibration.stars["tres-2"]
    files, atlas = ({path.name: path for path in (mirror / name).iterdir()} for name in (star.folder, "ck04"))
    settings = resolve_settings(config, planets["tres-2b"], calibration.method)[1]
    (luminous,), (dark,) = (
        run_independent_injections(files, "tres-2", star, None, calibration, settings, atlas, 0, population, [1])
        for population in ("luminous", "dark")
    )
    assert [row["eclipse_depth_ppm_constraint"] for row in (luminous, dark)] == ["measured", "upper_limit"]
    for row, name in ((luminous, "eclipse_depth_ppm"), (luminous, "t_day_k"), (dark, "eclipse_depth_ppm")):
        assert 0.001 < row[f"{name}_rank"] < 0.999
