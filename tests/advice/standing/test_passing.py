from functools import cache
from pathlib import Path
from random import Random

import pytest

from kubosen.advice.standing.common import Common
from kubosen.advice.standing.passing import is_empty, is_lull, seems_empty
from kubosen.files.battles import shipped_scenarios
from kubosen.model.actions import END
from kubosen.model.terms import Side
from kubosen.server import jobs, standing
from kubosen.server.match import HOT_SEAT, INVITE, Match
from tests.server.games import fresh
from tests.support.brawl import brawl
from tests.support.cases import EVERYTHING
from tests.support.positions import fleet, position, ship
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


@pytest.mark.parametrize("scenario", [*shipped_scenarios(), EVERYTHING], ids=lambda s: Path(s).stem)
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


@pytest.mark.parametrize("opponent", [INVITE, HOT_SEAT])
def test_against_a_person_no_secret_and_no_plan_changes_what_is_a_lull(opponent):
    def lull(umpire, plan):
        side = umpire.to_move
        return standing.lull(Match.around(umpire, side, opponent), umpire.view(side), plan)

    rng, seen = Random(1), set()
    for umpire in steps("eastern-solomons")[2:100]:
        view, found = umpire.view(umpire.to_move), lull(umpire, [END])
        twins = [twin_of(umpire, hidden, rng) for hidden in Side]
        for twin in twins:
            twin.history.orders = umpire.history.orders  # or he would seem to have begun the step
        assert {lull(twin, [view.actions[0], END]) for twin in twins} == {found}
        if found:
            seen.add(view.step)
            assert not {order.verb for order in view.actions} & {"strike", "send", "cap", "move"}
    assert seen >= {"reorganise", "carrier"}


def test_a_fleet_that_can_sail_or_be_struck_in_sight_makes_a_stop():
    def sea():
        carrier = fleet("1010", ship("Shokaku CV", D3A=18))
        return position(japan=[carrier], us=[fleet("1014", "Helena CL")])

    def lull(at, step):
        return is_lull(at.until("japan", step).umpire.view(Side.JAPAN), [END])

    sighted = sea()
    sighted.contacted("us", "F1")
    assert (lull(sea(), "carrier"), lull(sighted, "carrier")) == (True, False)
    assert not lull(sea(), "fleet")


def test_the_staffs_orders_are_never_passed_over_nor_a_step_that_he_has_begun():
    match = Match.around(fresh(), Side.JAPAN, "captain")
    umpire, lulls = match.umpire, 0
    while umpire.turn < 4:
        side = umpire.to_move
        view = umpire.view(side)
        plan = jobs.staff_plan(view, umpire.log(side), "seed").orders
        if standing.lull(match, view, plan):
            assert plan == (END,)
            begun, lulls = match.copy(), lulls + 1
            begun.play(side, [view.actions[0]])
            assert not standing.lull(begun, begun.umpire.view(side), plan)
        match.play(side, plan)
    assert lulls


@pytest.mark.parametrize("scenario", ["midway", EVERYTHING], ids=lambda s: Path(s).stem)
def test_under_the_optional_rules_too_a_step_that_seems_empty_is_empty(scenario):
    for umpire in brawl(scenario, rules="advanced"):
        if (side := umpire.to_move) and not umpire.has_begun(side) and passes(umpire):
            assert is_empty(umpire.view(side))


def test_how_a_step_passes_does_not_tell_whether_scouts_were_sent():
    def passing(*orders):
        us = [fleet("1005", ship("Wasp CV", SBD=9))]
        sea = position([fleet("1011", "Tone CA")], us, rules={"options.scouting": True})
        sea.until("us", "search").play(*orders).until("us", "carrier", turn=2)
        match, view = Match.around(sea.umpire, Side.US, INVITE), sea.view("us")
        assert sea.can("hold wasp") == bool(orders)
        return standing.passes(match, view), standing.lull(match, view, [END])

    assert passing() == passing("scout wasp.sbd.1") == (False, True)
