import pytest

from tests.support.server import serving


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as served:
        yield served


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """For tests that keep to games of their own."""
    with serving(tmp_path_factory.mktemp("shared")) as served:
        yield served


@pytest.fixture
def one_name(monkeypatch):
    """For comparing two games, whose code names come from their ids."""
    monkeypatch.setattr("kubosen.server.titles._code_name", lambda *_: "Twin")
