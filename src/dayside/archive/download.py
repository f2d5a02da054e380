"""One file from the mirror, the cache or the network, in that order."""

import hashlib
import logging
from collections.abc import Callable
from pathlib import Path

from dayside.archive.locations import get_mirror_directory
from dayside.archive.transfer import RequestError, call_with_retries, stream_to_file
from dayside.errors import DaysideError
from dayside.files import check_writable, replace_file

type Validator = Callable[[Path], None]
"""Raises DaysideError if the file is corrupt, or is not the expected one."""

logger = logging.getLogger(__name__)


def fetch_file(name: str, url: str, cache: Path, validate: Validator) -> Path:
    """The path of a valid copy of `name`, which is relative to the mirror and to `cache`.

    A download gets its final name only after `validate` accepts it. `url` must be known to exist, from a listing or
    a pinned commit.
    """
    if path := find_valid_file(name, cache, validate):
        return path
    target = cache / name

    def download() -> None:
        with replace_file(target) as temporary_path:
            stream_to_file(url, temporary_path)
            validate(temporary_path)

    create_directory(target.parent)
    logger.info("Downloading %s", url)
    try:
        call_with_retries(download, name, expect_existing=True)
    except RequestError as error:
        raise DaysideError(format_download_failure(name, url, str(error))) from None
    except OSError as error:
        raise DaysideError(f"Cannot write {target}: {error.strerror or error}.") from None
    return target.resolve()


def find_valid_file(name: str, cache: Path, validate: Validator) -> Path | None:
    """The copy of `name` in the mirror or in `cache`.

    A corrupt file in the cache counts as absent, so that it is downloaded again. One in the mirror is an error.
    """
    mirror = get_mirror_directory()
    for directory in (mirror, cache):
        if directory is None or not (path := directory / name).is_file():
            continue
        try:
            validate(path)
        except DaysideError as error:
            if directory is mirror:
                raise DaysideError(f"{path} is corrupt ({error}). Replace or delete it.") from None
            logger.warning("%s is corrupt (%s), and will be downloaded again.", path, error)
        else:
            return path
    return None


def verify_checksum(path: Path, sha256: str) -> None:
    try:
        with path.open("rb") as file:
            actual = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise DaysideError(f"cannot read it: {error.strerror}") from None
    if actual != sha256:
        raise DaysideError(f"its SHA-256 checksum is {actual[:12]}..., expected {sha256[:12]}...")


def create_directory(directory: Path) -> None:
    check_writable(directory)
    directory.mkdir(parents=True, exist_ok=True)


def format_download_failure(name: str, url: str, reason: str) -> str:
    return (
        f"Could not download {name} from {url} ({reason}). Without a network, put it at "
        f"$DAYSIDE_MIRROR/{name} (DAYSIDE_MIRROR is {get_mirror_directory() or 'unset'}), "
        "or try `make demo`, which runs on simulated data."
    )
