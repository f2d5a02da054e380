"""The directories that hold third-party files: the project, the mirror and each server's cache."""

import glob
import os
from pathlib import Path
from urllib.parse import urlsplit

from dayside.catalog.system import slugify
from dayside.errors import DaysideError


def get_mirror_directory() -> Path | None:
    """The directory named by DAYSIDE_MIRROR."""
    if not (name := os.environ.get("DAYSIDE_MIRROR")):
        return None
    if not Path(name).is_dir():
        raise DaysideError(f"DAYSIDE_MIRROR is '{name}', which is not a directory.")
    return Path(name).resolve()


def find_local_files(patterns: str, downloads: Path) -> list[Path]:
    """The files that match `patterns` in the project, else in the mirror, else in `downloads`.

    Several glob patterns are separated by ' + ', as for light curves and their basis vectors.
    """
    paths: list[Path] = []
    directories = [directory for directory in (Path(), get_mirror_directory(), downloads) if directory]
    for pattern in (part.strip() for part in patterns.split(" + ")):
        for directory in directories:
            names = glob.glob(str(Path(pattern).expanduser()), root_dir=directory, recursive=True)  # noqa: PTH207
            if matches := [directory / name for name in sorted(names or [pattern]) if (directory / name).is_file()]:
                paths += matches
                break
        else:
            raise DaysideError(
                f"No file matches the photometry '{pattern}' in the project or in DAYSIDE_MIRROR "
                f"({get_mirror_directory() or 'unset'})."
            )
    return paths


def is_mast(server: str) -> bool:
    return (urlsplit(server).hostname or "").endswith(".stsci.edu")


def get_server_cache_directory(server: str, downloads: str) -> str:
    """Only MAST's own files enter the main cache. Any other server, which may be simulated, has a separate one."""
    return downloads if is_mast(server) else f"{downloads}/servers/{slugify(server)}"
