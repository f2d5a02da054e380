"""Simulated light curves from an orbit and an occultation that share no code with dayside's."""

from dataclasses import replace

import numpy as np
from measurement.shapes import compute_lambert_curve

from dayside.catalog.system import Planet
from dayside.photometry.dataset import Dataset
from dayside.settings.config import complete_config, resolve_settings

CADENCE_D = 30 / 1440
PLANET = Planet(
    pl_name="Simulated b", pl_orbper=2.0, pl_tranmid=2459000.3, pl_trandur=3.168, pl_ratror=0.11, pl_ratdor=5.2,
    pl_imppar=0.3, pl_bmassj=0.5, st_teff=6300.0, st_mass=1.3, st_rad=1.4,
)  # fmt: skip
SETTINGS = resolve_settings(complete_config({}), PLANET, "revised")[1]


def compute_position(time_bjd, planet, eccentricity=0.0, periastron_deg=90.0):
    """The phase angle, and the projected and true distances in stellar radii. The clock includes light travel."""
    e, omega = eccentricity, np.radians(periastron_deg)
    anomaly = np.linspace(-np.pi, 3 * np.pi, 40_001)
    true_anomaly = np.unwrap(np.arctan2(np.sqrt(1 - e**2) * np.sin(anomaly), np.cos(anomaly) - e))
    alpha, distance = true_anomaly + omega - 1.5 * np.pi, planet.pl_ratdor * (1 - e * np.cos(anomaly))
    time_d = (anomaly - e * np.sin(anomaly)) / (2 * np.pi) * planet.pl_orbper
    time_d += distance * np.cos(alpha) * planet.st_rad * 2.3206 / 86400
    alpha -= 2 * np.pi * np.floor((alpha[0] + np.pi) / (2 * np.pi) + 1)
    since_transit_d = (time_bjd - planet.pl_tranmid) % planet.pl_orbper + np.interp(-np.pi, alpha, time_d)
    cos_inclination = planet.pl_imppar / np.interp(-np.pi, alpha, distance)
    alpha, distance = (np.interp(since_transit_d, time_d, values) for values in (alpha, distance))
    return alpha, distance * np.hypot(np.sin(alpha), cos_inclination * np.cos(alpha)), distance


def compute_hidden_fraction(separation, radius_ratio):
    """By summing the chords of the planet's disc that lie behind the star."""
    y = radius_ratio * np.linspace(-0.995, 0.995, 200)
    half_chord = np.sqrt(radius_ratio**2 - y**2)
    hidden = (separation < 1 - radius_ratio).astype(float)
    is_partial = np.abs(separation - 1) <= radius_ratio
    chords = np.clip(np.sqrt(1 - y**2) - separation[is_partial, None] + half_chord, 0, 2 * half_chord)
    hidden[is_partial] = chords.sum(axis=1) / (2 * half_chord.sum())
    return hidden


def set_transit_duration(planet, *orbit):
    """`planet` with the pl_trandur that its geometry gives on `orbit`, a pair of e and omega."""
    time_d = planet.pl_orbper * np.linspace(-0.2, 0.2, 40_001)
    alpha, separation, _ = compute_position(planet.pl_tranmid + time_d, planet, *orbit)
    return replace(planet, pl_trandur=24 * np.ptp(time_d[(separation < 1 + planet.pl_ratror) & (np.cos(alpha) < 0)]))


def add_planet(dataset, planet, depth_ppm, shape=compute_lambert_curve, orbit=(), ellipsoidal_ppm=0.0):
    """`dataset` with a planet whose flux is `shape` over the distance squared, and with its transits removed."""
    time_bjd = planet.pl_tranmid + planet.pl_orbper * np.linspace(0, 1, 8000, endpoint=False)
    alpha, separation, distance = compute_position(time_bjd, planet, *orbit)
    visible = 1 - (np.cos(alpha) > 0) * compute_hidden_fraction(separation, planet.pl_ratror)
    flux_ppm = depth_ppm * shape(alpha) * visible * (np.interp(0, alpha, distance) / distance) ** 2
    beaming_ppm = 2.7 * planet.pl_bmassj / (planet.st_mass**2 * planet.pl_orbper) ** (1 / 3)
    flux_ppm -= ellipsoidal_ppm * np.cos(2 * alpha) + beaming_ppm * np.sin(alpha)
    samples_bjd = dataset.time_bjd[:, None] + dataset.exposure_d[:, None] * (np.arange(15) - 7) / 15
    observed_ppm = np.interp(samples_bjd, time_bjd, flux_ppm, period=planet.pl_orbper).mean(axis=1)
    dataset = replace(dataset, flux_ppm=dataset.flux_ppm + dataset.signal_fraction * (observed_ppm - flux_ppm.mean()))
    phase = (dataset.time_bjd - planet.pl_tranmid) / planet.pl_orbper
    return dataset.select(np.abs(phase - phase.round()) * planet.pl_orbper > 0.6 * planet.duration_d + CADENCE_D / 2)


def simulate_noise(error_ppm, days=27.0, seed=0, signal_fraction=1.0):
    """White noise at 30-minute cadence, in sectors of 27 days."""
    time_d = np.arange(0, days, CADENCE_D)
    ones, segment = np.ones_like(time_d), (time_d // 27).astype(np.int64)
    segments = [{"name": f"simulated-{index}", "number": index + 1} for index in range(segment.max() + 1)]
    return Dataset(
        time_bjd=2459000.0 + time_d,
        flux_ppm=error_ppm * np.random.default_rng(seed).standard_normal(time_d.size),
        error_ppm=error_ppm * ones,
        exposure_d=CADENCE_D * ones,
        signal_fraction=signal_fraction * ones,
        segment=segment,
        status=np.zeros(time_d.size, dtype=np.int8),
        provenance={"mission": "tess", "simulated": True, "injected": False, "segments": segments},
    )
