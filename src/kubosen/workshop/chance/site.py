"""Where a chance battle is fought. Neither side has farther to sail than the other."""

import math
from random import Random
from typing import Final, NamedTuple

from kubosen.model.hexes import (
    Board,
    Hex,
    HexMap,
    Place,
    board_of,
    centre,
    distance,
    hex_at,
    hex_under,
    within,
)
from kubosen.workshop.chance.recipe import recipe

_TRIES: Final = 400
_ISLANDS: Final = ("island", "atoll")


class Site(NamedTuple):
    """`starts` and `convoys` have Japan's first. Without an `island` there are no convoys."""

    station: Hex
    starts: tuple[Hex, Hex]
    island: Place | None
    convoys: tuple[Hex, ...]


def hex_of(place: Place) -> Hex:
    return hex_at(*hex_under(place.x, place.y))


def find_site(hex_map: HexMap, by_island: bool, rng: Random) -> Site | None:
    board, plan = board_of(hex_map), recipe()
    sea = list(board.sailing)
    islands = [it for it in hex_map.places if it.kind in _ISLANDS and hex_of(it) in board.sailing]
    if not (islands if by_island else sea):
        return None
    for _ in range(_TRIES):
        bearing, apart = rng.uniform(0, math.tau), rng.randint(*plan.apart)
        island = rng.choice(islands) if by_island else None
        # The island lies to one side of the line between the fleets.
        station = (
            _towards(hex_of(island), bearing + math.tau / 4, plan.island_hexes)
            if island
            else rng.choice(sea)
        )
        ahead = _towards(station, bearing, apart)
        starts = ahead, 2 * station - ahead
        if math.cos(bearing - math.radians(plan.japan_from)) < 0:
            starts = starts[1], starts[0]
        if not _is_open(board, station, starts):
            continue
        if not island:
            return Site(station, starts, None, ())
        if convoys := _convoys(board, hex_of(island), starts):
            return Site(station, starts, island, convoys)
    return None


def edge_behind(start: Hex, station: Hex) -> str:
    east, south = (a - b for a, b in zip(centre(start), centre(station), strict=True))
    if abs(east) >= abs(south):
        return "east" if east > 0 else "west"
    return "south" if south > 0 else "north"


def _towards(here: Hex, bearing: float, hexes: int) -> Hex:
    x, y = centre(here)
    aim = x + hexes * math.sin(bearing), y - hexes * math.cos(bearing)
    ring = sorted(here + step for step in within(hexes) - within(hexes - 1))
    return min(ring, key=lambda there: round(math.dist(centre(there), aim), 6))


def _sea_share(board: Board, middle: Hex, radius: int) -> float:
    return sum(middle + step in board.sailing for step in within(radius)) / len(within(radius))


def _is_open(board: Board, station: Hex, starts: tuple[Hex, Hex]) -> bool:
    plan = recipe()
    if station not in board.sailing or any(
        _sea_share(board, start, plan.zone_radius + 1) < 1 for start in starts
    ):
        return False
    if _sea_share(board, station, plan.station_radius) < plan.open_sea:
        return False
    voyages = board.voyages(station)
    return all(voyages.get(start) == distance(start, station) for start in starts)


def _convoys(board: Board, beach: Hex, starts: tuple[Hex, Hex]) -> tuple[Hex, ...]:
    """For each side, the hex nearest its fleets from which a convoy is in time."""
    voyages = board.voyages(beach)
    if any(voyages.get(start) != distance(start, beach) for start in starts):
        return ()
    if abs(voyages[starts[0]] - voyages[starts[1]]) > 1:
        return ()
    ring = [place for place, hexes in voyages.items() if hexes == recipe().convoy_hexes]
    nearest = [sorted(ring, key=lambda place: distance(place, start))[:1] for start in starts]
    return tuple(place for each in nearest for place in each)
