"""The style sheet, figure sizes, the watermark on simulated data, and saving."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import TypedDict

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

STYLE_SHEET = Path(__file__).with_name("dayside.mplstyle")
COLUMN_IN = 3.5
PAGE_IN = 7.2
GREY = "0.75"
METHOD_COLOURS = {"published": "C1", "revised": "C0"}


class MarkerStyle(TypedDict):
    linestyle: str
    marker: str
    markeredgewidth: float
    rasterized: bool


DOTS = MarkerStyle(linestyle="", marker=".", markeredgewidth=0, rasterized=True)
"""For plotting every cadence."""


def apply_style[**Arguments](draw: Callable[Arguments, Figure]) -> Callable[Arguments, Figure]:
    """Draw under the style sheet, and leave the caller's own Matplotlib settings alone."""

    @wraps(draw)
    def draw_in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Figure:
        with matplotlib.style.context(STYLE_SHEET):
            return draw(*args, **kwargs)

    return draw_in_style


def create_figure(width_in: float, height_in: float) -> Figure:
    return Figure(figsize=(width_in, height_in), layout="constrained")


def create_panel_grid(
    count: int, max_columns: int, row_in: float, xlabel: str, ylabel: str
) -> tuple[Figure, list[Axes]]:
    """A page-wide figure of `count` panels, labelled along its left and lower edges."""
    columns = min(count, max_columns)
    rows = -(-count // columns)
    figure = create_figure(PAGE_IN, 0.8 + row_in * max(rows, 1.3))
    panels = [figure.add_subplot(rows, columns, index + 1) for index in range(count)]
    for axes in panels[::columns]:
        axes.set_ylabel(ylabel)
    for axes in panels[-columns:]:
        axes.set_xlabel(xlabel)
    figure.align_ylabels()
    return figure, panels


def annotate_method(figure: Figure, method: str) -> None:
    figure.suptitle(f"Method: {escape_text(method)}", x=0.995, ha="right", size=8, color="0.3")


def escape_text(text: str) -> str:
    """Escape a user's text so that Matplotlib does not parse it as mathtext."""
    return text.replace("$", r"\$")


def save_figure(figure: Figure, paths: Iterable[str | Path], simulated: bool = False) -> None:
    """Write the figure in the format of each path's suffix. `simulated` stamps it as simulated photometry."""
    with matplotlib.style.context(STYLE_SHEET):
        if simulated:
            figure.text(0.5, 0.5, "SIMULATED DATA", size=4.5 * figure.get_figwidth(), color="C3", alpha=0.25,
                        ha="center", va="center", rotation=20, in_layout=False)  # fmt: skip
        for path in map(Path, paths):
            # Without a date, the same figure gives the same bytes.
            figure.savefig(path, metadata={"CreationDate": None} if path.suffix == ".pdf" else None)
            figure.set_layout_engine("none")  # solving the layout again would cost another draw
