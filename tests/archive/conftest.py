import socket
from types import SimpleNamespace

import pytest
from loopback import Loopback

from dayside.archive import transfer


@pytest.fixture(autouse=True)
def allow_only_loopback(monkeypatch):
    """No test here can look up another host, even through a library that would swallow the error."""
    resolve, refused = socket.getaddrinfo, []

    def resolve_loopback(host, *arguments, **options):
        if host != "127.0.0.1":
            refused.append(host)
            raise OSError(f"the tests may not reach {host}")
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_loopback)
    monkeypatch.setenv("no_proxy", "*")
    yield
    assert not refused


@pytest.fixture(autouse=True)
def delays_s(monkeypatch):
    """The delays between attempts, which are recorded and not waited for."""
    recorded = []
    monkeypatch.setattr(transfer, "time", SimpleNamespace(sleep=recorded.append))
    return recorded


@pytest.fixture
def server(tmp_path, monkeypatch):
    """An empty archive, and no mirror."""
    monkeypatch.delenv("DAYSIDE_MIRROR", raising=False)
    (tmp_path / "served").mkdir()
    with Loopback(tmp_path / "served") as server:
        yield server


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"
