from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

from dayside.catalog.system import Planet
from dayside.clouds.condensation import tabulate_stability_curves
from dayside.clouds.particle_sizes import tabulate_mie_curves
from dayside.results.constraints import Constraint
from dayside.settings.config import complete_config

CLOUDS = complete_config({}).clouds


@dataclass
class FakeFit:
    draws: dict
    planet: Planet
    model: str
    mission: str
    constraints: dict
    upper_limits: dict
    method: str = "revised"
    data: str = "simulated"

    def get_constraint(self, name):
        return Constraint(self.constraints.get(name, "measured")) if self.constraints else None

    def get_upper_limit(self, name):
        return self.upper_limits.get(name)


@pytest.fixture(scope="session")
def make_fit(planets):
    """Simulated posteriors. A parameter is (mean, sd), by default the paper's for Kepler-41 b.

    With any `constraints`, the rows that they leave out are measured.
    """

    def make(slug="kepler-41b", mission="kepler", size=2001, constraints=(), upper_limits=(), **changes):
        parameters = {
            "omega": (0.92, 0),
            "g": (0, 0.01),
            "x1_deg": (-29.44, 0),
            "x2_deg": (38.80, 0),
            "c11": (0.07, 0),
            "f": (0.71, 0),
            "hotspot_east_deg": (0, 0),
        } | changes
        rng = np.random.default_rng(1)
        draws = {name: rng.normal(*moments, size) for name, moments in parameters.items()}
        model = "homogeneous-iso" if parameters["x1_deg"] == parameters["x2_deg"] else "inhomogeneous-iso"
        return FakeFit(draws, planets[slug], model, mission, dict(constraints), dict(upper_limits))

    return make


@pytest.fixture(scope="session")
def stability():
    overrides = {"species": ["perovskite", "forsterite", "enstatite"], "pressure_bar": {"min": 1e-4, "per_decade": 5}}
    return pd.DataFrame(tabulate_stability_curves(CLOUDS.condensation.override(overrides)))


@pytest.fixture(scope="session")
def optical_files(mirror):
    return {path.name: path for path in (mirror / "optical_constants").iterdir()}


@pytest.fixture(scope="session")
def mie_settings():
    return CLOUDS.mie.override({"bands": ["kepler"], "geometric_std": [1]})


@pytest.fixture(scope="session")
def mie_curves(mie_settings, optical_files):
    return pd.DataFrame(tabulate_mie_curves(mie_settings, optical_files))
