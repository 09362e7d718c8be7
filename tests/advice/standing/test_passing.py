from functools import cache
from random import Random

import pytest

from kubosen.advice.standing.common import Common
from kubosen.advice.standing.passing import is_empty, seems_empty
from kubosen.files.battles import shipped_scenarios
from kubosen.model.actions import END
from kubosen.model.terms import Side
from tests.server.games import fresh
from tests.support.scramble import twin_of


def passes(umpire):
    side = umpire.to_move
    return seems_empty(Common.of(umpire.view(side), umpire.log(side)))


@cache
def steps(scenario):
    """The start of each step of two games of random orders."""
    found = []
    for seed in range(2):
        umpire, rng = fresh(seed, scenario), Random(seed)
        while side := umpire.to_move:
            found.append(umpire.clone())
            while (order := rng.choice(umpire.view(side).actions)) != END:
                umpire.play(order)
            umpire.play(END)
    return found


@pytest.mark.parametrize("scenario", shipped_scenarios())
def test_a_step_that_seems_empty_is_empty(scenario):
    passed = [umpire for umpire in steps(scenario) if passes(umpire)]
    assert passed
    views = [umpire.view(umpire.to_move) for umpire in passed]
    assert [(view.turn, view.step) for view in views if not is_empty(view)] == []


def test_no_secret_of_either_side_changes_what_passes():
    rng, seen = Random(1), set()
    for umpire in steps("eastern-solomons")[2:100]:
        seen.add((passes(umpire), is_empty(umpire.view(umpire.to_move))))
        assert {passes(twin_of(umpire, hidden, rng)) for hidden in Side} == {passes(umpire)}
    assert seen == {(True, True), (False, True), (False, False)}
