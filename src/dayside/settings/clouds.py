"""The `clouds` block of the configuration. docs/clouds.md describes each key."""

import math
from typing import Annotated, Self

import numpy as np
from pydantic import Discriminator, Field, Tag, model_validator

from dayside.arrays import Floats
from dayside.radiation import Bandpass, load_bandpass, make_top_hat
from dayside.settings.base import Settings

type _SpeciesNames = Annotated[tuple[str, ...], Field(min_length=1)]
type _Omega = Annotated[float, Field(ge=0.001, le=1)]
type _RadiusUm = Annotated[float, Field(ge=1e-4, le=100)]
type _PressureBar = Annotated[float, Field(ge=1e-8, le=1000)]


class LogGrid(Settings):
    """A logarithmic grid from `min` to `max`, with at least `per_decade` steps in each factor of ten."""

    min: float
    max: float
    per_decade: int = Field(ge=1, le=200)

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.min >= self.max:
            raise ValueError(f"min = {self.min:g} must be below max = {self.max:g}")
        return self

    def compute_values(self) -> Floats:
        step_count = math.ceil(round(math.log10(self.max / self.min) * self.per_decade, 6))
        return np.geomspace(self.min, self.max, max(1, step_count) + 1)


class RadiusGrid(LogGrid):
    min: _RadiusUm
    max: _RadiusUm


class PressureGrid(LogGrid):
    min: _PressureBar
    max: _PressureBar


class TopHatSettings(Settings):
    name: str = Field(pattern="^[A-Za-z]")
    short_um: float = Field(ge=0.01)
    long_um: float = Field(ge=0.01)

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.short_um >= self.long_um:
            raise ValueError(f"the band '{self.name}' needs short_um below long_um")
        return self


type _Band = Annotated[
    Annotated[str, Tag("name")] | Annotated[TopHatSettings, Tag("top_hat")],
    Discriminator(lambda band: "name" if isinstance(band, str) else "top_hat"),
]


class DisortSettings(Settings):
    omega: tuple[_Omega, ...] = Field(min_length=1)
    streams: int = Field(ge=4, le=64, multiple_of=2)
    nodes: int = Field(ge=4, le=32)


class CloudFigureSettings(Settings):
    disort_omega: _Omega
    cornette_shanks_g: tuple[Annotated[float, Field(gt=-1, lt=1)], ...] = Field(min_length=1)
    edge_planet: str
    edge_species: _SpeciesNames


class MieSettings(Settings):
    species: _SpeciesNames
    optical_tables: dict[str, str]
    bands: tuple[_Band, ...] = Field(min_length=1)
    radius_um: RadiusGrid
    geometric_std: tuple[Annotated[float, Field(ge=1, le=2)], ...] = Field(min_length=1, max_length=4)

    @model_validator(mode="after")
    def _check_duplicates(self) -> Self:
        band_names = [band if isinstance(band, str) else band.name for band in self.bands]
        for key, values in (("bands", band_names), ("geometric_std", self.geometric_std)):
            if duplicates := [value for index, value in enumerate(values) if value in values[:index]]:
                raise ValueError(f"{key} lists {duplicates[0]!r} twice")
        return self

    def load_bandpasses(self) -> list[Bandpass]:
        return [
            load_bandpass(band) if isinstance(band, str) else make_top_hat(band.name, band.short_um, band.long_um)
            for band in self.bands
        ]


class ParticleSizeSettings(Settings):
    largest_g: float = Field(gt=0, le=1)
    bright_omega: _Omega
    quoted_radius_um: _RadiusUm


class CondensationSettings(Settings):
    species: _SpeciesNames
    metallicity_dex: float = Field(ge=-2, le=2)
    pressure_bar: PressureGrid


class CloudSettings(Settings):
    disort: DisortSettings
    figures: CloudFigureSettings
    mie: MieSettings
    sizes: ParticleSizeSettings
    condensation: CondensationSettings
