"""The calibrations' figures."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dayside.analysis.calibration.coverage import QUANTITIES, compute_coverage, select_informative
from dayside.analysis.calibration.independent_summary import DARK, DEPTH
from dayside.plotting.style import METHOD_COLOURS, PAGE_IN, apply_style, create_figure, escape_text
from dayside.results.constraints import Constraint

_TITLE = "Simulated planets in real photometry"
_LEVELS = np.linspace(0, 1, 51)


@apply_style
def plot_calibration(injections: pd.DataFrame, verdicts: pd.DataFrame) -> Figure:
    """Each method's coverage against the interval's probability, and its homogeneity verdicts."""
    figure = create_figure(PAGE_IN, 3.1)
    albedo, depth, outcomes = figure.subplots(1, 3, width_ratios=(1, 1, 0.85))
    for axes, quantity, title in zip((albedo, depth), QUANTITIES, ("Geometric albedo", "Eclipse depth"), strict=True):
        informative = select_informative(injections, quantity)
        _draw_coverage_frame(axes, title, min(informative["method"].value_counts(), default=0))
        for index, (method, rows) in enumerate(informative.groupby("method", sort=False)):
            color, label = METHOD_COLOURS.get(str(method), f"C{index + 2}"), escape_text(str(method))
            ranks = rows[f"{quantity}_rank"]
            _draw_coverage(axes, ranks, f"{label}, all stars", color, "-")
            _draw_coverage(axes, ranks[rows["kept_apart"]], f"{label}, held-out stars", color, "--")
    depth.set_ylabel("")
    _draw_verdicts(outcomes, verdicts[(verdicts["stars"] == "all") & (verdicts["injections"] > 0)])
    curves = {line.get_label(): line for axes in (albedo, depth) for line in axes.get_legend_handles_labels()[0]}
    figure.legend(handles=list(curves.values()), loc="outside lower left", ncols=2)
    figure.legend(*outcomes.get_legend_handles_labels(), loc="outside lower right", ncols=2, handlelength=1)
    figure.suptitle(_TITLE, size=9)
    return figure


@apply_style
def plot_independent_calibration(injections: pd.DataFrame) -> Figure:
    """The measured depth's coverage, and the reported A_g and T_day against their truths."""
    figure = create_figure(PAGE_IN, 3.0)
    depth, albedo, temperature = figure.subplots(1, 3)
    groups = {
        "Kepler": (injections["mission"] == "kepler", "C0", "-"),
        "TESS": (injections["mission"] == "tess", "C1", "-"),
        "Held out": (injections["kept_apart"], "k", "--"),
    }
    counts = {label: int(mask.sum()) for label, (mask, *_) in groups.items() if mask.any()}
    _draw_coverage_frame(depth, "Eclipse depth", min(counts.values(), default=0))
    for label, count in counts.items():
        mask, color, linestyle = groups[label]
        _draw_coverage(depth, injections[f"{DEPTH}_rank"][mask], f"{label} ({count})", color, linestyle)
    depth.legend(loc="upper left")
    luminous = injections[injections["shape"] != DARK]
    _draw_recovery(albedo, luminous, "geometric_albedo")
    albedo.set(title="Geometric albedo", xlabel="True", ylabel="Reported")
    _draw_recovery(temperature, luminous, "t_day_k")
    temperature.set(title="Dayside temperature", xlabel="True (K)", ylabel="Reported (K)")
    figure.legend(*albedo.get_legend_handles_labels(), loc="outside lower right", ncols=3)
    figure.suptitle(_TITLE, size=9)
    return figure


def _draw_coverage_frame(axes: Axes, title: str, injection_count: int) -> None:
    """The diagonal, with the 95% binomial range for `injection_count`."""
    axes.axline((0, 0), slope=1, color="k", linewidth=0.6)
    if injection_count:
        half_width = 1.96 * np.sqrt(_LEVELS * (1 - _LEVELS) / injection_count)
        axes.fill_between(_LEVELS, _LEVELS - half_width, _LEVELS + half_width, color="0.88", linewidth=0)
    axes.set(xlim=(0, 1), ylim=(0, 1), title=title)
    axes.set(xlabel="Probability of the interval", ylabel="Fraction of truths inside")


def _draw_coverage(axes: Axes, ranks: pd.Series, label: str, color: str, linestyle: str) -> None:
    axes.plot(_LEVELS, [compute_coverage(ranks, level) for level in _LEVELS], linestyle, color=color, label=label)


def _draw_recovery(axes: Axes, injections: pd.DataFrame, quantity: str) -> None:
    axes.axline((0, 0), slope=1, color="k", linewidth=0.6, zorder=0)
    truth, median, lower, upper, limit, constraint = (
        injections[f"{quantity}_{suffix}"].to_numpy()
        for suffix in ("true", "median", "lower", "upper", "upper_limit_95", "constraint")
    )
    axes.plot(truth, limit, "v", color="C1", markerfacecolor="none", markersize=3, label="95% upper limit")
    for kind, color in ((Constraint.PRIOR_SENSITIVE, "0.7"), (Constraint.MEASURED, "C0")):
        mask = constraint == kind
        errors = [(median - lower)[mask], (upper - median)[mask]]
        label = kind.replace("_", "-").capitalize()
        axes.errorbar(truth[mask], median[mask], errors, fmt="o", color=color, markersize=2, linewidth=0.5, label=label)


def _draw_verdicts(axes: Axes, rows: pd.DataFrame) -> None:
    rows = rows.sort_values("planets", kind="stable", ascending=False)
    labels = [f"{row.planets}\n{escape_text(str(row.method))} ({row.injections})" for row in rows.itertuples()]
    left_edges = np.zeros(len(rows))
    for outcome, color in (("right", "C5"), ("undecided", "0.88"), ("wrong", "C3"), ("failed", "k")):
        if rows[outcome].any():
            fractions = (rows[outcome] / rows["injections"]).to_numpy()
            axes.barh(labels, fractions, left=left_edges, color=color, label=outcome)
            left_edges += fractions
    axes.set(xlim=(0, 1), title="Homogeneity verdict", xlabel="Fraction of injections")
    axes.tick_params(axis="y", labelsize=7, length=0)
