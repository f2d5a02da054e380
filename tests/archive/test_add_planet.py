"""`dayside add`, from a loopback Exoplanet Archive and from saved exports."""

import codecs
import csv
from pathlib import Path

import pytest
from astropy import constants
from loopback import DISCONNECT, encode_votable_error

from dayside.archive.transfer import MAX_ATTEMPTS
from dayside.catalog import table_editing
from dayside.catalog.planets import find_system, read_planets
from dayside.cli.main import main
from dayside.project import TEMPLATE_DIRECTORY
from dayside.tables import write_rows

# Invented values of a plausible hot Jupiter.
ROW = {
    "pl_name": "Mock-1 b", "hostname": "Mock-1", "tran_flag": 1, "tic_id": "TIC 100100827",
    "pl_orbper": 0.941452231, "pl_tranmid": 2458379.8771812,
    "pl_tranmid_systemref": "BJD-TDB", "pl_trandur": 2.191, "pl_ratror": 0.0972, "pl_ratdor": 3.4, "pl_imppar": 0.318,
    "pl_bmassj": 10.2, "pl_radj": 1.24, "pl_orbsmax": 0.02024, "pl_orbeccen": 0.0051, "st_teff": 6432.0,
    "st_mass": 1.29, "st_rad": 1.32,
}  # fmt: skip
TABLE = (TEMPLATE_DIRECTORY / "config/planets.csv").read_text()
LAYOUTS = {
    "plain": TABLE,
    "no final newline": TABLE.rstrip(),
    "Windows": "\ufeff" + TABLE.replace("\n", "\r\n"),
    "old Mac": TABLE.replace("\n", "\r"),
    "decimal commas": TABLE.replace(",", ";").replace(".", ","),
    "tabs and capitals": TABLE.replace(",", "\t").replace("pl_orbper", "PL_Orbper"),
    "titles, notes and empty rows": 'My planets\n\n# 12" telescope\n'
    + TABLE.replace("photometry", "notes")
    + ",,,\n\n",
}


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "planets.csv").write_text(TABLE)
    return path


@pytest.fixture
def add(server, table, tmp_path, capsys):
    """Runs the command, and returns its message if it fails. A failure must leave the table as it was."""
    server.planets.append(dict(ROW))
    (config := tmp_path / "config.yaml").write_text(f"servers: {{exoplanets: '{server.url}'}}")

    def run(*arguments):
        before = table.read_bytes() if table.exists() else None
        status = main(["add", *map(str, arguments), "--planets", str(table), "--config", str(config)])
        assert not list(tmp_path.glob(".*"))
        if status:
            assert table.read_bytes() == before
            return capsys.readouterr().err
        return None

    return run


@pytest.mark.parametrize("layout", LAYOUTS)
def test_row_is_appended_in_table_dialect(add, table, planets, layout):
    table.write_bytes(before := LAYOUTS[layout].encode())
    table.chmod(0o640)
    assert add("Mock-1 b") is None
    *old, new = read_planets(table).values()
    assert old == list(planets.values())
    assert (new.pl_orbper, new.pl_tranmid, new.pl_orbeccen) == (0.941452231, 2458379.8771812, 0.0051)
    assert (new.tic, new.usual_mission) == (100100827, "tess")
    after = table.read_bytes()
    assert all(
        line in after.splitlines(keepends=True)
        for line in before.splitlines(keepends=True)[:-1]
        if b"pl_name" not in line
    )
    assert after.startswith(codecs.BOM_UTF8) == before.startswith(codecs.BOM_UTF8)
    assert table.stat().st_mode & 0o777 == 0o640


def test_missing_table_is_created_through_symlink(add, table, tmp_path):
    table.unlink()
    table.symlink_to(tmp_path / "elsewhere.csv")
    assert add("Mock-1 b") is None
    assert table.is_symlink()
    assert list(read_planets(tmp_path / "elsewhere.csv")) == ["mock-1b"]


def test_alias_resolves_name_and_kic(add, server, table):
    server.aliases["koi-999.01"] = ("Mock-1 b", ["TIC 100100827", "KIC 6507433"])
    assert add("koi-999.01") is None
    planet = read_planets(table)["mock-1b"]
    assert (planet.kic, planet.usual_mission) == (6507433, "kepler")


@pytest.mark.parametrize("fault", [500, (200, b"<html>"), (200, b"[]"), DISCONNECT])
def test_alias_service_is_optional(add, server, caplog, fault):
    server.faults["nph-aliaslookup.py"] = [fault] * MAX_ATTEMPTS
    assert add("Mock-1 b") is None
    assert "alias service failed" in caplog.text


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ((200, encode_votable_error("ORA-00904: 'PL_NAME': invalid identifier")), "ORA-00904"),
        ((400, encode_votable_error("Bad query")), "Bad query (HTTP 400)"),
        ((200, b'{"status": "error", "msg": "Too many requests"}'), "Too many requests"),
        ((200, b"<html><h1>Down for maintenance</h1></html>"), "Down for maintenance"),
        ((200, b""), "an empty reply"),
        (503, "HTTP 503"),
        (DISCONNECT, "Could not reach"),
    ],
)
def test_archive_errors_are_reported(add, server, fault, expected):
    server.faults["sync"] = [fault] * MAX_ATTEMPTS
    assert expected in add("Mock-1 b")


def test_refusals_name_their_cause(add, server, table):
    assert "no planet 'Mock-2 b'" in add("Mock-2 b")
    assert "pl_orbeccen = 0.95" in add("Mock-1 b", "--set", "pl_orbeccen=0.95")
    assert "already has WASP-18 b" in add("Mock-1 b", "--set", "pl_name=wasp-18B")
    assert "pl_tranmid" in add("Mock-1 b", "--set", "pl_tranmid=1379.877")
    assert "COLUMN=VALUE" in add("Mock-1 b", "--set", "period=2")
    assert "decimal mark" in add("Mock-1 b", "--set", "pl_orbper=0,94")
    assert "would not read back" in add("Mock-1 b", "--set", "pl_name=#1 b")
    server.planets[0] |= {"st_teff": None}
    assert "has no value for st_teff" in add("Mock-1 b")
    table.write_text("not a table\n")
    assert "no header" in add("Mock-1 b", "--set", "st_teff=6000")


def test_concurrent_edit_is_preserved(table, monkeypatch):
    def read_while_edited(path):
        if path != table:
            table.write_text(TABLE + "# my note\n")
        return read_planets(path)

    monkeypatch.setattr(table_editing, "read_planets", read_while_edited)
    cells = {name: value for name, value in ROW.items() if name in TABLE.split("\n")[0].split(",")}
    with pytest.raises(table_editing.DaysideError, match="changed by another process"):
        table_editing.append_rows(table, [cells])
    assert table.read_text() == TABLE + "# my note\n"


def test_limits_and_inconsistent_values_are_logged(add, server, table, caplog):
    server.planets[0] |= {"pl_orbeccen": 0.2, "pl_orbeccenlim": 1, "pl_tranmid_systemref": "JD", "pl_ratdor": 4.5}
    assert add("Mock-1 b") is None
    assert read_planets(table)["mock-1b"].limits == ["pl_orbeccen"]
    assert all(expected in caplog.text for expected in ("upper limit", "in JD, not BJD", "pl_ratdor is 4.5"))


@pytest.mark.parametrize(
    "name", ["Barnard's b", "x' or '1'='1", "../../a/b c", '=HYPERLINK("x") b', "50%_b & c+d", 'a,"b";c', "$a$ \\b {c}"]
)
def test_name_is_escaped_in_query_path_and_table(add, server, table, name):
    server.planets.append(ROW | {"pl_name": name, "hostname": name, "pl_bmassj": 2.0})
    assert add(name) is None
    *_, planet = read_planets(table).values()
    assert (planet.pl_name, planet.pl_bmassj) == (name, 2.0)
    assert set(planet.slug) <= set("abcdefghijklmnopqrstuvwxyz0123456789-")
    assert not list(csv.reader(table.read_text().splitlines()))[-1][0].startswith("=")


def test_default_export_is_sufficient(mirror, add, server, table, capsys):
    assert add("wasp-12B", "--from", mirror / "catalogues/pscomppars_export_sample.csv") is None
    planet = read_planets(table)["wasp-12b"]
    assert planet.estimated == ["pl_tranmid", "pl_trandur", "pl_ratror", "pl_ratdor", "pl_imppar"]
    assert planet.pl_ratror == pytest.approx(1.937 / 1.66 * float(constants.R_jup / constants.R_sun), rel=1e-4)
    assert planet.pl_ratdor == pytest.approx(3.04, rel=0.03)
    assert "has no pl_tranmid" in capsys.readouterr().out
    assert server.requests == []


def test_eccentric_row_keeps_errors_and_hostname(add, server, table):
    server.planets[0] |= {"pl_orbeccen": 0.5, "pl_orbeccenerr1": 0.01, "pl_orbeccenerr2": -0.03, "pl_orblper": 188.0}
    server.planets[0] |= {"st_tefferr1": 50.0, "pl_bmassjerr1": 0.4, "pl_bmassjlim": 1}
    assert add("Mock-1 b", "--set", "pl_bmassj=9") is None
    planet = read_planets(table)["mock-1b"]
    assert (planet.pl_orbeccen, planet.pl_orblper, planet.hostname, planet.limits) == (0.5, 188, "Mock-1", [])
    assert planet.errors == pytest.approx({"pl_orbeccen": 0.02, "st_teff": 50})


def test_most_precise_published_ephemeris_is_adopted(add, server, table):
    columns = ("pl_orbper", "pl_orbpererr1", "pl_tranmid", "pl_tranmiderr1")
    ephemerides = [
        (0.94145, 1e-5, 2458379.87718, 1e-6),  # the most precise epoch
        (0.9414524, 2e-8, 2456740.8056, 2e-5),
        (0.94145225, 1e-8, None, None),  # the most precise period
        (1.8829048, 1e-9, 2456740.8056, 1e-6),  # twice the period
        (0.94, None, 2456740.8, None),
    ]
    server.publications = [ROW | dict(zip(columns, values, strict=True)) for values in ephemerides]
    server.planets[0] |= {"pl_orbpererr1": 1e-4, "pl_orbpererr2": -1e-4}
    assert add("Mock-1 b") is None
    planet = read_planets(table)["mock-1b"]
    assert (planet.get_estimate("pl_orbper"), planet.get_estimate("pl_tranmid")) == (
        (0.9414524, 2e-8),
        (2456740.8056, 2e-5),
    )


def test_transiting_companions_are_added_once(add, server, table):
    server.planets += [
        ROW | {"pl_name": "Mock-1 c", "pl_orbper": 118.4, "pl_trandur": 9.6},
        ROW | {"pl_name": "Mock-1 d", "pl_orbper": 30.0, "tran_flag": 0},
        ROW | {"pl_name": "Mock-2 b", "pl_orbper": 7.0, "hostname": "Mock-2", "tic_id": "TIC 2"},
    ]
    assert add("Mock-1 b") is None
    assert add("Mock-1 b", "--set", "pl_name=Mock-1 b TESS") is None
    planets = read_planets(table)
    assert list(planets.names.values())[6:] == ["Mock-1 b", "Mock-1 c", "Mock-1 b TESS"]
    assert [other.pl_name for other in find_system(planets, planets["mock-1b"]).companions] == ["Mock-1 c"]


def test_export_with_several_solutions_uses_default_flag(add, table, tmp_path):
    export = tmp_path / "export.csv"
    write_rows([ROW, ROW | {"st_teff": 6000.0}], export, digits=15)
    assert "no default_flag" in add("Mock-1 b", "--from", export)
    assert "Nearest names: Mock-1 b" in add("Mock-1 c", "--from", export)
    write_rows([ROW | {"default_flag": 0}, ROW | {"st_teff": 6000.0, "default_flag": 1}], export, digits=15)
    export.write_text(export.read_text().replace("Mock-1 b", "Mock-1\N{NO-BREAK SPACE}b"), encoding="utf-8")
    assert add("Mock-1 b", "--from", export) is None
    planet = read_planets(table)["mock-1b"]
    assert (planet.pl_name, planet.st_teff) == ("Mock-1 b", 6000)


def test_table_is_required_outside_project(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_rows([ROW], Path("export.csv"), digits=15)
    assert main(["add", "Mock-1 b", "--from", "export.csv"]) == 1
    assert "--planets" in capsys.readouterr().err
