"""The choice among one method's fits."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from dayside.analysis.comparison.ranking import compare
from dayside.results.storage import read_posterior


def compare_models(posterior_paths: Sequence[Path], chosen: Path) -> dict[str, list[Mapping[str, object]]]:
    """Copy the chosen fit to `chosen`. Returns the rows of models.csv and verdicts.csv."""
    fits = [read_posterior(path) for path in posterior_paths]
    comparison = compare(*fits)
    index = [fit.model for fit in fits].index(comparison.chosen)
    shutil.copyfile(posterior_paths[index], chosen)
    labels = fits[index].labels
    return {
        "models": [{**labels, **row} for row in comparison.models],
        "verdicts": [{**labels, **row} for row in comparison.questions],
    }
