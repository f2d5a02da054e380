"""Phase curves that are not short sums of harmonics, normalised to one at eclipse."""

import numpy as np

from dayside.physics.reflection import compute_reflected_light

LONGITUDE = np.radians(np.arange(-179.0, 180.0, 2.0))
NODES = np.radians(np.linspace(-180.0, 180.0, 361))


def compute_lambert_curve(alpha):
    return (np.sin(np.abs(alpha)) + (np.pi - np.abs(alpha)) * np.cos(alpha)) / np.pi


def integrate_map(brightness):
    """The curve at NODES of a map that varies with LONGITUDE alone."""
    return np.maximum(np.cos(NODES[:, None] + LONGITUDE), 0) @ brightness


def draw_shape(kind, rng):
    """A function of the phase angle in radians. `kind` is one of SHAPE_KINDS."""
    cosine = np.cos(LONGITUDE - np.radians(rng.uniform(-40, 40)))
    if kind == "lambert":
        curve = compute_lambert_curve(NODES)
    elif kind == "hemispheres":
        curve = integrate_map(np.where(cosine > 0, 1, rng.uniform(0, 0.5)))
    elif kind == "hot_spot":
        curve = integrate_map(np.exp(-8 / (0.7 + 0.3 * cosine)))  # Wien's law
    elif kind == "scattering":
        curve = compute_reflected_light(NODES, rng.uniform(0.1, 0.95), rng.uniform(-0.1, 0.1))
    else:
        west, east = np.radians([rng.uniform(-60, 0), rng.uniform(30, 90)])
        curve = compute_reflected_light(NODES, rng.uniform(0.3, 0.95), 0.0, west, east, rng.uniform(0, 0.3), False)
    curve = curve / curve[NODES.size // 2]
    return lambda alpha: np.interp(alpha, NODES, curve)


SHAPE_KINDS = ("lambert", "hemispheres", "hot_spot", "scattering", "clouds")
