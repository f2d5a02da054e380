"""The length scale of water's spectrum: Pass et al. (2019) Figures 1 and 2."""

import pandas as pd
from matplotlib.figure import Figure

from dayside.plotting.style import PAGE_IN, apply_style, create_figure

INSET_BINS = (30, 100)
INSET_HALF_RANGE = 0.4
BIN_TICKS = (20, 50, 100, 200, 500)


@apply_style
def plot_length_scales(scan: pd.DataFrame, printed: pd.DataFrame) -> Figure:
    """Figure 1: the fitted length scale against resolution, with the paper's adopted value."""
    figure = create_figure(5.2, 3.9)
    axes = figure.subplots()
    inset = axes.inset_axes((0.11, 0.1, 0.36, 0.3))
    adopted = printed[printed.quantity == "ln_length_squared"].iloc[0]
    for panel in (axes, inset):
        band = adopted.value - adopted.error_lower, adopted.value + adopted.error_upper
        panel.axhspan(
            *band,
            color="0.8",
            linewidth=0,
            label=rf"Printed: ${adopted.value:g} \pm {adopted.error_upper:g}$",
        )
        for noise_dex, rows in scan.groupby("noise_dex"):
            panel.plot(
                rows.bins,
                rows.ln_length_squared,
                "o-",
                markersize=2,
                linewidth=0.8,
                label=f"Noise {noise_dex:g} dex",
            )
    axes.set(xscale="log", xlabel="Number of bins below 0.5 PHz", ylabel=r"$\ln(l^2\,/\,\mathrm{PHz}^2)$")
    axes.set_xticks(BIN_TICKS, map(str, BIN_TICKS))
    axes.tick_params(which="minor", labelbottom=False)
    inset.set(xlim=INSET_BINS, ylim=(adopted.value - INSET_HALF_RANGE, adopted.value + INSET_HALF_RANGE))
    inset.tick_params(labelsize=7)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure


@apply_style
def plot_water_fits(fits: pd.DataFrame) -> Figure:
    """Figure 2: the binned spectrum and the GP at each resolution."""
    figure = create_figure(PAGE_IN, 5)
    examples = fits.groupby(["bins", "ln_length_squared"])
    panels = figure.subplots(len(examples), sharex=True, sharey=True, squeeze=False)[:, 0]
    for axes, ((bins, ln_length_squared), rows) in zip(panels, examples, strict=True):
        binned, gp = rows[rows.series == "binned"], rows[rows.series == "gp"]
        mean = gp.log10_cross_section_cm2
        axes.plot(
            binned.frequency_phz,
            binned.log10_cross_section_cm2,
            "k.",
            markersize=2,
            label="Binned water spectrum",
        )
        axes.fill_between(gp.frequency_phz, mean - gp.error_dex, mean + gp.error_dex, alpha=0.3, linewidth=0)
        axes.plot(gp.frequency_phz, mean, linewidth=0.8, label="GP")
        axes.text(
            0.98,
            0.9,
            rf"{bins} bins, $\ln l^2 = {ln_length_squared:g}$",
            transform=axes.transAxes,
            ha="right",
            va="top",
        )
    panels[0].legend(loc="lower left")
    panels[-1].set(xlabel="Frequency (PHz)", xlim=(0, 0.5))
    figure.supylabel(r"$\log_{10}$ (cross-section / cm$^2$)", size=9)
    return figure
