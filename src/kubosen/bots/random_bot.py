"""`random`: any legal order, each as likely as the next."""

from collections.abc import Sequence
from random import Random

from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.events import Event


class RandomBot:
    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        return [rng.choice(view.actions)]
