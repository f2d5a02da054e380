"""Brightness-temperature spectra, drawn from the rows of `temperature.curves`."""

from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from dayside.plotting.style import METHOD_COLOURS, apply_style, create_figure, escape_text, save_figure
from dayside.temperature.names import assign_file_stems

WAVELENGTH_TICKS_UM = (0.5, 1, 2, 5, 10, 20)
MIN_PLOTTED_K = 100


def get_method_colour(method: str) -> str:
    return METHOD_COLOURS.get(method, "C4")


def format_temperature_label(name: str, teff_k: float, error_k: float) -> str:
    return rf"{name}: ${teff_k:.0f} \pm {error_k:.0f}$ K"


def draw_gp(axes: Axes, rows: pd.DataFrame, colour: str, label: str) -> None:
    """The GP's mean and band, on axes labelled for a brightness-temperature spectrum."""
    gp = rows[rows.series == "gp"]
    axes.fill_between(gp.wavelength_um, gp.lower_k, gp.upper_k, color=colour, alpha=0.2, linewidth=0)
    axes.plot(gp.wavelength_um, gp.temperature_k, color=colour, label=label)
    axes.set(xscale="log", xlim=(gp.wavelength_um.min(), gp.wavelength_um.max()))
    axes.set(xlabel="Wavelength (µm)", ylabel="Brightness temperature (K)")
    axes.set_xticks(WAVELENGTH_TICKS_UM, [f"{tick:g}" for tick in WAVELENGTH_TICKS_UM])
    axes.xaxis.set_minor_formatter(NullFormatter())


def draw_measurements(axes: Axes, rows: pd.DataFrame, colour: str, label: str | None = None) -> None:
    """Points with error bars. A depth within 1 sigma of zero is a triangle at its upper limit."""
    measured = rows[rows.series == "measured"]
    is_limit = measured.lower_k < MIN_PLOTTED_K
    points, limits = measured[~is_limit], measured[is_limit & (measured.upper_k >= MIN_PLOTTED_K)]
    errors = [points.temperature_k - points.lower_k, points.upper_k - points.temperature_k]
    axes.errorbar(points.wavelength_um, points.temperature_k, errors, fmt="o", color=colour, markersize=4,
                  markeredgecolor="black", markeredgewidth=0.5, label=label, zorder=5)  # fmt: skip
    if len(limits):
        axes.plot(
            limits.wavelength_um,
            limits.upper_k,
            "v",
            color=colour,
            markersize=5,
            label=r"1$\sigma$ upper limit",
        )


@apply_style
def plot_spectrum(rows: pd.DataFrame, temperatures: pd.DataFrame) -> Figure:
    """One planet's measurements and GP band under each method."""
    figure = create_figure(4.8, 3.3)
    axes = figure.subplots()
    for result in temperatures.itertuples():
        method_rows, colour = rows[rows.method == result.method], get_method_colour(result.method)
        draw_gp(
            axes,
            method_rows,
            colour,
            format_temperature_label(escape_text(result.method), result.teff_k, result.teff_err_k),
        )
        draw_measurements(axes, method_rows, colour)
    axes.set_title(escape_text(temperatures.pl_name.iloc[0]))
    figure.legend(loc="outside lower center", ncols=2)
    return figure


def save_spectra(spectra: pd.DataFrame, catalogue: pd.DataFrame, output_directory: Path) -> None:
    """Write a PDF and a PNG for each planet of `catalogue` into `output_directory`."""
    stems = assign_file_stems(catalogue.pl_name)
    output_directory.mkdir(parents=True, exist_ok=True)
    for name, temperatures in catalogue.groupby("pl_name"):
        figure = plot_spectrum(spectra[spectra.pl_name == name], temperatures)
        save_figure(figure, [output_directory / f"{stems[name]}.{suffix}" for suffix in ("pdf", "png")])
