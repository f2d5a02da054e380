"""PDFs from Typst sources. Results reach Typst as JSON, never as source, so users' text stays text."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path

import typst

from dayside.errors import DaysideError
from dayside.files import write_atomically


def compile_pdf(
    source: Path, data: Mapping[str, object], images: Iterable[Path], image_directory: Path, target: Path
) -> None:
    """The source reads `data.json`, and each image by its path within `image_directory`, under `results/`."""
    # Typst reads nothing outside its root, and the results need not lie within the project.
    with tempfile.TemporaryDirectory() as temporary_directory:
        root = Path(temporary_directory)
        for file in filter(Path.is_file, source.parent.iterdir()):
            shutil.copyfile(file, root / file.name)
        for image in images:
            copy = root / "results" / image.relative_to(image_directory)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(image, copy)
        (root / "data.json").write_text(json.dumps(data, default=asdict, allow_nan=False), encoding="utf-8")
        try:
            write_atomically(target, typst.compile(root / source.name, format="pdf", ignore_system_fonts=True))
        except typst.TypstError as error:
            raise DaysideError(f"Cannot typeset {source}:\n{error.diagnostic}") from None
