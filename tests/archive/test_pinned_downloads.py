"""Pinned files and the retry policy, against a mock of GitHub."""

import hashlib
import io
import os
import tarfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from urllib.parse import unquote, urlsplit

import pytest
from cli_helpers import make_project
from loopback import STALL, TRUNCATED_WITH_MATCHING_LENGTH
from workflow_dag import plan_jobs

from dayside.archive import pinned, transfer
from dayside.archive.pinned import PinnedFile, fetch_pinned, list_pinned_files
from dayside.errors import DaysideError


def create_archive(contents):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in contents.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.fixture
def pin_files(server, monkeypatch):
    """Serve the files at their URLs' paths on loopback. Each file's content is its name."""

    def pin(files):
        pinned_files, archives = [], {}
        for file in files:
            content, path = file.name.encode(), urlsplit(file.url).path
            server.static_files[unquote(path)] = content
            file = replace(file, url=server.url + path, sha256=hashlib.sha256(content).hexdigest())
            if file.archive_url:
                archive_path = urlsplit(file.archive_url).path
                archives.setdefault(archive_path, {})[f"repository-commit/{file.name}"] = content
                file = replace(file, archive_url=server.url + archive_path)
            pinned_files.append(file)
        server.static_files |= {path: create_archive(contents) for path, contents in archives.items()}
        monkeypatch.setattr(pinned, "list_pinned_files", lambda: pinned_files)

    pin(
        [
            PinnedFile("single/a.txt", "/a.txt", ""),
            *(PinnedFile(f"many/{n}", f"/{n}", "", "/all.tar.gz") for n in "xyz"),
        ]
    )
    return pin


def test_default_target_makes_under_60_requests_outside_mast(server, pin_files, cache, tmp_path):
    (project := tmp_path / "project").mkdir()
    jobs = plan_jobs(make_project(project))
    directories = [job.wildcards["directory"] for job in jobs if job.rule == "download_pinned"]
    pin_files(list_pinned_files())
    paths = [path for directory in directories for path in fetch_pinned(directory, cache).values()]
    assert len(paths) > 300
    assert len(server.requests) < 60


def test_pinned_checksums_match_mirror(mirror, cache):
    for directory in ("photometry", "light_curves"):
        paths = fetch_pinned(directory, cache)
        assert set(paths.values()) == {path for path in (mirror / directory).rglob("*") if path.is_file()}


def test_delay_doubles(server, pin_files, cache, delays_s):
    server.faults["a.txt"] = [503] * transfer.MAX_ATTEMPTS
    with pytest.raises(DaysideError, match="HTTP 503"):
        fetch_pinned("single", cache)
    assert delays_s == [1, 2, 4, 8, 16]


def test_retry_after_is_honoured(server, pin_files, cache, delays_s):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=500), usegmt=True)
    server.faults["a.txt"] = [(429, b"", {"Retry-After": value}) for value in (90, date, "soon")]
    assert fetch_pinned("single", cache)["a.txt"].read_text() == "single/a.txt"
    assert delays_s == [90, pytest.approx(470, abs=30), 4]


def test_long_retry_after_is_reported_without_waiting(server, pin_files, cache, delays_s):
    server.faults["a.txt"] = [(429, b"", {"Retry-After": 3600})]
    with pytest.raises(DaysideError, match="retry after 3600 s"):
        fetch_pinned("single", cache)
    assert (delays_s, len(server.requests)) == ([], 1)


def test_stalled_request_times_out(server, pin_files, cache, monkeypatch, caplog):
    monkeypatch.setattr(transfer, "TIMEOUT_S", 0.5)
    server.faults["a.txt"] = [STALL]
    assert fetch_pinned("single", cache)["a.txt"].is_file()
    assert "timeout after 0.5 s" in caplog.text


def test_wrong_checksum_is_rejected(server, pin_files, cache):
    server.static_files["/a.txt"] = b"other content"
    with pytest.raises(DaysideError, match="checksum"):
        fetch_pinned("single", cache)
    assert list((cache / "single").iterdir()) == []


def test_archive_is_retried_and_then_cached(server, pin_files, cache):
    server.faults["all.tar.gz"] = [TRUNCATED_WITH_MATCHING_LENGTH]
    for _ in range(2):
        assert {name: path.read_text() for name, path in fetch_pinned("many", cache).items()} == {
            n: f"many/{n}" for n in "xyz"
        }
    assert [name for name, _ in server.requests] == ["all.tar.gz"] * 2
    assert [path.name for path in cache.iterdir()] == ["many"]


def test_files_that_archive_lacks_are_requested_individually(server, pin_files, cache, tmp_path):
    server.static_files["/all.tar.gz"] = create_archive({"../x": b"many/x", "many/y": b"other content"})
    assert [path.read_text() for path in fetch_pinned("many", cache).values()] == ["many/x", "many/y", "many/z"]
    assert [name for name, _ in server.requests] == ["all.tar.gz", "y", "z"]
    assert not (tmp_path / "x").exists()

    del server.static_files["/all.tar.gz"]
    assert len(fetch_pinned("many", tmp_path / "second_cache")) == 3


@pytest.mark.parametrize(("umask", "expected_mode"), [(0o002, 0o664), (0o077, 0o600)])
def test_downloads_respect_umask(pin_files, cache, umask, expected_mode):
    previous = os.umask(umask)
    try:
        paths = fetch_pinned("single", cache) | fetch_pinned("many", cache)
    finally:
        os.umask(previous)
    assert {path.stat().st_mode & 0o777 for path in paths.values()} == {expected_mode}
