"""Weighing a raid before it flies: what it may hit, and what the defence will take from it."""

from collections.abc import Iterable
from math import fsum, tanh

from msgspec import Struct

from kubosen.bots.captain.prizes import prize, runway_worth
from kubosen.bots.captain.situation import Situation
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import Priority
from kubosen.rules.dice import chance

_MOST_LOST = 0.7  # of a raid's steps, however strong the defence
_FIGHTERS_UP = 0.25  # of an airfield's fighters, that intercept
_HOMEWARD = 0.8  # of a raid's steps, that live to fly home


class Mark(Struct):
    """A possible target, with the raid that is building up against it."""

    name: str
    hex: Hex
    priority: Priority | None  # None for an airfield
    contacted: bool
    rate: float  # as in `Prize`
    hull: float
    fighters: float  # steps that its CAP shoots down
    flak: float  # and its flak
    dark: bool = False
    steps: float = 0.0
    damage: float = 0.0
    units: int = 0


def _defence(now: Situation) -> tuple[float, float]:
    """Bomber steps lost to each step of fighters, and to each point of flak."""
    combat, side = now.almanac.combat, now.enemy.side
    return combat.cap_toll(side), combat.flak_toll(side)


def fleet_marks(now: Situation) -> dict[str, Mark]:
    per_step, per_flak = _defence(now)
    per_launch = now.doctrine.cap_units * now.rules.pieces.unit_steps * per_step
    marks = {}
    for c in now.contacts:
        best = prize(now, c)
        # The CAP of other carriers in the hex joins in, less often.
        launch = (c.launch + fsum([o.launch for o in now.contacts if o.hex == c.hex])) / 2
        fighters, flak = launch * per_launch, c.flak * per_flak
        marks[c.label] = Mark(
            c.label, c.hex, best.priority, c.contact > 0, best.rate, best.hull, fighters, flak
        )
    return marks


def runway_mark(now: Situation, name: str, dark: bool = False) -> Mark:
    per_step, per_flak = _defence(now)
    base, closed = now.battle.bases[name], now.enemy.airfields[name].closed
    steps = 0 if closed or dark else now.almanac.fighters[name] * _FIGHTERS_UP
    fighters, flak = steps * per_step, base.entry.flak * per_flak
    room = base.entry.most_damage / (1 + closed)
    return Mark(name, base.hex, None, True, runway_worth(now, name), room, fighters, flak, dark)


def join(now: Situation, mark: Mark, origin: Hex, units: list[str]) -> None:
    steps, damage = _arriving(now, mark, origin, units)
    mark.steps += steps
    mark.damage += damage
    mark.units += len(units)


def gain(now: Situation, mark: Mark, origin: Hex, units: list[str]) -> float:
    """What these units add to the raid's worth."""
    steps, damage = _arriving(now, mark, origin, units)
    before = _outcome(now, mark, mark.steps, mark.damage)
    worth = _outcome(now, mark, mark.steps + steps, mark.damage + damage) - before
    for name in units:
        if risk := now.ask.homing_risk(now.battle.units[name], origin, APART[origin - mark.hex]):
            lost = chance(risk) * now.own.air[name].steps * _HOMEWARD
            worth -= lost * _step_cost(now, now.doctrine.astray)
    return worth


def _step_cost(now: Situation, weight: float) -> float:
    return now.rules.victory.air_step * (weight if now.turns_left > 2 else 1.0)


def package(now: Situation, able: Iterable[str], room: int, opposed: bool) -> list[str]:
    """The best bombers that one home can launch, with an escort if they will meet fighters."""
    air, sting = now.own.air, now.almanac.sting
    ready = sorted(able, key=lambda name: -(sting[name] + 0.01) * air[name].steps)
    bombers = [name for name in ready if sting[name]][:room]
    if not bombers or not opposed:
        return bombers
    escorts = max(room - len(bombers), room >= now.doctrine.escort_from)
    escort = [name for name in ready if not sting[name]][: min(escorts, room - 1)]
    return bombers[: room - len(escort)] + escort


def _arriving(now: Situation, mark: Mark, origin: Hex, units: list[str]) -> tuple[float, float]:
    """The bomber steps that find a target, and the damage that they would do unopposed."""
    air, sting = now.own.air, now.sting
    steps = sum([air[name].steps for name in units if sting[name]])
    if mark.priority is None:
        usual, need = now.rules.raid.against_base, now.ask.runway_need
        weight = fsum([air[n].steps * need(now.own, n) for n in units if sting[n]]) / max(1, usual)
        return steps, (steps if mark.dark else weight) * now.almanac.combat.runway_hits(mark.dark)
    finds = chance(now.ask.approach_need(origin, mark.hex, mark.contacted))
    return steps * finds, finds * fsum([air[name].steps * sting[name] for name in units])


def _outcome(now: Situation, mark: Mark, steps: float, damage: float) -> float:
    """A raid's worth less its losses. The defence takes much the same toll of any raid."""
    if not steps:
        return 0.0
    lost = min(_MOST_LOST * steps, mark.fighters + mark.flak)
    dropping = 1 - min(_MOST_LOST * steps, mark.fighters + mark.flak / 2) / steps
    cost = lost * _step_cost(now, now.doctrine.air_step)
    return mark.rate * mark.hull * tanh(damage * dropping / mark.hull) - cost
