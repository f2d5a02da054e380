"""Real photometry without the star's own planets."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from celerite2 import GaussianProcess
from celerite2.terms import Matern32Term

from dayside.arrays import Floats
from dayside.catalog.system import Planet
from dayside.photometry.injection import remove_transits
from dayside.photometry.segment import MIN_SEGMENT_ROWS, Segment
from dayside.photometry.sources import Photometry, read_photometry
from dayside.scatter import estimate_point_to_point_sd
from dayside.settings.experiments import StarSettings, TransitSettings

_HARMONICS = np.arange(1, 4)
_INGRESS_FRACTION = 0.12


class Residuals(NamedTuple):
    photometry: Photometry
    removed_periods_d: list[float]


def read_residuals(paths: Iterable[Path], star: StarSettings, own_planet: Planet | None = None) -> Residuals:
    """The star's photometry, with the transits of `star.transits` and `own_planet` cut out.

    The phase curves of `own_planet`, and of each transit that has `eclipse_h`, are subtracted.
    """
    transits = list(star.transits)
    if own_planet:
        period_d, epoch_bjd, duration_h = own_planet.pl_orbper, own_planet.pl_tranmid, own_planet.pl_trandur
        masked_h = 1.2 * duration_h + 0.5
        transits += [
            TransitSettings(period_d=period_d, midpoint_bjd=epoch_bjd, masked_h=masked_h, eclipse_h=duration_h)
        ]
    photometry = remove_transits(read_photometry(paths, own_planet, star.mission), map(dict, transits))
    for transit in transits:
        if transit.eclipse_h:
            photometry = remove_phase_curve(photometry, transit.period_d, transit.midpoint_bjd, transit.eclipse_h / 24)
    return Residuals(photometry, [transit.period_d for transit in transits])


def remove_phase_curve(photometry: Photometry, period_d: float, transit_bjd: float, eclipse_d: float) -> Photometry:
    """Subtract three harmonics and a trapezoidal eclipse. A Gaussian process keeps spots from leaking into the fit."""

    def build_columns(time_bjd: Floats) -> Floats:
        phase = (time_bjd - transit_bjd) / period_d % 1
        angles = 2 * np.pi * np.outer(phase, _HARMONICS)
        eclipse = np.clip((0.5 - np.abs(phase - 0.5) * period_d / eclipse_d) / _INGRESS_FRACTION, 0, 1)
        return np.column_stack([np.cos(angles), np.sin(angles), eclipse])

    products = []
    for segment in _select_usable(segment.select(np.isfinite(segment.flux)) for segment in photometry.segments):
        time, flux = segment.time_bjd, segment.flux / np.median(segment.flux) - 1
        kernel = Matern32Term(sigma=flux.std(), rho=period_d)
        process = GaussianProcess(kernel, time - time[0], yerr=estimate_point_to_point_sd(flux))
        columns = np.column_stack([build_columns(time), flux])
        products.append(columns.T @ process.apply_inverse(columns))
    gram = np.sum(products, axis=0)
    coefficients = np.linalg.lstsq(gram[:-1, :-1], gram[:-1, -1])[0]
    return add_signal(photometry, lambda time_bjd, _: -1e6 * build_columns(time_bjd) @ coefficients)


def add_signal(photometry: Photometry, compute_ppm: Callable[[Floats, float], Floats]) -> Photometry:
    """Multiply the flux by one plus `compute_ppm(time_bjd, exposure_d)`. Basis-vector detrending is turned off."""
    segments = [
        replace(
            segment, flux=segment.flux * (1 + 1e-6 * compute_ppm(segment.time_bjd, segment.cadence_d)), crowdsap=1.0
        )
        for segment in photometry.segments
    ]
    return replace(photometry, segments=segments, basis_vector_files={}, injected=True)


def select_stretch(photometry: Photometry, observed_d: float, rng: np.random.Generator) -> Photometry:
    """Consecutive rows from a random start, whose exposures sum to `observed_d`, or all rows if they sum to less."""
    start_d = rng.uniform(0, max(count_observed_days(photometry.segments) - observed_d, 0))
    segments = []
    for segment in photometry.segments:
        elapsed_d = segment.cadence_d * np.arange(segment.time_bjd.size) - start_d
        segments.append(segment.select((elapsed_d >= 0) & (elapsed_d < observed_d)))
        start_d -= count_observed_days([segment])
    return replace(photometry, segments=_select_usable(segments))


def count_observed_days(segments: Sequence[Segment]) -> float:
    return sum(segment.cadence_d * segment.time_bjd.size for segment in segments)


def _select_usable(segments: Iterable[Segment]) -> list[Segment]:
    return [segment for segment in segments if segment.time_bjd.size >= MIN_SEGMENT_ROWS]
