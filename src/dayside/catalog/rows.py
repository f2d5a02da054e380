"""From one row of a planet table to a Planet."""

import math
from collections.abc import Mapping
from dataclasses import replace

from dayside.catalog.columns import (
    MEASURED_COLUMNS,
    MODEL_COLUMNS,
    NUMBER_COLUMNS,
    SOURCE_COLUMNS,
    Cells,
    PlanetRow,
    get_estimate,
    is_transiting,
    validate_row,
)
from dayside.catalog.derivation import TYPICAL_IMPACT_PARAMETER, derive_missing_columns
from dayside.catalog.system import Estimate, Planet
from dayside.errors import DaysideError

_MAX_SOURCE_VALUES = {"st_logg": 10.0, "pl_orbincl": 180.0, "pl_trandep": 100.0}
_SIZE_COLUMNS = {"pl_ratror", "pl_ratdor", "pl_imppar", "pl_trandur", "pl_bmassj", "st_mass", "st_rad"}
_DEPENDENCIES = {
    "pl_bmassj": {"pl_bmasse", "pl_massj", "pl_masse"},
    "pl_ratror": {"pl_radj", "pl_rade", "pl_trandep"},
    "pl_ratdor": {"pl_orbsmax", "pl_orbper", "st_mass", "st_rad"},
    "pl_imppar": {"pl_orbincl", "pl_trandur"},
    "pl_trandur": {"pl_orbper", "pl_ratror", "pl_ratdor", "pl_imppar", "pl_orbeccen", "pl_orblper"},
}


def parse_planet(cells: Cells, location: str) -> Planet:
    """Validate one row and derive the model columns that it lacks.

    Args:
        cells: The row's non-empty cells, with the columns and units of docs/your-planet.md.
        location: Where the row comes from, for error messages.
    """
    location = f"{location} ({cells['pl_name']})" if "pl_name" in cells else location
    if not is_transiting(cells):
        raise DaysideError(f"{location}: the row describes a planet with no transit. If it has one, set tran_flag = 1.")
    values = validate_row(cells, location).model_dump(exclude_none=True)
    limits = [column for column in MEASURED_COLUMNS if column in values and cells.get(f"{column}lim") == 1]
    if "pl_orbeccen" in limits:  # an upper limit defines no orbit
        values.pop("pl_orblper", None)

    sources = [c for c in SOURCE_COLUMNS if 0 < float(cells.get(c, 0)) < _MAX_SOURCE_VALUES.get(c, 1e6)]
    given = {c: _widen_limit(cells | values, c) for c in (*MEASURED_COLUMNS, *sources) if c in values or c in sources}
    try:
        derived = derive_missing_columns(given)
    except ArithmeticError:
        extreme = min((c for c in given if given[c].value > 0), key=lambda column: given[column].value)
        raise DaysideError(
            f"{location}: cannot derive the missing columns. Check {extreme} = {given[extreme].value:g}."
        ) from None
    if "pl_ratror" not in given | derived:
        raise DaysideError(f"{location} has no value for pl_ratror, nor a pl_radj, pl_rade or pl_trandep to derive it.")
    values |= {column: estimate.value for column, estimate in derived.items()}
    errors = {c: estimate.error for c, estimate in (given | derived).items() if c in values and estimate.error}
    planet = Planet(**values, errors=errors, limits=limits, estimated=list(derived))
    _check_transit(planet, location)
    if derived:
        validate_row(values, location, derived)
    return planet


def override_planet(planet: Planet, columns: Mapping[str, object]) -> Planet:
    """`planet` with the values of a configuration's `system` block, which may set error and limit columns too.

    An overridden column keeps a catalogued error, but is no longer a limit or an estimate. None removes a value.
    """
    location = "The configuration's `system` block"
    for column, value in columns.items():
        if column not in PlanetRow.model_fields and column not in NUMBER_COLUMNS:
            raise DaysideError(f"{location}: '{column}' is not a column of the planet table.")
        is_number = isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)
        if value is not None and not (is_number if column in NUMBER_COLUMNS else isinstance(value, str | int)):
            expected = "a number" if column in NUMBER_COLUMNS else "text"
            raise DaysideError(f"{location}: {column} = {value!r}: expected {expected}.")

    # Estimates are derived again where the block supplies an input, or changes the geometry of the transit.
    stale = columns.keys() & set(planet.estimated)
    for dependent, inputs in _DEPENDENCIES.items():
        if dependent in planet.estimated and (columns.keys() | stale) & inputs:
            stale.add(dependent)
    cells = {column: getattr(planet, column) for column in PlanetRow.model_fields if column not in stale}
    cells |= {
        f"{column}_err": error
        for column, error in planet.errors.items()
        if column not in stale
        and not (column in columns and column in planet.limits)
        and not columns.keys() & {f"{column}err1", f"{column}err2"}
    }
    cells |= {f"{column}lim": 1 for column in planet.limits if column not in columns}
    cells |= columns
    changed = parse_planet({column: value for column, value in cells.items() if value is not None}, location)
    estimated = {*changed.estimated, *planet.estimated} - {c for c, value in columns.items() if value is not None}
    return replace(changed, estimated=[column for column in MODEL_COLUMNS if column in estimated])


def _widen_limit(cells: Cells, column: str) -> Estimate:
    """A size that is only a limit, and has no error, gets a wide one."""
    value, error = get_estimate(cells, column)
    if not error and cells.get(f"{column}lim") and (column in _SIZE_COLUMNS or column in SOURCE_COLUMNS):
        error = {"pl_imppar": TYPICAL_IMPACT_PARAMETER.error, "pl_orbincl": 3.0, "st_logg": 0.5}.get(column, value / 2)
    return Estimate(value, error)


def _check_transit(planet: Planet, location: str) -> None:
    if planet.pl_imppar >= 1 + planet.pl_ratror:
        raise DaysideError(f"{location}: with pl_imppar = {planet.pl_imppar:g} the planet does not transit.")
    if planet.duration_d >= 0.4 * planet.pl_orbper and planet.pl_ratdor > 1:
        raise DaysideError(
            f"{location}: pl_trandur = {planet.pl_trandur:g} hours is too long for pl_orbper = {planet.pl_orbper:g} "
            f"days{'. It is derived from pl_ratdor' if 'pl_trandur' in planet.estimated else ''}."
        )
