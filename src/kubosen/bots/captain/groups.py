"""One's own fleets, summed up for planning."""

from functools import lru_cache
from math import fsum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kubosen.bots.captain.almanac import Almanac
from kubosen.bots.captain.doctrine import CONVOY_SPEED
from kubosen.bots.captain.situation import Situation
from kubosen.model.state import Marker, Ship
from kubosen.rules.pieces import half_wrecked

Role = Literal["convoy", "carriers", "gunships", "stragglers"]


class Group(Struct, gc=False):
    marker: Marker
    role: Role
    pace: int
    value: float = 0.0
    hull: float = 0.0
    fire: float = 0.0  # hull damage in a surface battle
    carriers: float = 0.0  # their points
    loads: int = 0
    unloading: int = 0  # turns to put them all ashore
    shells: int = 0  # bombardment dice not yet used
    fighting: int = 0  # ships that can hold a station
    sound: float = 0.0  # their points
    punch: float = 0.0  # hull damage from a strike now
    punch_next: float = 0.0  # and in the next turn
    launch: int = 0  # units a turn from its open decks

    @property
    def decks(self) -> bool:
        return self.launch > 0


def groups_of(now: Situation) -> list[Group]:
    groups = [_group(now, marker) for marker in now.own.fleets()]
    homes: dict[str, tuple[list[float], list[float]]] = {}
    serviced, sting, bases = "carrier" not in now.own.chits, now.sting, now.own.bases
    for name, unit in now.own.air.items():
        if unit.home in bases:
            continue
        today, tomorrow = homes.get(unit.home) or homes.setdefault(unit.home, ([], []))
        damage = sting[name] * unit.steps
        if unit.status == "ready":
            today.append(damage)
        if (now.ask.after_servicing(unit.status) if serviced else unit.status) == "ready":
            tomorrow.append(damage)
    for group in groups:
        for name in group.marker.ships if group.carriers else ():
            if name in homes and not now.own.ships[name].deck_closed:
                launch = now.battle.ships[name].kind.launch
                group.punch += fsum(sorted(homes[name][0], reverse=True)[:launch])
                group.punch_next += fsum(sorted(homes[name][1], reverse=True)[:launch])
                group.launch += launch
        group.role = _role(now, group)
    return groups


def _group(now: Situation, marker: Marker) -> Group:
    ships = tuple(map(now.own.ships.__getitem__, marker.ships))
    dark = now.view.night or not now.day_next
    summed = _summed(now.almanac, now.doctrine.rounds, dark, marker.ships, ships)
    return replace(summed, marker=marker, pace=now.ask.allowance(now.own, marker)[0])


@lru_cache(maxsize=512)
def _summed(
    almanac: Almanac, rounds: float, dark: bool, names: tuple[str, ...], ships: tuple[Ship, ...]
) -> Group:
    """What follows from a fleet's ships alone, which most turns leave as they were."""
    cards, rules, values = almanac.battle.ships, almanac.battle.rules, almanac.value
    guns, torpedoes = almanac.guns[dark], almanac.torpedoes[dark]
    group = Group(Marker("", "", 0), "stragglers", 0)
    for name, ship in zip(names, ships, strict=True):
        kind = cards[name].kind
        fit = not ship.damage or not half_wrecked(rules, cards[name], ship)
        group.value += values[name]
        group.hull += kind.hull - ship.damage
        group.fire += guns[name] * rounds * (1.0 if fit else 0.5)
        if not ship.torpedoes_fired:
            group.fire += torpedoes[name]
        if fit and not ship.bombarded:
            group.shells += kind.bombard
        if ship.loads:
            group.loads += ship.loads
            group.unloading = max(group.unloading, -(-ship.loads // rules.bases.loads_per_turn))
        if kind.role == "carrier":
            group.carriers += values[name]
        if fit and kind.role in ("carrier", "warship"):
            group.fighting += 1
            group.sound += values[name]
    return group


def _role(now: Situation, group: Group) -> Role:
    land = now.aims.land
    if group.loads and land:
        voyage = now.almanac.voyages(land.hex)[group.marker.hex]
        if voyage <= group.pace * (now.turns_left + 1):
            return "convoy"
    if group.decks:
        return "carriers"
    fit = (
        group.pace > now.ask.pace(CONVOY_SPEED, group.marker.hex) and 2 * group.sound > group.value
    )
    return "gunships" if fit and group.fire and not group.carriers else "stragglers"
