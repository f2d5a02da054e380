"""From a `RawTable` to one sorted `Segment`, without rows that are flagged, filled or timeless."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from dayside.archive.fits import SIMULATED_KEYWORD
from dayside.arrays import Floats
from dayside.errors import DaysideError
from dayside.instruments import Instrument
from dayside.photometry.columns import FLUX_ROLES
from dayside.photometry.provenance import DropReason
from dayside.photometry.readers.table import RawTable, convert_to_int64
from dayside.photometry.segment import MIN_SEGMENT_ROWS, Segment

_LONGEST_CADENCE_D = 0.05
_FILL_VALUES = (0.0, -1.0, *(sign * x for sign in (-1, 1) for x in (99, 99.9, 99.99, 99.999, 999, 9999, 99999, 999999)))
_SHORTEST_CONSTANT_RUN = 6


def build_segment(table: RawTable, instrument: Instrument, time_bjd: Floats) -> Segment:
    """Every row of `table`, with the flux that it prefers and the metadata in its header."""
    columns = table.columns
    role = next(role for role in FLUX_ROLES if role in columns)
    flux, flux_error = columns[role], columns.get("flux_error", columns.get(f"{role}_error"))
    if role != "flux":
        flux_error = columns.get(f"{role}_error", flux_error)
    if re.search(r"(?<![a-z])mag(nitude)?s?(?![a-z])", table.column_names.get(role, "").lower()):
        flux = 10 ** (-0.4 * (np.where(find_fill_values(flux), np.nan, flux) - np.nanmedian(flux)))
        flux_error = None if flux_error is None else 0.4 * np.log(10) * flux * flux_error
    # The flux may be one of the pipeline's columns by default, by the user's choice or by lightkurve's.
    names = table.column_names
    kinds = [kind for kind in ("pdcsap", "sap") if kind == role or (kind in names and names[kind] == names[role])]
    origin = kinds[0] if kinds else table.get_text("FLUX_ORIGIN").lower().removesuffix("_flux")
    module, output = table.get_number("MODULE"), table.get_number("OUTPUT")
    number = table.get_number(instrument.segment_keyword)
    return Segment(
        name=table.name,
        source=table.name,
        mission=instrument,
        time_bjd=time_bjd,
        flux=flux,
        flux_error=flux_error,
        flux_kind=table.flux_kind or {"pdcsap": "PDCSAP", "sap": "SAP"}.get(origin, "as given"),
        sap_flux=columns.get("sap"),
        sap_error=columns.get("sap_error"),
        cadence_number=convert_to_int64(columns["cadence"]) if "cadence" in columns else None,
        star_id=next((int(value) for value in map(table.get_number, instrument.star_keywords) if value), None),
        number=None if number is None else int(number),
        has_pipeline_header=number is not None or table.get_number("CAMPAIGN") is not None,
        module_output=(int(module), int(output)) if module and output else None,
        crowdsap=table.get_number("CROWDSAP") or 1.0,
        simulated=bool(table.header.get(SIMULATED_KEYWORD)),
    )


def select_valid_rows(table: RawTable, segment: Segment, dropped_rows: Counter[DropReason]) -> NDArray[np.int64]:
    """The indices of the rows to keep, in order of time. The others are added to `dropped_rows`."""
    time_bjd = segment.time_bjd
    has_time = np.isfinite(time_bjd)
    quality = convert_to_int64(table.columns.get("quality", np.zeros_like(time_bjd)))
    is_flagged = has_time & ((quality & segment.mission.bad_quality_bits != 0) | table.is_flagged)
    rows = np.flatnonzero(has_time & ~is_flagged)
    _check_stitching(segment.name, time_bjd[rows])
    rows = rows[np.argsort(time_bjd[rows], kind="stable")]
    if (repeats := np.flatnonzero(np.diff(time_bjd[rows]) == 0)).size:
        raise DaysideError(
            f"{segment.name} has BJD {time_bjd[rows[repeats[0]]]:.5f} more than once. "
            "Remove the repeated rows, or save the times with more decimals."
        )
    is_filled = find_fill_values(segment.flux[rows])
    dropped_rows.update(table.dropped_rows)
    dropped_rows[DropReason.NO_TIME] += int(np.sum(~has_time))
    dropped_rows[DropReason.QUALITY_FLAG] += int(is_flagged.sum())
    dropped_rows[DropReason.FILL_VALUE] += int(is_filled.sum())
    return rows[~is_filled]


def find_fill_values(flux: Floats) -> NDArray[np.bool_]:
    """Values that stand for missing data: a sentinel outside the data's range, or a constant run amid noise."""
    is_sentinel = np.isin(flux, _FILL_VALUES)
    measured = flux[np.isfinite(flux) & ~is_sentinel]
    if not measured.size:
        return is_sentinel
    low, high = np.quantile(measured, [0.01, 0.99])
    is_filled = is_sentinel & ((flux < 2 * low - high) | (flux > 2 * high - low) | ((flux <= 0) & (low > 0)))

    starts = np.flatnonzero(np.diff(flux, prepend=np.nan) != 0)
    lengths = np.diff(starts, append=flux.size)
    is_long = lengths >= _SHORTEST_CONSTANT_RUN
    # Coarsely rounded data repeat by chance, and noiseless data throughout.
    if is_long.any() and np.mean(lengths > 1) < 0.03 and 2 * lengths[is_long].sum() < flux.size:
        is_filled |= np.repeat(is_long, lengths)
    return is_filled


def _check_stitching(name: str, time_bjd: Floats) -> None:
    """Refuse series that were concatenated but cover the same dates, which sorting would hide."""
    edges = np.concatenate([[0], np.flatnonzero(np.diff(time_bjd) < 0) + 1, [time_bjd.size]])
    runs = [time_bjd[edges[i] : edges[i + 1]] for i in np.flatnonzero(np.diff(edges) >= MIN_SEGMENT_ROWS)]
    # Rows sorted by phase also ascend in runs, but by a whole orbit at a step.
    series = [run for run in runs if np.median(np.diff(run)) < _LONGEST_CADENCE_D]
    if len(series) < 2:
        return
    stretches = [part for run in series for part in np.split(run, np.flatnonzero(np.diff(run) > 0.5) + 1)]
    for earlier, later in pairwise(sorted(stretches, key=lambda part: part[0])):
        if later[0] < earlier[-1]:
            raise DaysideError(
                f"{name} joins series that overlap in time from BJD {later[0]:.1f}, so the same light would count "
                "twice. Keep one cadence and one pipeline for each date."
            )
