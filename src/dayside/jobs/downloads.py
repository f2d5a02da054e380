"""The jobs of the download rules. The cache of a MAST download is the directory of its index."""

from collections.abc import Mapping
from pathlib import Path

from dayside.archive.mast import fetch_basis_vectors, fetch_kepler_light_curves, fetch_tess_light_curves
from dayside.archive.pinned import fetch_pinned
from dayside.jobs.indexes import write_index


def download_pinned(directory: str, cache: Path, index_path: Path) -> None:
    write_index(fetch_pinned(directory, cache), index_path)


def download_kepler(kic: int, server: str, index_path: Path) -> None:
    write_index(fetch_kepler_light_curves(kic, index_path.parent, server), index_path)


def download_basis_vectors(light_curves: Mapping[str, Path], server: str, index_path: Path) -> None:
    """`light_curves` is the star's index, by quarter."""
    write_index(fetch_basis_vectors(map(int, light_curves), index_path.parent, server), index_path)


def download_tess(tic: int, server: str, index_path: Path) -> None:
    write_index(fetch_tess_light_curves(tic, index_path.parent, server), index_path)
