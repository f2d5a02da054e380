import re
from collections import Counter

import numpy as np
import pytest
from cli_helpers import make_project, run
from workflow_dag import plan_jobs

from dayside.papers.printed import PrintedValue
from dayside.papers.verdicts import DataBasis, ReproducedValue, assign_verdict
from dayside.report.cells import format_text
from dayside.report.scorecard_layout import format_printed_value
from dayside.results.constraints import Constraint
from dayside.tables import write_rows

WHOLE, PARTIAL = DataBasis("real"), DataBasis("real", is_partial=True)
LIMIT = Constraint.UPPER_LIMIT


@pytest.fixture(scope="module")
def scorecard(real_run):
    return real_run.tabulate_scorecard()


def find_row(rows, **conditions):
    (row,) = (row for row in rows if all(row[column] == value for column, value in conditions.items()))
    return row


@pytest.mark.parametrize(
    ("printed", "reproduced", "sigma", "verdict"),
    [
        (("10", "1", "4"), ReproducedValue(16, WHOLE, (2, 9)), 1.5, "reproduced"),
        (("10", "1", "4"), ReproducedValue(4, WHOLE, (9, 2)), -3, "differs"),
        (("0.99", "0.01", "0.00"), ReproducedValue(0.995, WHOLE, (0.001, 0.001)), 1, "reproduced"),
        (("10", "1", "1"), ReproducedValue(10, PARTIAL, (5, 5)), 0, "consistent"),
        (("10", "1", "1"), ReproducedValue(25, PARTIAL, (5, 5)), 3, "differs"),
        (("10", "1", "1"), ReproducedValue(10, DataBasis("stand-in"), (1, 1)), 0, "consistent"),
        (("10", "1", "1"), ReproducedValue(10, DataBasis("simulated"), (1, 1)), 0, "consistent"),
        (("10", "1", "1"), ReproducedValue(10, DataBasis("simulated", tests_paper=False), (1, 1)), 0, "not tested"),
        (("10", "1", "1"), ReproducedValue(10, WHOLE, (1, 1), is_input=True), 0, "input"),
        (("10", "1", "1"), ReproducedValue(10, WHOLE, (0.1, 0.1), is_input=True), 0, "differs"),
        (("10", "1", "1"), ReproducedValue(10, WHOLE, (1, 1), constraint=Constraint.MEASURED), 0, "reproduced"),
        (("10", "1", "1"), ReproducedValue(10, WHOLE, (1, 1), constraint=Constraint.PRIOR_SENSITIVE), 0, "consistent"),
        (("10", "1", "1"), ReproducedValue(10, WHOLE, (1, 1), constraint=Constraint.PRIOR_ONLY), None, "undecided"),
        (("10", "1", "1"), ReproducedValue(99, WHOLE, (1, 1), constraint=Constraint.PRIOR_ONLY), None, "undecided"),
        (("10", "1", "5"), ReproducedValue(2, WHOLE, constraint=LIMIT, upper_limit=8.1), None, "consistent"),
        (("10", "1", "5"), ReproducedValue(2, WHOLE, constraint=LIMIT, upper_limit=7.9), None, "differs"),
        (("0.08 to 0.2",), ReproducedValue("", WHOLE, constraint=LIMIT, upper_limit=0.1), None, "consistent"),
        (("0.90",), ReproducedValue(1.0, WHOLE), None, "reproduced"),
        (("0.90",), ReproducedValue(0.7, WHOLE, needs_full_data=True), None, "differs"),
        (("0.90",), ReproducedValue(0.7, PARTIAL, needs_full_data=True), None, "undecided"),
        (("< 0.01",), ReproducedValue(0.02, WHOLE), None, "differs"),
        (("> 0.8",), ReproducedValue(0.82, WHOLE), None, "reproduced"),
        (("0.5 to 0.9",), ReproducedValue(0.95, WHOLE), None, "differs"),
        (("0.08 to 0.2",), ReproducedValue(3, WHOLE, (2, 40), interval_95=(0.1, 90)), None, "reproduced"),
        (("0.08 to 0.2",), ReproducedValue(3, WHOLE, (2, 40), interval_95=(0.3, 90)), None, "differs"),
        (("0.01 to 0.1",), ReproducedValue("none", WHOLE), None, "differs"),
        (("homogeneous",), ReproducedValue("undecided", WHOLE, is_undecided=True), None, "undecided"),
    ],
)
def test_verdict(printed, reproduced, sigma, verdict):
    assert assign_verdict(PrintedValue("", "", "", "", *printed), reproduced, 2, tolerance=0.1) == (
        pytest.approx(sigma),
        verdict,
    )


def test_every_cell_of_the_three_tables_has_a_row(scorecard):
    counts = Counter((row["paper"], row["source"]) for row in scorecard)
    assert counts["morris2024", "table2"] == 5 * 15 - 2 * 3  # two homogeneous planets lack both edges and an offset
    assert counts["morris2024", "table3"] == 5 * 4
    assert counts["pass2019", "table1"] == 12 * 4


def test_a_whole_run_measures_all_but_the_absent_planets_and_years(scorecard):
    for row in scorecard:
        absent = row["paper"] == "morris2024" and row["pl_name"] in ("TrES-2 b", "HAT-P-7 b", "KOI-13 b")
        no_year = row["pl_name"] == "Kepler-41 b" and bool(re.match("albedo_Q(5|9|13)", row["quantity"]))
        no_curve = row["quantity"] == "pressure_enstatite"
        assert (row["verdict"] == "not run") == (absent or no_year or no_curve), row
        assert (row["coverage"] == "the planet was not in this run") == absent
        assert row["data"] in (
            {None} if row["verdict"] == "not run" else {"real", "stand-in", "simulated", "calculation"}
        )


def test_parameters_are_compared_under_the_printed_model_and_the_other_law(real_run, scorecard):
    for source, model in (("table2", "inhomogeneous-cs"), ("table2, other law", "inhomogeneous-iso")):
        row = find_row(scorecard, source=source, pl_name="Kepler-7 b", quantity="omega")
        lower, median, upper = np.percentile(
            real_run.read_results().read_fit("kepler-7b", "published", model).draws["omega"], [16, 50, 84]
        )
        assert (row["model"], row["published"], row["published_minus"]) == (model, median, median - lower)
        assert row["verdict"] == ("reproduced" if model.endswith("cs") else "differs")
    assert row["published_sigma"] == pytest.approx((median - 0.99) / max(0.01, upper - median), abs=0.01)


def test_each_method_prefers_a_model_by_its_own_rule(scorecard):
    row = find_row(scorecard, source="table2", pl_name="Kepler-7 b", quantity="scattering_law")
    assert (row["published"], row["verdict"]) == ("isotropic", "differs")
    assert (row["revised"], row["revised_verdict"]) == ("undecided", "undecided")


def test_partial_photometry_says_how_much_and_reproduces_nothing(scorecard):
    rows = [row for row in scorecard if row["pl_name"] == "Kepler-41 b" and row["verdict"] != "not run"]
    assert {row["verdict"] for row in rows} == {"consistent", "differs", "undecided"}
    assert all("30 days of Kepler PDCSAP flux over 30 days (partial)" in row["coverage"] for row in rows)


def test_simulated_photometry_reproduces_nothing(simulated_run):
    rows = [
        row
        for row in simulated_run.tabulate_scorecard()
        if row["paper"] == "morris2024" and row["verdict"] != "not run"
    ]
    planet_rows = [row for row in rows if row["pl_name"] or "injection" in row["quantity"]]
    assert len(planet_rows) > 50
    assert {(row["data"], row["verdict"], row["revised_verdict"]) for row in planet_rows} == {
        ("simulated", "not tested", "not tested")
    }
    assert {row["data"] for row in rows if row["verdict"] == "reproduced"} == {"calculation"}


def test_an_injection_into_a_real_star_is_judged(scorecard):
    rows = [row for row in scorecard if row["quantity"].startswith("injection_")]
    assert {row["data"] for row in rows} == {"simulated"}
    assert {row["verdict"] for row in rows} <= {"consistent", "undecided"}


def test_cloud_rows(scorecard):
    def get_result(quantity, source="abstract"):
        row = find_row(scorecard, source=source, pl_name="Kepler-41 b", quantity=quantity)
        return row["published"], row["verdict"]

    assert get_result("allows_perovskite") == ("yes", "consistent")
    assert get_result("allows_iron", "section4.1") == ("no", "consistent")
    assert (get_result("smallest_radius_um"), get_result("largest_radius_um")) == (
        (0.02, "consistent"),
        (0.05, "consistent"),
    )
    assert get_result("pressure_perovskite", "section4.1")[1] == "consistent"
    assert get_result("pressure_forsterite", "section4.1") == ("too hot", "differs")


def test_a_file_that_is_on_disk_but_not_in_the_run_is_not_read(real_run):
    rows = real_run.tabulate_scorecard(without=["allowed_radii.csv", "planets/kepler-7b/published/*"])
    row = find_row(rows, pl_name="Kepler-41 b", quantity="allows_iron")
    assert (row["verdict"], row["coverage"]) == ("not run", "clouds/allowed_radii.csv was not in this run")
    row = find_row(rows, source="table3", pl_name="Kepler-7 b", quantity="albedo_Q1-4")
    assert (row["verdict"], row["revised_verdict"]) == ("not run", "reproduced")
    assert row["coverage"].startswith("published: the planet was not in this run under published; revised: ")


def test_the_published_method_reproduces_the_twelve_temperatures(scorecard):
    rows = [row for row in scorecard if row["quantity"] == "teff_k"]
    assert [row["verdict"] for row in rows] == ["reproduced"] * 12
    assert [row["pl_name"] for row in rows if row["revised_verdict"] == "differs"] == ["WASP-43 b"]
    depths = [row for row in scorecard if row["paper"] == "pass2019" and row["quantity"].endswith("_ppm")]
    assert {row["verdict"] for row in depths} == {"input"}
    changed = [row for row in depths if row["revised_verdict"] == "differs"]
    assert [row["pl_name"] for row in changed] == ["WASP-43 b"] * 2 + ["WASP-103 b"] * 2
    assert all(row["reason"] for row in changed)


def test_the_simulated_survey(scorecard):
    values = {row["quantity"]: row["published"] for row in scorecard if row["data"] == "stand-in"}
    assert (values["model_spectra"], values["data_sets"], values["share_snr_rejected"]) == (300, 90000, 0.25)
    assert (values["regimes_where_gp_is_best"], values["largest_bias"]) == (3, 0.1)
    assert values["irac_only_relative_error"] == pytest.approx(0.05)


def test_every_reason_and_quantity_is_used(real_run, scorecard):
    for reason in real_run.rules.reasons:
        assert any(reason.text in row["reason"] for row in scorecard), reason.title
    assert {row["quantity"] for row in scorecard} == real_run.rules.quantities.keys()


def test_the_printed_amplitudes_do_contradict_the_printed_albedos(scorecard, planets):
    for planet in map(planets.get, ("kepler-7b", "kepler-41b", "koi-13b")):
        albedo, amplitude_ppm = (
            float(find_row(scorecard, source="table2", pl_name=planet.pl_name, quantity=quantity)["printed"])
            for quantity in ("geometric_albedo", "reflected_amplitude_ppm")
        )
        assert 3 * amplitude_ppm < albedo * planet.full_reflection_ppm


def test_printed_digits_and_signs_survive_the_file(scorecard, tmp_path):
    write_rows(scorecard, tmp_path / "scorecard.csv")
    assert ",-8.23,3.19,3.55," in (tmp_path / "scorecard.csv").read_text(encoding="utf-8")
    markdown = run("python", "-m", "dayside.report.scorecard_layout", tmp_path / "scorecard.csv").stdout
    assert re.search(r"Geometric albedo in Q1-4 .*\| < 0.31 \(95%\) \| consistent \|", markdown)
    assert re.search(r"Western edge .*\| not constrained \| undecided \|", markdown)
    assert re.search(r"Dayside temperature .*\d‡ \|", markdown) and "‡ Depends on the prior" in markdown
    assert re.findall("### (.*)", markdown) == ["Kepler-7 b", "Kepler-41 b"]
    assert "| 0.99 +0.00 \N{MINUS SIGN}0.01 |" in markdown
    assert "| 0.90 | 1.00 | reproduced |" in markdown
    zero_error = {"printed": "0.01", "printed_minus": "0.00", "printed_plus": "0.00"}
    assert format_printed_value(zero_error) == format_text("0.01 ± 0.00")


def test_revised_cells_follow_the_constraints(real_run, scorecard):
    def get_cell(pl_name, quantity, source="table2"):
        row = find_row(scorecard, source=source, pl_name=pl_name, quantity=quantity)
        assert row["published_constraint"] is None and row["published_upper_limit_95"] is None
        return row["revised"], row["revised_plus"], row["revised_sigma"], row["revised_constraint"]

    limit_k = np.percentile(real_run.read_results().read_fit("kepler-41b", "revised").draws["t_day_k"], 95)
    assert get_cell("Kepler-41 b", "t_day_k") == (f"< {limit_k:.5g}", None, None, "upper_limit")
    unconstrained = ("not constrained", None, None, "prior_only")
    assert get_cell("Kepler-41 b", "c11") == unconstrained
    assert get_cell("Kepler-41 b", "pressure_perovskite", "section4.1") == unconstrained
    assert get_cell("Kepler-41 b", "allows_iron", "section4.1") == unconstrained
    assert get_cell("Kepler-7 b", "geometric_albedo")[3] == "prior_sensitive"


def test_the_layout_command_names_a_file_that_is_no_scorecard(tmp_path):
    (tmp_path / "other.csv").write_text("a,b\n1,2\n")
    completed = run("python", "-m", "dayside.report.scorecard_layout", tmp_path / "other.csv", check=False)
    assert "other.csv is not a scorecard" in completed.stderr and "Traceback" not in completed.stderr


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    return plan_jobs(make_project(tmp_path_factory.mktemp("project")))


def test_the_default_target_gives_the_scorecard_every_table_that_it_reads(real_run, scorecard, jobs):
    (inputs,) = ({path.removeprefix("results/") for path in job.inputs} for job in jobs if job.rule == "scorecard")
    unlisted = [name for name in real_run.read_results().names if name not in inputs and real_run.slugs[-1] not in name]
    assert real_run.tabulate_scorecard(without=unlisted) == scorecard


def test_no_analysis_reads_the_printed_values(jobs):
    """Pass's table and two of its figures show the printed values beside ours."""
    readers = {job.rule for job in jobs if re.search(r"config/(printed_|scorecard)", " ".join(job.inputs))}
    assert readers == {"scorecard", "manuscript", "teff_table1", "teff_figure01", "teff_figure06"}


def test_no_report_imports_the_sampler(jobs):
    importers = {job.rule for job in jobs if any(path.endswith("inference/nuts.py") for path in job.inputs)}
    assert "fit_models" in importers
    assert not importers & {"scorecard", "manuscript_numbers", "manuscript"}
