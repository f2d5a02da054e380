"""Decides whether the photometry shows the table's planet, and refuses it with the cause where it does not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter1d

from dayside.analysis.orbit.model import Transit
from dayside.analysis.orbit.search import (
    SIGNIFICANCE,
    Candidate,
    DepthScan,
    compute_period_tolerance,
    compute_prediction_error_d,
    get_table_transit,
    scan_depths,
    search_ephemeris,
    search_nearby_periods,
    select_best_stretch,
)
from dayside.analysis.orbit.series import FluxSeries
from dayside.analysis.orbit.timing import average_by_group
from dayside.analysis.orbit.windows import TransitWindows
from dayside.arrays import Floats
from dayside.catalog.system import Planet
from dayside.errors import DaysideError

_MIN_DEPTH = 0.1
"""In units of the table's transit. Dilution makes a transit a few times too shallow, but not ten times."""
_MAX_ECLIPSE_DEPTH = 0.6
_MISSING_DEPTH = 0.3
"""A transit is missing if it is under this fraction of the others, and significantly shallower."""
_MAX_MISSING_FRACTION = 0.25
_MAX_PERIOD_MULTIPLE = 10
_MIN_EXPECTED_SIGNAL_TO_NOISE = 15.0
_OTHER_DIP_SIGNAL_TO_NOISE = 8.0
_OTHER_PLANETS = "If the star has other transiting planets, add their rows to the table, so that they are masked."


class Detection(NamedTuple):
    transit: Transit
    """The search's ephemeris, with the table's shape."""
    warnings: list[str]


def locate_transits(series: FluxSeries, planet: Planet, segment_names: Sequence[str]) -> Detection | None:
    """A first ephemeris, or None where the data do not cover the transits or are too noisy to show them.

    Raises:
        DaysideError: The data, or one segment, contradict the table's period or are of another star.
    """
    table = get_table_transit(planet)
    scan = scan_depths(series, table)
    if not scan.time_bjd.size:
        return None
    # Coverage uses the white noise, since transits folded on a wrong period inflate the red noise.
    is_covered = _is_prediction_covered(scan, planet)
    scan = scan.rescale_weights(search_ephemeris(scan, planet).transit)
    candidate = search_ephemeris(scan, planet)
    transit = candidate.transit

    # Where the predicted transit is unobserved, the strongest dip may be the eclipse.
    min_depth = _MIN_DEPTH if is_covered else _MAX_ECLIPSE_DEPTH
    _check_nearby_periods(scan, transit, planet, min_depth)
    if not (candidate.is_significant and candidate.depth > min_depth):
        if not is_covered:
            return None
        depth_ppm = table.compute_deficit_ppm(np.zeros(1), planet.duration_d / 100)[0]
        fault = f"the table predicts transits of {depth_ppm:.0f} ppm every {table.period_d:g} d"
        raise _build_refusal(f"{fault}, and no orbital phase shows them", planet)

    _check_segments(scan.select_transits(transit), planet, segment_names)
    if period_fault := _diagnose_period(scan, candidate):
        raise _build_refusal(period_fault, planet)
    offsets = TransitWindows.from_series(series, transit).compute_offsets(transit) / planet.duration_d
    if not (np.any(offsets < -0.4) and np.any(offsets > 0.4)):
        return None  # ingress or egress alone cannot separate the epoch from the duration
    return Detection(transit, _warn_of_other_dips(scan, candidate))


def _build_refusal(fault: str, planet: Planet) -> DaysideError:
    return DaysideError(
        f"The ephemeris of {planet.pl_name} does not fit: {fault}. Check pl_orbper, pl_ratror, the time system "
        f"(--mission), and that the files are of this star. {_OTHER_PLANETS}"
    )


def _is_prediction_covered(scan: DepthScan, planet: Planet) -> bool:
    """Whether the table's transit would be detected at every time that its ephemeris allows."""
    table = get_table_transit(planet)
    error_d = compute_prediction_error_d(planet, float(np.mean(scan.time_bjd)))
    reach_d = table.period_d if "pl_tranmid" in planet.estimated else 3 * error_d + scan.step_d
    weight = scan.fold(table)[1]
    is_allowed = np.abs(np.fft.fftfreq(weight.size)) * table.period_d <= reach_d
    return bool(weight[is_allowed].min() > _MIN_EXPECTED_SIGNAL_TO_NOISE**2)


def _compute_reference_depth(depth: Floats, error: Floats) -> float:
    """The depth of the transits that are present. The table's is the limit, since a deeper dip may be another's."""
    rows = is_detected if (is_detected := depth > SIGNIFICANCE * error).any() else slice(None)
    return min(float(np.average(depth[rows], weights=error[rows] ** -2)), 1.0)


def _find_missing(depth: Floats, error: Floats) -> NDArray[np.bool_]:
    reference = _compute_reference_depth(depth, error)
    return (depth < _MISSING_DEPTH * reference) & (reference - depth > SIGNIFICANCE * error)


def _has_all_transits(transits: DepthScan) -> bool:
    if not transits.depth.size:
        return False
    testable_count = np.sum(_compute_reference_depth(transits.depth, transits.error) > SIGNIFICANCE * transits.error)
    return bool(_find_missing(transits.depth, transits.error).sum() <= _MAX_MISSING_FRACTION * testable_count)


def _check_nearby_periods(scan: DepthScan, transit: Transit, planet: Planet, min_depth: float) -> None:
    """Refuse a period that is slightly wrong, whose fold would give a smeared transit."""
    if (nearby := search_nearby_periods(scan, transit)) is None:
        return
    if abs(nearby.period_d / planet.pl_orbper - 1) > compute_period_tolerance(planet):
        # Its period is too rough to be continued beyond the stretch that it was found in.
        transits = select_best_stretch(scan, transit.period_d).select_transits(nearby)
        if np.sum(transits.depth > min_depth) >= 2 and _has_all_transits(transits):
            fault = f"transits recur about every {nearby.period_d:.4g} d, and pl_orbper is {planet.pl_orbper:.7g}"
            raise _build_refusal(fault, planet)


def _check_segments(transits: DepthScan, planet: Planet, segment_names: Sequence[str]) -> None:
    """Refuse a segment without transits where the others have all of theirs."""
    segments, depth, error = average_by_group(transits.depth, transits.error, transits.segment)
    empty_segments = segments[_find_missing(depth, error)]
    if empty_segments.size and _has_all_transits(transits.select(~np.isin(transits.segment, empty_segments))):
        names = ", ".join(segment_names[index] for index in empty_segments)
        raise DaysideError(
            f"{names} does not fit {planet.pl_name}: the transits of the other files, continued with their period, are "
            "absent from it. Is it of another star, or in another time system?"
        )


def _diagnose_period(scan: DepthScan, candidate: Candidate) -> str | None:
    transit = candidate.transit
    transits = scan.select_transits(transit)
    is_complete = _has_all_transits(transits)
    depth, weight = scan.fold(transit)
    is_transit = (depth > _MAX_ECLIPSE_DEPTH * candidate.depth) & (depth**2 * weight > SIGNIFICANCE**2)
    max_multiple = min(_MAX_PERIOD_MULTIPLE, int(transit.period_d / transit.shape.duration_d / 1.5))
    for multiple in range(max_multiple, 1, -1):
        if is_complete and is_transit[np.round(np.arange(1, multiple) * depth.size / multiple).astype(int)].all():
            return (
                f"there is a second transit in each orbit, as if pl_orbper were {multiple} times the true period "
                f"(pl_orbper={transit.period_d / multiple:.7g})"
            )
    for multiple, fraction_name in ((2, "half"), (3, "a third of")):
        groups = transit.compute_numbers(transits.time_bjd) % multiple
        labels, depth, error = average_by_group(transits.depth, transits.error, groups)
        is_missing = _find_missing(depth, error)
        is_present = np.isin(groups, labels[~is_missing])
        if is_missing.sum() == multiple - 1 and _has_all_transits(transits.select(is_present)):
            return (
                f"one predicted transit in {multiple} occurs, as if pl_orbper were {fraction_name} the true period "
                f"(pl_orbper={transit.period_d * multiple:.7g})"
            )
    if not is_complete:
        return f"many of the transits that a period of {transit.period_d:.7g} d predicts are missing"
    return None


def _warn_of_other_dips(scan: DepthScan, candidate: Candidate) -> list[str]:
    """Transit-like dips that do not recur with the planet's period, as an undeclared planet's would not."""
    folded_depth = scan.fold(candidate.transit)[0]
    depth = scan.depth - folded_depth[scan.compute_phase_bins(candidate.transit)]
    score = depth / scan.error
    is_peak = score == maximum_filter1d(score, 2 * round(scan.reach_d / scan.step_d) + 1)
    is_clear = np.abs(candidate.transit.compute_offsets(scan.time_bjd)) > scan.reach_d
    is_dip = is_peak & is_clear & (score > _OTHER_DIP_SIGNAL_TO_NOISE) & (depth > _MISSING_DEPTH * candidate.depth)
    if is_dip.sum() < 2:
        return []
    return [
        f"The light curve has {is_dip.sum()} transit-like dips that are not this planet's, the first at BJD "
        f"{scan.time_bjd[is_dip].min():.2f}. {_OTHER_PLANETS}"
    ]
