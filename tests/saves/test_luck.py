import pytest

from kubosen.rules.dice import Throw
from kubosen.saves.luck import luck
from tests.support.brawl import brawl, finished


def test_luck_is_successes_against_their_chances():
    game = finished("savo-island")
    game.history = game.history.copy()
    game.history.throws = [
        Throw("1/1/japan/attack/A", [(6, 1, 3), (6, 2, 3), (6, 3, 3), (6, 3, 3)]),
        Throw("1/1/us/contact/A", [(6, 4, 3)]),
        Throw("1/1/us/flak/A", [(6, 4, 6), (6, 4, 0)]),  # no luck in a certainty
        Throw("1/1/us/chit/", [(4, 1, None)]),
        Throw("1/1/japan/initiative/", [(6, 1, 3)]),
    ]
    japan, us = luck(game).values()
    assert japan.pop("groups")["bombing"] == japan
    assert japan == {"rolls": 4, "made": 4, "expected": 2, "sigmas": 2, "percentile": 98}
    assert (us["rolls"], us["made"], us["sigmas"], us["percentile"]) == (1, 0, -1, 16)


def test_shelling_an_airfield_is_no_surface_battle():
    game = finished("savo-island")
    game.history = game.history.copy()
    game.history.throws = [Throw("1/1/japan/bombard/henderson", [(6, 1, 3)])]
    groups = luck(game)["japan"]["groups"]
    assert (groups["bombing"]["rolls"], groups["surface"]["rolls"]) == (1, 0)


def test_loaded_dice_show():
    *_, game = brawl("savo-island", script={"japan/gunnery": [1], "us/gunnery": [6]})
    found = luck(game)
    assert found["japan"]["groups"]["surface"]["sigmas"] > 2
    assert found["us"]["groups"]["surface"]["sigmas"] < 0


def test_luck_is_secret_until_the_end():
    with pytest.raises(ValueError, match="secret"):
        luck(next(brawl()))
