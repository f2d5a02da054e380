"""Archive rows: errors, limits, derived columns, unusable rows, companions and overrides."""

import random
from contextlib import suppress

import numpy as np
import pytest
from astropy import constants

from dayside.catalog.planets import check_fixed_orbit, find_planet, find_slug, find_system, read_planets
from dayside.catalog.rows import override_planet, parse_planet
from dayside.errors import DaysideError
from dayside.physics.orbit import Orbit
from dayside.tables import read_typed_rows, write_rows

# Jupiter on a 3.65-day orbit of the Sun: 0.01 years, so that a = 0.01^(2/3) au.
AXIS_AU = 0.01 ** (2 / 3)
RADIUS_RATIO = float(constants.R_jup / constants.R_sun)
SCALED_AXIS = AXIS_AU * float(constants.au / constants.R_sun)
MINIMAL_ROW = {
    "pl_name": "Mock b",
    "pl_orbper": 3.6525,
    "st_teff": 5772.0,
    "st_mass": 1.0,
    "st_rad": 1.0,
    "pl_radj": 1.0,
}


def parse_row(**changes):
    return parse_planet({column: cell for column, cell in (MINIMAL_ROW | changes).items() if cell is not None}, "row")


def read_rows(tmp_path, rows):
    write_rows(rows, tmp_path / "planets.csv", digits=15)
    return read_planets(tmp_path / "planets.csv")


def test_archive_rows_keep_errors_and_limits(reference):
    planets = read_planets(reference / "tess_sample.csv")
    assert len(planets) == 17
    assert planets["hat-p-2b"].get_estimate("pl_orbeccen") == (0.5172, 0.0019)
    assert planets["hat-p-2b"].orbit.periastron_deg == 188.01
    assert planets["wasp-126b"].limits == ["pl_orbeccen"]
    assert not any(planet.estimated for planet in planets.values())


def test_error_columns_are_combined():
    planet = parse_row(st_tefferr1=60, st_tefferr2=-40, st_masserr2=-0.1, st_rad_err=0.02, st_raderr1=0.5)
    assert [planet.errors[column] for column in ("st_teff", "st_mass", "st_rad")] == [50, 0.1, 0.02]


def test_eccentricity_limit_defines_no_orbit():
    assert parse_row(pl_orbeccen=0.3, pl_orbeccenlim=1, pl_orblper=10).orbit.eccentricity == 0


@pytest.mark.parametrize(
    ("changes", "column", "expected"),
    [
        ({}, "pl_ratror", RADIUS_RATIO),
        ({"pl_radj": None, "pl_rade": 11.209}, "pl_ratror", RADIUS_RATIO),
        ({"pl_radj": None, "pl_trandep": 1.44}, "pl_ratror", 0.12),
        ({}, "pl_ratdor", SCALED_AXIS),
        ({"st_mass": None, "pl_orbsmax": AXIS_AU}, "pl_ratdor", SCALED_AXIS),
        ({"pl_bmasse": 317.83}, "pl_bmassj", 1),
        ({"pl_orbincl": 87.0}, "pl_imppar", SCALED_AXIS * np.sin(np.radians(3))),
        ({"st_mass": None, "st_rad": 2.0, "st_logg": 4.438 - np.log10(4), "st_rad_err": 0.01}, "st_mass", 1),
        ({"st_mass": None, "st_dens": 2 * 1.41}, "st_mass", 2),
        ({"st_rad": None, "st_logg": 4.438 - np.log10(4)}, "st_rad", 2),
        ({"st_rad": None, "pl_ratror": RADIUS_RATIO / 2}, "st_rad", 2),
    ],
)
def test_missing_column_is_derived(changes, column, expected):
    planet = parse_row(**changes)
    assert getattr(planet, column) == pytest.approx(expected, rel=1e-3)
    assert column in planet.estimated
    assert 0.01 < planet.errors[column] / expected < 0.7


@pytest.mark.parametrize(("eccentricity", "periastron_deg"), [(0, 90), (0.4, 60), (0.4, 250)])
def test_derived_geometry_matches_keplerian_orbit(eccentricity, periastron_deg):
    shape = {"pl_orbeccen": eccentricity, "pl_orblper": periastron_deg}
    planet = parse_row(pl_orbincl=87.0, **shape)
    orbit = Orbit(planet.pl_orbper, 0, planet.duration_d, RADIUS_RATIO, 0, SCALED_AXIS, 1, eccentricity, periastron_deg)
    phase = np.linspace(-0.05, 0.05, 20001)
    alpha = orbit.compute_phase_angle(phase)
    separation = (
        SCALED_AXIS * orbit.compute_distance(alpha) * np.hypot(np.sin(alpha), np.cos(alpha) * np.sin(np.radians(3)))
    )
    duration_h = 24 * planet.pl_orbper * np.ptp(phase[separation < 1 + RADIUS_RATIO])
    assert planet.pl_trandur == pytest.approx(duration_h, rel=0.01)
    assert parse_row(pl_trandur=duration_h, **shape).pl_imppar == pytest.approx(planet.pl_imppar, abs=0.03)
    inverted = parse_row(
        pl_trandur=duration_h,
        pl_imppar=planet.pl_imppar,
        pl_ratror=RADIUS_RATIO,
        st_rad=None,
        st_mass=None,
        pl_radj=None,
        **shape,
    )
    assert inverted.pl_ratdor == pytest.approx(SCALED_AXIS, rel=0.01)


def test_placeholders_have_wide_errors():
    planet = parse_row()
    assert planet.errors["pl_tranmid"] == planet.pl_orbper
    assert planet.errors["pl_bmassj"] > planet.pl_bmassj
    assert planet.errors["pl_trandur"] > 0.15 * planet.pl_trandur


def test_default_export_agrees_with_measured_geometry(mirror, reference):
    export = read_planets(mirror / "catalogues/PSCompPars_2026.04.25_17.36.36.csv")
    for row in read_typed_rows(reference / "tess_sample.csv"):
        planet = find_planet(export, row["pl_name"])
        for column in ("pl_ratror", "pl_ratdor", "pl_trandur"):
            max_sigma = 3.5 if column == "pl_trandur" and row["pl_imppar"] > 1 else 2
            assert abs(getattr(planet, column) - row[column]) < max_sigma * planet.errors[column]
    with pytest.raises(DaysideError, match="no transit"):
        find_planet(export, "51 Peg b")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"pl_orbeccen": 0.95}, "pl_orbeccen = 0.95"),
        ({"pl_orbper": 365.0}, "pl_orbper = 365"),
        ({"pl_orbper": "3 days"}, "cannot read pl_orbper"),
        ({"mission": "hubble"}, "expected one of kepler"),
        ({"pl_radj": None}, "no value for pl_ratror"),
        ({"pl_radj": 11.2}, "pl_ratror = .*derived"),
        ({"pl_orbsmax": 1e-3, "st_mass": None}, "pl_ratdor = .*derived"),
        ({"tran_flag": 0}, "no transit"),
    ],
)
def test_unusable_row_affects_no_other(tmp_path, changes, expected):
    planets = read_rows(tmp_path, [MINIMAL_ROW | {"pl_name": "Bad b"} | changes, MINIMAL_ROW])
    assert list(planets) == ["mockb"]
    assert find_slug(planets, "BAD B") == "badb"
    with pytest.raises(DaysideError, match=f"line 2.*{expected}"):
        find_planet(planets, "Bad b")


def test_unnamed_row_and_unreadable_auxiliary_cell_are_logged(tmp_path, caplog):
    planets = read_rows(tmp_path, [MINIMAL_ROW | {"pl_name": "///"}, MINIMAL_ROW | {"st_logg": "4.4 (0.1)"}])
    assert list(planets.values()) == [parse_row()]
    assert "line 2 is ignored" in caplog.text
    assert "cannot read st_logg" in caplog.text


def test_find_system_selects_transiting_companions(tmp_path, caplog):
    ephemeris = {"hostname": "Mock", "pl_tranmid": 2455000.0}
    planets = read_rows(
        tmp_path,
        [
            MINIMAL_ROW | ephemeris | {"kic": 5, "tic": 6},
            MINIMAL_ROW | ephemeris | {"pl_name": "second row of b", "pl_orbper": 3.6526},
            ephemeris | {"pl_name": "by hostname", "hostname": "MOCK", "pl_orbper": 365.25, "pl_orbpererr1": 0.01},
            ephemeris | {"pl_name": "second row of that", "pl_orbper": 365.3},
            ephemeris | {"pl_name": "by kic", "hostname": None, "kic": "KIC 5", "pl_orbper": 7.0, "pl_trandur": 6.0},
            ephemeris | {"pl_name": "by tic", "hostname": None, "tic": 6, "pl_orbper": 9.0, "st_teff": "hot"},
            ephemeris | {"pl_name": "flagged", "pl_orbper": 11.0, "tran_flag": 0},
            ephemeris
            | {"pl_name": "velocities", "pl_orbper": 13.0, "discoverymethod": "Radial Velocity", "pl_radj": 1},
            ephemeris | {"pl_name": "other star", "hostname": "Mock B", "kic": 6, "pl_orbper": 15.0},
            ephemeris | {"pl_name": "no epoch", "pl_orbper": 17.0, "pl_tranmid": None},
        ],
    )
    companions = find_system(planets, planets["mockb"]).companions
    assert [companion.pl_name for companion in companions] == ["by hostname", "by kic", "by tic"]
    assert companions[0].period_d == (365.25, 0.01)
    assert 24 * companions[0].duration_d == pytest.approx(1.1 * 13, rel=0.01)  # the Earth crosses the Sun in 13 hours
    assert companions[1].duration_d == 0.25
    assert "no epoch are not masked" in caplog.text


def test_override_keeps_errors_and_updates_estimates():
    planet = parse_row(st_tefferr1=50, pl_orbeccen=0.2, pl_orbeccenlim=1)
    assert override_planet(planet, {"pl_name": planet.pl_name}) == planet

    changed = override_planet(planet, {"pl_tranmid": 2455000, "pl_imppar": 0.9, "st_teff": 6000, "pl_orbeccen": 0})
    assert changed.estimated == ["pl_trandur", "pl_ratror", "pl_ratdor", "pl_bmassj"]
    assert changed.errors.keys() == {"st_teff", *changed.estimated}
    assert changed.limits == []
    assert changed.pl_trandur == pytest.approx(parse_row(pl_imppar=0.9).pl_trandur)


@pytest.mark.parametrize(
    "columns", [{"period": 3}, {"pl_orbper": "3"}, {"pl_imppar": 1.5}, {"errors": {}}, {"kic": [1]}]
)
def test_invalid_override_is_rejected(columns):
    with pytest.raises(DaysideError, match=f"`system` block.*{next(iter(columns))}"):
        override_planet(parse_row(), columns)


def test_fixed_orbit_needs_epoch_and_low_eccentricity():
    check_fixed_orbit(parse_row(pl_tranmid=2455000.0, pl_orbeccen=0.18, pl_orbeccenlim=1))
    with pytest.raises(DaysideError, match="eccentricity"):
        check_fixed_orbit(parse_row(pl_tranmid=2455000.0, pl_orbeccen=0.18))
    with pytest.raises(DaysideError, match="no pl_tranmid"):
        check_fixed_orbit(parse_row())


def test_random_rows_give_finite_planet_or_user_error():
    generator, planet_count = random.Random(1), 0
    typical = MINIMAL_ROW | {
        "pl_trandur": 3.0, "pl_ratror": 0.1, "pl_ratdor": 10.0, "pl_imppar": 0.4, "pl_orbeccen": 0.3,
        "pl_orblper": 100.0,
        "pl_orbincl": 88.0, "pl_orbsmax": 0.05, "pl_trandep": 1.0, "pl_bmasse": 300.0, "st_logg": 4.4, "st_dens": 1.4,
    }  # fmt: skip
    for _ in range(3000):
        cells = {"pl_name": "Mock b", "pl_orbper": 3.0, "st_teff": 5000.0}
        for column in generator.sample(list(typical)[1:], 8):
            cells[column] = typical[column] * generator.choice([1] * 12 + [0, -1, 1e-200, 0.01, 0.3, 3, 100])
            cells[column + generator.choice(["err1", "_err", "lim"])] = generator.choice([0, 0.01, 1, -1, 1e300])
        with suppress(DaysideError):
            planet = parse_planet(cells, "row")
            assert np.isfinite([planet.orbit.eclipse_phase, *planet.errors.values()]).all(), cells
            assert planet.errors.keys() >= set(planet.estimated)
            planet_count += 1
    assert planet_count > 500
