"""A new instrument and a new parameter need no change to the package. CONTRIBUTING.md shows the same steps."""

import numpy as np
import pytest
from observing import QUICK

import dayside
from dayside.instruments import INSTRUMENTS, Instrument, register_instrument
from dayside.model.parameters import PARAMETERS, Parameter, Scope
from dayside.model.terms import TERMS, LinearTerm, register_term
from dayside.radiation import Bandpass

THIRD_HARMONIC_PPM = 120.0


@pytest.fixture
def extensions():
    register_instrument(Instrument("redcam", "RedCam"), Bandpass("redcam", np.linspace(1.2, 1.6, 41), np.ones(41)))
    amplitude = Parameter("third_harmonic_ppm", "$A_3$", "ppm", Scope.BAND, limits=(-np.inf, np.inf))
    register_term(LinearTerm("third_harmonic", amplitude, lambda orbit, phase: np.sin(6 * np.pi * phase)))
    yield
    del INSTRUMENTS["redcam"], PARAMETERS[amplitude.name], TERMS[amplitude.name]


def test_new_instrument_and_parameter_are_fitted(extensions, planets, tmp_path):
    planet, time_bjd = planets["hat-p-7b"], 2461000 + np.arange(0, 30, 0.02)
    curves = dayside.model_curves(planet, (phase := planet.orbit.compute_phase(time_bjd)), band="redcam", c11=0.1)
    flux_ppm = curves["total"] + THIRD_HARMONIC_PPM * np.sin(6 * np.pi * phase)
    flux_ppm -= 1e6 * planet.pl_ratror**2 * planet.orbit.compute_transit_coverage(time_bjd - planet.pl_tranmid)
    flux_ppm += np.random.default_rng(0).normal(0, 100, time_bjd.size)
    np.savetxt(tmp_path / "simulated.csv", np.column_stack([time_bjd, 1 + 1e-6 * flux_ppm]), delimiter=",")

    priors = {"third_harmonic_ppm": {"distribution": "uniform", "lower": -500, "upper": 500}}
    config = {"all_planets": QUICK | {"priors": priors}}
    fit = dayside.fit(dayside.read(tmp_path / "simulated.csv", planet, "published", "redcam", config), threads=1)
    fit.save(tmp_path / "posterior.nc")
    fit = dayside.read_posterior(tmp_path / "posterior.nc")
    assert fit.mission == "redcam"
    assert fit.interval("third_harmonic_ppm")[0] == pytest.approx(THIRD_HARMONIC_PPM, abs=15)
    assert fit.interval("eclipse_depth_ppm")[0] == pytest.approx(curves["thermal"].max(), abs=40)
