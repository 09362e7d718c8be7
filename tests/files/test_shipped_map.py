"""The shipped map keeps its hexes, and ships sail where they did."""

from hashlib import sha256

import pytest

from kubosen.files.maps import shipped_map
from kubosen.model.hexes import Board, distance

BOARD = Board(shipped_map("south-pacific"))


def test_its_hexes_never_change():
    it = shipped_map("south-pacific")
    hexes = repr((it.columns, it.rows, it.land, it.closed))
    assert sha256(hexes.encode()).hexdigest()[:16] == "027d6b1278b6d3a4"


def detour(start, end):
    a, b = BOARD.hexes[start], BOARD.hexes[end]
    return BOARD.voyages(b)[a] - distance(a, b)


@pytest.mark.parametrize(
    ("start", "end"),
    [
        pytest.param("2113", "2816", id="The Slot"),
        pytest.param("2810", "2816", id="Henderson Field from the north"),
        pytest.param("2815", "3017", id="Indispensable Strait"),
        pytest.param("1418", "1421", id="Jomard Passage"),
        pytest.param("1509", "2113", id="Rabaul to Shortland"),
    ],
)
def test_a_passage_can_be_sailed_straight(start, end):
    assert detour(start, end) == 0


@pytest.mark.parametrize(
    ("start", "end"),
    [
        pytest.param("2817", "2816", id="Guadalcanal from the south"),
        pytest.param("2717", "2816", id="Guadalcanal from the south-west"),
        pytest.param("2917", "3016", id="Malaita"),
        pytest.param("2613", "2614", id="Santa Isabel"),
        pytest.param("2011", "2012", id="Bougainville"),
        pytest.param("1110", "1113", id="New Britain"),
        pytest.param("0815", "0616", id="New Guinea"),
    ],
)
def test_no_fleet_crosses_a_large_island(start, end):
    assert detour(start, end) > 0


def test_all_the_sea_is_one():
    assert BOARD.voyages(BOARD.hexes["2816"]).keys() == BOARD.sailing.keys()
