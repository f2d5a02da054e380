"""Files that join several sectors, and the invariance of the result under splitting, ordering and scaling."""

from itertools import pairwise

import numpy as np
import pytest
from trapezoids import measure_depth_ppm, simulate_sector, write_csv

from dayside.errors import DaysideError
from dayside.photometry.sources import read_photometry

DOWNLINK_D = 5 / 24


def simulate_sectors(planet, cadences_s, days=27.0, gap_d=DOWNLINK_D):
    """Time, flux and sector number of consecutive sectors, with a 200 ppm eclipse."""
    sectors = [
        simulate_sector(planet, days, cadence_s, 30, 200, seed=i, start_bjd=2459830 + i * (days + gap_d))
        for i, cadence_s in enumerate(cadences_s)
    ]
    numbers = np.repeat(56 + np.arange(len(sectors)), [time.size for time, _ in sectors])
    return *np.hstack(sectors), numbers


def write_sectors(path, time, flux, numbers, has_sector_column):
    if has_sector_column:
        return write_csv(path, time, flux, numbers, header="time,flux,sector")
    return write_csv(path, time, flux, header="time,flux")


@pytest.mark.parametrize("has_sector_column", [True, False])
@pytest.mark.parametrize("cadences_s", [(1800, 600), (200, 1800), (600, 1800, 600)])
@pytest.mark.parametrize(("days", "gap_d"), [(27, DOWNLINK_D), (8, 0)])
def test_each_cadence_keeps_its_exposure(tmp_path, tess_planet, prepare, has_sector_column, cadences_s, days, gap_d):
    time, flux, numbers = simulate_sectors(tess_planet, cadences_s, days, gap_d)
    path = write_sectors(tmp_path / "a.csv", time, flux, numbers, has_sector_column)
    unbinned = prepare([path], tess_planet, bin_minutes=0)
    # With no gap, the row on each boundary fits either cadence.
    is_wrong = ~np.isclose(86400 * unbinned.exposure_d, np.array(cadences_s)[numbers - 56], rtol=1e-3)
    assert is_wrong.sum() <= (0 if gap_d or has_sector_column else len(cadences_s) - 1)
    binned = prepare([path], tess_planet)
    assert binned.provenance["input_rows"] == time.size
    assert binned.provenance["used_rows"] > 0.88 * time.size
    assert measure_depth_ppm(binned, tess_planet) == pytest.approx(200, abs=12)


@pytest.mark.parametrize("has_sector_column", [True, False])
@pytest.mark.parametrize(
    ("days", "gap_d", "step"), [(27, DOWNLINK_D, 1.08), (27, DOWNLINK_D, 1.0005), (9, DOWNLINK_D, 0.92), (9, 0, 1.08)]
)
def test_each_flux_level_is_normalized_alone(tmp_path, tess_planet, prepare, has_sector_column, days, gap_d, step):
    time, flux, numbers = simulate_sectors(tess_planet, (1800, 1800), days, gap_d)
    counts = 2e4 * flux * np.where(numbers == 57, step, 1)
    dataset = prepare([write_sectors(tmp_path / "a.csv", time, counts, numbers, has_sector_column)], tess_planet)
    np.testing.assert_array_equal(dataset.segment, numbers - 56)
    np.testing.assert_allclose(dataset.flux_ppm, 1e6 * (flux - 1), atol=10)
    assert [record["number"] for record in dataset.provenance["segments"]] == (
        [56, 57] if has_sector_column else [None] * 2
    )


def test_starspots_and_missing_rows_do_not_split_a_sector(tmp_path, tess_planet):
    time, flux = simulate_sector(tess_planet, 27, 600, start_bjd=2459830)
    is_kept = (np.random.default_rng(0).random(time.size) < 0.7) & (np.abs(time - 2459843) > 1.5)
    for rotation_d in (2.3, 7, 12, 40):
        spotted = flux * (1 + 0.02 * np.sin(2 * np.pi * (time - 2459843) / rotation_d))
        assert len(read_photometry([write_csv(tmp_path / "a.csv", time[is_kept], spotted[is_kept])]).segments) == 1


@pytest.mark.parametrize("mission", [None, "kepler", "tess"])
def test_two_missions_in_one_file_are_refused(tmp_path, tess_planet, mission):
    columns = np.hstack([simulate_sector(tess_planet, 5, 1800, start_bjd=start) for start in (2455570, 2459010)])
    with pytest.raises(DaysideError, match=r"joins two missions.*Kepler.*TESS"):
        read_photometry([write_csv(tmp_path / "a.csv", *columns)], tess_planet, mission)


@pytest.mark.parametrize("seed", range(12))
def test_result_is_invariant_under_split_order_and_scale(tmp_path, tess_planet, prepare, seed):
    rng = np.random.default_rng(seed)
    has_sector_column = bool(seed % 2)
    time, flux, numbers = simulate_sectors(
        tess_planet, rng.choice([600, 1800], 3), gap_d=rng.choice([DOWNLINK_D, 1, 300])
    )
    if seed % 3:  # a downlink in the middle of each sector
        days = time - time[np.searchsorted(numbers, numbers)]
        is_kept = np.abs(days - 13.5) > rng.choice([DOWNLINK_D, 1.0]) / 2
        time, flux, numbers = time[is_kept], flux[is_kept], numbers[is_kept]
    expected = prepare([write_sectors(tmp_path / "all.csv", time, flux, numbers, has_sector_column)], tess_planet)

    scaled = flux * rng.choice([1, 1.0001, 0.93, 3e4, 1e-3], 3)[numbers - 56]
    cuts = {0, time.size, *rng.integers(1, time.size, 4)}
    cuts |= {min(cuts - {0}) + 1} if seed % 4 else set(np.flatnonzero(np.diff(numbers)) + 1)
    paths = [
        write_sectors(
            tmp_path / f"{start}.csv", time[start:stop], scaled[start:stop], numbers[start:stop], has_sector_column
        )
        for start, stop in pairwise(sorted(cuts))
    ]
    actual = prepare(rng.permutation(paths), tess_planet)
    for name, array in expected.get_arrays().items():
        np.testing.assert_allclose(actual.get_arrays()[name], array, rtol=1e-13, atol=1e-6, err_msg=name)
    assert actual.provenance["dropped_rows"] == expected.provenance["dropped_rows"]
