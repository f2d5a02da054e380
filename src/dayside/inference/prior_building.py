"""From the settings of a fit to its `Priors`."""

from collections.abc import Mapping

import numpy as np

from dayside.arrays import Floats
from dayside.catalog.system import Planet
from dayside.errors import DaysideError
from dayside.inference.noise import Noise
from dayside.inference.priors import NORMAL_DEGREES_OF_FREEDOM, AlbedoPrior, Priors
from dayside.model.names import is_inhomogeneous
from dayside.model.parameters import PARAMETERS, STRIP_PARAMETERS, SYSTEM_COLUMNS, ParameterSpace
from dayside.model.planet_flux import complete_values
from dayside.model.terms import predict_amplitudes
from dayside.scatter import estimate_point_to_point_sd
from dayside.settings.fit import FitSettings, PriorSettings, split_scaled_number

_SYSTEM_RANGE_SIGMA = 6.0


def build_priors(settings: FitSettings, model: str, planet: Planet, flux_ppm: Floats) -> Priors:
    """`flux_ppm` is the masked flux, whose standard deviation is the sigma_f of Morris et al.'s Table 1."""
    configured = select_priors(settings, model, planet)
    scales = {
        "scatter": float(np.std(flux_ppm)),
        "noise": estimate_point_to_point_sd(flux_ppm),
        "period": planet.pl_orbper,
    }
    predicted = predict_amplitudes(planet)
    space = ParameterSpace.from_names(configured)
    rows = [
        _build_row(
            name, configured[name], scales | ({"predicted": predicted[name]} if name in predicted else {}), planet
        )
        for name in space.names
    ]
    priors = Priors(space, *(np.array(column) for column in zip(*rows, strict=True)))
    bounds = priors.compute_bounds()
    if bounds["x1_deg"][1] > bounds["x2_deg"][0] + 1e-9:
        raise DaysideError(f"The priors for {planet.pl_name} must keep x1_deg at or below x2_deg.")
    if bounds["omega_0"][1] > bounds["omega"][1] + 1e-9:
        raise DaysideError(f"The priors for {planet.pl_name} must not let omega_0 exceed the largest omega.")
    return priors


def build_albedo_prior(settings: FitSettings, model: str) -> AlbedoPrior:
    """It applies to the inhomogeneous models only."""
    if not is_inhomogeneous(model):
        return AlbedoPrior(np.float64(0), np.float64(1e3))
    return AlbedoPrior(np.float64(settings.flat_in_albedo), np.float64(settings.largest_albedo or 1e3))


def select_priors(settings: FitSettings, model: str, planet: Planet) -> dict[str, PriorSettings]:
    """Every prior of one fit. A parameter that has a default and no prior is fixed at that default."""
    priors = {name: _fix_value(default) for name, default in complete_values({}).items() if name in settings.priors}
    priors |= settings.active_priors
    if missing := [name for name in Noise._fields if name not in priors]:
        raise DaysideError(f"The priors for {planet.pl_name} lack {', '.join(missing)}.")
    if not is_inhomogeneous(model):
        priors |= dict.fromkeys(STRIP_PARAMETERS, _fix_value(0.0))
    if settings.propagate_system_errors:
        for column in SYSTEM_COLUMNS:
            value, error = planet.get_estimate(column)
            lower = max(value - _SYSTEM_RANGE_SIGMA * error, (value + 2 * PARAMETERS[column].limits[0]) / 3)
            upper = value + _SYSTEM_RANGE_SIGMA * error
            normal = PriorSettings(distribution="normal", mean=value, sd=error, lower=lower, upper=upper)
            priors[column] = normal if error else _fix_value(value)
        for name in priors.keys() & predict_amplitudes(planet).keys():
            priors[name] = _add_mass_error(priors[name], planet)
    return priors


def _add_mass_error(prior: PriorSettings, planet: Planet) -> PriorSettings:
    """Widen a normal prior that is scaled to the predicted amplitude, which is proportional to the planet's mass."""
    mass, error = planet.get_estimate("pl_bmassj")
    if prior.distribution != "normal" or not error or None in (prior.sd, prior.upper):
        return prior
    (sd, sd_scale), (upper, upper_scale) = split_scaled_number(prior.sd), split_scaled_number(prior.upper)
    if sd_scale != "predicted" or upper_scale != "predicted":
        return prior
    overrides = {"sd": np.hypot(sd, error / mass), "upper": upper + _SYSTEM_RANGE_SIGMA * error / mass}
    return prior.override({key: f"{factor:.3g} predicted" for key, factor in overrides.items()})


def _fix_value(value: float) -> PriorSettings:
    return PriorSettings(distribution="fixed", value=value)


def _build_row(
    name: str, prior: PriorSettings, scales: Mapping[str, float], planet: Planet
) -> tuple[float, float, bool, bool, float, float, float]:
    subject = f"The prior of {name} for {planet.pl_name}"

    def get_number(key: str) -> float:
        if (value := getattr(prior, key)) is None:
            raise DaysideError(f"{subject} needs '{key}'.")
        factor, scale = split_scaled_number(value)
        if scale and scale not in scales:
            raise DaysideError(f"{subject}: {name} has no predicted value.")
        return factor * scales[scale] if scale else factor

    kind = prior.distribution
    lower, upper = (get_number("value"),) * 2 if kind == "fixed" else (get_number("lower"), get_number("upper"))
    minimum, maximum = PARAMETERS[name].limits
    if lower < minimum or upper > maximum:
        raise DaysideError(f"{subject} must lie between {minimum:g} and {maximum:g}.")
    if kind != "fixed" and lower >= upper:
        raise DaysideError(f"{subject} has a lower bound of {lower:g}, which is not below its upper, {upper:g}.")
    mean, inverse_sd = 0.0, 0.0
    if kind in ("normal", "student_t"):
        if get_number("sd") <= 0:
            raise DaysideError(f"{subject} needs a positive sd.")
        mean, inverse_sd = get_number("mean"), 1 / get_number("sd")
        if max(lower - mean, mean - upper) * inverse_sd > 30:
            raise DaysideError(f"{subject} has its mean, {mean:g}, far outside its bounds.")
    elif kind == "log_uniform":
        if lower <= 0:
            raise DaysideError(f"{subject} is log_uniform, so its lower bound must be positive.")
        lower, upper = np.log([lower, upper])
    elif kind == "uniform_sine":
        if lower < -90 or upper > 90 or PARAMETERS[name].unit != "deg":
            raise DaysideError(f"{subject}: uniform_sine is for angles between -90 and 90 degrees.")
        lower, upper = np.sin(np.radians([lower, upper]))
    dof = get_number("degrees_of_freedom") if kind == "student_t" else NORMAL_DEGREES_OF_FREEDOM
    return float(lower), float(upper), kind == "log_uniform", kind == "uniform_sine", mean, inverse_sd, dof
