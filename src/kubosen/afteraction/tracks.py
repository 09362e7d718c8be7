"""Every fleet's true course."""

from typing import NamedTuple

from msgspec import Struct

from kubosen.afteraction.phases import Phase
from kubosen.model.events import Moved
from kubosen.model.hexes import DIRECTIONS, Board, Hex, centre, distance
from kubosen.model.state import Marker
from kubosen.model.terms import SIDES, Side


class Fix(NamedTuple):
    hex: Hex
    turn: int  # 0 for a point that only takes the course around land


class FleetTrack(Struct):
    side: Side
    fleet: Marker  # as it was formed
    fixes: list[Fix]


def tracks_of(board: Board, phases: list[Phase]) -> list[FleetTrack]:
    """A marker that becomes a spare and is used again begins a new track."""
    tracks: list[FleetTrack] = []
    for side in SIDES:
        under_way: dict[str, FleetTrack] = {}
        for phase in phases:
            turn, markers = phase.after.turn, phase.after.forces[side].markers
            # By the events, since a fleet may close, fight and fall back all in one phase.
            for event in phase.events:
                if isinstance(event, Moved) and event.side is side:
                    marker = phase.marker(side, event.label)
                    if marker and marker.id in under_way:
                        _sail(board, under_way[marker.id].fixes, Fix(event.hex, turn))
            under_way = {name: track for name, track in under_way.items() if name in markers}
            for name, marker in markers.items():
                if not marker.dummy and name not in under_way:
                    under_way[name] = FleetTrack(side, marker, [Fix(marker.hex, turn)])
                    tracks.append(under_way[name])
    return tracks


def _sail(board: Board, fixes: list[Fix], goal: Fix) -> None:
    here = fixes[-1].hex
    open_sea = all(len(board.sailing.get(h, ())) == len(DIRECTIONS) for h in (here, goal.hex))
    if not open_sea and distance(here, goal.hex) > 1:
        left = board.voyages(goal.hex)
        while left.get(here, 0) > 1:
            ways = [there for there in board.sailing[here] if left[there] < left[here]]
            # Where ways are equal the sea is clear, and a straight line lies between them.
            if len(ways) > 1 and left[here] == 2:
                break
            here = min(ways, key=lambda way: _crow(way, goal.hex))
            fixes.append(Fix(here, 0))
    fixes.append(goal)


def _crow(a: Hex, b: Hex) -> float:
    return abs(complex(*centre(a)) - complex(*centre(b)))
