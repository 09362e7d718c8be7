"""The numbers that a chance battle is drawn from. Their file explains them."""

from datetime import datetime
from functools import cache
from typing import Final

from msgspec import Struct, toml

from kubosen.files.errors import DATA

USUAL_SIZE: Final = "medium"
MOST_SEED: Final = 999_999_999

Span = tuple[int, int]


class Size(Struct, frozen=True):
    carriers: dict[str, list[int]]
    light: Span
    screen: dict[str, Span]
    surface: dict[str, Span]
    transports: int
    dummies: int
    on_station: int
    decisive: int
    most_par: int


class Airfield(Struct, frozen=True):
    flak: int
    launch: int
    closes_at: int
    most_damage: int
    air: dict[str, dict[str, int]]


class Recipe(Struct, frozen=True):
    first_day: datetime
    days: int
    turns: int
    marginal: int
    spares: int
    apart: Span
    japan_from: int
    zone_radius: int
    station_radius: int
    open_sea: float
    island_hexes: int
    convoy_hexes: int
    points: dict[str, int]
    airfield: Airfield
    sizes: dict[str, Size]
    classes: dict[str, dict[str, tuple[str, ...]]]


@cache
def recipe() -> Recipe:
    return toml.decode((DATA / "workshop/chance.toml").read_bytes(), type=Recipe)
