"""Terms of the light curve that are an amplitude times a fixed periodic shape."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from dayside.arrays import Floats
from dayside.catalog.system import Planet
from dayside.model.parameters import PARAMETERS, Parameter
from dayside.physics import stellar
from dayside.physics.orbit import Orbit


@dataclass(frozen=True)
class LinearTerm:
    name: str
    """Its key among the model's components."""
    amplitude: Parameter
    compute_shape: Callable[[Orbit, Floats], Floats]
    """The curve for an amplitude of one, at orbital phases."""
    predict_amplitude: Callable[[Planet], float] | None = None
    """The `predicted` scale of its prior, in ppm."""


TERMS: dict[str, LinearTerm] = {}
"""By the name of the amplitude."""


def register_term(term: LinearTerm) -> None:
    """Add a term to the model. It is fitted wherever the settings give its amplitude a prior."""
    PARAMETERS[term.amplitude.name] = term.amplitude
    TERMS[term.amplitude.name] = term


def select_terms(parameter_names: Collection[str]) -> list[LinearTerm]:
    return [term for name, term in TERMS.items() if name in parameter_names]


def predict_amplitudes(planet: Planet) -> dict[str, float]:
    return {name: term.predict_amplitude(planet) for name, term in TERMS.items() if term.predict_amplitude}


def add_predicted_amplitudes(planet: Planet, values: Mapping[str, float]) -> dict[str, float]:
    """`values`, with the predicted amplitude of each term that they leave out."""
    return predict_amplitudes(planet) | dict(values)


register_term(
    LinearTerm(
        "ellipsoidal",
        PARAMETERS["ellipsoidal_ppm"],
        stellar.compute_ellipsoidal_shape,
        lambda p: stellar.predict_ellipsoidal_ppm(p.pl_bmassj, p.st_mass, p.st_rad, p.pl_orbper),
    )
)
register_term(
    LinearTerm(
        "beaming",
        PARAMETERS["beaming_ppm"],
        stellar.compute_beaming_shape,
        lambda p: stellar.predict_beaming_ppm(p.pl_bmassj, p.st_mass, p.pl_orbper),
    )
)
