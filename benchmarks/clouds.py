"""Seconds of one core for the three cloud analyses at their default settings, without the figures.

The optical constants come from DAYSIDE_MIRROR or are downloaded. The posteriors are simulated.
"""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
from measuring import measure_call
from threadpoolctl import threadpool_limits

from dayside.archive.pinned import fetch_pinned
from dayside.catalog.planets import read_planets
from dayside.clouds.condensation import tabulate_stability_curves
from dayside.clouds.edges import tabulate_cloud_edges
from dayside.clouds.particle_sizes import tabulate_mie_curves, tabulate_particle_sizes
from dayside.papers.morris2024.disort_comparison import tabulate_disort_comparison
from dayside.project import TEMPLATE_DIRECTORY
from dayside.settings.config import complete_config

FIT_COUNT, DRAW_COUNT = 10, 4000  # five planets under two methods, all inhomogeneous


def simulate_fit() -> SimpleNamespace:
    rng = np.random.default_rng(0)
    ranges = {"omega": (0.8, 1), "x1_deg": (-40, -20), "x2_deg": (30, 50), "c11": (0, 0.15), "f": (0.7, 0.72)}
    draws = {name: rng.uniform(*limits, DRAW_COUNT) for name, limits in ranges.items()}
    return SimpleNamespace(
        draws=draws | {"hotspot_east_deg": np.zeros(DRAW_COUNT)},
        planet=read_planets(TEMPLATE_DIRECTORY / "config" / "planets.csv")["kepler-41b"],
        model="inhomogeneous-iso",
        method="revised",
        mission="kepler",
        data="simulated",
        get_constraint=lambda name: None,
        get_upper_limit=lambda name: None,
    )


def measure() -> dict[str, float]:
    config = complete_config({})
    settings, fits = config.clouds, [simulate_fit()] * FIT_COUNT
    optical_files = fetch_pinned("optical_constants", Path(config.downloads))

    def run_disort() -> None:
        tabulate_disort_comparison(settings.disort.omega, settings.disort.streams, settings.disort.nodes)

    def run_mie() -> None:
        tabulate_particle_sizes(pd.DataFrame(tabulate_mie_curves(settings.mie, optical_files)), fits, settings.sizes)

    def run_condensation() -> None:
        tabulate_cloud_edges(fits, pd.DataFrame(tabulate_stability_curves(settings.condensation)))

    with threadpool_limits(1):
        costs = [
            measure_call(part).label_figures(part.__name__.removeprefix("run_"))
            for part in (run_disort, run_mie, run_condensation)
        ]
    return {name: value for cost in costs for name, value in cost.items()}
