from random import Random

import pytest

from kubosen import Game


@pytest.mark.parametrize("scenario", ["eastern-solomons", "savo-island"])
def test_orders_listed_piece_by_piece_are_those_listed_afresh(scenario):
    game, rng = Game.new(scenario, seed=4), Random(4)
    while not game.over:
        listed = game.legal_actions()
        assert listed == game.clone().legal_actions()
        action = rng.choice(listed)
        game.play(action)
        if action.verb in ("cap", "split", "orders") and rng.random() < 0.1:
            game.legal_actions()
            game.undo()
            assert game.legal_actions() == listed
