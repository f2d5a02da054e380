"""Finding a mode and the curvature there, by Fisher scoring."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dayside.arrays import Floats

_DIFFERENCE_STEP = 1e-6
_MAX_STEP = 1.0


class Mode(NamedTuple):
    z: Floats
    log_density: float
    covariance: Floats


def find_mode(
    log_density: Callable[[Floats], Floats],
    residuals: Callable[[Floats], Floats],
    start: Floats,
    free_mask: NDArray[np.bool_],
    tolerance: float = 0.02,
    iterations: int = 40,
) -> Mode:
    """Both functions take rows of points. The Jacobian J of `residuals` gives the curvature, J'J."""
    z, current = start, float(log_density(start[None])[0])
    perturbations = _DIFFERENCE_STEP * np.eye(start.size)[free_mask]
    covariance = np.eye(start.size)
    for _ in range(iterations if free_mask.any() else 0):
        gradient = (log_density(z + perturbations) - current) / _DIFFERENCE_STEP
        perturbed = residuals(np.vstack([z, z + perturbations]))
        jacobian = (perturbed[1:] - perturbed[0]) / _DIFFERENCE_STEP
        curvature = jacobian @ jacobian.T
        covariance[np.ix_(free_mask, free_mask)] = np.linalg.inv(curvature)
        # Damping shortens the step along weakly constrained directions first, where the quadratic model is worst.
        gain = 0.0
        for damping in (0.0, *4.0 ** np.arange(16)):
            step = np.linalg.solve(curvature + damping * np.eye(len(curvature)), gradient)
            if np.abs(step).max() > _MAX_STEP:
                continue
            trial = z + step @ perturbations / _DIFFERENCE_STEP
            if (gain := float(log_density(trial[None])[0]) - current) > 0:
                z, current = trial, current + gain
                break
            if gradient @ step < tolerance:
                break
        if not gain > tolerance:
            break
    return Mode(z, current, covariance)
