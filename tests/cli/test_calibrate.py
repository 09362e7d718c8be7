"""`kubosen calibrate`."""

import json
import sys

import pytest

from kubosen.cli import main
from kubosen.lab.calibration.run import shipped_tables


@pytest.fixture
def calibrate(monkeypatch, capsys):
    def calibrate(*words):
        monkeypatch.setattr(sys, "argv", ["kubosen", "calibrate", *map(str, words)])
        monkeypatch.setenv("COLUMNS", "80")
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return calibrate


@pytest.mark.parametrize(
    ("table", "first", "figures"),
    [
        ("air-strikes", "CS1", ["bomb_hits", "torpedo_hits", "attackers_lost", "cap_lost"]),
        ("surface-actions", "SA3", ["japan_sunk", "allied_sunk"]),
    ],
)
def test_json_has_a_mean_and_a_band_for_each_figure(calibrate, table, first, figures):
    path = shipped_tables()[table]
    status, out, _ = calibrate(path, "--trials", 5, "--seed", 3, "--json")
    (rows,) = json.loads(out).values()
    assert (status, rows[0]["id"], list(rows[0])) == (0, first, ["id", *figures])
    assert len(rows) == len(path.read_text(encoding="utf-8").splitlines()) - 1
    assert {tuple(row[name]) for row in rows for name in figures} == {("mean", "p5", "p95")}
    assert calibrate(table, "--trials", 5, "--seed", 3, "--json")[1] == out


@pytest.mark.parametrize("table", shipped_tables())
def test_people_get_the_rows_and_the_fit(calibrate, table):
    status, out, _ = calibrate(table, "--trials", 3)
    assert status == 0
    assert "Game against record" in out


def test_a_designers_rules_are_used_and_his_names_stay_text(calibrate, tmp_path):
    table, rules = tmp_path / "mine.csv", tmp_path / "rules.toml"
    table.write_text("id,attacker,dive_bombers,target_ships\n[/b]\x1b,us,30,AV:1\n")
    rules.write_text("[raid]\ndive.us = [6]\nsky = [0, 0, 0, 0, 0, 0]\n")
    _, out, _ = calibrate(table, "--rules", rules, "--trials", 3)
    assert "[/b]\\x1b" in out
    assert "(10-10)" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["missing.csv"], "missing.csv"), (["ship-damage", "--trials", 0], "trials")],
)
def test_a_mistake_gets_a_message_and_status_2(calibrate, words, cause):
    status, out, error = calibrate(*words)
    assert (status, out) == (2, "")
    assert cause in error
