"""The condensates' stability curves and Mie curves."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from dayside.arrays import Floats
from dayside.clouds.fit import CloudFit
from dayside.clouds.species import SPECIES, find_species
from dayside.papers.morris2024.figures.constrained_points import PRIOR_SENSITIVE_STYLE, draw_limit_arrow
from dayside.plotting.labels import OMEGA_LABEL
from dayside.plotting.style import COLUMN_IN, PAGE_IN, annotate_method, apply_style, create_figure, escape_text
from dayside.results.constraints import Constraint

_COLOURS = ("C0", "C1", "C2", "C3", "C4", "C5", "C6", "C7", "saddlebrown", "indigo")
_DISTRIBUTION_STYLES = ("-", ":", "--", "-.")
_BAND_TITLES = {"kepler": "Kepler", "tess": "TESS"}


def format_species_label(name: str) -> str:
    formula = re.sub(r"(\d+)", r"$_{\1}$", find_species(name).formula)
    return f"{formula} ({name})"


def get_species_colour(name: str) -> str:
    """A species has the same colour in every figure."""
    return _COLOURS[SPECIES.index(find_species(name))]


@apply_style
def plot_stability_curves(stability: pd.DataFrame) -> Figure:
    """Morris et al. 2024, Figure 8."""
    figure = create_figure(COLUMN_IN, 3.6)
    axes = figure.subplots()
    for name, curve in stability.groupby("species", sort=False):
        # Spinel's curve lies almost on top of perovskite's.
        style = "--" if name == "spinel" else "-"
        axes.semilogy(
            curve.temperature_k,
            curve.pressure_bar,
            style,
            color=get_species_colour(name),
            label=format_species_label(name),
        )
    axes.set(xlabel="Temperature [K]", ylabel="Pressure [bar]")
    axes.set_ylim(stability.pressure_bar.max(), stability.pressure_bar.min())
    axes.legend(title=f"[M/H] = ${stability.metallicity_dex.iloc[0]:g}$", loc="best", handlelength=1.5)
    return figure


@apply_style
def plot_mie_curves(mie: pd.DataFrame, fits: Sequence[CloudFit]) -> Figure:
    """Morris et al. 2024, Figure 12: one subfigure for each band in which a planet was observed."""
    bands = list(dict.fromkeys(fit.mission for fit in fits)) or [mie.band.iloc[0]]
    figure = create_figure(PAGE_IN, 4.6 * len(bands))
    for band, subfigure in zip(bands, figure.subfigures(len(bands), squeeze=False).flat, strict=True):
        curves, posteriors = subfigure.subplots(2, 2, sharex="col", sharey="row", height_ratios=[2.2, 1])
        band_fits = [fit for fit in fits if fit.mission == band]
        band_curves = mie[mie.band == band]
        lowest_g = min([-0.1, band_curves.g.min(), *(np.percentile(fit.draws["g"], 0.5) for fit in band_fits)])
        for column, (name, label, limits) in enumerate(
            [("omega", OMEGA_LABEL, (0, 1.01)), ("g", "Asymmetry parameter $g$", (lowest_g, 1))]
        ):
            _draw_mie_curves(curves[column], band_curves, name)
            _draw_posteriors(posteriors[column], band_fits, name)
            posteriors[column].set(xlabel=label, xlim=limits)
        curves[0].set(ylabel="Particle radius [µm]", ylim=(mie.radius_um.min(), mie.radius_um.max()))
        posteriors[0].set(ylabel="Posterior / peak", ylim=(0, 1.1))
        curves[0].legend(loc="upper left", title=f"{_BAND_TITLES.get(band, escape_text(band))} band")
        _draw_distribution_legend(curves[1], mie.geometric_std.unique())
        if band_fits:
            handles = _create_planet_handles(band_fits)
            posteriors[1].legend(handles=handles, loc="upper right", ncols=1 + (len(handles) - 1) // 6, fontsize=7)
    if fits:
        annotate_method(figure, fits[0].method)
    return figure


def _draw_mie_curves(axes: Axes, mie: pd.DataFrame, quantity: str) -> None:
    for index, (_, curves) in enumerate(mie.groupby("geometric_std", sort=False)):
        for name, curve in curves.groupby("species", sort=False):
            axes.semilogy(
                curve[quantity],
                curve.radius_um,
                linestyle=_DISTRIBUTION_STYLES[index],
                linewidth=0.8 if index else 1.2,
                color=get_species_colour(name),
                label=None if index else format_species_label(name),
            )


def _draw_distribution_legend(axes: Axes, geometric_stds: Sequence[float]) -> None:
    labels = ["One size" if std == 1 else rf"Log-normal, $\sigma_g = {std:g}$" for std in geometric_stds]
    lines = [axes.plot([], [], "0.3", linestyle=style)[0] for style in _DISTRIBUTION_STYLES[: len(labels)]]
    axes.legend(lines, labels, loc="lower right")


def _select_planet_colours(planet_count: int) -> Floats:
    """From another colour map than the species', so that no pairing is suggested."""
    return colormaps["magma"](np.linspace(0.05, 0.8, planet_count))


def _create_planet_handles(fits: Sequence[CloudFit]) -> list[Line2D]:
    handles = [
        Line2D([], [], color=colour, label=escape_text(fit.planet.pl_name))
        for fit, colour in zip(fits, _select_planet_colours(len(fits)), strict=True)
    ]
    constraints = {fit.get_constraint(name) for fit in fits for name in ("omega", "g")}
    other_handles = {
        Constraint.PRIOR_SENSITIVE: Line2D([], [], color="0.4", ls=PRIOR_SENSITIVE_STYLE, label="Depends on the prior"),
        Constraint.PRIOR_ONLY: Line2D([], [], color="0.4", ls=":", label="Not constrained: the prior"),
        Constraint.UPPER_LIMIT: Line2D(
            [], [], color="0.4", ls="", marker=r"$\leftarrow$", ms=8, label="95% upper limit"
        ),
    }
    return handles + [handle for constraint, handle in other_handles.items() if constraint in constraints]


def _draw_posteriors(axes: Axes, fits: Sequence[CloudFit], quantity: str) -> None:
    for index, (fit, colour) in enumerate(zip(fits, _select_planet_colours(len(fits)), strict=True)):
        draws, constraint = fit.draws[quantity], fit.get_constraint(quantity)
        if (limit := fit.get_upper_limit(quantity)) is not None:
            point = limit, (index + 1) / (len(fits) + 1)
            axes.plot(*point, "|", color=colour, markersize=9)
            draw_limit_arrow(axes, point, is_horizontal=True, colour=colour)
            continue
        counts, bins = np.histogram(draws, bins=25, range=np.percentile(draws, [0.1, 99.9]).tolist())
        heights = counts / counts.max()
        if constraint is Constraint.PRIOR_ONLY:
            axes.stairs(heights, bins, color=colour, linestyle=":")
        else:
            line_style = PRIOR_SENSITIVE_STYLE if constraint is Constraint.PRIOR_SENSITIVE else "-"
            axes.stairs(heights, bins, fill=True, color=colour, alpha=0.2, linewidth=0)
            axes.stairs(heights, bins, color=colour, linestyle=line_style)
