"""What the two papers print and claim."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from dayside.catalog.system import slugify
from dayside.papers.scorecard_rules import ScorecardRules
from dayside.tables import read_csv_rows

MORRIS, PASS = "morris2024", "pass2019"


@dataclass(frozen=True)
class PrintedValue:
    paper: str
    source: str
    pl_name: str
    quantity: str
    value: str
    """As printed: a number, `< x`, `> x`, `x to y`, or a word."""
    error_lower: str = ""
    error_upper: str = ""
    model: str | None = None
    """The reflection model under which a fitted parameter is compared."""
    claim: str = ""

    @property
    def slug(self) -> str:
        return slugify(self.pl_name)

    @property
    def number(self) -> Decimal | None:
        """The value with its trailing zeros, if it is a single number."""
        return Decimal(self.value) if re.fullmatch(r"-?[\d.]+", self.value) else None


def read_printed_values(paper: str, table_path: Path, rules: ScorecardRules) -> list[PrintedValue]:
    """The rows of config/printed_`paper`.csv and the paper's claims, with the abstract's first."""
    values = [PrintedValue(paper, **row) for row in read_csv_rows(table_path)]
    values += [
        PrintedValue(paper, claim.source, pl_name, claim.quantity, claim.value, claim=claim.says)
        for claim in rules.claims[paper]
        for pl_name in claim.planets
    ]
    if paper == MORRIS:
        values = _assign_models(values, rules.second_model)
    return sorted(values, key=_get_sort_key)


def _get_sort_key(value: PrintedValue) -> tuple[int, list[int]]:
    kind, *numbers = re.findall(r"^[a-z]+|\d+", value.source)
    return ("abstract", "table", "section", "figure").index(kind), list(map(int, numbers))


def _assign_models(values: list[PrintedValue], second_models: Mapping[str, str]) -> list[PrintedValue]:
    """Each planet's values under the model that Table 2 names, and its fitted values again under any second model."""
    table2 = {(value.pl_name, value.quantity): value.value for value in values if value.source == "table2"}
    models = {
        pl_name: f"{text}-{'iso' if table2[pl_name, 'scattering_law'] == 'isotropic' else 'cs'}"
        for (pl_name, quantity), text in table2.items()
        if quantity == "homogeneity"
    }
    return [replace(value, model=models.get(value.pl_name)) for value in values] + [
        replace(value, source="table2, other law", model=second_models[value.pl_name])
        for value in values
        if value.source == "table2" and value.error_upper and value.pl_name in second_models
    ]
