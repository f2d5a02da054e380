"""The calibrations' tables, by output name."""

from collections.abc import Sequence

import pandas as pd

from dayside.analysis.calibration.coverage import tabulate_coverage, tabulate_verdicts
from dayside.analysis.calibration.independent_summary import complete_columns, summarize_injections


def tabulate_calibration(batches: Sequence[pd.DataFrame]) -> dict[str, Sequence[object]]:
    injections = pd.concat(batches, ignore_index=True)
    return {
        "injections": injections.to_dict("records"),
        "coverage": tabulate_coverage(injections),
        "verdicts": tabulate_verdicts(injections),
    }


def tabulate_independent_calibration(batches: Sequence[pd.DataFrame]) -> dict[str, Sequence[object]]:
    injections = complete_columns(pd.concat([batch.dropna(axis=1, how="all") for batch in batches], ignore_index=True))
    return {"injections": injections.to_dict("records"), "summary": summarize_injections(injections)}
