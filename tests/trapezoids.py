"""Light curves made of trapezoids, and a depth from two means. Both are independent of dayside's own model."""

import numpy as np


def compute_trapezoid(time_bjd, planet, phase):
    """One in the middle of an event at that orbital phase, and zero outside it."""
    days = (((time_bjd - planet.pl_tranmid) / planet.pl_orbper - phase + 0.5) % 1 - 0.5) * planet.pl_orbper
    return np.clip((planet.duration_d / 2 - np.abs(days)) / (0.1 * planet.duration_d), 0, 1)


def simulate_sector(planet, days=20.0, cadence_s=120, noise_ppm=300.0, eclipse_ppm=0.0, seed=0, start_bjd=2458354.0):
    """BJD and normalised flux."""
    time_bjd = start_bjd + np.arange(0, days, cadence_s / 86400)
    flux = 1 - planet.pl_ratror**2 * compute_trapezoid(time_bjd, planet, 0)
    flux -= 1e-6 * eclipse_ppm * compute_trapezoid(time_bjd, planet, 0.5)
    return time_bjd, flux + 1e-6 * noise_ppm * np.random.default_rng(seed).standard_normal(time_bjd.size)


def write_csv(path, *columns, header=""):
    np.savetxt(path, np.column_stack(columns), fmt="%.17g", delimiter=",", header=header, comments="")
    return path


def measure_depth_ppm(dataset, planet, phase=0.5):
    """The undiluted mean flux just beside the eclipse, minus that in its middle."""
    kept = dataset.select_kept()
    days = (kept.time_bjd - planet.pl_tranmid) % planet.pl_orbper - phase * planet.pl_orbper
    durations, flux_ppm = np.abs(days) / planet.duration_d, kept.flux_ppm / kept.signal_fraction
    return flux_ppm[(durations > 0.65) & (durations < 1.0)].mean() - flux_ppm[durations < 0.27].mean()
