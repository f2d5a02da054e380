"""Masking, outliers, binning and estimated errors."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from trapezoids import compute_trapezoid, measure_depth_ppm, simulate_sector, write_csv

from dayside.instruments import KEPLER_LONG_CADENCE_D
from dayside.photometry.dataset import IN_TRANSIT, KEPT, OUTLIER, Dataset
from dayside.plotting.photometry import plot_photometry


@pytest.fixture
def planet(planets):
    return planets["wasp-18b"]


@pytest.mark.parametrize("cadence_s", [20, 120, 200, 600, 1800])
def test_prepare_masks_transits_at_any_cadence(tmp_path, planet, prepare, cadence_s):
    curve = prepare([write_csv(tmp_path / "a.csv", *simulate_sector(planet, 6, cadence_s, noise_ppm=1))], planet)
    assert np.abs(curve.flux_ppm[curve.status != IN_TRANSIT]).max() < 5
    assert np.mean(curve.status == IN_TRANSIT) < 1.5 * planet.duration_d / planet.pl_orbper
    assert 1440 * np.median(curve.exposure_d) == pytest.approx(29, abs=3)


@pytest.mark.parametrize("cadence_s", [120, 1800])
@pytest.mark.parametrize(("eclipse_ppm", "noise_ppm"), [(300, 30), (2000, 30), (1000, 300)])
def test_prepare_clips_flares_and_keeps_deep_eclipse(tmp_path, planet, prepare, cadence_s, eclipse_ppm, noise_ppm):
    time, flux = simulate_sector(planet, 25, 120, 0, eclipse_ppm)
    time, flux = (column.reshape(-1, cadence_s // 120).mean(axis=1) for column in (time, flux))
    flux += 1e-6 * noise_ppm * np.random.default_rng(1).standard_normal(time.size)
    flares = np.flatnonzero(compute_trapezoid(time, planet, 0) == 0)[7 :: time.size // 20]
    flux[flares] += 1e-6 * 40 * noise_ppm
    curve = prepare([write_csv(tmp_path / "a.csv", time, flux)], planet)
    eclipsed = compute_trapezoid(curve.time_bjd, planet, 0.5) == 1
    assert curve.select_kept().flux_ppm.max() < 5 * noise_ppm
    assert np.mean(curve.status[eclipsed] == OUTLIER) < 0.05
    assert measure_depth_ppm(curve, planet) == pytest.approx(eclipse_ppm, abs=noise_ppm / 2)


def test_prepare_clips_little_on_spotted_star(tmp_path, planet, prepare):
    time, flux = simulate_sector(planet, 27, 1800, 100)
    curve = prepare([write_csv(tmp_path / "a.csv", time, flux * (1 + 0.01 * np.sin(time * 2 * np.pi / 6)))], planet)
    assert np.mean(curve.status == OUTLIER) < 0.01


def test_binned_short_cadence_matches_long_cadence(find_files, planets, prepare):
    planet = planets["hat-p-7b"]
    binned, long = (prepare(find_files(f"hat-p-7/{kind}/*")[:1], planet) for kind in ("short", "long"))
    assert np.median(binned.exposure_d) == pytest.approx(KEPLER_LONG_CADENCE_D, rel=1e-4)
    assert np.median(binned.error_ppm) == pytest.approx(np.median(long.error_ppm), rel=0.1)
    assert binned.flux_ppm.min() == pytest.approx(long.flux_ppm.min(), rel=0.05)


def test_bins_are_means_and_never_span_a_gap(tmp_path, planet, prepare):
    time, flux = simulate_sector(planet, 6)
    rows = (time - time[0]) % 1.5 < 1.2
    curve = prepare([write_csv(tmp_path / "a.csv", time[rows], flux[rows], np.full(rows.sum(), 3e-4))], planet)
    inside = np.abs(time[rows] - curve.time_bjd[:, None]) < curve.exposure_d[:, None] / 2
    np.testing.assert_allclose(curve.error_ppm, 300 / np.sqrt(inside.sum(axis=1)), rtol=1e-3)
    assert np.ptp(curve.flux_ppm - 1e6 * (inside @ flux[rows] / inside.sum(axis=1) - 1)) < 0.2
    assert curve.exposure_d.max() < 30 / 1440


def test_estimated_errors_are_below_scatter(tmp_path, planet, prepare):
    time, flux = simulate_sector(planet, noise_ppm=300, eclipse_ppm=400)
    path = write_csv(tmp_path / "a.csv", time, flux + 0.003 * np.sin(time))
    curve = prepare([path], planet, bin_minutes=0)
    assert curve.provenance["segments"][0]["errors"] == "estimated"
    assert np.median(curve.error_ppm) == pytest.approx(0.8 * 300, rel=0.04)


def test_dataset_round_trip(tmp_path, planet, prepare):
    curve = prepare([write_csv(tmp_path / "a.csv", *simulate_sector(planet, 4))], planet)
    curve.save(tmp_path / "curve.npz")
    np.testing.assert_equal(vars(Dataset.load(tmp_path / "curve.npz")), vars(curve))


def test_plot_shows_fitted_cadences_and_absent_quarters(find_files, planets, prepare):
    curve = prepare(find_files("tres-2/*"), planets["tres-2b"])
    figure = plot_photometry(curve, planets["tres-2b"])
    FigureCanvasAgg(figure).draw()
    series = figure.axes[0]
    assert "no Q8, Q12, Q16" in series.get_title("left")
    assert [line.get_xdata().size for line in series.lines][2] == np.sum(curve.status == OUTLIER)
    assert sum(line.get_xdata().size for line in series.lines[:2]) == np.sum(curve.status == KEPT)
