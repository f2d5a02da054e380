"""The data from which manuscript/manuscript.typ is typeset."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from dayside.papers.morris2024.edge_evidence import describe_edge_evidence, select_edge_planet
from dayside.papers.morris2024.tables.literature import layout_albedo_comparison
from dayside.papers.morris2024.tables.priors import layout_priors
from dayside.papers.morris2024.tables.results import layout_results
from dayside.papers.morris2024.tables.symbols import layout_symbols
from dayside.papers.morris2024.tables.years import layout_years
from dayside.papers.pass2019.table1 import layout_table1
from dayside.papers.planet_summary import summarize_planet
from dayside.papers.printed import MORRIS, PASS
from dayside.papers.scorecard_rules import read_scorecard_rules
from dayside.report.fit_facts import describe_photometry
from dayside.report.quantities import PRIOR_SENSITIVE_MARK
from dayside.report.scorecard_layout import format_row, is_informative
from dayside.report.typesetting import compile_pdf
from dayside.results.layout import INJECTED_SLUG
from dayside.results.run_results import RunResults
from dayside.tables import read_csv_rows
from dayside.text_files import read_text

_FIGURE_NAME = re.compile(rf"({MORRIS}|{PASS})/figure(\d\d)\.pdf")
_TABLES = {
    "M1": ("morris2024/table1.csv", layout_priors),
    "M2": ("morris2024/table2.csv", layout_results),
    "M3": ("morris2024/table3.csv", layout_years),
    "M4": ("morris2024/table4.csv", layout_symbols),
    "M5": ("morris2024/table5.csv", layout_albedo_comparison),
    "P1": ("pass2019/table1.csv", layout_table1),
}


@dataclass
class _Figure:
    path: str
    caption: str


def write_manuscript(
    results: RunResults,
    slugs: Sequence[str],
    method: str,
    is_demo: bool,
    edge_slug: str,
    rules_path: Path,
    caption_paths: Sequence[Path],
    source_path: Path,
    pdf_path: Path,
) -> None:
    """Typeset `source_path` into `pdf_path`.

    Args:
        results: The run, with its scorecard, numbers.json, figures and tables.
        slugs: The planets of the run.
        method: The main method.
        is_demo: Whether the run is the demonstration.
        edge_slug: The planet that the configuration prefers for Figure 13.
        rules_path: config/scorecard.yaml.
        caption_paths: The captions of the HTML report, figureNN.rst and teff_figureNN.rst.
    """
    rules, figures = read_scorecard_rules(rules_path), _collect_figures(results, caption_paths)
    if edge_figure := figures.get("M13"):
        slug = select_edge_planet(results, slugs, method, edge_slug)
        edge_figure.caption += f" {describe_edge_evidence(results, slug, method)}"
    first_fit = results.read_fit(slugs[0], method)
    scorecard = [
        asdict(format_row(row))
        | {
            "reasons": [
                i for i, reason in enumerate(rules.reasons) if reason.applies_to(row["pl_name"], row["quantity"])
            ]
        }
        for row in read_csv_rows(results.get_path("scorecard.csv"))
        if is_informative(row) or row["source"] == "abstract"
    ]
    data = {
        "method": method,
        "demo": is_demo,
        "version": first_fit.versions["dayside"],
        "seed": str(first_fit.seed),
        "numbers": json.loads(read_text(results.get_path("manuscript/numbers.json"))),
        "prior_sensitive_mark": PRIOR_SENSITIVE_MARK,
        "planets": [summarize_planet(results, slug, method) for slug in slugs],
        "injection": {
            "methods": results.list_methods(INJECTED_SLUG),
            "host": describe_photometry(results.read_fit(INJECTED_SLUG, method)),
        },
        "figures": figures,
        "tables": {key: layout(read_csv_rows(results.get_path(name))) for key, (name, layout) in _TABLES.items()},
        "agreement_sigma": f"{rules.agreement_sigma:g}",
        "reasons": [reason.model_dump() for reason in rules.reasons],
        "scorecard": scorecard,
    }
    images = [results.get_path(figure.path) for figure in figures.values()]
    compile_pdf(source_path, data, images, results.directory, pdf_path)


def _collect_figures(results: RunResults, caption_paths: Sequence[Path]) -> dict[str, _Figure]:
    """By the paper's initial and the figure's number, such as "M13"."""
    captions = {
        (PASS if path.name.startswith("teff_") else MORRIS, path.stem[-2:]): " ".join(read_text(path).split())
        for path in caption_paths
    }
    matches = filter(None, map(_FIGURE_NAME.fullmatch, results.names))
    return {
        f"{match[1][0].upper()}{int(match[2])}": _Figure(match[0], captions[match[1], match[2]]) for match in matches
    }
