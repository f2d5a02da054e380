import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from saved_results import (
    AWKWARD_NAME,
    CONFIG,
    KEPLER_YEARS,
    add_fake_measurement,
    make_fake_posterior,
    make_twelve_posteriors,
    save_method_directory,
)

from dayside.papers.morris2024.tables.literature import layout_albedo_comparison, tabulate_albedo_comparison
from dayside.papers.morris2024.tables.priors import layout_priors, tabulate_priors
from dayside.papers.morris2024.tables.results import layout_results, tabulate_results
from dayside.papers.morris2024.tables.symbols import layout_symbols, read_symbols
from dayside.papers.morris2024.tables.years import layout_years, tabulate_years
from dayside.papers.pass2019.table1 import layout_table1
from dayside.plotting.labels import get_label
from dayside.project import TEMPLATE_DIRECTORY
from dayside.report.cells import format_label
from dayside.settings.config import complete_config, resolve_settings
from dayside.tables import read_csv_rows, write_rows

LITERATURE = read_csv_rows(TEMPLATE_DIRECTORY / "config" / "kepler-7b_literature.csv")


def get_text(cell):
    return "".join(span.text + span.sup + span.sub for span in cell).replace("\N{MINUS SIGN}", "-")


def list_lines(table):
    return [[get_text(cell) for cell in row] for section in table.sections for row in section.rows]


@pytest.fixture
def round_trip(tmp_path):
    def write_and_read(rows):
        write_rows(rows, tmp_path / "table.csv")
        return read_csv_rows(tmp_path / "table.csv")

    return write_and_read


@pytest.fixture(scope="module")
def saved_fits(planets, tmp_path_factory):
    """Each fit with its directory. WASP-18 b has no year long enough, and the last planet has two calendar years."""
    root, fits = tmp_path_factory.mktemp("planets"), []
    for pair in zip(make_twelve_posteriors(planets, "published"), make_twelve_posteriors(planets), strict=True):
        for fit in pair:
            years = {"WASP-18 b": (), AWKWARD_NAME: ("2018", "2020")}.get(fit.planet.pl_name, KEPLER_YEARS)
            save_method_directory(fit, directory := root / fit.planet.slug / fit.method, years)
            fits.append((fit, directory))
    return fits


def tabulate_table2(fits):
    return tabulate_results([fit for fit, _ in fits], [read_csv_rows(path / "verdicts.csv") for _, path in fits])


def tabulate_table3(fits):
    names = ("models", "years", "constancy")
    return tabulate_years(*([read_csv_rows(path / f"{name}.csv") for _, path in fits] for name in names))


def resolve_all_settings(config, planets):
    return {
        method: {planet.pl_name: resolve_settings(config, planet, method)[1] for planet in planets.values()}
        for method in config.methods
    }


def get_prior_lines(changes, planets, round_trip):
    (table,) = layout_priors(round_trip(tabulate_priors(resolve_all_settings(complete_config(changes), planets))))
    return {line[0]: line[1:] for line in list_lines(table)}


def test_table_1_shows_the_priors_that_each_method_samples(planets, round_trip):
    t_day_prior = {"mean": 0.8, "sd": 0.05, "degrees_of_freedom": 3, "lower": 0.2, "upper": 1.1}
    changes = {"methods": {"revised": {"priors": {"t_day_ratio": t_day_prior}}}}
    lines, dash = get_prior_lines(changes, planets, round_trip), "\N{EN DASH}"
    assert lines["Td/T0"] == [dash, dash, "t(0.8, 0.05, \N{GREEK SMALL LETTER NU} = 3)", "[0.2, 1.1]"]
    assert lines["w"] == [dash, dash, "uniform", "[0, 1]"]
    assert lines["C11"] == ["normal(0, 0.1)", "[0, 0.2]", "derived", dash]
    assert lines["Ag"][:3] == ["uniform", "[0, 0.6]", "derived"]
    assert lines["Aellip [ppm]"][2:] == ["normal(Apred, 0.25 Apred)", "[0, 4 Apred]"]
    assert lines[get_text(format_label(get_label("st_teff")))][::2] == [
        "the planet's value",
        "the planet's value and error",
    ]
    rows = pd.DataFrame(tabulate_priors(resolve_all_settings(CONFIG, planets))).set_index(["method", "parameter"])
    assert len(lines) == len(rows.loc["revised"])
    assert pd.isna(rows.loc[("revised", "gp_sigma_ppm"), "mean"])  # inherited, but a log-uniform prior has none


def test_table_1_names_a_planet_whose_priors_differ(planets, round_trip):
    priors = {"g": {"distribution": "fixed", "value": -0.1}, "f": {"mean": 0.72}}
    lines = get_prior_lines({"per_planet": {"TrES-2 b": {"priors": priors}}}, planets, round_trip)
    assert (lines["g"][0], lines["g, TrES-2 b"][0]) == ("normal(0, 0.01)", "-0.1")
    assert (lines["f"][2], lines["f, TrES-2 b"][2]) == ("derived", "normal(0.72, 0.01)")
    assert lines["Td/T0, TrES-2 b"] == ["\N{EN DASH}"] * 4


def test_table_2_separates_the_measurement_and_follows_the_constraints(planets, round_trip, tmp_path):
    fit = make_fake_posterior(planets["hat-p-7b"])
    save_method_directory(fit, tmp_path / "fit")
    fits = [
        replace(fit, method="published"),
        add_fake_measurement(fit, describes_measurement=False),
        add_fake_measurement(replace(fit, method="faint"), detected=False),
    ]
    rows = round_trip(tabulate_table2([(item, tmp_path / "fit") for item in fits]))
    assert list(rows[0])[-3:] == ["verdict", "constraint", "upper_limit_95"]
    (table,) = layout_results(rows)
    lines, dash = list_lines(table), "\N{EN DASH}"
    assert lines[0][:3] == ["Eclipse depth [ppm]", dash, "341 ± 17"] and lines[0][3].startswith("< ")
    assert lines[1][1:] == [dash, dash, "20 ± 120"]
    cells = {line[0]: line[1:] for line in lines}
    assert dash not in cells["Model eclipse depth [ppm]"]
    assert cells["g"][1:] == ["not constrained"] * 2
    limit = np.percentile(fit.draws["geometric_albedo"], 95)
    assert cells["Ag"][1].endswith("‡") and cells["Ag"][2] == f"< {limit:.2f} (95%)"
    notes = " ".join(map(get_text, table.notes))
    assert "HAT-P-7 b, revised: The atmosphere model cannot" in notes and "‡ Depends" in notes


def test_tables_3_and_5_print_limits_and_priors(planets, round_trip):
    labels = {"pl_name": "A b", "method": "revised", "data": "real", "albedo_p_value": "", "depth_p_value": ""}
    year = {"geometric_albedo": "0.1", "lower": "0.05", "upper": "0.2"}
    years = [
        year | {"year": "2019", "constraint": "upper_limit", "upper_limit_95": "0.31"},
        year | {"year": "2020", "constraint": "prior_only", "upper_limit_95": ""},
    ]
    rows = tabulate_years([[{"model": "homogeneous-iso", "chosen": "True"}]], [years], [[labels | {"verdict": "v"}]])
    assert list_lines(*layout_years(round_trip(rows))) == [["A b", "revised", "< 0.31 (95%)", "not constrained", "v"]]

    fit = make_fake_posterior(planets["kepler-7b"], omega_0=(0.2, 0.02))
    for measured, expected in [
        (add_fake_measurement(fit, detected=False), r"< 0\.8\d \(95%\)"),
        (add_fake_measurement(fit, omega_0="prior_only"), "not constrained"),
    ]:
        (line,) = list_lines(*layout_albedo_comparison(round_trip(tabulate_albedo_comparison([], [measured]))))
        assert re.fullmatch(expected, line[-1])


def test_table_2_holds_the_percentiles_of_the_draws(saved_fits, round_trip):
    rows = {(row["pl_name"], row["method"], row["quantity"]): row for row in round_trip(tabulate_table2(saved_fits))}
    for fit, _ in saved_fits:
        key, is_inhomogeneous = (fit.planet.pl_name, fit.method), fit.model.startswith("inhomogeneous")
        for name in ("geometric_albedo", "t_day_k", *["x2_deg"] * is_inhomogeneous):
            expected = pd.Series(fit.chains[name].ravel()).quantile([0.5, 0.16, 0.84])
            row = rows[*key, name]
            assert [float(row[level]) for level in ("median", "lower", "upper")] == pytest.approx(expected.tolist())
            assert (row["model"], row["data"]) == (fit.model, "simulated")
        assert ((*key, "x1_deg") in rows) == ((*key, "phase_offset_deg") in rows) == is_inhomogeneous
        assert float(rows[*key, "weight_inhomogeneous"]["median"]) == (0.9 if is_inhomogeneous else 0.2)


def test_table_2_keeps_a_planets_methods_side_by_side(saved_fits, round_trip):
    parts = layout_results(round_trip(tabulate_table2(saved_fits[1:])))  # the first planet has one method
    headings = [(get_text(heading.cell), heading.columns) for part in parts for heading in part.header[0][1:]]
    assert headings == [(f"{fit.planet.pl_name}†", 2 if i else 1) for i, (fit, _) in enumerate(saved_fits[::2])]
    for part in parts:
        assert len(part.columns) <= 7
        assert {len(line) for line in list_lines(part)} == {len(part.columns)}
        assert "SIMULATED" in get_text(part.notes[-1])
    assert list_lines(parts[0])[0] == ["Homogeneity", "Hom.", "Hom.", "Hom.", "Inhom.", "Inhom."]


def test_a_real_homogeneous_planet_has_no_edges_and_no_mark(planets, round_trip, tmp_path):
    fit = make_fake_posterior(planets["hat-p-7b"], "homogeneous-iso", simulated=False, hotspot_east_deg=(10, 2))
    save_method_directory(fit, tmp_path / "fit")
    (table,) = layout_results(round_trip(tabulate_table2([(fit, tmp_path / "fit")])))
    names = [line[0] for line in list_lines(table)]
    assert "x1 [deg]" not in names and "Δφ [deg]" in names
    assert "†" not in repr(table)


def test_table_3_lists_every_fit_once_whatever_its_years(saved_fits, round_trip):
    kepler, calendar = layout_years(round_trip(tabulate_table3(saved_fits)))
    assert len(list_lines(kepler)) == 22
    assert [get_text(heading.cell) for heading in calendar.header[0]] == ["Planet", "Method", "2018", "2020", "Verdict"]
    assert [line[0] for line in list_lines(calendar)] == [f"{AWKWARD_NAME}†"] * 2
    (single_part,) = layout_years(round_trip(tabulate_table3(saved_fits[11:12])))
    assert list_lines(single_part) == [["WASP-18 b†", "revised", "too few years"]]


def test_table_4_names_columns_that_exist(planets):
    planet, rows = planets["kepler-7b"], read_symbols()
    known = {"", "ln_b", *vars(planet), *add_fake_measurement(make_fake_posterior(planet)).draws}
    assert {row["column"] for row in rows} <= known
    lines = [line for table in layout_symbols(rows) for line in list_lines(table)]
    assert len(lines) == len(rows)
    assert not any(mark in cell for line in lines for cell in line for mark in "$\\{}")


def test_table_5_quotes_the_literature_and_adds_our_fits(planets, round_trip):
    fits = [make_fake_posterior(planets["kepler-7b"], omega_0=moments) for moments in ((0, 0), (0.2, 0.02))]
    rows = tabulate_albedo_comparison(LITERATURE, fits)
    assert rows[-1]["median"] == pytest.approx(0.8 - 0.2, abs=0.01)
    lines = {line[0]: line[1:] for line in list_lines(*layout_albedo_comparison(round_trip(rows)))}
    assert lines["Esteves et al. (2015)"][0] == "0.248+0.071-0.073"
    assert lines["Hu et al. (2015)"] == ["0.280 ± 0.006", "< 0.072", "0.92"]
    assert lines["This work (revised)†"][1] == "0 (fixed)"
    assert len(lines) == 9

    (without,) = layout_albedo_comparison(round_trip(tabulate_albedo_comparison(LITERATURE, [])))
    assert "not among the planets" in get_text(without.notes[-1])


def test_a_long_table_of_temperatures_is_split_into_pages(round_trip):
    row = {"wfc3_ppm": "", "irac1_ppm": "10 ± 2", "irac2_ppm": "", "printed_k": None, "printed_err_k": None}
    rows = [{"pl_name": f"-{i} b", **row, "revised_k": 1500 + i, "revised_err_k": 70} for i in range(80)]
    parts = layout_table1(round_trip(rows))
    lines = [line for part in parts for line in list_lines(part)]
    assert len(parts) == 3
    assert [(line[0], line[-1]) for line in lines] == [(f"-{i} b", f"{1500 + i} ± 70") for i in range(80)]
