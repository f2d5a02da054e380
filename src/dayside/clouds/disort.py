"""Reflection from a semi-infinite atmosphere by CDISORT (Morris et al. 2024, section 3.4.1).

Scattering is scalar: polarisation is left out. Angles follow `dayside.physics.reflection`.
"""

from functools import cache

import nanodisort
import numpy as np
from numpy.typing import ArrayLike

from dayside.arrays import Floats
from dayside.errors import DaysideError

LEGENDRE_MOMENTS = {"isotropic": (1.0,), "rayleigh": (1.0, 0.0, 0.1)}
"""DISORT's convention has no factor 2l + 1."""

OPTICAL_DEPTH = 1e6
_MIN_STREAM_SEPARATION = 2e-4  # CDISORT rejects a beam whose cosine is within 1e-4 of a stream's


class Atmosphere:
    """One uniform layer over a black surface, lit by a beam, without emission.

    Args:
        omega: The single-scattering albedo.
        law: A key of `LEGENDRE_MOMENTS`.
        stream_count: DISORT's number of discrete ordinates, which is even.
    """

    def __init__(self, omega: float, law: str, stream_count: int = 16) -> None:
        if law not in LEGENDRE_MOMENTS:
            raise DaysideError(f"Unknown scattering law '{law}'. Choose from: {', '.join(LEGENDRE_MOMENTS)}.")
        if not 0 <= omega <= 1:
            raise DaysideError(f"The single-scattering albedo must be from 0 to 1, not {omega:g}.")
        if stream_count < 4 or stream_count % 2:
            raise DaysideError(f"DISORT needs an even number of streams, at least 4, not {stream_count}.")
        self.omega, self.law, self.stream_count = omega, law, stream_count
        self._solvers: dict[int, nanodisort.DisortState] = {}

    def compute_reflection_coefficient(self, mu_star: float, mu: float, azimuth_deg: float) -> float:
        """rho = pi I / (mu* F). The azimuth is DISORT's: 180 degrees points back towards the star."""
        stream_count = self.stream_count
        while np.abs(_compute_stream_cosines(stream_count) / mu_star - 1).min() < _MIN_STREAM_SEPARATION:
            stream_count += 2
        if stream_count not in self._solvers:
            self._solvers[stream_count] = self._create_solver(stream_count)
        solver = self._solvers[stream_count]
        solver.umu0 = mu_star
        solver.umu = np.array([mu])
        solver.phi = np.array([azimuth_deg], dtype=float)
        solver.solve()
        return float(solver.uu[0, 0, 0]) / mu_star

    def compute_reflected_light(self, alpha: ArrayLike, node_count: int = 8) -> Floats:
        """A_g Psi at phase angles `alpha` in [-pi, pi], by Gaussian quadrature with `node_count` nodes per axis."""
        return np.array([self._integrate_over_disc(abs(angle), node_count) for angle in np.atleast_1d(alpha)])

    def _integrate_over_disc(self, alpha: float, node_count: int) -> float:
        if not alpha <= np.pi:
            raise DaysideError(f"A phase angle must be within pi radians of zero, not {alpha:g}.")
        half_width = (np.pi - alpha) / 2
        if half_width < 1e-4:  # the crescent's flux is below 1e-8, and its azimuths are ill defined
            return 0.0
        # A quarter of the lit and visible lune gives the whole: it is symmetric about the equator, and
        # reflecting it about its middle meridian swaps mu and mu*, which by reciprocity leaves rho unchanged.
        points, weights = np.polynomial.legendre.leggauss(2 * node_count)
        points, weights = points[node_count:], weights[node_count:]
        longitude, latitude = np.meshgrid(alpha / 2 + half_width * points, np.pi / 2 * points)
        mu = np.cos(latitude) * np.cos(longitude)
        mu_star = np.cos(latitude) * np.cos(alpha - longitude)
        cos_azimuth = (mu * mu_star - np.cos(alpha)) / np.sqrt((1 - mu**2) * (1 - mu_star**2))
        azimuth_deg = np.degrees(np.arccos(np.clip(cos_azimuth, -1, 1)))
        rho = np.vectorize(self.compute_reflection_coefficient, otypes=[float])(mu_star, mu, azimuth_deg)
        return float(2 * half_width * weights @ (rho * mu * mu_star * np.cos(latitude)) @ weights)

    def _create_solver(self, stream_count: int) -> nanodisort.DisortState:
        solver = nanodisort.DisortState()
        solver.nstr = solver.nmom = stream_count
        solver.nlyr = solver.ntau = solver.numu = solver.nphi = 1
        solver.usrtau = solver.usrang = solver.lamber = solver.quiet = True
        solver.planck = solver.onlyfl = solver.intensity_correction = False
        solver.allocate()  # after the sizes, before the arrays
        moments = np.zeros((stream_count + 1, 1))
        moments[: len(LEGENDRE_MOMENTS[self.law]), 0] = LEGENDRE_MOMENTS[self.law]
        solver.pmom = moments
        solver.dtauc = np.array([OPTICAL_DEPTH])
        solver.ssalb = np.array([self.omega], dtype=float)
        solver.utau = np.zeros(1)
        solver.fbeam = np.pi
        solver.phi0 = solver.albedo = solver.fisot = solver.accur = 0.0
        return solver


@cache
def _compute_stream_cosines(stream_count: int) -> Floats:
    return (np.polynomial.legendre.leggauss(stream_count // 2)[0] + 1) / 2
