import pytest

from kubosen.files.errors import FileError
from kubosen.files.maps import locate, shipped_map
from kubosen.files.positions import position_of, read_position
from kubosen.model.hexes import Board, HexMap, hex_number

SOLOMONS = shipped_map("south-pacific")


@pytest.mark.parametrize(
    "text",
    [
        "28.2N 177.4W",
        "28.2n,177.4w",
        " 28.2° N, 177.4° W ",
        "28°12'N 177°24'W",
        "28°12′00″N 177°24′00″W",
        "28º 12’ N, 177º 24’ W",
        "28-12N 177-24W",
        "N28.2 W177.4",
        "177.4W 28.2N",
        "28,2N 177,4W",
        "28.2, -177.4",
        "28.2 −177.4",
        "28.2 north 177.4 west",
        "２８．２Ｎ　１７７．４Ｗ",
        "北緯28度12分 西経177度24分",
    ],
)
def test_a_position_is_read_as_people_write_it(text):
    assert read_position(text) == pytest.approx((28.2, -177.4))


@pytest.mark.parametrize(
    "text",
    ["", "2816", "28.2N", "28N 30N", "91N 10E", "28N 181W", "28 61N 10E", "-28S 10E", "1 " * 999],
)
def test_what_is_not_a_position_is_not_guessed_at(text):
    assert read_position(text) is None


def test_each_hex_is_found_at_its_own_centre():
    assert all(locate(SOLOMONS, position_of(SOLOMONS, h)) == h for h in Board(SOLOMONS).numbers)
    places = ("9.43S 160.05E", "4.2S 152.17E", "509")
    assert [hex_number(locate(SOLOMONS, text)) for text in places] == ["2816", "1509", "0509"]


@pytest.mark.parametrize(
    ("hex_map", "text", "why"),
    [
        (SOLOMONS, "9.4N 160E", "off the map, which runs from 1.07N 144.24E to"),
        (SOLOMONS, "Rabaul", "neither a hex nor a position"),
        (SOLOMONS, "9999", 'no hex "9999"'),
        (HexMap("strait", 5, 5), "9.4S 160E", "no latitude and longitude"),
    ],
)
def test_a_place_that_is_not_found_is_told_why(hex_map, text, why):
    with pytest.raises(FileError, match=why):
        locate(hex_map, text)
