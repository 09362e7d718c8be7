"""The part of the map that a battle needs, and how it falls on sheets of paper."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import Any, Final, NamedTuple

from kubosen.kit.order import HEX, MARGIN, PAPERS, Order, Unprintable
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, centre, column_row, hex_at
from kubosen.model.terms import SIDES, SPEEDS
from kubosen.rules.position import ask_of_turn

MOST_SHEETS: Final = 9
OVERLAP: Final = 6.0
HEADING: Final = 6.0  # above each tile
RIM: Final = 3.0
BOX: Final = 20.0  # of a track
_SEA_ROOM: Final = 3  # hexes beyond the zones and objectives, if the sheets allow
_MOST_ROOM: Final = 7  # more would only spend ink
# The panel of tracks: at the side, its height without the turn track, and its greatest;
_PANEL: Final = 250.0
_TALLEST_PANEL: Final = 480.0
# and at the foot, the width of its title and key, and its height without the turn track.
_FOOT: Final = complex(200, 42)
_PHASES: Final = 7
_HOMEWARD: Final = {"west": (-1, 0), "north": (0, -1), "east": (1, 0), "south": (0, 1)}

Spot = tuple[int, int, int]  # a column and a row, and the room that is wanted round them


class Tiling(NamedTuple):
    across: int
    down: int
    landscape: bool
    width: float  # of the map that one sheet shows
    height: float

    @property
    def sheets(self) -> int:
        return self.across * self.down


class Waters(NamedTuple):
    """The outermost columns and rows, counted from 0. The tracks lie east, or at the foot."""

    west: int
    north: int
    east: int
    south: int
    turns: int
    foot: bool = False

    def hexes(self) -> list[Hex]:
        rows = range(self.north, self.south + 1)
        return [hex_at(column, row) for column in range(self.west, self.east + 1) for row in rows]

    def point(self, x: float, y: float) -> complex:
        """From hex widths on the whole map to millimetres on the printed one."""
        corner = complex(self.west * 3**0.5 / 2 - 3**-0.5, self.north - 0.5)
        return (complex(x, y) - corner) * HEX + complex(RIM, RIM)

    def at(self, place: Hex) -> complex:
        return self.point(*centre(place))

    @property
    def sea(self) -> complex:
        """The size of the chart with its rim."""
        return self.point(self.east * 3**0.5 / 2 + 3**-0.5, self.south + 1) + complex(RIM, RIM)

    @property
    def track(self) -> int:
        """The boxes in a row of the turn track."""
        if self.foot:
            return max(_PHASES, int((self.sea.real - _FOOT.real) // BOX))
        return max(3, ceil(self.turns / ((_TALLEST_PANEL - _PANEL) // BOX)))

    @property
    def size(self) -> complex:
        sea, wide, tall = self.sea, BOX * self.track, BOX * ceil(self.turns / self.track)
        if self.foot:
            return complex(max(sea.real, _FOOT.real + wide), sea.imag + _FOOT.imag + tall)
        return complex(sea.real + wide + RIM, max(sea.imag, _PANEL + tall))

    def tiling(self, order: Order) -> Tiling:
        short, long = PAPERS[order.paper]
        ways = []
        for wide, tall in ((short, long), (long, short)):
            width, height = wide - 2 * MARGIN, tall - 2 * MARGIN - HEADING
            across = ceil((self.size.real - OVERLAP) / (width - OVERLAP))
            down = ceil((self.size.imag - OVERLAP) / (height - OVERLAP))
            ways.append(Tiling(across, down, wide > tall, width, height))
        return min(ways, key=lambda way: way.sheets)


def waters_of(battle: Battle, order: Order) -> Waters:
    """Every base, zone and objective, with sea room and each side's way home.

    If the sheets cannot hold that, less of each. Then whatever else fills the sheets.
    """
    sailed = [column_row(place) for place in _sailed(battle)]
    bases = [column_row(base.hex) for base in battle.bases.values()]
    for share, room in (*product((1, 0.5, 0), range(_SEA_ROOM, 0, -1)), (0, 0)):
        spots = [(*at, room) for at in sailed] + [(*at, min(room, 1)) for at in bases]
        waters = _round(battle, [*spots, *_ways_home(battle, share)])
        waters = min(waters, waters._replace(foot=True), key=lambda w: w.tiling(order).sheets)
        if waters.tiling(order).sheets <= MOST_SHEETS:
            return _filled(battle, order, waters, _round(battle, [(*at, 0) for at in sailed]))
    raise Unprintable(
        "map",
        order.language,
        columns=waters.east - waters.west + 1,
        rows=waters.south - waters.north + 1,
        turns=waters.turns,
        sheets=waters.tiling(order).sheets,
        most=MOST_SHEETS,
    )


def _sailed(battle: Battle) -> list[Hex]:
    hexes = [route.hex for route in battle.routes.values()]
    for side in SIDES:
        hexes += [place for zone in battle.zones[side].values() for place in zone]
        for objective in battle.scenario.of(side).objectives:
            if objective.kind == "station":
                hexes += ask_of_turn(battle, 1).station(objective)
            elif objective.hex:
                hexes.append(battle.board.hexes[objective.hex])
    return hexes


def _ways_home(battle: Battle, share: float) -> Iterator[Spot]:
    """Where fleets get to that run for their own edge from the second turn on."""
    pace = ask_of_turn(battle, 1).pace(SPEEDS[0])
    run = int(share * pace * (battle.scenario.turns - 1))
    for side in SIDES:
        east, south = _HOMEWARD[battle.scenario.of(side).edge]
        for column, row in (column_row(h) for zone in battle.zones[side].values() for h in zone):
            yield column + east * run, row + south * run, 0


def _round(battle: Battle, spots: list[Spot]) -> Waters:
    return Waters(
        max(0, min(column - room for column, _, room in spots)),
        max(0, min(row - room for _, row, room in spots)),
        min(battle.map.columns - 1, max(column + room for column, _, room in spots)),
        min(battle.map.rows - 1, max(row + room for _, row, room in spots)),
        battle.scenario.turns,
    )


def _filled(battle: Battle, order: Order, waters: Waters, core: Waters) -> Waters:
    """Widen the edge that is nearest to the action, for as long as it takes no more paper."""
    sheets, limits = (
        waters.tiling(order).sheets,
        (0, 0, battle.map.columns - 1, battle.map.rows - 1),
    )
    while True:
        for edge in sorted(range(4), key=lambda edge: abs(waters[edge] - core[edge])):
            moved: dict[str, Any] = {Waters._fields[edge]: waters[edge] + (-1, 1)[edge > 1]}
            wider = waters._replace(**moved)
            wanted = waters[edge] != limits[edge] and abs(waters[edge] - core[edge]) < _MOST_ROOM
            if wanted and wider.tiling(order).sheets <= sheets:
                waters = wider
                break
        else:
            return waters
