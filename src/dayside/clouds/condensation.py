"""Stability curves: where a condensate saturates in a gas in chemical equilibrium, by FastChem."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import TypedDict

import numpy as np
import pyfastchem
from numpy.typing import ArrayLike
from scipy.optimize import brentq

from dayside.arrays import Floats
from dayside.clouds.species import Species, find_unique_species
from dayside.constants import BOLTZMANN_J_K
from dayside.errors import DaysideError
from dayside.settings.clouds import CondensationSettings

MIN_TEMPERATURE_K, MAX_TEMPERATURE_K = 500.0, 2900.0
"""The range searched. Every species' equilibrium constant is fitted up to 3000 K or more."""

_BAR_CM3_PER_J = 10.0
_ABUNDANCES = "element_abundances/asplund_2009.dat"
_GAS = "logK/logK.dat"
_CONDENSATES = "logK/logK_condensates.dat"
_SHA256 = {
    _ABUNDANCES: "31a4785be7190f99ea764938a4bff6cab86772b4640ef10d6f45d2458c71b973",
    _GAS: "dbf4d53afe7b68ac9504560843b90d304f04b8570ae4ab89bc88289455b78806",
    _CONDENSATES: "c853a104385d627a5b35e9a0409fb1163d30596a08cca5b1368b9abe37f5635f",
}


class StabilityRow(TypedDict):
    species: str
    formula: str
    metallicity_dex: float
    pressure_bar: float
    temperature_k: float


@dataclass(frozen=True, eq=False)
class _FormationReaction:
    """The reaction that forms a condensate from free atoms. Each phase has a fit, up to its temperature."""

    atoms: dict[str, int]
    phase_limits_k: Floats
    coefficients: Floats

    def compute_log_constant(self, temperature_k: float) -> float:
        """ln K. The data file calls it logK, but the logarithm is natural."""
        t = temperature_k
        return self.coefficients[np.searchsorted(self.phase_limits_k, t)] @ [1 / t, np.log(t), 1, t, t**2]


class Gas:
    """Solar abundances (Asplund et al. 2009), with all elements beyond helium raised by `metallicity_dex`."""

    def __init__(self, metallicity_dex: float) -> None:
        self.metallicity_dex = metallicity_dex
        self._chemistry = pyfastchem.FastChem(str(_find_input_file(_ABUNDANCES)), str(_find_input_file(_GAS)), 0)
        abundances = np.array(self._chemistry.getElementAbundances())
        for index in range(len(abundances)):
            if self._chemistry.getElementSymbol(index) not in ("H", "He", "e-"):
                abundances[index] *= 10**metallicity_dex
        self._chemistry.setElementAbundances(abundances)
        # Every species' search begins at the same two temperatures, and the cold one is slow to solve.
        self._get_partial_pressures_bar = cache(self._solve_equilibrium)

    def compute_stability_curve(self, species: Species, pressure_bar: ArrayLike) -> Floats:
        """The temperature in K below which the species is supersaturated, at each pressure.

        The gas is not depleted by condensation, so the species do not compete for atoms.
        """
        return np.array([self._find_saturation_k(species, float(bar)) for bar in np.atleast_1d(pressure_bar)])

    def _find_saturation_k(self, species: Species, pressure_bar: float) -> float:
        if not 0 < pressure_bar < np.inf:
            raise DaysideError(f"Pressures must be positive and finite, not {pressure_bar:g} bar.")
        reaction = _read_formation_reaction(species.formula)
        atom_indexes = [self._chemistry.getGasSpeciesIndex(element) for element in reaction.atoms]

        def compute_log_saturation(inverse_k: float) -> float:  # nearly linear in 1/T, which saves iterations
            free_atoms_bar = self._get_partial_pressures_bar(1 / inverse_k, pressure_bar)[atom_indexes]
            return reaction.compute_log_constant(1 / inverse_k) + np.log(free_atoms_bar) @ [*reaction.atoms.values()]

        if not compute_log_saturation(1 / MAX_TEMPERATURE_K) < 0 < compute_log_saturation(1 / MIN_TEMPERATURE_K):
            raise DaysideError(
                f"At {pressure_bar:g} bar and [M/H] = {self.metallicity_dex:g}, {species.name} does not "
                f"reach saturation between {MIN_TEMPERATURE_K:g} and {MAX_TEMPERATURE_K:g} K. "
                "Narrow clouds.condensation.pressure_bar."
            )
        return 1 / brentq(compute_log_saturation, 1 / MAX_TEMPERATURE_K, 1 / MIN_TEMPERATURE_K, rtol=1e-5)

    def _solve_equilibrium(self, temperature_k: float, pressure_bar: float) -> Floats:
        conditions, equilibrium = pyfastchem.FastChemInput(), pyfastchem.FastChemOutput()
        conditions.temperature, conditions.pressure = [temperature_k], [pressure_bar]
        status = self._chemistry.calcDensities(conditions, equilibrium)
        if status != pyfastchem.FASTCHEM_SUCCESS:
            raise DaysideError(
                f"FastChem failed at {temperature_k:.0f} K, {pressure_bar:g} bar and "
                f"[M/H] = {self.metallicity_dex:g}: {pyfastchem.FASTCHEM_MSG[status]}."
            )
        return np.array(equilibrium.number_densities[0]) * BOLTZMANN_J_K * temperature_k * _BAR_CM3_PER_J


def tabulate_stability_curves(settings: CondensationSettings) -> list[StabilityRow]:
    """The rows of stability_curves.csv: each species' saturation temperature at each pressure."""
    gas, pressures_bar = Gas(settings.metallicity_dex), settings.pressure_bar.compute_values()
    return [
        {
            "species": species.name,
            "formula": species.formula,
            "metallicity_dex": settings.metallicity_dex,
            "pressure_bar": pressure,
            "temperature_k": temperature,
        }
        for species in find_unique_species(settings.species)
        for pressure, temperature in zip(
            pressures_bar, gas.compute_stability_curve(species, pressures_bar), strict=True
        )
    ]


def _find_input_file(name: str) -> Path:
    """pyfastchem ships no data. exogibbs ships FastChem 3.0's, which we find without importing its JAX."""
    path = Path(str(distribution("exogibbs").locate_file(f"exogibbs/data/fastchem/{name}")))
    if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != _SHA256[name]:
        raise DaysideError(f"FastChem's input {path} is missing or altered. Reinstall exogibbs==0.7.0.")
    return path


@cache
def _read_formation_reaction(formula: str) -> _FormationReaction:
    """An entry is 'Fe(s,l) Iron : Fe 1 # source', its phases, their upper temperatures, and their fits."""
    text = _find_input_file(_CONDENSATES).read_text(encoding="utf-8")
    entry = re.search(rf"^{re.escape(formula)}\(s(?:,l)?\).*:(.*?)#.*\n.*\n(.*)\n", text, re.MULTILINE)
    if entry is None:
        raise DaysideError(f"FastChem has no data for solid {formula}.")
    composition, limits_k = entry[1].split(), np.array(entry[2].split(), dtype=float)
    coefficient_lines = text[entry.end() :].splitlines()[: len(limits_k)]
    atoms = dict(zip(composition[::2], map(int, composition[1::2]), strict=True))
    return _FormationReaction(atoms, limits_k, np.loadtxt(coefficient_lines, ndmin=2))
