from dataclasses import replace

import numpy as np
import pytest
from saved_results import CONFIG, add_fake_measurement, make_fake_posterior

from dayside.papers.morris2024.battery import recover_scattering, tabulate_g_precision
from dayside.papers.morris2024.recovery import tabulate_recovery


def test_battery_errors_match_the_noise_and_scale_with_it():
    settings = CONFIG.experiments.battery.override({"fits": 100})
    noisy, quiet = (recover_scattering(settings.override({"noise_ppm": ppm}), seed=0) for ppm in (50, 5))
    assert np.mean([fit["reduced_chi_square"] for fit in noisy]) == pytest.approx(1, abs=0.04)
    expected = 10 * tabulate_g_precision(quiet)[0]["g_error"]
    assert tabulate_g_precision(noisy)[0]["g_error"] == pytest.approx(expected, rel=0.2)


def test_recovery_compares_each_measured_row_with_its_own_truth(planets):
    """An isothermal planet emits a constant flux, and a homogeneous one reflects nothing at transit."""
    planet = planets["hat-p-7b"]
    fit = add_fake_measurement(make_fake_posterior(planet, "homogeneous-iso"))
    adopted = replace(fit, planet=replace(planet, pl_ratror=1.1 * planet.pl_ratror))
    rows = {row["parameter"]: row for row in tabulate_recovery(adopted, {"omega": 0.8, "c11": 0, "f": 0.7}, planet)}
    truth = {name: row["injected"] for name, row in rows.items()}

    reflected_ppm = truth["geometric_albedo"] * planet.full_reflection_ppm
    assert truth["phase_amplitude_ppm"] == pytest.approx(reflected_ppm, rel=1e-4)
    assert truth["night_flux_ppm"] == pytest.approx(truth["thermal_amplitude_ppm"], rel=1e-4)
    assert truth["eclipse_depth_ppm"] == pytest.approx(reflected_ppm + truth["night_flux_ppm"], rel=1e-4)
    assert truth["model_eclipse_depth_ppm"] == truth["eclipse_depth_ppm"]
    assert (truth["t_day_ratio"], truth["night_day_ratio"]) == pytest.approx((0.7, 1))
    assert (truth["peak_offset_deg"], truth["pl_ratror"]) == pytest.approx((0, planet.pl_ratror), abs=1e-6)
    depth = rows["eclipse_depth_ppm"]
    assert depth["offset_sigma"] == pytest.approx((341 - truth["eclipse_depth_ppm"]) / 17, rel=0.02)
    assert (depth["constraint"], rows["t_night_k"]["constraint"]) == ("measured", "upper_limit")
