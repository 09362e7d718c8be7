"""Chapter 1: what follows from a piece's card and its state. Nothing here changes anything."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Final

from kubosen.model.battle import Battle, ShipCard
from kubosen.model.hexes import Hex
from kubosen.model.ruleset import Ruleset
from kubosen.model.state import Force, Marker, Ship
from kubosen.model.terms import FleetKind, Speed
from kubosen.rules.table import Refusal

_LABEL: Final = attrgetter("label")
_HEX: Final = attrgetter("hex")


def own_marker(force: Force, name: str) -> Marker:
    marker = force.markers.get(name)
    if marker is None:
        raise Refusal("no_marker", marker=name)
    return marker


def own_fleet(force: Force, name: str) -> Marker:
    marker = force.markers.get(name)
    if marker is None or marker.dummy:
        raise Refusal("dummy" if marker else "no_marker", marker=name)
    return marker


def labelled(force: Force, label: str) -> Marker | None:
    for marker in force.markers.values():
        if marker.label == label:
            return marker
    return None


def by_label(force: Force) -> list[Marker]:
    """Markers in an order that tells the enemy nothing."""
    return sorted(force.markers.values(), key=_LABEL)


def stacks(markers: Iterable[Marker]) -> dict[Hex, list[Marker]]:
    found: dict[Hex, list[Marker]] = {}
    for marker in markers:
        found.setdefault(marker.hex, []).append(marker)
    return found


def occupies(force: Force, place: Hex) -> bool:
    """Whether the side has a marker in the hex, real or not."""
    return place in map(_HEX, force.markers.values())


def hexes_of(force: Force) -> set[Hex]:
    return set(map(_HEX, force.markers.values()))


def fleets_in(force: Force, place: Hex) -> list[Marker]:
    """The real fleets in a hex, by label."""
    found = [m for m in force.markers.values() if m.hex == place and m.ships]
    return sorted(found, key=_LABEL) if len(found) > 1 else found


def fleet_of(force: Force, ship: str) -> Marker | None:
    for marker in force.markers.values():
        if ship in marker.ships:
            return marker
    return None


def fleet_speed(force: Force, fleet: Marker) -> Speed:
    """6.1: a fleet moves as its slowest ship."""
    ships = force.ships
    return max([ships[name].speed for name in fleet.ships])


def staying_power(rules: Ruleset, hull: float) -> float:
    """10.4: the damage after which warships with this much hull left try to break off."""
    return hull / rules.surface.break_parts


def speed_lost(rules: Ruleset, card: ShipCard, damage: int) -> int:
    """9.2: the levels that this much damage costs, whatever did it."""
    return damage * rules.damage.hull_parts // card.kind.hull


def half_wrecked(rules: Ruleset, card: ShipCard, ship: Ship) -> bool:
    return ship.damage * 100 >= card.kind.hull * rules.damage.crippled


def is_fighting(rules: Ruleset, card: ShipCard, ship: Ship) -> bool:
    """11.5: a carrier or warship that is fit to hold a station."""
    return card.kind.role in ("carrier", "warship") and not half_wrecked(rules, card, ship)


def is_cripple(rules: Ruleset, card: ShipCard, ship: Ship) -> bool:
    """Slowed by damage to speed D or E, or with half her hull lost."""
    return (ship.speed >= "D" and ship.speed != card.speed) or half_wrecked(rules, card, ship)


def firepower(rules: Ruleset, card: ShipCard, ship: Ship, full: int) -> int:
    """9.2: guns or flak, after damage."""
    return full // rules.damage.crippled_divisor if half_wrecked(rules, card, ship) else full


def flak_over(battle: Battle, force: Force, target: Marker | str) -> int:
    """The points of flak of a marker, or of the base of this name."""
    if isinstance(target, str):
        return battle.bases[target].entry.flak
    rules, cards = battle.rules, [battle.ships[name] for name in target.ships]
    return sum([firepower(rules, c, force.ships[c.id], c.kind.flak.of(c.side)) for c in cards])


def runway_closed(battle: Battle, force: Force, base: str) -> bool:
    field = force.bases[base]
    return field.taken or field.damage >= battle.bases[base].entry.closes_at


def searching_bases(battle: Battle, force: Force) -> list[str]:
    """5.1: those that are on the map, and have not been taken."""
    return [n for n, base in force.bases.items() if not (base.taken or n in battle.off_map)]


def is_open(battle: Battle, force: Force, home: str) -> bool:
    """Whether a carrier or base can launch and land aircraft."""
    if home in force.bases:
        return battle.bases[home].airfield and not runway_closed(battle, force, home)
    ship = force.ships[home]
    return ship.wreck is None and not ship.deck_closed


def home_hex(battle: Battle, force: Force, home: str) -> Hex:
    """Where a base or carrier is, or where she sank."""
    if home in force.bases:
        return battle.bases[home].hex
    wreck = force.ships[home].wreck
    if wreck is not None:
        return wreck
    fleet = fleet_of(force, home)
    assert fleet is not None
    return fleet.hex


def launch_rating(battle: Battle, home: str) -> int:
    base = battle.bases.get(home)
    return base.entry.launch if base else battle.ships[home].kind.launch


def fleet_kind(battle: Battle, ships: Iterable[str]) -> FleetKind:
    roles = {battle.ships[name].kind.role for name in ships}
    return (
        "carriers" if "carrier" in roles else "transports" if "transport" in roles else "warships"
    )


def types_of(battle: Battle, ships: Iterable[str]) -> tuple[str, ...]:
    """Ships as the enemy sees them: by type alone, the most valuable first."""
    return _types_of(battle, tuple(ships))


@lru_cache(maxsize=4096)
def _types_of(battle: Battle, ships: tuple[str, ...]) -> tuple[str, ...]:
    kinds = battle.rules.ships
    types = [battle.ships[name].type for name in ships]
    return tuple(sorted(types, key=lambda type_: (-kinds[type_].value, type_)))
