"""Chance battles. `scripts/fit_chance.py` measures how fair they are."""

import tomllib

import pytest
from msgspec.structs import replace

from kubosen.files.battles import battle_from_bytes, read_battle
from kubosen.files.errors import FileError
from kubosen.files.maps import charted_map, shipped_maps
from kubosen.model.hexes import HexMap, centre, distance
from kubosen.model.terms import SIDES
from kubosen.workshop.chance.battle import chance_battle, drawn
from kubosen.workshop.chance.par import traits, weights
from kubosen.workshop.chance.recipe import recipe


def checked(text, folder):
    (folder / "battle.toml").write_text(text, "utf-8")
    return read_battle(folder / "battle.toml", advice=True)


@pytest.mark.parametrize("size", recipe().sizes)
def test_fifty_seeds_pass_check_and_are_various_and_even_handed(size, tmp_path):
    texts = [chance_battle(seed, size) for seed in range(51, 101)]
    battles = [checked(text, tmp_path) for text in texts]
    for battle in battles:
        scenario, hexes = battle.scenario, battle.board.hexes
        sides = [scenario.of(side) for side in SIDES]
        assert sides[0].objectives[0] == sides[1].objectives[0]
        station = hexes[sides[0].objectives[0].hex]
        assert len({distance(hexes[side.zones[0].centre], station) for side in sides}) == 1
        japan, us = (centre(hexes[side.zones[0].centre]) for side in sides)
        assert sum(japan) < sum(us) + 2  # to the north-west, within the rounding of a hex
        assert abs(scenario.victory.par) <= recipe().sizes[size].most_par
        assert scenario.name_ja and all(side.briefing_ja for side in sides)
    assert {battle.map.id for battle in battles} == set(shipped_maps())
    aims = {
        (side, o.kind) for b in battles for side in SIDES for o in b.scenario.of(side).objectives
    }
    assert aims == {(side, kind) for side in SIDES for kind in ("station", "land", "stop", "close")}
    assert len({frozenset(battle.ships) for battle in battles}) == 50
    found = {key for text in texts for key in +traits(tomllib.loads(text), size)}
    assert all(found <= fitted.keys() for fitted in weights().values())
    assert chance_battle(51, size.upper()) == texts[0]


def test_it_has_a_par_of_its_own_for_the_advanced_rules():
    text = chance_battle(7, "medium")
    victory = tomllib.loads(text)["victory"]
    played = battle_from_bytes(text.encode(), "advanced", {}).scenario.victory
    assert played.par == victory["par_under"]["advanced"] != victory["par"]


def test_a_map_of_ones_own_goes_in_the_file_and_a_shipped_one_by_its_name():
    own = HexMap("south-pacific", 24, 20)
    assert battle_from_bytes(chance_battle(3, "small", own).encode(), None, {}).map == own
    text = chance_battle(3, "small", charted_map("central-pacific"))
    assert tomllib.loads(text)["map"] == "central-pacific"


@pytest.mark.parametrize(
    ("name", "kind", "called"),
    [
        ("New Hebrides", "island group", "the New Hebrides"),
        ("Louisiade Archipelago", "island group", "the Louisiade Archipelago"),
        ("Stewart Islands", "atoll", "the Stewart Islands"),
        ("Gardner Pinnacles", "atoll", "the Gardner Pinnacles"),
        ("Palau", "island group", "Palau"),
        ("Flores", "island", "Flores"),
    ],
)
def test_only_a_name_for_many_islands_takes_the_article(name, kind, called):
    sea = charted_map("south-pacific")
    places = tuple(replace(place, name=name, kind=kind) for place in sea.places)
    assert drawn(7, "large", replace(sea, places=places), 1)["name"] == f"Off {called}, no. 7"


def test_a_sea_with_no_room_and_an_unknown_size_are_refused():
    with pytest.raises(FileError, match="no room"):
        chance_battle(1, "small", HexMap("pond", 9, 9))
    with pytest.raises(FileError, match='Did you mean "large"'):
        chance_battle(1, "larg")
