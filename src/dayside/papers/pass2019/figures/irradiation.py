"""Effective against irradiation temperature: Pass et al. (2019) Figure 6."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dayside.papers.pass2019.table1 import select_printed_temperatures
from dayside.plotting.style import PAGE_IN, apply_style, create_figure, escape_text
from dayside.plotting.temperature import get_method_colour

LIMITS = {"$(2/3)^{1/4}\\,T_0$: no circulation": (2 / 3, "--"), "$(1/4)^{1/4}\\,T_0$: uniform": (1 / 4, ":")}
METHOD_OFFSET_K = 16


@apply_style
def plot_against_irradiation(catalogue: pd.DataFrame, printed: pd.DataFrame) -> Figure:
    """Figure 6, from catalogue.csv and printed_pass2019.csv. Planets with no irradiation temperature are left out."""
    figure = create_figure(PAGE_IN, 4.4)
    axes = figure.subplots()
    catalogue = catalogue.dropna(subset="t0_k")
    t0_k = catalogue.groupby("pl_name").t0_k.first().sort_values()
    series = {"printed": (select_printed_temperatures(printed).join(t0_k, how="inner").reset_index(), "black", "s")}
    series |= {name: (rows, get_method_colour(name), "o") for name, rows in catalogue.groupby("method", sort=False)}
    points = []
    for index, (name, (rows, colour, marker)) in enumerate(series.items()):
        shifted_k = rows.t0_k + METHOD_OFFSET_K * (index - (len(series) - 1) / 2)
        axes.errorbar(
            shifted_k,
            rows.teff_k,
            rows.teff_err_k,
            fmt=marker,
            color=colour,
            elinewidth=0.8,
            label=escape_text(name),
        )
        points.append(rows.assign(shifted_k=shifted_k))
    for _, planet in pd.concat(points).groupby("pl_name"):
        axes.plot(planet.shifted_k, planet.teff_k, color="0.3", linewidth=0.6, zorder=1)
    span_k = np.array([t0_k.min() - 200, t0_k.max() + 200] if len(t0_k) else [1500, 4000])
    for label, (factor, line_style) in LIMITS.items():
        axes.plot(span_k, factor**0.25 * span_k, line_style, color="0.4", linewidth=0.9, label=label, zorder=0)
    axes.set(xlim=span_k, xlabel=r"Irradiation temperature $T_0 = T_*\sqrt{R_*/a}$ (K)")
    axes.set_ylabel(r"Dayside effective temperature $T_\mathrm{eff}$ (K)")
    axes.legend(loc="upper left")
    _label_planets(axes, t0_k)
    return figure


def _label_planets(axes: Axes, t0_k: pd.Series) -> None:
    """Names along the top edge, spaced to avoid overlap, with leader lines to their true positions."""
    gap_k = np.ptp(axes.get_xlim()) / 45
    steps_k = gap_k * np.arange(len(t0_k))
    slack_k = t0_k.to_numpy() - steps_k
    positions_k = steps_k + (np.maximum.accumulate(slack_k) + np.minimum.accumulate(slack_k[::-1])[::-1]) / 2
    edge = axes.get_xaxis_transform()
    for (name, true_k), position_k in zip(t0_k.items(), positions_k, strict=True):
        axes.axvline(true_k, color="0.9", linewidth=0.5, zorder=-1)
        axes.plot([true_k, position_k], [1, 1.03], transform=edge, clip_on=False, color="0.6", linewidth=0.5)
        axes.text(position_k, 1.04, escape_text(name), transform=edge, rotation=90, ha="center", va="bottom", size=7)
    axes.tick_params(top=False)
