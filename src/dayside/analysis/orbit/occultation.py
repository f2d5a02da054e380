"""jaxoplanet's quadratic limb-darkened occultation (Agol et al. 2020), tabulated once and interpolated in NumPy.

The blocked flux is linear in the limb-darkening coefficients, so three functions of the radius ratio and the
separation describe every transit. With the table cached on disk, a fit neither imports nor compiles JAX.
"""

import hashlib
import io
import logging
import zipfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np

from dayside.arrays import Floats
from dayside.errors import DaysideError
from dayside.files import get_cache_directory, write_atomically

MIN_RADIUS_RATIO, MAX_RADIUS_RATIO = 0.002, 0.9
_RADIUS_RATIO_COUNT = 256
_CELL_COUNT = 192
"""Table cells between the disc's centre and second contact, and again between second and first contact."""

logger = logging.getLogger(__name__)


def compute_blocked_fraction(separation: Floats, radius_ratio: Floats, u1: Floats, u2: Floats) -> Floats:
    """The fraction of the star's flux that the planet blocks, accurate to 2e-4 of the transit depth.

    Args:
        separation: Between the centres, in stellar radii. Shape (model, point).
        radius_ratio: Rp/R*. Shape (model,).
        u1: The linear coefficient of I = 1 - u1 (1 - mu) - u2 (1 - mu)^2. Shape (model,).
        u2: The quadratic coefficient. Shape (model,).
    """
    table = load_occultation_table()
    position = np.log(radius_ratio / MIN_RADIUS_RATIO) / np.log(MAX_RADIUS_RATIO / MIN_RADIUS_RATIO)
    position *= _RADIUS_RATIO_COUNT - 1
    row = np.clip(position.astype(int), 0, _RADIUS_RATIO_COUNT - 2)
    weights = (np.array([np.ones_like(u1), u1, u2]) * radius_ratio**2 / (1 - u1 / 3 - u2 / 6)).T[:, None]
    row_fraction = (position - row)[:, None, None]
    profiles = (weights * (1 - row_fraction) @ table[row] + weights * row_fraction @ table[row + 1]).ravel()

    k = radius_ratio[:, None]
    inner_distance = 1 - k - separation
    coordinate = 1 - np.sqrt(np.maximum(inner_distance, 0) / (1 - k)) + np.clip(-inner_distance / (2 * k), 0, 1)
    coordinate *= _CELL_COUNT
    cell = np.minimum(coordinate.astype(int), 2 * _CELL_COUNT - 1)
    index = cell + table.shape[2] * np.arange(row.size)[:, None]
    left = profiles[index]
    return left + (profiles[index + 1] - left) * (coordinate - cell)


@cache
def load_occultation_table() -> Floats:
    """Blocked flux over (Rp/R*)^2 for the intensities 1, -(1 - mu) and -(1 - mu)^2. Shape (radius ratio, 3, node)."""
    key = hashlib.sha256(Path(__file__).read_bytes() + version("jaxoplanet").encode()).hexdigest()
    path = get_cache_directory() / f"occultation-{key[:16]}.npz"
    try:
        with path.open("rb") as file:
            return np.load(file)["table"]
    except OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile:
        table = _compute_occultation_table()
    content = io.BytesIO()
    np.savez(content, table=table)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content.getvalue())
    except (OSError, DaysideError) as error:
        logger.warning("The transit table cannot be cached (%s). Set JAX_COMPILATION_CACHE_DIR.", error)
    return table


def _compute_occultation_table() -> Floats:
    import jax
    from jaxoplanet.core.limb_dark import light_curve

    from dayside.inference.compile_cache import configure_jax

    configure_jax()
    k = np.geomspace(MIN_RADIUS_RATIO, MAX_RADIUS_RATIO, _RADIUS_RATIO_COUNT)[:, None]
    nodes = np.linspace(0, 1, _CELL_COUNT + 1)
    # Nodes concentrate towards the limb, where the intensity varies as the square root of the distance.
    separation = np.hstack([(1 - k) * (1 - (1 - nodes) ** 2), 1 - k + 2 * k * nodes[1:]])
    coefficients = np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])
    flux_change = jax.jit(jax.vmap(light_curve, (0, None, None)))(coefficients, separation, k)
    total_flux = 1 - coefficients @ [1 / 3, 1 / 6]
    uniform, linear, quadratic = -np.asarray(flux_change) * total_flux[:, None, None] / k**2
    return np.stack([uniform, linear - uniform, quadratic - uniform], axis=1)
