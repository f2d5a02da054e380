"""The scorecard: each printed value beside ours, with a verdict."""

from collections.abc import Callable, Mapping
from pathlib import Path

from dayside.papers.morris2024.values import MorrisValues
from dayside.papers.pass2019.values import PassValues
from dayside.papers.printed import MORRIS, PASS, PrintedValue, read_printed_values
from dayside.papers.scorecard_rules import ScorecardRules, read_scorecard_rules
from dayside.papers.verdicts import SIMULATED, ReproducedValue, assign_verdict
from dayside.report.scorecard_layout import VERDICT_COLUMNS, Verdict
from dayside.results.constraints import Constraint
from dayside.results.run_results import MissingResultError, RunResults
from dayside.settings.teff import TeffSettings
from dayside.temperature.depths import read_depths

type ScorecardRow = dict[str, object]
"""docs/reproduction.md lists the columns, several of which are named after a method."""


def tabulate_scorecard(
    results: RunResults, morris_path: Path, pass_path: Path, rules_path: Path, depths_path: Path, teff: TeffSettings
) -> list[ScorecardRow]:
    """The rows of scorecard.csv.

    Args:
        results: The run. A value that it lacks gets the verdict "not run".
        morris_path: The values printed in Morris et al. 2024.
        pass_path: The values printed in Pass et al. 2019.
        rules_path: config/scorecard.yaml.
        depths_path: The run's table of eclipse depths.
        teff: The run's settings for the effective temperatures.
    """
    rules = read_scorecard_rules(rules_path)
    morris_values = read_printed_values(MORRIS, morris_path, rules)
    pass_values = read_printed_values(PASS, pass_path, rules)
    pass_slugs = {value.slug for value in pass_values if value.quantity == "teff_k"}
    measure = {
        MORRIS: MorrisValues(results, rules.whole_mission).measure,
        PASS: PassValues(results, read_depths(depths_path), teff, pass_slugs).measure,
    }
    return [_score_value(value, measure[value.paper], rules) for value in (*morris_values, *pass_values)]


def _score_value(
    printed: PrintedValue, measure: Callable[[PrintedValue, str], ReproducedValue], rules: ScorecardRules
) -> ScorecardRow:
    quantity = rules.quantities[printed.quantity]
    row: ScorecardRow = {name: getattr(printed, name) for name in ("paper", "source", "pl_name", "quantity")}
    row |= {"description": quantity.name, "claim": printed.claim, "printed": printed.number or printed.value}
    row |= {"printed_minus": printed.error_lower, "printed_plus": printed.error_upper}
    values, verdicts, coverages = {}, {}, {}
    for method in VERDICT_COLUMNS:
        row |= dict.fromkeys([method, f"{method}_minus", f"{method}_plus", f"{method}_sigma"])
        try:
            value = values[method] = measure(printed, method)
        except MissingResultError as error:
            verdicts[method], coverages[method] = Verdict.NOT_RUN, str(error)
            continue
        sigma, verdicts[method] = assign_verdict(printed, value, rules.agreement_sigma, quantity.tolerance)
        coverages[method] = value.basis.coverage
        if value.constraint is Constraint.PRIOR_ONLY:
            row[method] = "not constrained"
        elif value.upper_limit is not None:
            row[method] = f"< {value.upper_limit:.5g}"
        else:
            row[method] = value.value
            row[f"{method}_minus"], row[f"{method}_plus"] = value.errors or (None, None)
        if sigma is not None:
            row[f"{method}_sigma"] = round(sigma, 2) + 0.0  # no minus sign on zero
    data_kinds = [value.basis.data for value in values.values()]
    reasons = [reason for reason in rules.reasons if reason.applies_to(printed.pl_name, printed.quantity)]
    row |= {column: verdicts[method] for method, column in VERDICT_COLUMNS.items()}
    row |= {
        "data": SIMULATED if SIMULATED in data_kinds else next(iter(data_kinds), None),
        "coverage": _join_by_method(coverages),
        "model": _join_by_method({method: value.model for method, value in values.items()}),
        "reason": " ".join(f"{reason.title}: {reason.text}" for reason in reasons),
    }
    for method in VERDICT_COLUMNS:
        row[f"{method}_constraint"] = values[method].constraint if method in values else None
        row[f"{method}_upper_limit_95"] = values[method].upper_limit if method in values else None
    return row


def _join_by_method(texts: Mapping[str, str]) -> str:
    if len(set(texts.values())) > 1:
        return "; ".join(f"{method}: {text}" for method, text in texts.items())
    return next(iter(texts.values()), "")
