"""Reflected light of a sphere with a dark strip of longitude (Heng, Morris & Kitzmann 2021).

Angles are in radians. The phase angle `alpha` is 0 at eclipse and +-pi at transit. Longitude is measured
from the substellar point, positive to the east, which is the side seen better before eclipse (alpha < 0).
All arguments broadcast against each other.
"""

import numpy as np

from dayside.arrays import Array, get_array_namespace

_TINY = 1e-30
_BELOW_ONE = 1 - 1e-15


def evaluate_henyey_greenstein(cos_scattering: Array, g: Array) -> Array:
    """The Henyey-Greenstein law, normalised to a mean of one. It is isotropic at g = 0."""
    xp = get_array_namespace(cos_scattering, g)
    distance_squared = xp.maximum(1 + g**2 - 2 * g * cos_scattering, _TINY)
    return (1 - g**2) / (distance_squared * xp.sqrt(distance_squared))


def evaluate_cornette_shanks(cos_scattering: Array, g: Array) -> Array:
    """Morris et al. 2024, Equation 2. It is Rayleigh's law at g = 0."""
    return 1.5 * (1 + cos_scattering**2) / (2 + g**2) * evaluate_henyey_greenstein(cos_scattering, g)


def compute_reflected_light(
    alpha: Array,
    omega: Array,
    g: Array = 0.0,
    x1: Array = 0.0,
    x2: Array = 0.0,
    omega_0: Array = 0.0,
    use_cornette_shanks: Array = False,
) -> Array:
    """A_g Psi(alpha), for alpha in [-pi, pi]. At alpha = 0 this is the geometric albedo.

    The single-scattering albedo is `omega_0` for x1 < longitude < x2 and `omega` elsewhere, so x1 = x2 is
    the homogeneous sphere. Multiple scattering is isotropic, with an H function that is linear in mu.
    """
    cos_scattering = -get_array_namespace(alpha).cos(alpha)
    law = get_array_namespace(alpha, g, use_cornette_shanks).where(
        use_cornette_shanks, evaluate_cornette_shanks(cos_scattering, g), evaluate_henyey_greenstein(cos_scattering, g)
    )
    # The integrals are odd about the middle of the lit and visible lune, so its eastern edge gives the whole.
    lune = _integrate_longitudes(alpha, np.pi)
    west, east = _integrate_longitudes(alpha, x1), _integrate_longitudes(alpha, x2)
    return sum(
        bright * 2 * half + (dark - bright) * (to_east - to_west)
        for bright, dark, half, to_west, to_east in zip(
            _compute_scattering_weights(omega, law),
            _compute_scattering_weights(omega_0, law),
            lune,
            west,
            east,
            strict=True,
        )
    )


def _compute_scattering_weights(omega: Array, law: Array) -> tuple[Array, Array, Array]:
    """Coefficients of rho mu mu* in the three terms of `_integrate_longitudes`."""
    xp = get_array_namespace(omega)
    gamma = xp.sqrt(xp.maximum(1 - omega, _TINY))  # the floor keeps the gradient finite at omega = 1
    e = (1 - gamma) / (1 + gamma)
    # omega (1 + e)^2 = 4 e
    return omega * (law - 1) / 4 + e * (1 - e / 2) ** 2, e**2 * (1 - e / 2), e**3


def _integrate_longitudes(alpha: Array, x: Array) -> tuple[Array, Array, Array]:
    """Integrals of mu mu*/(mu + mu*), mu mu* and (mu mu*)^2/(mu + mu*) over area, divided by pi.

    They run from the middle of the lit and visible lune to the longitude x, clipped to the lune.
    With u = x + alpha/2, mu + mu* = 2 cos t cos u cos(alpha/2)
    and mu mu* = cos^2 t (cos^2 u - sin^2(alpha/2)).
    """
    xp, xp_alpha, xp_x = get_array_namespace(alpha, x), get_array_namespace(alpha), get_array_namespace(x)
    sin_half, cos_half = xp_alpha.sin(alpha / 2), xp_alpha.cos(alpha / 2)
    side = xp_alpha.where(alpha < 0, -1.0, 1.0)
    half_width = (np.pi - side * alpha) / 2

    # Angle addition needs the sine of each x and of each alpha, not of each pair.
    sin_x, cos_x = xp_x.sin(x), xp_x.cos(x)
    unclipped = x + alpha / 2
    inside = xp.abs(unclipped) < half_width
    edge = xp.where(unclipped < 0, -1.0, 1.0)
    u = xp.where(inside, unclipped, edge * half_width)
    sin_u = xp.where(inside, sin_x * cos_half + cos_x * sin_half, edge * xp_alpha.sin(half_width))
    cos_u = xp.where(inside, cos_x * cos_half - sin_x * sin_half, side * sin_half)

    secant_integral = xp.arctanh(_BELOW_ONE * sin_u)  # diverges only where its factor sin_half is zero
    s2 = sin_half**2
    return (
        (sin_u - s2 * secant_integral) / (4 * cos_half),
        (u * (1 - 2 * s2) + sin_u * cos_u) * 2 / (3 * np.pi),
        (sin_u * (1 - 2 * s2 - sin_u**2 / 3) + s2**2 * secant_integral) * 3 / (16 * cos_half),
    )
