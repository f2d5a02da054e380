import re
import subprocess
import sys

import numpy as np
import pytest
from saved_results import add_fake_measurement, make_fake_posterior

from dayside.model.parameters import PARAMETERS
from dayside.plotting.labels import get_label
from dayside.report.cells import format_label, format_plain_text
from dayside.report.latex import format_latex_cell
from dayside.report.quantities import format_constrained, format_quantity
from dayside.report.terminal import format_fit_summary


@pytest.fixture(scope="module")
def fit(planets):
    return make_fake_posterior(planets["wasp-18b"], cadences=100)


def parse_summary(fit):
    return dict(re.findall(r"^  (\S+) +(.*)$", format_fit_summary(fit), re.M))


@pytest.mark.parametrize(
    ("interval", "constraint", "limit", "expected"),
    [
        ((2907.4, 2775.0, 3041.0), "measured", None, "2910 +- 130"),
        ((-104.2, -202.0, -6.0), "measured", None, "-104 +- 98"),
        ((0.0123, 0.0119, 0.25), "measured", None, "0.0123 +0.2377 -0.0004"),
        ((0.181, 0.071, 0.272), "prior_sensitive", None, "0.18 +0.09 -0.11‡"),
        ((0.02, 0.01, 0.03), "upper_limit", 0.04812, "< 0.048 (95%)"),
        ((900, 0, 1800), "upper_limit", 2064.4, "< 2060 (95%)"),
        ((0, 0, 0), "upper_limit", 0.0, "< 0 (95%)"),
        ((0, -20, 20), "prior_only", None, "not constrained"),
        ((25000.0,) * 3, "fixed", None, "25000 (fixed)"),
        ((1653.4, 1545.2, 1724.3), None, None, "1653 +71 -108"),
    ],
)
def test_format_follows_constraint(interval, constraint, limit, expected):
    assert format_plain_text(format_constrained(interval, constraint, limit)) == expected


def test_rounding_has_no_exponent_and_stays_within_the_error():
    rng = np.random.default_rng(0)
    for scale in 10 ** rng.uniform(-8, 6, 300):
        median, lower_error, upper_error = scale * rng.normal(0, 30), *scale * rng.uniform(0.2, 1, 2)
        text = format_plain_text(format_constrained((median, median - lower_error, median + upper_error), "measured"))
        assert "e" not in text
        assert float(text.split()[0]) == pytest.approx(median, abs=0.051 * max(lower_error, upper_error))


def test_unit_precedes_the_confidence_level_and_the_mark(fit):
    measured = add_fake_measurement(fit)
    texts = {name: format_plain_text(format_quantity(measured, name, "U")) for name in measured.chains}
    assert texts["eclipse_depth_ppm"] == "341 +- 17 U"
    assert re.fullmatch(r"< \d+ U \(95%\)", texts["t_night_k"])
    assert texts["t_day_k"].endswith(" U‡")
    assert texts["g"] == "not constrained"


def test_every_row_has_a_label_that_latex_can_typeset(fit):
    for name in {*add_fake_measurement(fit).chains, *PARAMETERS}:
        assert get_label(name) != name
        assert format_latex_cell(format_label(get_label(name))).isascii()
    assert format_latex_cell(format_label(r"$\bar T_n/R_\star$")) == r"$\bar{T}_{n}$/$R_{\star}$"


def test_summary_of_detection_gives_bounds_beside_prior_sensitive_rows(fit):
    rows = parse_summary(add_fake_measurement(fit))
    assert rows["eclipse_depth_ppm"] == "341 +- 17"
    assert rows["geometric_albedo"].endswith(
        f"(prior-sensitive); {rows['max_geometric_albedo']} if all light is reflected"
    )
    assert rows["t_day_k"].endswith(f"{rows['brightness_temperature_k']} K if all light is thermal")
    assert rows["t_night_k"].endswith("(95%); measured nightside flux 21 +- 32 ppm")


def test_summary_of_non_detection_has_limits_and_the_measured_depth(fit):
    rows = parse_summary(add_fake_measurement(fit, detected=False))
    for name in ("eclipse_depth_ppm", "geometric_albedo", "t_day_k"):
        assert re.fullmatch(r"< [\d.]+ \(95%\); measured depth 20 \+- 120 ppm", rows[name])
    assert rows["peak_offset_deg"] == "not constrained"


@pytest.mark.parametrize("describes_measurement", [False, True])
def test_summary_states_model_mismatch(fit, describes_measurement):
    summary = format_fit_summary(add_fake_measurement(fit, describes_measurement=describes_measurement))
    assert ("cannot describe" in summary) is not describes_measurement
    assert summary.index("eclipse_depth_ppm") < summary.index("Interpretation") < summary.index("t_day_k")


def test_summary_without_measurement_has_the_model_free_depth(fit):
    assert format_fit_summary(fit).endswith(" 41.2 +- 3.4")
    assert "Measurement" not in format_fit_summary(fit)


def test_terminal_module_avoids_slow_imports():
    script = "import sys, dayside.report.terminal; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pandas", "scipy.stats", "jax", "matplotlib", "typst"} & set(modules)
