"""One game as a lesson: its positions, and what then befell each fleet and airfield."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

import numpy as np
from msgspec import Struct

from kubosen.bots.admiral.clock import clock
from kubosen.bots.admiral.council import berths_in, carried_out
from kubosen.bots.admiral.hindsight import chance
from kubosen.bots.admiral.muster import Muster, Musters, Numbers, muster_in
from kubosen.bots.admiral.value import standing
from kubosen.bots.captain.almanac import almanac_of
from kubosen.fog.view import View
from kubosen.lab.pairing import Pairing
from kubosen.lab.training.credit import HEADS, credit, links, rows_of
from kubosen.model.actions import Action, parse_action
from kubosen.model.battle import Battle
from kubosen.model.state import State
from kubosen.model.terms import JAPAN, SIDES, US, Side
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_orders
from kubosen.umpire.umpire import Umpire

_KEPT = 0.08  # of the ends of phases, and of steps in which little was decided
_LAUNCHES = ("strike", "send")


class SideRecord(Struct, frozen=True):
    musters: Musters
    clocks: Numbers
    credits: Numbers  # by position, row and head: the points before the next position
    links: Numbers  # a position's number, and then a `Link` from it to the one before


class Record(Struct, frozen=True):
    sides: tuple[SideRecord, ...]
    standings: Numbers
    margin: int
    score: float  # Japan's, a draw being half


class _Position(Struct, frozen=True):
    state: State
    musters: dict[Side, Muster]
    ordered: bool


def play_for_record(pairing: Pairing, seed: int, number: int) -> Record:
    battle, key = pairing.battle, f"training {seed}/{number}/{pairing.japan.name}/{pairing.us.name}"
    umpire, rng = Umpire.begin(battle, Dice.from_seed(key)), Random(key)
    bots, positions, phases = {JAPAN: pairing.japan.make(), US: pairing.us.make()}, [], 0
    while side := umpire.to_move:
        ended = umpire.history.snapshots[phases:]
        phases += len(ended)
        # A Return is only ever seen from the step after it, which `credit` relies on.
        if ended and umpire.table.state.phase and rng.random() < _KEPT:
            positions.append(_position(battle, ended[-1], False))
        view = umpire.view(side)
        given = bots[side].orders(view, umpire.log(side), rng)
        orders = [parse_action(order) if isinstance(order, str) else order for order in given]
        if _is_telling(view, orders) or (view.step != "search" and rng.random() < _KEPT):
            positions.append(_ordered(umpire.table.state, view, orders))
        while not play_orders(umpire, given):
            given = bots[side].orders(umpire.view(side), umpire.log(side), rng)
    end = umpire.table.state
    assert end.result
    sides = tuple(_side(battle, positions, end, side) for side in SIDES)
    standings = np.array([standing(battle, position.state) for position in positions], float)
    return Record(sides, standings, end.result.margin, chance(battle, end))


def _is_telling(view: View, orders: Sequence[Action]) -> bool:
    if view.step == "reorganise":
        return view.side is JAPAN or len(orders) > 1
    if view.step == "cap":
        return view.side is US and not view.night
    launching = any(action.verb in _LAUNCHES for action in orders)
    return view.step in ("setup", "fleet") or launching


def _position(battle: Battle, state: State, ordered: bool) -> _Position:
    musters = {side: muster_in(almanac_of(battle), state, side) for side in SIDES}
    return _Position(state, musters, ordered)


def _ordered(state: State, view: View, orders: Sequence[Action]) -> _Position:
    """As the council sees a choice of its own, but with the enemy as he really is."""
    state = state.copy()
    state.forces[view.side] = carried_out(view, orders)[0]
    position = _position(view.battle, state, True)
    position.musters[view.side] = position.musters[view.side].moved(berths_in(view, orders))
    return position


def _side(battle: Battle, positions: list[_Position], end: State, side: Side) -> SideRecord:
    musters = Musters.of([position.musters[side] for position in positions])
    credits, joined = np.zeros((len(positions), musters.units, HEADS)), []
    states = [position.state for position in positions]
    for index, (before, after) in enumerate(pairwise([*states, end])):
        rows = positions[index].musters[side]
        credits[index, : len(rows.units)] = credit(battle, before, after, side, rows)
        if after is not end:
            earlier, later = rows_of(rows), positions[index + 1].musters[side]
            joined += [(index + 1, *x) for x in links(battle, earlier, after.forces[side], later)]
    clocks = [clock(battle, p.state, side, p.ordered) for p in positions]
    return SideRecord(musters, np.array(clocks), credits, np.array(joined).reshape(-1, 3 + HEADS))
