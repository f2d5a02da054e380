"""Splits a table into parts that each fit a page."""

from dataclasses import replace
from itertools import batched, groupby
from math import ceil

from dayside.report.cells import Section, Table

ROWS_PER_PAGE = 36


def paginate_table(table: Table) -> list[Table]:
    """Similar parts of at most `ROWS_PER_PAGE` rows. Each repeats the header, notes and section titles."""
    indexed_rows = [(index, row) for index, section in enumerate(table.sections) for row in section.rows]
    page_count = ceil(len(indexed_rows) / ROWS_PER_PAGE) or 1
    parts = []
    for page in batched(indexed_rows, ceil(len(indexed_rows) / page_count) or 1, strict=False):
        sections = [
            Section([row for _, row in group], table.sections[index].title)
            for index, group in groupby(page, key=lambda pair: pair[0])
        ]
        parts.append(replace(table, sections=sections))
    return parts
