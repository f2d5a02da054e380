"""One of our values, and the verdict on it against a printed one."""

import math
from dataclasses import dataclass
from decimal import Decimal

from dayside.papers.printed import PrintedValue
from dayside.report.scorecard_layout import Verdict
from dayside.results.constraints import Constraint

REAL, STAND_IN, SIMULATED, CALCULATION = "real", "stand-in", "simulated", "calculation"


@dataclass(frozen=True)
class DataBasis:
    """The data behind a value: their kind, such as `REAL`, and their extent in words."""

    data: str
    coverage: str = ""
    is_partial: bool = False
    """Real photometry, but less than the paper had."""
    tests_paper: bool = True
    """False where a simulated planet replaces a real one."""


@dataclass(frozen=True)
class ReproducedValue:
    value: float | str
    basis: DataBasis
    errors: tuple[float, float] | None = None
    """Below and above, at one sigma."""
    model: str = ""
    interval_95: tuple[float, float] | None = None
    """For a posterior too skewed to be judged in sigma."""
    needs_full_data: bool = False
    """A limit or a preference, which partial photometry cannot be expected to reach."""
    is_undecided: bool = False
    is_input: bool = False
    constraint: Constraint | None = None
    upper_limit: float | None = None
    """At 95%, where the constraint is `upper_limit`. It is then judged in place of `value`."""


def assign_verdict(
    printed: PrintedValue, reproduced: ReproducedValue, agreement_sigma: float, tolerance: float
) -> tuple[float | None, Verdict]:
    """Our value minus the printed one in sigma, where that is defined, and the verdict.

    Args:
        agreement_sigma: The largest difference in sigma that agrees.
        tolerance: The largest absolute difference that agrees, where neither value has an error.
    """
    basis, is_prior = reproduced.basis, reproduced.constraint is Constraint.PRIOR_ONLY
    sigma, agrees = (None, False) if is_prior else _compare(printed, reproduced, agreement_sigma, tolerance)
    if not basis.tests_paper:
        return sigma, Verdict.NOT_TESTED
    if is_prior or reproduced.is_undecided or (not agrees and reproduced.needs_full_data and basis.is_partial):
        return sigma, Verdict.UNDECIDED
    if reproduced.is_input:
        return sigma, Verdict.INPUT if sigma == 0 and reproduced.errors == _parse_errors(printed) else Verdict.DIFFERS
    if not agrees:
        return sigma, Verdict.DIFFERS
    is_measured = reproduced.constraint not in (Constraint.UPPER_LIMIT, Constraint.PRIOR_SENSITIVE)
    is_complete = basis.data in (REAL, CALCULATION) and not basis.is_partial
    return sigma, Verdict.REPRODUCED if is_measured and is_complete else Verdict.CONSISTENT


def _compare(
    printed: PrintedValue, reproduced: ReproducedValue, agreement_sigma: float, tolerance: float
) -> tuple[float | None, bool]:
    if reproduced.upper_limit is not None:
        lowest_allowed = _parse_range(printed.value)[0] - agreement_sigma * _parse_errors(printed)[0]
        return None, lowest_allowed <= reproduced.upper_limit
    if reproduced.interval_95:
        low, high = _parse_range(printed.value)
        return None, reproduced.interval_95[0] <= high and reproduced.interval_95[1] >= low
    if isinstance(reproduced.value, str):
        return None, reproduced.value == printed.value
    low, high = _parse_range(printed.value)
    difference = reproduced.value - min(max(reproduced.value, low), high)
    # Both values come from the same observations, so their errors do not add. Sigma is the larger of the two
    # errors that point towards the other value.
    is_above = difference > 0
    if error := max(_parse_errors(printed)[is_above], (reproduced.errors or (0, 0))[not is_above]):
        return difference / error, abs(difference / error) <= agreement_sigma
    return None, abs(difference) <= (tolerance if low == high else 0) + 1e-9


def _parse_range(text: str) -> tuple[float, float]:
    if text.startswith("<"):
        return -math.inf, float(text[1:])
    if text.startswith(">"):
        return float(text[1:]), math.inf
    ends = text.split(" to ")
    return float(ends[0]), float(ends[-1])


def _parse_errors(printed: PrintedValue) -> tuple[float, float]:
    """An error printed as 0.00 is taken as the largest that rounds to it."""
    lower, upper = (
        (float(text) or 0.5 * 10.0 ** int(Decimal(text).as_tuple().exponent)) if text else 0.0
        for text in (printed.error_lower, printed.error_upper)
    )
    return lower, upper
