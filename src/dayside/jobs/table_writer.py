"""Writes the rows that a product's function returns."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from dayside.jobs.products import OutputTable
from dayside.tables import write_rows


def write_table(rows: Iterable[Mapping[str, object]], output: OutputTable, _inputs: list[object]) -> None:
    write_rows(rows, Path(output.list_paths()[0]), output.digits)
