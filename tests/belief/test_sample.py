"""A sample is a whole game that fits what one side knows, and owes nothing to the secrets."""

from itertools import islice
from random import Random

import pytest

from kubosen import Game, IllegalAction, make_bot
from kubosen.files.battles import shipped_scenarios
from kubosen.fog.audience import PUBLIC
from kubosen.model.terms import ENEMY, JAPAN, SIDES, US
from kubosen.saves.check_state import check_state, check_step
from kubosen.umpire.sample import sample_game
from tests.support.brawl import brawl, finished, first
from tests.support.positions import dummy, fleet, objective, position, ship
from tests.support.scramble import twin_of


def sample_of(umpire, side, seed=1):
    return sample_game(umpire.view(side), umpire.log(side), seed)


def check(umpire, side, seed):
    sample = sample_of(umpire, side, seed)
    assert sample.view(side) == umpire.view(side)
    assert sample.log(side) == umpire.log(side)
    assert sample.log(ENEMY[side]) == [e for e in umpire.log(ENEMY[side]) if type(e) in PUBLIC]
    check_state(sample.battle, sample.table.state, pending=side is umpire.to_move)
    if not umpire.result:
        check_step(sample.battle, sample.table.state, pending=side is umpire.to_move)
    return sample


def play_out(game, bot, rng):
    while not game.over:
        game.play_step(bot, rng)
    return game.result


@pytest.mark.parametrize("scenario", sorted(shipped_scenarios()))
def test_at_any_moment_either_side_draws_a_game_that_bots_can_finish(scenario):
    rng, bots = Random(1), [make_bot(name) for name in ("captain", "random", "ensign")]
    for index, umpire in enumerate(islice(brawl(scenario, seed=4), 0, None, 17)):
        samples = [check(umpire, side, index) for side in SIDES]
        if index % 9 == 0:
            assert play_out(Game(rng.choice(samples)), rng.choice(bots), rng)


def test_the_admiral_can_play_both_sides_of_a_sample():
    umpire = first(lambda u: u.turn == u.battle.scenario.turns - 1 and u.pending, "santa-cruz")
    assert play_out(Game(sample_of(umpire, umpire.to_move)), make_bot("admiral:4"), Random(1))


@pytest.mark.parametrize("side", SIDES)
def test_twins_give_the_same_sample(side):
    rng = Random(2)
    for umpire in islice(brawl(seed=5), 0, None, 101):
        one, other = (sample_of(u, side) for u in (umpire, twin_of(umpire, ENEMY[side], rng)))
        assert (one.table.state, one.fingerprint) == (other.table.state, other.fingerprint)


def test_the_seed_chooses_the_sample_and_its_dice_are_never_the_games():
    game = Game.new("coral-sea", seed=1)
    view, log = game.view("us"), game.events("us")
    samples = [Game.sample(view, log, seed=seed)._umpire for seed in (1, 1, 2, None, None)]
    assert samples[0].table.state == samples[1].table.state != samples[2].table.state
    assert len({umpire.fingerprint for umpire in [*samples, game._umpire]}) == 5


def test_a_finished_game_is_sampled_as_it_ended():
    assert check(finished(), US, 1).result == finished().result


def test_orders_given_before_the_sample_stand():
    sea = position([fleet("1001", "Tone CA")], [fleet("1014", "Wasp CV")]).until(JAPAN, "fleet")
    game = Game(sample_of(sea.play("move F1 1002").umpire, JAPAN))
    with pytest.raises(IllegalAction):
        game.undo()
    game.play("end")
    assert [e.side for e in game.events(US) if e.to_dict()["kind"] == "moved"] == [JAPAN]


def enemy_in(sea, seed=1):
    return sample_of(sea.umpire, JAPAN, seed).table.state.forces[US]


def test_an_enemy_fleet_that_has_moved_in_this_step_cannot_move_again():
    us = [fleet("1003", "Portland CA"), fleet("1014", "Wasp CV"), dummy("1016")]
    sea = position([fleet("1001", "Tone CA")], us).until(US, "fleet").play("move F1 1001")
    moves = [a for a in Game(sample_of(sea.umpire, JAPAN)).legal_actions() if a.verb == "move"]
    assert {move.piece for move in moves} == {"F2", "D1"}


def test_a_fleet_met_in_the_last_phase_began_the_next_turn_contacted():
    sea = position([fleet("1001", "Tone CA")], [fleet("1003", "Hiei BB")]).dice(attack=6)
    sea.chits(japan="search carrier base fleet", us="fleet search carrier base", first=US)
    sea.until(JAPAN, "fleet").play("move F1 1003").end_turn()
    assert [marker.contact for marker in enemy_in(sea).before] == [1]


def test_enemy_fleets_that_merged_are_halted_and_leave_a_spare():
    us = [fleet("1014", "Portland CA"), fleet("1014", "Wasp CV")]
    sea = position([fleet("1001", "Tone CA")], us).until(US, "reorganise")
    enemy = enemy_in(sea.play("merge F1 F2", "end"))
    assert [marker.halted for marker in enemy.markers.values()] == [True]
    assert len(enemy.spares) == len(sea.us.spares)


def test_the_loads_that_landed_came_from_the_ships_at_the_beach():
    near, far = ship("Fuller AP", loads=2), ship("Zeilin AP", loads=3)
    us = [fleet("1014", near), fleet("1020", far), objective("land", 5, "1014")]
    enemy = enemy_in(position([fleet("1001", "Tone CA")], us).end_turn())
    assert enemy.landed
    assert (enemy.ships["fuller"].loads, enemy.ships["zeilin"].loads) == (2 - enemy.landed, 3)


def test_a_log_that_does_not_go_with_the_view_is_refused():
    umpire = first(lambda u: u.turn == 4)
    view, log = umpire.view(US), umpire.log(US)
    for wrong in (umpire.log(JAPAN), [event.to_dict() for event in log]):
        with pytest.raises(ValueError, match="not the log of us"):
            Game.sample(view, wrong)
    for wrong in ([], log[:20], log[20:]):
        with pytest.raises(ValueError, match="does not lead to this view"):
            Game.sample(view, wrong)
    with pytest.raises(TypeError, match="not dict"):
        Game.sample(view.to_dict(), log)


def test_a_sample_is_not_saved_since_it_could_not_be_opened(tmp_path):
    game = Game(sample_of(first(lambda u: u.turn == 2), US)).clone()
    game.play("end")
    with pytest.raises(ValueError, match="sample"):
        game.save(tmp_path / "sample.json")
    assert not list(tmp_path.iterdir())
