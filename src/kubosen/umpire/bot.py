"""What a bot is to the umpire."""

from collections.abc import Sequence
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
