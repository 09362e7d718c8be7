"""What a bot is, and finding one by name."""

from collections.abc import Sequence
from importlib import import_module
from random import Random
from typing import Protocol

from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.events import Event


class Bot(Protocol):
    def orders(self, view: View, log: Sequence[Event], rng: Random) -> Sequence[Action | str]:
        """The next orders of this step. They are played while legal, then it is asked again."""


class BotError(Exception):
    """A bot cannot be found, or gave no legal order."""


# Imported on demand, so that a batch of random games does not load the others.
SHIPPED = {
    "random": "kubosen.bots.random_bot:RandomBot",
}


def shipped_bot(name: str) -> Bot:
    """A bot that comes with the game. Safe for a name that came over the network."""
    if name not in SHIPPED:
        raise BotError(f"There is no bot {name!r}. Choose from: {', '.join(SHIPPED)}.")
    module, _, kind = SHIPPED[name].partition(":")
    bot: Bot = getattr(import_module(module), kind)()
    return bot
