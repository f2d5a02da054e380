"""Simulated light curves, written as users' files and passed through the stages that precede the transit fit."""

from typing import NamedTuple

import numpy as np
from orbit.disc_integration import simulate_transit_flux

from dayside.analysis.orbit.fitting import fit_orbit
from dayside.catalog.system import System
from dayside.photometry.prepare import normalize_photometry
from dayside.photometry.sources import read_photometry
from dayside.settings.config import load_config, resolve_settings


class LightCurve(NamedTuple):
    time_bjd: np.ndarray
    flux: np.ndarray

    def select(self, rows):
        return LightCurve(self.time_bjd[rows], self.flux[rows])


def simulate_light_curve(*planets, start_bjd=2459001.0, span_d=26.0, cadence_min=10, noise_ppm=200, dilution=1, seed=0):
    time_bjd = start_bjd + np.arange(0, span_d, cadence_min / 1440)
    flux = 1 + 1e-6 * noise_ppm * np.random.default_rng([seed, int(start_bjd)]).standard_normal(time_bjd.size)
    for planet in planets:
        flux += (simulate_transit_flux(time_bjd, cadence_min / 1440, planet) - 1) / dilution
    return LightCurve(time_bjd, flux)


def load_dataset(paths, system, mission="tess"):
    settings = resolve_settings(load_config(), system.planet, "revised")[1].photometry
    return normalize_photometry(read_photometry(list(paths), system.planet, mission), system, settings)


def fit_light_curves(directory, planet, *light_curves, companions=(), seed=1):
    paths = [directory / f"part{index}.csv" for index in range(len(light_curves))]
    for path, light_curve in zip(paths, light_curves, strict=True):
        np.savetxt(path, np.column_stack(light_curve), "%.8f", ",", header="time,flux", comments="")
    system = System(planet, companions)
    return fit_orbit(load_dataset(paths, system), system, seed)


def compute_z_scores(planet, truth):
    """The fitted less the true values, over the fitted errors."""
    columns = ("pl_orbper", "pl_ratror", "pl_ratdor")
    differences = {column: getattr(planet, column) - getattr(truth, column) for column in columns}
    differences["pl_tranmid"] = float(truth.orbit.compute_days_from_transit(np.array([planet.pl_tranmid]))[0])
    return {column: difference / planet.errors[column] for column, difference in differences.items()}


def assert_recovers(planet, truth):
    z_scores = compute_z_scores(planet, truth)
    assert max(map(abs, z_scores.values())) < 3.5, z_scores
