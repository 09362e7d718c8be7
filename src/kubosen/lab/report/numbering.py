"""The hexes' numbers on a small map: round its edges, and in as many busy hexes as have room."""

from collections import Counter
from math import ceil, sqrt

from matplotlib.axes import Axes

from kubosen.lab.report.canvas import COLOURS
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, centre, hex_at, hex_number

Point = tuple[float, float]
_SIZE = 6.0  # points
_DIGIT = 0.62 * _SIZE
_TICK_ROOM = 13  # points
_COLUMN = sqrt(3) / 2
_CALLED_OUT = 6  # busy hexes, on a map whose hexes are smaller than their numbers


def number_edges(axes: Axes, battle: Battle, window: tuple[Point, Point], scale: float) -> None:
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


def number_busiest(
    axes: Axes, counts: Counter[Hex], window: tuple[Point, Point], scale: float
) -> None:
    (west, east), (north, south) = window
    halo = {"boxstyle": "round,pad=0.08", "color": COLOURS["paper"], "alpha": 0.8, "linewidth": 0}
    taken: list[Point] = []
    for place, _ in counts.most_common():
        (x, y), number = centre(place), hex_number(place)
        wide, high = len(number) * _DIGIT / scale, 1.3 * _SIZE / scale
        if wide > 1 and len(taken) == _CALLED_OUT:
            return
        inside = west < x - wide / 2 and x + wide / 2 < east and north + high < y < south - high
        if inside and all(abs(x - a) > wide or abs(y - b) > high for a, b in taken):
            taken.append((x, y))
            text = axes.text(x, y, number, ha="center", va="center", size=_SIZE, bbox=halo)
            text.set(zorder=7, in_layout=False)
