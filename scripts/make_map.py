"""Make the South Pacific map and its chart from the real coastline.

    python scripts/make_map.py            write both files into src/kubosen/data/maps/
    python scripts/make_map.py 9.3S 163E  print the number of the hex at a position

A hex that an island cuts in two keeps one piece of water, and a hexside is open only where the
kept pieces meet. So no chain of moves can cross land.
"""

import csv
import json
import math
import sys
import textwrap
from pathlib import Path

import shapely
from shapely import Point, Polygon

from kubosen.model.hexes import DIRECTIONS, Hex, centre, hex_at, hex_number

MAP = "south-pacific"
SOURCES = Path(__file__).parent / "data"
MAPS = Path(__file__).parent.parent / "src/kubosen/data/maps"

WEST, SOUTH, EAST, NORTH = 144, -20, 171, 1
HEXES_PER_DEGREE = 60 / 40
# East-west distances are true at Guadalcanal's latitude.
SHRINK = math.cos(math.radians(9.5))
# Where the box's north-west corner lies, in hex widths. This puts Ironbottom Sound in one hex with
# Henderson Field, and runs chains of hexes down The Slot and through the straits.
OFFSET = (-0.35, 0.1)
LEAST_WATER = 0.2  # of a hex, or it is land
LEAST_CHANNEL = 0.03  # of a hex's width: a little over a mile
# These places' hexes are sea, and keep the water nearest to them.
HARBOURS = (
    "Lunga Point",
    "Rabaul",
    "Kavieng",
    "Buka",
    "Shortland",
    "Lae",
    "Port Moresby",
    "Milne Bay",
    "Cairns",
    "Townsville",
    "Espiritu Santo",
)
ON_THE_LINE = 1e-6


def project(lon: float, lat: float) -> tuple[float, float]:
    x = (lon - WEST) * HEXES_PER_DEGREE * SHRINK
    return x + OFFSET[0], (NORTH - lat) * HEXES_PER_DEGREE + OFFSET[1]


def grid_size() -> tuple[int, int]:
    x, y = project(EAST, SOUTH)
    return int(x / (3**0.5 / 2) + 0.5) + 1, int(y) + 1


def grid() -> list[Hex]:
    columns, rows = grid_size()
    return [hex_at(column, row) for column in range(columns) for row in range(rows)]


def hex_of(lon: float, lat: float) -> Hex:
    point = project(lon, lat)
    return min(grid(), key=lambda place: math.dist(centre(place), point))


def outline(place: Hex) -> Polygon:
    x, y = centre(place)
    corners = (math.radians(degrees) for degrees in range(0, 360, 60))
    return Polygon([(x + math.cos(a) / 3**0.5, y + math.sin(a) / 3**0.5) for a in corners])


def read_coast() -> list[Polygon]:
    features = json.loads((SOURCES / "coastline.geojson").read_bytes())["features"]
    rings = (feature["geometry"]["coordinates"][0] for feature in features)
    return [Polygon([project(*point) for point in ring]) for ring in rings]


def read_places() -> list[dict[str, str]]:
    with (SOURCES / "places.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row for row in rows if SOUTH <= float(row["lat"]) <= NORTH]


def position(place: dict[str, str]) -> tuple[float, float]:
    return float(place["lon"]), float(place["lat"])


def kept_water() -> dict[Hex, shapely.Geometry]:
    """The one piece of water that each sea hex stands for."""
    land = shapely.union_all(shapely.make_valid(read_coast()))
    # Nothing is known beyond the box, so water there must not lead round a continent.
    known = shapely.box(*project(WEST, NORTH), *project(EAST, SOUTH))
    sea = known.difference(land)
    harbours = {
        hex_of(*position(place)): Point(project(*position(place)))
        for place in read_places()
        if place["name"] in HARBOURS
    }
    water = {}
    for place in grid():
        shape = outline(place)
        pieces = list(shapely.get_parts(shape.intersection(sea)))
        largest = max(pieces, key=shapely.area)
        if place in harbours:
            water[place] = min(pieces, key=harbours[place].distance)
        elif not shape.intersects(land):
            water[place] = shape
        elif largest.area >= LEAST_WATER * shape.area:
            water[place] = largest
    return water


def meet(a: shapely.Geometry, b: shapely.Geometry) -> bool:
    shared = shapely.intersection(shapely.boundary(a), shapely.buffer(b, ON_THE_LINE))
    return bool(shared.length >= LEAST_CHANNEL)


def survey() -> tuple[list[Hex], list[tuple[Hex, Hex]]]:
    """The land hexes and the closed hexsides. Water cut off from the ocean counts as land."""
    water = kept_water()
    sides = [(a, a + step) for a in water for step in DIRECTIONS if a + step in water]
    closed = {(a, b) for a, b in sides if a < b and not meet(water[a], water[b])}
    ocean = {hex_of(164, -3)}
    while reached := {
        b
        for a, b in sides
        if a in ocean and b not in ocean and (min(a, b), max(a, b)) not in closed
    }:
        ocean |= reached
    land = [place for place in grid() if place not in ocean]
    return land, sorted((a, b) for a, b in closed if a in ocean and b in ocean)


def map_text() -> str:
    def listed(items: list[str]) -> str:
        lines = textwrap.wrap(" ".join(f"{item}," for item in items), 92)
        return "[\n" + "".join(f"    {line}\n" for line in lines).replace('","', '", "') + "]"

    land, closed = survey()
    columns, rows = grid_size()
    hexes = listed([f'"{hex_number(place)}"' for place in land])
    sides = listed([f'["{hex_number(a)}","{hex_number(b)}"]' for a, b in closed])
    return (
        "# Made by scripts/make_map.py from Natural Earth's coastline (public domain).\n"
        f'id = "{MAP}"\ncolumns = {columns}\nrows = {rows}\nland = {hexes}\n'
        f"# Hexsides that no ship can cross.\nclosed = {sides}\n"
    )


def chart_text() -> str:
    def point(lon: float, lat: float) -> dict[str, float]:
        return {axis: round(at, 3) for axis, at in zip("xy", project(lon, lat), strict=True)}

    chart = {
        "coast": [
            [[round(x, 3), round(y, 3)] for x, y in island.exterior.coords[:-1]]
            for island in read_coast()
        ],
        "places": [
            {key: place[key] for key in ("name", "name_ja", "kind")} | point(*position(place))
            for place in read_places()
        ],
        "meridians": [{"degrees": d, "x": point(d, 0)["x"]} for d in range(WEST, EAST + 1)],
        "parallels": [{"degrees": d, "y": point(0, d)["y"]} for d in range(SOUTH, NORTH + 1)],
    }
    return json.dumps(chart, ensure_ascii=False, separators=(",", ":")) + "\n"


def degrees(text: str) -> float:
    number = float(text.upper().rstrip("NSE"))
    return -number if text.upper().endswith("S") else number


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(hex_number(hex_of(degrees(sys.argv[2]), degrees(sys.argv[1]))))
    else:
        (MAPS / f"{MAP}.toml").write_text(map_text(), encoding="utf-8")
        (MAPS / f"{MAP}.chart.json").write_text(chart_text(), encoding="utf-8")
