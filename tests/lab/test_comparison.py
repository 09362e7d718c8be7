import json
from pathlib import Path
from random import Random

import pytest

from kubosen.lab.comparison import Comparison
from kubosen.lab.outcome import MEASURES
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
