import numpy as np
import pytest
from orbit.disc_integration import integrate_blocked_fraction, make_planet, simulate_transit_flux
from scipy.signal import lfilter

from dayside.analysis.orbit import occultation
from dayside.analysis.orbit.model import Transit, TransitShape
from dayside.analysis.orbit.series import FluxSeries
from dayside.analysis.orbit.windows import TransitWindows, Whitener, WindowNoise, estimate_noise

TRANSIT = Transit(2459000.3, 2.0, TransitShape(0.1, 0.4, 0.12, 0.4, 0.22))


def make_windows(flux_ppm, error_ppm):
    time_bjd, ones = 2459001 + np.arange(flux_ppm.size) / 288, np.ones(flux_ppm.size)
    series = FluxSeries(time_bjd, flux_ppm, error_ppm * ones, ones / 288, ones, np.zeros(ones.size, int))
    return TransitWindows.from_series(series, TRANSIT)


@pytest.mark.parametrize("radius_ratio", [0.004, 0.03, 0.117, 0.45])
@pytest.mark.parametrize("limb_darkening", [(0.0, 0.0), (0.6, 0.15)])
def test_occultation_matches_disc_integration(radius_ratio, limb_darkening):
    separation = np.concatenate([np.linspace(0, 1.5, 301), 1 + radius_ratio * np.linspace(-2, 1, 301)])
    arguments = np.array([[radius_ratio, *limb_darkening]]).T
    blocked = occultation.compute_blocked_fraction(separation[None], *arguments)[0]
    expected = integrate_blocked_fraction(separation, radius_ratio, *limb_darkening, ring_count=2000)
    np.testing.assert_allclose(blocked, expected, atol=2e-4 * radius_ratio**2)


@pytest.mark.parametrize("exposure_min", [2, 30])
@pytest.mark.parametrize("impact_parameter", [0.1, 1.02])
def test_exposure_average_matches_supersampling(exposure_min, impact_parameter):
    planet = make_planet(impact_parameter=impact_parameter)
    transit = TRANSIT._replace(shape=TransitShape(0.1, impact_parameter, planet.duration_d, 0.4, 0.22))
    offset_d = np.linspace(-0.12, 0.12, 401)
    expected_ppm = 1e6 * (1 - simulate_transit_flux(planet.pl_tranmid + offset_d, exposure_min / 1440, planet))
    np.testing.assert_allclose(transit.compute_deficit_ppm(offset_d, exposure_min / 1440), expected_ppm, atol=6)


def test_corrupt_cached_table_is_recomputed_and_replaced(tmp_path, monkeypatch):
    expected = occultation.load_occultation_table()
    monkeypatch.setattr(occultation, "get_cache_directory", lambda: tmp_path)
    monkeypatch.setattr(occultation, "_compute_occultation_table", lambda: expected)
    load_uncached = occultation.load_occultation_table.__wrapped__
    load_uncached()
    (path,) = tmp_path.iterdir()
    content = path.read_bytes()
    path.write_bytes(content[:5000] + b"corrupt" + content[5007:])
    np.testing.assert_array_equal(load_uncached(), expected)
    monkeypatch.delattr(occultation, "_compute_occultation_table")
    np.testing.assert_array_equal(load_uncached(), expected)


def test_whitener_matches_dense_generalized_least_squares():
    random = np.random.default_rng(0)
    windows = make_windows(random.normal(0, 300, 1500), random.uniform(100, 300, 1500))
    time_d = windows.series.time_bjd - windows.series.time_bjd[0]
    same_window = windows.window[:, None] == windows.window
    covariance = np.diag((1.2 * windows.error_ppm) ** 2)
    covariance += 150**2 * np.exp(-np.abs(time_d[:, None] - time_d) / 0.05) * same_window
    indicators = windows.window[:, None] == np.unique(windows.window)
    design = np.hstack([indicators * windows.compute_offsets(TRANSIT)[:, None] ** power for power in range(3)])
    factor = np.linalg.cholesky(covariance)
    expected = np.linalg.lstsq(np.linalg.solve(factor, design), np.linalg.solve(factor, windows.deficit_ppm))[1][0]
    whitened = Whitener(windows, WindowNoise(1.2, 150, 0.05)).apply(windows.deficit_ppm)
    assert whitened @ whitened == pytest.approx(expected, rel=1e-8)


def test_noise_estimate_recovers_red_noise():
    random, correlation = np.random.default_rng(0), np.exp(-1 / 288 / 0.036)
    flux_ppm = lfilter([np.sqrt(1 - correlation**2)], [1, -correlation], random.normal(0, 160, 40_000))
    flux_ppm += random.normal(0, 200, 40_000)
    flux_ppm -= TRANSIT.compute_deficit_ppm(TRANSIT.compute_offsets(2459001 + np.arange(40_000) / 288), 1 / 288)
    noise = estimate_noise(make_windows(flux_ppm, 200), TRANSIT)
    assert noise == pytest.approx((1.0, 160, 0.036), rel=0.2)
