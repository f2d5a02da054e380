"""Tables independent of any markup language, so that LaTeX and Typst typeset the same content.

Every string here is literal Unicode text. A writer escapes it, and nothing in it is markup.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dayside.plotting.rounding import MINUS, count_decimals, format_number

DASH = "\N{EN DASH}"
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau "
    "upsilon phi chi psi omega"
)
GREEK = {name: chr(0x3B1 + i) for i, name in enumerate(_GREEK_NAMES.split())}
"""The letters by their names in TeX."""
GREEK |= {
    name: GREEK[name.lower()].upper()
    for name in ("Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Upsilon", "Phi", "Psi", "Omega")
}
STAR = "\N{STAR OPERATOR}"
MACRON = "\N{COMBINING MACRON}"
_SYMBOL = re.compile(r"(\\bar )?(?:\\([A-Za-z]+)|([^_]))(?:_(?:(?:\\mathrm)?\{([^}]*)\}|(.)))?")
_PLAIN_TEXT = str.maketrans({MINUS: "-", DASH: "-", "±": "+-"})


class TextSpan(NamedTuple):
    """Text in one style. A subscript and a superscript on the same span are stacked."""

    text: str
    italic: bool = False
    sub: str = ""
    sup: str = ""


Cell = tuple[TextSpan, ...]
EMPTY_CELL: Cell = (TextSpan(DASH),)


class Heading(NamedTuple):
    cell: Cell
    columns: int = 1


@dataclass(frozen=True)
class Section:
    """Rows under a title that spans the table. The title may be empty."""

    rows: list[list[Cell]]
    title: Cell = ()


@dataclass(frozen=True)
class Table:
    """One part of a table, small enough for a page."""

    title: Cell
    columns: list[str]
    """For each: left, center, or paragraph (left, and long enough to wrap)."""
    header: list[list[Heading]]
    sections: list[Section]
    notes: list[Cell] = field(default_factory=list)


def format_text(text: str) -> Cell:
    """Literal text, which may be a user's."""
    return (TextSpan(text),) if text else ()


def format_label(label: str) -> Cell:
    r"""The package's own text, with symbols between dollar signs as in a figure: `$\sigma_\mathrm{GP}$ [ppm]`."""
    spans: list[TextSpan] = []
    for index, part in enumerate(label.split("$")):
        if index % 2 == 0:
            spans += format_text(part)
            continue
        for bar, greek, character, long_sub, short_sub in _SYMBOL.findall(part.replace(r"\star", STAR)):
            base = GREEK[greek] if greek else character
            is_italic = base.isalpha() and not greek[:1].isupper()
            spans.append(TextSpan(base + MACRON * bool(bar), is_italic, long_sub or short_sub))
    return tuple(spans)


def format_measurement(median: float, lower: float, upper: float, decimals: int | None = None) -> Cell:
    """The value with its errors, or marked as fixed if it has none.

    By default it is rounded to two digits of the larger error, or to a whole number if that is finer.
    """
    lower_error, upper_error = median - lower, upper - median
    if max(lower_error, upper_error) <= 0:
        return format_text(f"{format_number(median)} (fixed)")
    if decimals is None:
        decimals = max(0, count_decimals(max(lower_error, upper_error)))
    value, minus, plus = (format_number(number, decimals) for number in (median, lower_error, upper_error))
    return format_text(f"{value} ± {plus}") if minus == plus else (TextSpan(value, sub=MINUS + minus, sup=f"+{plus}"),)


def format_plain_text(cell: Cell) -> str:
    """The cell for a terminal, with ASCII signs: `0.26 +0.02 -0.01`, `341 +- 17`, `A_g`."""

    def format_span(span: TextSpan) -> str:
        if span.sub and span.sup:
            return f"{span.text} {span.sup} {span.sub}"
        return span.text + f"_{span.sub}" * bool(span.sub) + f"^{span.sup}" * bool(span.sup)

    return "".join(map(format_span, cell)).translate(_PLAIN_TEXT)


def make_table(
    title: str, headings: Sequence[str], sections: list[Section], notes: Sequence[str] = (), left_count: int = 1
) -> Table:
    """A table with one header row, whose first `left_count` columns are left-aligned.

    `title`, `headings` and `notes` are parsed by `format_label`, so they must hold no user's text.
    """
    columns = ["left"] * left_count + ["center"] * (len(headings) - left_count)
    header = [[Heading(format_label(heading)) for heading in headings]]
    return Table(format_label(title), columns, header, sections, [format_label(note) for note in notes if note])
