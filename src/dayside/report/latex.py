"""Tables as LaTeX that needs no package, to be read into a journal's template with \\input."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from dayside.plotting.rounding import MINUS
from dayside.report.cells import DASH, GREEK, MACRON, STAR, Cell, Heading, Table, TextSpan

_COLUMNS = {"left": "l", "center": "c", "paragraph": r"p{0.4\linewidth}"}
_MATH_MACROS = {letter: f"\\{name}" for name, letter in GREEK.items()} | {GREEK["omicron"]: "o", STAR: r"\star"}
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {letter: rf"\ensuremath{{{macro}}}" for letter, macro in _MATH_MACROS.items()}
    | {character: rf"\ensuremath{{{character}}}" for character in "<>|"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        '"': r"\texttt{\char34}",
        "`": r"\`{}",
        "\n": " ",
        "±": r"\ensuremath{\pm}",
        "≈": r"\ensuremath{\approx}",
        "†": r"\dag{}",
        "‡": r"\ddag{}",
        "\N{PRIME}": r"\ensuremath{'}",
        MINUS: r"\ensuremath{-}",
        DASH: "--",
    }
)


def escape_latex(text: str) -> str:
    return "-{}".join(part.translate(_ESCAPES) for part in re.split("-(?=-)", text))  # -- would become a dash


def _format_math(text: str, italic: bool) -> str:
    if text.endswith(MACRON):
        return rf"\bar{{{_format_math(text[:-1], italic)}}}"
    if text in _MATH_MACROS:
        return _MATH_MACROS[text]
    if re.fullmatch(f"[0-9.+*{MINUS}]+", text):
        return text.replace(MINUS, "-")
    if re.fullmatch("[A-Za-z]+", text):
        return text if italic else rf"\mathrm{{{text}}}"
    return rf"\mbox{{{escape_latex(text)}}}"


def _format_span(span: TextSpan) -> str:
    if not (span.italic or span.sub or span.sup):
        return escape_latex(span.text)
    scripts = (("^", span.sup), ("_", span.sub))
    attached = "".join(f"{mark}{{{_format_math(script, len(script) == 1)}}}" for mark, script in scripts if script)
    return f"${_format_math(span.text, span.italic)}{attached}$"


def format_latex_cell(cell: Cell) -> str:
    return "".join(map(_format_span, cell))


def _format_heading(heading: Heading) -> str:
    cell = format_latex_cell(heading.cell)
    return rf"\multicolumn{{{heading.columns}}}{{c}}{{{cell}}}" if heading.columns > 1 else cell


def _format_row(cells: Iterable[str]) -> str:
    line = " & ".join(cells)
    # A leading [ or * would be read as an option of the line break before it.
    return "{}" * line.lstrip().startswith(("[", "*")) + line + r" \\"


def _format_float(table: Table, continued: bool) -> list[str]:
    lines = [r"\begin{table*}", *[r"\addtocounter{table}{-1}"] * continued]
    lines += [
        rf"\caption{{{format_latex_cell(table.title)}{' (Continued.)' * continued}}}",
        r"\smallskip\centering\small\renewcommand{\arraystretch}{1.3}\setlength{\tabcolsep}{4pt}",
        rf"\begin{{tabular}}{{{''.join(_COLUMNS[column] for column in table.columns)}}}",
        r"\hline\hline",
    ]
    lines += [_format_row(map(_format_heading, row)) for row in table.header]
    for section in table.sections:
        lines.append(r"\hline")
        if section.title:
            lines.append(
                rf"\multicolumn{{{len(table.columns)}}}{{l}}{{\itshape {format_latex_cell(section.title)}}} \\"
            )
        lines += [_format_row(map(format_latex_cell, row)) for row in section.rows]
    lines += [r"\hline", r"\end{tabular}"]
    if table.notes:
        lines.append(
            rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {' '.join(map(format_latex_cell, table.notes))}}}"
        )
    return [*lines, r"\end{table*}", ""]


def write_latex(parts: Sequence[Table], path: str | Path) -> None:
    """A float for each part. They share one number."""
    lines = [line for index, part in enumerate(parts) for line in _format_float(part, continued=index > 0)]
    Path(path).write_text("\n".join(lines), encoding="utf-8")
