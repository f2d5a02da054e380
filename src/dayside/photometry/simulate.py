"""Simulated Kepler light curves and basis vectors, as MAST-format files that are flagged as simulated."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from astropy.io import fits
from astropy.table import Table
from scipy import signal

from dayside.archive.fits import SIMULATED_KEYWORD
from dayside.archive.mast import QUARTER_STAMPS, format_basis_vector_name, format_light_curve_name
from dayside.arrays import Floats
from dayside.catalog.system import Planet
from dayside.errors import DaysideError
from dayside.instruments import KEPLER, KEPLER_LONG_CADENCE_D, KEPLER_QUARTERS_BKJD
from dayside.model.parameters import Values
from dayside.model.phase_curve import PhaseCurveModel
from dayside.physics.exposure import FINE_PHASES, ExposureAverage

MODULE_OUTPUT_BY_SEASON = ((17, 2), (7, 2), (19, 2), (9, 2))
"""The spacecraft rolls each quarter, and a star comes back to the same channel each year."""
_CADENCE_ZERO_BKJD = 108.9325
_ELECTRONS_PER_S_AT_12_MAG = 2.2e5
_COLLECTING_S = 1625.35
_READ_NOISE_ELECTRONS = 5000.0
_DOWNLINK_EVERY_D, _DOWNLINK_D = 31.0, 0.8
_EARTH_POINT, _DESATURATION = 8, 32


@dataclass(frozen=True)
class StarNoise:
    """Variability on top of the photon noise, as standard deviations and time scales."""

    red_ppm: float = 60.0
    red_d: float = 3.0
    granulation_ppm: float = 20.0
    granulation_d: float = 0.02
    rotation_ppm: float = 100.0
    rotation_d: float = 24.0
    systematics_ppm: float = 1500.0
    outlier_fraction: float = 1e-3


def write_basis_vectors(output_directory: Path, quarters: Iterable[int]) -> dict[int, Path]:
    """One file per quarter, with only the channel that simulated stars fall on."""
    output_directory.mkdir(parents=True, exist_ok=True)
    paths = {}
    for quarter in quarters:
        cadence, time_bkjd = _list_cadences(quarter)
        columns = {"TIME_MJD": time_bkjd + KEPLER.time_zero_bjd - 2400000.5, "CADENCENO": cadence}
        columns["GAPFLAG"] = np.zeros_like(cadence)
        columns |= {f"VECTOR_{i + 1}": v.astype(np.float32) for i, v in enumerate(_make_basis_vectors(quarter).T)}
        module, output = MODULE_OUTPUT_BY_SEASON[quarter % 4]
        paths[quarter] = output_directory / format_basis_vector_name(quarter)
        extension = {"EXTNAME": f"MODOUT_{module}_{output}", "MODULE": module, "OUTPUT": output}
        _write_fits(paths[quarter], {"QUARTER": quarter}, extension, columns)
    return paths


def write_light_curves(
    output_directory: Path,
    planet: Planet,
    truth: Values | None,
    model: str,
    quarters: Iterable[int],
    seed: int,
    noise: StarNoise = StarNoise(),
    crowding_by_season: tuple[float, ...] = (0.99, 0.96, 0.98, 0.94),
    stellar_spectrum: str = "blackbody",
) -> dict[int, Path]:
    """One long-cadence file per quarter, at the star's Kepler magnitude. With no `truth` the star is alone."""
    if planet.kic is None or planet.sy_kepmag is None:
        raise DaysideError(f"Simulating {planet.pl_name} needs its kic and sy_kepmag.")
    output_directory.mkdir(parents=True, exist_ok=True)
    star_electrons_per_s = _ELECTRONS_PER_S_AT_12_MAG * 10 ** (-0.4 * (planet.sy_kepmag - 12))
    periodic = np.zeros_like(FINE_PHASES)
    if truth is not None:
        periodic += 1e-6 * PhaseCurveModel(planet, KEPLER.name, model, stellar_spectrum).compute_total(truth)
        periodic -= planet.pl_ratror**2 * planet.orbit.compute_transit_coverage(FINE_PHASES * planet.pl_orbper)
    paths = {}
    for quarter in quarters:
        rng = np.random.default_rng([seed, planet.kic, quarter])
        cadence, time_bkjd = _list_cadences(quarter)
        star = ExposureAverage(time_bkjd + KEPLER.time_zero_bjd, KEPLER_LONG_CADENCE_D, planet.orbit)(periodic)
        star += 1e-6 * _draw_variability_ppm(time_bkjd, noise, rng)

        crowdsap = crowding_by_season[quarter % 4]
        host_fraction = 1 / planet.dilution if planet.dilution else crowdsap
        level = star_electrons_per_s * rng.uniform(0.95, 1.05) / host_fraction
        error = np.sqrt(level * _COLLECTING_S + _READ_NOISE_ELECTRONS**2) / _COLLECTING_S
        clean = level * (1 + host_fraction * star) + error * rng.standard_normal(cadence.size)
        clean += error * rng.uniform(8, 30, cadence.size) * (rng.random(cadence.size) < noise.outlier_fraction)
        weights = rng.standard_normal(8) / 2.0 ** np.arange(8)
        systematics = (
            1e-6 * noise.systematics_ppm * level * np.sqrt(cadence.size) * _make_basis_vectors(quarter)[:, :8] @ weights
        )

        quality = np.where(cadence % 146 == 0, _DESATURATION, 0).astype(np.int32)
        clean[quality != 0] -= 20 * error
        downlink = _compute_days_since_downlink(time_bkjd) > _DOWNLINK_EVERY_D - _DOWNLINK_D
        quality[downlink], clean[downlink] = _EARTH_POINT, np.nan
        errors = np.where(downlink, np.nan, error).astype(np.float32)
        columns = {
            "TIME": np.where(downlink, np.nan, time_bkjd),
            "CADENCENO": cadence,
            "SAP_FLUX": (clean + systematics).astype(np.float32),
            "SAP_FLUX_ERR": errors,
            "PDCSAP_FLUX": (clean - (1 - crowdsap) * level).astype(np.float32),
            "PDCSAP_FLUX_ERR": errors,
            "SAP_QUALITY": quality,
        }
        module, output = MODULE_OUTPUT_BY_SEASON[quarter % 4]
        primary = {"OBJECT": f"KIC {planet.kic}", "KEPLERID": planet.kic, "QUARTER": quarter}
        primary |= {"MODULE": module, "OUTPUT": output, "KEPMAG": planet.sy_kepmag}
        extension = {
            "EXTNAME": "LIGHTCURVE",
            "TIMESYS": "TDB",
            "BJDREFI": int(KEPLER.time_zero_bjd),
            "BJDREFF": 0.0,
        }
        extension |= {"TIMEDEL": KEPLER_LONG_CADENCE_D, "CROWDSAP": crowdsap, "FLFRCSAP": 1.0}
        paths[quarter] = output_directory / format_light_curve_name(planet.kic, QUARTER_STAMPS[quarter])
        _write_fits(paths[quarter], primary, extension, columns)
    return paths


def _list_cadences(quarter: int) -> tuple[np.ndarray, Floats]:
    first, last = (round((day - _CADENCE_ZERO_BKJD) / KEPLER_LONG_CADENCE_D) for day in KEPLER_QUARTERS_BKJD[quarter])
    cadence = np.arange(first, last, dtype=np.int32)
    return cadence, _CADENCE_ZERO_BKJD + cadence * KEPLER_LONG_CADENCE_D


def _compute_days_since_downlink(time: Floats) -> Floats:
    return (time - time[0]) % _DOWNLINK_EVERY_D


def _make_basis_vectors(quarter: int) -> Floats:
    """Sixteen orthonormal trends: drifts, thermal settling after each downlink, and slow wander."""
    time = _list_cadences(quarter)[1]
    x = np.linspace(-1, 1, time.size)
    settling = [np.exp(-_compute_days_since_downlink(time) / days) for days in (1.0, 4.0)]
    wander = np.random.default_rng(quarter).standard_normal((11, time.size)).cumsum(axis=1).cumsum(axis=1)
    return np.linalg.qr(np.column_stack([np.ones_like(x), x, x**2, *settling, x**3, *wander]))[0][:, 1:]


def _draw_variability_ppm(time: Floats, noise: StarNoise, rng: np.random.Generator) -> Floats:
    total = noise.rotation_ppm * np.sqrt(2) * np.sin(2 * np.pi * time / noise.rotation_d)
    for sd, days in ((noise.red_ppm, noise.red_d), (noise.granulation_ppm, noise.granulation_d)):
        correlation = np.exp(-KEPLER_LONG_CADENCE_D / days)
        innovations = sd * rng.standard_normal(time.size)
        innovations[1:] *= np.sqrt(1 - correlation**2)
        total += signal.lfilter([1.0], [1.0, -correlation], innovations)
    return total


def _write_fits(path: Path, primary: dict, extension: dict, columns: dict) -> None:
    first = fits.PrimaryHDU()
    first.header.update({"TELESCOP": "Kepler", "MISSION": "Kepler", "OBSMODE": "long cadence", **primary})
    first.header[SIMULATED_KEYWORD] = (True, "simulated by dayside; not an observation")
    table = fits.BinTableHDU(Table(columns))
    table.header.update(extension)
    fits.HDUList([first, table]).writeto(path, overwrite=True)
