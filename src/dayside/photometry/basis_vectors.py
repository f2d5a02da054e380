"""Detrending SAP flux with Kepler's cotrending basis vectors, as lightkurve's CBVCorrector does."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dayside.archive.fits import SIMULATED_KEYWORD, open_fits
from dayside.arrays import Floats
from dayside.errors import DaysideError
from dayside.instruments import KEPLER_LONG_CADENCE_D
from dayside.photometry.readers.table import convert_to_float64
from dayside.photometry.segment import Segment

if TYPE_CHECKING:
    from astropy.io.fits import FITS_rec, HDUList

_CLIP_SIGMA = 5.0
_CLIP_ITERATIONS = 5
_MODULES = [module for module in range(2, 25) if module not in (5, 21)]


@dataclass(frozen=True)
class BasisVectors:
    cadence_number: NDArray[np.int64]
    vectors: Floats
    """One column per vector."""
    simulated: bool
    file_name: str


def is_basis_vector_file(path: Path) -> bool:
    return "_lcbv.fit" in path.name.lower()


def index_by_quarter(paths: Iterable[Path]) -> dict[int, Path]:
    """Each file's quarter comes from its header, never from its name."""
    quarters = {}
    for path in paths:
        with open_fits(path) as file:
            if "QUARTER" not in file[0].header:
                raise DaysideError(f"{path} is not a file of Kepler basis vectors: it has no QUARTER.")
            quarters[file[0].header["QUARTER"]] = path
    return quarters


def find_basis_vectors(segment: Segment, paths: Mapping[int, Path], count: int) -> BasisVectors | None:
    """The first `count` vectors for `segment`, from `paths` by quarter. None if its channel has none."""
    if (
        segment.sap_flux is None
        or segment.module_output is None
        or segment.cadence_number is None
        or abs(segment.cadence_d / KEPLER_LONG_CADENCE_D - 1) > 0.01
    ):
        raise DaysideError(
            f"Basis vectors apply to Kepler's long-cadence SAP files, and {segment.name} is not one. "
            "Leave out that file or the vectors."
        )
    if segment.number is None or segment.number not in paths:
        raise DaysideError(
            f"{segment.name} is from quarter {segment.number}, but there are basis vectors only for quarter "
            f"{', '.join(map(str, sorted(paths)))}."
        )
    return read_basis_vectors(paths[segment.number], segment.module_output, count)


def read_basis_vectors(path: Path, module_output: tuple[int, int], count: int) -> BasisVectors | None:
    """The first `count` vectors of one detector channel, or None where the channel has none."""
    with open_fits(path) as file:
        table = _get_channel_table(file, *module_output)
        if table is None or len(table) == 0:
            return None
        vectors = np.column_stack([convert_to_float64(table[f"VECTOR_{i + 1}"]) for i in range(count)])
        cadence_number = np.array(table["CADENCENO"], dtype=np.int64)
        simulated = bool(file[0].header.get(SIMULATED_KEYWORD))
    usable = np.isfinite(vectors).all(axis=1)
    return (
        BasisVectors(cadence_number[usable], vectors[usable], simulated, path.name) if vectors[usable].any() else None
    )


def _get_channel_table(file: HDUList, module: int, output: int) -> FITS_rec | None:
    name = f"MODOUT_{module}_{output}"
    # A search by name parses every header on the way, so the channel's index in MAST's files is tried first.
    with suppress(IndexError, ValueError):
        if (extension := file[4 * _MODULES.index(module) + output]).name == name:
            return extension.data
    return file[name].data if name in file else None


def cotrend(flux: Floats, error: Floats, vectors: Floats, alpha: float, is_fitted: NDArray[np.bool_]) -> Floats:
    """Subtract a ridge regression on the vectors and a constant, made on the `is_fitted` cadences.

    The prior on each coefficient has the width median(error) / sqrt(alpha). Clipped cadences stay in the result.
    """
    design = np.column_stack([vectors, np.ones_like(flux)])
    ridge = np.eye(design.shape[1]) * alpha / np.median(error) ** 2
    kept = is_fitted.copy()
    for _ in range(_CLIP_ITERATIONS):
        weighted = design[kept] / error[kept, None] ** 2
        trend = design @ np.linalg.lstsq(weighted.T @ design[kept] + ridge, weighted.T @ flux[kept])[0]
        kept &= _find_unclipped(flux - trend)  # like lightkurve, judged among all cadences each time
    return flux - (trend - np.median(trend))


def _find_unclipped(residual: Floats) -> NDArray[np.bool_]:
    from astropy.stats import sigma_clip

    return ~np.ma.getmaskarray(sigma_clip(residual, sigma=_CLIP_SIGMA))
