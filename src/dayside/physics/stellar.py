"""The star's response to the planet (Morris et al. 2024, Equations 4 to 7). Masses and radii are solar or Jovian."""

import numpy as np

from dayside.arrays import Floats
from dayside.physics.orbit import Orbit


def predict_ellipsoidal_ppm(planet_mass: float, star_mass: float, star_radius: float, period_d: float) -> float:
    """Equation 4, with its coefficient set to one."""
    return planet_mass * star_radius**3 / (star_mass * period_d) ** 2 / 0.077


def predict_beaming_ppm(planet_mass: float, star_mass: float, period_d: float) -> float:
    """Equation 5, with its coefficient set to one."""
    return planet_mass / (star_mass**2 * period_d) ** (1 / 3) / 0.37


def compute_ellipsoidal_shape(orbit: Orbit, phase: Floats) -> Floats:
    """The equilibrium tide, which scales as distance^-3. A circular orbit gives Equation 6, 1 - cos(2 alpha)."""
    alpha = orbit.compute_phase_angle(phase)
    return 4 / 3 - (1 / 3 + np.cos(2 * alpha)) / orbit.compute_distance(alpha) ** 3


def compute_beaming_shape(orbit: Orbit, phase: Floats) -> Floats:
    """The star's velocity towards the observer. A circular orbit gives Equation 7, -sin(alpha)."""
    return -(np.sin(orbit.compute_phase_angle(phase)) + orbit.e_cos_omega) / np.sqrt(1 - orbit.eccentricity**2)
