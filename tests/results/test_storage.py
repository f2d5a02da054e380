"""Trials 34 to 36: saved results are intact, or reported as corrupt."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import xarray
from cli_helpers import run

import dayside
from dayside.files import replace_results, write_atomically

RELEASED_POSTERIOR = Path(__file__).parents[1] / "released" / "0.1.0" / "posterior.nc"
OLD_FILES = {"posterior.nc": "old", "summary.csv": "old", "orbit.csv": "old", "notes.txt": "the user's"}
RESULT_NAMES = ("posterior.nc", "summary.csv", "orbit.csv")


@pytest.fixture
def output_directory(tmp_path):
    for name, text in OLD_FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def read_files(directory):
    return {path.name: path.read_text() for path in directory.iterdir() if path.is_file()}


def test_zeroed_block_is_detected_or_harmless(tmp_path):
    expected, path = dayside.read_posterior(RELEASED_POSTERIOR), tmp_path / "posterior.nc"
    expected.save(path)
    content, error_count = path.read_bytes(), 0
    offsets = range(0, len(content), 4096)
    for offset in offsets:
        path.write_bytes(content[:offset] + bytes(4096) + content[offset + 4096 :])
        try:
            actual = dayside.read_posterior(path)
        except dayside.DaysideError as error:
            assert "corrupt" in str(error) and str(path) in str(error)
            error_count += 1
        else:
            assert actual.summary() == expected.summary()
            np.testing.assert_equal(actual.light_curve.get_arrays(), expected.light_curve.get_arrays())
    assert error_count > len(offsets) / 2


def test_array_changed_by_another_tool_is_detected(tmp_path):
    dayside.read_posterior(RELEASED_POSTERIOR).save(tmp_path / "original.nc")
    tree = xarray.load_datatree(tmp_path / "original.nc")
    tree.to_netcdf(tmp_path / "copy.nc")
    assert dayside.read_posterior(tmp_path / "copy.nc").model == "inhomogeneous-iso"
    tree["posterior"]["omega"][0, 0] = 0.5
    tree.to_netcdf(tmp_path / "changed.nc")
    with pytest.raises(dayside.DaysideError, match="checksum"):
        dayside.read_posterior(tmp_path / "changed.nc")


def test_new_results_replace_all_old_ones_and_keep_other_files(output_directory):
    with replace_results(output_directory, RESULT_NAMES) as staging_directory:
        (staging_directory / "posterior.nc").write_text("new")
    assert sorted(path.name for path in output_directory.iterdir()) == ["notes.txt", "posterior.nc"]
    assert read_files(output_directory) == {"posterior.nc": "new", "notes.txt": "the user's"}


def test_full_disk_gives_one_line_and_keeps_old_results(output_directory, monkeypatch):
    def fail_with_full_disk(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail_with_full_disk)
    with (
        pytest.raises(dayside.DaysideError, match="No space left"),
        replace_results(output_directory, RESULT_NAMES) as staging_directory,
    ):
        dayside.read_posterior(RELEASED_POSTERIOR).save_directory(staging_directory)
    with pytest.raises(dayside.DaysideError, match="No space left"):
        write_atomically(output_directory / "summary.csv", b"new")
    assert {path.name for path in output_directory.iterdir()} == OLD_FILES.keys()
    assert read_files(output_directory) == OLD_FILES


def test_unwritable_output_is_refused_before_reading_photometry(output_directory):
    arguments = "fit", "absent.fits", "--planet", "HAT-P-7 b", "--out", output_directory / "notes.txt" / "fit"
    completed = run("dayside", *arguments, check=False)
    assert completed.returncode == 1 and completed.stderr.count("\n") == 1 and "Cannot write" in completed.stderr


@pytest.mark.parametrize("rename_count", range(6))
def test_killed_replacement_never_mixes_old_and_new(output_directory, rename_count):
    program = f"""
import itertools, os, pathlib, signal, sys
from dayside.files import replace_results
counter = itertools.count()
def kill_at_rename(event, _):
    if event == "os.rename" and next(counter) == {rename_count}:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(kill_at_rename)
with replace_results(pathlib.Path.cwd(), {RESULT_NAMES}) as directory:
    for name in {RESULT_NAMES}:
        (directory / name).write_text("new")
"""
    return_code = subprocess.run([sys.executable, "-c", program], cwd=output_directory).returncode
    assert return_code == (-signal.SIGKILL if rename_count < 5 else 0)
    assert len({text for name, text in read_files(output_directory).items() if name in RESULT_NAMES}) <= 1
    # The next writer first completes or discards the interrupted replacement.
    with pytest.raises(KeyboardInterrupt), replace_results(output_directory, RESULT_NAMES):
        raise KeyboardInterrupt
    assert read_files(output_directory) in (OLD_FILES, OLD_FILES | dict.fromkeys(RESULT_NAMES, "new"))
