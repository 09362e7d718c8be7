"""A fixed number for every order that a side could ever give in a battle."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product

from msgspec import Struct
from msgspec.structs import astuple

from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.hexes import within
from kubosen.model.state import Marker
from kubosen.model.terms import ENEMY, PRIORITIES, STANCES, Side
from kubosen.rules.position import ask_of_turn

Key = tuple[str, ...]
_MOVES = ("move", "dash")


class Lineup(Struct, frozen=True):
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
    def of(cls, battle: Battle, side: Side) -> "Lineup":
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


def _courses(battle: Battle) -> list[int]:
    """All that one move could add to a hex."""
    turns = range(1, battle.scenario.turns + 1)
    farthest = max(ask_of_turn(battle, turn).farthest() for turn in turns)
    reach = min(farthest, battle.map.columns + battle.map.rows)
    return sorted(within(reach) - {0})


def _keys(battle: Battle, side: Side) -> Iterator[Key]:
    own, enemy = Lineup.of(battle, side), Lineup.of(battle, ENEMY[side])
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
    yield from (
        ("go", name, str(course)) for name, course in product(own.markers, _courses(battle))
    )
    yield from product(("strike",), own.units, targets)
    far = [name for name in own.units if battle.units[name].long_range]
    yield from product(("send",), far, own.routes, ("base", "shipping"))
    yield from product(("aim",), own.homes, (*enemy.labels, *own.routes), PRIORITIES)
    yield from product(("hold",), own.homes)
    yield from product(("orders",), own.fleets, STANCES, PRIORITIES)
    yield from product(("orders",), own.fleets, STANCES, PRIORITIES, ("bombard",))
    for verb in ask_of_turn(battle).verbs():
        yield from map(astuple, verb.every(side))


class Numbering:
    """One side's numbers. 0 is `end`."""

    def __init__(self, battle: Battle, side: Side) -> None:
        self._hexes = battle.board.hexes
        self._orders: dict[Action, int] = {}
        self._moves: dict[str, dict[int, int]] = {}  # by marker and course
        for number, (verb, *words) in enumerate(_keys(battle, side)):
            if verb == "go":
                self._moves.setdefault(words[0], {})[int(words[1])] = number
            else:
                self._orders[Action(verb, *words)] = number
        # The numbers of one Fleet step's orders, which hold as long as the markers' starts do.
        self._sailing: tuple[tuple[Marker, ...], dict[Action, int]] = (), {}

    def __len__(self) -> int:
        return len(self._orders) + sum(map(len, self._moves.values()))

    def numbers(self, view: View) -> list[int]:
        """Of the view's actions, in their order."""
        if view.step != "fleet":
            return [*map(self._orders.__getitem__, view.actions)]
        starts, known = self._sailing
        if starts is view.own.before:
            try:
                return [*map(known.__getitem__, view.actions)]
            except KeyError:
                pass
        orders, moves, hexes, markers = self._orders, self._moves, self._hexes, view.own.markers
        numbers = [
            moves[a.piece][hexes[a.target] - markers[a.piece].hex]
            if a.verb in _MOVES
            else orders[a]
            for a in view.actions
        ]
        self._sailing = view.own.before, dict(zip(view.actions, numbers, strict=True))
        return numbers


numbering = lru_cache(maxsize=16)(Numbering)
