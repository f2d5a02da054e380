"""The estimators on simulated eclipses: Pass et al. (2019) Figures 3, 4 and 5."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from dayside.plotting.style import GREY, METHOD_COLOURS, PAGE_IN, apply_style, create_figure
from dayside.plotting.temperature import draw_gp, draw_measurements, format_temperature_label

SERIES = {
    ("published", "gp"): ("GP, published", METHOD_COLOURS["published"], "-"),
    ("revised", "gp"): ("GP, revised", METHOD_COLOURS["revised"], "-"),
    ("published", "ewm"): ("EWM", "C2", "--"),
    ("published", "li"): ("LI", "C4", "-."),
}
METRIC_LABELS = {
    "z": r"$z = (T_\mathrm{est} - T_\mathrm{eff})\,/\,\sigma$",
    "ratio": r"$T_\mathrm{est}\,/\,T_\mathrm{eff}$",
}
THERMAL_FROM_UM = 0.6
"""At shorter wavelengths the models' brightness temperatures exceed the axis range."""
TITLES = {
    "wfc3+irac": "Simulated eclipses in WFC3 and IRAC 1 and 2",
    "irac": "Simulated eclipses in IRAC 1 and 2 alone",
}


@apply_style
def plot_recovery(histograms: pd.DataFrame, scores: pd.DataFrame, bands: str) -> Figure:
    """Figure 3 or 5: a row for each metric and a column for each regime."""
    figure = create_figure(PAGE_IN, 4.6)
    histograms = histograms[histograms.bands == bands]
    by_series = scores[scores.bands == bands].set_index(["method", "estimator", "group"])
    regimes = histograms.group.unique()
    grid = figure.subplots(2, len(regimes), squeeze=False)
    for row, (metric, label) in zip(grid, METRIC_LABELS.items(), strict=True):
        digits = 2 if metric == "z" else 3
        for axes, regime in zip(row, regimes, strict=True):
            panel = histograms[(histograms.metric == metric) & (histograms.group == regime)]
            for line, ((method, estimator), (name, colour, line_style)) in enumerate(SERIES.items()):
                bars = panel[(panel.method == method) & (panel.estimator == estimator)]
                edges = [*bars.left, bars.right.iloc[-1]]
                axes.stairs(bars.density, edges, color=colour, linestyle=line_style, linewidth=1, label=name)
                mean, sd = by_series.loc[(method, estimator, regime), [f"{metric}_mean", f"{metric}_sd"]]
                axes.text(0.04, 0.95 - 0.08 * line, rf"${mean:.{digits}f} \pm {sd:.{digits}f}$",
                          transform=axes.transAxes, color=colour, size=7, va="top")  # fmt: skip
            if metric == "z":
                z = np.linspace(edges[0], edges[-1], 200)
                normal = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
                axes.fill_between(z, normal, color=GREY, alpha=0.5, linewidth=0, label="Unit normal", zorder=0)
                axes.set_title(regime)
            else:
                axes.axvline(1, color=GREY, linewidth=0.6, zorder=0)
            axes.set(xlabel=label, xlim=(edges[0], edges[-1]), ylim=(0, 1.35 * axes.get_ylim()[1]))
        row[0].set_ylabel("Probability density")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    figure.suptitle(TITLES[bands], size=10)
    return figure


@apply_style
def plot_example(rows: pd.DataFrame) -> Figure:
    """Figure 4: one simulated planet and each estimator's curve."""
    figure = create_figure(PAGE_IN, 3.6)
    axes = figure.subplots()
    truth = rows[(rows.series == "model") & (rows.wavelength_um > THERMAL_FROM_UM)]
    label = f"Model spectrum: {truth.teff_k.iloc[0]:.0f} K"
    axes.plot(truth.wavelength_um, truth.temperature_k, color="0.45", linewidth=0.5, label=label)
    for (method, estimator), (name, colour, line_style) in SERIES.items():
        curve = rows[(rows.method == method) & (rows.series == estimator)]
        label = format_temperature_label(name, curve.teff_k.iloc[0], curve.teff_err_k.iloc[0])
        if estimator == "gp":
            draw_gp(axes, curve, colour, label)
        else:
            axes.plot(curve.wavelength_um, curve.temperature_k, line_style, color=colour, label=label)
    draw_measurements(axes, rows[rows.method == "published"], "black", "Simulated observations")
    axes.set_xlim(left=THERMAL_FROM_UM)
    figure.legend(loc="outside lower center", ncols=3)
    return figure
