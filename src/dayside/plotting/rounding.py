"""Numbers as text, for figures and tables alike."""

import math
from decimal import Decimal

MINUS = "\N{MINUS SIGN}"


def format_number(value: float, decimals: int | None = None) -> str:
    """With a true minus sign and no exponent. `decimals` may be negative; by default, four significant digits."""
    if decimals is None:
        text = f"{Decimal(f'{value:z.4g}'):f}"
    else:
        text = f"{round(float(value), decimals):z.{max(decimals, 0)}f}"
    return text.replace("-", MINUS)


def count_decimals(value: float, significant_digits: int = 2) -> int:
    """The decimals that show `significant_digits` of a positive `value`. Negative where it rounds to tens or more."""
    return significant_digits - 1 - math.floor(math.log10(float(f"{value:.{significant_digits}g}")))


def format_upper_limit(limit: float, unit: str = "") -> str:
    """`< 0.048 (95%)`, to two significant digits, or three from 100 up."""
    decimals = count_decimals(limit, 3 if limit >= 100 else 2) if limit > 0 else 0
    return f"< {format_number(limit, decimals)}{f' {unit}' * bool(unit)} (95%)"
