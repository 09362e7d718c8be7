"""The enemy's order of battle, less what has sunk, and how well each fleet fits a sighting."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import comb, fsum

from msgspec import Struct

from kubosen.belief.tracks import Look
from kubosen.bots.captain.almanac import Almanac
from kubosen.bots.captain.doctrine import Doctrine
from kubosen.model.battle import ShipCard, piece_id
from kubosen.model.hexes import Hex
from kubosen.model.terms import FleetKind, Side, Speed
from kubosen.rules.pieces import fleet_kind
from kubosen.rules.position import ask_of_turn

# What ships amount to, in the order of `Contact`'s last fields.
Strength = tuple[float, ...]
NOTHING: Strength = (0.0,) * 7


class Listed(Struct, frozen=True):
    """A fleet as the scenario lists it."""

    types: tuple[str, ...]
    start: Hex
    radius: int
    speed: Speed
    pace: int
    strength: Strength
    carriers: bool
    kind: FleetKind


def _total(strengths: Sequence[Strength]) -> Strength:
    return tuple(map(fsum, zip(NOTHING, *strengths, strict=True)))


@lru_cache(maxsize=1024)
def _mean(strengths: tuple[Strength, ...]) -> Strength:
    return tuple([part / len(strengths) for part in _total(strengths)])


class Roster:
    def __init__(
        self, almanac: Almanac, doctrine: Doctrine, side: Side, sunk: tuple[str, ...], night: bool
    ) -> None:
        battle = almanac.battle
        self.doctrine, self.markers = doctrine, battle.rules.pieces.fleet_ships
        self._ask, self._side = ask_of_turn(battle), side
        afloat = [
            (zone, tuple([name for name in names if name not in sunk]))
            for zone, names in _sailing(almanac, side)
        ]
        self.fleets = [
            _listed(almanac, doctrine.rounds, night, *each) for each in afloat if each[1]
        ]
        strengths = _strengths(almanac, doctrine.rounds, night)
        by_type: dict[str, list[str]] = {}
        for name in [name for _, names in afloat for name in names]:
            by_type.setdefault(battle.ships[name].type, []).append(name)
        self.typical = {
            type_: _mean(tuple([strengths[name] for name in names]))
            for type_, names in by_type.items()
        }
        self.total = _total([fleet.strength for fleet in self.fleets])
        # For each part of a strength, its amount in each fleet.
        self.parts = list(zip(*[fleet.strength for fleet in self.fleets], strict=True))
        self.fit = lru_cache(maxsize=128)(self._fit)
        self.seen = lru_cache(maxsize=128)(self._seen)

    def fit_report(self, said: FleetKind) -> list[float]:
        """How well each fleet explains a report, and last, a dummy."""
        kinds = [*[fleet.kind for fleet in self.fleets], "dummy"]
        return [self._ask.report_chance(self._side, said, k) + self.doctrine.stray for k in kinds]

    def _seen(self, types: tuple[str, ...]) -> Strength:
        return _total([self.typical.get(type_, NOTHING) for type_ in types])

    def _fit(self, look: Look) -> list[float]:
        """The chances that a sighting is of each fleet, and last, of some detachment."""
        fits = [_fit(f.types, look, self.markers, self.doctrine.misfit) for f in self.fleets]
        fits.append(self.doctrine.stray)
        total = fsum(fits)
        return [fit / total for fit in fits]


@lru_cache(maxsize=8192)
def _fit(types: tuple[str, ...], look: Look, markers: int, misfit: float) -> float:
    """The chance that a fleet's information markers come up so, with some slack for regrouping."""
    blanks, empty = look[1], max(0, markers - len(types))
    ways, wrong = comb(empty, min(empty, blanks)), max(0, blanks - empty) / 2
    for type_, count in Counter(look[0]).items():
        ways *= comb(types.count(type_), min(count, types.count(type_)))
        wrong += max(0, count - types.count(type_))
    return float(ways / comb(markers, min(markers, len(look[0]) + blanks)) * misfit**wrong)


@lru_cache(maxsize=16)
def _sailing(almanac: Almanac, side: Side) -> list[tuple[tuple[Hex, int], list[str]]]:
    """Each fleet's set-up zone, as its centre and radius, and its ships."""
    entry, hexes = almanac.battle.scenario.of(side), almanac.battle.board.hexes
    zones = {zone.id: (hexes[zone.centre], zone.radius) for zone in entry.zones}
    return [(zones[f.zone], [piece_id(ship.name) for ship in f.ships]) for f in entry.fleets]


@lru_cache(maxsize=1024)
def _listed(
    almanac: Almanac, rounds: float, night: bool, zone: tuple[Hex, int], names: tuple[str, ...]
) -> Listed:
    cards, strengths = [almanac.battle.ships[n] for n in names], _strengths(almanac, rounds, night)
    speed = max([card.speed for card in cards])
    return Listed(
        tuple([card.type for card in cards]),
        *zone,
        speed,
        ask_of_turn(almanac.battle).pace(speed),
        _total([strengths[name] for name in names]),
        any(card.kind.launch for card in cards),
        fleet_kind(almanac.battle, names),
    )


@lru_cache(maxsize=16)
def _strengths(almanac: Almanac, rounds: float, night: bool) -> dict[str, Strength]:
    return {c.id: _strength(almanac, rounds, c, night) for c in almanac.battle.ships.values()}


def _strength(almanac: Almanac, rounds: float, card: ShipCard, night: bool) -> Strength:
    kind, name = card.kind, card.id
    return (
        almanac.punch[name],
        almanac.value[name] if kind.role == "carrier" else 0,
        card.entry.loads,
        kind.launch,
        almanac.value[name],
        almanac.guns[night][name] * rounds + almanac.torpedoes[night][name],
        kind.flak.of(card.side),
    )


@lru_cache(maxsize=64)
def roster_of(
    almanac: Almanac, doctrine: Doctrine, side: Side, sunk: tuple[str, ...], night: bool
) -> Roster:
    return Roster(almanac, doctrine, side, sunk, night)
