"""Weighing plans: each is wargamed against the same samples, and the worse half dropped in turn."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from math import fsum, tanh
from operator import sub
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from kubosen.belief.guess import Guesser
from kubosen.bots.admiral.helm import orders_for
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.pieces import Array, array_of
from kubosen.bots.admiral.setting import Fate, Setting
from kubosen.bots.admiral.wargame import Wargame
from kubosen.bots.captain.almanac import almanac_of
from kubosen.fog.choices import outline_table
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.events import Event
from kubosen.model.terms import JAPAN, US
from kubosen.rules import aircraft, steps
from kubosen.rules.victory import score

_FEWEST = 4  # samples that tell anything about a plan
_SAILING_ORDER = ("convoy", "carriers", "gunships", "stragglers", "scouts", "airfield")


class Sample(Struct, frozen=True):
    """What the enemy may be, how he may answer, and how the chits may fall."""

    enemy: Array
    lead: float  # ours, in points, if nothing more happened
    fate: Fate


class Council:
    """All that the planners of one step share. `budget` is the wargames that it may play."""

    def __init__(
        self, view: View, log: Sequence[Event], rng: Random, judgement: Judgement, budget: int
    ) -> None:
        self.view, self.log, self.rng = view, log, rng
        self.judgement, self.budget = judgement, budget
        self.battle, self.own = view.battle, view.own
        self.almanac = almanac_of(view.battle)
        self._worlds: list[tuple[Array, float]] = []
        self._samples: list[Sample] = []
        self._fates = rng.getrandbits(32)

    @cached_property
    def odds(self) -> dict[str, dict[str, float]]:
        belief = self._guesser.belief
        return {s.label: belief.odds(s.label) for s in self.view.enemy.markers}

    @cached_property
    def setting(self) -> Setting:
        return Setting(self.view, self.almanac, self.judgement)

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self.view, self.log)

    def legal(self, *verbs: str) -> list[Action]:
        return [action for action in self.view.actions if action.verb in verbs]

    def after(self, orders: Iterable[Action] = ()) -> Array:
        """Our side once the rules have carried out these orders, with its usual steering."""
        table = outline_table(self.view)
        force = table.state.forces[self.view.side]
        for order in orders:
            steps.apply(table, order)
        if self.view.step in ("carrier", "base"):
            aircraft.service(table, force)
        array = _in_sailing_order(array_of(self.almanac, force, by_label=False))
        array.dummies += [piece.hex for piece in array.pieces if piece.role == "scouts"]
        array.pieces = [piece for piece in array.pieces if piece.role != "scouts"]
        for piece in array.pieces:
            piece.order = next(iter(orders_for(self.almanac, force.side, piece.role)), "")
        return array

    def sample(self, number: int) -> Sample:
        while len(self._samples) <= number:
            if len(self._worlds) < self.judgement.worlds:
                self._worlds.append(self._world())
            enemy, lead = self._worlds[len(self._samples) % len(self._worlds)]
            pair, mirrored = divmod(len(self._samples), 2)
            fate = self.setting.fate(self._fates + pair, bool(mirrored))
            self._samples.append(Sample(self._reply(enemy), lead, fate))
        return self._samples[number]

    def _world(self) -> tuple[Array, float]:
        view, battle, state = self.view, self.battle, self._guesser.draw(self.rng)
        enemy = array_of(self.almanac, state.forces[view.enemy.side], by_label=True)
        ours = {marker.label: marker.id for marker in view.own.markers.values()}
        enemy.flights = [replace(f, target=ours.get(f.target, f.target)) for f in enemy.flights]
        # With no markers nobody is on station: the wargame counts that at its end.
        for force in state.forces.values():
            force.markers = {}
        japan, us = (score(battle, state, side, final=True).total for side in (JAPAN, US))
        margin = japan - us - battle.scenario.victory.par
        return _in_sailing_order(enemy), margin if view.side is JAPAN else -margin

    def _reply(self, enemy: Array) -> Array:
        """The enemy with one of the plans that he might follow."""
        rng, side = self.rng, self.view.enemy.side
        carriers = "close" if rng.random() < self.judgement.bold else "duel"
        pieces = [copy(piece) for piece in enemy.pieces]
        for piece in pieces:
            orders = orders_for(self.almanac, side, piece.role)
            if piece.role == "gunships":
                piece.order = rng.choice([x for x in orders if x not in ("lurk", "retire")])
            elif orders:
                piece.order = carriers if piece.role == "carriers" else orders[0]
        return replace(enemy, pieces=pieces)

    def wargame(self, plan: Array, number: int) -> Wargame:
        sample = self.sample(number)
        return Wargame(self.setting, (plan, sample.enemy), sample.fate)

    def choose(
        self, plans: Sequence[Array], wargames: int, mix: bool = False, toll: float = 0.0
    ) -> int:
        """The index of the best plan. The first is the usual one, and the likeliest come next.

        Another has to beat it by more than luck would, and by `toll` points, so a small budget
        does no harm.
        """
        judgement, plans = self.judgement, plans[: wargames // _FEWEST]
        results: list[list[float]] = [[] for _ in plans]
        whims = [judgement.whim * self.rng.random() * mix for _ in plans]

        def merit(index: int) -> float:
            gains = list(map(sub, results[index], results[0]))
            mean = fsum(gains) / len(gains)
            spread = fsum([(gain - mean) ** 2 for gain in gains]) + judgement.doubt**2 * bool(index)
            noise = spread / len(gains) ** 2
            trust = judgement.promise**2 / (judgement.promise**2 + noise)
            return trust * mean - (1 - trust) * judgement.habit + whims[index] - toll * bool(index)

        rivals = list(range(1, len(plans)))
        for rounds in range(len(rivals).bit_length(), 0, -1):
            played = len(results[0])
            more = max(wargames // (rounds * (len(rivals) + 1)), 0 if played else _FEWEST // 2)
            for index in (0, *rivals):
                for number in range(played, played + more):
                    points = self.wargame(plans[index], number).play()
                    results[index].append(self._worth(self.sample(number).lead, points))
            wargames -= more * (len(rivals) + 1)
            rivals = sorted(rivals, key=merit, reverse=True)[: max(1, len(rivals) // 2)]
        return max([0, *rivals], key=merit) if rivals else 0

    def _worth(self, lead: float, points: float) -> float:
        """Points count for less once the game is all but won or lost."""
        judgement, left = self.judgement, self.setting.end - self.view.turn
        swing = judgement.swing + judgement.swing_a_turn * min(left, judgement.horizon)
        return swing * tanh((lead + points) / swing) + judgement.greed * points


def _in_sailing_order(array: Array) -> Array:
    """Those that others keep station on move first."""
    array.pieces.sort(key=lambda p: (_SAILING_ORDER.index(p.role), -p.prize_value - p.escort_value))
    return array
