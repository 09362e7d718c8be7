"""Rule 1.10: choosing a scenario's what-ifs, and mistakes in the pieces that they bring in."""

import pytest

from kubosen import FileError, Game
from kubosen.files.battles import read_battle, shipped_scenarios, with_what_ifs
from kubosen.model.terms import Side
from tests.support.cases import EVERYTHING


def chosen(*ids):
    return with_what_ifs(read_battle(EVERYTHING), ids)


def test_1_10_a_what_if_brings_pieces_in_and_leaves_others_out():
    none, both = chosen(), chosen("Wasp", "mended")
    assert ("wasp" in none.ships, "wasp" in both.ships) == (False, True)
    assert [b.ships["ryujo"].entry.damage for b in (none, both)] == [2, 0]


def test_par_moves_with_the_choice_and_moves_back():
    choices = [("wasp",), (), ("mended",), ("wasp", "mended")]
    assert [chosen(*ids).scenario.victory.par for ids in choices] == [0, 10, 13, 3]
    assert with_what_ifs(chosen("mended"), ["wasp"]).scenario == read_battle(EVERYTHING).scenario


def test_the_choice_is_saved_with_the_game(tmp_path):
    Game.new(EVERYTHING, seed=1, what_ifs=["mended"]).save(tmp_path / "game.kubosen")
    view = Game.load(tmp_path / "game.kubosen").view("japan")
    assert (view.battle.scenario.chosen, view.own.ships["ryujo"].damage) == (("mended",), 0)


def test_a_briefing_has_only_the_pieces_that_are_in_the_battle():
    briefing = Game.new(EVERYTHING, what_ifs=[]).view("us").briefing()
    assert [fleet["name"] for fleet in briefing["scenario"]["us"]["fleets"]] == ["Task Force 11"]


def test_an_unknown_what_if_is_answered_with_the_right_one():
    with pytest.raises(FileError, match=r'no what-if "wsap"\. Did you mean "wasp"'):
        Game.new(EVERYTHING, what_ifs=["wsap"])


@pytest.mark.parametrize("name", shipped_scenarios())
def test_each_shipped_battle_has_one_or_two_in_both_languages_and_none_is_chosen(name):
    scenario = read_battle(name).scenario
    assert (len(scenario.what_ifs) in (1, 2), scenario.chosen) == (True, ())
    for what_if in scenario.what_ifs:
        assert all((what_if.name_ja, what_if.summary, what_if.summary_ja))
        other = scenario.choosing([what_if.id])
        assert [other.of(side) for side in Side] != [scenario.of(side) for side in Side]


def test_under_the_first_edition_a_battle_keeps_the_newer_aircraft_that_it_flies(tmp_path):
    rules = read_battle(broken(tmp_path, '"F4F"', '"F2A"'), "first-edition").rules
    assert (rules.aircraft["F2A"].quality, "SB2U" in rules.aircraft) == (-1, False)


def broken(folder, old, new):
    path = folder / "mine.toml"
    path.write_text(EVERYTHING.read_text("utf-8").replace(old, new, 1), "utf-8")
    return path


def test_a_mistake_is_reported_once_and_where_it_stands_in_the_file(tmp_path):
    path = broken(tmp_path, '"Tone", type = "CA"', '"Tone", type = "ZZ"')
    with pytest.raises(FileError, match=r"^[^\n]*fleets\[Cover\]\.ships\[Tone\]\.type[^\n]*$"):
        read_battle(path, advice=True)


def test_a_mistake_that_only_a_what_if_brings_is_found_by_check_and_on_choosing(tmp_path):
    path = broken(tmp_path, 'unless = "mended", ', "")
    for attempt in (
        lambda: read_battle(path, advice=True),
        lambda: Game.new(path, what_ifs=["mended"]),
    ):
        with pytest.raises(FileError, match='"Ryujo" is already in'):
            attempt()
    assert "ryujo" in read_battle(path).ships
