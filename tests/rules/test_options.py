"""The recipe for an optional rule, followed for one that changes search by hex."""

import sys
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import astuple, replace

from kubosen import make_bot
from kubosen.advice.standing.alerts import alert
from kubosen.advice.standing.common import Common
from kubosen.fog.choices import describe
from kubosen.model.actions import Action
from kubosen.model.ruleset import Options
from kubosen.model.wire import pair
from kubosen.rl.numbering import Numbering
from kubosen.rules import options
from kubosen.rules.moments import Verb
from kubosen.rules.questions import Area, Questions
from kubosen.rules.table import Refusal
from kubosen.saves.check_state import check_state
from tests.support import positions
from tests.support.positions import STANDARD, fleet, position

SQUALL, PEAK, FURTHER = "1012", "0505", 3
BEYOND = f"05{5 + STANDARD.search.air_range + FURTHER:02}"


class WithFog(Options, frozen=True):
    fog: bool = False


class Rule(Questions):
    """No search leaves a squall with any hope, and one from the peak reaches further."""

    def search_need(self, method, here, there, contacted):
        if here == self.battle.board.hexes[SQUALL]:
            return 0
        return super().search_need(method, here, there, contacted)

    def search_range(self, method, here=None, by=None):
        further = FURTHER if here == self.battle.board.hexes[PEAK] else 0
        return super().search_range(method, here, by) + further

    def areas(self):
        squall = self.battle.board.hexes[SQUALL]
        return [*super().areas(), Area("page.area.squall", squall, frozenset({squall}))]

    def verbs(self):
        """A fleet may heave to in place of searching, and is stopped as the step ends."""

        def idle(_table, force):
            busy = {*force.acted, *(search.by for search in force.searches)}
            return [Action("heave", name) for name in force.markers if name not in busy]

        def heave(_table, force, action):
            force.acted |= {action.piece}

        def every(side):
            return [Action("heave", name) for name in self.battle.markers[side]]

        return [*super().verbs(), Verb("heave", 1, ("search",), heave, idle, every)]

    def step_ending(self, table, force):
        super().step_ending(table, force)
        if table.state.step == "search":
            for name in force.acted:
                force.markers[name] = replace(force.markers[name], halted=True)
            force.acted = frozenset()


@pytest.fixture(params=[False, True], ids=["off", "on"])
def on(request, monkeypatch):
    chosen = WithFog(*astuple(STANDARD.options), request.param)
    monkeypatch.setitem(sys.modules, f"{options.__name__}.fog", SimpleNamespace(Rule=Rule))
    monkeypatch.setattr(positions, "STANDARD", replace(STANDARD, options=chosen))
    return request.param


def searching(*own, enemy):
    japan = [fleet(at, f"Tone{n} CA") for n, at in enumerate(own)]
    return position(japan, [fleet(enemy, "Portland CA")]).until("japan", "search")


def test_the_dice_and_the_odds_follow_it(on):
    sea = searching(SQUALL, enemy="1014").dice(contact=1)
    (shown,) = describe(sea.view("japan"), [sea.action("search F1 @F1 air")])
    assert (shown["need"] == 0) == on
    sea.play("search F1 @F1 air", "end")
    assert bool(sea.us.markers["F1"].contact) != on


def test_the_captain_follows_it(on):
    sea = searching(SQUALL, "1010", enemy="1014")
    plan = make_bot("captain").orders(sea.view("japan"), sea.events(told="japan"), Random(1))
    assert [order.piece for order in plan if order.verb == "search"] == ["F2" if on else "F1"]


def test_the_chart_is_told_its_area_and_its_ranges(on):
    sea = searching(PEAK, enemy=BEYOND)
    squall, peak = [pair(sea.battle.board.hexes[number]) for number in (SQUALL, PEAK)]
    reach = dict.fromkeys(("strike", "threat"), sea.rules.strikes.range)
    reach["search"] = sea.rules.search.air_range + FURTHER
    for side in ("japan", "us"):
        view = sea.view(side).to_dict()
        assert (
            view["areas"] == [{"name": "page.area.squall", "hex": squall, "hexes": [squall]}] * on
        )
        assert view["ranges"]["local"] == [{"hex": peak, **reach}] * on


def test_the_orders_the_alerts_and_the_check_of_a_save_follow_it(on):
    sea = searching(PEAK, enemy=BEYOND)
    assert sea.can("search F1 @F1 air") == on
    assert bool(alert(Common.of(sea.view("japan"), []))) == on
    if on:
        sea.play("search F1 @F1 air")
        check_state(sea.battle, sea.state, pending=True)


def test_it_takes_orders_of_its_own_and_acts_as_a_step_ends(on):
    sea = searching("1010", "1011", enemy="1014")
    assert sea.can("heave F1") == on
    if not on:
        with pytest.raises(Refusal, match="unknown_order"):
            sea.play("heave F1")
        return
    view = sea.view("japan")
    assert len(set(Numbering(sea.battle, view.side).numbers(view))) == len(view.actions)
    sea.play("search F1 @F1 air")
    assert (sea.can("heave F1"), sea.can("heave F2")) == (False, True)
    sea.play("heave F2", "end")
    assert [marker.halted for marker in sea.japan.markers.values()] == [False, True]
    with pytest.raises(Refusal, match="wrong_step"):
        sea.until("japan", "fleet").play("heave F1")


def test_no_option_overrides_a_question_that_only_follows_from_others():
    derived = {name for name, each in vars(Questions).items() if getattr(each, "__final__", False)}
    every = options.questions_under(Options(*[True] * len(Options.__struct_fields__)))
    assert "can_search" in derived
    assert {
        name for name in derived if getattr(every, name) is not getattr(Questions, name)
    } == set()
