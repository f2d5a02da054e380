"""Tables of eclipse depths, the stars, and `dayside teff`."""

import io

import numpy as np
import pandas as pd
import pytest
from cli_helpers import run

from dayside.errors import DaysideError
from dayside.project import TEMPLATE_DIRECTORY
from dayside.tables import write_rows
from dayside.temperature.bolometric import compute_effective_temperature
from dayside.temperature.catalogue import build_catalogue, effective_temperatures
from dayside.temperature.depths import read_depth_table, read_depths
from dayside.temperature.estimators import compute_readings
from dayside.temperature.measurements import Measurements
from dayside.temperature.stars import HostStars, tabulate_host_stars

DEPTHS = TEMPLATE_DIRECTORY / "config" / "eclipse_depths.csv"
HEADER = "pl_name,band,wavelength_um,depth_ppm,depth_err_ppm,st_tb_k,pl_ratror\n"
ROWS = "X b,wfc3,1.4,630,50,5800,0.15\nX b,irac1,3.55,3190,310,5400,0.15\nX b,irac2,4.493,3430,270,5200,0.15\n"


@pytest.fixture
def estimate_records(estimate_table):
    return lambda text, method="revised": estimate_table(text, method).records


@pytest.fixture
def expected(reference):
    return pd.read_csv(reference / "teff_table1.csv", index_col="pl_name")


def test_published_reproduces_table_1(reference, expected):
    actual = pd.DataFrame(effective_temperatures(DEPTHS, "published")).set_index("pl_name")
    assert list(actual.index) == list(expected.index)
    for source, tolerance_k, error_tolerance_k in (("paper", 25, 10), ("check", 3, 3)):
        assert actual.teff_k.values == pytest.approx(expected[f"{source}_teff_K"].values, abs=tolerance_k)
        assert actual.teff_err_k.values == pytest.approx(expected[f"{source}_teff_err_K"].values, abs=error_tolerance_k)
    as_printed = effective_temperatures(reference / "eclipse_depths_as_printed.csv", "published")
    assert [row["teff_k"] for row in as_printed] == list(actual.teff_k)


def test_brightness_temperatures_match_an_independent_monte_carlo(methods, expected):
    method = methods["published"]
    for planet in read_depths(DEPTHS):
        readings = compute_readings(Measurements.from_planet(planet, method, HostStars()).thermal_radiances, method)
        check = expected.loc[planet.name].filter(like="check_tb").to_numpy()
        assert readings.temperature_k[0] == pytest.approx(check[:3], rel=0.004)
        assert readings.error_k[0] == pytest.approx(check[3:], rel=0.03)


def test_revised_uses_the_corrected_depths(reference):
    corrected, printed = (
        {row["pl_name"]: row["teff_k"] for row in effective_temperatures(path)}
        for path in (DEPTHS, reference / "eclipse_depths_as_printed.csv")
    )
    assert {name for name in printed if printed[name] != corrected[name]} == {"WASP-43 b", "WASP-103 b"}
    assert corrected["WASP-43 b"] > printed["WASP-43 b"] + 100


def test_host_table_is_current(methods):
    """To renew it, copy results/teff/host_stars.csv over config/host_stars.csv."""
    text = io.StringIO()
    write_rows(tabulate_host_stars(read_depths(DEPTHS), methods.values(), HostStars()), text)
    saved = pd.read_csv(TEMPLATE_DIRECTORY / "config" / "host_stars.csv")
    pd.testing.assert_frame_equal(saved, pd.read_csv(io.StringIO(text.getvalue())), atol=2e-3, rtol=1e-6)


@pytest.mark.parametrize("method", ["published", "revised"])
def test_model_star_integrates_to_its_effective_temperature(methods, atlas, tmp_path, method):
    wavelength_um = np.geomspace(0.3, 50, 1500)
    system = {
        "pl_name": "X b",
        "st_teff": 4010,
        "st_logg": 4.6,
        "pl_ratror": 0.1,
        "depth_ppm": 9,
        "depth_err_ppm": 9,
    }
    write_rows([system | {"wavelength_um": row_um} for row_um in wavelength_um], tmp_path / "star.csv")
    (planet,) = read_depths(tmp_path / "star.csv")
    star_k, _ = HostStars(atlas).compute_brightness(planet, methods[method])
    expected_k = {"published": 4000, "revised": 4010}[method]
    assert compute_effective_temperature(wavelength_um, star_k) == pytest.approx(expected_k, abs=4)


def test_host_table_matches_by_value(methods, atlas, tmp_path):
    text = DEPTHS.read_text().replace("wfc3,1.4,", ",1.3,")
    (tmp_path / "depths.csv").write_text(text)
    planet, method = read_depths(tmp_path / "depths.csv")[0], methods["revised"]
    write_rows(tabulate_host_stars([planet], [method], HostStars(atlas)), tmp_path / "hosts.csv")
    stars = HostStars(host_table=tmp_path / "hosts.csv")
    expected_k = HostStars(atlas).compute_brightness(planet, method)
    assert stars.compute_brightness(planet, method) == pytest.approx(expected_k, rel=1e-6)
    (tmp_path / "depths.csv").write_text(text.replace("5625,120", "5700,120"))
    with pytest.raises(DaysideError, match="CoRoT-2 b needs the stellar models"):
        stars.compute_brightness(read_depths(tmp_path / "depths.csv")[0], method)


def test_built_in_bands_need_no_atlas(estimate_records):
    header = HEADER.replace("st_tb_k", "st_teff,st_logg")
    rows = "X b,wfc3,1.4,630,50,5512,4.41,0.15\nX b,irac1,3.55,3190,310\nX b,irac2,4.493,3430,270\n"
    assert estimate_records(header + rows)[0]["teff_k"] == pytest.approx(1950, abs=30)
    with pytest.raises(DaysideError, match=r"st_teff = 10170 is outside .* st_tb_k"):
        estimate_records(header + rows.replace("5512", "10170"))


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "".join(reversed(ROWS.splitlines(keepends=True))),
        HEADER + ROWS.replace("irac1", "IRAC CH1").replace("wfc3", "HST/WFC3").replace("irac2", "Spitzer IRAC-2"),
        HEADER + ROWS.replace("5400,0.15", "5400,").replace("X b,irac2", "x B,irac2"),
        (HEADER + ROWS).replace(",", ";").replace(".", ","),
    ],
)
def test_equivalent_tables_give_equal_temperature(estimate_records, text):
    assert estimate_records(text)[0]["teff_k"] == pytest.approx(estimate_records(HEADER + ROWS)[0]["teff_k"], abs=0.05)


def test_wfc3_rows_at_several_wavelengths_are_a_spectrum(estimate_records):
    more = "X b,wfc3,1.2,400,50,5800,0.15\nX b,wfc3,1.6,900,50,5800,0.15\n"
    labelled, unlabelled = (estimate_records(HEADER + (ROWS + more).replace("wfc3", band)) for band in ("wfc3", ""))
    assert labelled[0]["teff_k"] == unlabelled[0]["teff_k"]


def test_negative_depth_is_used_or_refused_by_line(estimate_records):
    text = HEADER + ROWS.replace("630,50", "-100,400")
    (row,) = estimate_records(text)
    assert row["teff_k"] < estimate_records(HEADER + ROWS.replace("630,50", "100,400"))[0]["teff_k"]
    assert np.isnan(row["ewm_k"])
    with pytest.raises(DaysideError, match=r"line 2 \(X b\).*no brightness temperature"):
        estimate_records(text, "published")


@pytest.mark.parametrize(
    "uninformative_row", ["X b,wfc3,1.4,630,50000,5800,0.15\n", "X b,irac4,7.9,4400,90000,5000,0.15\n"]
)
def test_uninformative_depth_does_not_narrow_error(estimate_records, uninformative_row):
    irac = ROWS.split("\n", 1)[1]
    (alone,), (padded,) = estimate_records(HEADER + irac), estimate_records(HEADER + uninformative_row + irac)
    assert padded["irac_only"] and not estimate_records(HEADER + ROWS)[0]["irac_only"]
    assert (padded["teff_k"], padded["teff_err_k"]) == pytest.approx((alone["teff_k"], alone["teff_err_k"]), rel=0.002)


def test_refusal_by_one_method_keeps_other_result(methods, tmp_path, caplog):
    (tmp_path / "depths.csv").write_text(HEADER + ROWS.replace("630,50", "-100,400"))
    write_rows([], tmp_path / "hosts.csv")
    table, stars = read_depth_table(tmp_path / "depths.csv"), HostStars(host_table=tmp_path / "hosts.csv")
    assert [row["method"] for row in build_catalogue(table, methods, stars).records] == ["revised"]
    assert "Left out under published" in caplog.text
    with pytest.raises(DaysideError, match="X b"):
        build_catalogue(table, {"published": methods["published"]}, stars)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("X b,,3.6,3000,0,5400,0.15\nX b,,3.6,3100,0,5400,0.15\n", r"line 2 \(X b\): depth_err_ppm"),
        ("", "no eclipse depths"),
        (ROWS.splitlines()[0], "only depth"),
        (ROWS + ROWS.splitlines()[0], "line 5 .* repeats .* line 2"),
        (ROWS.replace("3190", ""), r"line 3 \(X b\) has no value for depth_ppm"),
        (ROWS.replace("5400", ""), "no value for st_teff, st_logg. Or give"),
        (ROWS.replace(",0.15", ","), "no value for pl_ratror"),
        (ROWS.replace("5400,0.15", "5400,0.16"), "A planet has one value"),
        (ROWS.replace("0.15", "0.0225"), "not its square"),
        (ROWS.replace("3.55", "3550"), "wavelength_um"),
        (ROWS.replace("3.55", "4.5"), "outside the band irac1"),
        ("X b,,3.6,0.31,0.03,5400,0.15\nX b,,4.5,0.34,0.03,5400,0.15\n", "probably in per cent"),
        (
            "X b,,3.6,50,300,5400,0.15\nX b,,4.5,-80,300,5400,0.15\n",
            "X b: together the depths .* only 0.0 sigma",
        ),
    ],
)
def test_invalid_table_is_refused_with_cause(estimate_records, rows, message):
    with pytest.raises(DaysideError, match=message):
        estimate_records(HEADER + rows)


def test_command_runs_offline(tmp_path):
    process = run("dayside", "teff", DEPTHS, DAYSIDE_MIRROR=tmp_path / "absent")  # any fetch fails on this at once
    table = pd.read_csv(io.StringIO(process.stdout))
    assert list(table.columns[:3]) == ["pl_name", "teff_k", "teff_err_k"]
    assert table.teff_k.values == pytest.approx([row["teff_k"] for row in effective_temperatures(DEPTHS)], abs=0.1)


def test_command_reads_config_and_saves_plots(tmp_path):
    (tmp_path / "depths.csv").write_text(HEADER + ROWS.replace("3190,310", "-100,4000"))
    (tmp_path / "free.yaml").write_text("teff: {methods: {revised: {mean: free}}}")
    process = run("dayside", "teff", "depths.csv", "--config", "free.yaml", "--plots", "out", cwd=tmp_path)
    (default,) = effective_temperatures(tmp_path / "depths.csv")
    assert pd.read_csv(io.StringIO(process.stdout)).teff_err_k[0] > default["teff_err_k"] + 10
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"xb.pdf", "xb.png"}


def test_unknown_methods_and_keys_are_named(tmp_path):
    with pytest.raises(DaysideError, match="Unknown method 'best'"):
        effective_temperatures(DEPTHS, "best")
    (tmp_path / "typo.yaml").write_text("teff: {methods: {revised: {bandpass: false}}}")
    with pytest.raises(DaysideError, match=r"teff\.methods\.revised\.bandpass: unknown key"):
        effective_temperatures(DEPTHS, config=str(tmp_path / "typo.yaml"))
