from dataclasses import replace

import numpy as np
import pytest
from matplotlib.collections import PathCollection
from matplotlib.image import imread
from saved_results import AWKWARD_NAME, add_fake_measurement, make_fake_posterior

from dayside.inference.noise import Noise
from dayside.plotting.corner import plot_corner, select_corner_names
from dayside.plotting.diagnostics import compute_binned_rms, plot_albedo_temperature
from dayside.plotting.fit_directory import save_fit_figures
from dayside.plotting.phase_curve import bin_by_phase, plot_phase_curve
from dayside.plotting.style import create_figure, save_figure


def test_plotted_residuals_match_dense_gp_when_ingress_is_shorter_than_exposure(planets):
    """The reference supersamples each exposure, and conditions the Gaussian process by dense algebra."""
    planet = replace(planets["hat-p-7b"], pl_trandur=2.85)
    minutes = np.arange(0, 180, 0.1)
    covered = planet.orbit.compute_transit_coverage(minutes / 1440)
    assert np.ptp(minutes[(covered > 0) & (covered < 1)]) == pytest.approx(15, abs=1)

    fit = make_fake_posterior(planet, cadences=900)
    curve, parameters = fit.light_curve, fit.get_values(fit.best_index)
    noise = Noise.from_values(parameters)
    offsets_d = curve.exposure_d[0] * ((np.arange(41) + 0.5) / 41 - 0.5)
    samples = [
        fit.phase_curve_model.compute_total(parameters, planet.orbit.compute_phase(curve.time_bjd + dt))
        for dt in offsets_d
    ]
    model = np.mean(samples, axis=0)
    assert np.abs(samples[20] - model).max() > 10  # so a model drawn without the average would fail

    lag = np.sqrt(3) * np.abs(curve.time_bjd[:, None] - curve.time_bjd) / noise.gp_rho_d
    white = curve.error_ppm**2 + noise.jitter_ppm**2
    zero_point_variance = 1e10
    covariance = noise.gp_sigma_ppm**2 * (1 + lag) * np.exp(-lag) + np.diag(white) + zero_point_variance
    expected = white * np.linalg.solve(covariance, curve.flux_ppm - curve.signal_fraction * model)

    top, bottom = plot_phase_curve(fit).axes
    drawn_model = next(line for line in top.lines if line.get_label() == "Model")
    (phase, flux), (_, residual) = (
        next(line for line in axes.lines if line.get_rasterized()).get_data() for axes in (top, bottom)
    )
    assert residual * curve.signal_fraction == pytest.approx(expected, abs=0.05)
    assert flux - np.interp(phase, *drawn_model.get_data()) == pytest.approx(residual, abs=0.05)


def test_binned_errors_match_the_scatter_of_the_means():
    rng = np.random.default_rng(0)
    _, mean, error = bin_by_phase(rng.random(100_000), rng.normal(7, 30, 100_000), 1000)
    assert np.std((mean - 7) / error) == pytest.approx(1, abs=0.08)


def test_contours_enclose_stated_fractions_of_draws(planets):
    fit = make_fake_posterior(planets["kepler-7b"], "homogeneous-iso")
    x, y = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]], 20_000).T
    chains = {name: np.zeros(x.size) for name in fit.chains} | {"omega": x, "g": y}
    (axes,) = plot_corner(replace(fit, chains=chains)).axes
    regions = next(each for each in axes.collections if isinstance(each, PathCollection)).get_paths()
    low, high = np.quantile([x, y], [0.001, 0.999], axis=1)
    in_panel = 0.94 * (np.column_stack([x, y]) - low) / (high - low)
    assert [region.contains_points(in_panel).mean() for region in regions] == pytest.approx([0.95, 0.68], abs=0.035)
    assert {text.get_text() for text in axes.texts if "$" in text.get_text()} == {r"$\omega$", "$g$"}


@pytest.mark.parametrize("cadences", [25, 600])
def test_save_fit_figures_accepts_special_characters_and_short_data(planets, tmp_path, cadences):
    save_fit_figures(
        make_fake_posterior(replace(planets["wasp-18b"], pl_name=AWKWARD_NAME), cadences=cadences), tmp_path
    )
    for name in ("phase_curve", "corner"):
        assert imread(tmp_path / f"{name}.png").std() > 0.05


@pytest.mark.parametrize("simulated", [False, True])
def test_only_simulated_data_are_watermarked_and_saving_is_repeatable(tmp_path, simulated):
    for name in ("first.pdf", "second.pdf"):
        save_figure(figure := create_figure(2, 2), [tmp_path / name], simulated)
    assert [text.get_text() for text in figure.texts] == ["SIMULATED DATA"] * simulated
    assert (tmp_path / "first.pdf").read_bytes() == (tmp_path / "second.pdf").read_bytes()


def test_eccentric_eclipse_is_resolved_and_has_a_centred_bin(planets):
    planet = planets["kepler-7b"].with_eccentricity(0.4, 0.0)
    # With omega = 0, eclipse follows transit by the mean anomaly from true anomaly 90 to 270 degrees.
    expected_phase = 1 - (np.arccos(0.4) - 0.4 * np.sqrt(1 - 0.4**2)) / np.pi
    top, bottom = plot_phase_curve(make_fake_posterior(planet, cadences=6000)).axes
    phase, reflected_ppm = next(line for line in top.lines if line.get_label() == "Reflected light").get_data()
    occulted = phase[(np.abs(reflected_ppm) < 1e-6) & (np.abs(phase - 0.5) < 0.45)]
    assert occulted.size > 50
    assert occulted.mean() == pytest.approx(expected_phase, abs=0.002)
    assert np.abs(top.containers[0].lines[0].get_xdata() - expected_phase).min() < 0.002
    assert f"eclipse at {expected_phase:.2f}" in bottom.get_xlabel()


@pytest.mark.parametrize("detected", [False, True])
def test_figures_show_limits_as_limits(planets, detected):
    fit = add_fake_measurement(make_fake_posterior(planets["wasp-18b"], "homogeneous-iso"), detected)
    corner_texts = [text.get_text() for text in plot_corner(fit).axes[0].texts]
    assert sum(text.endswith("(95%)") for text in corner_texts) == (1 if detected else 3)
    assert corner_texts.count("prior-sensitive") == (2 if detected else 0)
    caveats = [text.get_text()[:23] for text in plot_phase_curve(fit).axes[0].texts]
    assert caveats == ([] if detected else ["Eclipse not detected: <"])
    legend_texts = [text.get_text() for text in plot_albedo_temperature(fit).legends[0].texts]
    assert ("Depth limit (95%)" in legend_texts) is not detected


def test_corner_omits_system_parameters_duplicates_and_unconstrained_parameters(planets):
    fit = make_fake_posterior(planets["wasp-18b"], "homogeneous-iso")
    assert select_corner_names(fit, noise=False)[:5] == ["geometric_albedo", "omega", "g", "c11", "f"]
    expected = ["geometric_albedo", "t_day_k", "t_night_k", "ellipsoidal_ppm", "beaming_ppm"]
    assert select_corner_names(add_fake_measurement(fit), noise=False) == expected
    assert {"omega", "g"} < set(select_corner_names(add_fake_measurement(fit), required=["omega", "g"]))


@pytest.mark.parametrize("red_sd", [0, 30])
def test_binned_rms_separates_white_from_correlated_noise(red_sd):
    """The correlated term is constant within each day, so bins of up to a day average almost none of it."""
    rng = np.random.default_rng(1)
    time = np.flatnonzero(np.arange(48_000) % 1440 < 1200) / 48
    residual = rng.normal(0, 100, time.size) + rng.normal(0, red_sd, 1000)[time.astype(int)]
    binned = compute_binned_rms(time, residual, np.full(time.size, 100.0**2))
    short = binned.bin_d < 0.2
    white = 100 / np.sqrt(48 * binned.bin_d[short])
    assert binned.white_rms_ppm[short] == pytest.approx(white, rel=0.01)
    assert binned.rms_ppm[short] == pytest.approx(np.hypot(white, red_sd), rel=0.05)
