"""The counts that the independent calibration reports."""

from typing import TypedDict

import pandas as pd

from dayside.analysis.calibration.coverage import is_covered
from dayside.results.constraints import Constraint

DARK = "dark"
"""The `shape` of a planet with no light."""
DEPTH = "eclipse_depth_ppm"
REPORTED_QUANTITIES = (DEPTH, "night_flux_ppm", "geometric_albedo", "t_day_k", "t_night_k")
_SUFFIXES = ("true", "median", "lower", "upper", "rank", "constraint", "upper_limit_95")


class SummaryRow(TypedDict):
    """Of the `count` injections in `group` that `statistic` applies to, `successes` satisfy it."""

    group: str
    quantity: str
    statistic: str
    count: int
    successes: int
    fraction: float | None


def complete_columns(injections: pd.DataFrame) -> pd.DataFrame:
    """`injections` with every quantity's columns, which batches of dark or failed injections lack."""
    columns = [f"{name}_{suffix}" for name in REPORTED_QUANTITIES for suffix in _SUFFIXES]
    return injections.reindex(columns=[*injections.columns.difference(columns, sort=False), *columns])


def compute_offsets_sigma(injections: pd.DataFrame, quantity: str) -> pd.Series:
    """The median minus the truth, over the printed error on the truth's side."""
    truth, median, lower, upper = (injections[f"{quantity}_{suffix}"] for suffix in _SUFFIXES[:4])
    return (median - truth) / (median - lower).where(truth < median, upper - median)


def summarize_injections(injections: pd.DataFrame) -> list[SummaryRow]:
    """Each statistic for all injections, and by mission, hold-out, shape and star."""
    groups = {"all": injections}
    held_out = injections["kept_apart"].map({True: "held out", False: "design"})
    for labels in (injections["mission"], held_out, injections["shape"], "star " + injections["star"]):
        groups |= {str(label): rows for label, rows in injections.groupby(labels, sort=False)}
    groups["luminous"] = injections[injections["shape"] != DARK]
    return [
        SummaryRow(
            group=group,
            quantity=quantity,
            statistic=statistic,
            count=len(outcomes),
            successes=int(outcomes.sum()),
            fraction=float(outcomes.mean()) if len(outcomes) else None,
        )
        for group, rows in groups.items()
        for (quantity, statistic), outcomes in _evaluate_statistics(rows).items()
    ]


def _evaluate_statistics(rows: pd.DataFrame) -> dict[tuple[str, str], pd.Series]:
    """A failed measurement has no rank, and so counts as a miss. A dark planet would satisfy any limit."""
    dark, luminous = rows[rows["shape"] == DARK], rows[rows["shape"] != DARK]
    outcomes = {
        ("", "failed"): rows["failed"],
        (DEPTH, "covered_68"): is_covered(rows[f"{DEPTH}_rank"], 0.68),
        (DEPTH, "covered_95"): is_covered(rows[f"{DEPTH}_rank"], 0.95),
    }
    for name in REPORTED_QUANTITIES:
        constraints = luminous[f"{name}_constraint"]
        measured, limited = (luminous[constraints == kind] for kind in (Constraint.MEASURED, Constraint.UPPER_LIMIT))
        outcomes |= {
            (name, "measured_when_dark"): dark[f"{name}_constraint"] == Constraint.MEASURED,
            (name, "measured_when_luminous"): constraints == Constraint.MEASURED,
            (name, "measured_within_3_sigma"): compute_offsets_sigma(measured, name).abs() <= 3,
            (name, "upper_limit_holds"): limited[f"{name}_true"] <= limited[f"{name}_upper_limit_95"],
        }
    return outcomes
