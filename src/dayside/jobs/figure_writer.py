"""Writes the figure that a product's function returns."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from dayside.jobs.products import OutputFigure
from dayside.plotting.style import save_figure


def write_figure(figure: Figure, output: OutputFigure, inputs: list[object]) -> None:
    save_figure(figure, output.list_paths(), is_simulated(inputs))


def is_simulated(value: object) -> bool:
    """Whether a loaded input holds simulated photometry: by its `simulated` attribute, or a table's `data` column."""
    if isinstance(value, list):
        return any(map(is_simulated, value))
    if isinstance(value, Mapping):
        return value.get("data") == "simulated"
    if hasattr(value, "columns") and hasattr(value, "get"):
        return "simulated" in list(value.get("data", ()))
    return bool(getattr(value, "simulated", False))
