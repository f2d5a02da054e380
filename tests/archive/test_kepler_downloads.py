"""Kepler's files from a loopback server with MAST's layout."""

import shutil
from dataclasses import replace

import pytest
from loopback import DISCONNECT, TRUNCATED, TRUNCATED_WITH_MATCHING_LENGTH

from dayside.archive import mast
from dayside.archive.locations import find_local_files, get_server_cache_directory
from dayside.archive.mast import fetch_basis_vectors, fetch_kepler_light_curves
from dayside.archive.transfer import MAX_ATTEMPTS
from dayside.errors import DaysideError
from dayside.photometry.simulate import write_basis_vectors, write_light_curves
from dayside.settings.config import load_config

KIC = 10666592
Q0 = "kplr010666592-2009131105131_llc.fits"


@pytest.fixture
def serve(server, planets):
    def simulate(quarters, kic=KIC):
        star = replace(planets["hat-p-7b"], kic=kic)
        return write_light_curves(server.directory, star, None, "homogeneous-iso", quarters, seed=1)

    return simulate


def list_file_names(directory):
    return sorted(path.name for path in directory.rglob("*") if path.is_file() and path.suffix != ".json")


def test_each_file_is_downloaded_once(server, serve, cache):
    served, vectors = serve([0, 1]), write_basis_vectors(server.directory, [0, 1])
    for _ in range(2):
        curves = fetch_kepler_light_curves(KIC, cache, server.kepler)
        fetched_vectors = fetch_basis_vectors(curves, cache, server.kepler)
    assert curves.keys() == fetched_vectors.keys() == {0, 1}
    for original, copy in zip(
        [*served.values(), *vectors.values()], [*curves.values(), *fetched_vectors.values()], strict=True
    ):
        assert copy.read_bytes() == original.read_bytes()
        assert server.count_requests(original.name) == 1


def test_file_names_match_real_files(mirror):
    real = {path.name.removesuffix(".gz") for path in (mirror / "photometry/kepler-11").iterdir()}
    assert real == {mast.format_light_curve_name(6541920, stamp) for stamp in mast.QUARTER_STAMPS[1:]}
    assert (mirror / "photometry/cbv" / mast.format_basis_vector_name(0)).is_file()


def test_real_files_pass_validation(mirror, server, cache):
    server.directory = mirror / "photometry"
    assert fetch_kepler_light_curves(1430163, cache, server.kepler).keys() == {7, 15}
    assert fetch_basis_vectors([0], cache, server.kepler)[0].stat().st_size == 4115520


@pytest.mark.parametrize(
    "fault",
    [TRUNCATED, TRUNCATED_WITH_MATCHING_LENGTH, DISCONNECT, 503, (200, b"<html>Maintenance</html>"), (200, b"")],
)
def test_corrupt_download_is_retried_and_never_cached(server, serve, cache, fault):
    original = serve([0])[0]
    server.faults[Q0] = [fault] * MAX_ATTEMPTS
    with pytest.raises(DaysideError, match=rf"(?s){Q0}.*DAYSIDE_MIRROR.*make demo"):
        fetch_kepler_light_curves(KIC, cache, server.kepler)
    assert list_file_names(cache) == []

    server.faults[Q0] = [fault]
    assert fetch_kepler_light_curves(KIC, cache, server.kepler)[0].read_bytes() == original.read_bytes()
    assert list_file_names(cache) == [Q0]


@pytest.mark.parametrize("kept_bytes", [0, 2880, 4000, 10000])
def test_corrupt_file_is_replaced_in_cache_and_reported_in_mirror(server, serve, cache, monkeypatch, kept_bytes):
    content = serve([0])[0].read_bytes()
    cached = fetch_kepler_light_curves(KIC, cache, server.kepler)[0]
    cached.write_bytes(content[:kept_bytes])
    assert fetch_kepler_light_curves(KIC, cache, server.kepler)[0].read_bytes() == content

    cached.write_bytes(content[:kept_bytes])
    monkeypatch.setenv("DAYSIDE_MIRROR", str(cache))
    with pytest.raises(DaysideError, match=f"{Q0} is corrupt"):
        fetch_kepler_light_curves(KIC, cache / "other", server.kepler)


def test_other_star_is_ignored_and_rejected_when_renamed(server, serve, cache):
    serve([0], kic=6507433)
    neighbour = serve([1], kic=6507427)[1]
    assert fetch_kepler_light_curves(6507433, cache, server.kepler).keys() == {0}
    neighbour.rename(neighbour.with_name(neighbour.name.replace("6507427", "6507433")))
    with pytest.raises(DaysideError, match="KEPLERID is 6507427, not 6507433"):
        fetch_kepler_light_curves(6507433, cache, server.kepler)
    assert len(list_file_names(cache)) == 1


def test_quarters_come_from_directory_listing(server, serve, cache, caplog):
    served = serve([0, 4, 5])
    served[4] = served[4].rename(server.directory / "kplr010666592-2010009091648_llc.fits")  # a star on module 3
    (server.directory / "kplr010666592-2009131110544_slc.fits").touch()
    curves = fetch_kepler_light_curves(KIC, cache, server.kepler)
    assert {quarter: path.name for quarter, path in curves.items()} == {q: path.name for q, path in served.items()}
    assert [name for name, _ in server.requests] == ["010666592", *(path.name for path in served.values())]
    assert "the archive has no Q1-Q3, Q6-Q17" in caplog.text


@pytest.mark.parametrize("status", [403, 404, 429, 500])
def test_listed_quarter_is_retried_and_never_dropped(server, serve, cache, status):
    name = serve([0, 1])[1].name
    server.faults[name] = [status] * (MAX_ATTEMPTS + 1)
    with pytest.raises(DaysideError, match=f"{name}.*HTTP {status}"):
        fetch_kepler_light_curves(KIC, cache, server.kepler)
    assert fetch_kepler_light_curves(KIC, cache, server.kepler).keys() == {0, 1}


@pytest.mark.parametrize("fault", [503, TRUNCATED, (200, b"<html>Maintenance</html>")])
def test_failed_listing_is_an_error_unless_cached(server, serve, cache, fault):
    serve([0, 1])
    server.faults["010666592"] = [fault] * (MAX_ATTEMPTS + 1)
    with pytest.raises(DaysideError, match="Could not download") as failure:
        fetch_kepler_light_curves(KIC, cache, server.kepler)
    assert "no quarter" not in str(failure.value)
    paths = fetch_kepler_light_curves(KIC, cache, server.kepler)
    server.faults["010666592"] = [fault] * MAX_ATTEMPTS
    assert fetch_kepler_light_curves(KIC, cache, server.kepler) == paths


def test_unobserved_star_and_missing_vectors_are_errors(server, cache):
    with pytest.raises(DaysideError, match="no quarter of KIC 123"):
        fetch_kepler_light_curves(123, cache, server.kepler)
    with pytest.raises(DaysideError, match=r"q03-d25_lcbv\.fits.*404"):
        fetch_basis_vectors([3], cache, server.kepler)


def test_mirror_needs_no_network(server, serve, cache, tmp_path, monkeypatch, caplog):
    serve([0, 1])
    write_basis_vectors(server.directory, [0, 1])
    shutil.copytree(server.directory, tmp_path / "mirror/mast")
    monkeypatch.setenv("DAYSIDE_MIRROR", str(tmp_path / "mirror"))
    curves = fetch_kepler_light_curves(KIC, cache, server.kepler)
    assert fetch_basis_vectors(curves, cache, server.kepler).keys() == {0, 1}
    assert server.requests == []
    assert "the mirror has no Q2-Q17" in caplog.text


def test_simulated_files_are_rejected_from_real_cache(server, serve, cache, monkeypatch):
    assert get_server_cache_directory(load_config().servers.kepler, "downloads") == "downloads"
    assert get_server_cache_directory(server.kepler, "downloads").startswith("downloads/servers/")
    serve([0])
    monkeypatch.setattr(mast, "is_mast", lambda _: True)
    with pytest.raises(DaysideError, match="simulated"):
        fetch_kepler_light_curves(KIC, cache, server.kepler)
    assert list_file_names(cache) == []


def test_globs_search_project_before_mirror(tmp_path, monkeypatch, cache):
    for name in ("project/lc/a.csv", "project/lc/odd [1].txt", "mirror/lc/b.csv", "mirror/cbv/c.fits"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("DAYSIDE_MIRROR", str(tmp_path / "mirror"))
    matches = find_local_files("lc/*.csv + cbv/*.fits + lc/odd [1].txt", cache)
    assert [path.name for path in matches] == ["a.csv", "c.fits", "odd [1].txt"]
    with pytest.raises(DaysideError, match="No file matches"):
        find_local_files("lc/*.csv + none/*", cache)
