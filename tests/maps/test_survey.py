"""Maps of real seas: the land is where it is, and ships sail where they could."""

import math
import random
from functools import cache

import pytest

from kubosen.files.charts import chart_of
from kubosen.files.errors import FileError
from kubosen.files.map_text import map_text
from kubosen.files.maps import locate
from kubosen.files.parts import read_map
from kubosen.maps.box import Box, grid_over
from kubosen.maps.survey import make_map
from kubosen.maps.world import outline
from kubosen.model.hexes import Board, distance, hex_number
from kubosen.model.projection import Position, Projection

BOXES = {
    "midway": Box(34, 24, 172, -164),
    "visayas": Box(15, 7, 118, 128),
    "mediterranean": Box(44, 33, -10, 19),
    "fiji": Box(-14, -20, 175, -176),
    "bering": Box(65, 61, 175, -165),
}


@cache
def made(name):
    return make_map(BOXES[name])


def great_circle(a, b):
    """By the law of cosines, which is not how the product does it."""
    p, q, turn = math.radians(a[0]), math.radians(b[0]), math.radians(a[1] - b[1])
    cosine = math.sin(p) * math.sin(q) + math.cos(p) * math.cos(q) * math.cos(turn)
    return 60 * math.degrees(math.acos(min(1, cosine)))


def test_any_box_keeps_its_distances_and_its_corners_or_is_refused():
    rng, refused = random.Random(1), 0
    for _ in range(30):
        south, north = sorted(rng.uniform(-65, 65) for _ in range(2))
        west, width = rng.uniform(-180, 180), rng.uniform(1, 100)
        try:
            grid = grid_over(Box(north, south, west, (west + width + 180) % 360 - 180), "sea", 40)
        except FileError as error:
            assert "too large" in str(error) and (north - south > 35 or width > 60)
            refused += 1
            continue
        projection = Projection(grid)
        for _ in range(40):
            a, b = (Position(rng.uniform(south, north), west + rng.random() * width) for _ in "ab")
            miles = 40 * math.dist(projection.point(a), projection.point(b))
            assert miles == pytest.approx(great_circle(a, b), rel=0.08)
        for latitude in (north, south):
            for share in (0, 0.5, 1):
                locate(grid, f"{latitude:f} {(west + width * share + 180) % 360 - 180:f}")
    assert 0 < refused < 30  # both ways were tried


@pytest.mark.parametrize(
    ("box", "miles", "why"),
    [
        (Box(66, 60, 0, 10), 40, "within 65 degrees"),
        (Box(math.nan, 60, 0, 10), 40, "within 65 degrees"),
        (Box(24, 34, 0, 10), 40, "north edge, 24N, must be north"),
        (Box(34, 24, -170, 172), 40, "342 degrees.*right way round"),
        (Box(34, 24, 10, 10), 40, "too large"),
        (Box(60, -30, 120, -170), 40, r"too large.*out by up to \d+%"),
        (Box(34, 24, 172, -170), 2, "too large.*limit is 200 by 200"),
        (Box(34, 24, 172, -170), 0, "from 1 to 200 miles"),
        (Box(26, 24, 10, 12), 40, "no sea"),
    ],
)
def test_a_box_that_can_have_no_map_is_told_why(box, miles, why):
    with pytest.raises(FileError, match=why):
        make_map(box, "sea", miles)


@pytest.mark.parametrize(
    ("name", "position", "is_land"),
    [
        ("midway", "28.2N 177.4W", False),
        ("mediterranean", "40.4N 3.7W", True),
        ("mediterranean", "40.47N 17.22E", False),
        ("visayas", "7.8N 125E", True),
        ("fiji", "17.8S 178E", True),
        ("bering", "64.9N 175.5E", True),
        ("bering", "62N 178W", False),
    ],
)
def test_land_is_where_it_is(name, position, is_land):
    assert (hex_number(locate(made(name), position)) in made(name).land) == is_land


@pytest.mark.parametrize(
    ("name", "start", "end", "least", "most"),
    [
        pytest.param("midway", "30N 175E", "27N 172W", 0, 0, id="the date line"),
        pytest.param("mediterranean", "36N 7W", "36N 3.5W", 0, 0, id="Gibraltar"),
        pytest.param("mediterranean", "39N 15.2E", "37.4N 15.9E", 0, 1, id="Messina"),
        pytest.param("mediterranean", "41N 13E", "42.5N 15.5E", 8, 20, id="round Italy"),
        pytest.param("visayas", "13.2N 125.2E", "12.7N 122.8E", 0, 1, id="San Bernardino"),
        pytest.param("visayas", "10.6N 126.2E", "9.2N 124.3E", 0, 1, id="Surigao"),
        pytest.param("visayas", "10.4N 118.3E", "9.4N 119.4E", 1, 6, id="round Palawan"),
    ],
)
def test_ships_pass_the_straits_and_go_round_the_land(name, start, end, least, most):
    a, b = (locate(made(name), position) for position in (start, end))
    assert least <= Board(made(name)).voyages(a)[b] - distance(a, b) <= most


def test_every_atoll_is_drawn_and_named():
    chart = chart_of(made("midway"))
    atolls = {place["name"]: place for place in chart["places"] if place["kind"] == "atoll"}
    assert {"Midway", "Kure", "Pearl and Hermes Reef", "Laysan"} <= atolls.keys()
    for atoll in atolls.values():
        at = atoll["x"], atoll["y"]
        assert min(math.dist(at, point) for shore in chart["coast"] for point in shore) < 0.3
    degrees = [line["degrees"] for line in chart["meridians"]]
    assert degrees[degrees.index(179) :][:3] == [179, 180, -179]


@pytest.mark.parametrize("name", ["midway", "visayas"])
def test_a_map_reads_back_from_its_file(name, tmp_path):
    (tmp_path / "sea.toml").write_text(map_text(made(name)), encoding="utf-8")
    assert read_map(tmp_path / "sea.toml") == made(name)


def test_the_worlds_outline_is_small_and_has_midway():
    points = [point for ring in outline() for point in ring]
    assert len(points) < 60_000
    assert min(math.dist(point, (-177.4, 28.2)) for point in points) < 0.3
