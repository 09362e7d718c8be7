"""The search for the costliest decisions, as the server runs and keeps it."""

import pytest

from kubosen.afteraction import decisions
from kubosen.model.terms import JAPAN
from tests.afteraction.test_decisions import idle, judge  # noqa: F401
from tests.server.games import fresh, refused, texts
from tests.server.test_computer import Gate
from tests.support.server import PATIENCE, Client, ok, serving


@pytest.fixture(autouse=True)
def one_blunder(judge):  # noqa: F811
    judge({2: 0.3}, noise=0.001)


def done(me):
    while (now := ok(me.get("/api/decisions")))["decisions"] is None:
        assert 0 <= now["progress"] <= 1 and now["report"] is None
    return now


def test_it_holds_up_nothing_and_is_kept_over_a_restart(tmp_path):
    gate = Gate()
    with serving(tmp_path, gate, most_reviewed=400) as server:
        me = server.seat(idle(), "japan", "random")
        assert refused(server.seat(fresh()).get("/api/decisions")) == (409, "not_over")
        assert ok(me.get("/api/decisions"))["decisions"] is None
        assert gate.reached.wait(PATIENCE)
        assert "going over the orders" in ok(me.get("/api/replay"))["report"]
        assert "had not been worked out" in me.get("/api/report").text
        server.seat(fresh()).play("end")
        gate.opened.set()
        found = done(me)
        assert [each["view"]["turn"] for each in found["decisions"]] == [2]
    with serving(tmp_path, Gate(), most_reviewed=400) as server:
        me = server.client(me.seat)
        assert ok(me.get("/api/decisions")) == found
        assert found["decisions"][0]["title"] in me.get("/api/report").text


def test_playing_on_from_a_decision_has_the_staff_propose_the_better_orders(tmp_path):
    with serving(tmp_path, most_reviewed=400) as server:
        me = server.seat(idle(), opponent="hotseat")
        views = [each["view"] for each in done(me)["decisions"]]
        assert [view["side"] for view in views] == ["japan", "us"]
        start = {key: views[0][key] for key in ("side", "turn", "phase", "step")}
        again = Client(me.http, **ok(me.post("/api/branch", opponent="random", **start)))
        assert again.view()["view"] == views[0]
        plan = ok(again.get("/api/staff"))
        (decision,) = decisions.review_here(idle(), JAPAN).decisions
        assert texts(plan) == list(decision.better) and "after-action report" in plan["reason"]
        again.play(texts(plan)[0])
        assert "after-action report" not in ok(again.get("/api/staff"))["reason"]


def test_a_long_game_is_gone_over_in_part_and_says_so(tmp_path):
    with serving(tmp_path, most_reviewed=3) as server:
        assert "first 3 of 25 steps" in done(server.seat(idle(), "us", "random"))["report"]


def test_a_failure_is_told_once_and_then_it_is_tried_again(tmp_path, monkeypatch):
    with serving(tmp_path, most_reviewed=1) as server:
        me = server.seat(idle(), "us", "random")
        with monkeypatch.context() as patch:
            patch.setattr(decisions, "first_look", lambda *_: 1 / 0)
            while (answer := me.get("/api/decisions")).status_code == 200:
                pass
        assert refused(answer) == (503, "no_review")
        assert "ZeroDivisionError" in server.hall.faults.pop()
        assert done(me)["progress"] == 1
