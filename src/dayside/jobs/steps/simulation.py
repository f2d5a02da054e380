"""The simulated Kepler files of `demo: true`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from dayside.catalog.system import Planet
from dayside.jobs.indexes import write_index
from dayside.model.names import MODELS
from dayside.model.phase_curve import PhaseCurveModel
from dayside.model.terms import add_predicted_amplitudes
from dayside.photometry.simulate import write_basis_vectors, write_light_curves


def simulate_basis_vectors(quarters: Sequence[int], directory: Path, index: Path) -> None:
    write_index(write_basis_vectors(directory, quarters), index)


def simulate_star(
    planet: Planet,
    quarters: Sequence[int],
    seed: int,
    stellar_spectrum: str,
    directory: Path,
    index: Path,
    model: str = MODELS[0],
    truth: Mapping[str, float] | None = None,
) -> list[dict[str, object]]:
    """Write the star's light curves, with no planet if `truth` is None. Returns the rows of the truth table."""
    values = None if truth is None else add_predicted_amplitudes(planet, truth)
    write_index(
        write_light_curves(directory, planet, values, model, quarters, seed, stellar_spectrum=stellar_spectrum), index
    )
    true_values = (
        PhaseCurveModel(planet, "kepler", model, stellar_spectrum).compute_true_values(values) if values else {}
    )
    return [{"parameter": name, "simulated": value} for name, value in true_values.items()]
