"""The whole phase curve (Morris et al. 2024, Equation 8), and the quantities derived from it."""

from collections.abc import Mapping

import numpy as np

from dayside.arrays import Floats
from dayside.catalog.system import Planet
from dayside.errors import DaysideError
from dayside.model import planet_flux
from dayside.model.names import MODELS, is_inhomogeneous
from dayside.model.parameters import PARAMETERS, STRIP_PARAMETERS, Scope, Values
from dayside.model.planet_flux import ModelConstants, complete_values
from dayside.model.terms import select_terms
from dayside.physics.exposure import FINE_PHASES
from dayside.physics.thermal import compute_day_night_temperatures


class PhaseCurveModel:
    """One of `MODELS` for one planet in one band. Curves are in ppm, instantaneous and undiluted."""

    def __init__(self, planet: Planet, band: str, name: str = MODELS[0], stellar_spectrum: str = "blackbody") -> None:
        if name not in MODELS:
            raise DaysideError(f"There is no model '{name}'. Choose from: {', '.join(MODELS)}.")
        self.planet, self.band, self.name = planet, band, name
        self.constants = ModelConstants.from_planet(planet, band, name, stellar_spectrum == "model")

    def compute_components(self, values: Values, phase: Floats = FINE_PHASES) -> dict[str, Floats]:
        """`reflected` and `thermal`, with the eclipse, and each linear term, at orbital phases."""
        values, orbit = complete_values(values), self.planet.orbit
        alpha, visible = orbit.compute_phase_angle(phase), orbit.compute_visible_fraction(phase)
        return {
            "reflected": visible * planet_flux.compute_reflected_ppm(alpha, values, self.constants),
            "thermal": visible * planet_flux.compute_thermal_ppm(alpha, values, self.constants),
        } | {term.name: values[term.amplitude.name] * term.compute_shape(orbit, phase) for term in select_terms(values)}

    def compute_total(self, values: Values, phase: Floats = FINE_PHASES) -> Floats:
        return sum_components(self.compute_components(values, phase))

    def compute_derived(self, values: Values) -> dict[str, Floats]:
        """The derived rows of summary.csv, for `values` of shape (draws, 1).

        On an eccentric orbit `t_day_k` is at eclipse and `t_night_k` at transit.
        """
        values, constants = complete_values(values), self.constants
        eclipse = np.zeros(1)
        near_eclipse = np.radians(np.arange(-120.0, 121.0, 2.0))
        whole_orbit = np.radians(np.arange(-184.0, 185.0, 4.0))
        reflected_ppm = planet_flux.compute_reflected_ppm(near_eclipse, values, constants)
        offset, reflected_amplitude_ppm = find_peaks(near_eclipse, reflected_ppm)
        thermal_ppm = planet_flux.compute_thermal_ppm(whole_orbit, values, constants)
        temperatures_k = (
            compute_day_night_temperatures(values["c11"], values["f"], np.radians(values["hotspot_east_deg"]))
            * planet_flux.compute_irradiation_k(values, constants)
            / np.sqrt(self.planet.orbit.compute_distance(np.array([0.0, np.pi])))
        )
        return {
            "geometric_albedo": planet_flux.compute_albedo_curve(eclipse, values, constants)[:, 0],
            "eclipse_depth_ppm": planet_flux.compute_planet_ppm(eclipse, values, constants)[:, 0],
            "phase_offset_deg": np.round(np.degrees(offset), 9) + 0.0,  # a symmetric curve gives exactly zero
            "reflected_amplitude_ppm": reflected_amplitude_ppm,
            "thermal_amplitude_ppm": find_peaks(whole_orbit, thermal_ppm)[1],
            "t_day_k": temperatures_k[:, 0],
            "t_night_k": temperatures_k[:, 1],
        }

    def compute_true_values(self, values: Mapping[str, float]) -> dict[str, float]:
        """One set of parameters with its derived quantities, under the names in summary.csv."""
        complete = {name: float(value) for name, value in complete_values(values).items()}
        derived = self.compute_derived({name: np.full((1, 1), value) for name, value in complete.items()})
        return {name: float(value[0]) for name, value in derived.items()} | complete

    def check_values(self, values: Mapping[str, float]) -> None:
        """Refuse parameters that are unknown, unphysical, or absent from this model."""
        known_names = [name for name, parameter in PARAMETERS.items() if parameter.scope is not Scope.DATASET]
        for name, value in values.items():
            if name not in known_names:
                raise DaysideError(f"There is no parameter '{name}'. Choose from: {', '.join(known_names)}.")
            lower, upper = PARAMETERS[name].limits
            if not np.all(np.isfinite(value) & (lower <= value) & (value <= upper)):
                raise DaysideError(f"{name} = {value} is outside its range, {lower:g} to {upper:g}.")
            if name in STRIP_PARAMETERS and np.any(value) and not is_inhomogeneous(self.name):
                raise DaysideError(f"{name} = {value} needs an inhomogeneous model, and the model is {self.name}.")
        complete = complete_values(values)
        for smaller, larger in (("x1_deg", "x2_deg"), ("omega_0", "omega")):
            if np.any(complete[smaller] > complete[larger]):
                raise DaysideError(f"{smaller} = {complete[smaller]} exceeds {larger} = {complete[larger]}.")


def sum_components(components: Mapping[str, Floats]) -> Floats:
    return np.sum(np.broadcast_arrays(*components.values()), axis=0)


def find_peaks(x: Floats, curves: Floats) -> tuple[Floats, Floats]:
    """Position and value of each row's maximum, from the parabola through its three highest points."""
    rows, top = np.arange(len(curves)), np.clip(curves.argmax(axis=1), 1, len(x) - 2)
    before, at, after = (curves[rows, top + step] for step in (-1, 0, 1))
    curvature = np.minimum(before - 2 * at + after, -1e-300)
    with np.errstate(over="ignore"):
        shift = np.clip((before - after) / (2 * curvature), -1, 1)
    return x[top] + shift * (x[1] - x[0]), at + shift * (after - before) / 4
