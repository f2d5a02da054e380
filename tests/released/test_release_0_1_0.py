"""Files and programs from release 0.1.0 keep working."""

import csv
import shutil
from pathlib import Path

import arviz
import h5py
import numpy as np
import pytest
import yaml

import dayside
from dayside.model.terms import add_predicted_amplitudes
from dayside.photometry.simulate import write_light_curves

RELEASE = Path(__file__).with_name("0.1.0")
TRUTH = {"omega": 0.98, "x1_deg": -10, "x2_deg": 55}


@pytest.fixture(scope="module")
def released_fit():
    return dayside.read_posterior(RELEASE / "posterior.nc")


@pytest.fixture(scope="module")
def simulated_files(tmp_path_factory):
    planet = dayside.load_planet("Kepler-7 b")
    truth = add_predicted_amplitudes(planet, TRUTH)
    paths = write_light_curves(tmp_path_factory.mktemp("simulated"), planet, truth, "inhomogeneous-iso", [3], seed=1)
    return list(paths.values())


def test_released_posterior_reproduces_released_summary(released_fit):
    with (RELEASE / "summary.csv").open() as file:
        expected_rows = list(csv.DictReader(file))
    actual_rows = {row["parameter"]: row for row in released_fit.summary()}
    assert set(actual_rows) == {row["parameter"] for row in expected_rows}
    for expected in expected_rows:
        actual = actual_rows[expected["parameter"]]
        assert actual["data"] == "simulated"
        for column in ("median", "lower", "upper", "ess_bulk", "r_hat"):
            assert actual[column] == (pytest.approx(float(expected[column]), rel=1e-6) if expected[column] else None)


def test_released_posterior_loses_no_array_when_saved_again(released_fit, tmp_path):
    released_fit.save(tmp_path / "posterior.nc")
    saved = arviz.from_netcdf(tmp_path / "posterior.nc")
    with h5py.File(RELEASE / "posterior.nc", locking=False) as original:
        for group_name, group in original.items():
            for name, array in group.items():
                np.testing.assert_array_equal(saved[group_name][name], array[()], err_msg=f"{group_name}/{name}")
    reloaded = dayside.read_posterior(tmp_path / "posterior.nc")
    assert (reloaded.checks, reloaded.settings) == (released_fit.checks, released_fit.settings)
    assert (reloaded.planet.pl_name, reloaded.model, reloaded.method) == ("Kepler-7 b", "inhomogeneous-iso", "revised")
    assert reloaded.checks["likelihood"] == "compressed"


@pytest.mark.parametrize("method", ["published", "revised"])
def test_released_configuration_resolves_to_current_defaults(simulated_files, tmp_path, monkeypatch, method):
    shutil.copytree(RELEASE / "config", tmp_path / "config")
    monkeypatch.chdir(tmp_path)
    config = {}
    for path in Path("config").glob("*.yaml"):
        config |= yaml.safe_load(path.read_text())
    released, default = (dayside.read(simulated_files, "Kepler-7 b", method, config=one) for one in (config, None))
    assert released.settings == default.settings
    assert dayside.load_planet("KOI-13 b", "config/planets.csv").dilution == 1.913


def test_released_python_examples_run(simulated_files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"files": simulated_files}
    exec((RELEASE / "python_examples.txt").read_text(), variables)
    fit = variables["fit"]
    true_depth_ppm = fit.phase_curve_model.compute_true_values(TRUTH)["eclipse_depth_ppm"]
    assert 0.001 < np.mean(fit.draws["eclipse_depth_ppm"] < true_depth_ppm) < 0.999
    assert variables["median"] == np.median(fit.draws["geometric_albedo"])
    assert variables["comparison"].chosen in ("homogeneous-iso", "inhomogeneous-iso")
    assert set(variables["curves"]) == {"reflected", "thermal", "ellipsoidal", "beaming", "total"}
    assert variables["log_density"].shape == variables["curve"].time_bjd.shape
    assert 1300 < variables["planet"]["teff_k"] < 2300
