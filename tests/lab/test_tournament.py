import json

import pytest

from kubosen.files.battles import read_battle
from kubosen.lab.pairing import Entrant
from kubosen.lab.tournament import Tournament
from tests.support.lab import outcome

IDLE = "tests.support.lab:Idle"


def test_a_draw_is_half_and_each_result_goes_to_the_bot_that_had_that_side():
    players = [Entrant(name, None) for name in ("weak", "strong")]
    study = Tournament([read_battle("savo-island")], players, 1, 4, 60)
    assert [pairing.japan.name for pairing in study.batch.pairings] == ["weak", "strong"]
    study.fold([outcome(-9), outcome(9)])
    study.fold([outcome(9), outcome(0)])
    best, worst = study.to_dict()["standings"]
    assert (best["bot"], best["won"], best["drawn"], best["lost"]) == ("strong", 2, 1, 1)
    assert [best[key]["value"] for key in ("score", "as_japan", "as_us")] == [0.625, 0.75, 0.5]
    assert worst["score"]["value"] == 0.375
    assert best["lead"]["value"] == -worst["lead"]["value"] == (9 + 9 - 9 + 0) / 4
    assert worst["score"]["high"] == pytest.approx(1 - best["score"]["low"], abs=1e-5)


def test_every_pair_plays_every_scenario_from_both_sides(kubosen):
    words = ("tournament", "random", IDLE, "captain", "--games", 2, "--jobs", 1)
    words += ("--scenario", "short.toml")
    found = json.loads(kubosen(*words, "--scenario", "savo-island", "--json")[1])
    assert found["games"] == 12
    assert [pair["won"] + pair["drawn"] + pair["lost"] for pair in found["pairs"]] == [4, 4, 4]
    assert sum(entry["score"]["value"] for entry in found["standings"]) == pytest.approx(1.5)
    out = kubosen(*words)[1]
    assert "2 games for each pair" in out
    assert out.count(IDLE) == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("random",), "two or more bots"),
        (("random", "random"), "each named once"),
        (("random", "captain", "--games", 3), "must be even"),
    ],
)
def test_a_bad_tournament_is_refused(kubosen, words, message):
    status, _, errors = kubosen("tournament", *words)
    assert status == 2
    assert message in errors
