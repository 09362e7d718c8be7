"""Finding a bot by name."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from inspect import signature
from pathlib import Path
from types import ModuleType

from kubosen.bots.folders import import_file
from kubosen.umpire.bot import Bot, BotError

# Imported on demand, so that a batch of random games does not load the others.
SHIPPED = {
    "random": "kubosen.bots.random_bot:RandomBot",
    "ensign": "kubosen.bots.ensign:Ensign",
    "captain": "kubosen.bots.captain:Captain",
    "admiral": "kubosen.bots.admiral:Admiral",
}
_IGNORING = "ignoring"


def shipped_bot(name: str) -> Bot:
    """A bot that comes with the game. Safe for a name that came over the network."""
    if name not in SHIPPED:
        raise BotError(f"There is no bot {name!r}. Choose from: {', '.join(SHIPPED)}.")
    return make_bot(name)


def make_bot(name: str) -> Bot:
    """A new bot, for any name that the command line takes. It may import and run that code."""
    return bot_maker(name)()


def is_shipped(name: str) -> bool:
    """Whether the name is a shipped bot's, with or without a budget such as `admiral:200`."""
    head, colon, budget = name.partition(":")
    return head == _IGNORING or (head in SHIPPED and not (colon and budget.isidentifier()))


def bot_maker(name: str) -> Callable[[], Bot]:
    """For `NAME`, `NAME:BUDGET`, `ignoring:RULE+RULE`, `module:Class` or `file.py:Class`.

    It imports whatever it is told to, so it is for the command line, never for the network.
    """
    if is_shipped(name):
        head, colon, budget = name.partition(":")
        if head == _IGNORING:
            from kubosen.bots.ignoring import Ignoring, options_named

            return partial(Ignoring, options_named(budget))
        module, _, attribute = SHIPPED[head].partition(":")
        kind: Callable[..., Bot] = getattr(import_module(module), attribute)
        if not colon:
            return kind
        if "budget" not in signature(kind).parameters:
            raise BotError(f"The bot {head!r} takes no budget, so {name!r} means nothing.")
        if not (budget.isascii() and budget.isdigit() and len(budget) < 10 and int(budget)):
            raise BotError(f"The budget in {name!r} must be a whole number from 1 to 999999999.")
        return partial(kind, budget=int(budget))
    module, _, attribute = name.rpartition(":")
    if not (module and attribute):
        choices = ", ".join(SHIPPED)
        raise BotError(f"There is no bot {name!r}. Choose from: {choices}, or give module:Class.")
    found = getattr(_own_module(module), attribute, None)
    if not isinstance(found, type):
        raise BotError(f"The module {module!r} has no class {attribute!r}.")
    if not callable(getattr(found, "orders", None)):
        raise BotError(f"The bot {name!r} needs a method orders(self, view, log, rng).")
    return found


def _own_module(name: str) -> ModuleType:
    """Looks in the current folder too, as `python -m` does."""
    try:
        if name.endswith(".py"):
            return import_file(Path(name))
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        return import_module(name)
    except (Exception, SystemExit) as error:
        raise BotError(f"Cannot import {name!r}: {type(error).__name__}: {error}") from None
