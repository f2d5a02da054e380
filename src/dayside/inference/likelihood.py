"""What the sampler needs of a likelihood."""

from typing import Protocol

from dayside.arrays import Array
from dayside.model.parameters import Values


class Likelihood(Protocol):
    """An implementation is a NamedTuple of arrays, which JAX passes to the compiled sampler."""

    def compute_log_likelihood(self, values: Values) -> Array:
        """JAX passes one point as scalars. NumPy passes points as columns of shape (points, 1)."""
        ...
