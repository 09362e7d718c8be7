"""What is printed on the map: its lines as SVG paths, and its signs and words, in millimetres."""

from cmath import pi, rect
from collections.abc import Collection, Iterable, Iterator
from typing import Any, Final, NamedTuple

from kubosen.afteraction.words import Words
from kubosen.files.charts import Place, chart_of
from kubosen.kit.labels import Labels, Room, around, size_of
from kubosen.kit.order import HEX
from kubosen.kit.waters import Waters
from kubosen.model.hexes import DIRECTIONS, Hex, hex_number
from kubosen.model.terms import JAPAN, SIDES, Side
from kubosen.rules.position import ask_of_turn
from kubosen.words.messages import say

_NUMBER_ABOVE: Final = 5.8  # the middle of its hex, and clear of the lines round an area
_NUMBER: Final = complex(5, 1.7)
_SIGN: Final = complex(6.4, 6.4)
_BADGE: Final = 2.6  # the height of the words that name an area
_LINES: Final = (0, 3.2, -3.2, 5.2, 6.4)  # where a hex has room for them, below its middle
_CROSSED: Final = 20  # a place whose name would cross more ink than this goes unnamed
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


class _Area(NamedTuple):
    name: str
    side: Side
    centre: Hex
    hexes: Collection[Hex]


def xy(point: complex) -> tuple[float, float]:
    return round(point.real, 2), round(point.imag, 2)


def _line(points: Iterable[complex]) -> str:
    return "M" + "L".join(f"{point.real:.2f} {point.imag:.2f}" for point in points)


def shaded(waters: Waters, hexes: Iterable[Hex]) -> str:
    """A path that fills them."""
    corners = [rect(HEX / 3**0.5, n * pi / 3) for n in range(6)]
    return "".join(_line(waters.at(h) + corner for corner in corners) + "z" for h in sorted(hexes))


def _hexside(middle: complex, way: int, inset: float = 0) -> tuple[complex, complex]:
    """Its middle, and the step from there to its clockwise end."""
    outward = rect(1, (way - 1.5) * pi / 3)
    return middle + outward * (HEX / 2 - inset), outward * 1j * HEX / 12**0.5


def _bounds(waters: Waters, areas: list[_Area]) -> tuple[complex, complex]:
    points = [waters.at(place) for area in areas for place in area.hexes]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


class Chart:
    def __init__(self, words: Words, waters: Waters) -> None:
        self._words, self._battle, self._waters = words, words.battle, waters
        self._hexes = set(waters.hexes())
        self._room = Labels(waters.sea)
        self._labels: list[dict[str, Any]] = []
        self._lines: list[tuple[str, str, str]] = []  # look, side, path
        self._signs: list[dict[str, Any]] = []

    def drawn(self) -> dict[str, Any]:
        numbers = [(hex_number(h), self._waters.at(h)) for h in sorted(self._hexes)]
        for _, at in numbers:
            self._room.take(Room(at - _NUMBER_ABOVE * 1j, _NUMBER))
        coast = chart_of(self._battle.map)
        self._geography(coast["coast"])
        bases = [base for side in SIDES for base in self._bases(side)]
        areas = [area for side in SIDES for area in self._areas(side)]
        # The smallest have the fewest places for their names.
        for area in sorted(areas, key=lambda area: len(area.hexes)):
            self._badge(area)
        for name, side, at in bases:
            size = size_of(name, 3.6)
            room = self._room.best(size, at, 3.8, 5.5, 7.5) or self._led(size, side, at, 3.4)
            self._letter(name, side, 3.6, room)
        self._names(coast["places"])
        return {
            "sea": xy(self._waters.sea),
            "size": xy(self._waters.size),
            "focus": xy(self._waters.at(self._focus())),
            "core": [xy(corner) for corner in _bounds(self._waters, areas)],
            "track": self._waters.track,
            "foot": self._waters.foot,
            "lines": self._lines,
            "signs": self._signs,
            "numbers": [(number, xy(at)) for number, at in numbers],
            "number-above": _NUMBER_ABOVE,
            "labels": self._labels,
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
            self._room.ink(ring)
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
                    self._room.ink((middle - half, middle + half), _CROSSED + 1)
        self._lines += [
            ("coast", "", "".join(_line(ring) + "z" for ring in near)),
            ("land", "", shaded(self._waters, board.land & self._hexes)),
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
                self._room.ink(ends, 3)
                lines.append(_line(ends))
        self._lines.append((look, side, "".join(lines)))

    def _sign(self, sign: str, side: Side, place: Hex, offset: complex) -> complex:
        at = self._waters.at(place) + offset
        self._signs.append({"sign": sign, "side": side, "at": xy(at)})
        self._room.take(Room(at, _SIGN))
        return at

    def _letter(self, text: str, look: str, size: float, room: Room | None, side: str = "") -> None:
        if room:
            label = {"text": text, "look": look, "size": size, "side": side}
            self._labels.append(label | {"at": xy(room.middle), "room": xy(room.size)})

    def _led(self, size: complex, side: Side, point: complex, clear: float) -> Room | None:
        """The nearest room, however far, with a line to it from `clear` of the point."""
        gaps = range(int(HEX / 2), int(abs(self._waters.sea)), 3)
        if room := self._room.first(size, around(point, size, *gaps)):
            way = room.middle - point
            ends = point + way / abs(way) * clear, room.middle
            self._lines.append(("leader", side, _line(ends)))
        return room

    def _badge(self, area: _Area) -> None:
        """Inside the area, as near its middle as there is room."""
        middle, size = self._waters.at(area.centre), size_of(area.name, _BADGE) + _BADGE
        hexes = sorted(map(self._waters.at, sorted(area.hexes)), key=lambda at: abs(at - middle))
        inside = (at + down * 1j for at in hexes for down in _LINES)
        room = self._room.first(size, inside) or self._led(size, area.side, middle, 6)
        self._letter(area.name, "area", _BADGE, room, area.side)

    def _bases(self, side: Side) -> Iterator[tuple[str, Side, complex]]:
        """Draw them and their routes, and give their names to be lettered."""
        battle = self._battle
        for base in (base for base in battle.bases.values() if base.side is side):
            shared = any(b.hex == base.hex and b.side is not side for b in battle.bases.values())
            offset = (-3.4 if side is JAPAN else 3.4) * shared
            at = self._sign("runway" if base.airfield else "search", side, base.hex, offset)
            yield self._words.local(base.entry), side, at
        for route in (route for route in battle.routes.values() if route.side is side):
            start, end = (self._waters.at(h) for h in (battle.bases[route.base].hex, route.hex))
            way = (end - start) / (abs(end - start) or 1)
            tip = end - 8 * way
            barbs = (tip - way * (3 + 1.2j), tip, tip - way * (3 - 1.2j))
            self._room.ink((start, tip), 2)
            self._room.take(Room(tip - 1.5 * way, 3 + 3j))
            self._lines.append(("route", side, _line((start + 5 * way, tip))))
            self._lines.append(("arrow", side, _line(barbs) + "z"))

    def _areas(self, side: Side) -> Iterator[_Area]:
        """Outline them, and give them to be named."""
        battle, language, entry = self._battle, self._words.language, self._battle.scenario.of(side)
        inset = 0.45 if side is JAPAN else 1.0
        for number, zone in enumerate(entry.zones, 1):
            hexes: Collection[Hex] = set(battle.zones[side][zone.id])
            self._outline("zone", side, hexes, inset)
            name = say("kit.map.zone", language, number=number)
            yield _Area(name, side, battle.board.hexes[zone.centre], hexes)
        named: list[_Area] = []
        for number, objective in enumerate(entry.objectives, 1):
            if objective.kind not in ("land", "take", "station"):
                continue
            place = battle.board.hexes[objective.hex]
            if objective.kind == "station":
                hexes = ask_of_turn(battle, 1).station(objective)
                self._outline("station", side, hexes, inset + 1.2)
            else:
                hexes = {place}
                self._outline("beach", side, hexes, inset + 1.2)
            kind = "station" if objective.kind == "station" else "land"
            area = _Area(say(f"kit.map.{kind}", language, number=number), side, place, hexes)
            if area not in named:  # troops may land for two objectives in one hex
                named.append(area)
                yield area

    def _names(self, places: list[Place]) -> None:
        sea = self._waters.sea
        bases = [(self._words.local(b.entry), b.hex) for b in self._battle.bases.values()]
        for place in places:
            at = self._waters.point(place["x"], place["y"])
            if place["kind"] in _PLACES and 0 < at.real < sea.real and 0 < at.imag < sea.imag:
                name = str(place.get(f"name_{self._words.language}") or place["name"])
                if any(name == base and abs(at - self._waters.at(h)) < HEX for base, h in bases):
                    continue  # its base has named it
                look, size = _PLACES[place["kind"]]
                room = self._room.best(size_of(name, size), at, 0, 2, 4, 7, most=_CROSSED)
                self._letter(name, look, size, room)
