"""The condensates for which we have both optical constants and thermochemistry."""

from collections.abc import Iterable
from dataclasses import dataclass

from dayside.errors import DaysideError


@dataclass(frozen=True)
class Species:
    """`optical_table` is the stem of a file in the compilation of Kitzmann & Heng 2018."""

    name: str
    formula: str
    optical_table: str


SPECIES = (
    Species("perovskite", "CaTiO3", "CaTiO3"),
    Species("forsterite", "Mg2SiO4", "Mg2SiO4_amorph_sol-gel"),
    Species("enstatite", "MgSiO3", "MgSiO3_amorph_sol-gel"),
    Species("corundum", "Al2O3", "Al2O3"),
    Species("spinel", "MgAl2O4", "MgAl2O4"),
    Species("titania", "TiO2", "TiO2_anatase"),
    Species("iron", "Fe", "Fe"),
    Species("silica", "SiO2", "SiO2_amorph"),
    Species("alabandite", "MnS", "MnS"),
    Species("sodium sulfide", "Na2S", "Na2S"),
)


def find_species(name: str) -> Species:
    """The condensate with this name or formula, compared case-insensitively."""
    for species in SPECIES:
        if name.strip().lower() in (species.name, species.formula.lower()):
            return species
    choices = ", ".join(f"{species.name} ({species.formula})" for species in SPECIES)
    raise DaysideError(f"Unknown cloud species '{name}'. Choose from: {choices}.")


def find_unique_species(names: Iterable[str]) -> list[Species]:
    """The named condensates in order, without duplicates."""
    return list(dict.fromkeys(map(find_species, names)))
