"""Separate the noise model from counting error in the comparison of methods, for docs/calibration.md.

Linear fits under the fitted `revised` noise need no injection and no sampler, so they can be repeated at the
calibration's own orbits and at many times as many others. The truth is zero, and each z-score should be normal.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from dayside import load_planet
from dayside.analysis.calibration.population import draw_system
from dayside.analysis.calibration.residuals import read_residuals
from dayside.archive.pinned import fetch_pinned
from dayside.catalog.system import Planet, System
from dayside.files import get_cache_directory
from dayside.inference.noise import Noise
from dayside.inference.noise_posterior import NoisePosterior
from dayside.inference.prior_building import build_priors
from dayside.inference.solver import DatasetSolver
from dayside.jobs.steps.calibration import create_injection_rng
from dayside.model.names import MODELS
from dayside.photometry.dataset import IN_TRANSIT, KEPT, OUTLIER, Dataset
from dayside.photometry.masks import find_transits
from dayside.photometry.prepare import prepare_dataset
from dayside.physics.exposure import FINE_PHASES
from dayside.settings.config import load_config, resolve_settings
from dayside.settings.experiments import StarSettings
from dayside.settings.fit import FitSettings

CONFIG = load_config()
CALIBRATION = CONFIG.experiments.calibration
REPLICATE_COUNT = 16
NOISE_PERIODS_D = np.array([1.4, 2.2, 3.4])
"""The noise's priors depend on the period, so it is fitted near each of these."""


def fit_noise(dataset: Dataset, planet: Planet, settings: FitSettings) -> Noise:
    solver = DatasetSolver(dataset, planet.orbit)
    flux_ppm = solver.dataset.flux_ppm
    priors = build_priors(settings, MODELS[0], planet, flux_ppm)
    posterior = NoisePosterior(
        solver.dataset, priors, lambda noise: solver.factorize(noise).compute_log_likelihood(flux_ppm)
    )
    return posterior.compute_noise(posterior.find_global_mode().z)


def compute_z_scores(dataset: Dataset, planet: Planet, noise: Noise) -> dict[str, float]:
    """Of an eclipsed Lambert curve's amplitude, and of the depth beside a free harmonic and ellipsoidal term."""
    solver, orbit = DatasetSolver(dataset, planet.orbit), planet.orbit
    alpha, visible = orbit.compute_phase_angle(FINE_PHASES), orbit.compute_visible_fraction(FINE_PHASES)
    lambert = (np.sin(np.abs(alpha)) + (np.pi - np.abs(alpha)) * np.cos(alpha)) / np.pi
    shapes = [visible * lambert, visible, visible * (np.cos(alpha) - 1), visible * np.sin(alpha), np.cos(2 * alpha)]
    columns = np.column_stack([solver.observe(np.column_stack(shapes)), solver.dataset.flux_ppm])
    gram = solver.factorize(noise).compute_gram(columns)
    covariance = np.linalg.inv(gram[1:-1, 1:-1])
    return {
        "reflection": gram[0, -1] / np.sqrt(gram[0, 0]),
        "depth": covariance[0] @ gram[1:-1, -1] / np.sqrt(covariance[0, 0]),
    }


def score_star(name: str, star: StarSettings) -> pd.DataFrame:
    paths = fetch_pinned(star.folder, get_cache_directory()).values()
    residuals = read_residuals(paths, star, load_planet(star.planet) if star.planet else None)
    planets = [
        draw_system(CALIBRATION.systems, residuals.removed_periods_d, create_injection_rng(CONFIG.seed, name, index))
        for index in range(REPLICATE_COUNT * CALIBRATION.injections_per_star)
    ]
    settings = resolve_settings(CONFIG, planets[0], "revised")[1]
    nodes = [min(planets, key=lambda planet: abs(planet.pl_orbper - period_d)) for period_d in NOISE_PERIODS_D]
    datasets = [
        prepare_dataset(residuals.photometry, System(node), settings.photometry, has_transits=False) for node in nodes
    ]
    noises = [fit_noise(dataset, node, settings) for dataset, node in zip(datasets, nodes, strict=True)]
    # Outliers are not searched for in transit, so those of every node's dataset are excluded.
    outlier_times = np.concatenate([dataset.time_bjd[dataset.status == OUTLIER] for dataset in datasets])
    dataset = datasets[0].select(~np.isin(datasets[0].time_bjd, outlier_times))
    rows = []
    for index, planet in enumerate(planets):
        is_transit = find_transits(dataset.time_bjd, dataset.exposure_d, planet, settings.photometry.transit_margin)
        masked = replace(dataset, status=np.where(is_transit, IN_TRANSIT, KEPT).astype(np.int8))
        noise = noises[np.abs(np.log(planet.pl_orbper / NOISE_PERIODS_D)).argmin()]
        rows.append({"replicate": index // CALIBRATION.injections_per_star} | compute_z_scores(masked, planet, noise))
    return pd.DataFrame(rows).assign(star=name, kept_apart=star.kept_apart)


def print_coverage() -> None:
    scores = pd.concat([score_star(name, star) for name, star in CALIBRATION.stars.items() if star], ignore_index=True)
    own, others = scores[scores["replicate"] == 0], scores[scores["replicate"] > 0]
    groups = {"calibration's orbits": own, "calibration's orbits, held out": own[own["kept_apart"]]}
    groups |= {"other orbits": others, "other orbits, held out": others[others["kept_apart"]]}
    groups |= {f"other orbits, {name}": rows for name, rows in others.groupby("star")}
    for quantity in ("reflection", "depth"):
        for label, rows in groups.items():
            z = rows[quantity].abs()
            coverage = f"{np.mean(z < 0.9945):.1%} / {np.mean(z < 1.96):.1%}"
            print(f"{quantity}, {label}: {coverage} of {len(z)}, rms z {np.sqrt(np.mean(z**2)):.2f}")
        by_replicate = (scores[quantity].abs() < 0.9945).groupby(scores["replicate"]).mean()
        print(f"{quantity}, 68% coverage of each replicate:", *(f"{value:.1%}" for value in sorted(by_replicate)))


if __name__ == "__main__":
    print_coverage()
