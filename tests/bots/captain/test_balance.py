"""Small samples of what `python -m scripts.balance` measures in full.

The bounds allow for the small samples: they catch a broken battle, not one a little off its mark.
"""

import pytest

from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.model.terms import ENEMY, JAPAN, SIDES, US
from scripts.balance import Outcome, against, batch, fairness, sparring

SEED = 5
every_battle = pytest.mark.parametrize(
    "battle", [read_battle(name) for name in shipped_scenarios()], ids=list(shipped_scenarios())
)


@every_battle
def test_the_captain_beats_random_as_either_side(battle):
    for side in SIDES:
        games = against(battle, "random", side, 5, SEED)
        assert sum(game.winner(battle) is ENEMY[side] for game in games) >= 4


@every_battle
@pytest.mark.parametrize("player", ["idle", "runs-away"])
def test_a_side_that_does_nothing_or_runs_away_loses(battle, player):
    games = [(side, game) for side in SIDES for game in against(battle, player, side, 3, SEED)]
    assert sum(game.winner(battle) is side for side, game in games) <= 1


@every_battle
def test_either_side_can_win_and_the_convoy_is_in_doubt(battle):
    games = batch(battle, "captain", "captain", 20, SEED)
    winners = [game.winner(battle) for game in games]
    assert min(winners.count(JAPAN), winners.count(US)) >= 3
    assert winners.count(None) <= 7
    if any(o.kind == "land" for o in battle.scenario.japan.objectives):
        assert 4 <= sum(game.landed[JAPAN] > 0 for game in games) <= 18
    if battle.scenario.id == "eastern-solomons":
        assert sum(game.raid_in_strength for game in games) >= 15


def test_tanaka_lands_everything_if_nobody_stops_him():
    games = against(read_battle("eastern-solomons"), "idle", US, 3, SEED)
    assert [game.landed[JAPAN] for game in games] == [6, 6, 6]


def test_the_measure_flags_a_lopsided_battle():
    battle = read_battle("eastern-solomons")
    walkovers = [Outcome(500, {JAPAN: 6, US: 0}, JAPAN, False)] * 10
    assert [figure.met for figure in fairness(battle, walkovers)].count(False) == 4
    assert not sparring(battle, "idle", JAPAN, walkovers).met
    assert not sparring(battle, "random", JAPAN, walkovers).met
    assert sparring(battle, "random", US, walkovers).met
