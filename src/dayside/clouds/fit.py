"""What the cloud analyses need of a phase-curve fit, and how its constraints carry over to their results."""

from collections.abc import Mapping
from typing import Protocol, TypedDict

import numpy as np

from dayside.arrays import Floats
from dayside.catalog.system import Planet
from dayside.results.constraints import Constraint


class CloudFit(Protocol):
    """The part of a `FitResult` that is used. `mission` names the bandpass, and `data` is 'real' or 'simulated'."""

    @property
    def draws(self) -> Mapping[str, Floats]: ...
    @property
    def planet(self) -> Planet: ...
    @property
    def model(self) -> str: ...
    @property
    def method(self) -> str: ...
    @property
    def mission(self) -> str: ...
    @property
    def data(self) -> str: ...
    def get_constraint(self, name: str) -> Constraint | None: ...
    def get_upper_limit(self, name: str) -> float | None: ...


class FitColumns(TypedDict):
    """The first columns of every row that is derived from a fit."""

    pl_name: str
    method: str
    model: str
    data: str


class ConstraintColumns(TypedDict):
    """The last columns of such a row. They are empty under a method that assigns no constraints."""

    constraint: Constraint | None
    upper_limit_95: float | None


def get_fit_columns(fit: CloudFit) -> FitColumns:
    return {"pl_name": fit.planet.pl_name, "method": fit.method, "model": fit.model, "data": fit.data}


def has_cloud_edges(fit: CloudFit) -> bool:
    """Whether the model has a clear strip. A homogeneous model fixes x1 = x2."""
    return bool(np.any(fit.draws["x1_deg"] != fit.draws["x2_deg"]))


def get_temperature_constraint(fit: CloudFit, *longitude_names: str) -> Constraint | None:
    """The constraint on the map's dayside temperature at the fitted longitudes `longitude_names`, such as "x1_deg".

    Away from the hot spot, the temperature depends on the nightside's too. It is measured only if both are.
    """
    day = fit.get_constraint("t_day_k")
    if day in (None, Constraint.FIXED):
        return None
    longitudes = {fit.get_constraint(name) for name in longitude_names}
    if Constraint.PRIOR_ONLY in longitudes:
        return Constraint.PRIOR_ONLY
    if day is not Constraint.MEASURED:
        return day
    is_measured = {fit.get_constraint("t_night_k"), *longitudes} <= {Constraint.MEASURED, Constraint.FIXED}
    return Constraint.MEASURED if is_measured else Constraint.PRIOR_SENSITIVE


def exclude_upper_limit(constraint: Constraint | None) -> Constraint | None:
    """The constraint on a result that an upper limit on its input does not bound from above."""
    return Constraint.PRIOR_ONLY if constraint is Constraint.UPPER_LIMIT else constraint
