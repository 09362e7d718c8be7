"""A battle with every key that a scenario can have, through the rules, fog, belief and reports."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from kubosen import Game, make_bot
from kubosen.afteraction.report import report_body
from kubosen.afteraction.words import Words
from kubosen.belief import Belief
from kubosen.belief.guess import guess
from kubosen.files.battles import read_battle
from kubosen.fog.view import view_of
from kubosen.kit.counters import mix
from kubosen.kit.forms import forms_of
from kubosen.model.terms import ENEMY, SIDES
from kubosen.rl.features import Features
from kubosen.saves.check_state import check_state
from tests.support.cases import EVERYTHING, RULESETS, STYLES, Case
from tests.support.random_play import play_checked
from tests.support.twins import compare, trials

CASES = [
    Case(EVERYTHING.stem, style, n, rules=RULESETS[n % len(RULESETS)])
    for n, style in enumerate(STYLES)
]


def test_whole_games_keep_every_count_and_are_saved_whole(tmp_path):
    tally = sum((play_checked(case, tmp_path) for case in CASES), Counter())
    assert all(tally[kind] for kind in ("Arrived", "FlewIn", "Taken", "LongRangeWarning", "saves"))


@pytest.mark.parametrize("case", CASES[1::2], ids=str)
def test_twins_look_the_same(case):
    assert sum(map(compare, trials(case, 3)), Counter())["comparisons"]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_guess_shows_the_same_view_and_the_truth_is_never_ruled_out(case):
    umpire, rng = case.begin(), Random(1)
    for number, action in enumerate(case.orders(umpire)):
        for side in SIDES if number % 19 == 18 and umpire.shown.step != "setup" else ():
            view, log = umpire.view(side), umpire.log(side)
            state = guess(view, log, rng)
            assert view_of(view.battle, state, side, view.scoring, view.actions) == view
            check_state(view.battle, state, pending=side is umpire.to_move)
            truth = umpire.shown.forces[ENEMY[side]].markers.values()
            assert Belief(view, log).clues.allow({m.label: m.ships for m in truth})
        umpire.play(action)


@cache
def invaded():
    game, captain, rng = Game.new(EVERYTHING, seed=1, what_ifs=[]), make_bot("captain"), Random(1)
    while not game.over:
        game.play_step(captain, rng) if game.to_move == "japan" else game.play("end")
    return game


def test_the_captain_takes_one_base_and_goes_on_to_the_next():
    assert [base.taken for base in invaded().view("us").own.bases.values()] == [True, True]


def test_the_kit_says_what_comes_later_and_what_the_new_objectives_are():
    words = Words(read_battle(EVERYTHING), "en")
    japan, us = (forms_of(words, side) for side in SIDES)
    assert [zone["arrives"] for zone in japan["zones"]] == [1, 3]
    assert [fleet["arrives"] for fleet in us["zones"][0]["fleets"]] == [1, 4]
    assert us["bases"][0]["flights"] == [{"turn": 5, "units": ["SBD #2"]}]
    assert "truk" in [home["id"] for home in japan["homes"]]
    texts = " ".join(objective["text"] for objective in japan["objectives"])
    assert "Taking Tulagi, by putting 2 loads" in texts
    assert "Sinking Saratoga scores 20" in texts
    assert ("B5N", "+1") in [(it.front.label, it.front.quality) for it in mix(words)]


def test_the_report_tells_of_a_base_that_fell():
    assert "Tulagi falls" in report_body(invaded()._umpire)


@pytest.mark.parametrize("side", SIDES)
def test_the_learners_numbers_keep_their_size_and_are_mended_as_pieces_come_on(side):
    umpire = CASES[1].begin()
    features, sizes = Features(umpire.battle, side), set()
    for number, action in enumerate(CASES[1].orders(umpire)):
        if number % 11 == 0:
            numbers = features.of(view := umpire.view(side))
            assert numbers == Features(umpire.battle, side).of(view)
            sizes.add(len(numbers))
        umpire.play(action)
    assert len(sizes) == 1
