import json
import os
from random import Random

import pytest

from kubosen import FileError, Game
from kubosen.files.battles import scenario_path, shipped_scenarios
from kubosen.model.hexes import hex_number
from kubosen.model.terms import JAPAN, US
from kubosen.rules import steps
from kubosen.saves.file import dumps, loads
from tests.support.brawl import brawl, brawling_order, finished, first


def whole(umpire):
    dice = umpire.table.dice
    position = repr((umpire.view(JAPAN).to_dict(), umpire.view(US).to_dict()))
    return umpire.table.state, umpire.shown, umpire.pending, umpire.history, dice.key, position


@pytest.mark.parametrize("scenario", shipped_scenarios())
def test_a_game_loads_as_it_was_saved(scenario):
    for count, umpire in enumerate(brawl(scenario)):
        if count % 97 == 0 or umpire.result:
            data = dumps(umpire)
            again = loads(data).umpire
            assert whole(again) == whole(umpire)
            assert dumps(again) == data


def test_a_game_reloaded_again_and_again_ends_the_same():
    umpire, rng = next(brawl("savo-island")), Random(1)
    while umpire.to_move:
        umpire.play(brawling_order(umpire, rng))
        umpire = loads(dumps(umpire)).umpire
    assert whole(umpire) == whole(finished("savo-island"))


def test_undo_works_after_loading():
    umpire = first(lambda u: len(u.pending) == 3 and u.shown.step == "fleet")
    again = loads(dumps(umpire)).umpire
    for _ in range(3):
        assert again.undo() == umpire.undo()
        assert whole(again) == whole(umpire)
    assert not again.can_undo(again.to_move)


def test_undo_drops_pending_orders_that_no_longer_apply():
    save = json.loads(dumps(first(lambda u: len(u.pending) == 3)))
    save["head"]["pending"][0] = "move nobody nowhere"
    umpire = loads(json.dumps(save).encode()).umpire
    umpire.undo()
    assert (umpire.table.state, umpire.pending) == (umpire.shown, [])


def test_opening_runs_no_rule(monkeypatch):
    data = dumps(first(lambda u: u.pending and u.shown.turn == 3))
    monkeypatch.setattr(steps, "apply", None)
    assert loads(data).umpire.shown.turn == 3


def test_hexes_are_chart_numbers():
    umpire = finished()
    found = set()

    def note(record):
        if "columns" not in record:  # a map's origin is on the globe
            found.update(record[key] for key in ("hex", "origin", "wreck") if key in record)
        return record

    json.loads(dumps(umpire), object_hook=note)
    assert found <= umpire.battle.board.hexes.keys()
    assert {hex_number(m.hex) for m in umpire.shown.forces[US].markers.values()} <= found


def test_a_save_survives_an_editor_and_a_json_tool():
    umpire = first(lambda u: u.shown.turn == 3)
    text = json.dumps(json.loads(dumps(umpire)), sort_keys=True, indent=2).replace("\n", "\r\n")
    again = loads(text.encode("utf-8-sig")).umpire
    assert again.view(again.to_move).actions == umpire.view(umpire.to_move).actions
    assert whole(again) == whole(umpire)


def test_the_players_and_a_script_are_kept():
    umpire = next(brawl(script={"initiative": [6, 1]}))
    saved = loads(dumps(umpire, {JAPAN: "human", US: "captain"}))
    assert saved.players == {"japan": "human", "us": "captain"}
    assert saved.umpire.table.dice.script == {"initiative": (6, 1)}


def test_a_game_keeps_the_scenario_that_it_began_with(tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_bytes(scenario_path("savo-island").read_bytes())
    game = Game.new(mine, seed=1)
    game.save(tmp_path / "空母 戦.json")
    mine.unlink()
    assert Game.load(str(tmp_path / "空母 戦.json")).legal_actions() == game.legal_actions()


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch, call):
    def full(*_):
        raise OSError(28, "No space left on device")

    path, game = tmp_path / "game.json", Game.new("savo-island", seed=1)
    game.save(path)
    old = path.read_bytes()
    game.play("end")
    monkeypatch.setattr(os, call, full)
    with pytest.raises(FileError, match="No space left on device"):
        game.save(path)
    assert path.read_bytes() == old
    assert list(tmp_path.iterdir()) == [path]


def test_saving_keeps_a_link_and_the_old_files_permissions(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(mode=0o600)
    link.symlink_to(real)
    Game.new("savo-island", seed=1).save(link)
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
    assert Game.load(real).to_move == "japan"


@pytest.mark.parametrize("name", ["", "no/such/folder.json", "nul\0.json", "x" * 5000])
def test_a_path_that_cannot_be_used_gets_a_message(tmp_path, name):
    with pytest.raises(FileError, match="could not be written"):
        Game.new("savo-island", seed=1).save(tmp_path / name)
    with pytest.raises(FileError):
        Game.load(tmp_path / name)
