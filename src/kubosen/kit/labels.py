"""The words on the printed map, no one of which covers another. Lengths are in millimetres."""

from cmath import pi, rect
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from kubosen.afteraction.lettering import Lettering, text_width

_FINE: Final = 4  # the lettering's points to a millimetre
_LONGEST: Final = 46.0  # a name that is longer is set smaller
_AIR: Final = 0.3  # between two things
_WAYS: Final = [rect(1, n * pi / 6) for n in (0, 6, 9, 3, 11, 1, 7, 5, 10, 2, 8, 4)]


class Room(NamedTuple):
    """A rectangle."""

    middle: complex
    size: complex

    def meets(self, other: "Room") -> bool:
        apart, reach = self.middle - other.middle, (self.size + other.size) / 2
        return abs(apart.real) < reach.real + _AIR and abs(apart.imag) < reach.imag + _AIR


def size_of(text: str, height: float) -> complex:
    """The pages set the words smaller if they need more than this."""
    return complex(min(0.9 * text_width(text, height) + 0.8, _LONGEST), 1.1 * height)


def around(point: complex, size: complex, *gaps: float) -> Iterator[complex]:
    """The middles of a label at each of these gaps from a point, the nearest first."""
    for gap in gaps:
        for way in _WAYS if gap else [0j]:
            reach = 2 * max(abs(way.real), abs(way.imag)) or 1
            yield point + way * gap + complex(way.real * size.real, way.imag * size.imag) / reach


class Labels:
    """Words may cross a line if they must, but never other words or a sign."""

    def __init__(self, sea: complex) -> None:
        self._lines = Lettering(sea.real * _FINE, sea.imag * _FINE)
        self._taken: list[Room] = []

    def ink(self, line: Iterable[complex], weight: int = 1) -> None:
        self._lines.ink_line((point * _FINE for point in line), weight)

    def take(self, room: Room) -> None:
        self._taken.append(room)

    def first(self, size: complex, middles: Iterable[complex]) -> Room | None:
        """Take the first of these that is free."""
        rooms = (Room(middle, size) for middle in middles)
        for room in rooms:
            if self._cost(room) < float("inf") and not any(map(room.meets, self._taken)):
                self.take(room)
                return room
        return None

    def best(self, size: complex, point: complex, *gaps: float, most: float = 1e9) -> Room | None:
        """Take the free room near a point that has the fewest lines in it, if few enough."""

        def cost(middle: complex) -> float:
            return self._cost(Room(middle, size)) + 2 * abs(middle - point)

        middles = sorted(around(point, size, *gaps), key=cost)
        return self.first(size, (at for at in middles if self._cost(Room(at, size)) <= most))

    def _cost(self, room: Room) -> float:
        return self._lines.cost(room.middle * _FINE, room.size * _FINE)
