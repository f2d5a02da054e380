"""Batches of the calibrations' injections. An injection depends only on the seed, its star and its index."""

import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from dayside.analysis.calibration.coverage import InjectionRow
from dayside.analysis.calibration.independent import run_independent_injection
from dayside.analysis.calibration.independent_summary import DARK
from dayside.analysis.calibration.methods import run_injection
from dayside.analysis.calibration.population import SHAPES
from dayside.analysis.calibration.residuals import read_residuals
from dayside.catalog.system import Planet
from dayside.model.names import MODELS
from dayside.settings.experiments import CalibrationSettings, IndependentCalibrationSettings, StarSettings
from dayside.settings.fit import FitSettings


def run_injections(
    files: Mapping[str, Path],
    star_name: str,
    star: StarSettings,
    own_planet: Planet | None,
    calibration: CalibrationSettings,
    settings_by_method: Mapping[str, FitSettings],
    seed: int,
    indices: Sequence[int],
    thread_count: int,
) -> list[InjectionRow]:
    """One row per injection and method. The true model cycles through `MODELS`."""
    residuals = read_residuals(files.values(), star, own_planet)
    return [
        {"star": star_name, "kept_apart": star.kept_apart, "injection": index, **row}
        for index in indices
        for row in run_injection(
            residuals,
            MODELS[index % len(MODELS)],
            calibration,
            settings_by_method,
            create_injection_rng(seed, star_name, index),
            thread_count,
        )
    ]


def run_independent_injections(
    files: Mapping[str, Path],
    star_name: str,
    star: StarSettings,
    own_planet: Planet | None,
    calibration: IndependentCalibrationSettings,
    settings: FitSettings,
    atlas_files: Mapping[str, Path],
    seed: int,
    population: str,
    indices: Sequence[int],
) -> list[InjectionRow]:
    """One row per injection. `population` is "dark", or "luminous", whose shape cycles through `SHAPES`."""
    residuals = read_residuals(files.values(), star, own_planet)
    paths_by_teff = {float(path.stem.removeprefix("ckp00_")): path for path in atlas_files.values()}
    rows = []
    for index in indices:
        shape = DARK if population == DARK else SHAPES[index % len(SHAPES)]
        rng = create_injection_rng(seed, f"{star_name}.{population}", index)
        labels: InjectionRow = {"star": star_name, "mission": star.mission, "kept_apart": star.kept_apart}
        row = run_independent_injection(residuals, shape, calibration, settings, paths_by_teff, rng)
        rows.append(labels | {"injection": index} | row)
    return rows


def create_injection_rng(seed: int, name: str, index: int) -> np.random.Generator:
    return np.random.default_rng([seed, zlib.crc32(name.encode()), index])
