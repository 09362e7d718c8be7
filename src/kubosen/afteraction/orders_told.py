"""A step's orders in words and as pencil marks, where they differ from another list's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, Literal, NamedTuple

from kubosen.afteraction.narrative import bearing
from kubosen.afteraction.words import Words
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.hexes import Hex, distance
from kubosen.model.state import UNAIMED
from kubosen.rules.pieces import home_hex
from kubosen.words.names import Names

_SAILING: Final = ("place", "move", "dash")

Kind = Literal["course", "strike", "search"]


class Stroke(NamedTuple):
    """A line on the chart. From a hex to itself, it is a ring."""

    kind: Kind
    origin: Hex
    hex: Hex
    text: str = ""


class Line(NamedTuple):
    text: str
    strokes: tuple[Stroke, ...] = ()


def differences(
    words: Words, view: View, one: Sequence[Action], other: Sequence[Action]
) -> tuple[list[Line], list[Line]]:
    """What each list does that the other does not, the weightiest first."""
    sailing = {order.piece for order in (*one, *other) if order.verb in _SAILING}
    teller = _Teller(words, view)
    first, second = ([*teller.lines(orders, sailing)] for orders in (one, other))
    return [a for a in first if a not in second], [b for b in second if b not in first]


class _Teller:
    def __init__(self, words: Words, view: View) -> None:
        self._words, self._view, self._battle = words, view, view.battle
        self._say = Names(view, words.language).say

    def lines(self, orders: Sequence[Action], sailing: set[str]) -> Iterator[Line]:
        """`sailing` are the markers to tell of, even if these orders leave them where they are."""
        moves = {order.piece: order for order in orders if order.verb in _SAILING}
        for marker in sorted(sailing, key=lambda marker: (-self._worth(marker), marker)):
            yield self._course(marker, moves.get(marker))
        aims = {(o.piece, o.target): o.option for o in orders if o.verb == "aim"}
        groups: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for order in sorted(orders, key=str):
            match order.verb:
                case "strike" | "send":
                    priority = aims.get((self._home(order.piece), order.target), UNAIMED)
                    groups[order.verb, order.target, order.option, priority].append(order.piece)
                case "cap":
                    groups["cap", self._home(order.piece)].append(order.piece)
                case "hold":
                    groups["hold",].append(order.piece)
                case "transfer":
                    groups["transfer", order.target].append(order.piece)
                case "search":
                    groups["search", order.target].append(order.piece)
        grouped = (*_SAILING, "strike", "send", "aim", "cap", "hold", "transfer", "search", "end")
        lone = [order for order in orders if order.verb not in grouped]
        yield from (self._other(order) for order in lone if order.verb != "orders")
        for (verb, *about), pieces in groups.items():
            match verb:
                case "cap":
                    yield self._patrol(about[0], len(pieces))
                case "hold":
                    yield Line(self._say("report.order.hold", homes=pieces))
                case "transfer":
                    ships = self._words.ships(pieces)
                    text = self._say("report.order.transfer", ships=ships, fleet=about[0])
                    yield Line(text, self._strokes("course", pieces[:1], pieces[0]))
                case "search":
                    yield self._search(about[0], pieces)
                case _:
                    yield self._strike(pieces, *about)
        yield from (self._other(order) for order in lone if order.verb == "orders")

    def _course(self, marker: str, order: Action | None) -> Line:
        here, board = self._view.own.markers[marker].hex, self._battle.board
        there = board.hexes[order.target] if order else here
        verb = order.verb if order and there != here else "stay"
        way = self._words(
            "order.way",
            count=distance(here, there),
            bearing=self._words(f"compass.{bearing(here, there)}"),
        )
        text = self._say(f"report.order.{verb}", marker=marker, hex=board.numbers[there], way=way)
        if (piece := self._view.own.markers[marker]).ships:  # a dummy's name has its label
            text = self._words("order.labelled", label=piece.label, order=text)
        return Line(text, (Stroke("course", here, there),))

    def _strike(self, units: list[str], target: str, aim: str, priority: str) -> Line:
        homes = sorted({self._home(unit) for unit in units})
        steps = sum(self._view.own.air[unit].steps for unit in units)
        count = steps * self._battle.rules.pieces.step_aircraft
        key = "strike" if not aim else "send" if aim == "base" else "send_shipping"
        text = self._say(f"report.order.{key}", count=count, homes=homes, target=target)
        if priority != UNAIMED:
            aim = self._say(f"page.priority.{priority}").lower()
            text = self._words("order.aimed", strike=text, priority=aim)
        strokes = self._strokes("strike", homes, target)
        size = self._words("order.aircraft", count=count)
        return Line(text, (*(first._replace(text=size) for first in strokes[:1]), *strokes[1:]))

    def _patrol(self, home: str, units: int) -> Line:
        text = self._say(f"report.order.cap{'_one' * (units == 1)}", home=home, count=units)
        return Line(text, self._strokes("course", [home], home))

    def _search(self, label: str, searchers: list[str]) -> Line:
        text = self._say("report.order.search", target=label, fleets=searchers)
        return Line(text, self._strokes("search", searchers, label))

    def _other(self, order: Action) -> Line:
        details = {"ship": order.piece, "fleet": order.target}
        if order.verb == "orders":
            details["orders"] = self._say(
                "page.forces.orders_bombard" if order.extra else "page.forces.orders",
                stance=self._say(f"page.stance.{order.target}"),
                priority=self._say(f"page.priority.{order.option}"),
            )
        if order.verb == "hunt":
            details["quarry"] = self._say(f"page.submarine.quarry.{order.target}")
        key = f"arm_{order.target}" if order.verb == "arm" else order.verb
        text = self._say(f"report.order.{key}", **details)
        return Line(text, self._strokes("course", [order.piece], order.piece))

    def _strokes(self, kind: Kind, pieces: list[str], target: str) -> tuple[Stroke, ...]:
        there, places = self._hex(target), {self._hex(piece) for piece in pieces}
        if there is None:
            return ()
        return tuple(
            Stroke(kind, here, there) for here in sorted(p for p in places if p is not None)
        )

    def _hex(self, name: str) -> Hex | None:
        """None for a marker that came on the chart only in the course of the step."""
        battle, own = self._battle, self._view.own
        if name in own.markers:
            return own.markers[name].hex
        if name in battle.routes:
            return battle.routes[name].hex
        if name in battle.bases:
            return battle.bases[name].hex
        if name in own.ships:
            return home_hex(battle, own, name)
        return next((each.hex for each in self._view.enemy.markers if each.label == name), None)

    def _home(self, unit: str) -> str:
        return self._view.own.air[unit].home

    def _worth(self, marker: str) -> int:
        cards = [self._battle.ships[ship] for ship in self._view.own.markers[marker].ships]
        return sum(card.kind.value * (1 + card.entry.loads) for card in cards)
