"""Other planets, masked intervals, and eclipses away from phase 0.5."""

from dataclasses import replace

import numpy as np
import pytest
from trapezoids import compute_trapezoid, measure_depth_ppm, simulate_sector, write_csv

from dayside.catalog.system import Ephemeris, Estimate, System
from dayside.errors import DaysideError
from dayside.photometry.dataset import OUTLIER, Dataset
from dayside.photometry.prepare import normalize_photometry
from dayside.photometry.sources import read_photometry
from dayside.settings.config import load_config, resolve_settings

START_BJD = 2459010.0


def describe_companion(planet, epoch_offset_d=0.0, epoch_error_d=0.0):
    transit_bjd = Estimate(planet.pl_tranmid + epoch_offset_d, epoch_error_d)
    return Ephemeris(planet.pl_name, Estimate(planet.pl_orbper), transit_bjd, planet.duration_d)


@pytest.fixture
def system_file(tmp_path, tess_planet):
    """A small planet, its two larger companions, and their light curve."""
    planet = replace(tess_planet, pl_ratror=0.03)
    companions = [
        replace(tess_planet, pl_name="Test c", pl_orbper=6.01, pl_tranmid=2459011.1),
        replace(tess_planet, pl_name="Test d", pl_orbper=10.3, pl_tranmid=2459013.7),
    ]
    time, flux = simulate_sector(planet, 27, 600, 30, 100, start_bjd=START_BJD)
    for companion in companions:
        flux -= 0.01 * compute_trapezoid(time, companion, 0)
    return planet, companions, write_csv(tmp_path / "a.csv", time, flux)


@pytest.mark.parametrize(("offset_d", "error_d"), [(0, 0), (30 / 1440, 0), (0.15, 0.06)])
def test_companion_transits_are_masked(system_file, prepare, offset_d, error_d):
    planet, companions, path = system_file
    ephemerides = tuple(describe_companion(companion, offset_d, error_d) for companion in companions)
    dataset = prepare([path], planet, companions=ephemerides)
    assert dataset.flux_ppm.min() > -1100
    assert 150 < dataset.provenance["dropped_rows"]["transit of another planet"] < 700
    assert measure_depth_ppm(dataset, planet) == pytest.approx(100, abs=10)


def test_undeclared_companions_are_suggested(tmp_path, system_file, prepare, caplog):
    planet, companions, path = system_file
    prepare([path], planet, companions=tuple(map(describe_companion, companions)))
    assert "other transiting planets" not in caplog.text
    prepare([path], planet)
    assert "other transiting planets" in caplog.text

    # Near a resonance, the companion's transits fold onto one phase and fail the check of the ephemeris.
    time, flux = simulate_sector(planet, 27, 600, 30, start_bjd=START_BJD)
    flux -= 0.01 * compute_trapezoid(time, replace(companions[0], pl_orbper=4.001), 0)
    with pytest.raises(DaysideError, match=r"the transit comes .* other transiting planets"):
        prepare([write_csv(tmp_path / "b.csv", time, flux)], planet)


def test_uninformative_companion_ephemeris_is_refused(system_file, prepare):
    planet, companions, path = system_file
    with pytest.raises(DaysideError, match=r"Test c cannot be masked.* 24\.0 hours"):
        prepare([path], planet, companions=(describe_companion(companions[0], 0, 1.0),))


def test_normalize_needs_no_epoch_and_prepare_does(system_file, prepare):
    planet, companions, path = system_file
    planet = replace(planet, pl_tranmid=2457000.0, estimated=["pl_tranmid"])
    settings = resolve_settings(load_config(), planet, "revised")[1].photometry
    system = System(planet, tuple(map(describe_companion, companions)))
    dataset = normalize_photometry(read_photometry([path], planet), system, settings)
    assert dataset.flux_ppm.min() == pytest.approx(-900, abs=150)
    np.testing.assert_allclose(dataset.exposure_d, 600 / 86400, rtol=1e-6)
    with pytest.raises(DaysideError, match="no pl_tranmid for Test b"):
        prepare([path], planet)


def test_masked_intervals_are_removed(tmp_path, tess_planet, prepare):
    time, flux = simulate_sector(tess_planet, 10, 1800, start_bjd=START_BJD)
    path = write_csv(tmp_path / "a.csv", time, flux)
    dataset = prepare([path], tess_planet, masked_intervals=[[START_BJD + 1.99, START_BJD + 2.99]])
    np.testing.assert_allclose(dataset.time_bjd, np.delete(time, np.s_[96:144]), rtol=1e-14)
    assert dataset.provenance["dropped_rows"]["masked interval"] == 48
    for interval in ([2012, 2013], [START_BJD + 1, START_BJD]):
        with pytest.raises(DaysideError, match="ascending pair of full BJDs"):
            prepare([path], tess_planet, masked_intervals=[interval])


@pytest.mark.parametrize("phase", [0.2, 0.47, 0.56])
@pytest.mark.parametrize(
    ("cadence_s", "eclipse_ppm", "duration_h"), [(1800, 200, 3.168), (1800, 2000, 3.168), (600, 500, 0.7)]
)
def test_clipping_keeps_eclipse_at_unknown_phase(
    tmp_path, tess_planet, prepare, phase, cadence_s, eclipse_ppm, duration_h
):
    time, flux = simulate_sector(tess_planet, 27, cadence_s, 30, start_bjd=START_BJD)
    eclipse = compute_trapezoid(time, replace(tess_planet, pl_trandur=duration_h), phase)
    flux -= 1e-6 * eclipse_ppm * eclipse
    flux[np.flatnonzero(eclipse == 1)[3]] -= 0.02
    dataset = prepare([write_csv(tmp_path / "a.csv", time, flux)], tess_planet)
    assert 1 <= dataset.provenance["dropped_rows"]["outlier"] <= 4
    assert dataset.flux_ppm[dataset.status == 0].min() > -eclipse_ppm - 150


def test_clipping_removes_transit_edge_outside_mask(tmp_path, tess_planet, prepare):
    time, flux = simulate_sector(tess_planet, 27, 1800, 30, start_bjd=START_BJD)
    early = replace(tess_planet, pl_tranmid=tess_planet.pl_tranmid - 0.04)
    dataset = prepare([write_csv(tmp_path / "a.csv", time, flux)], early, has_transits=False)
    assert dataset.provenance["dropped_rows"]["outlier"] >= 13
    assert dataset.select_kept().flux_ppm.min() > -150


def test_clipping_follows_eccentric_orbit(tmp_path, tess_planet, prepare):
    planet = tess_planet.with_eccentricity(0.4, 0.0)
    time, flux = simulate_sector(planet, 27, 1800, 30, start_bjd=START_BJD)
    flux += 2e-3 * planet.orbit.compute_visible_fraction(planet.orbit.compute_phase(time))
    assert np.mean(prepare([write_csv(tmp_path / "a.csv", time, flux)], planet).status == OUTLIER) < 0.005


def test_damaged_dataset_file_is_named(tmp_path, tess_planet, prepare):
    columns = simulate_sector(tess_planet, 10, 1800, start_bjd=START_BJD)
    prepare([write_csv(tmp_path / "a.csv", *columns)], tess_planet).save(path := tmp_path / "light_curve.npz")
    content = path.read_bytes()
    for damaged in (
        b"",
        content[:2],
        content[: len(content) // 2],
        content[:-10],
        content[:8000] + bytes(4096) + content[12096:],
    ):
        path.write_bytes(damaged)
        with pytest.raises(DaysideError, match=r"light_curve\.npz is truncated or corrupt"):
            Dataset.load(path)
