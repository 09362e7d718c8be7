"""Carrier and Base Operations: which decks and runways strike what, and which wait."""

from math import tanh

from msgspec import Struct

from kubosen.bots.captain.almanac import chance
from kubosen.bots.captain.long_range import plan_long_range
from kubosen.bots.captain.plan import Plan, propose
from kubosen.bots.captain.prizes import prize, runway_worth
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import Priority
from kubosen.rules.pieces import home_hex
from kubosen.rules.raids import approach_number
from kubosen.rules.strikes import launches_left

_MOST_LOST = 0.7  # of a raid's steps, however strong the defence
_FIGHTERS_UP = 0.3  # of an airfield's fighters, that intercept


class Mark(Struct):
    """A possible target, with the raid that is building up against it."""

    name: str
    hex: Hex
    priority: Priority | None  # None for an airfield
    contacted: bool
    rate: float
    hull: float
    fighters: float  # steps that its CAP shoots down
    flak: float  # and its flak
    steps: float = 0.0
    damage: float = 0.0
    units: int = 0


def plan_strikes(now: Situation) -> Plan:
    options: dict[str, dict[str, list[str]]] = {}
    for action in now.legal("strike"):
        home = now.own.air[action.piece].home
        options.setdefault(home, {}).setdefault(action.target, []).append(action.piece)
    marks = _marks(now) if options else {}
    orders: list[Action] = []
    waiting = False
    for home in sorted(options, key=lambda home: -now.almanac.punch[home]):
        launch = _launch(now, home, options[home], marks)
        waiting = waiting or (
            not launch and any(now.almanac.sting[u] for u in _ready(options[home]))
        )
        orders += launch
    struck = {now.own.air[order.piece].home for order in orders if order.verb == "strike"}
    sent, holds = plan_long_range(now, struck), _holds(now)
    if orders:
        main = max(marks.values(), key=lambda mark: mark.units * mark.rate)
        kind = "runway" if main.priority is None else main.priority if main.contacted else "blind"
        target = now.name(main.name) if main.priority is None else main.name
        return propose(orders + sent + holds, f"strike.{kind}", target=target, units=main.units)
    if sent:
        route = now.battle.routes[sent[0].target]
        place = now.battle.board.numbers[route.hex]
        return propose(sent + holds, "strike.long_range", base=now.name(route.base), hex=place)
    if holds:
        return propose(holds, "strike.hold")
    return propose(
        (), "strike.night" if now.view.night else "strike.wait" if waiting else "strike.none"
    )


def _ready(targets: dict[str, list[str]]) -> list[str]:
    return next(iter(targets.values()))


def _marks(now: Situation) -> dict[str, Mark]:
    raid, side, cards = now.rules.raid, now.enemy.side, now.battle.units
    kills = chance([raid.against_bombers.dive.of(side)])
    per_unit = now.doctrine.cap_units * now.rules.pieces.unit_steps * kills / 2
    per_flak = chance([raid.flak.dive.of(side)]) / raid.flak_per_die
    marks = {}
    for c in now.contacts:
        best = prize(now, c)
        # The CAP of other carriers in the hex joins in, less often.
        launch = (c.launch + sum([o.launch for o in now.contacts if o.hex == c.hex])) / 2
        defence = launch * per_unit, c.flak * per_flak
        marks[c.label] = Mark(
            c.label, c.hex, best.priority, c.contact > 0, best.rate, best.hull, *defence
        )
    for name, field in now.enemy.airfields.items():
        base = now.battle.bases[name]
        steps = sum([c.steps for c in cards.values() if c.home == name and c.role == "fighter"])
        defence = steps * _FIGHTERS_UP * kills * (not field.closed), base.entry.flak * per_flak
        worth, room = runway_worth(now, name), base.entry.most_damage
        marks[name] = Mark(name, base.hex, None, True, worth, room / (1 + field.closed), *defence)
    for strike in now.own.strikes:
        if strike.turn == now.view.turn and strike.target in marks:
            _join(now, marks[strike.target], strike.origin, list(strike.units))
    return marks


def _launch(
    now: Situation, home: str, targets: dict[str, list[str]], marks: dict[str, Mark]
) -> list[Action]:
    """One home's whole launch goes to one target, if any is better than waiting."""
    air, sting, doctrine = now.own.air, now.almanac.sting, now.doctrine
    room, here = launches_left(now.table, now.own, home), home_hex(now.battle, now.own, home)
    ready = sorted(_ready(targets), key=lambda name: -(sting[name] + 0.01) * air[name].steps)
    bombers = [name for name in ready if sting[name]][:room]
    fighters = [name for name in ready if not sting[name]]
    if not bombers:
        return []
    gain, name = max((_gain(now, marks[name], here, bombers), name) for name in targets)
    if gain <= _worth_of_waiting(now, home, here, bombers, marks):
        return []
    mark, escort = marks[name], []
    if mark.fighters > 0.5 and fighters:
        escort = fighters[: max(room - len(bombers), room >= doctrine.escort_from)]
    units = bombers[: room - len(escort)] + escort
    _join(now, mark, here, units)
    orders = [Action("strike", unit, name) for unit in units]
    begun = next((s for s in now.own.strikes if (s.home, s.target) == (home, name)), None)
    if mark.priority not in (None, "carriers") and not (begun and begun.aimed):
        orders.append(Action("aim", home, name, mark.priority or ""))
    return orders


def _arriving(now: Situation, mark: Mark, origin: Hex, units: list[str]) -> tuple[float, float]:
    """The bomber steps that find a target, and the damage that they would do unopposed."""
    air, sting = now.own.air, now.almanac.sting
    steps = sum([air[name].steps for name in units if sting[name]])
    if mark.priority is None:
        return steps, steps * chance([now.rules.raid.against_base])
    finds = chance([approach_number(now.rules, APART[origin - mark.hex], mark.contacted)])
    return steps * finds, finds * sum([air[name].steps * sting[name] for name in units])


def _join(now: Situation, mark: Mark, origin: Hex, units: list[str]) -> None:
    steps, damage = _arriving(now, mark, origin, units)
    mark.steps += steps
    mark.damage += damage
    mark.units += len(units)


def _gain(now: Situation, mark: Mark, origin: Hex, units: list[str]) -> float:
    steps, damage = _arriving(now, mark, origin, units)
    before = _outcome(now, mark, mark.steps, mark.damage)
    return _outcome(now, mark, mark.steps + steps, mark.damage + damage) - before


def _outcome(now: Situation, mark: Mark, steps: float, damage: float) -> float:
    """A raid's worth less its losses. The defence takes much the same toll of any raid."""
    if not steps:
        return 0.0
    lost = min(_MOST_LOST * steps, mark.fighters + mark.flak)
    dropping = 1 - min(_MOST_LOST * steps, mark.fighters + mark.flak / 2) / steps
    cost = now.rules.victory.air_step * (now.doctrine.air_step if now.turns_left > 2 else 1.0)
    return mark.rate * mark.hull * tanh(damage * dropping / mark.hull) - lost * cost


def _worth_of_waiting(
    now: Situation, home: str, here: Hex, bombers: list[str], marks: dict[str, Mark]
) -> float:
    """Bombers that fly now miss the next turn, when a better target may be in reach."""
    if not now.day_next:
        return 0.0
    pace = now.rules.movement.hexes.B
    horizon = now.rules.strikes.range + pace * (1 if home in now.own.bases else 2)
    near = [m.rate for m in marks.values() if m.priority and APART[here - m.hex] <= horizon]
    punch = sum([now.own.air[name].steps * now.almanac.sting[name] for name in bombers])
    return now.doctrine.patience * punch * now.doctrine.gets_through * max(near, default=0.0)


def _holds(now: Situation) -> list[Action]:
    """Bombers that cannot fly next turn stay unarmed while a raid may still come (9.3)."""
    if now.day_next or now.view.night or now.view.step != "carrier":
        return []
    to_come = any(chit not in now.enemy.chits for chit in ("carrier", "base"))
    return now.legal("hold") if to_come or now.enemy.strikes else []
