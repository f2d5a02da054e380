"""Coverage and verdict counts of the comparison of methods."""

from typing import TypedDict

import pandas as pd

from dayside.model.names import is_inhomogeneous

QUANTITIES = ("geometric_albedo", "eclipse_depth_ppm")
DISTINCT_CHI_SQUARE = 25.0

type InjectionRow = dict[str, str | float | None]
"""A row of an injections.csv. Most of its columns are a quantity's name with a suffix, such as `_rank`."""


class GroupColumns(TypedDict):
    method: str
    stars: str


class CoverageRow(GroupColumns):
    quantity: str
    injections: int
    counted: int
    covered_68: float
    covered_95: float
    chosen_covered_68: float
    chosen_covered_95: float
    median_width_68: float
    median_prior_width_68: float


class VerdictRow(GroupColumns):
    planets: str
    injections: int
    right: int
    undecided: int
    wrong: int
    failed: int


def select_informative(injections: pd.DataFrame, quantity: str) -> pd.DataFrame:
    """The injections whose posterior is under half as wide as the prior. The others would cover by construction."""
    return injections[injections[f"{quantity}_width"] < injections[f"{quantity}_prior_width"] / 2]


def is_covered(ranks: pd.Series, level: float) -> pd.Series:
    """Whether each truth, by the posterior mass below it, is inside the central interval of probability `level`."""
    return (ranks - 0.5).abs() <= level / 2


def compute_coverage(ranks: pd.Series, level: float) -> float:
    return float(is_covered(ranks, level).mean())


def tabulate_coverage(injections: pd.DataFrame) -> list[CoverageRow]:
    """Coverage under the injected model, and under the model that the evidence chose."""
    table: list[CoverageRow] = []
    for labels, rows in _list_groups(injections):
        for quantity in QUANTITIES:
            counted = select_informative(rows, quantity)
            ranks, chosen_ranks = counted[f"{quantity}_rank"], counted[f"{quantity}_rank_in_chosen"]
            table.append(
                {
                    **labels,
                    "quantity": quantity,
                    "injections": len(rows),
                    "counted": len(counted),
                    "covered_68": compute_coverage(ranks, 0.68),
                    "covered_95": compute_coverage(ranks, 0.95),
                    "chosen_covered_68": compute_coverage(chosen_ranks, 0.68),
                    "chosen_covered_95": compute_coverage(chosen_ranks, 0.95),
                    "median_width_68": counted[f"{quantity}_width"].median(),
                    "median_prior_width_68": counted[f"{quantity}_prior_width"].median(),
                }
            )
    return table


def tabulate_verdicts(injections: pd.DataFrame) -> list[VerdictRow]:
    """How often the homogeneity verdict is right, undecided and wrong.

    A planet is distinctly patchy only if it is so under every method's noise, so that methods share that sample.
    """
    min_chi_square = injections.groupby(["star", "injection"])["chi_square_from_homogeneous"].transform("min")
    table: list[VerdictRow] = []
    for labels, rows in _list_groups(injections.assign(is_distinct=min_chi_square > DISTINCT_CHI_SQUARE)):
        is_patchy = rows["model"].map(is_inhomogeneous)
        for kind, mask, right, wrong in (
            ("homogeneous", ~is_patchy, "homogeneous", "inhomogeneous"),
            ("patchy", is_patchy, "inhomogeneous", "homogeneous"),
            ("distinctly patchy", is_patchy & rows["is_distinct"], "inhomogeneous", "homogeneous"),
        ):
            verdicts = list(rows["verdict"][mask])
            table.append(
                {
                    **labels,
                    "planets": kind,
                    "injections": len(verdicts),
                    "right": verdicts.count(right),
                    "undecided": verdicts.count("undecided"),
                    "wrong": verdicts.count(wrong),
                    "failed": verdicts.count("failed"),
                }
            )
    return table


def _list_groups(injections: pd.DataFrame) -> list[tuple[GroupColumns, pd.DataFrame]]:
    groups = []
    for method, rows in injections.groupby("method", sort=False):
        subsets = {"all": rows, "kept apart": rows[rows["kept_apart"]], "used in the choice": rows[~rows["kept_apart"]]}
        subsets |= {str(star): star_rows for star, star_rows in rows.groupby("star", sort=False)}
        groups += [
            (GroupColumns(method=str(method), stars=stars), subset) for stars, subset in subsets.items() if len(subset)
        ]
    return groups
