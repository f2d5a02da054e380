"""Index files: JSON that lists the files of a download or a simulation, whose names no rule knows in advance."""

import json
from collections.abc import Mapping
from pathlib import Path

from dayside.files import write_atomically


def write_index[Name: (str, int)](paths: Mapping[Name, Path], index_path: str | Path) -> None:
    text = json.dumps({name: str(path) for name, path in paths.items()}, indent=1)
    write_atomically(Path(index_path), text.encode())


def read_index(index_path: str | Path) -> dict[str, Path]:
    return {name: Path(path) for name, path in json.loads(Path(index_path).read_bytes()).items()}
