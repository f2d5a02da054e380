"""The `teff` block of the configuration. defaults/teff.yaml has the values."""

from typing import Annotated, Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from dayside.settings.base import Settings

type MeanTreatment = Literal["perturbed", "marginalised", "free"]
"""How the uncertainty of the GP's constant enters: see `temperature.gp.Regression`."""
type _Interval = Annotated[list[PositiveFloat], Field(min_length=2, max_length=2)]
type _WaterBinCount = Annotated[int, Field(ge=10)]

_RESERVED_METHOD_NAMES = ("printed", "truth")


class TeffMethod(Settings):
    """The statistical choices of one method."""

    printed_depths: bool
    """Prefer the table's printed_depth columns where they are filled."""
    optical_albedo: float = Field(ge=0, le=1)
    """The prior mean of A_g at short wavelengths, and its standard deviation at every wavelength."""
    bandpasses: bool
    """Average over each band instead of evaluating at its central wavelength."""
    bin_width_lengths: float = Field(ge=0, le=3)
    """Bin spectra to this many kernel length scales."""
    stellar_model: Literal["nearest", "interpolated"]
    shared_errors: bool
    """Errors of the star, the radius ratio and the albedo are correlated between bands."""
    likelihood: Literal["temperature", "depth"]
    """The quantity in which errors are Gaussian."""
    mean: MeanTreatment
    mean_when_one_sided: MeanTreatment
    """Replaces `mean` without informative depths on both sides of 2 microns."""
    summary: Literal["all_curves", "central_curve"]
    irac_only_relative_error: float = Field(ge=0, le=1)
    """The minimum sigma / T from IRAC 1 and 2 alone."""
    ln_length_squared: float = Field(ge=-10, le=-4)
    """Of the kernel's length scale in PHz."""
    ln_signal_variance: float = Field(ge=-12, le=-3)
    """Of the temperature divided by the GP's constant."""
    grid_points: int = Field(ge=50, le=2000)
    """The number of wavelengths from 0.1 to 100 microns."""


class NoiseScenario(Settings):
    distance_pc: PositiveFloat
    noise_factor: PositiveFloat
    """The noise divided by the photon noise."""


class TelescopeSettings(Settings):
    """What sets the photon noise of a simulated band (Equation 5)."""

    wavelength_um: PositiveFloat
    limits_um: _Interval
    mirror_m: PositiveFloat
    """The diameter."""
    throughput: float = Field(gt=0, le=1)


class SimulationSettings(Settings):
    realisations: PositiveInt
    """Noisy copies of each model in each scenario."""
    star_k: float = Field(ge=2000)
    pl_ratror: PositiveFloat
    eclipse_h: PositiveFloat
    scenarios: list[NoiseScenario] = Field(min_length=1)
    st_rad: PositiveFloat
    bands: dict[Literal["wfc3", "irac1", "irac2"], TelescopeSettings]


class ExampleSettings(Settings):
    """The simulated planet of Figure 4."""

    model: str
    """A file below model_spectra."""
    scenario: PositiveInt
    """One-based."""


class SensitivitySettings(Settings):
    realisations: PositiveInt
    wfc3_bins: list[Annotated[int, Field(ge=2)]]
    ln_length_step: PositiveFloat


class SamplingSettings(Settings):
    """The comparison with the sampled estimator."""

    per_regime: PositiveInt
    copies: Literal[16, 32, 64, 128, 256, 512, 1024, 2048]
    curves: PositiveInt
    """Drawn for each perturbed copy."""


class WaterExample(Settings):
    bins: _WaterBinCount
    ln_length_squared: float


class WaterSettings(Settings):
    """Training of the length scale."""

    noise_dex: list[PositiveFloat] = Field(min_length=1)
    adopted_noise_dex: PositiveFloat
    bins: list[_WaterBinCount] = Field(min_length=1)
    plateau_bins: _Interval
    examples: list[WaterExample] = Field(min_length=1)


class VarianceSettings(Settings):
    """Training of the signal variance."""

    copies: PositiveInt
    excluded: list[str]


class TeffSettings(Settings):
    depths: str
    host_stars: str
    methods: dict[Annotated[str, Field(pattern="^[a-z][a-z0-9_]*$")], TeffMethod]
    simulation: SimulationSettings
    example: ExampleSettings
    checks: SensitivitySettings
    sampling: SamplingSettings
    water: WaterSettings
    variance: VarianceSettings

    @model_validator(mode="after")
    def _check_method_names(self) -> Self:
        for name in _RESERVED_METHOD_NAMES:
            if name in self.methods:
                raise ValueError(f"the method name '{name}' is reserved for a series in the outputs")
        return self
