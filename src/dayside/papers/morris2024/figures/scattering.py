"""Scattering laws, and the analytic reflection model against DISORT."""

import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from dayside.plotting.labels import OMEGA_LABEL
from dayside.plotting.style import COLUMN_IN, GREY, apply_style, create_figure

_LAW_STYLES = {"isotropic": ("Isotropic", "C0"), "rayleigh": ("Rayleigh", "C1")}
_ANGLE_TICKS_DEG = range(0, 181, 30)


@apply_style
def plot_scattering_laws(laws: pd.DataFrame) -> Figure:
    """Morris et al. 2024, Figure 2."""
    figure = create_figure(COLUMN_IN, 2.8)
    axes = figure.subplots()
    for g, law in laws.groupby("g"):
        label = "$g = 0$ (Rayleigh)" if g == 0 else f"$g = {g:g}$"
        colour = "black" if g == 0 else colormaps["berlin_r"](0.5 + g / 2 + (0.15 if g > 0 else -0.15))
        axes.semilogy(law.scattering_angle_deg, law.phase_function, color=colour, label=label)
    axes.set(xlim=(0, 180), xticks=_ANGLE_TICKS_DEG, ylabel="Cornette-Shanks phase function $P$")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    axes.set_xlabel("Scattering angle [deg], from forward to backward")
    figure.legend(loc="outside upper center", ncols=3, columnspacing=1, handlelength=1.5)
    return figure


@apply_style
def plot_disort_phase_curves(phase_curves: pd.DataFrame, omega: float) -> Figure:
    """Morris et al. 2024, Figure 9, with the differences below it."""
    figure = create_figure(COLUMN_IN, 3.6)
    curves, differences = figure.subplots(2, sharex=True, height_ratios=[3, 1.2])
    differences.axhline(0, color=GREY, linewidth=0.6)
    nearest_omega = phase_curves.omega[(phase_curves.omega - omega).abs().idxmin()]  # the table is rounded
    for law, curve in phase_curves[phase_curves.omega == nearest_omega].groupby("law"):
        name, colour = _LAW_STYLES[law]
        curves.plot(curve.alpha_deg, curve.psi_disort, color=colour, linewidth=3, label=f"{name}, DISORT")
        curves.plot(curve.alpha_deg, curve.psi_analytic, "k--", linewidth=0.8)
        differences.plot(curve.alpha_deg, curve.psi_analytic - curve.psi_disort, color=colour)
    curves.plot([], [], "k--", linewidth=0.8, label="Analytic")
    curves.legend(title=rf"$\omega = {nearest_omega:g}$")
    curves.set(ylabel=r"Integral phase function $\Psi$", ylim=(0, 1.05))
    differences.set(xlim=(0, 180), xticks=_ANGLE_TICKS_DEG, xlabel=r"Phase angle $\alpha$ [deg]")
    differences.set_ylabel("Analytic $-$\nDISORT")
    figure.align_ylabels()
    return figure


@apply_style
def plot_model_errors(errors: pd.DataFrame) -> Figure:
    """The errors in A_g and Psi against omega, from disort/model_errors.csv."""
    figure = create_figure(COLUMN_IN, 3.6)
    albedo, shape = figure.subplots(2, sharex=True)
    albedo.axhline(0, color=GREY, linewidth=0.6)
    for law, error in errors.groupby("law"):
        name, colour = _LAW_STYLES[law]
        albedo.plot(error.omega, error.albedo_error_percent, "o-", color=colour, label=name)
        shape.plot(error.omega, error.largest_psi_error, "o-", color=colour)
    albedo.legend()
    albedo.set_ylabel("Error in $A_g$ [%]")
    shape.set(xlabel=OMEGA_LABEL, ylabel=r"Largest absolute error in $\Psi$", ylim=(0, None))
    figure.align_ylabels()
    return figure


@apply_style
def plot_single_scattering(fractions: pd.DataFrame) -> Figure:
    """Morris et al. 2024, Figure 14, with DISORT's values as points."""
    figure = create_figure(COLUMN_IN, 2.7)
    axes = figure.subplots()
    axes.plot(fractions.omega, fractions.fraction_analytic, "C0", label="Single scattering (Rayleigh)")
    axes.plot(fractions.omega, 1 - fractions.fraction_analytic, "C1", label="Multiple scattering (isotropic)")
    disort_fractions = [*fractions.fraction_disort, *(1 - fractions.fraction_disort)]
    axes.plot([*fractions.omega] * 2, disort_fractions, "ko", fillstyle="none", label="DISORT (all Rayleigh)")
    axes.legend(loc="center left")
    axes.set(xlim=(0, 1.02), ylim=(0, 1), xlabel=OMEGA_LABEL, ylabel="Fraction of the geometric albedo")
    return figure
