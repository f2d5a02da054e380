"""The contents of config/scorecard.yaml: what the papers claim, and how our values are judged."""

from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat

from dayside.settings.base import Settings
from dayside.settings.yaml_files import read_yaml


class MissionExtent(Settings):
    """Photometry below either value counts as partial."""

    span_d: NonNegativeFloat
    exposure_d: NonNegativeFloat


class Quantity(Settings):
    name: str
    tolerance: NonNegativeFloat = 0
    """The largest difference that agrees with a value printed without an error."""


class Claim(Settings):
    source: str
    quantity: str
    value: str = Field(coerce_numbers_to_str=True)
    planets: tuple[str, ...] = ("",)
    says: str = ""


class Reason(Settings):
    """Why our value may differ. `quantities` are glob patterns, and without `planets` it applies to every planet."""

    kind: Literal["departure", "paper", "stand-in"]
    title: str
    text: str
    quantities: tuple[str, ...]
    planets: tuple[str, ...] | None = None

    def applies_to(self, pl_name: str, quantity: str) -> bool:
        is_for_planet = self.planets is None or pl_name in self.planets
        return is_for_planet and any(fnmatchcase(quantity, pattern) for pattern in self.quantities)


class ScorecardRules(Settings):
    agreement_sigma: PositiveFloat
    whole_mission: MissionExtent
    second_model: dict[str, str]
    quantities: dict[str, Quantity]
    claims: dict[str, tuple[Claim, ...]]
    reasons: tuple[Reason, ...]


def read_scorecard_rules(path: Path) -> ScorecardRules:
    return ScorecardRules.parse(read_yaml(path), str(path))
