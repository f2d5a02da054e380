"""The rows of scorecard.csv as they are printed, in the manuscript and in Markdown.

`python -m dayside.report.scorecard_layout FILE` prints a Markdown table for each planet.
"""

import argparse
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from dayside.plotting.rounding import MINUS, format_number, format_upper_limit
from dayside.report.cells import DASH, Cell, TextSpan, format_measurement, format_text
from dayside.report.quantities import PRIOR_SENSITIVE_MARK, PRIOR_SENSITIVE_NOTE
from dayside.results.constraints import Constraint
from dayside.tables import read_csv_rows

type _TextRow = Mapping[str, str]

VERDICT_COLUMNS = {"published": "verdict", "revised": "revised_verdict"}
"""By method."""


class Verdict(StrEnum):
    """docs/reproduction.md defines each."""

    REPRODUCED = "reproduced"
    CONSISTENT = "consistent"
    DIFFERS = "differs"
    UNDECIDED = "undecided"
    INPUT = "input"
    NOT_TESTED = "not tested"
    NOT_RUN = "not run"


@dataclass(frozen=True)
class FormattedResult:
    value: Cell
    sigma: str
    verdict: str


@dataclass(frozen=True)
class FormattedRow:
    paper: str
    source: str
    pl_name: str
    description: str
    claim: str
    data: str
    printed: Cell
    results: list[FormattedResult]
    """In the order of `VERDICT_COLUMNS`."""
    is_simulated: bool
    """This includes a stand-in whose eclipses are simulated."""


def format_printed_value(row: _TextRow) -> Cell:
    """The paper's value, with the digits that it was printed with."""
    value, minus, plus = row["printed"], row["printed_minus"], row["printed_plus"]
    value = re.sub(r"^-", MINUS, value)
    if minus != plus:
        return (TextSpan(value, sub=MINUS + minus, sup=f"+{plus}"),)
    return format_text(f"{value} ± {plus}" if plus else value)


def format_method_value(row: _TextRow, method: str) -> Cell:
    """Our value under `method`, as its constraint allows."""
    constraint = row.get(f"{method}_constraint")
    if constraint == Constraint.UPPER_LIMIT:
        return format_text(format_upper_limit(float(row[f"{method}_upper_limit_95"])))
    return _format_estimate(row, method) + format_text(
        PRIOR_SENSITIVE_MARK * (constraint == Constraint.PRIOR_SENSITIVE)
    )


def format_row(row: _TextRow) -> FormattedRow:
    partial_days = re.search(r"(\d+) days.*partial", row["coverage"]) if row["data"] == "real" else None
    results = []
    for method, verdict_column in VERDICT_COLUMNS.items():
        sigma = format_number(float(row[f"{method}_sigma"]), 1) if row[f"{method}_sigma"] else ""
        results.append(FormattedResult(format_method_value(row, method), sigma, row[verdict_column]))
    return FormattedRow(
        paper=row["paper"],
        source=re.sub(r"(?<=[a-z])(?=\d)", " ", row["source"]).capitalize(),
        pl_name=row["pl_name"],
        description=row["description"],
        claim=row["claim"],
        data=f"real, {partial_days[1]} d" if partial_days else row["data"],
        printed=format_printed_value(row),
        results=results,
        is_simulated="simulated" in row["coverage"],
    )


def is_informative(row: _TextRow) -> bool:
    return not {row[column] for column in VERDICT_COLUMNS.values()} <= {Verdict.NOT_RUN, Verdict.INPUT}


def format_planets_as_markdown(rows: Sequence[_TextRow]) -> str:
    """A table for each planet that has a phase curve in the run."""
    rows = [row for row in rows if row["paper"] == "morris2024" and row["pl_name"] and is_informative(row)]
    lines = []
    for pl_name in dict.fromkeys(row["pl_name"] for row in rows):
        planet_rows = [row for row in rows if row["pl_name"] == pl_name]
        coverage = next(row["coverage"] for row in planet_rows if row["source"] == "table2")
        lines += [f"### {pl_name}", "", f"Photometry: {coverage}.", ""]
        lines += ["| Source | Quantity | Printed | `published` | Verdict | `revised` | Verdict |", "|---" * 7 + "|"]
        for row in map(format_row, planet_rows):
            cells = [row.source, row.description, _format_markdown(row.printed)]
            for result in row.results:
                sigma = f" ({result.sigma}\N{GREEK SMALL LETTER SIGMA})" if result.sigma else ""
                cells += [_format_markdown(result.value), result.verdict + sigma]
            lines.append(f"| {' | '.join(cells)} |")
        lines.append("")
    if any(PRIOR_SENSITIVE_MARK in line for line in lines):
        lines += [PRIOR_SENSITIVE_NOTE, ""]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print each planet's rows of a scorecard as Markdown.")
    parser.add_argument("file", type=Path, help="a scorecard.csv")
    path = parser.parse_args().file
    try:
        print(format_planets_as_markdown(read_csv_rows(path)), end="")
    except (OSError, UnicodeDecodeError) as error:
        parser.error(f"cannot read {path}: {error}")
    except KeyError as error:
        parser.error(f"{path} is not a scorecard: it has no column {error}")


def _format_estimate(row: _TextRow, method: str) -> Cell:
    text, minus, plus = row[method], row[f"{method}_minus"], row[f"{method}_plus"]
    try:
        value = float(text)
    except ValueError:
        return format_text(text or DASH)
    if plus and math.isinf(float(plus)):
        return (TextSpan(format_number(value, 1), sub=MINUS + format_number(float(minus), 1), sup="+\N{INFINITY}"),)
    if plus:
        return format_measurement(value, value - float(minus), value + float(plus))
    if "weight" in row["quantity"]:
        return format_text(format_number(value, 2))
    return format_text(format_number(value, 0) if abs(value) >= 100 else format_number(float(f"{value:.3g}")))


def _format_markdown(cell: Cell) -> str:
    return "".join(span.text + (f" {span.sup} {span.sub}" if span.sup else "") for span in cell)


if __name__ == "__main__":
    main()
