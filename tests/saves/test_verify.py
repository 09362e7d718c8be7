from random import Random

import pytest
from msgspec.structs import replace

from kubosen.model.actions import parse_action
from kubosen.model.events import ChitDrawn, Raid
from kubosen.model.terms import CHITS, ENEMY, JAPAN, US
from kubosen.rules.dice import Dice
from kubosen.saves.file import dumps, loads
from kubosen.saves.verify import Unverified, verify
from tests.support.brawl import brawl, finished, first


def fresh(scenario="eastern-solomons"):
    return loads(dumps(finished(scenario))).umpire


def failure(game, *fingerprint):
    with pytest.raises(Unverified) as caught:
        verify(game, *fingerprint)
    return caught.value.reason


def test_a_true_game_passes_with_every_chit_counted():
    game = fresh()
    tally = verify(game, game.fingerprint.upper())
    assert tally.chits == game.battle.scenario.turns * len(CHITS) * 2
    assert tally.rolls > 500


@pytest.mark.parametrize("side", [JAPAN, US])
def test_a_resigned_game_passes(side):
    game = first(lambda u: u.pending and u.shown.turn == 2)
    game.resign(side)
    assert verify(loads(dumps(game)).umpire).orders == len(game.history.orders)


def test_any_altered_roll_fails():
    game = fresh("savo-island")
    for throw in game.history.throws:
        faces, value, need = true = throw.rolls[-1]
        throw.rolls[-1] = faces, value % faces + 1, need
        assert failure(game) == "roll"
        throw.rolls[-1] = true


def test_a_roll_that_is_left_out_or_given_another_number_fails():
    game = fresh()
    throw = next(t for t in game.history.throws if "/contact/" in t.place)
    faces, value, need = throw.rolls[0]
    throw.rolls[0] = faces, value, need + 1
    assert failure(game) == "rolls"
    game.history.throws.remove(throw)
    assert failure(game) == "rolls"


@pytest.mark.parametrize(
    ("kind", "alter"),
    [
        (ChitDrawn, lambda event: replace(event, chit=CHITS[CHITS.index(event.chit) - 1])),
        (Raid, lambda event: replace(event, attackers_lost=event.attackers_lost + 1)),
    ],
)
def test_an_altered_chit_or_event_fails(kind, alter):
    game = fresh()
    events = game.history.events
    index = next(n for n, event in enumerate(events) if isinstance(event, kind))
    events[index] = alter(events[index])
    assert failure(game) == "event"


def test_an_order_that_is_changed_dropped_or_given_to_the_other_side_fails():
    game, rng = fresh("savo-island"), Random(1)
    true = game.history.orders
    telling = [n for n, (_, action) in enumerate(true) if action.verb in ("move", "search", "end")]
    for index in rng.sample(telling, 15):
        side, action = true[index]
        for others in ([], [(ENEMY[side], action)], [(side, parse_action("move F1 0101"))]):
            game.history.orders = true[:index] + others + true[index + 1 :]
            assert failure(game) in ("order", "rolls", "event", "position")


def test_an_altered_result_fails_even_if_it_is_altered_everywhere():
    game = fresh()
    result = replace(game.result, margin=game.result.margin + 1)
    game.shown.result = game.history.snapshots[-1].result = result
    game.history.events[-1] = replace(game.history.events[-1], result=result)
    assert failure(loads(dumps(game)).umpire) == "event"


def test_an_altered_snapshot_fails():
    game = fresh()
    game.history.snapshots[7].forces[US].acted |= {"F1", "x"}
    assert failure(game) == "position"


def test_another_key_fails():
    game = fresh()
    assert failure(game, finished(seed=2).fingerprint) == "other_key"
    game.table.dice = Dice.from_seed(2)
    assert failure(game) == "roll"


def test_scripted_dice_and_unfinished_games_are_not_passed():
    games = brawl("savo-island", script={"initiative": [1]})
    assert failure(next(games)) == "unfinished"
    assert failure([*games][-1]) == "scripted"
