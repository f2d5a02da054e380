"""Best-fit against true omega and g (Morris et al. 2024, Figure 15)."""

import pandas as pd
from matplotlib.figure import Figure

from dayside.plotting.style import PAGE_IN, apply_style, create_figure


@apply_style
def plot_battery(fits: pd.DataFrame) -> Figure:
    """`fits` is the table battery/fits.csv."""
    figure = create_figure(PAGE_IN, 3.0)
    panels = figure.subplots(1, 2, gridspec_kw={"wspace": 0.08})
    symbols = {"omega": r"\omega", "g": "g"}
    for axes, name, colour_name in zip(panels, ("omega", "g"), ("g", "omega"), strict=True):
        axes.axline((0, 0), slope=1, color="k", linewidth=0.6, zorder=0)
        points = axes.scatter(
            fits[f"{name}_true"], fits[f"{name}_fit"], 4, fits[f"{colour_name}_true"], linewidths=0, rasterized=True
        )
        axes.set(xlabel=rf"${symbols[name]}_\mathrm{{true}}$", ylabel=rf"${symbols[name]}_\mathrm{{fit}}$")
        figure.colorbar(points, label=rf"${symbols[colour_name]}_\mathrm{{true}}$")
    figure.suptitle(f"{len(fits):,} simulated light curves", size=9)
    return figure
