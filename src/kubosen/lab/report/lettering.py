"""The words on a small map: its bases' names, and hex numbers round it and where it is busy."""

from collections import Counter
from math import ceil, sqrt
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from kubosen.files.errors import brief, printable
from kubosen.lab.printing import width_of
from kubosen.lab.report.canvas import COLOURS
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, centre, hex_at, hex_number

Window = tuple[tuple[float, float], tuple[float, float]]  # west to east, and north to south

_SIZE, _NAME_SIZE = 5.5, 7.0  # points
_DIGIT = 0.62 * _SIZE
_TICK_ROOM = 13  # points
_COLUMN = sqrt(3) / 2
_CALLED_OUT = 6  # busy hexes, on a map whose hexes are smaller than their numbers
_DARK = 0.6
_HALO = {"boxstyle": "round,pad=0.1", "color": COLOURS["paper"], "alpha": 0.7, "linewidth": 0}
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "zorder": 6, "in_layout": False}


class Box(NamedTuple):
    """By its middle, in hex widths."""

    x: float
    y: float
    wide: float
    high: float

    def meets(self, other: "Box") -> bool:
        across, down = 2 * abs(self.x - other.x), 2 * abs(self.y - other.y)
        return across < self.wide + other.wide and down < self.high + other.high

    def within(self, window: Window) -> bool:
        (west, east), (north, south) = window
        across, down = self.wide / 2, self.high / 2
        return west + across < self.x < east - across and north + down < self.y < south - down


def number_edges(axes: Axes, battle: Battle, window: Window, scale: float) -> None:
    """Columns along the foot and rows up the side. `scale` is in points to a hex."""
    (west, east), (north, south) = window
    columns = [n for n in range(battle.map.columns) if west < n * _COLUMN < east]
    rows = [n for n in range(battle.map.rows) if north < n + 0.25 < south]
    columns = [n for n in columns if (n + 1) % ceil(_TICK_ROOM / scale / _COLUMN) == 0]
    rows = [n for n in rows if (n + 1) % ceil(_TICK_ROOM / scale) == 0]
    axes.set_xticks([centre(hex_at(n, 0))[0] for n in columns], [f"{n + 1:02}" for n in columns])
    axes.set_yticks([n + 0.25 for n in rows], [f"{n + 1:02}" for n in rows])
    axes.tick_params(labelsize=6.5, length=2, pad=1.5)
    axes.grid(False)


def scale_bar(axes: Axes, battle: Battle, window: Window, scale: float) -> Box:
    (west, east), (north, south) = window
    hexes = 5 if east - west > 12 else 2
    x, y = west + (east - west) * 0.04, south - (south - north) * 0.04
    axes.plot((x, x + hexes), (y, y), "|-", color=COLOURS["ink"], linewidth=0.8, markersize=4)
    miles = f"{hexes} hexes, {hexes * battle.rules.pieces.hex_miles} miles"
    axes.annotate(miles, (x, y), (0, 5), textcoords="offset points", size=7.5)
    wide, high = len(miles) * 4.5 / scale, 16 / scale
    return Box(x + wide / 2, y - high / 3, wide, high)


def name_bases(
    axes: Axes, battle: Battle, busy: Counter[Hex], window: Window, scale: float, taken: list[Box]
) -> list[Box]:
    """Each name goes on the side of its base where it hides least. Returns all the room taken."""
    taken = list(taken)
    for base in battle.bases.values():
        (x, y), name = centre(base.hex), printable(brief(base.entry.name))
        if not Box(x, y, 0, 0).within(window):
            continue
        wide, high = width_of(name) * 0.58 * _NAME_SIZE / scale, 1.4 * _NAME_SIZE / scale
        across, down = 0.7 + wide / 2, 0.65 + high / 2
        ways = [(0, down), (0, -down), (-across, 0), (across, 0), (across, -down), (-across, -down)]
        boxes = [Box(x + east, y + south, wide, high) for east, south in ways]
        box = min(boxes, key=lambda box: _hidden(box, busy, taken, window))
        taken.append(box)
        label = axes.text(box.x, box.y, name, size=_NAME_SIZE, bbox=_HALO, **_CENTRED)
        label.set(clip_on=True)
    return taken


def _hidden(box: Box, busy: Counter[Hex], taken: list[Box], window: Window) -> tuple[int, ...]:
    shaded = sum(times for place, times in busy.items() if box.meets(Box(*centre(place), 0.9, 0.6)))
    return not box.within(window), any(map(box.meets, taken)), shaded


def number_busiest(
    axes: Axes, depths: dict[Hex, float], window: Window, scale: float, names: list[Box]
) -> None:
    """`depths` are the hexes' shades, from 0 to 1, the darkest first."""
    called_out: list[Box] = []
    for place, depth in depths.items():
        number = hex_number(place)
        box = Box(*centre(place), len(number) * _DIGIT / scale, _SIZE / scale)
        if not box.within(window) or any(map(box.meets, names + called_out)):
            continue
        if box.wide <= 1:
            ink = "white" if depth > _DARK else COLOURS["ink"]
            axes.text(box.x, box.y, number, size=_SIZE, color=ink, **_CENTRED)
        elif len(called_out) < _CALLED_OUT:
            axes.text(box.x, box.y, number, size=_SIZE + 0.5, bbox=_HALO, **_CENTRED)
            called_out.append(box._replace(wide=3 * box.wide, high=6 * box.high))
