"""The fits in the time domain (Morris et al. 2024, Figure 5)."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dayside.arrays import Floats
from dayside.instruments import INSTRUMENTS, KEPLER, KEPLER_QUARTERS_BKJD
from dayside.photometry.dataset import Dataset
from dayside.plotting.labels import MODEL_COLOUR
from dayside.plotting.style import DOTS, GREY, PAGE_IN, annotate_method, apply_style, create_figure, escape_text
from dayside.results.fit_result import FitResult

_PUBLISHED_QUARTER = 2
_MAX_SPAN_D = 90.0
_GAP_EXPOSURES = 2.5


@apply_style
def plot_time_series(fits: Sequence[FitResult]) -> Figure:
    figure = create_figure(PAGE_IN, 0.7 + 1.45 * len(fits))
    rows = figure.subplots(len(fits), 2, width_ratios=(4, 1), squeeze=False)
    for (series, histogram), fit in zip(rows, fits, strict=True):
        total_ppm = fit.model_ppm + fit.trend_ppm
        _draw_series(series, fit, total_ppm)
        _draw_residuals(histogram, fit.light_curve.flux_ppm - total_ppm)
    figure.align_ylabels(rows[:, 0])
    figure.legend(*rows[0, 0].get_legend_handles_labels(), loc="outside lower left", ncols=2, markerscale=2.5)
    figure.legend(*rows[0, 1].get_legend_handles_labels(), loc="outside lower right", ncols=2)
    annotate_method(figure, fits[0].method)
    return figure


def select_plotted_cadences(dataset: Dataset) -> np.ndarray:
    """A mask: Kepler's quarter 2, as in the paper, if it was observed, or else up to 90 days of the largest segment."""
    first_bjd, last_bjd = KEPLER.time_zero_bjd + np.array(KEPLER_QUARTERS_BKJD[_PUBLISHED_QUARTER])
    in_quarter = (dataset.time_bjd > first_bjd) & (dataset.time_bjd < last_bjd)
    if in_quarter.any():
        return in_quarter
    is_in_largest = dataset.segment == np.bincount(dataset.segment).argmax()
    return is_in_largest & (dataset.time_bjd < dataset.time_bjd[is_in_largest][0] + _MAX_SPAN_D)


def _draw_series(axes: Axes, fit: FitResult, total_ppm: Floats) -> None:
    dataset, instrument = fit.light_curve, INSTRUMENTS[fit.mission]
    is_plotted = select_plotted_cadences(dataset)
    time = dataset.time_bjd[is_plotted] - instrument.time_zero_bjd
    axes.plot(
        time, dataset.flux_ppm[is_plotted], color="0.6", label="Data", markersize=1.8 if time.size > 2000 else 3, **DOTS
    )
    gaps = 1 + np.flatnonzero(np.diff(time) > _GAP_EXPOSURES * dataset.exposure_d[is_plotted][1:])
    split_at_gaps = (np.insert(values, gaps, np.nan) for values in (time, total_ppm[is_plotted]))
    axes.plot(*split_at_gaps, color=MODEL_COLOUR, linewidth=0.6, label="Phase curve plus Gaussian process")
    axes.set(
        xlabel=f"Time [BJD \N{MINUS SIGN} {instrument.time_zero_bjd:.0f}]", ylabel="Relative flux [ppm]", xmargin=0.01
    )
    flux = dataset.provenance["flux"]
    axes.set_title(f"{escape_text(fit.planet.pl_name)} ({'flux as given' if flux == 'as given' else flux})", loc="left")


def _draw_residuals(axes: Axes, residual_ppm: Floats) -> None:
    limit_ppm, rms = 1.05 * np.abs(residual_ppm).max(), np.std(residual_ppm)
    counts, edges = np.histogram(residual_ppm, 41, (-limit_ppm, limit_ppm))
    axes.stairs(counts, edges, fill=True, color=GREY, label="All residuals")
    grid = np.linspace(-limit_ppm, limit_ppm, 101)
    expected = counts.sum() * (edges[1] - edges[0]) * np.exp(-((grid / rms) ** 2) / 2) / (rms * np.sqrt(2 * np.pi))
    axes.plot(grid, expected, "k", linewidth=0.7, label="Gaussian")
    axes.set(
        yscale="log",
        xlim=(-limit_ppm, limit_ppm),
        ylim=(0.5, 3 * counts.max()),
        xlabel="Residual [ppm]",
        ylabel="Cadences",
    )
    axes.minorticks_off()
    axes.yaxis.set_major_formatter("{x:g}")
    axes.set_title(f"rms {rms:.0f} ppm")
