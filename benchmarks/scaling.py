"""Fits and LOO through the Python interface as the data grow tenfold, and the battery of best fits."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
from measuring import MODEL, PLANET, TRUTHS, measure_call, measure_loo, run_process
from scipy.signal import lfilter

import dayside
from dayside.papers.morris2024.battery import recover_scattering
from dayside.settings.config import load_config

SIZES = (55_000, 550_000)
_SPAN_D = 1400


def write_light_curve(path: Path, cadences: int) -> None:
    """Simulated, over the same four years and with the same noise per day at either size."""
    planet, random, cadence_d = dayside.load_planet(PLANET), np.random.default_rng(0), _SPAN_D / cadences
    time_bjd = 2455000 + cadence_d * np.arange(cadences)
    truth = TRUTHS[MODEL] | {"ellipsoidal_ppm": 16, "beaming_ppm": 4}
    flux_ppm = dayside.model_curves(planet, planet.orbit.compute_phase(time_bjd), MODEL, **truth)["total"]
    flux_ppm -= (
        1e6
        * planet.pl_ratror**2
        * planet.orbit.compute_transit_coverage(planet.orbit.compute_days_from_transit(time_bjd))
    )
    memory, error_ppm = np.exp(-cadence_d / 0.5), 50 * np.sqrt(0.02 / cadence_d)
    flux_ppm += lfilter([60 * np.sqrt(1 - memory**2)], [1, -memory], random.standard_normal(cadences))
    flux_ppm += error_ppm * random.standard_normal(cadences)
    columns = np.column_stack([time_bjd, 1 + 1e-6 * flux_ppm, np.full(cadences, 1e-6 * error_ppm)])
    np.savetxt(path, columns, "%.9f", ",", header="time,flux,flux_err", comments="")


def fit_and_time_the_sampler(directory: Path) -> None:
    from dayside.inference.sampling import Chains

    sampler_cpu_s, run = [], Chains.run

    def timed_run(*arguments: object) -> object:
        draws = []
        sampler_cpu_s.append(measure_call(lambda: draws.append(run(*arguments))).cpu_s)
        return draws[0]

    Chains.run = timed_run
    unbinned = {"all_planets": {"photometry": {"bin_minutes": 0}}}
    fit = dayside.fit(
        dayside.read(directory / "curve.csv", PLANET, mission="kepler", config=unbinned), MODEL, threads=1
    )
    fit.save_directory(directory)
    (directory / "sampler.json").write_text(json.dumps([sum(sampler_cpu_s), fit.checks["gradients"]]))


def measure() -> dict[str, float]:
    by_size = []
    for cadences in SIZES:
        with tempfile.TemporaryDirectory() as name:
            directory = Path(name)
            write_light_curve(directory / "curve.csv", cadences)
            cost = run_process(__file__, directory, cores=1)
            sampler_cpu_s, gradients = json.loads((directory / "sampler.json").read_text())
            by_size.append(
                {"outside_sampler_cpu_s": cost.cpu_s - sampler_cpu_s, "fit_memory_mb": cost.memory_mb}
                | {"sampler_cpu_s": sampler_cpu_s, "sampler_step_us": 1e6 * sampler_cpu_s / gradients}
                | measure_loo(directory)
            )
    figures = {f"{size}_{name}": row[name] for size, row in zip(SIZES, by_size, strict=True) for name in row}
    figures |= {f"tenfold_{name}_ratio": by_size[1][name] / by_size[0][name] for name in by_size[0]}
    battery = load_config().experiments.battery
    return figures | measure_call(lambda: recover_scattering(battery, seed=0)).label_figures(
        f"battery_of_{battery.fits}"
    )


if __name__ == "__main__":
    fit_and_time_the_sampler(Path(sys.argv[1]))
