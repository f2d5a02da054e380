"""Cloud edges: where a planet's equatorial temperature crosses a stability curve (Morris et al. 2024, 4.1).

The map has no vertical structure, so it is assumed to hold at the cloud's pressure. Longitudes are in degrees east
of the substellar point. Everything is computed draw by draw. `stability` is the table stability_curves.csv.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from dayside.arrays import Array, Floats
from dayside.clouds.fit import (
    CloudFit,
    ConstraintColumns,
    exclude_upper_limit,
    get_fit_columns,
    get_temperature_constraint,
    has_cloud_edges,
)
from dayside.physics.thermal import compute_temperature_map
from dayside.results.constraints import Constraint, compute_upper_limit

type EdgeRow = Mapping[str, object]
"""`FitColumns`, the table's keys, a column for each of `PERCENTILES`, and `ConstraintColumns`."""

LIMB_DEG = 90.0
PERCENTILES = {"lower_95": 2.5, "lower": 16, "median": 50, "upper": 84, "upper_95": 97.5}
EDGE_LONGITUDES = {"west": ("x1_deg",), "east": ("x2_deg",), "mean": ("x1_deg", "x2_deg")}
"""The fitted longitudes on which each value of the column `edge` depends."""

EDGE = "edge"
NO_EDGE_PREFIX = "no cloud edge: "
TOO_HOT = f"{NO_EDGE_PREFIX}too hot"
TOO_COLD = f"{NO_EDGE_PREFIX}too cold"
HOMOGENEOUS = f"{NO_EDGE_PREFIX}homogeneous model"
UNCONSTRAINED = "not constrained"

_NO_CONSTRAINT = ConstraintColumns(constraint=None, upper_limit_95=None)


def compute_equator_temperature_k(draws: Mapping[str, Array], irradiation_k: Array, longitude_deg: Array) -> Floats:
    """The map's temperature on the equator, for `draws` of c11, f and hotspot_east_deg. All arguments broadcast."""
    hotspot = np.radians(draws["hotspot_east_deg"])
    return irradiation_k * compute_temperature_map(np.radians(longitude_deg), 0.0, draws["c11"], draws["f"], hotspot)


def predict_edges_deg(draws: Mapping[str, Array], irradiation_k: Array, condensation_k: Array) -> tuple[Floats, Floats]:
    """The western and eastern end of the dayside strip that is hotter than `condensation_k`.

    They are the two limbs if the dayside is clear, and equal if it is overcast. A hot spot on the nightside
    can clear both limbs and not the middle: the strip is then the one on the hot spot's side.
    """
    hotspot_deg = draws["hotspot_east_deg"]
    # Along the equator the map is mean + amplitude cos(longitude - hot spot), wherever that is above 0 K.
    mean_k = compute_equator_temperature_k(draws, irradiation_k, hotspot_deg + 90)
    amplitude_k = np.maximum(compute_equator_temperature_k(draws, irradiation_k, hotspot_deg) - mean_k, 1e-9)
    half_width_deg = np.degrees(np.arccos(np.clip((condensation_k - mean_k) / amplitude_k, -1, 1)))
    west, east = np.clip([hotspot_deg - half_width_deg, hotspot_deg + half_width_deg], -LIMB_DEG, LIMB_DEG)
    return west, east


def is_partly_cloudy(west_deg: Array, east_deg: Array) -> Array:
    return (east_deg > west_deg) & (east_deg - west_deg < 2 * LIMB_DEG)


def compute_edge_temperatures_k(fit: CloudFit) -> dict[str, Floats]:
    """Draws of the map's temperature at the fitted `west` and `east` edge, and of their `mean`."""
    irradiation_k = _compute_irradiation_k(fit)
    west, east = (compute_equator_temperature_k(fit.draws, irradiation_k, fit.draws[x]) for x in ("x1_deg", "x2_deg"))
    return {"west": west, "east": east, "mean": (west + east) / 2}


def compute_saturation_pressure_bar(curve: pd.DataFrame, temperature_k: Floats) -> Floats:
    """The lowest pressure at which one species' `curve` reaches each temperature: 0 or inf beyond its range."""
    # A curve can turn over at high pressure, where other molecules take up the species' atoms.
    rising = curve[curve.temperature_k >= curve.temperature_k.cummax()]
    log_pressure = np.log(rising.pressure_bar)
    return np.exp(np.interp(temperature_k, rising.temperature_k, log_pressure, left=-np.inf, right=np.inf))


def tabulate_edge_temperatures(fit: CloudFit) -> list[EdgeRow]:
    """The rows of edge_temperatures.csv. One cloud at one pressure needs `east minus west` consistent with zero."""
    if not has_cloud_edges(fit):
        percentiles = _compute_percentiles("temperature_{}_k")
        return [{**get_fit_columns(fit), "status": HOMOGENEOUS, "edge": None, **percentiles, **_NO_CONSTRAINT}]
    temperatures_k = compute_edge_temperatures_k(fit)
    constraints = {edge: get_temperature_constraint(fit, *names) for edge, names in EDGE_LONGITUDES.items()}
    temperatures_k["east minus west"] = temperatures_k["east"] - temperatures_k["west"]
    constraints["east minus west"] = exclude_upper_limit(constraints["mean"])
    return [
        {
            **get_fit_columns(fit),
            "status": EDGE,
            "edge": edge,
            **_compute_percentiles("temperature_{}_k", draws),
            **_compute_constraint_columns(fit, constraints[edge], draws),
        }
        for edge, draws in temperatures_k.items()
    ]


def pressure_rows(fit: CloudFit, stability: pd.DataFrame) -> list[EdgeRow]:
    """The rows of cloud_pressures.csv: the pressure at which each species saturates at each edge's temperature.

    The status follows the median draw. A percentile beyond the stability curve's pressures is None.
    """
    temperatures_k = compute_edge_temperatures_k(fit)
    rows: list[EdgeRow] = []
    for (species, formula), curve in stability.groupby(["species", "formula"], sort=False):
        for edge, temperature_k in temperatures_k.items():
            keys = {**get_fit_columns(fit), "species": species, "formula": formula, "edge": edge}
            if has_cloud_edges(fit):
                constraint = get_temperature_constraint(fit, *EDGE_LONGITUDES[edge])
                columns = _compute_constraint_columns(fit, constraint, temperature_k)
                rows.append({**keys, **_summarize_pressure(curve, temperature_k, columns)})
            else:
                status = {"status": HOMOGENEOUS, "fraction_too_hot": None, "fraction_too_cold": None}
                rows.append({**keys, **status, **_compute_percentiles("pressure_{}_bar"), **_NO_CONSTRAINT})
    return rows


def tabulate_edge_tracks(fit: CloudFit, stability: pd.DataFrame) -> list[EdgeRow]:
    """The rows of edge_tracks.csv: each species' predicted edges at each pressure. One empty row if homogeneous."""
    if not has_cloud_edges(fit):
        empty = dict.fromkeys(["species", "pressure_bar", "fraction_with_edge"])
        percentiles = _compute_percentiles("x1_{}_deg") | _compute_percentiles("x2_{}_deg")
        return [{**get_fit_columns(fit), **empty, **percentiles, **_NO_CONSTRAINT}]
    irradiation_k, constraint = _compute_irradiation_k(fit), exclude_upper_limit(get_temperature_constraint(fit))
    rows: list[EdgeRow] = []
    for point in stability.itertuples():
        west, east = predict_edges_deg(fit.draws, irradiation_k, point.temperature_k)
        rows.append(
            {
                **get_fit_columns(fit),
                "species": point.species,
                "pressure_bar": point.pressure_bar,
                "fraction_with_edge": is_partly_cloudy(west, east).mean(),
                **_compute_percentiles("x1_{}_deg", west),
                **_compute_percentiles("x2_{}_deg", east),
                **ConstraintColumns(constraint=constraint, upper_limit_95=None),
            }
        )
    return rows


def tabulate_cloud_edges(fits: Sequence[CloudFit], stability: pd.DataFrame) -> dict[str, list[EdgeRow]]:
    """The tables `temperatures`, `pressures` and `tracks` for all of `fits`."""
    return {
        "temperatures": [row for fit in fits for row in tabulate_edge_temperatures(fit)],
        "pressures": [row for fit in fits for row in pressure_rows(fit, stability)],
        "tracks": [row for fit in fits for row in tabulate_edge_tracks(fit, stability)],
    }


def _compute_irradiation_k(fit: CloudFit) -> Array:
    """For each draw where the fit sampled st_teff and pl_ratdor, since f is anticorrelated with them."""
    st_teff, pl_ratdor = (fit.draws.get(name, getattr(fit.planet, name)) for name in ("st_teff", "pl_ratdor"))
    return st_teff / np.sqrt(pl_ratdor)


def _summarize_pressure(curve: pd.DataFrame, temperature_k: Floats, temperature_columns: ConstraintColumns) -> EdgeRow:
    pressure_bar = compute_saturation_pressure_bar(curve, temperature_k)
    too_hot, too_cold = np.isinf(pressure_bar).mean(), (pressure_bar == 0).mean()
    status = TOO_HOT if too_hot > 0.5 else TOO_COLD if too_cold >= 0.5 else EDGE
    constraint, limit_bar = temperature_columns["constraint"], None
    if (limit_k := temperature_columns["upper_limit_95"]) is not None:
        # The median is then the prior's, so the status follows the limit. An infinite limit excludes nothing.
        (limit_bar,) = compute_saturation_pressure_bar(curve, np.array([limit_k]))
        status, limit_bar = (EDGE, limit_bar) if limit_bar else (TOO_COLD, curve.pressure_bar.min())
        if np.isinf(limit_bar):
            constraint, limit_bar = Constraint.PRIOR_ONLY, None
    percentiles = _compute_percentiles("pressure_{}_bar", pressure_bar)
    return {
        "status": UNCONSTRAINED if constraint is Constraint.PRIOR_ONLY else status,
        "fraction_too_hot": too_hot,
        "fraction_too_cold": too_cold,
        **{column: bar if 0 < bar < np.inf else None for column, bar in percentiles.items()},
        **ConstraintColumns(constraint=constraint, upper_limit_95=limit_bar),
    }


def _compute_constraint_columns(
    fit: CloudFit, constraint: Constraint | None, temperature_k: Floats
) -> ConstraintColumns:
    """The fit's limit on t_day_k also holds under a broader prior, so a limit here gets the same relative margin."""
    day_limit_k = fit.get_upper_limit("t_day_k")
    if constraint is not Constraint.UPPER_LIMIT or day_limit_k is None:
        return {"constraint": constraint, "upper_limit_95": None}
    margin = day_limit_k / compute_upper_limit(fit.draws["t_day_k"])
    return {"constraint": constraint, "upper_limit_95": margin * compute_upper_limit(temperature_k)}


def _compute_percentiles(column_pattern: str, draws: Floats | None = None) -> dict[str, float]:
    """`PERCENTILES` by column name, all NaN without `draws`. Each is one of the draws, which may be infinite."""
    levels = list(PERCENTILES.values())
    values = [np.nan] * len(levels) if draws is None else np.percentile(draws, levels, method="inverted_cdf")
    return {column_pattern.format(name): value for name, value in zip(PERCENTILES, values, strict=True)}
