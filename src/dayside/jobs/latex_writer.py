"""Writes the rows that a product's function returns, as CSV and LaTeX. Fits must not import it."""

from collections.abc import Iterable, Mapping
from pkgutil import resolve_name

from dayside.jobs.products import OutputTable
from dayside.jobs.table_writer import write_table
from dayside.report.latex import write_latex
from dayside.tables import read_csv_rows


def write_latex_table(rows: Iterable[Mapping[str, object]], output: OutputTable, inputs: list[object]) -> None:
    write_table(rows, output, inputs)
    csv_path, latex_path = output.list_paths()
    write_latex(resolve_name(str(output.latex))(read_csv_rows(csv_path)), latex_path)
