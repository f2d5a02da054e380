"""A setting for the short processes that dayside owns: its commands and the workflow's jobs."""

import atexit
import gc


def raise_gc_threshold() -> None:
    """JAX and Matplotlib create many long-lived objects, and collecting them takes a tenth of a fit's time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
