"""Weighing orders: each choice is judged by the value, against the same samples of the enemy."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from kubosen.belief.guess import Guesser
from kubosen.bots.admiral.clock import clock
from kubosen.bots.admiral.features import Array
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.muster import Muster, Musters, Numbers, muster, muster_in, stake_in
from kubosen.bots.admiral.soundings import soundings_of
from kubosen.bots.admiral.value import Value, standing, winning
from kubosen.bots.captain.doctrine import Doctrine
from kubosen.bots.captain.intelligence import correct_plot
from kubosen.bots.captain.situation import Situation
from kubosen.fog.choices import outline_table
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.events import Event
from kubosen.model.hexes import Hex
from kubosen.model.state import Force
from kubosen.model.terms import JAPAN
from kubosen.rules import aircraft, steps
from kubosen.rules.table import Refusal

T = TypeVar("T")

SAILING = ("place", "move", "dash")
_FEW = 3  # of many choices, most meet only one sample in so many
_FINALISTS = 4
_AT_ONCE = 160  # positions


def carried_out(view: View, orders: Iterable[Action]) -> tuple[Force, list[Action]]:
    """The side's force after those of these orders that the rules allow, and which they were.

    Moves are left out, since what they meet depends on the enemy's secrets.
    """
    table, given = outline_table(view), []
    force = table.state.forces[view.side]
    for order in orders:
        if order.verb != "end" and order.verb not in SAILING:
            with suppress(Refusal):
                steps.apply(table, order)
                given.append(order)
    if view.step in ("carrier", "base"):
        aircraft.service(table, force)
    return force, given


def berths_in(view: View, orders: Iterable[Action]) -> dict[str, Hex]:
    hexes = view.battle.board.hexes
    return {order.piece: hexes[order.target] for order in orders if order.verb in SAILING}


class Council:
    """All that the planners of one step share. With no value it follows the captain, or strays."""

    def __init__(
        self,
        view: View,
        log: Sequence[Event],
        rng: Random,
        judgement: Judgement,
        value: Value | None,
        samples: int,
    ) -> None:
        self.view, self.log, self.rng = view, log, rng
        self.judgement, self.value, self.samples = judgement, value, samples
        self.rounds = 1 if samples <= 2 * _FEW else 2  # of improving on a plan
        self.now = Situation(view, log, rng, Doctrine())
        self.soundings = soundings_of(view.battle)
        self._targets = {marker.label: marker.hex for marker in view.enemy.markers}

    def after(self, orders: Sequence[Action]) -> Muster:
        force, given = carried_out(self.view, orders)
        found = muster(self.now.almanac, self.now.ask, force, self._targets)
        found = found.moved(berths_in(self.view, orders))
        scuttled = [order.piece for order in given if order.verb == "scuttle"]
        ships, almanac = self.view.own.ships, self.now.almanac
        return replace(found, conceded=sum([stake_in(almanac, n, ships[n]) for n in scuttled]))

    @cached_property
    def guesser(self) -> Guesser:
        return Guesser(self.view, self.log)

    def look_closer(self) -> None:
        """For steps that choose among the enemy's markers."""
        if self.value:
            correct_plot(self.now, self.guesser.belief)

    @cached_property
    def _enemies(self) -> tuple[Musters, Numbers]:
        """What he may be, and our margin over each as things stand."""
        view, guesser = self.view, self.guesser
        states = [guesser.draw(self.rng) for _ in range(self.samples)]
        forces = [muster_in(self.now.almanac, state, view.enemy.side) for state in states]
        margins = np.array([standing(view.battle, state) for state in states], float)
        return Musters.of(forces), margins if view.side is JAPAN else -margins

    @cached_property
    def _clocks(self) -> list[Numbers]:
        view, state = self.view, self.view.outline()
        sides = view.side, view.enemy.side
        return [clock(view.battle, state, side, True)[None] for side in sides]

    def judge(self, choices: Sequence[Muster], samples: range) -> tuple[Numbers, Numbers]:
        """By choice and sample: the chance of winning, and the margin."""
        assert self.value
        view, (enemies, margins) = self.view, self._enemies
        ours, theirs = np.divmod(np.arange(len(choices) * len(samples)), len(samples))
        theirs += samples.start
        own = Array(self.soundings, view.side, Musters.of(choices).take(ours), self._clocks[0])
        enemy = Array(self.soundings, view.enemy.side, enemies.take(theirs), self._clocks[1])
        gain, spread = self.value.outlook(own, enemy)
        margin = margins[theirs] + gain - np.array([choice.conceded for choice in choices])[ours]
        chances = winning(margin, spread, view.battle.scenario.victory.marginal)
        return chances.reshape(len(choices), -1), margin.reshape(len(choices), -1)

    def chances(self, choices: Sequence[Muster]) -> list[float]:
        chances = np.rint(self.judge(choices, range(self.samples))[0] * 2**20)
        return [float(total) / 2**20 / self.samples for total in chances.sum(1)]

    def gain(self, choice: Muster, other: Muster) -> float:
        """In merit."""
        ours, others = self._merits([choice, other], range(self.samples))
        return float(ours - others) / self.samples

    def _merits(self, choices: Sequence[Muster], samples: range) -> Numbers:
        """Summed over the samples."""
        merits, most = [], max(1, _AT_ONCE // len(samples))
        for first in range(0, len(choices), most):
            chances, margins = self.judge(choices[first : first + most], samples)
            merits.append(np.rint(1024 * (100 * chances + self.judgement.greed * margins)).sum(1))
        return np.concatenate(merits, dtype=float) / 1024

    def _best(
        self, musters: list[Muster], contests: list[list[int]], tolls: list[float]
    ) -> list[int]:
        """The winner of each contest that the first muster loses, the clearest first."""
        rng, judgement = self.rng, self.judgement
        bias = np.zeros(len(musters))
        for rivals in contests:
            strays = rng.random() < judgement.stray
            whim = judgement.daring if strays else judgement.whim
            bias[rivals] = [whim * (rng.random() - 0.5) - tolls[n] * (not strays) for n in rivals]
        seen = self.samples if len(musters) * self.samples < _AT_ONCE else -(-self.samples // _FEW)
        merits = self._merits(musters, range(seen))
        if seen < self.samples:
            first = merits / seen + bias
            contests = [sorted(c, key=lambda n: -first[n])[:_FINALISTS] for c in contests]
            left = [0, *[n for rivals in contests for n in rivals]]
            merits[left] += self._merits([musters[n] for n in left], range(seen, self.samples))
        gains = (merits - merits[0]) / self.samples + bias
        winners = [max(rivals, key=gains.__getitem__) for rivals in contests]
        return sorted([n for n in winners if gains[n] > 0], key=lambda n: -gains[n])

    def choose(self, choices: Sequence[T], after: Callable[[T], Muster], toll: float = 0.0) -> T:
        """The best. The first is the one in hand, and another must beat it by `toll`."""
        if len(choices) == 1 or not self.value:
            strays = self.rng.random() < self.judgement.stray
            return self.rng.choice(choices) if strays else choices[0]
        best = self._best(
            list(map(after, choices)), [list(range(1, len(choices)))], [toll] * len(choices)
        )
        return choices[best[0] if best else 0]

    def improve(
        self,
        orders: dict[str, T],
        changes: Iterable[list[dict[str, T]]],
        after: Callable[[dict[str, T]], Muster],
        toll: Callable[[dict[str, T]], float] = lambda _: 0.0,
    ) -> dict[str, T]:
        """With the best change from each list, for as long as they are good together too."""
        lists = [rivals for rivals in changes if rivals]
        if not self.value or not lists:
            for rivals in lists:
                orders = orders | self.choose([{}, *rivals], after)
            return orders
        flat, contests = [dict[str, T]()], []
        for rivals in lists:
            contests.append(list(range(len(flat), len(flat) + len(rivals))))
            flat += rivals
        musters = [after(orders | change) for change in flat]
        tolls = [self.judgement.habit + toll(change) for change in flat]
        good = [flat[n] for n in self._best(musters, contests, tolls)]
        if not good:
            return orders
        # Each alone with the best, and all up to each. Where two clash, the better stands.
        pairs = [orders | change | good[0] for change in good[2:]]
        runs: list[dict[str, T]] = list(accumulate(good, lambda better, next_: next_ | better))
        return self.choose([orders | run for run in runs] + pairs, after)
