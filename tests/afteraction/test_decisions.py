"""The search for the costliest decisions, with a judge whose true figures are known."""

from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from kubosen.afteraction import decisions
from kubosen.afteraction.chances import chances
from kubosen.afteraction.decisions import review_here
from kubosen.afteraction.orders_told import differences
from kubosen.afteraction.phases import phases_of
from kubosen.afteraction.report import report_file, second_thoughts
from kubosen.afteraction.words import Words
from kubosen.bots import admiral
from kubosen.bots.bot import SHIPPED, shipped_bot
from kubosen.files.battles import read_battle
from kubosen.model.actions import END, parse_action
from kubosen.model.terms import JAPAN, SIDES, US
from kubosen.rules.dice import Dice
from kubosen.umpire.rewind import branch, stands
from kubosen.umpire.runner import play_game, play_orders
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import languages
from tests.server.games import fresh
from tests.support.brawl import finished
from tests.support.positions import fleet, position

EVERYTHING = Path(__file__).parents[1] / "support/everything.toml"


@cache
def idle():
    """A game in which nobody gave an order."""
    umpire = fresh(scenario="savo-island")
    while umpire.to_move:
        umpire.play(END)
    return umpire


@pytest.fixture
def judge(monkeypatch):
    """Moving nothing in a turn's Fleet Operations truly costs `costs[turn]`."""

    def appoint(costs, noise):
        def weigh(view, log, choices, rng):
            cost = costs.get(view.turn, 0) * (view.step == "fleet")
            return [
                0.5 - cost * all(o.verb != "move" for o in each) + rng.gauss(0, noise)
                for each in choices
            ]

        monkeypatch.setattr(decisions, "weigh", weigh)

    monkeypatch.setitem(SHIPPED, "admiral", SHIPPED["captain"])
    return appoint


def test_the_three_costliest_are_named_in_order_with_their_true_costs(judge):
    judge({1: 0.1, 2: 0.3, 3: 0.15, 4: 0.2}, noise=0.01)
    found = review_here(idle(), JAPAN)
    assert [(each.turn, each.step) for each in found.decisions] == [(n, "fleet") for n in (2, 4, 3)]
    assert [each.cost for each in found.decisions] == pytest.approx([0.3, 0.2, 0.15], abs=0.02)
    assert found.seen == found.steps == 25
    assert found == review_here(idle(), JAPAN)


def test_noise_is_not_named_as_a_blunder_though_a_first_look_would_name_it(judge):
    judge({}, noise=0.1)
    looks = [
        decisions.first_look(umpire.view(US), umpire.log(US), orders, str(number))
        for number, (umpire, orders) in enumerate(stands(idle()))
        if umpire.to_move is US
    ]
    assert max(look.cost for look in looks if look) > 0.1
    reviews = {side: review_here(idle(), side) for side in SIDES}
    assert [review.decisions for review in reviews.values()] == [(), ()]
    assert second_thoughts(idle(), "en", None, reviews)[1].count("No decision stands out") == 2


def test_the_report_says_so_when_fewer_than_three_stand_out(judge):
    judge({2: 0.3, 3: 0.005}, noise=0.0001)
    reviews = {JAPAN: review_here(idle(), JAPAN)}
    (told,), report = second_thoughts(idle(), "en", JAPAN, reviews)
    assert told.title == "Fleet Operations: 50% → 20%"
    assert "Only this one stands out" in report and told.better[0] in report
    assert all(" stays in " in line for line in told.given[:3])
    assert {stroke.origin != stroke.hex for stroke, better in told.strokes if better} == {True}
    assert told.better[0] in report_file(idle(), "en", JAPAN, reviews)


def test_the_better_moves_are_cut_down_to_the_marker_that_matters(judge, monkeypatch):
    def weigh(view, log, choices, rng):
        moved = [{order.piece for order in each if order.verb == "move"} for each in choices]
        return [0.3 + 0.2 * ("F1" in each) + 0.002 * len(each) for each in moved]

    monkeypatch.setattr(decisions, "weigh", weigh)
    worst = review_here(idle(), JAPAN).decisions[0]
    assert [order.split()[:2] for order in worst.better] == [["move", "F1"], ["end"]]
    assert worst.cost == pytest.approx(0.202)


def test_the_judge_is_shown_only_what_the_side_knew_as_each_step_began(monkeypatch):
    game, shown = finished("savo-island"), []
    monkeypatch.setattr(decisions, "first_look", lambda view, log, *_: shown.append((view, log)))
    review_here(game, US)
    assert len(shown) > 10
    for view, log in shown:
        assert view.side is view.to_move is US and not (view.revealed or view.own.acted)
        assert log == game.log(US)[: len(log)]
        assert not log or (log[-1].turn, log[-1].phase) == (view.turn, view.phase)


def test_the_real_judge_sees_what_a_strike_or_a_search_left_undone_would_have_been_worth():
    game, rng, costs = fresh(), Random(1), {"search": [], "carrier": []}
    while game.turn < 5:
        view, log = game.view(game.to_move), game.log(game.to_move)
        orders = shipped_bot("captain").orders(view, log, rng)
        if view.step in costs and not view.night and len(orders) > 4:
            nothing, same, doctrine = decisions.weigh(view, log, [[END], [END], orders], rng)
            assert nothing == same
            costs[view.step].append(doctrine - nothing)
        play_orders(game, orders)
    assert all(fmean(each) > 0.005 for each in costs.values()), costs


def test_steps_from_before_a_game_was_taken_up_are_not_his(judge):
    judge({1: 0.3, 4: 0.2}, noise=0.001)
    game = branch(idle(), 4, 0)
    while game.to_move:
        game.play(END)
    found = review_here(game, JAPAN)
    assert ([each.turn for each in found.decisions], found.steps) == ([4], 6)


def test_the_graph_has_the_admirals_chances_and_ends_at_the_result(monkeypatch):
    game = finished("savo-island")
    japans, states = chances(game.battle, phases_of(game)), game.history.snapshots
    assert japans == [admiral.chance(game.battle, state) for state in states]
    assert len(set(japans)) > 10 and japans[-1] in (0, 0.5, 1)
    monkeypatch.setattr("kubosen.afteraction.chances._MOST_JUDGED", 8)
    thinned = chances(game.battle, phases_of(game))
    assert thinned[::3] == japans[::3] and len(set(thinned[:-1])) <= 8


def test_only_the_orders_that_differ_are_told():
    sea = position(
        [fleet("1010", "Tone CA"), fleet("1212", "Kinu CL")], [fleet("2010", "Juneau CL")]
    )
    view = sea.until("japan", "fleet").umpire.view(JAPAN)
    lists = (["move F2 1213", "end"], ["move F1 1008", "move F2 1213", "end"])
    words = Words(view.battle, "en")
    (given,), (better,) = differences(words, view, *([*map(parse_action, each)] for each in lists))
    assert given.text.endswith("stays in 1010.")
    assert better.text.endswith("steams 2 hexes north, to 1008.")


@pytest.mark.parametrize("language", languages())
def test_any_step_of_a_wild_game_can_be_told(language):
    odd = Umpire.begin(read_battle(EVERYTHING), Dice.from_seed(1))
    play_game(odd, dict.fromkeys(SIDES, shipped_bot("random")), 1)
    verbs = set()
    for game in (finished("eastern-solomons"), odd):
        words = Words(game.battle, language)
        for umpire, orders in stands(game):
            given, _ = differences(words, umpire.view(umpire.to_move), orders, [END])
            assert all(line.text and "{" not in line.text for line in given)
            verbs |= {order.verb for order in orders if given}
    assert verbs >= {"place", "move", "dash", "split", "cap", "search", "strike", "send", "orders"}
