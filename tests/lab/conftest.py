import sys
from functools import partial

import pytest

from tests.support.lab import command, short_battle


@pytest.fixture
def kubosen(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder that has `short.toml`."""
    short_battle(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return partial(command, monkeypatch, capsys)
