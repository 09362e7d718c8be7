"""What is printed on the map: its lines as SVG paths, and its signs and words, in millimetres."""

from cmath import pi, rect
from collections.abc import Collection, Iterable
from typing import Any, Final

from kubosen.afteraction.lettering import Lettering
from kubosen.afteraction.sheet import coast_of
from kubosen.afteraction.words import Words
from kubosen.kit.order import HEX
from kubosen.kit.waters import Waters
from kubosen.model.hexes import DIRECTIONS, Hex, hex_number
from kubosen.model.terms import JAPAN, SIDES, Side
from kubosen.rules.position import ask_of_turn
from kubosen.words.messages import say

_FINE: Final = 4  # the lettering's points to a millimetre
_NUMBER_ABOVE: Final = 5.8  # the middle of its hex, and clear of the lines round an area
_LONGEST: Final = 46.0  # a name that is longer is set smaller
# The look and size of each kind of place that is named.
_PLACES: Final = {
    "sea": ("sea", 6.5),
    "mainland": ("land", 5.0),
    "island": ("land", 2.9),
    "island group": ("land", 2.9),
    "atoll": ("land", 2.5),
    "reef": ("water", 2.5),
    "strait": ("water", 2.5),
}


def xy(point: complex) -> tuple[float, float]:
    return round(point.real, 2), round(point.imag, 2)


def _line(points: Iterable[complex]) -> str:
    return "M" + "L".join(f"{point.real:.2f} {point.imag:.2f}" for point in points)


def _hexside(middle: complex, way: int, inset: float = 0) -> tuple[complex, complex]:
    """Its middle, and the step from there to its clockwise end."""
    outward = rect(1, (way - 1.5) * pi / 3)
    return middle + outward * (HEX / 2 - inset), outward * 1j * HEX / 12**0.5


class Chart:
    def __init__(self, words: Words, waters: Waters) -> None:
        self._words, self._battle, self._waters = words, words.battle, waters
        self._hexes = set(waters.hexes())
        self._lettering = Lettering(waters.sea.real * _FINE, waters.sea.imag * _FINE)
        self._lines: list[tuple[str, str, str]] = []  # look, side, path
        self._signs: list[dict[str, Any]] = []

    def drawn(self) -> dict[str, Any]:
        numbers = [(hex_number(h), self._waters.at(h)) for h in sorted(self._hexes)]
        for _, at in numbers:
            self._lettering.reserve((at - _NUMBER_ABOVE * 1j) * _FINE, complex(4, 1) * _FINE)
        coast = coast_of(self._battle)
        self._geography(coast["coast"])
        for side in SIDES:
            self._bases(side)
        for side in SIDES:
            self._areas(side)
        self._lines += [
            ("leader", it.look, _line(end / _FINE for end in it.leader))
            for it in self._lettering.labels
            if it.leader
        ]
        self._names(coast["places"])
        return {
            "sea": xy(self._waters.sea),
            "size": xy(self._waters.size),
            "focus": xy(self._waters.at(self._focus())),
            "track": self._waters.track,
            "lines": self._lines,
            "signs": self._signs,
            "numbers": [(number, xy(at)) for number, at in numbers],
            "number-above": _NUMBER_ABOVE,
            "longest": _LONGEST,
            "labels": [
                {"text": it.lines[0], "look": it.look, "size": it.size / _FINE}
                | {"at": xy(it.at / _FINE)}
                for it in self._lettering.labels
            ],
        }

    def _focus(self) -> Hex:
        """What the battle is about, for the cover."""
        entries = [self._battle.scenario.of(side) for side in SIDES]
        named = [each.hex for entry in entries for each in entry.objectives if each.hex]
        return self._battle.board.hexes[named[0] if named else entries[0].zones[0].centre]

    def _geography(self, coast: list[list[tuple[float, float]]]) -> None:
        board, sea = self._battle.board, self._waters.sea
        rings = [[self._waters.point(x, y) for x, y in ring] for ring in coast]
        near = [r for r in rings if any(0 < p.real < sea.real and 0 < p.imag < sea.imag for p in r)]
        for ring in near:
            self._lettering.ink_line(point * _FINE for point in ring)
        grid, closed = [], []
        for place in sorted(self._hexes):
            for way, step in enumerate(DIRECTIONS):
                there = place + step
                if there in self._hexes and there < place:
                    continue
                middle, half = _hexside(self._waters.at(place), way)
                grid.append(_line((middle - half, middle + half)))
                wet = {place, there} - board.land
                if there in self._hexes and wet and there not in board.sailing.get(place, ()):
                    closed.append(grid[-1])
                    self._lettering.ink_line(((middle + half * n) * _FINE for n in (-1, 1)), 12)
        land = [
            _line(self._waters.at(place) + rect(HEX / 3**0.5, n * pi / 3) for n in range(6)) + "z"
            for place in sorted(board.land & self._hexes)
        ]
        self._lines += [
            ("coast", "", "".join(_line(ring) + "z" for ring in near)),
            ("land", "", "".join(land)),
            ("grid", "", "".join(grid)),
            ("closed", "", "".join(closed)),
        ]

    def _outline(self, look: str, side: Side, hexes: Collection[Hex], inset: float) -> None:
        """Just inside the edge of an area, so that areas which touch stay apart."""
        lines = []
        for place in sorted(hexes):
            for way, step in enumerate(DIRECTIONS):
                if place + step in hexes:
                    continue
                middle, half = _hexside(self._waters.at(place), way, inset)
                ends = []
                for turn in (-1, 1):
                    # It runs on to meet the next hex's line, or stops short at a corner.
                    runs_on = place + DIRECTIONS[(way + turn) % 6] in hexes
                    ends.append(middle + turn * half * (1 + (2 if runs_on else -2) * inset / HEX))
                self._lettering.ink_line((end * _FINE for end in ends), 3)
                lines.append(_line(ends))
        self._lines.append((look, side, "".join(lines)))

    def _sign(self, sign: str, side: Side, place: Hex, offset: complex) -> complex:
        at = self._waters.at(place) + offset
        self._signs.append({"sign": sign, "side": side, "at": xy(at)})
        self._lettering.reserve(at * _FINE, complex(7, 7) * _FINE)
        return at

    def _letter(self, text: str, look: str, size: float, near: complex, *gaps: float) -> None:
        self._lettering.place(
            [text],
            look,
            size * _FINE,
            near * _FINE,
            [gap * _FINE for gap in gaps],
            most=float("inf") if look in SIDES else 80,
            widest=_LONGEST * _FINE,
        )

    def _bases(self, side: Side) -> None:
        battle = self._battle
        for base in (base for base in battle.bases.values() if base.side is side):
            shared = any(b.hex == base.hex and b.side is not side for b in battle.bases.values())
            offset = (-3.4 if side is JAPAN else 3.4) * shared
            at = self._sign("runway" if base.airfield else "search", side, base.hex, offset)
            self._letter(self._words.local(base.entry), side, 3.6, at, 4.5, 7, 10)
        for route in (route for route in battle.routes.values() if route.side is side):
            start, end = (self._waters.at(h) for h in (battle.bases[route.base].hex, route.hex))
            way = (end - start) / (abs(end - start) or 1)
            tip = end - 5 * way
            barbs = (tip - way * (3 + 1.2j), tip, tip - way * (3 - 1.2j))
            self._lines.append(("route", side, _line((start + 5 * way, tip))))
            self._lines.append(("arrow", side, _line(barbs) + "z"))

    def _areas(self, side: Side) -> None:
        battle, language, entry = self._battle, self._words.language, self._battle.scenario.of(side)
        name, inset = say(f"page.side.{side}", language), 0.5 if side is JAPAN else 1.3
        for number, zone in enumerate(entry.zones, 1):
            self._outline("zone", side, set(battle.zones[side][zone.id]), inset)
            text = say("kit.map.zone", language, side=name, number=number)
            self._letter(text, side, 3.1, self._waters.at(battle.board.hexes[zone.centre]), 0, 2, 6)
        for number, objective in enumerate(entry.objectives, 1):
            if objective.kind not in ("land", "station"):
                continue
            place = battle.board.hexes[objective.hex]
            if objective.kind == "station":
                self._outline("station", side, ask_of_turn(battle, 1).station(objective), inset + 1)
            else:
                self._outline("beach", side, {place}, inset * 1.4)
            text = say(f"kit.map.{objective.kind}", language, side=name, number=number)
            self._letter(text, side, 2.8, self._waters.at(place), 0, 2, 5, 9, 13)

    def _names(self, places: list[dict[str, Any]]) -> None:
        sea = self._waters.sea
        for place in places:
            at = self._waters.point(place["x"], place["y"])
            if place["kind"] in _PLACES and 0 < at.real < sea.real and 0 < at.imag < sea.imag:
                name = place.get(f"name_{self._words.language}") or place["name"]
                self._letter(name, *_PLACES[place["kind"]], at, 0, 2, 4, 7)
