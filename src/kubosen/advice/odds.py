"""The likely result of an attack, from what the attacker knows.

The game's own combat code fights it on states guessed from his view and log. The dice are always
the same, so the same view gives the same answer, and nothing hidden can show through.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from kubosen.belief.guess import Guesser
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.events import Blundered, Event, Raid, SurfaceBattle
from kubosen.model.hexes import Hex
from kubosen.model.state import Force
from kubosen.model.terms import ENEMY, Priority, Side
from kubosen.rules import raids, steps, surface, targets
from kubosen.rules.dice import KEY_BYTES, Dice
from kubosen.rules.pieces import fleets_in, is_cripple, labelled, runway_closed
from kubosen.rules.table import Table

TRIALS: Final = 100
_STRIKES: Final = ("strike", "send", "aim")
_MOVES: Final = ("move", "dash")
_MEANS: Final = (
    "real",
    "found",
    "hits",
    "enemy_sunk",
    "own_sunk",
    "enemy_steps",
    "own_steps",
    "surprised",
)
_FATES: Final = ("sink", "cripple", "closed")


class _Aim(Struct, frozen=True):
    """What one trial attacks: ships, a base, or with neither a dummy."""

    ships: Sequence[str] = ()
    priority: Priority = "carriers"
    base: str = ""


def odds(
    view: View, log: Sequence[Event], orders: Sequence[Action], trials: int = TRIALS
) -> dict[str, Any] | None:
    """The odds of the last attack among orders not yet played, or None if they make none.

    Chances and means are over all trials, those that find nothing too. The enemy is taken to stay
    where he is. Raises `Refusal` if an order is illegal.
    """
    orders = [order for order in orders if order.verb != "end"]
    if view.to_move is not view.side:
        return None
    outline = Table(view.battle, view.outline(), Dice(b""))
    for order in orders:
        steps.apply(outline, order)
    for order in reversed(orders):
        if order.verb in _STRIKES:
            return _strike(view, log, outline.state.forces[view.side], order.target, trials)
        if order.verb in _MOVES:
            there = view.battle.board.hexes[order.target]
            if any(sighting.hex == there for sighting in view.enemy.markers):
                return _battle(view, log, orders, order.piece, there, trials)
    return None


def _strike(view: View, log: Sequence[Event], own: Force, name: str, trials: int) -> dict[str, Any]:
    own.strikes = tuple([s for s in own.strikes if s.target == name and s.turn == view.turn])
    first, battle = own.strikes[0], view.battle
    # A long-range strike attacks in the next turn, so one sent in the last never does.
    if name in battle.routes and view.turn < battle.scenario.turns:
        view = replace(view, turn=view.turn + 1, night=battle.is_night(view.turn + 1))
    guesser, ledger = Guesser(replace(view, own=own), log), _Ledger(view.side)
    rng = Random(0)
    for _ in range(trials):
        table = Table(battle, guesser.draw(rng), Dice(rng.randbytes(KEY_BYTES)))
        enemy = table.state.forces[view.enemy.side]
        target = raids.target_name(table, enemy, first)
        marker, base = labelled(enemy, target), target if target in enemy.bases else ""
        before = table.state.copy().forces
        raids.fly(table, table.state.forces[view.side])
        ledger.add(table, before, _Aim(marker.ships if marker else (), first.priority, base))
    return {"kind": "strike", "target": name} | ledger.summary(trials)


def _battle(
    view: View, log: Sequence[Event], orders: list[Action], mover: str, there: Hex, trials: int
) -> dict[str, Any]:
    guesser, ledger, rng = Guesser(view, log), _Ledger(view.side), Random(0)
    for _ in range(trials):
        table = Table(view.battle, guesser.draw(rng), Dice(rng.randbytes(KEY_BYTES)))
        before, own = table.state.copy().forces, table.state.forces[view.side]
        ships = [name for m in fleets_in(before[view.enemy.side], there) for name in m.ships]
        for order in orders:
            steps.apply(table, order)
        priority = own.markers[mover].priority
        if ships and fleets_in(own, there):
            surface.fight(table, there)
        ledger.add(table, before, _Aim(ships, priority))
    labels = " ".join(s.label for s in view.enemy.markers if s.hex == there)
    return {"kind": "surface", "target": labels} | ledger.summary(trials)


class _Ledger:
    """Adds up the trials. A fate is counted by ship type, or under "" for a runway."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.sums: Counter[str] = Counter()
        self.mains: Counter[str] = Counter()
        self.fates: Counter[tuple[str, str]] = Counter()

    def add(self, table: Table, before: dict[Side, Force], aim: _Aim) -> None:
        side, sums, battle = self.side, self.sums, table.battle
        enemy, real = table.state.forces[ENEMY[side]], bool(aim.ships or aim.base)
        reports = [e for e in table.events if isinstance(e, Raid | SurfaceBattle)]
        volleys = [v for report in reports for v in report.volleys if v.side is side]
        sums["real"] += real
        sums["found"] += real and bool(reports)
        sums["hits"] += sum([v.hits for v in volleys if v.weapon != "gun"])
        sums["surprised"] += any(isinstance(event, Blundered) for event in table.events)
        for whose, force in (("own", table.state.forces[side]), ("enemy", enemy)):
            old = before[force.side]
            sums[f"{whose}_steps"] += _steps_lost(force) - _steps_lost(old)
            sums[f"{whose}_sunk"] += _wrecks(force) - _wrecks(old)
        if aim.base:
            self.fates["closed", ""] += runway_closed(battle, enemy, aim.base)
        if aim.ships:
            main = targets.pick(table, before[enemy.side], aim.ships, aim.priority)[0]
            self.mains[battle.ships[main].type] += 1
        fates = set()
        for name in aim.ships:
            card, ship = battle.ships[name], enemy.ships[name]
            if ship.damage:
                met = ship.wreck is not None, is_cripple(table.rules, card, ship), ship.deck_closed
                fates |= {(fate, card.type) for fate, so in zip(_FATES, met, strict=True) if so}
        self.fates.update(fates)

    def summary(self, trials: int) -> dict[str, Any]:
        main = max(sorted(self.mains), key=self.mains.__getitem__, default=None)
        counts = {name: self.sums[name] for name in _MEANS}
        counts |= {fate: self.fates[fate, main or ""] for fate in _FATES}
        means = {name: round(count / trials, 3) for name, count in counts.items()}
        return {"trials": trials, "main": main} | means


def _steps_lost(force: Force) -> int:
    return force.shot_down + force.written_off


def _wrecks(force: Force) -> int:
    return len([ship for ship in force.ships.values() if ship.wreck is not None])
