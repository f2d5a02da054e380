import numpy as np
import pandas as pd
import pytest

from dayside.physics import thermal
from dayside.radiation import load_bandpass


def test_matches_quadrature_on_the_kepler_response(reference):
    band = load_bandpass("kepler")
    for row in pd.read_csv(reference / "thermal_emission.csv").itertuples():
        irradiation_k = row.st_teff / np.sqrt(row.pl_ratdor)
        emission = thermal.fit_emission_polynomial(
            band, irradiation_k, 1e6 * row.pl_ratror**2 / band.blackbody(row.st_teff)
        )
        shape = row.c11, row.f, np.radians(row.hotspot_east_deg)
        flux_ppm = thermal.compute_thermal_emission_ppm(np.radians([row.alpha_deg]), emission, *shape)
        assert flux_ppm[0] == pytest.approx(row.flux_ppm, rel=1e-4)
        temperatures_k = irradiation_k * thermal.compute_day_night_temperatures(*shape)
        assert temperatures_k == pytest.approx([row.t_day_k, row.t_night_k], rel=1e-5)


@pytest.mark.parametrize("band", ["kepler", "tess"])
def test_a_uniform_planet_is_a_blackbody_at_every_phase(band):
    emission = thermal.fit_emission_polynomial(load_bandpass(band), 3400.0, 1e4 / load_bandpass(band).blackbody(6400.0))
    expected_ppm = 1e4 * load_bandpass(band).blackbody(0.7 * 3400.0) / load_bandpass(band).blackbody(6400.0)
    actual_ppm = thermal.compute_thermal_emission_ppm(np.linspace(-3, 3, 7), emission, 0.0, 0.7)
    np.testing.assert_allclose(actual_ppm, expected_ppm, rtol=1e-5)


def test_two_hemispheres_match_quadrature_over_the_sphere():
    band, c11, f, offset = load_bandpass("tess"), 0.3, 0.7, np.radians(25)
    emission = thermal.fit_emission_polynomial(band, 3400.0, 1.0)
    hot, cold = band.blackbody(3400.0 * thermal.compute_day_night_temperatures(c11, f))
    longitude = np.radians(np.arange(-179.95, 180, 0.1))
    alpha = np.radians([-120.0, -25.0, 0.0, 70.0])
    weights = np.maximum(np.cos(longitude + alpha[:, None]), 0)
    expected = weights @ np.where(np.cos(longitude - offset) > 0, hot, cold) / weights.sum(axis=1)
    actual = thermal.compute_two_hemisphere_emission_ppm(alpha, emission, c11, f, offset)
    np.testing.assert_allclose(actual, expected, rtol=1e-4)
