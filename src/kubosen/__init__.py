"""Kubosen: a hidden-information wargame of the carrier battles of 1942."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kubosen.files.errors import FileError
    from kubosen.game import Game, IllegalAction
    from kubosen.model.terms import Side

__all__ = ["FileError", "Game", "IllegalAction", "Side"]

_HOMES = {
    "FileError": "files.errors",
    "Game": "game",
    "IllegalAction": "game",
    "Side": "model.terms",
}


def __getattr__(name: str) -> Any:
    # On demand, so that `kubosen --help` does not wait for the engine.
    if name == "rl":
        return import_module("kubosen.rl")
    if name not in _HOMES:
        raise AttributeError(f"module 'kubosen' has no attribute {name!r}")
    return getattr(import_module(f"kubosen.{_HOMES[name]}"), name)
