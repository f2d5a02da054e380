"""The checks on ephemerides, stars, overlap and size."""

from dataclasses import replace

import numpy as np
import pytest
from astropy.io import fits
from trapezoids import simulate_sector, write_csv

from dayside.errors import DaysideError
from dayside.photometry.dataset import OUTLIER
from dayside.photometry.sources import read_photometry


@pytest.mark.parametrize(
    ("pattern", "slug", "mission"),
    [
        ("hat-p-7/short/*", "hat-p-7b", "kepler"),
        ("hat-p-7/long/*", "hat-p-7b", "kepler"),
        ("hat-p-7/tess/*", "hat-p-7b", "tess"),
        ("tres-2/*", "tres-2b", "kepler"),
        ("kepler-41/*", "kepler-41b", "kepler"),
        ("wasp-18/*", "wasp-18b", "tess"),
    ],
)
def test_prepare_accepts_real_files_jointly_and_singly(find_files, planets, prepare, pattern, slug, mission):
    files = find_files(pattern)
    curves = [prepare(sources, planets[slug]) for sources in [files, *([path] for path in files)]]
    for curve in curves:
        assert (curve.mission, curve.simulated, curve.provenance["left_out"]) == (mission, False, {})
    assert np.mean(curves[0].status == OUTLIER) < 0.005


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pl_tranmid": 2454955.763305 + 0.5}, "hours early"),  # MJD taken for JD
        ({"pl_tranmid": 2454955.763305 - 10 / 1440}, r"(9|10|11) minutes late"),
        ({"pl_orbper": 2.47063}, "minutes early"),  # the archive's, 14 minutes off after four years
        ({"pl_orbper": 2.47066, "pl_tranmid": 2454955.763305 - 300 * (2.47066 - 2.470613377)}, "minutes late"),
        ({"pl_orbper": 2.47}, "does not fit"),
        ({"pl_orbper": 2.470613377 * 2}, "2 times the true one"),
        ({"pl_orbper": 2.470613377 * 3}, "3 times the true one"),
        ({"pl_orbper": 2.470613377 / 2}, "every other transit"),
        ({"pl_ratror": 0.05}, "predicts transits of 2500 ppm"),
    ],
)
def test_a_wrong_ephemeris_is_refused(find_files, planets, prepare, changes, message):
    with pytest.raises(DaysideError, match=message):
        prepare(find_files("tres-2/*"), replace(planets["tres-2b"], **changes))


def test_prepare_tolerates_epoch_in_utc(find_files, planets, prepare):
    planet = replace(planets["tres-2b"], pl_tranmid=2454955.763305 - 66 / 86400)
    assert prepare(find_files("tres-2/*"), planet).time_bjd.size == 51970


def test_the_wrong_planet_or_time_system_is_refused(find_files, planets, prepare):
    with pytest.raises(DaysideError, match="ephemeris of Kepler-7 b"):
        prepare(find_files("kepler-41/*"), planets["kepler-7b"])
    with pytest.raises(DaysideError, match="--mission"):
        prepare(find_files("wasp-18/*"), planets["wasp-18b"], mission="kepler")
    with pytest.raises(DaysideError, match="outside the tess mission"):
        prepare(find_files("tres-2/LongQ1.tbl"), planets["tres-2b"], mission="tess")
    with pytest.raises(DaysideError, match="is from tess, but the mission was given as kepler"):
        prepare(find_files("hat-p-7/tess/*"), planets["hat-p-7b"], mission="kepler")


def test_different_stars_are_refused(find_files, planets, prepare):
    with pytest.raises(DaysideError, match=r"KIC 1430163 .* different star, KIC 10666592"):
        read_photometry(find_files("kic1430163/*"), planets["hat-p-7b"])
    with pytest.raises(DaysideError, match="different star"):
        read_photometry(find_files("hat-p-7/long/*") + find_files("kic1430163/*"))
    with pytest.raises(DaysideError, match="bandpasses differ"):
        read_photometry(find_files("hat-p-7/long/*") + find_files("hat-p-7/tess/*"))
    # Neither star's files say whose they are.
    mixed = [path for path in find_files("tres-2/*") if path.name != "LongQ3.tbl"] + find_files("kepler-41/*")
    with pytest.raises(DaysideError, match=r"kic_9410930_q3_long\.fits does not fit TrES-2 b"):
        prepare(mixed, planets["tres-2b"])


def test_overlap_is_refused_between_files_and_within_one(find_files, lightkurve):
    both = find_files("hat-p-7/long/*") + find_files("hat-p-7/short/*")[:1]
    stitched = lightkurve.LightCurveCollection([lightkurve.read(path) for path in both]).stitch()
    for sources in (both, both[:1] * 2, [stitched]):
        with pytest.raises(DaysideError, match="overlap in time"):
            read_photometry(sources)


@pytest.mark.parametrize("order", ["reversed", "shuffled", "by phase", "parts swapped"])
def test_read_sorts_rows_in_any_order(tmp_path, order):
    time = 2454965 + np.arange(0, 30, 0.02)
    rows = {
        "reversed": np.arange(time.size)[::-1],
        "shuffled": np.random.default_rng(0).permutation(time.size),
        "by phase": np.argsort(time % 0.4999),
        "parts swapped": np.r_[0:300, 900:1500, 300:900],
    }[order]
    (actual,) = read_photometry([write_csv(tmp_path / "a.csv", time[rows], np.cos(time[rows]))]).segments
    np.testing.assert_allclose(actual.flux, np.cos(time))


@pytest.mark.parametrize("star", ["spotted", "pulsating", "faint", "diluted", "transits cut out", "sentinels"])
def test_prepare_accepts_variable_noisy_and_incomplete_data(tmp_path, planets, prepare, star):
    planet = planets["wasp-18b"]
    time, flux = simulate_sector(planet, noise_ppm=20000 if star == "faint" else 300)
    flux = {
        "spotted": flux * (1 + 0.02 * np.sin(2 * np.pi * time / 3.1)),
        "pulsating": flux * (1 + 0.001 * np.sin(2 * np.pi * time * 21)),
        "diluted": flux + 2,
        "transits cut out": np.where(
            np.cos(2 * np.pi * (time - planet.pl_tranmid) / planet.pl_orbper) > 0.9, np.nan, flux
        ),
        "sentinels": np.where(np.arange(time.size) % 997 == 5, -999, flux),
    }.get(star, flux)
    curve = prepare([write_csv(tmp_path / "a.csv", time, flux)], planet)
    assert curve.select_kept().time_bjd.size > 800
    assert np.abs(curve.select_kept().flux_ppm).max() < 30000


def test_prepare_names_cause_of_unusable_data(tmp_path, planets, prepare):
    planet = planets["wasp-18b"]
    time, flux = simulate_sector(planet)
    for columns, message in [
        ((time[:900], flux[:900]), "at least 100"),
        ((time[:9], flux[:9]), "20 or more"),
        ((time, flux.round(2)), "too few decimals"),
        ((time.round(2), flux), "more than once"),
        ((time - 2400000.5, flux), "MJD"),
        ((time, flux, np.full_like(flux, 300)), "the flux's unit"),
        ((time, 9 - 2.5 * np.log10(flux)), "does not fit"),
    ]:
        with pytest.raises(DaysideError, match=message):
            prepare([write_csv(tmp_path / "a.csv", *columns, header="time,flux" + ",err" * (len(columns) > 2))], planet)


def test_too_many_cadences_are_refused_before_they_are_parsed(tmp_path):
    (text := tmp_path / "long.csv").write_bytes(b"?\n" * 5_010_000)
    with pytest.raises(DaysideError, match="limit of 5,000,000"):
        read_photometry([text])

    table = fits.BinTableHDU.from_columns([fits.Column("TIME", "D"), fits.Column("FLUX", "D")]).header
    table["NAXIS2"] = 5_000_100
    with (tmp_path / "long.fits").open("wb") as file:
        file.write((fits.PrimaryHDU().header.tostring() + table.tostring()).encode())
        file.truncate(2880 * 30000)  # sparse
    with pytest.raises(DaysideError, match="limit of 5,000,000"):
        read_photometry([tmp_path / "long.fits"])


def test_row_limit_applies_to_sum_of_files(find_files, monkeypatch):
    monkeypatch.setattr("dayside.photometry.readers.table.MAX_ROWS", 20_000)
    with pytest.raises(DaysideError, match="limit of 20,000"):
        read_photometry(find_files("tres-2/*"), mission="kepler")
