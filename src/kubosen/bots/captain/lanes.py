"""Markers advance on a broad front, each in a lane of its own beside the line of advance."""

from functools import lru_cache
from math import sqrt
from random import Random

from kubosen.bots.captain.almanac import Almanac
from kubosen.model.hexes import Hex, centre
from kubosen.model.terms import Side


class Abeam(dict[Hex, float]):
    """How far each hex lies to one side of the line from a side's haven to the front."""

    def __init__(self, almanac: Almanac, side: Side) -> None:
        self._front = x, y = centre(almanac.front(side))
        east, south = centre(almanac.aims[side].haven)
        length = sqrt((x - east) ** 2 + (y - south) ** 2) or 1.0
        self._across = (south - y) / length, (x - east) / length

    def __missing__(self, place: Hex) -> float:
        (x, y), (east, south) = centre(place), self._front
        self[place] = found = (x - east) * self._across[0] + (y - south) * self._across[1]
        return found


abeam = lru_cache(maxsize=64)(Abeam)


@lru_cache(maxsize=1024)
def lane(seed: int, marker: str) -> float:
    """Where a marker likes to sail all through one game, from -1 to 1, but not in the middle."""
    rng = Random(f"{seed} {marker}")
    return rng.choice((-1, 1)) * rng.uniform(1 / 3, 1)
