"""The host star's brightness temperature in each channel of a planet's depths."""

import math
from collections.abc import Iterable, Mapping
from itertools import product
from pathlib import Path
from typing import TypedDict

import numpy as np

from dayside.arrays import Floats
from dayside.catalog.system import Estimate
from dayside.catalog.user_tables import read_rows
from dayside.errors import DaysideError
from dayside.physics.stellar_spectra import (
    GRID_LOGG,
    GRID_TEFF_K,
    compute_grid_weights,
    is_on_grid,
    load_temperature_tables,
)
from dayside.settings.teff import TeffMethod
from dayside.tables import format_cell
from dayside.temperature.atlas import StellarAtlas, format_table_column
from dayside.temperature.curves import TableRow
from dayside.temperature.depths import PlanetDepths
from dayside.text_files import read_text

NEGLIGIBLE_PROBABILITY = 1e-4
ST_TB_ADVICE = "Give the star's brightness temperature in each band as st_tb_k."


class ModelInputs(TypedDict):
    """Everything that a model star's brightness temperature in one channel depends on."""

    stellar_model: str
    bandpass: str
    wavelength_um: float
    st_teff: float
    st_teff_err: float
    st_logg: float
    st_logg_err: float


class HostStars:
    """Takes a brightness temperature from the first source that has it.

    The sources are the row's st_tb_k, `host_table` (rows of `tabulate_host_stars`), the package's table for the
    built-in bands, and the spectra of `atlas`.
    """

    def __init__(self, atlas: StellarAtlas | None = None, host_table: Path | None = None) -> None:
        self._atlas = atlas
        text_columns = ("stellar_model", "bandpass")
        number_columns = {*ModelInputs.__annotations__, "st_tb_k", "st_tb_err_k"}.difference(text_columns)
        # The table is blank when every row of the depths gave its own st_tb_k.
        rows = (
            read_rows(host_table, text_columns, number_columns) if host_table and read_text(host_table).strip() else []
        )
        self._tabulated = {_make_key(row.cells): (row.cells["st_tb_k"], row.cells["st_tb_err_k"]) for row in rows}

    def compute_brightness(self, planet: PlanetDepths, method: TeffMethod) -> Floats:
        """The temperatures and their errors in K, of shape (2, rows of `planet`)."""
        star_k, error_k = planet.get_column("st_tb_k"), planet.get_column("st_tb_err_k")
        relative_error = np.nan_to_num(planet.star.teff_k.error / planet.star.teff_k.value)
        result_k = np.array([star_k, np.where(np.isnan(error_k), relative_error * star_k, error_k)])
        for index, inputs in enumerate(_list_model_inputs(planet, method)):
            if np.isnan(star_k[index]):
                result_k[:, index] = self._tabulated.get(_make_key(inputs), np.nan)
        if (missing := np.isnan(result_k[0])).any():
            result_k[:, missing] = self._interpolate_models(planet.select_rows(missing), method)
        return result_k

    def _interpolate_models(self, planet: PlanetDepths, method: TeffMethod) -> Floats:
        teff_k, logg = planet.star.teff_k, planet.star.logg
        for column, value, grid in (("st_teff", teff_k.value, GRID_TEFF_K), ("st_logg", logg.value, GRID_LOGG)):
            if not grid[0] <= value <= grid[-1]:
                raise DaysideError(
                    f"{planet.name}: {column} = {value:g} is outside the stellar models "
                    f"({grid[0]:g} to {grid[-1]:g}). {ST_TB_ADVICE}"
                )
        if method.stellar_model == "nearest":
            probabilities = np.outer(
                _compute_nearest_probabilities(GRID_TEFF_K, teff_k), _compute_nearest_probabilities(GRID_LOGG, logg)
            )
            weights, models_k = probabilities[probabilities > 0], self._load_models(planet, method, probabilities > 0)
            mean_k = weights @ models_k
            return np.array([mean_k, np.sqrt(weights @ (models_k - mean_k) ** 2)])
        grid_weights = compute_grid_weights(teff_k.value, logg.value)
        stacked_weights = np.array([grid_weights.value, grid_weights.per_kelvin, grid_weights.per_dex])
        grid_mask = np.asarray(stacked_weights.any(axis=0))
        mean_k, per_kelvin, per_dex = stacked_weights[:, grid_mask] @ self._load_models(planet, method, grid_mask)
        return np.array([mean_k, np.hypot(per_kelvin * teff_k.error, per_dex * logg.error)])

    def _load_models(self, planet: PlanetDepths, method: TeffMethod, grid_mask: np.ndarray) -> Floats:
        """The brightness temperatures of the grid points in `grid_mask`, of shape (points, channels)."""
        tables = load_temperature_tables()
        columns = [
            band.name if band else format_table_column(row.wavelength_um)
            for row, band in zip(planet.rows, planet.get_bandpasses(method.bandpasses), strict=True)
        ]
        if tables.keys() >= set(columns):
            return np.column_stack([tables[column][grid_mask] for column in columns])
        if self._atlas is None:
            raise DaysideError(
                f"{planet.name} needs the stellar models, which this run does not download. {ST_TB_ADVICE}"
            )
        channels = planet.build_channels(method.bandpasses)
        return np.array(
            [
                self._atlas.compute_temperatures(GRID_TEFF_K[teff_index], GRID_LOGG[logg_index], channels)
                for teff_index, logg_index in np.argwhere(grid_mask)
            ]
        )


def tabulate_host_stars(
    planets: Iterable[PlanetDepths], methods: Iterable[TeffMethod], stars: HostStars
) -> list[TableRow]:
    """The table that lets `planets` be estimated without the atlas. Its rows match by value, not by name.

    A star outside the model grid has no rows. Estimating its planet reports that.
    """
    rows: list[TableRow] = []
    for method, planet in product(methods, planets):
        if is_on_grid(planet.star.teff_k.value, planet.star.logg.value):
            columns = planet.rows, _list_model_inputs(planet, method), *stars.compute_brightness(planet, method)
            rows += [
                {"pl_name": planet.name, **inputs, "st_tb_k": star_k, "st_tb_err_k": error_k}
                for row, inputs, star_k, error_k in zip(*columns, strict=True)
                if row.st_tb_k is None
            ]
    return rows


def _compute_nearest_probabilities(grid: Floats, estimate: Estimate) -> Floats:
    """The probability that each point of `grid` is the nearest to a Gaussian draw of `estimate`."""
    edges = ((grid[1:] + grid[:-1]) / 2 - estimate.value) / max(estimate.error, 1e-12)
    probabilities = np.diff([0, *(math.erfc(-edge / math.sqrt(2)) / 2 for edge in edges), 1])
    probabilities[probabilities < NEGLIGIBLE_PROBABILITY] = 0
    return probabilities / probabilities.sum()


def _list_model_inputs(planet: PlanetDepths, method: TeffMethod) -> list[ModelInputs]:
    return [
        {
            "stellar_model": method.stellar_model,
            "bandpass": band.name if band else "monochromatic",
            "wavelength_um": row.wavelength_um,
            "st_teff": planet.star.teff_k.value,
            "st_teff_err": planet.star.teff_k.error,
            "st_logg": planet.star.logg.value,
            "st_logg_err": planet.star.logg.error,
        }
        for row, band in zip(planet.rows, planet.get_bandpasses(method.bandpasses), strict=True)
    ]


def _make_key(cells: Mapping[str, object]) -> tuple[object, ...]:
    """Numbers are compared at the precision with which the table is written."""
    return tuple(format_cell(cells[name], 7) for name in ModelInputs.__annotations__)
