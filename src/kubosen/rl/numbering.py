"""A fixed number for every order that a side could ever give in a battle."""

from collections.abc import Iterator
from itertools import permutations, product

from msgspec import Struct

from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.hexes import axial
from kubosen.model.terms import ENEMY, PRIORITIES, STANCES, Side

Key = tuple[str | int, ...]


class Roster(Struct, frozen=True):
    """A side's pieces, in the order that numbers and observations list them."""

    markers: tuple[str, ...]
    fleets: tuple[str, ...]
    labels: tuple[str, ...]
    ships: tuple[str, ...]
    units: tuple[str, ...]
    bases: tuple[str, ...]
    homes: tuple[str, ...]
    routes: tuple[str, ...]

    @classmethod
    def of(cls, battle: Battle, side: Side) -> "Roster":
        cards, spares = battle.markers[side], battle.spares[side]
        ships = [card for card in battle.ships.values() if card.side is side]
        bases = tuple(card.id for card in battle.bases.values() if card.side is side)
        return cls(
            markers=(*cards, *spares),
            fleets=(*(card.id for card in cards.values() if card.fleet), *spares),
            labels=battle.labels[side],
            ships=tuple(card.id for card in ships),
            units=tuple(card.id for card in battle.units.values() if card.side is side),
            bases=bases,
            homes=(*(card.id for card in ships if card.capacity), *bases),
            routes=tuple(route.id for route in battle.routes.values() if route.side is side),
        )


def _words(action: Action) -> Key:
    return tuple(str(action).split())


def _courses(battle: Battle) -> list[tuple[int, int]]:
    """Every step in axial coordinates that one move could make."""
    rules = battle.rules.movement
    speeds = [getattr(rules.hexes, level) for level in rules.hexes.__struct_fields__]
    reach = min(max(*speeds, rules.dash, rules.dummy), battle.map.columns + battle.map.rows)
    span = range(-reach, reach + 1)
    return [(q, r) for q, r in product(span, span) if abs(q + r) <= reach and (q or r)]


def _keys(battle: Battle, side: Side) -> Iterator[Key]:
    own, enemy = Roster.of(battle, side), Roster.of(battle, ENEMY[side])
    targets = (*enemy.labels, *(base.id for base in battle.airfields[ENEMY[side]]))
    yield ("end",)
    for card in battle.markers[side].values():
        for place in battle.zones[side][card.zone]:
            yield "place", card.id, battle.board.numbers[place]
    yield from product(("split", "scuttle"), own.ships)
    yield from product(("transfer",), own.ships, own.fleets)
    yield from (("merge", *pair) for pair in permutations(own.fleets, 2))
    yield from (("cap", name) for name in own.units if battle.units[name].role == "fighter")
    yield from product(("search",), own.markers, enemy.labels, ("air", "fleet"))
    yield from product(("search",), own.bases, enemy.labels, ("air",))
    yield from product(("recall",), own.markers)
    # A move is numbered by its course, not its destination. Whether it is a dash follows.
    yield from (("go", name, *course) for name, course in product(own.markers, _courses(battle)))
    yield from product(("strike",), own.units, targets)
    far = [name for name in own.units if battle.units[name].long_range]
    yield from product(("send",), far, own.routes, ("base", "shipping"))
    yield from product(("aim",), own.homes, (*enemy.labels, *own.routes), PRIORITIES)
    yield from product(("hold",), own.homes)
    yield from product(("orders",), own.fleets, STANCES, PRIORITIES)
    yield from product(("orders",), own.fleets, STANCES, PRIORITIES, ("bombard",))


class Numbering:
    """One side's numbers. 0 is `end`."""

    def __init__(self, battle: Battle, side: Side) -> None:
        self._numbers = {key: number for number, key in enumerate(_keys(battle, side))}

    def __len__(self) -> int:
        return len(self._numbers)

    def legal(self, view: View) -> dict[int, Action]:
        return {self._numbers[self._key(view, action)]: action for action in view.actions}

    @staticmethod
    def _key(view: View, action: Action) -> Key:
        if action.verb not in ("move", "dash"):
            return _words(action)
        q, r = axial(view.own.markers[action.piece].hex)
        to_q, to_r = axial(view.battle.board.hexes[action.target])
        return "go", action.piece, to_q - q, to_r - r
