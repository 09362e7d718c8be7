"""From a view, and nothing else, to an observation and a mask."""

from functools import lru_cache
from operator import index
from typing import Any

import numpy as np
from gymnasium import spaces
from msgspec.structs import replace
from numpy.typing import NDArray

from kubosen.fog.view import View
from kubosen.game import IllegalAction
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.terms import SIDES
from kubosen.rl.features import Features
from kubosen.rl.numbering import numbering
from kubosen.rules.dice import Dice
from kubosen.umpire.umpire import Umpire

Observation = dict[str, NDArray[Any]]
_FLOAT, _FLAG = np.dtype(np.float32), np.dtype(np.int8)


class Encoder:
    """Both sides get the larger side's sizes, so that one network can play either.

    It is quickest on the views of one game in turn, so each environment has its own.
    """

    def __init__(self, battle: Battle) -> None:
        self._features = {side: Features(battle, side) for side in SIDES}
        self._numberings = {side: numbering(battle, side) for side in SIDES}
        start = Umpire.begin(battle, Dice.from_seed(0))
        self._bytes = max(len(self._features[side].of(start.view(side))) for side in SIDES)
        self._actions = max(map(len, self._numberings.values()))
        self._latest: tuple[View | None, list[int]] = None, []

    def action_space(self) -> spaces.Discrete:
        return spaces.Discrete(self._actions)

    def observation_space(self) -> spaces.Space[Any]:
        observation = spaces.Box(0, 1, (self._bytes // _FLOAT.itemsize,), np.float32)
        mask = spaces.Box(0, 1, (self._actions,), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})

    def _numbers(self, view: View) -> list[int]:
        latest = self._latest
        if latest[0] is not view:
            latest = self._latest = view, self._numberings[view.side].numbers(view)
        return latest[1]

    def legal_orders(self, view: View) -> dict[int, str]:
        return dict(zip(self._numbers(view), map(str, view.actions), strict=True))

    def mask(self, view: View) -> NDArray[np.int8]:
        mask = bytearray(self._actions)
        for number in self._numbers(view):
            mask[number] = 1
        return np.frombuffer(mask, _FLAG)

    def encode(self, view: View) -> Observation:
        numbers = bytearray(self._features[view.side].of(view).ljust(self._bytes, b"\0"))
        return {"observation": np.frombuffer(numbers, _FLOAT), "action_mask": self.mask(view)}

    def decode(self, view: View, number: int) -> Action:
        try:
            return view.actions[self._numbers(view).index(index(number))]
        except ValueError:
            raise IllegalAction(
                f"Action {number} is not in the action mask of {view.side}."
            ) from None


_encoder = lru_cache(maxsize=8)(Encoder)


def encode(view: View, battle_orders: bool = True) -> Observation:
    """The `observation` and `action_mask` that the environments give for this view."""
    if not battle_orders:
        view = replace(view, actions=tuple(a for a in view.actions if a.verb != "orders"))
    return _encoder(view.battle).encode(view)


def decode(view: View, number: int) -> Action:
    """The order that an action's number stands for in this view."""
    return _encoder(view.battle).decode(view, number)
