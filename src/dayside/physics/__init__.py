"""Pure functions of NumPy or JAX arrays, with no I/O."""
