"""The CSV files that dayside writes, which are safe to open in a spreadsheet, and their one reader."""

import csv
import io
import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from dayside.files import write_atomically

if TYPE_CHECKING:
    from pandas import DataFrame

type TypedRow = dict[str, float | str | None]

FORMULA_PREFIXES = ("=", "+", "-", "@")
NAME_COLUMNS = frozenset({"pl_name", "hostname", "slug", "method"})
"""Users choose these names, so they are text even where they look like numbers."""


def remove_formula_guard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_PREFIXES) else cell


def format_cell(value: object, digits: int) -> str:
    """The text of one cell, with `digits` significant digits for a float. None and NaN give an empty cell."""
    if isinstance(value, str):
        # A leading apostrophe keeps a spreadsheet from evaluating the text as a formula.
        return f"'{value}" if value.startswith(FORMULA_PREFIXES) else value
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.{digits}g}"
    return "" if value is None else str(value)


def write_rows(
    rows: Iterable[Mapping[str, object]], target: Path | TextIO, digits: int = 7, columns: Iterable[str] = ()
) -> None:
    """Write CSV to a file, atomically, or to a stream.

    The header is `columns`, so that a table with no rows has one, followed by every other key of any row.
    """
    records = [{name: format_cell(value, digits) for name, value in row.items()} for row in rows]
    text = io.StringIO()
    header = list(dict.fromkeys([*columns, *(name for record in records for name in record)]))
    writer = csv.DictWriter(text, header, lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    if isinstance(target, Path):
        write_atomically(target, text.getvalue().encode())
    else:
        target.write(text.getvalue())


def read_csv_rows(path: str | Path) -> list[dict[str, str]]:
    """The rows that `write_rows` wrote, with every cell as text."""
    rows = csv.DictReader(io.StringIO(Path(path).read_text(encoding="utf-8-sig")), restval="")
    return [{name: remove_formula_guard(cell) for name, cell in row.items()} for row in rows]


def read_typed_rows(path: str | Path) -> list[TypedRow]:
    """The rows that `write_rows` wrote, with numbers as floats and empty cells as None."""
    return [{column: _convert_cell(column, cell) for column, cell in row.items()} for row in read_csv_rows(path)]


def read_data_frame(path: str | Path) -> DataFrame:
    """The table that `write_rows` wrote, with pandas' types. Only an empty cell is missing."""
    import pandas  # slow to import

    frame = pandas.read_csv(path, dtype=dict.fromkeys(NAME_COLUMNS, str), keep_default_na=False, na_values=[""])
    for column in frame.select_dtypes(exclude=["number", "bool"]):
        frame[column] = frame[column].map(lambda cell: remove_formula_guard(cell) if isinstance(cell, str) else cell)
    return frame


def _convert_cell(column: str, cell: str) -> float | str | None:
    if column not in NAME_COLUMNS:
        with suppress(ValueError):
            return float(cell)
    return cell or None
