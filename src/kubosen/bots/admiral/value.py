"""The learned value: what each fleet and airfield will lose and earn, and so who will win.

Weights and activations are whole numbers of small grains, so that every product and sum is exact
and the answer is the same on every machine.
"""

from functools import cache, lru_cache
from importlib.resources import files
from typing import Final

import numpy as np
from msgspec import Struct, json
from msgspec.structs import asdict

from kubosen.bots.admiral.features import Array, describe
from kubosen.bots.admiral.muster import Numbers
from kubosen.model.battle import Battle
from kubosen.model.ruleset import Options
from kubosen.model.state import State
from kubosen.model.terms import JAPAN, US
from kubosen.rules.victory import score

GRAIN: Final = 4096
_ROUNDING: Final = 1.5 * 2**52 / GRAIN
# The heads, as shares of what is at stake: ships or runway lost, aircraft lost, troops landed,
# points on station, and harm done. Half of the harm is the victim's loss and half the attacker's
# gain, since a unit learns its own fate best: with losses alone, safety would outweigh attack.
SIGNS: Final = np.array([-1.0, -1.0, 1.0, 1.0, 1.0])


class Weights(Struct, frozen=True):
    """As they are stored. A layer's last row is its bias."""

    made_by: str
    layers: list[list[list[int]]]
    spread: list[int]  # how each of `doubts` adds to the variance of the margin
    options: tuple[str, ...] = ()  # the optional rules that were on in all its training


class Value:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._layers = [np.array(layer, float) / GRAIN for layer in weights.layers]
        self._spread = np.array(weights.spread, float) / GRAIN

    def shares(self, features: Numbers) -> Numbers:
        for layer in self._layers[:-1]:
            features = features @ layer[:-1]
            # Adding and taking away a large number rounds to grains, faster than `rint`.
            features += layer[-1] + _ROUNDING
            np.maximum(features, _ROUNDING, out=features)
            features -= _ROUNDING
        shares: Numbers = features @ self._layers[-1][:-1] + self._layers[-1][-1]
        return np.rint(np.clip(shares, 0.0, 2.0, out=shares) * GRAIN) / GRAIN

    def outlook(self, own: Array, enemy: Array) -> tuple[Numbers, Numbers]:
        """What `own` will gain on the enemy from each position, and how far that may be out."""
        gains, doubt = [], []
        for first, second in ((own, enemy), (enemy, own)):
            features, stakes = describe(first, second)
            shares = self.shares(features)
            gains.append((shares * stakes * SIGNS).sum((1, 2)))
            doubt.append(doubts(shares, stakes))
        variance = (np.rint(doubt[0] + doubt[1]) * self._spread).sum(1)
        return gains[0] - gains[1], np.sqrt(variance + 1)


def doubts(shares: Numbers, stakes: Numbers) -> Numbers:
    """For each position and head: its units' own uncertainty, and what they have in common."""
    alone = np.rint(stakes * stakes * (shares * (1 - shares)).clip(0)).sum(1)
    together = np.rint(16 * shares * stakes).sum(1) / 16
    return np.concatenate([alone, together * together, together], axis=1)


def winning(margin: Numbers, spread: Numbers, marginal: Numbers | int) -> Numbers:
    """The chance of winning with this expected margin, a draw being half."""
    edges = np.stack([margin + marginal - 0.5, margin - marginal + 0.5]) / spread
    # Close to the logistic curve, without `exp`, which differs between machines.
    edges = edges * np.sqrt(1 + edges * edges / 2)
    both = edges / np.sqrt(1 + edges * edges)
    chances: Numbers = (2 + both[0] + both[1]) / 4
    return chances


def standing(battle: Battle, state: State) -> int:
    """Japan's margin if nothing more were lost, landed or earned on station."""
    state = state.copy()
    for force in state.forces.values():
        force.markers = {}
    japan, us = (score(battle, state, side, final=True).total for side in (JAPAN, US))
    return japan - us - battle.scenario.victory.par


@lru_cache(maxsize=8)
def value_in(weights: bytes) -> Value:
    return Value(json.decode(weights, type=Weights))


@cache
def shipped_weights() -> dict[str, bytes]:
    found = files("kubosen.data").joinpath("admiral").iterdir()
    return {file.name.removesuffix(".json"): file.read_bytes() for file in found}


def options_on(options: Options) -> set[str]:
    return {name for name, on in asdict(options).items() if on}


@cache
def shipped_value(options: Options) -> Value:
    """The one that was trained under the likest rules, or of two the plainer."""
    on, values = options_on(options), map(value_in, shipped_weights().values())
    return min(values, key=lambda v: (len(on ^ {*v.weights.options}), len(v.weights.options)))
