"""Small samples of what `python -m scripts.balance` measures in full.

The bounds allow for the small samples: they catch a broken battle, not one a little off its mark.
"""

import pytest

from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.model.terms import JAPAN, SIDES
from scripts import balance
from scripts.balance import Bench, Outcome

every_battle = pytest.mark.parametrize(
    "bench", [Bench(read_battle(name), 5) for name in shipped_scenarios()], ids=shipped_scenarios()
)


@every_battle
def test_the_captain_beats_random_as_either_side(bench):
    for side in SIDES:
        assert bench.against("random", side, 5).count(0) >= 4


@every_battle
@pytest.mark.parametrize("player", ["Idle", "RunsAway"])
def test_a_side_that_does_nothing_or_keeps_away_loses(bench, player):
    assert [score for side in SIDES for score in bench.against(player, side, 3)].count(1) <= 1


@pytest.mark.parametrize("name", ["coral-sea", "santa-cruz", "savo-island"])
@pytest.mark.parametrize("player", ["LastTouch", "BackDoor"])
def test_touching_a_station_at_the_end_is_no_way_to_win(name, player):
    bench = Bench(read_battle(name), 5)
    assert [score for side in SIDES for score in bench.against(player, side, 3)].count(1) <= 1


@every_battle
def test_either_side_can_win_and_the_convoy_is_in_doubt(bench):
    games = bench.games("captain", "captain", 20)
    scores = bench.scores(games, JAPAN)
    assert min(scores.count(0), scores.count(1)) >= 3
    assert scores.count(0.5) <= 7
    if any(o.kind == "land" for o in bench.battle.scenario.japan.objectives):
        assert 4 <= sum(game.landed for game in games) <= 19
    if bench.battle.scenario.id == "eastern-solomons":
        assert sum(game.carriers_raided for game in games) >= 15


def test_tanaka_lands_if_nobody_stops_him():
    games = Bench(read_battle("eastern-solomons"), 5).games("captain", "Idle", 3)
    assert [game.landed for game in games] == [True] * 3


def test_the_measure_flags_a_lopsided_battle_and_idle_dummies(monkeypatch):
    monkeypatch.setattr(
        balance, "play", lambda _battle, *names: Outcome(500 + len(set(names)), *[True] * 4)
    )
    bench = Bench(read_battle("eastern-solomons"))
    missed = {
        name: [figure.name for figure in part(bench, 10) if not figure.met]
        for name, (part, _) in balance.PARTS.items()
    }
    assert {name: len(figures) for name, figures in missed.items()} == {
        "captains": 2,
        "dummies": 2,
        "tricks": len(balance.TRICKS),
        "ensign": 1,
        "random": 1,
    }
    assert all(name.endswith("as japan") for name in missed["tricks"])
