"""The figures in each model's directory."""

from collections.abc import Sequence
from pathlib import Path

from dayside.plotting.fit_directory import save_fit_figures
from dayside.results.storage import read_posterior


def draw_fits(posterior_paths: Sequence[Path]) -> None:
    for path in posterior_paths:
        save_fit_figures(read_posterior(path), path.parent)
