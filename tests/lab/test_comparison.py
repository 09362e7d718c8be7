import json
import re
from pathlib import Path
from random import Random

import pytest

from kubosen.files.battles import read_battle
from kubosen.lab.comparison import Comparison
from kubosen.lab.outcome import MEASURES
from kubosen.lab.variants import differences, with_value
from tests.support.cases import EVERYTHING
from tests.support.lab import RANDOM, outcome

FEW = (*RANDOM, "--jobs", 1, "--games")


def test_a_ruleset_compared_with_itself_finds_nothing(kubosen):
    Path("a.toml").write_text("[strikes]\nrange = 4")
    words = ("compare", "short.toml", "a.toml", "a.toml", *FEW, 4)
    second = json.loads(kubosen(*words, "--json")[1])["variants"][1]
    assert (second["games_that_differ"], second["real"]) == (0, [])
    assert {change["verdict"] for change in second["changes"].values()} == {"same"}
    assert "Nothing changed" in kubosen(*words)[1]


def test_a_rule_that_changes_play_is_found_and_named(kubosen):
    Path("dark.toml").write_text("[pieces]\ndawn = 12")
    out = kubosen("compare", "short.toml", "standard", "dark.toml", *FEW, 16)[1]
    assert "pieces.dawn: 6 -> 12" in out
    (line,) = [line for line in out.splitlines() if line.startswith("CAP units")]
    assert line.split()[4] == "0.00"
    assert line.endswith("real")


def test_a_sweep_plays_each_value_as_simulate_would(kubosen):
    words = ("sweep", "short.toml", "pieces.dawn", "6,12,5", *FEW, 3)
    variants = json.loads(kubosen(*words, "--json")[1])["variants"]
    alone = json.loads(kubosen("simulate", "short.toml", *FEW, 3, "--json")[1])
    assert [(v["name"], v["games_that_differ"]) for v in variants] == [
        ("6", 0),
        ("12", 3),
        ("5", 0),
    ]
    assert variants[0]["means"] == alone["means"]
    assert "From 6 to 5: Nothing changed" in kubosen(*words)[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("strikes.range", "4"), "two or more values"),
        (("strikes.rang", "4", "5"), "range"),
        (("strikes.range", "4", "far"), "far"),
        (("victory.parr", "4", "5"), '"par"'),
        (("victory.air_stp", "4", "5"), "air_step"),
        (("us.zones.mian.radius", "1", "2"), '"main"'),
        (("us.zones.9.radius", "1", "2"), "numbered from 1"),
        (("turns", "2", "0"), "turns"),
        (("map", "a", "b"), "cannot change the map"),
    ],
)
def test_a_bad_sweep_is_refused(kubosen, words, message):
    status, out, errors = kubosen("sweep", "short.toml", *words)
    assert (status, out) == (2, "")
    assert message in errors


def verdicts(rng, shift=0, variants=3):
    study = Comparison("abc"[:variants], [None] * variants, 1, 40)
    for _ in range(40):
        luck = rng.randint(-100, 100)
        played = []
        for n in range(variants):
            noise = {key: rng.randint(0, 9) for key in MEASURES if key != "margin"}
            played.append(outcome(luck + rng.randint(-5, 5) + shift * n, **noise))
        study.fold(played)
    return [change for changes in study.changes().values() for change in changes]


def test_noise_is_seldom_called_real_however_many_things_are_compared():
    rng = Random(1)
    runs = [{change.verdict for change in verdicts(rng)} for _ in range(200)]
    assert sum("real" in run for run in runs) <= 10
    assert sum("maybe" in run for run in runs) > 100


def test_pairing_finds_a_shift_far_smaller_than_the_luck():
    (margin,) = [c for c in verdicts(Random(1), shift=5, variants=2) if c.measure == "margin"]
    assert margin.verdict == "real"
    assert 2 < margin.by.interval[0] < 5 < margin.by.interval[1] < 8


def test_a_sweep_takes_negative_values_but_no_unknown_option(kubosen):
    out = kubosen("sweep", "short.toml", "raid.sky.4", "-1", "-2", *FEW, 1, "--json")[1]
    assert [variant["name"] for variant in json.loads(out)["variants"]] == ["-1", "-2"]
    status, _, errors = kubosen("sweep", "short.toml", "raid.sky.4", 0, 1, "--game", 1)
    assert status == 2 and "No such option: --game" in errors


def test_two_scenarios_are_compared_and_their_differences_named(kubosen):
    text = Path("short.toml").read_text(encoding="utf-8")
    text = re.sub(
        r"(?m)^par = .*", "par = 500", re.sub(r'.*name = "Chikuma".*\n', "", text, count=1)
    )
    Path("b.toml").write_text(text, encoding="utf-8")
    status, out, errors = kubosen("compare", "short.toml", "b.toml", *FEW, 2)
    assert status == 0, errors
    keys = [line.strip() for line in out.splitlines() if " -> " in line]
    assert any(re.fullmatch(r"victory.par: \S+ -> 500", key) for key in keys)
    assert sum("ships.chikuma: {...} -> unset" in key for key in keys) == 1 and len(keys) <= 3
    assert "2 of 2 games came out differently" in out
    assert kubosen("compare", "short.toml", "standard", "standard", "--rules", "standard")[0] == 2


def test_a_sweep_of_par_moves_the_margin_by_just_that(kubosen):
    out = kubosen("sweep", "short.toml", "victory.par", -20, 30, *FEW, 2, "--json")[1]
    changes = json.loads(out)["variants"][1]["changes"]
    assert changes["margin"]["value"] == -50
    assert changes["japan_points"]["verdict"] == "same"


@pytest.mark.parametrize(
    ("key", "value", "line"),
    [
        ("turns", "9", "turns"),
        ("us.zones[Main].radius", "1", "us.zones.main.radius"),
        ("us.bases.Henderson Field.flak", "9", "us.bases.henderson-field.flak"),
        ("japan.objectives.1.points", "5", "japan.objectives.1.points"),
        ("Victory.PAR", "77", "victory.par"),
        ("victory.air_step", "7", "victory.air_step"),
    ],
)
def test_a_key_changes_one_value_of_the_scenario_or_the_rules(key, value, line):
    battle = read_battle("eastern-solomons")
    (changed,) = differences(battle, with_value(battle, key, value))
    assert changed.startswith(line) and changed.endswith(f"-> {value}")


def test_a_sweep_takes_a_position_for_a_hex():
    moved = with_value(read_battle("eastern-solomons"), "us.zones.main.centre", "9.4S 160E")
    assert moved.scenario.us.zones[0].centre in ("2816", "2716")


def test_what_ifs_are_chosen_by_the_option_and_by_a_sweep(kubosen):
    usual, chosen = (
        json.loads(kubosen("simulate", EVERYTHING, *FEW, 2, "--json", *more)[1])
        for more in ((), ("--what-if", "mended"))
    )
    swept = json.loads(
        kubosen("sweep", EVERYTHING, "what-if", "wasp", "mended", *FEW, 2, "--json")[1]
    )
    assert chosen["what_ifs"] == ["mended"] and usual["means"] != chosen["means"]
    assert [each["means"] for each in swept["variants"]] == [usual["means"], chosen["means"]]
    assert with_value(read_battle(EVERYTHING), "what-if", "none").scenario.chosen == ()
    assert kubosen("simulate", EVERYTHING, "--what-if", "squid")[0] == 2
