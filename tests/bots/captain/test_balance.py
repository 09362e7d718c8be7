"""Small samples of what `kubosen balance` measures in full.

The bounds allow for the small samples: they catch a broken battle, not one a little off its mark.
"""

import pytest

from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.lab.balance.trial import against_the_captain, trial_of
from kubosen.lab.pairing import play
from kubosen.lab.par import score
from kubosen.model.terms import JAPAN, SIDES, US


def games(battle, player, side, count):
    pairing = against_the_captain(read_battle(battle), player, side)
    return [trial_of(play(pairing, 5, number)) for number in range(count)]


def scores(battle, player, side, count):
    levels = read_battle(battle).scenario.victory
    return [score(game.lead, levels, side) for game in games(battle, player, side, count)]


every_battle = pytest.mark.parametrize("name", shipped_scenarios())


@every_battle
def test_the_captain_beats_random_as_either_side(name):
    for side in SIDES:
        assert scores(name, "random", side, 5).count(0) >= 4


@every_battle
@pytest.mark.parametrize("player", ["Idle", "RunsAway"])
def test_a_side_that_does_nothing_or_keeps_away_loses(name, player):
    assert [each for side in SIDES for each in scores(name, player, side, 3)].count(1) <= 1


@pytest.mark.parametrize("name", ["coral-sea", "santa-cruz", "savo-island"])
@pytest.mark.parametrize("player", ["LastTouch", "BackDoor"])
def test_touching_a_station_at_the_end_is_no_way_to_win(name, player):
    assert [each for side in SIDES for each in scores(name, player, side, 3)].count(1) <= 1


@every_battle
def test_either_side_can_win_and_the_convoy_is_in_doubt(name):
    scenario, played = read_battle(name).scenario, games(name, "captain", JAPAN, 20)
    results = [score(game.lead, scenario.victory) for game in played]
    assert min(results.count(0), results.count(1)) >= 3
    assert results.count(0.5) <= 7
    if by_the_load := any(o.kind == "land" for o in scenario.of(JAPAN).objectives):
        assert 4 <= sum(JAPAN in game.landed for game in played) <= 19
    for aim in [aim for aim in played[0].points if aim.kind == "take"]:
        # Where each load scores too, the base is a prize for a convoy that is left alone.
        assert (1 if by_the_load else 4) <= sum(game.points[aim] > 0 for game in played) <= 18
    if name == "eastern-solomons":
        assert sum(game.carriers_raided for game in played) >= 15


def test_tanaka_lands_if_nobody_stops_him():
    assert [game.landed for game in games("eastern-solomons", "Idle", US, 3)] == [{JAPAN}] * 3
