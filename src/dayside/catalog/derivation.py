"""Values, with errors, for the model columns that a row lacks.

The transit geometry is that of Winn (2010, arXiv:1001.2010), Equations 7, 14 and 16.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from dayside import constants
from dayside.catalog.columns import MODEL_COLUMNS
from dayside.catalog.system import Estimate

PLACEHOLDER_EPOCH_BJD = 2457000.0
TYPICAL_MASS_JUPITER = Estimate(1.0, 2.0)
TYPICAL_IMPACT_PARAMETER = Estimate(0.5, 0.3)
"""The mean and standard deviation for random inclinations."""

_SOLAR_TEFF_K = 5772.0
_SOLAR_DENSITY_G_CM3 = 1e-3 * constants.SOLAR_MASS_KG / (4 / 3 * math.pi * constants.SOLAR_RADIUS_M**3)
JUPITER_RADIUS_SUN = constants.JUPITER_RADIUS_M / constants.SOLAR_RADIUS_M
AU_SUN = constants.ASTRONOMICAL_UNIT_M / constants.SOLAR_RADIUS_M
_EARTH_MASS_JUPITER = constants.EARTH_MASS_KG / constants.JUPITER_MASS_KG
_SOLAR_GM = (
    constants.GRAVITATION_M3_KG_S2 * constants.SOLAR_MASS_KG * constants.SECONDS_PER_DAY**2
) / constants.SOLAR_RADIUS_M**3
"""In solar radii cubed per day squared."""
_SOLAR_LOGG = math.log10(100 * _SOLAR_GM * constants.SOLAR_RADIUS_M / constants.SECONDS_PER_DAY**2)

# The errors assumed for an input that has none.
_DEFAULT_ERRORS = {"pl_orbper": 0.0, "pl_imppar": 0.1, "pl_orbincl": 1.0, "st_logg": 0.1, "speed": 0.0, "distance": 0.0}
_DEFAULT_RELATIVE_ERROR = 0.1


class Relation(NamedTuple):
    """A formula for one column in terms of others."""

    inputs: tuple[str, ...]
    formula: Callable[..., float]
    relative_error: float = 0.0
    """Added in quadrature, for an approximate formula or inputs that may come from different publications."""


def compute_duration_h(period_d: float, k: float, a: float, b: float, speed: float = 1.0) -> float:
    """First to fourth contact. `k` is Rp/R*, `a` is a/R*, and `speed` is relative to a circular orbit's."""
    sine_squared = max((1 + k) ** 2 - b**2, 0) / max(a**2 - b**2, 1e-9)
    return 24 * period_d / math.pi * math.asin(math.sqrt(min(sine_squared, 1))) / speed


def _compute_half_angle(period_d: float, duration_h: float, speed: float) -> float:
    return min(math.pi * duration_h * speed / (24 * period_d), 1.5)


def _compute_scaled_axis(period_d: float, duration_h: float, k: float, b: float, speed: float) -> float:
    angle = _compute_half_angle(period_d, duration_h, speed)
    return math.sqrt(max((1 + k) ** 2 - b**2, 0) / math.sin(angle) ** 2 + b**2)


def _compute_impact_parameter(period_d: float, duration_h: float, k: float, a: float, speed: float) -> float:
    angle = _compute_half_angle(period_d, duration_h, speed)
    return math.sqrt(max((1 + k) ** 2 - (a * math.sin(angle)) ** 2, 0)) / math.cos(angle)


def _compute_axis_sun(period_d: float, mass_sun: float) -> float:
    """Kepler's third law, in solar radii."""
    return math.cbrt(_SOLAR_GM * mass_sun * (period_d / (2 * math.pi)) ** 2)


# In dependency order. Of a column's relations, the one with the smallest relative error is used.
_RELATIONS = {
    "pl_radj": [Relation(("pl_rade",), lambda r: r * constants.EARTH_RADIUS_M / constants.JUPITER_RADIUS_M)],
    "pl_bmassj": [
        Relation(("pl_massj",), lambda mass: mass),
        Relation(("pl_bmasse",), lambda mass: mass * _EARTH_MASS_JUPITER),
        Relation(("pl_masse",), lambda mass: mass * _EARTH_MASS_JUPITER),
    ],
    "st_rad": [
        Relation(("st_mass", "st_logg"), lambda mass, logg: math.sqrt(mass * 10 ** (_SOLAR_LOGG - logg)), 0.05),
        Relation(("st_mass", "st_dens"), lambda mass, density: math.cbrt(mass * _SOLAR_DENSITY_G_CM3 / density), 0.05),
        Relation(("pl_radj", "pl_ratror"), lambda radius, k: radius * JUPITER_RADIUS_SUN / k, 0.05),
        Relation(("pl_orbsmax", "pl_ratdor"), lambda axis, a: axis * AU_SUN / a, 0.05),
        Relation(("pl_orbper", "st_mass", "pl_ratdor"), lambda p, mass, a: _compute_axis_sun(p, mass) / a, 0.05),
        Relation(("st_teff",), lambda teff: 1.1 * (teff / _SOLAR_TEFF_K) ** 1.5, 0.4),  # near the main sequence
    ],
    "st_mass": [
        Relation(("st_rad", "st_logg"), lambda radius, logg: radius**2 * 10 ** (logg - _SOLAR_LOGG), 0.1),
        Relation(("st_rad", "st_dens"), lambda radius, density: radius**3 * density / _SOLAR_DENSITY_G_CM3, 0.1),
        Relation(("pl_orbper", "pl_orbsmax"), lambda p, axis: (axis * AU_SUN / _compute_axis_sun(p, 1)) ** 3, 0.1),
        Relation(("pl_orbper", "st_rad", "pl_ratdor"), lambda p, r, a: (r * a / _compute_axis_sun(p, 1)) ** 3, 0.1),
        Relation(("st_teff",), lambda teff: (teff / _SOLAR_TEFF_K) ** 1.5, 0.4),
    ],
    "pl_ratror": [
        Relation(("pl_radj", "st_rad"), lambda radius, star_radius: radius * JUPITER_RADIUS_SUN / star_radius, 0.05),
        Relation(("pl_trandep",), lambda percent: math.sqrt(percent / 100), 0.15),  # ignores limb darkening
    ],
    "pl_ratdor": [
        Relation(("pl_orbsmax", "st_rad"), lambda axis, radius: axis * AU_SUN / radius, 0.05),
        Relation(("pl_orbper", "st_mass", "st_rad"), lambda p, mass, radius: _compute_axis_sun(p, mass) / radius, 0.05),
        Relation(("pl_orbper", "pl_trandur", "pl_ratror", "pl_imppar", "speed"), _compute_scaled_axis, 0.05),
    ],
}
_IMPACT_RELATIONS = (
    Relation(("pl_orbincl", "pl_ratdor", "distance"), lambda i, a, r: abs(a * r * math.cos(math.radians(i)))),
    Relation(("pl_orbper", "pl_trandur", "pl_ratror", "pl_ratdor", "speed"), _compute_impact_parameter),
)
_DURATION_RELATION = Relation(("pl_orbper", "pl_ratror", "pl_ratdor", "pl_imppar", "speed"), compute_duration_h, 0.05)


def derive_missing_columns(given: Mapping[str, Estimate]) -> dict[str, Estimate]:
    """Estimate the model columns that `given` lacks. The result is empty if `given` has no size of the planet.

    Args:
        given: Values and one-sigma errors by column, in the archive's units. It must have `pl_orbper` and `st_teff`.
    """
    known = dict(given) | _compute_eccentricity_factors(given)
    for column, relations in _RELATIONS.items():
        if column not in known and (estimates := _evaluate_relations(relations, known)):
            known[column] = min(estimates, key=lambda estimate: estimate.error / estimate.value)
    if "pl_ratror" not in known:
        return {}
    if "pl_imppar" not in known:
        known["pl_imppar"] = _estimate_impact_parameter(known)
    if "pl_trandur" not in known:
        known["pl_trandur"] = _propagate_errors(_DURATION_RELATION, known)
    known.setdefault("pl_bmassj", TYPICAL_MASS_JUPITER)
    known.setdefault("pl_tranmid", Estimate(PLACEHOLDER_EPOCH_BJD, known["pl_orbper"].value))
    return {column: known[column] for column in MODEL_COLUMNS if column not in given}


def _compute_eccentricity_factors(given: Mapping[str, Estimate]) -> dict[str, Estimate]:
    """The planet's speed and distance at transit, relative to those of a circular orbit."""
    e = given.get("pl_orbeccen", Estimate(0.0)).value
    if "pl_orblper" not in given:  # e sin(omega) has a standard deviation of e / sqrt(2)
        return dict.fromkeys(("speed", "distance"), Estimate(1.0, e / math.sqrt(2)))
    factor = 1 + e * math.sin(math.radians(given["pl_orblper"].value))
    return {"speed": Estimate(factor / math.sqrt(1 - e**2)), "distance": Estimate((1 - e**2) / factor)}


def _estimate_impact_parameter(known: Mapping[str, Estimate]) -> Estimate:
    for estimate in _evaluate_relations(_IMPACT_RELATIONS, known):
        # A row that mixes publications can imply no transit, or one longer than a central transit.
        if estimate.value < 1 + known["pl_ratror"].value / 2:
            error = estimate.error or TYPICAL_IMPACT_PARAMETER.error
            return Estimate(estimate.value, min(max(error, 0.05), TYPICAL_IMPACT_PARAMETER.error))
    return TYPICAL_IMPACT_PARAMETER


def _evaluate_relations(relations: Sequence[Relation], known: Mapping[str, Estimate]) -> list[Estimate]:
    return [_propagate_errors(relation, known) for relation in relations if known.keys() >= set(relation.inputs)]


def _propagate_errors(relation: Relation, known: Mapping[str, Estimate]) -> Estimate:
    """Evaluate `relation`. Each input contributes the larger change for a step of one sigma in either direction."""
    values = [known[column].value for column in relation.inputs]
    result = relation.formula(*values)
    errors = [relation.relative_error * result]
    for index, (column, value) in enumerate(zip(relation.inputs, values, strict=True)):
        error = known[column].error or _DEFAULT_ERRORS.get(column, _DEFAULT_RELATIVE_ERROR * value)
        steps = (value + min(error, max(value, 1)), max(value - error, value / 2))  # inputs stay positive and finite
        errors.append(max(abs(relation.formula(*values[:index], x, *values[index + 1 :]) - result) for x in steps))
    return Estimate(result, math.hypot(*errors))
