"""The public `Game` API."""

import copy
import json
import pickle
import random

import pytest

import kubosen
from kubosen import BotError, FileError, Game, IllegalAction, Side, make_bot
from kubosen.files.battles import shipped_scenarios
from tests.support.lab import Cheats
from tests.support.positions import dummy, fleet, position, ship


def seen(game):
    return [(game.view(side).to_dict(), game.events(side)) for side in Side]


def play_on(game, orders, seed=0):
    rng = random.Random(seed)
    for _ in range(orders):
        game.play(rng.choice(game.legal_actions()))
    return game


@pytest.fixture
def game():
    return Game.new("eastern-solomons", seed=1)


def test_the_package_offers_the_public_names():
    assert {"FileError", "Game", "IllegalAction", "Side"} <= set(kubosen.__all__)
    assert all(getattr(kubosen, name) for name in kubosen.__all__)
    assert not hasattr(kubosen, "Umpire")


def test_a_whole_game_by_text_gives_plain_views_events_and_a_result():
    game, rng, steps = Game.new("savo-island", seed=1), random.Random(1), set()
    while not game.over:
        assert game.result is None
        view = game.view(game.to_move).to_dict()
        assert json.loads(json.dumps(view)) == view
        steps.add(view["step"])
        game.play(str(rng.choice(game.legal_actions())))
    assert steps == {"setup", "reorganise", "cap", "search", "fleet", "carrier", "base"}
    assert (game.to_move, game.legal_actions()) == (None, [])
    assert game.result.winner in ("japan", "us", None)
    events = json.loads(json.dumps([event.to_dict() for event in game.events("us")]))
    assert (events[0]["kind"], events[-1]["kind"]) == ("deployed", "game_over")


def test_a_view_has_the_promised_fields(game):
    game.play("end")
    game.play("end")
    view = game.view("us").to_dict()
    assert (view["turn"], view["step"], type(view["night"])) == (1, "reorganise", bool)
    assert {marker["side"] for marker in view["markers"]} == {"japan", "us"}
    for marker in view["markers"]:
        assert (type(marker["label"]), marker["contacted"]) == (str, False)
        assert [type(number) for number in marker["hex"]] == [int, int]


def test_a_scenario_and_a_ruleset_may_be_files(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text("[movement]\ndummy = 1\n")
    path = shipped_scenarios()["savo-island"]
    for source in (path, str(path)):
        assert Game.new(source, rules=rules).view("us").battle.rules.movement.dummy == 1


def test_an_unknown_scenario_or_side_is_named_in_the_error(game):
    with pytest.raises(FileError, match="jutland"):
        Game.new("jutland")
    for ask in (game.view, game.events, game.resign):
        with pytest.raises(ValueError, match="france"):
            ask("france")
    assert not game.over


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("", "is not an order"),
        ("surrender", "“surrender” is not an order"),
        ("resign", "is not an order"),
        ("end now", "words"),
        ("move F1 1010", "cannot be ordered in the"),
        ("place F99 1010", "F99 is not one of your markers"),
        ("place F1 {0}", "{0} is outside"),
        (None, "“None” is not an order"),
        (7, "“7” is not an order"),
    ],
)
def test_a_refused_order_says_why_and_changes_nothing(game, order, reason):
    before = seen(game)
    with pytest.raises(IllegalAction) as refused:
        game.play(order)
    assert reason in str(refused.value)
    assert seen(game) == before


def test_spaces_round_an_order_do_not_matter(game):
    game.play("  orders  F1 press cripples bombard \n")
    assert game.view("japan").own.markers["F1"].bombard


def test_a_clone_goes_its_own_way_with_the_same_dice(game):
    play_on(game, 150)
    clone, before = game.clone(), seen(game)
    play_on(clone, 150)
    assert seen(game) == before != seen(clone)
    assert seen(play_on(game, 150)) == seen(clone)


def played_out(game):
    bot, rng = make_bot("ensign"), random.Random(0)
    while not game.over:
        game.play_step(bot, rng)
    return seen(game)


def test_a_clone_with_a_seed_has_the_same_past_and_other_dice_to_come(tmp_path):
    game = play_on(Game.new("savo-island", seed=1), 150)
    assert seen(game.clone(seed=2)) == seen(game)
    game.clone(seed=2).save(tmp_path / "clone.json")
    assert played_out(game.clone(seed=2)) == played_out(Game.load(tmp_path / "clone.json"))
    assert played_out(game.clone(seed=2)) != played_out(game.clone(seed=3))
    assert played_out(game.clone(seed=2)) != played_out(game)


def test_a_bot_plays_one_step_and_its_faults_are_named(game):
    game.play_step(make_bot("captain"), random.Random(1))
    assert (game.to_move, game.view("us").step) == ("us", "setup")
    with pytest.raises(BotError, match="cannot be ordered in the setup step"):
        game.play_step(Cheats(), random.Random(1))
    for unmade in ("captain", Cheats):
        with pytest.raises(TypeError, match="make_bot"):
            game.play_step(unmade, random.Random(1))
    game.resign()
    with pytest.raises(IllegalAction, match="over"):
        game.play_step(Cheats(), random.Random(1))


def test_the_orders_so_far_play_the_same_game_again(game):
    while len(game.orders()) < 200 or game.orders()[-1][1].verb != "orders":
        play_on(game, 1, len(game.orders()))
    again = Game.new("eastern-solomons", seed=1)
    for side, action in game.orders():
        assert again.to_move == side
        again.play(action)
    assert seen(again) == seen(game)
    game.undo()
    assert game.orders() == again.orders()[:-1]


def test_battle_orders_can_be_left_out_of_the_list(game):
    rng = random.Random(1)
    for _ in range(300):
        short, whole = game.legal_actions(battle_orders=False), game.clone().legal_actions()
        assert short == [action for action in whole if action.verb != "orders"]
        game.play(rng.choice(whole))
    assert game.legal_actions() == game.clone().legal_actions()


def test_the_briefing_is_plain_data_and_the_same_for_both_sides(game):
    briefing = game.view("us").briefing()
    assert briefing == json.loads(json.dumps(game.view("japan").briefing()))
    assert {"scenario", "rules", "map", "ships", "units", "bases"} <= set(briefing)
    briefing["scenario"].clear()
    assert game.view("us").briefing()["scenario"]["id"] == "eastern-solomons"


def test_changing_what_the_game_hands_out_does_not_change_the_game(game):
    play_on(game, 150)
    before, actions = seen(game), game.legal_actions()
    for side in Side:
        game.view(side).own.markers.clear()
        game.view(side).to_dict()["markers"].clear()
        game.events(side).clear()
    game.legal_actions().clear()
    assert (seen(game), game.legal_actions()) == (before, actions)


def refused(call, reason):
    with pytest.raises(IllegalAction, match=reason):
        call()


def under_way():
    japan = [fleet("1010", "Tone CA"), fleet("1010", ship("Shokaku CV", D3A=9)), dummy("1008")]
    return position(japan, [dummy("1012"), fleet("1015", "Wasp CV")])


def test_undo_takes_orders_back_one_at_a_time_to_the_start_of_the_step():
    game = Game(under_way().until("japan", "fleet").umpire)
    states = []
    for order in ("move F1 1011", "orders F1 press carriers", "move D1 1007"):
        states.append((seen(game), game.legal_actions()))
        game.play(order)
    while states:
        game.undo()
        assert (seen(game), game.legal_actions()) == states.pop()
    refused(game.undo, "nothing to undo")


def test_the_enemy_sees_nothing_of_orders_that_can_still_be_undone():
    sea = under_way().until("japan", "fleet")
    before = sea.view("us").to_dict()
    assert sea.play("move F1 1011").view("us").to_dict() == before
    assert sea.play("end").view("us").to_dict()["markers"] != before["markers"]


def test_undo_stops_at_a_sighting():
    sea = under_way().until("japan", "fleet").play("move D1 1007", "move F1 1012", "move F2 1011")
    game = Game(sea.umpire)
    game.undo()
    refused(game.undo, "nothing to undo")
    assert [sea.where("japan", name) for name in ("D1", "F1", "F2")] == ["1007", "1012", "1010"]


@pytest.mark.parametrize("die", [1, 6])
def test_undo_stops_at_a_roll(die):
    sea = under_way().chits(japan="carrier", us="fleet").dice(encounter=die)
    sea.until("japan", "carrier").play("strike shokaku.d3a.1 @F1", "end", "move F1 1016")
    refused(Game(sea.umpire).undo, "nothing to undo")


def test_undo_stops_at_the_end_of_a_step():
    refused(Game(under_way().play("orders F1 press carriers", "end").umpire).undo, "nothing to")


@pytest.mark.parametrize(("side", "winner"), [(None, "us"), ("japan", "us"), ("us", "japan")])
def test_resigning_ends_the_game_for_the_side_named_or_the_one_to_move(game, side, winner):
    game.resign(side)
    assert (game.over, game.to_move, game.result.winner) == (True, None, winner)
    assert game.events("us")[-1].to_dict()["kind"] == "game_over"
    refused(lambda: game.play("end"), "game is over")
    refused(game.resign, "game is over")
    refused(game.undo, "nothing to undo")


def test_resigning_drops_orders_that_were_not_yet_shown():
    sea = under_way().until("japan", "fleet").play("move F1 1011")
    Game(sea.umpire).resign("us")
    assert sea.where("japan", "F1") == "1010"


@pytest.mark.parametrize(
    "again", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_any_copy_is_a_game_of_its_own_with_the_same_dice(again):
    game = play_on(Game.new("savo-island", seed=1), 20)
    before, other = seen(game), play_on(again(game), 60)
    assert seen(game) == before != seen(other)
    assert seen(play_on(game, 60)) == seen(other)


def test_errors_can_cross_between_processes(tmp_path):
    game, cut, edited = Game.new("savo-island", seed=1), tmp_path / "cut", tmp_path / "edited"
    game.save(edited)
    cut.write_bytes(edited.read_bytes()[:500])
    save = json.loads(edited.read_bytes())
    save["head"]["dice"]["fingerprint"] = "0" * 64
    edited.write_text(json.dumps(save))
    for call, wrong in ((game.play, "x"), (Game.new, "x"), (Game.load, cut), (Game.load, edited)):
        with pytest.raises((FileError, IllegalAction)) as raised:
            call(wrong)
        sent = pickle.loads(pickle.dumps(raised.value))
        assert (type(sent), str(sent)) == (raised.type, str(raised.value))


def test_wrong_arguments_say_what_is_wanted():
    with pytest.raises(TypeError, match=r"Game\.new"):
        Game("savo-island")
    game = Game.new("savo-island", seed=1)
    for call in (game.view, game.events, game.resign):
        with pytest.raises(ValueError, match="'japan' or 'us', not 'allies'"):
            call("allies")
