"""The folded light curves (Morris et al. 2024, Figure 4)."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from dayside.plotting.phase_curve import draw_folded_fit
from dayside.plotting.style import annotate_method, apply_style, create_panel_grid
from dayside.results.fit_result import FitResult


@apply_style
def plot_phase_curves(fits: Sequence[FitResult]) -> Figure:
    column_count = 2 if len(fits) <= 8 else 3
    figure, panels = create_panel_grid(
        len(fits), column_count, 2.0, "Orbital phase (transit at 0)", "Relative flux [ppm]"
    )
    for axes, fit in zip(panels, fits, strict=True):
        draw_folded_fit(axes, fit)
        if column_count == 3:
            axes.set_title(axes.get_title().replace(": ", "\n"), size=8)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=6, columnspacing=1.2)
    annotate_method(figure, fits[0].method)
    return figure
