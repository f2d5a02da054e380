"""Speed of the transit fit, on simulated photometry, with the occultation table cached."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from measuring import MODEL, PLANET, measure_call, simulate_star

from dayside import load_planet
from dayside.analysis.orbit.fitting import fit_orbit
from dayside.analysis.orbit.occultation import load_occultation_table
from dayside.analysis.orbit.search import get_table_transit
from dayside.catalog.system import System
from dayside.photometry.dataset import Dataset
from dayside.photometry.prepare import normalize_photometry
from dayside.photometry.sources import read_photometry
from dayside.settings.config import load_config, resolve_settings


def resample_as_tess_sector(dataset: Dataset, system: System) -> Dataset:
    """The planet's transits in 27 days of two-minute exposures, with 700 ppm of white noise."""
    exposure_d, transit = 2 / 1440, get_table_transit(system.planet)
    time_bjd = dataset.time_bjd[0] + np.arange(0, 27, exposure_d)
    flux_ppm = np.random.default_rng(0).normal(0, 700, time_bjd.size)
    flux_ppm -= transit.compute_deficit_ppm(transit.compute_offsets(time_bjd), exposure_d)
    sector = dataset.select(np.zeros(time_bjd.size, dtype=int))
    return replace(sector, time_bjd=time_bjd, flux_ppm=flux_ppm, exposure_d=np.full(time_bjd.size, exposure_d))


def measure() -> dict[str, float]:
    system = System(load_planet(PLANET))
    settings = resolve_settings(load_config(), system.planet, "revised")[1].photometry
    with tempfile.TemporaryDirectory() as directory:
        photometry = read_photometry(simulate_star(Path(directory), MODEL), system.planet, "kepler")
    kepler = normalize_photometry(photometry, system, settings)
    tess = resample_as_tess_sector(kepler, system)
    load_occultation_table()
    return {
        "transit_fit_one_tess_sector_cpu_s": measure_call(lambda: fit_orbit(tess, system, seed=1)).cpu_s,
        "transit_fit_four_kepler_years_cpu_s": measure_call(lambda: fit_orbit(kepler, system, seed=1)).cpu_s,
    }
