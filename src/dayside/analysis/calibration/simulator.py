"""A phase-curve simulator that imports nothing from dayside, so that a fault in the model cannot cancel itself.

It sums reflection and emission over a grid on the planet's sphere. Orbits are circular and rotation is synchronous.
Longitudes are in radians east of the substellar point.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import constants

type Floats = NDArray[np.float64]

LONGITUDES = np.radians(np.arange(-179.5, 180.0))
LATITUDES = np.radians(np.arange(1.0, 90.0, 2.0))[:, None]
"""One hemisphere, since every map is symmetric about the equator."""
INSOLATION = np.cos(LATITUDES) * np.maximum(np.cos(LONGITUDES), 0)
"""The cosine of the star's zenith angle, as (latitude, longitude)."""

_SOLAR_RADIUS_M = 6.957e8
_JUPITER_MASS_SUN = 9.546e-4
_SUBEXPOSURE_D = 2 / 1440


class Band(NamedTuple):
    """A detector's `response` to photons, and the star's disc-mean radiance in W m^-3 sr^-1, at `wavelength_m`."""

    wavelength_m: Floats
    response: Floats
    star_radiance: Floats

    def compute_brightness_ratio(self, temperature_k: Floats) -> Floats:
        """The photon rate per unit area of blackbodies, over the star's."""
        wavelength = self.wavelength_m
        exponent = constants.h * constants.c / (wavelength * constants.k * temperature_k[..., None])
        radiance = 2 * constants.h * constants.c**2 / wavelength**5 * np.exp(-exponent) / -np.expm1(-exponent)
        planet, star = (
            np.trapezoid(x * self.response * wavelength, wavelength) for x in (radiance, self.star_radiance)
        )
        return np.asarray(planet / star)


class Surface(NamedTuple):
    """Maps that broadcast to (latitude, longitude). The surface is Lambertian, and emits as a blackbody."""

    spherical_albedo: Floats
    temperature_k: Floats

    @property
    def geometric_albedo(self) -> float:
        return float(average_over_disc(self.spherical_albedo * INSOLATION, np.zeros(1))[0])

    @property
    def day_night_temperatures_k(self) -> Floats:
        """Fourth roots of the mean T^4 over the disc, at eclipse and at transit."""
        return average_over_disc(self.temperature_k**4, np.array([0.0, np.pi])) ** 0.25


@dataclass(frozen=True)
class SimulatedSystem:
    period_d: float
    transit_bjd: float
    radius_ratio: float
    axis_ratio: float
    """a/R*."""
    impact_parameter: float
    planet_mass_jupiter: float
    star_mass_sun: float
    star_radius_sun: float
    star_teff_k: float
    limb_darkening: float
    """The linear coefficient. It sets the ellipsoidal amplitude, with `gravity_darkening`."""
    gravity_darkening: float
    band: Band
    surface: Surface | None
    """None for a planet with no light. Its star still has ellipsoidal variation and beaming."""

    def compute_planet_ppm(self, phase: Floats) -> Floats:
        """The planet's flux over the star's, without the eclipse. `phase` is 0 at transit and 0.5 at eclipse."""
        if self.surface is None:
            return np.zeros_like(phase)
        temperature_k = self.surface.temperature_k
        nodes_k = np.geomspace(0.99 * temperature_k.min(), 1.01 * temperature_k.max(), 200)
        log_ratio = np.log(self.band.compute_brightness_ratio(nodes_k) + 1e-300)
        emitted = np.exp(np.interp(-1 / temperature_k, -1 / nodes_k, log_ratio))
        reflected = self.surface.spherical_albedo * INSOLATION / self.axis_ratio**2
        phase_nodes = np.linspace(0, 1, 721)
        disc_mean = average_over_disc(emitted + reflected, 2 * np.pi * (0.5 - phase_nodes))
        return 1e6 * self.radius_ratio**2 * np.interp(phase % 1, phase_nodes, disc_mean)

    def compute_star_ppm(self, phase: Floats) -> Floats:
        """Ellipsoidal variation (Morris 1985) and Doppler beaming of a blackbody (Loeb & Gaudi 2003)."""
        mass_ratio = self.planet_mass_jupiter * _JUPITER_MASS_SUN / self.star_mass_sun
        sin_inclination = np.sqrt(1 - (self.impact_parameter / self.axis_ratio) ** 2)
        darkening = 0.15 * (15 + self.limb_darkening) * (1 + self.gravity_darkening) / (3 - self.limb_darkening)
        ellipsoidal = darkening * mass_ratio * sin_inclination**2 / self.axis_ratio**3
        wavelength_m = np.average(self.band.wavelength_m, weights=self.band.response)
        x = constants.h * constants.c / (wavelength_m * constants.k * self.star_teff_k)
        beaming = x / -np.expm1(-x) * 2 * np.pi * self._light_time_phase * mass_ratio * sin_inclination
        return 1e6 * (beaming * np.sin(2 * np.pi * phase) - ellipsoidal * np.cos(4 * np.pi * phase))

    def compute_visible_fraction(self, phase: Floats) -> Floats:
        """The fraction of the planet's disc that the star does not cover."""
        angle = 2 * np.pi * (phase - 0.5 - 2 * self._light_time_phase)
        separation = np.hypot(self.axis_ratio * np.sin(angle), self.impact_parameter * np.cos(angle))
        radius = self.radius_ratio
        separation = np.clip(np.where(np.cos(angle) > 0, separation, np.inf), 1 - radius, 1 + radius)
        # The overlap is two circular segments, on either side of the common chord.
        chord_distance = (separation**2 + 1 - radius**2) / (2 * separation)
        star_segment = _compute_segment_area(chord_distance)
        return 1 - (star_segment / radius**2 + _compute_segment_area((separation - chord_distance) / radius)) / np.pi

    def compute_signal_ppm(self, time_bjd: Floats, exposure_d: float) -> Floats:
        """The whole signal but the transit, averaged over exposures centred on `time_bjd`."""
        count = int(np.ceil(exposure_d / _SUBEXPOSURE_D))
        offsets_d = exposure_d * ((np.arange(count) + 0.5) / count - 0.5)
        phase = ((time_bjd - self.transit_bjd)[:, None] + offsets_d) / self.period_d
        planet_ppm = self.compute_planet_ppm(phase) * self.compute_visible_fraction(phase)
        return (planet_ppm + self.compute_star_ppm(phase)).mean(axis=1)

    @property
    def _light_time_phase(self) -> float:
        """a/c, in orbits."""
        return self.axis_ratio * self.star_radius_sun * _SOLAR_RADIUS_M / constants.c / constants.day / self.period_d


def average_over_disc(surface_map: Floats, observer_longitudes: Floats) -> Floats:
    """The mean of a map over the projected disc, for an observer above the equator at each longitude."""
    latitude_weights = np.broadcast_to(np.cos(LATITUDES) ** 2, INSOLATION.shape)
    projection = np.maximum(np.cos(LONGITUDES[:, None] - observer_longitudes), 0)
    return (latitude_weights * surface_map).sum(axis=0) @ projection / (latitude_weights.sum(axis=0) @ projection)


def _compute_segment_area(chord_distance: Floats) -> Floats:
    """The area of a unit circle beyond a chord at this signed distance from its centre."""
    distance = np.clip(chord_distance, -1, 1)
    return np.arccos(distance) - distance * np.sqrt(1 - distance**2)
