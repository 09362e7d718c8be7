import pytest
from typer.main import get_command

from kubosen.cli import app
from tests.support.lab import command


@pytest.mark.parametrize("words", [(), *[(name,) for name in get_command(app).commands]], ids=str)
def test_every_command_has_help(monkeypatch, capsys, words):
    status, out, _ = command(monkeypatch, capsys, *words, "--help")
    assert status == 0
    assert "Usage" in out
