"""JAX's settings, and a cache of traced programs beside its cache of compiled ones.

JAX finds compiled code by the traced program, and tracing the sampler takes longer than running it.
"""

import hashlib
import logging
import warnings
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jax

import dayside
from dayside.errors import DaysideError
from dayside.files import get_cache_directory, write_atomically
from dayside.source_files import find_source_files

type Shapes = tuple[jax.ShapeDtypeStruct, ...]

_DIGEST_BYTES = 32
_programs: dict[tuple[str, Shapes], Callable[..., Any]] = {}

logger = logging.getLogger(__name__)


@cache
def configure_jax() -> Path:
    """Double precision on the CPU, each call on its caller's thread. Returns the directory of the caches."""
    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    jax.config.update("jax_platforms", "cpu")  # celerite2 has no other, and the sums are too small for a GPU
    jax.config.update("jax_compilation_cache_dir", str(get_cache_directory()))
    return get_cache_directory()


def load_program(
    function: Callable[..., Any], structure: str, source: Path, shapes: Shapes, retrace: bool = False
) -> Callable[..., Any]:
    """`function` compiled for `shapes`, from memory or disk where possible.

    Args:
        function: Takes arrays of `shapes`.
        structure: Names the function and everything but arrays that its result depends on.
        source: The module that defines it. A change there, or in its imports, invalidates the entry on disk.
        shapes: One per argument.
        retrace: Ignore and overwrite any cached entry.
    """
    if retrace or (structure, shapes) not in _programs:
        path = _find_entry_path(structure, source, shapes)
        traced = _read_entry(path) if path and not retrace else None
        if traced is None:
            logger.info("Compiling. Later runs will reuse the result.")
            traced = bytes(jax.export.export(jax.jit(function))(*shapes).serialize())
            if path and path == _find_entry_path(structure, source, shapes):
                _write_entry(path, traced)
        _programs[structure, shapes] = _compile_program(traced, shapes)
    return _programs[structure, shapes]


def _find_entry_path(structure: str, source: Path, shapes: Shapes) -> Path | None:
    """None if a source file changed after dayside was imported, since the loaded code may then differ from it."""
    directory = configure_jax()
    key = hashlib.sha256(repr((structure, shapes, *map(version, ("jax", "numpyro", "numpy")))).encode())
    for module in (source, *map(Path, find_source_files(source))):
        key.update(module.read_bytes())
        if module.stat().st_ctime_ns >= dayside.IMPORT_TIME_NS:
            return None
    return directory / f"{key.hexdigest()}.traced"


def _read_entry(path: Path) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    digest, traced = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
    return traced if hashlib.sha256(traced).digest() == digest else None


def _write_entry(path: Path, traced: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, hashlib.sha256(traced).digest() + traced)
    except (OSError, DaysideError) as error:
        logger.warning("The compiled program cannot be cached (%s). Set JAX_COMPILATION_CACHE_DIR.", error)


def _compile_program(traced: bytes, shapes: Shapes) -> Callable[..., Any]:
    """JAX recompiles past a corrupt entry of its own cache but never replaces it, so that is deleted here."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        compiled = jax.jit(jax.export.deserialize(bytearray(traced)).call).lower(*shapes).compile()
    if any("Error reading persistent compilation cache" in str(warning.message) for warning in caught):
        for path in configure_jax().glob("jit_call-*"):
            path.unlink(missing_ok=True)
    return compiled
