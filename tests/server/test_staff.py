"""The choice of a staff."""

from random import Random
from types import SimpleNamespace

import pytest

from kubosen import Game
from kubosen.belief import Belief
from kubosen.bots.admiral import Admiral
from kubosen.bots.admiral.plans import PLANS
from kubosen.bots.advisers import advise, adviser_named
from kubosen.bots.bot import SHIPPED
from kubosen.bots.captain import Captain
from kubosen.model.actions import END
from kubosen.umpire.runner import play_orders
from kubosen.words.messages import catalogue, languages
from kubosen.words.names import Names
from tests.server.games import at_step, fresh, refused, texts
from tests.support.server import ok


class Cautious:
    """In the admiral's place: moves one marker, for a reason."""

    reason = None

    def orders(self, view, log, rng):
        moves = [order for order in view.actions if order.verb == "move"]
        self.reason = SimpleNamespace(plan="stand-off", chance=0.617) if moves else None
        return [*moves[:1], END]


@pytest.fixture
def cautious(monkeypatch):
    monkeypatch.setitem(SHIPPED, "admiral", f"{__name__}:Cautious")


def test_the_admiral_plans_for_the_side_that_chose_him_and_says_why(shared, cautious):
    japan, us = shared.seat_both(at_step("fleet"))
    before, theirs, captains = japan.view(), us.view(), ok(japan.get("/api/staff"))
    now = ok(japan.post("/api/staff", name="admiral"))
    assert (before["staff"], now["staff"]) == (None, "admiral")
    assert now["version"] > before["version"] and us.view() == theirs
    plan = ok(japan.get("/api/staff"))
    assert texts(plan) == [texts(now, "move")[0], "end"] != texts(captains)
    assert plan["reason"].startswith("Stand off") and "62%" in plan["reason"]
    japanese = japan.http.get("/api/staff", headers=japan.headers | {"Accept-Language": "ja"})
    assert "勝算は約62%" in ok(japanese)["reason"]
    ok(japan.post("/api/staff", name="captain"))
    assert texts(ok(japan.get("/api/staff"))) == texts(captains)
    assert refused(japan.post("/api/staff", name="random")) == (400, "bad_request")


def test_standing_orders_are_carried_out_by_the_chosen_staff(shared, cautious):
    umpire = at_step("fleet")
    japan, _ = shared.seat_both(umpire)
    ok(japan.post("/api/staff", name="admiral"))
    plan = texts(ok(japan.get("/api/staff")))
    ok(japan.post("/api/standing", steps={"fleet": "staff"}))
    shared.settle()
    given = shared.umpire(japan).orders()[len(umpire.orders()) :]
    assert [str(order) for _, order in given] == plan


def test_the_staff_never_strikes_what_intelligence_calls_a_dummy():
    def follies(bot, view, log):
        targets = {o.target for o in bot.orders(view, log, Random(1)) if o.verb == "strike"}
        labels = targets & {marker.label for marker in view.enemy.markers}
        return sum(Belief(view, log).odds(label)["dummy"] > 0.98 for label in labels)

    captains = staffs = 0
    for seed in (5, 14):
        game, rng = Game.new("eastern-solomons", seed=seed), Random(seed)
        while not game.over:
            known = game.view(game.to_move), game.events(game.to_move)
            captains += follies(Captain(), *known)
            staffs += follies(adviser_named("captain"), *known)
            game.play_step(Captain(), rng)
    assert captains > 0 == staffs


def test_the_real_admiral_has_a_legal_plan_and_a_reason_at_every_kind_of_step():
    game = fresh()
    while game.turn < 3:
        view = game.view(game.to_move)
        plan = advise(Admiral(200), view, game.log(view.side), "seed")
        for language in languages():
            assert Names(view, language).say(plan.reason, **plan.details)
            assert all(
                f"staff.plan.{name}" in catalogue(language) for name in (*PLANS, "manoeuvre")
            )
        assert ("percent" in plan.details) == (view.step == "fleet")
        assert play_orders(game, plan.orders)
