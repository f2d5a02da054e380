"""Opening and splitting the text files that users supply."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from dayside.errors import DaysideError

MISSING = {"", "nan", "na", "n/a", "#n/a", "null", "none", "-", "--"}


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Open UTF-8 text. A failure to read or decode inside the block raises a DaysideError."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield file
    except UnicodeDecodeError:
        raise DaysideError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise DaysideError(f"Cannot read {path}: {error.strerror}.") from None


def read_text(path: Path) -> str:
    with open_text(path) as file:
        return file.read()


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one CSV line, without quotes or padding."""
    cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]
