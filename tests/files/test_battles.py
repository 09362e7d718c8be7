from pathlib import Path

import pytest
from msgspec.structs import replace

from kubosen.files import limits
from kubosen.files.battles import (
    battle_from_bytes,
    checked_battle,
    read_battle,
    shipped_scenarios,
)
from kubosen.files.errors import FileError
from kubosen.model.battle import piece_id
from kubosen.model.terms import SIDES

SAMPLE = Path(__file__).parent / "samples/scenario-1.toml"


def test_the_battles_are_shipped_with_the_eastern_solomons_first():
    first, *others = shipped_scenarios()
    assert first == "eastern-solomons"
    assert set(others) == {
        "coral-sea",
        "guadalcanal",
        "midway",
        "philippine-sea",
        "santa-cruz",
        "savo-island",
    }


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_battle_is_sound_and_complete(name):
    battle = read_battle(name, advice=True)
    scenario = battle.scenario
    assert scenario.id == name
    assert scenario.turns <= 18
    assert all((scenario.name_ja, scenario.summary_ja, scenario.history, scenario.history_ja))
    assert all(card.entry.name_ja for card in (*battle.ships.values(), *battle.bases.values()))
    assert shipped_scenarios()[name].stat().st_size * 10 <= limits.MOST_BYTES
    for side in SIDES:
        entry = scenario.of(side)
        assert entry.briefing and entry.briefing_ja
        for ship in entry.history.sunk + entry.history.damaged:
            assert battle.ships[piece_id(ship)].side is side
        assert sum(len(fleet.ships) for fleet in entry.fleets) * 10 <= limits.MOST_SHIPS
        assert len(battle.labels[side]) * 10 <= limits.MOST_MARKERS
        assert sum(unit.side is side for unit in battle.units.values()) * 10 <= limits.MOST_UNITS


def test_tanakas_convoy_has_about_two_turns_to_spare():
    battle = read_battle("eastern-solomons")
    [convoy] = [f for f in battle.scenario.japan.fleets if any(ship.loads for ship in f.ships)]
    voyages = battle.board.voyages(battle.bases["henderson-field"].hex)
    hexes = sorted(voyages[place] for place in battle.zones["japan"][convoy.zone])
    unloaded = hexes[len(hexes) // 2] + max(ship.loads for ship in convoy.ships) - 1
    assert 1 <= battle.scenario.turns - unloaded <= 3
    assert battle.is_night(1)


def test_an_edited_file_is_read_again(tmp_path):
    for turns in (6, 7):
        text = SAMPLE.read_text("utf-8").replace("turns = 6", f"turns = {turns}")
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        assert read_battle(str(tmp_path / "mine.toml")).scenario.turns == turns


@pytest.mark.parametrize(
    ("name", "said"),
    [("coral-see", 'Did you mean "coral-sea"'), ("no.toml", "no such file"), ("a\0b.toml", "read")],
)
def test_a_wrong_name_is_refused_in_words(name, said):
    with pytest.raises(FileError, match=said):
        read_battle(name)


def test_an_upload_takes_rules_and_options():
    battle = battle_from_bytes(SAMPLE.read_bytes(), b"strikes.range = 4", {"blind_strikes": False})
    assert battle.scenario.id == "skirmish"
    assert (battle.rules.strikes.range, battle.rules.options.blind_strikes) == (4, False)
    assert battle_from_bytes("coral-sea", None, {}) is read_battle("coral-sea")
    with pytest.raises(FileError, match='Did you mean "blind_strikes"'):
        battle_from_bytes("coral-sea", None, {"blind": False, "blind_strike": False})


def test_an_upload_never_reads_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sea.toml").write_text('id = "sea"\ncolumns = 40\nrows = 20')
    with pytest.raises(FileError, match="no scenario called"):
        battle_from_bytes(str(SAMPLE), None, {})
    with pytest.raises(FileError, match="did not come with it"):
        battle_from_bytes(SAMPLE.read_bytes().replace(b"south-pacific", b"sea.toml"), None, {})


def test_parts_from_anywhere_are_checked():
    battle = read_battle(SAMPLE)
    scenario, rules, hex_map = battle.scenario, battle.rules, battle.map
    assert checked_battle(scenario, rules, hex_map).scenario == scenario
    for parts, said in [
        ((replace(scenario, turns=0), rules, hex_map), "scenario: turns"),
        ((replace(scenario, us=scenario.japan), rules, hex_map), "already in"),
        ((scenario, replace(rules, aircraft={}), hex_map), "no aircraft"),
        ((scenario, rules, replace(hex_map, rows=10**6)), "map: rows"),
        ((scenario, rules, replace(hex_map, land=("9999",))), "map: land"),
    ]:
        with pytest.raises(FileError, match=said):
            checked_battle(*parts)
