"""CPU seconds to draw and save a fit's figures, and the same corner plot with the `corner` library if it is installed.

Run by itself, it takes a posterior.nc. Under `make bench` it fits a simulated star first.
"""

import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from matplotlib.figure import Figure
from measuring import MODEL, PLANET, measure_call, simulate_star

import dayside
from dayside.plotting.corner import plot_corner, select_corner_names
from dayside.plotting.labels import CREDIBLE_COLOURS, get_label
from dayside.plotting.phase_curve import plot_phase_curve
from dayside.plotting.style import apply_style, save_figure


@apply_style
def plot_with_library(fit: dayside.FitResult) -> Figure:
    """The same panels, bins, levels and size as `plot_corner`."""
    import corner

    names = select_corner_names(fit)
    return corner.corner(
        np.column_stack([fit.draws[name] for name in names]),
        labels=list(map(get_label, names)),
        bins=28,
        smooth=1.0,
        levels=sorted(CREDIBLE_COLOURS),
        fill_contours=True,
        plot_datapoints=False,
        plot_density=False,
        max_n_ticks=3,
        fig=Figure(figsize=(0.72 * len(names) + 0.77,) * 2),
    )


def measure_figures(fit: dayside.FitResult) -> dict[str, float]:
    plotters = {"phase_curve": plot_phase_curve, "corner": plot_corner}
    if find_spec("corner"):
        plotters["corner_library"] = plot_with_library
    figures: dict[str, float] = {"corner_parameters": len(select_corner_names(fit))}
    with TemporaryDirectory() as directory:
        for name, plot in plotters.items():
            # The second of two runs excludes imports and font loading.
            for _ in range(2):
                cost = measure_call(lambda plot=plot: save_figure(plot(fit), [Path(directory, "figure.png")]))
            figures[f"{name}_cpu_s"] = cost.cpu_s
    if "corner_library" in plotters:
        figures["corner_library_ratio"] = figures["corner_library_cpu_s"] / figures["corner_cpu_s"]
    return figures


def measure() -> dict[str, float]:
    with TemporaryDirectory() as directory:
        observation = dayside.read(simulate_star(Path(directory), MODEL), dayside.load_planet(PLANET))
        return measure_figures(dayside.fit(observation, MODEL))


if __name__ == "__main__":
    for name, value in measure_figures(dayside.read_posterior(sys.argv[1])).items():
        print(f"{name:<24}{value:8.3g}")
