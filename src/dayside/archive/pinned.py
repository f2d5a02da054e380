"""Third-party files at pinned URLs, listed with their checksums and credits in pinned.yaml."""

import gzip
import hashlib
import logging
import tarfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from dayside.archive.download import create_directory, fetch_file, find_valid_file, verify_checksum
from dayside.archive.transfer import RequestError, call_with_retries, stream_to_file
from dayside.errors import DaysideError
from dayside.files import write_atomically
from dayside.settings.yaml_files import read_yaml

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class PinnedFile:
    name: str
    """The path relative to the mirror and to the cache."""
    url: str
    sha256: str
    archive_url: str | None = None
    """A .tar.gz that contains this file among many, and so saves requests."""


def list_pinned_files() -> list[PinnedFile]:
    return [
        PinnedFile(
            f"{source['directory']}/{name}", source["url"].replace("{file}", quote(name)), sha256, source.get("archive")
        )
        for source in read_yaml(Path(__file__).with_name("pinned.yaml"))
        for name, sha256 in source["files"].items()
    ]


def fetch_pinned(directory: str, cache: Path) -> dict[str, Path]:
    """Every pinned file below `directory`, such as 'ck04', by its path relative to that directory."""
    if not (files := [file for file in list_pinned_files() if file.name.startswith(f"{directory}/")]):
        raise DaysideError(f"No pinned files are listed under '{directory}'.")
    validators = {file: partial(verify_checksum, sha256=file.sha256) for file in files}
    local_paths = {file: find_valid_file(file.name, cache, validators[file]) for file in files}
    missing = [file for file in files if not local_paths[file]]
    for archive_url in dict.fromkeys(file.archive_url for file in missing if file.archive_url):
        try:
            _extract_files(archive_url, [file for file in missing if file.archive_url == archive_url], cache)
        except RequestError as error:
            logger.warning("Could not download %s (%s). Its files will be requested one by one.", archive_url, error)
    return {
        file.name.removeprefix(f"{directory}/"): path or fetch_file(file.name, file.url, cache, validators[file])
        for file, path in local_paths.items()
    }


def _extract_files(archive_url: str, files: Sequence[PinnedFile], cache: Path) -> None:
    """Write the archive's members that have a pinned checksum. No path is taken from the archive."""
    base_names = {Path(file.name).name for file in files}

    def download_and_extract(archive_path: Path) -> None:
        stream_to_file(archive_url, archive_path)
        try:
            with tarfile.open(archive_path, "r:gz") as archive:
                for member in archive:
                    if (
                        member.isfile()
                        and Path(member.name).name in base_names
                        and (stream := archive.extractfile(member))
                    ):
                        write_matching_files(stream.read())
        except (tarfile.TarError, EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise DaysideError(f"truncated or corrupt archive: {error}") from None

    def write_matching_files(content: bytes) -> None:
        sha256 = hashlib.sha256(content).hexdigest()
        for file in (file for file in files if file.sha256 == sha256):
            write_atomically(cache / file.name, content)

    for directory in {(cache / file.name).parent for file in files}:
        create_directory(directory)
    logger.info("Downloading %s", archive_url)
    with TemporaryDirectory(dir=cache, prefix=".archive-") as directory_name:
        call_with_retries(partial(download_and_extract, Path(directory_name, "archive.tar.gz")), archive_url)
