"""Checks that a planet's depths are physically possible. Their usual fault is a unit other than ppm."""

import math
from dataclasses import dataclass

import numpy as np

from dayside.arrays import Floats
from dayside.errors import DaysideError
from dayside.temperature.measurements import Measurements
from dayside.temperature.reflection import TYPICAL_DAYSIDE_RATIO

PPM_PER_UNIT = {"parts per thousand (ppt)": 1e3, "per cent": 1e4, "fractions": 1e6}
IRRADIATION_RATIO_RANGE = (0.35, 1.5)
"""Of T_b / T0: from half the equilibrium temperature to 1.5 times the substellar temperature."""
MIN_TEMPERATURE_RATIO = 0.5
"""Between two rows. The GP's spectral features have a standard deviation of 14%."""
MIN_TEMPERATURE_RATIO_SUB_PPM = 0.75
"""Applies instead if the colder row's error is under MIN_CREDIBLE_ERROR_PPM."""
MIN_CREDIBLE_ERROR_PPM = 1.0
MAX_DEPTH_PPT = 20.0
UNIT_TOLERANCE_LN = 0.25
"""A unit is suggested if it brings ln(T_b) this close to the expected value."""


@dataclass(frozen=True, eq=False)
class _TemperatureLimits:
    """Each row's brightness temperature in K. The lower limit allows for a geometric albedo of one."""

    lower_k: Floats
    nominal_k: Floats
    upper_k: Floats


def check_plausibility(measurements: Measurements) -> None:
    """Raise a DaysideError that names a row which contradicts the irradiation or another row."""
    depth_ppm = measurements.depth_ppm
    # 3 sigma for one row, widened so that the chance of an outlier does not grow with the number of rows.
    margin_ppm = math.sqrt(9 + 2 * math.log(len(depth_ppm))) * measurements.depth_err_ppm
    lower_ppm = depth_ppm - margin_ppm - measurements.full_reflection_ppm
    # A negative depth is noise about a positive one, so its upper limit is measured from zero.
    upper_ppm = depth_ppm.clip(0) + margin_ppm
    limits = _TemperatureLimits(*measurements.compute_temperatures(np.array([lower_ppm, depth_ppm, upper_ppm])))
    if math.isnan(measurements.planet.pl_ratdor):
        _check_precision(measurements)
    else:
        _check_irradiation(measurements, limits)
    _check_agreement(measurements, limits)


def _check_precision(measurements: Measurements) -> None:
    """Without an irradiation temperature, sub-ppm errors on tiny depths are what reveals a whole table's unit."""
    has_infrared = measurements.channels.wavelength_um.max() > 1
    max_depth_ppm = np.abs(measurements.depth_ppm).max()
    if measurements.depth_err_ppm.max() >= MIN_CREDIBLE_ERROR_PPM or max_depth_ppm >= (
        MAX_DEPTH_PPT if has_infrared else 1
    ):
        return
    transit_depth_ppm = 1e6 * measurements.planet.pl_ratror.value**2
    units = [unit for unit, scale in PPM_PER_UNIT.items() if max_depth_ppm * scale < transit_depth_ppm]
    # The largest scale that leaves the planet cooler than its star is the likeliest.
    advice = f" The depths are probably in {' or '.join(reversed(units[-2:]))}." if units else ""
    raise DaysideError(
        f"{_describe_row(measurements, 0)}, and all of the planet's errors are under {MIN_CREDIBLE_ERROR_PPM:g} ppm."
        f"{advice} Convert them to ppm or, if they are in ppm, give pl_ratdor so that they can be checked."
    )


def _check_irradiation(measurements: Measurements, limits: _TemperatureLimits) -> None:
    ratdor = measurements.planet.pl_ratdor
    irradiation_k = measurements.star_teff_k / math.sqrt(ratdor)
    min_k, max_k = np.multiply(IRRADIATION_RATIO_RANGE, irradiation_k)
    context = f"pl_ratdor = {ratdor:g} gives an irradiation temperature of {irradiation_k:.0f} K"
    if limits.upper_k[index := int(limits.upper_k.argmin())] < min_k:
        advice = _suggest_unit(measurements, index, TYPICAL_DAYSIDE_RATIO * irradiation_k)
        raise DaysideError(
            f"{_describe_row(measurements, index)} implies at most {limits.upper_k[index]:.0f} K, but {context}. "
            f"{advice}"
        )
    if limits.lower_k[index := int(limits.lower_k.argmax())] > max_k:
        raise DaysideError(
            f"{_describe_row(measurements, index)} implies at least {limits.lower_k[index]:.0f} K, but {context}. "
            "Check the depth, pl_ratror and pl_ratdor. For a self-luminous companion or a very eccentric orbit, "
            "leave pl_ratdor empty."
        )


def _check_agreement(measurements: Measurements, limits: _TemperatureLimits) -> None:
    is_sub_ppm = measurements.depth_err_ppm < MIN_CREDIBLE_ERROR_PPM
    allowed_k = limits.upper_k / np.where(is_sub_ppm, MIN_TEMPERATURE_RATIO_SUB_PPM, MIN_TEMPERATURE_RATIO)
    cold_index, hot_index = int(allowed_k.argmin()), int(limits.lower_k.argmax())
    if limits.lower_k[hot_index] <= allowed_k[cold_index]:
        return
    cold = f"{_describe_row(measurements, cold_index)} implies at most {limits.upper_k[cold_index]:.0f} K"
    hot = f"{_describe_row(measurements, hot_index)} implies at least {limits.lower_k[hot_index]:.0f} K"
    advice = _suggest_unit(measurements, cold_index, limits.nominal_k[hot_index], subject="The colder row")
    raise DaysideError(f"{cold}, but {hot}. One dayside cannot have both. {advice}")


def _suggest_unit(measurements: Measurements, index: int, expected_k: float, subject: str = "The row") -> str:
    """Name the unit in which the row at `index` would have a brightness temperature near `expected_k`."""
    # For a non-detection, the error sets the scale.
    depth_ppm = np.maximum(measurements.depth_ppm, measurements.depth_err_ppm)
    rescaled_k = measurements.compute_temperatures(np.outer(list(PPM_PER_UNIT.values()), depth_ppm))[:, index]
    misfit, unit = min(zip(np.abs(np.log(rescaled_k / expected_k)), PPM_PER_UNIT, strict=True))
    if misfit < UNIT_TOLERANCE_LN:
        return f"{subject} is probably in {unit}: multiply its depth and error by {PPM_PER_UNIT[unit]:.0f}."
    return "Check the values, and that depths are in ppm and wavelengths in microns."


def _describe_row(measurements: Measurements, index: int) -> str:
    depth_ppm, error_ppm = measurements.depth_ppm[index], measurements.depth_err_ppm[index]
    return f"{measurements.planet.rows[index].location}: depth_ppm = {depth_ppm:g} +- {error_ppm:g}"
