"""A battle with every key that a scenario can have, through the rules, fog, belief and reports."""

from collections import Counter
from random import Random

import pytest

from kubosen import Game, make_bot
from kubosen.belief import Belief
from kubosen.belief.guess import guess
from kubosen.fog.view import view_of
from kubosen.model.terms import ENEMY, SIDES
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


def test_the_captain_takes_one_base_and_goes_on_to_the_next():
    game, captain, rng = Game.new(EVERYTHING, seed=1, what_ifs=[]), make_bot("captain"), Random(1)
    while not game.over:
        game.play_step(captain, rng) if game.to_move == "japan" else game.play("end")
    assert [base.taken for base in game.view("us").own.bases.values()] == [True, True]
