"""Carrier and Base Operations: which decks and runways strike what, and which wait."""

from math import fsum

from kubosen.bots.captain.doctrine import WARSHIP_SPEED
from kubosen.bots.captain.long_range import plan_long_range
from kubosen.bots.captain.plan import Plan, propose
from kubosen.bots.captain.raids import Mark, fleet_marks, gain, join, package, runway_mark
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex
from kubosen.model.state import Force, Strike
from kubosen.rules.pieces import home_hex
from kubosen.rules.strikes import launches_left


def plan_strikes(now: Situation) -> Plan:
    air, sting = now.own.air, now.almanac.sting
    legal = now.legal("strike")
    armed = {air[action.piece].home for action in legal if sting[action.piece]}
    marks = _marks(now) if armed else {}
    orders: list[Action] = []
    planned = now.own.copy()
    for home in sorted(armed, key=lambda home: (-now.almanac.punch[home], home)):
        orders += _launch(
            now, planned, home, [a for a in legal if air[a.piece].home == home], marks
        )
    sent = plan_long_range(now, {air[o.piece].home for o in orders if o.verb == "strike"})
    holds = _holds(now)
    if orders:
        main = max(marks.values(), key=lambda mark: mark.units * mark.rate)
        kind = "runway" if main.priority is None else main.priority if main.contacted else "blind"
        target = now.name(main.name) if main.priority is None else main.name
        reason = "strike.reported" if main.name in now.reported else f"strike.{kind}"
        return propose(orders + sent + holds, reason, target=target)
    if sent:
        route = now.battle.routes[sent[0].target]
        place = now.battle.board.numbers[route.hex]
        return propose(sent + holds, "strike.long_range", base=now.name(route.base), hex=place)
    if holds:
        return propose(holds, "strike.hold")
    doubtful = [marks[a.target] for a in legal if armed and a.target in now.reported]
    if doubtful and now.day_next:
        return propose((), "strike.confirm", target=max(doubtful, key=lambda m: m.rate).name)
    return propose(
        (), "strike.night" if now.view.night else f"strike.{'wait' if armed else 'none'}"
    )


def _marks(now: Situation) -> dict[str, Mark]:
    """Every target, with any units that the player has already sent against it."""
    marks = fleet_marks(now) | {name: runway_mark(now, name) for name in now.enemy.airfields}
    for strike in now.own.strikes:
        if strike.target in marks:
            join(now, marks[strike.target], strike.origin, list(strike.units))
    return marks


def _launch(
    now: Situation, planned: Force, home: str, legal: list[Action], marks: dict[str, Mark]
) -> list[Action]:
    """One home's launch goes to one target, if any is better than waiting.

    `planned` gains the strike, since carriers in one hex share what they may launch.
    """
    room, here = launches_left(now.table, planned, home), home_hex(now.battle, now.own, home)
    reaching: dict[str, tuple[str, ...]] = {}  # the units that can reach each target
    for action in legal:
        reaching[action.target] = (*reaching.get(action.target, ()), action.piece)
    best = {units: package(now, units, room, opposed=False) for units in {*reaching.values()}}
    worth, name = max((gain(now, marks[n], here, best[units]), n) for n, units in reaching.items())
    mark, ready = marks[name], reaching[name]
    bombers = best[ready]
    # Small game gets only the units that it is worth.
    while bombers and worth < (fewer := gain(now, mark, here, bombers[:-1])) + now.doctrine.sortie:
        bombers, room, worth = bombers[:-1], len(bombers) - 1, fewer
    if not bombers or worth <= _worth_of_waiting(now, home, here, bombers, marks):
        return []
    units = package(now, ready, room, opposed=mark.fighters > 0.5)
    join(now, mark, here, units)
    planned.strikes += (Strike(home, here, name, tuple(units), now.view.turn, "fleet"),)
    orders = [Action("strike", unit, name) for unit in units]
    aimed = any(s.aimed for s in now.own.strikes if (s.home, s.target) == (home, name))
    if mark.priority and mark.priority != "carriers" and not aimed:
        orders.append(Action("aim", home, name, mark.priority))
    return orders


def _worth_of_waiting(
    now: Situation, home: str, here: Hex, bombers: list[str], marks: dict[str, Mark]
) -> float:
    """Bombers that fly now miss the next turn, when a better target may be in reach."""
    if not now.day_next:
        return 0.0
    pace = now.ask.pace(WARSHIP_SPEED, here)
    horizon = now.strike_range(here) + pace * (1 if home in now.own.bases else 2)
    near = [m.rate for m in marks.values() if m.priority and APART[here - m.hex] <= horizon]
    punch = fsum([now.own.air[name].steps * now.almanac.sting[name] for name in bombers])
    return now.doctrine.patience * punch * now.doctrine.gets_through * max(near, default=0.0)


def _holds(now: Situation) -> list[Action]:
    """Bombers that cannot fly next turn stay unarmed while a raid may still come (9.3)."""
    if now.day_next or now.view.night or now.view.step != "carrier":
        return []
    to_come = any(chit not in now.enemy.chits for chit in ("carrier", "base"))
    return now.legal("hold") if to_come or now.enemy.strikes else []
