"""Transits by numerical integration over the stellar disc. No code is shared with the package's model."""

import numpy as np

from dayside.catalog.system import Planet


def integrate_blocked_fraction(separation, radius_ratio, u1, u2, ring_count=400):
    """Sum the intensity over the arcs of stellar annuli that lie behind the planet."""
    z = np.maximum(separation, 1e-9)[:, None]
    inner, outer = np.clip(z - radius_ratio, 0, 1), np.minimum(z + radius_ratio, 1)
    angle = np.pi * (np.arange(ring_count) + 0.5) / ring_count
    radius = inner + (outer - inner) * (1 - np.cos(angle)) / 2
    width = (outer - inner) * np.sin(angle) * np.pi / (2 * ring_count)
    half_arc = np.arccos(np.clip((radius**2 + z**2 - radius_ratio**2) / (2 * radius * z), -1, 1))
    limb = 1 - np.sqrt(1 - radius**2)
    blocked = np.sum((1 - u1 * limb - u2 * limb**2) * 2 * half_arc * radius * width, axis=1)
    return blocked / (np.pi * (1 - u1 / 3 - u2 / 6))


def compute_separation(time_bjd, planet):
    """In stellar radii, on the Keplerian orbit with conjunction at pl_tranmid. Infinite behind the star."""
    e, omega = (0, np.pi / 2) if planet.pl_orblper is None else (planet.pl_orbeccen, np.radians(planet.pl_orblper))
    conjunction = 2 * np.arctan(np.sqrt((1 - e) / (1 + e)) * np.tan((np.pi / 2 - omega) / 2))
    mean = conjunction - e * np.sin(conjunction) + 2 * np.pi * (time_bjd - planet.pl_tranmid) / planet.pl_orbper
    anomaly = mean
    for _ in range(60 if e else 0):
        anomaly = mean + e * np.sin(anomaly)
    position = (np.cos(anomaly) - e + 1j * np.sqrt(1 - e**2) * np.sin(anomaly)) * np.exp(1j * omega) * planet.pl_ratdor
    cos_inclination = planet.pl_imppar / (planet.pl_ratdor * (1 - e * np.cos(conjunction)))
    return np.where(position.imag > 0, np.hypot(position.real, position.imag * cos_inclination), np.inf)


def simulate_transit_flux(time_bjd, exposure_d, planet, limb_darkening=(0.4, 0.22)):
    """The relative flux, averaged over sub-exposures of at most 40 s. pl_trandur is not used."""
    sample_count = int(np.ceil(exposure_d * 86400 / 40))
    offsets_d = exposure_d * ((np.arange(sample_count) + 0.5) / sample_count - 0.5)
    nodes = np.linspace(0, 1 + planet.pl_ratror, 1500)
    blocked = integrate_blocked_fraction(nodes, planet.pl_ratror, *limb_darkening, ring_count=100)
    return 1 - np.interp(compute_separation(time_bjd[:, None] + offsets_d, planet), nodes, blocked).mean(axis=1)


def make_planet(period_d=2.0, radius_ratio=0.1, scaled_axis=5.0, impact_parameter=0.45, epoch_bjd=2459000.3, **columns):
    """A row whose duration suits its circular orbit."""
    sine = np.sqrt(((1 + radius_ratio) ** 2 - impact_parameter**2) / (scaled_axis**2 - impact_parameter**2))
    duration_h = float(24 * period_d / np.pi * np.arcsin(sine))
    geometry = radius_ratio, scaled_axis, impact_parameter
    return Planet("Test b", period_d, epoch_bjd, duration_h, *geometry, 1.0, 6000.0, 1.2, 1.3, **columns)
