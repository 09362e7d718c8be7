"""Kubosen: a hidden-information wargame of the carrier battles of 1942."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kubosen.bots.bot import make_bot
    from kubosen.files.errors import FileError
    from kubosen.fog.view import View
    from kubosen.game import Game, IllegalAction
    from kubosen.model.actions import Action
    from kubosen.model.terms import Side
    from kubosen.umpire.bot import Bot, BotError

__all__ = [
    "Action",
    "Bot",
    "BotError",
    "FileError",
    "Game",
    "IllegalAction",
    "Side",
    "View",
    "make_bot",
]

_HOMES = {
    "Action": "model.actions",
    "Bot": "umpire.bot",
    "BotError": "umpire.bot",
    "FileError": "files.errors",
    "Game": "game",
    "IllegalAction": "game",
    "Side": "model.terms",
    "View": "fog.view",
    "make_bot": "bots.bot",
}


def __getattr__(name: str) -> Any:
    # On demand, so that `kubosen --help` does not wait for the engine.
    if name == "rl":
        return import_module("kubosen.rl")
    if name not in _HOMES:
        raise AttributeError(f"module 'kubosen' has no attribute {name!r}")
    return getattr(import_module(f"kubosen.{_HOMES[name]}"), name)
