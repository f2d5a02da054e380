"""The chosen model in each year."""

from collections.abc import Mapping

from dayside.analysis.variability import assess_constancy, fit_yearly_albedos
from dayside.results.fit_result import FitResult


def fit_years(chosen: FitResult, thread_count: int) -> dict[str, list[Mapping[str, object]]]:
    """The rows of years.csv and constancy.csv."""
    years = fit_yearly_albedos(chosen, thread_count)
    return {
        "years": [{**chosen.labels, **year} for year in years],
        "constancy": [{**chosen.labels, **assess_constancy(years)}],
    }
