"""From a view, and nothing else, to an observation and a mask."""

from functools import lru_cache
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kubosen.fog.view import View
from kubosen.game import IllegalAction
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.terms import SIDES
from kubosen.rl.features import features
from kubosen.rl.numbering import Numbering, Roster
from kubosen.rules.dice import Dice
from kubosen.umpire.umpire import Umpire

Observation = dict[str, NDArray[Any]]


class Encoder:
    """Both sides get the larger side's sizes, so that one network can play either."""

    def __init__(self, battle: Battle) -> None:
        self._rosters = {side: Roster.of(battle, side) for side in SIDES}
        self._numberings = {side: Numbering(battle, side) for side in SIDES}
        sample = Umpire.begin(battle, Dice.from_seed(0))
        self.features = max(len(self._features(sample.view(side))) for side in SIDES)
        self.actions = max(map(len, self._numberings.values()))

    def _features(self, view: View) -> list[float]:
        return features(view, self._rosters[view.side], self._rosters[view.enemy.side])

    def legal(self, view: View) -> dict[int, Action]:
        return self._numberings[view.side].legal(view)

    def encode(self, view: View) -> Observation:
        numbers = self._features(view)
        observation = np.zeros(self.features, np.float32)
        observation[: len(numbers)] = numbers
        mask = np.zeros(self.actions, np.int8)
        mask[list(self.legal(view))] = 1
        return {"observation": observation, "action_mask": mask}


encoder_for = lru_cache(maxsize=8)(Encoder)


def encode(view: View) -> Observation:
    """The `observation` and `action_mask` that the environment gives for this view."""
    return encoder_for(view.battle).encode(view)


def decode(view: View, number: int) -> Action:
    """The order that an action's number stands for in this view."""
    order = encoder_for(view.battle).legal(view).get(index(number))
    if order is None:
        raise IllegalAction(f"Action {number} is not in the action mask of {view.side}.")
    return order
