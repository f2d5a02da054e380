"""Random systems and surfaces for the injections."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from dayside.analysis.calibration.simulator import INSOLATION, LATITUDES, LONGITUDES, Band, Surface
from dayside.catalog.system import Planet
from dayside.errors import DaysideError
from dayside.radiation import load_bandpass
from dayside.settings.experiments import SurfaceRanges, SystemRanges

SHAPES = ("lambert", "two-hemisphere", "offset", "half-cloudy")

_RESONANCES = np.array([1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 3 / 2, 2, 3])
_RESONANCE_WIDTH = 0.03
_SOLAR_AXIS_RATIO_AT_ONE_DAY = 4.208
_MIN_AXIS_RATIO = 2.5
_MAX_ATTEMPTS = 1000
_ATLAS_LOGG = np.arange(3.0, 5.1, 0.5)
_RELATIVE_ERRORS = {"pl_ratror": 0.015, "pl_ratdor": 0.03, "pl_bmassj": 0.1, "st_teff": 0.015}


def draw_system(ranges: SystemRanges, avoided_periods_d: Sequence[float], rng: np.random.Generator) -> Planet:
    """A hot Jupiter, log-uniform in each range, at a period that is no harmonic of `avoided_periods_d`."""
    for _ in range(_MAX_ATTEMPTS):
        columns = {name: float(np.exp(rng.uniform(*np.log(bounds)))) for name, bounds in sorted(ranges)}
        period_d = columns["pl_orbper"]
        axis_ratio = _SOLAR_AXIS_RATIO_AT_ONE_DAY * (columns["st_mass"] * period_d**2) ** (1 / 3) / columns["st_rad"]
        detuning = np.abs(period_d / np.outer(avoided_periods_d, _RESONANCES) - 1)
        if axis_ratio > _MIN_AXIS_RATIO and np.all(detuning > _RESONANCE_WIDTH):
            break
    else:
        raise DaysideError(
            f"The calibration's `systems` ({ranges}) hold no planet with a/R* over {_MIN_AXIS_RATIO} whose period "
            f"avoids the harmonics of the star's own planets, {list(avoided_periods_d)} d. Widen the ranges."
        )
    impact = rng.uniform(0, 0.7)
    chord = np.sqrt(((1 + columns["pl_ratror"]) ** 2 - impact**2) / (axis_ratio**2 - impact**2))
    return Planet(
        "Injected planet",
        pl_tranmid=2455000 + rng.uniform(0, period_d),
        pl_trandur=24 * period_d / np.pi * np.arcsin(chord),
        pl_ratdor=axis_ratio,
        pl_imppar=impact,
        **columns,  # type: ignore[arg-type]
    )


def draw_catalog_row(planet: Planet, rng: np.random.Generator) -> Planet:
    """`planet` as a catalogue would list it: with typical errors, and values that are wrong by that much."""
    errors = {column: fraction * getattr(planet, column) for column, fraction in _RELATIVE_ERRORS.items()}
    values = {column: rng.normal(getattr(planet, column), error) for column, error in errors.items()}
    return replace(planet, errors=errors, **values)


def draw_surface(shape: str, ranges: SurfaceRanges, irradiation_k: float, rng: np.random.Generator) -> Surface:
    """A surface of one of `SHAPES`, which docs/calibration.md describes. `irradiation_k` is T* sqrt(R*/a)."""
    day_k = irradiation_k * rng.uniform(*ranges.t_day_ratio)
    night_ratio, offset = rng.uniform(*ranges.night_day_ratio), np.radians(rng.uniform(*ranges.offset_deg))
    albedo = np.full_like(INSOLATION, 1.5 * rng.uniform(*ranges.geometric_albedo))
    if shape == "lambert":
        temperature = np.ones_like(INSOLATION)
    elif shape == "two-hemisphere":
        temperature = np.where(INSOLATION > 0, 1.0, night_ratio)
    else:
        heating = np.cos(LATITUDES) * np.maximum(np.cos(LONGITUDES - offset * (shape == "offset")), 0)
        temperature = (night_ratio**4 + (1 - night_ratio**4) * heating) ** 0.25
    if shape == "half-cloudy":
        albedo = albedo * (offset > LONGITUDES)
    elif shape != "lambert":
        albedo = albedo * rng.random()  # most real daysides are dark
    return Surface(albedo, temperature * day_k / Surface(albedo, temperature).day_night_temperatures_k[0])


def read_band(mission: str, atlas_path: Path, logg: float) -> Band:
    """The mission's band, with the spectrum of a Castelli & Kurucz (2004) file interpolated to `logg`.

    Only the tabulated response comes from the package, and none of its stellar model.
    """
    from astropy.io import fits  # slow to import

    table = fits.getdata(atlas_path, memmap=False)
    weights = [np.interp(logg, _ATLAS_LOGG, row) for row in np.eye(_ATLAS_LOGG.size)]
    flux = weights @ np.array([table[f"g{10 * node:02.0f}"] for node in _ATLAS_LOGG], dtype=float)
    wavelength_m, bandpass = 1e-10 * table["WAVELENGTH"].astype(float), load_bandpass(mission)
    response = np.interp(1e6 * wavelength_m, bandpass.wavelength_um, bandpass.response, left=0, right=0)
    in_band = slice(np.flatnonzero(response)[0] - 1, np.flatnonzero(response)[-1] + 2)
    radiance = 1e7 * flux / np.pi  # from erg s^-1 cm^-2 angstrom^-1 at the surface
    return Band(wavelength_m[in_band], response[in_band], radiance[in_band])
