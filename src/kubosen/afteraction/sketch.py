"""A decision's small chart, as shapes for its template: what was known, and the orders."""

from cmath import phase as angle_of
from collections import defaultdict
from math import degrees
from typing import Any, Final

from kubosen.afteraction.counsel import Counsel
from kubosen.afteraction.orders_told import Stroke
from kubosen.afteraction.sheet import NARROW, Sheet, xy
from kubosen.model.hexes import Hex, distance

_NEAR_HEXES: Final = 7  # an enemy marker this near to an order is kept in sight
_COUNTER, _ACROSS = 19, 2  # pixels, and counters in a row of a stack


class Sketch:
    def __init__(self, told: Counsel) -> None:
        view = told.view
        ends = [place for stroke, _ in told.strokes for place in (stroke.origin, stroke.hex)]
        ends = ends or [marker.hex for marker in view.own.markers.values()]
        near = [
            marker.hex
            for marker in view.enemy.markers
            if any(distance(marker.hex, end) <= _NEAR_HEXES for end in ends)
        ]
        sheet = self._sheet = Sheet(view.battle, ends + near, NARROW)
        self.width, self.height = sheet.width, sheet.height
        self.land = "".join(f"M{'L'.join(map(xy, ring))}Z" for ring in sheet.shores())
        self.bases = [(base.side, sheet.at(base.hex)) for base in view.battle.bases.values()]
        self.strokes = [self._stroke(*each) for each in dict.fromkeys(told.strokes)]
        stacks: defaultdict[Hex, list[tuple[str, str]]] = defaultdict(list)
        for own in view.own.markers.values():
            stacks[own.hex].append((f"{view.side} {'dummy' * own.dummy}", own.label))
        for seen in view.enemy.markers:
            look = f"{view.enemy.side} {'unknown' * (not seen.contact)}"
            stacks[seen.hex].append((look, seen.label))
        self.counters = [
            (look, label, sheet.at(place) + _in_stack(n, len(stack)))
            for place, stack in stacks.items()
            for n, (look, label) in enumerate(stack)
        ]

    def _stroke(self, stroke: Stroke, better: bool) -> dict[str, Any]:
        start, end = self._sheet.at(stroke.origin), self._sheet.at(stroke.hex)
        drawn = {"kind": stroke.kind, "better": better, "at": end}
        if start == end:
            return drawn | {"path": None}
        # Flights are bowed, each list's its own way, so that neither hides the other.
        bow = 0 if stroke.kind == "course" else 0.12j if better else -0.12j
        bend = (start + end) / 2 - (end - start) * bow
        way = (end - bend) / abs(end - bend)
        end -= way * (5 if stroke.kind == "course" else _COUNTER)
        head = f"translate({xy(end)}) rotate({degrees(angle_of(way)):.0f})"
        return drawn | {"path": f"M{xy(start)}Q{xy(bend)} {xy(end)}", "head": head}


def _in_stack(n: int, count: int) -> complex:
    across = min(count, _ACROSS if count <= _ACROSS**2 else _ACROSS + 1)
    rows = -(-count // across)
    return complex(n % across - (across - 1) / 2, n // across - (rows - 1) / 2) * (_COUNTER - 3)
