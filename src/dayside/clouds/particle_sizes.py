"""Mie curves for each species, and the particle radii that they allow (Morris et al. 2024, section 4.1)."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypedDict

import numpy as np
import pandas as pd

from dayside.clouds.fit import CloudFit, ConstraintColumns, FitColumns, exclude_upper_limit, get_fit_columns
from dayside.clouds.mie import band_averages, read_optical_constants
from dayside.clouds.species import Species, find_species, find_unique_species
from dayside.errors import DaysideError
from dayside.settings.clouds import MieSettings, ParticleSizeSettings

OMEGA_PERCENTILE = 2.5
"""A cloud must reach this percentile of a planet's omega. It may exceed it, since the gas absorbs too."""


class CurveColumns(TypedDict):
    """The columns that identify one Mie curve."""

    species: str
    formula: str
    band: str
    geometric_std: float


class MieRow(CurveColumns):
    radius_um: float
    omega: float
    g: float


class RadiusColumns(TypedDict):
    """A range of radii in which omega > `omega_needed` and |g| < `largest_g`. None if there is no such radius."""

    omega_needed: float
    largest_g: float
    radius_min_um: float | None
    radius_max_um: float | None


class SpeciesRow(CurveColumns, RadiusColumns):
    largest_omega: float
    smallest_g: float
    quoted_radius_um: float
    omega_at_quoted_radius: float


class AllowedRadiusRow(FitColumns, CurveColumns, RadiusColumns, ConstraintColumns):
    allowed: str


def tabulate_mie_curves(settings: MieSettings, optical_files: Mapping[str, Path]) -> list[MieRow]:
    """The rows of mie_curves.csv: omega and g against radius. `optical_files` are the tables of n and k by name."""
    radii_um, bands = settings.radius_um.compute_values(), settings.load_bandpasses()
    table_names = {find_species(name): table_name for name, table_name in settings.optical_tables.items()}
    rows: list[MieRow] = []
    for species in find_unique_species(settings.species):
        constants = read_optical_constants(_find_optical_file(species, table_names.get(species), optical_files))
        for band in bands:
            for geometric_std in settings.geometric_std:
                keys = CurveColumns(
                    species=species.name, formula=species.formula, band=band.name, geometric_std=geometric_std
                )
                omegas, asymmetries = band_averages(constants, band, radii_um, geometric_std)
                for radius_um, omega, g in zip(radii_um, omegas, asymmetries, strict=True):
                    rows.append({**keys, "radius_um": radius_um, "omega": omega, "g": g})
    return rows


def tabulate_species(mie: pd.DataFrame, settings: ParticleSizeSettings) -> list[SpeciesRow]:
    """The rows of mie_species.csv: each curve's extremes, and its first and last bright radius with small |g|."""
    rows: list[SpeciesRow] = []
    for keys, curve in _iterate_curves(mie):
        ranges = _find_allowed_ranges(curve, settings.bright_omega, settings.largest_g)
        log_radius, log_radii = np.log(settings.quoted_radius_um), np.log(curve.radius_um)
        rows.append(
            {
                **keys,
                "largest_omega": curve.omega.max(),
                "smallest_g": curve.g.min(),
                "quoted_radius_um": settings.quoted_radius_um,
                "omega_at_quoted_radius": np.interp(log_radius, log_radii, curve.omega, left=np.nan, right=np.nan),
                "omega_needed": settings.bright_omega,
                "largest_g": settings.largest_g,
                "radius_min_um": ranges[0][0] if ranges else None,
                "radius_max_um": ranges[-1][1] if ranges else None,
            }
        )
    return rows


def tabulate_allowed_radii(mie: pd.DataFrame, fit: CloudFit, largest_g: float) -> list[AllowedRadiusRow]:
    """The rows of allowed_radii.csv: one for each contiguous range of radii, or one that says there is none."""
    band_curves = mie[mie.band == fit.mission]
    if band_curves.empty:
        raise DaysideError(
            f"{fit.planet.pl_name} was observed in the band '{fit.mission}'. Add it to clouds.mie.bands."
        )
    omega_needed = float(np.percentile(fit.draws["omega"], OMEGA_PERCENTILE))
    # The test uses the lower end of omega, on which an upper limit has no information.
    constraint = exclude_upper_limit(fit.get_constraint("omega"))
    rows: list[AllowedRadiusRow] = []
    for keys, curve in _iterate_curves(band_curves):
        ranges: Sequence[tuple[float | None, float | None]] = _find_allowed_ranges(curve, omega_needed, largest_g)
        for radius_min_um, radius_max_um in ranges or [(None, None)]:
            rows.append(
                {
                    **get_fit_columns(fit),
                    **keys,
                    "omega_needed": omega_needed,
                    "largest_g": largest_g,
                    "allowed": "yes" if ranges else "no",
                    "radius_min_um": radius_min_um,
                    "radius_max_um": radius_max_um,
                    "constraint": constraint,
                    "upper_limit_95": None,
                }
            )
    return rows


def tabulate_particle_sizes(
    mie: pd.DataFrame, fits: Sequence[CloudFit], settings: ParticleSizeSettings
) -> dict[str, Sequence[RadiusColumns]]:
    """The tables `species` and `radii`, the latter for all of `fits`."""
    radii = [row for fit in fits for row in tabulate_allowed_radii(mie, fit, settings.largest_g)]
    return {"species": tabulate_species(mie, settings), "radii": radii}


def _iterate_curves(mie: pd.DataFrame) -> Iterator[tuple[CurveColumns, pd.DataFrame]]:
    groups = mie.groupby(["species", "formula", "band", "geometric_std"], sort=False)
    for (species, formula, band, geometric_std), curve in groups:
        yield CurveColumns(species=species, formula=formula, band=band, geometric_std=geometric_std), curve


def _find_allowed_ranges(curve: pd.DataFrame, omega_needed: float, largest_g: float) -> list[tuple[float, float]]:
    is_allowed = ((curve.omega > omega_needed) & (curve.g.abs() < largest_g)).to_numpy()
    starts, stops = np.flatnonzero(np.diff(is_allowed, prepend=False, append=False)).reshape(-1, 2).T
    radii_um = curve.radius_um.to_numpy()
    return list(zip(radii_um[starts], radii_um[stops - 1], strict=True))


def _find_optical_file(species: Species, table_name: str | None, optical_files: Mapping[str, Path]) -> Path:
    stems = [Path(name).stem for name in optical_files]
    candidates = [stem for stem in stems if stem.split("_")[0] == species.formula]
    if (table_name := table_name or species.optical_table) not in candidates:
        raise DaysideError(
            f"'{table_name}' is not an optical table of {species.name}. Choose from: {', '.join(candidates)}."
        )
    return optical_files[f"{table_name}.dat"]
