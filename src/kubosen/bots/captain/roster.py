"""The enemy's order of battle, less what has sunk, and how well each fleet fits a sighting."""

from collections import Counter
from functools import lru_cache
from math import comb, fsum

from msgspec import Struct

from kubosen.belief.tracks import Look
from kubosen.bots.captain.almanac import Almanac
from kubosen.bots.captain.doctrine import Doctrine
from kubosen.model.battle import ShipCard, piece_id
from kubosen.model.hexes import Hex
from kubosen.model.terms import Side, Speed
from kubosen.rules.position import ask_of_turn

# What ships amount to, in the order of `Contact`'s last fields.
Strength = tuple[float, ...]
NOTHING: Strength = (0.0,) * 7


class Listed(Struct, frozen=True):
    """A fleet as the scenario lists it."""

    types: Counter[str]
    start: Hex
    radius: int
    speed: Speed
    pace: int
    strength: Strength
    carriers: bool


def _total(strengths: list[Strength]) -> Strength:
    return tuple(map(fsum, zip(NOTHING, *strengths, strict=True)))


class Roster:
    def __init__(
        self, almanac: Almanac, doctrine: Doctrine, side: Side, sunk: tuple[str, ...], night: bool
    ) -> None:
        battle = almanac.battle
        self.doctrine, self.markers = doctrine, battle.rules.pieces.fleet_ships
        zones = {zone.id: zone for zone in battle.scenario.of(side).zones}
        strengths = _strengths(almanac, doctrine.rounds, night)
        by_type: dict[str, list[Strength]] = {}
        self.fleets: list[Listed] = []
        for fleet, names in _listed(almanac, side):
            cards = [battle.ships[name] for name in names if name not in sunk]
            if not cards:
                continue
            speed = max([card.speed for card in cards])
            each = [strengths[card.id] for card in cards]
            for card, strength in zip(cards, each, strict=True):
                by_type.setdefault(card.type, []).append(strength)
            self.fleets.append(
                Listed(
                    Counter([card.type for card in cards]),
                    battle.board.hexes[zones[fleet].centre],
                    zones[fleet].radius,
                    speed,
                    ask_of_turn(battle).pace(speed),
                    _total(each),
                    any(card.kind.launch for card in cards),
                )
            )
        self.typical = {
            type_: tuple([part / len(each) for part in _total(each)])
            for type_, each in by_type.items()
        }
        self.total = _total([fleet.strength for fleet in self.fleets])
        # For each part of a strength, its amount in each fleet.
        self.parts = list(zip(*[fleet.strength for fleet in self.fleets], strict=True))
        self.fit = lru_cache(maxsize=128)(self._fit)
        self.seen = lru_cache(maxsize=128)(self._seen)

    def _seen(self, types: tuple[str, ...]) -> Strength:
        return _total([self.typical.get(type_, NOTHING) for type_ in types])

    def _fit(self, look: Look) -> list[float]:
        """The chances that a sighting is of each fleet, and last, of some detachment."""
        seen, blanks = Counter(look[0]), look[1]
        draws = comb(self.markers, min(self.markers, len(look[0]) + blanks))
        fits = []
        for fleet in self.fleets:
            empty = max(0, self.markers - fleet.types.total())
            ways, wrong = comb(empty, min(empty, blanks)), max(0, blanks - empty) / 2
            for type_, count in seen.items():
                ways *= comb(fleet.types[type_], min(count, fleet.types[type_]))
                wrong += max(0, count - fleet.types[type_])
            fits.append(ways / draws * self.doctrine.misfit**wrong)
        fits.append(self.doctrine.stray)
        total = fsum(fits)
        return [fit / total for fit in fits]


@lru_cache(maxsize=16)
def _listed(almanac: Almanac, side: Side) -> list[tuple[str, list[str]]]:
    fleets = almanac.battle.scenario.of(side).fleets
    return [(fleet.zone, [piece_id(ship.name) for ship in fleet.ships]) for fleet in fleets]


@lru_cache(maxsize=16)
def _strengths(almanac: Almanac, rounds: float, night: bool) -> dict[str, Strength]:
    return {c.id: _strength(almanac, rounds, c, night) for c in almanac.battle.ships.values()}


def _strength(almanac: Almanac, rounds: float, card: ShipCard, night: bool) -> Strength:
    kind, name = card.kind, card.id
    return (
        almanac.punch[name],
        kind.value if kind.role == "carrier" else 0,
        card.entry.loads,
        kind.launch,
        kind.value,
        almanac.guns[night][name] * rounds + almanac.torpedoes[night][name],
        kind.flak.of(card.side),
    )


@lru_cache(maxsize=64)
def roster_of(
    almanac: Almanac, doctrine: Doctrine, side: Side, sunk: tuple[str, ...], night: bool
) -> Roster:
    return Roster(almanac, doctrine, side, sunk, night)
