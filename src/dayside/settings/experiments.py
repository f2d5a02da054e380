"""The `experiments` block of the configuration: the runs in which the truth is known."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, PositiveFloat, PositiveInt

from dayside.model.names import MODELS
from dayside.settings.base import Settings


def _check_model_name(name: str) -> str:
    if name not in MODELS:
        raise ValueError(f"expected one of {', '.join(MODELS)}")
    return name


def _check_unique(quarters: list[int]) -> list[int]:
    if len(set(quarters)) < len(quarters):
        raise ValueError("a quarter is listed twice")
    return quarters


def _check_ascending[Bound: float](bounds: tuple[Bound, Bound]) -> tuple[Bound, Bound]:
    if bounds[0] > bounds[1]:
        raise ValueError("the lower bound exceeds the upper bound")
    return bounds


type _ModelName = Annotated[str, AfterValidator(_check_model_name)]
type _TrueParameter = Literal[
    "omega", "omega_0", "g", "x1_deg", "x2_deg", "c11", "f", "hotspot_east_deg", "ellipsoidal_ppm", "beaming_ppm"
]
type _LambertAlbedo = Annotated[float, Field(ge=0, le=2 / 3)]
type _StarName = Annotated[str, Field(pattern="^[a-z0-9-]+$")]
type PositiveRange = Annotated[tuple[PositiveFloat, PositiveFloat], AfterValidator(_check_ascending)]
type SamplerOverrides = dict[
    Literal["chains", "warmup", "draws", "most_draws", "smallest_ess", "largest_r_hat", "target_acceptance"],
    PositiveFloat,
]


class SignalSettings(Settings):
    """A simulated planet's model and parameters."""

    model: _ModelName
    truth: dict[_TrueParameter, float]


class SimulationSettings(Settings):
    """What `demo: true` simulates. A planet that `planets` does not name gets `default`."""

    quarters: Annotated[list[Annotated[int, Field(ge=0, le=17)]], Field(min_length=1), AfterValidator(_check_unique)]
    default: SignalSettings
    planets: dict[str, SignalSettings]


class HostSettings(Settings):
    """Columns of the planet table."""

    kic: int | None
    sy_kepmag: float
    photometry: str | None = None


class InjectionSettings(SignalSettings):
    host: HostSettings
    orbit_like: str


class BatterySettings(Settings):
    fits: int = Field(ge=100)
    noise_ppm: PositiveFloat
    full_reflection_ppm: PositiveFloat
    cadences: int = Field(ge=200)
    law: Literal["iso", "cs"]
    largest_g: float = Field(gt=0, le=0.95)


class SystemRanges(Settings):
    """The bounds of log-uniform distributions, in the planet table's units."""

    pl_orbper: PositiveRange
    pl_ratror: PositiveRange
    pl_bmassj: PositiveRange
    st_teff: PositiveRange
    st_mass: PositiveRange
    st_rad: PositiveRange


class TransitSettings(Settings):
    """A real planet of a calibration star, on a circular orbit."""

    period_d: PositiveFloat
    midpoint_bjd: PositiveFloat
    masked_h: PositiveFloat
    """The whole span that is removed around each transit."""
    eclipse_h: PositiveFloat | None = None
    """The eclipse's duration. If it is given, the planet's phase curve is fitted and removed too."""


class StarSettings(Settings):
    """A real star, into whose photometry planets are injected."""

    folder: str
    """A directory of pinned files."""
    kept_apart: bool
    """Whether the star was held out from every design choice."""
    mission: str = "kepler"
    planet: str | None = None
    """The row of the planet table whose transits and phase curve are removed."""
    transits: list[TransitSettings] = Field(default_factory=list)


class CalibrationSettings(Settings):
    """The comparison of methods, on planets drawn from the prior of the method `truth_prior`."""

    injections_per_star: PositiveInt
    injections_per_job: PositiveInt
    truth_prior: str
    systems: SystemRanges
    sampler: SamplerOverrides
    stars: dict[_StarName, StarSettings | None]


class SurfaceRanges(Settings):
    """The bounds of uniform distributions. docs/calibration.md says how each shape uses them."""

    geometric_albedo: Annotated[tuple[_LambertAlbedo, _LambertAlbedo], AfterValidator(_check_ascending)]
    t_day_ratio: PositiveRange
    night_day_ratio: PositiveRange
    offset_deg: Annotated[tuple[float, float], AfterValidator(_check_ascending)]


class IndependentCalibrationSettings(Settings):
    """The test of `method` on planets from a simulator that shares no code with the model."""

    method: str
    luminous_per_star: PositiveInt
    dark_per_star: PositiveInt
    injections_per_job: PositiveInt
    observed_days: PositiveRange
    systems: SystemRanges
    surfaces: SurfaceRanges
    sampler: SamplerOverrides
    stars: dict[_StarName, StarSettings | None]


class ExperimentSettings(Settings):
    simulation: SimulationSettings
    injection: InjectionSettings
    battery: BatterySettings
    calibration: CalibrationSettings
    independent_calibration: IndependentCalibrationSettings
