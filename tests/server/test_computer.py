import asyncio
import threading

import pytest

from kubosen.advice.odds import odds
from kubosen.bots.bot import SHIPPED
from kubosen.model.actions import parse_action
from kubosen.model.terms import JAPAN, US
from kubosen.server import jobs
from kubosen.umpire.umpire import Umpire
from tests.server.games import at_step, fresh, refused, texts
from tests.support.positions import fleet, position
from tests.support.server import PATIENCE, ok, serving, think_in_a_thread


class Gate:
    """Holds up all thinking until it is opened."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    async def __call__(self, *arguments):
        self.reached.set()
        while not self.opened.is_set():
            await asyncio.sleep(0.01)
        return await think_in_a_thread(*arguments)


@pytest.fixture
def faulty(monkeypatch):
    for name in ("Raises", "Cheats", "Silent", "Spins", "Exits"):
        monkeypatch.setitem(SHIPPED, name, f"tests.server.bots:{name}")


def test_a_whole_game_on_the_staffs_plans_against_the_captain(server):
    me = server.begin("captain", "us", "savo-island")
    assert refused(me.get("/api/luck")) == (409, "not_over")
    while server.settle() or not me.view()["over"]:
        plan = ok(me.get("/api/staff"))
        assert plan["reason"] and texts(plan)[-1] == "end"
        played = ok(me.post("/api/actions", version=plan["version"], actions=texts(plan)))
        assert played["stopped"] is None
    assert ok(me.get("/api/luck"))["us"]["rolls"] > 0


def test_the_staffs_plan_is_steady_and_owes_nothing_to_the_dice(shared):
    umpire = at_step("fleet")
    japan, us = shared.seat_both(umpire)
    plan = ok(japan.get("/api/staff"))
    ok(japan.post("/api/undo", version=japan.play(texts(japan.view(), "orders")[0])["version"]))
    assert ok(japan.get("/api/staff"))["actions"] == plan["actions"]
    assert refused(us.get("/api/staff")) == (409, "not_your_move")
    umpire.table.dice = fresh(2).table.dice
    assert ok(shared.seat(umpire).get("/api/staff")) == plan


def test_a_thinking_bot_holds_up_nothing_and_yields_to_a_resignation(tmp_path):
    gate = Gate()
    with serving(tmp_path, gate) as server:
        me = server.seat(fresh(), "us", "random")
        assert gate.reached.wait(PATIENCE)
        assert me.view()["actions"] == []
        server.seat(fresh()).play("end")
        assert ok(me.post("/api/resign"))["over"]
        gate.opened.set()
        server.settle()
        assert [str(order) for _, order in server.umpire(me).history.orders] == ["resign"]


def test_a_bot_that_was_thinking_carries_on_unasked_with_the_same_thoughts(tmp_path):
    with serving(tmp_path / "stopped", Gate()) as server:
        me = server.seat(fresh(), "us", "captain")
    with serving(tmp_path / "stopped") as server:
        server.settle()
        resumed = server.umpire(me)
    with serving(tmp_path / "unbroken") as server:
        me = server.seat(fresh(), "us", "captain")
        server.settle()
        assert resumed.to_move is US
        assert resumed.history.orders == server.umpire(me).history.orders


@pytest.mark.parametrize("bot", ["Raises", "Cheats", "Silent"])
def test_a_faulty_bots_step_is_ended_and_the_fault_is_logged(server, faulty, caplog, bot):
    me = server.seat(fresh(), "us", bot)
    server.settle()
    assert me.view()["actions"]
    assert bot in server.hall.faults.pop() and bot in caplog.text


def test_a_bots_fault_fails_a_test(tmp_path, faulty):
    with pytest.raises(AssertionError, match="out of ideas"), serving(tmp_path) as server:
        server.seat(fresh(), "us", "Raises")
        server.settle()


def test_a_worker_that_overruns_is_stopped(tmp_path, faulty):
    with serving(tmp_path, None, think_seconds=1) as server:
        me = server.seat(fresh(), "us", "Spins")
        server.settle()
        assert me.view()["actions"]
        assert "TimeoutError" in server.hall.faults.pop()


def test_a_worker_that_dies_is_replaced(tmp_path, faulty):
    with serving(tmp_path, None, think_seconds=PATIENCE) as server:
        me = server.seat(fresh(), "us", "Exits")
        server.settle()
        assert "WorkerDied" in server.hall.faults.pop()
        umpire = server.umpire(me)
        plan = jobs.staff_plan(umpire.view(US), umpire.log(US), "us 0")
        assert texts(ok(me.get("/api/staff"))) == [str(order) for order in plan.orders]


def test_the_odds_of_a_draft_come_from_a_worker_and_change_nothing(tmp_path):
    sea = position([fleet("1010", "Tone CA")], [fleet("1011", "Portland CA")])
    umpire, move = sea.until("japan", "fleet").umpire, "move F1 1011"
    expected = odds(umpire.view(JAPAN), umpire.log(JAPAN), [parse_action(move)])
    with serving(tmp_path, None, think_seconds=PATIENCE) as server:
        japan, us = server.seat_both(umpire)
        before = japan.view()
        assert ok(japan.post("/api/odds", actions=[move]))["odds"] == expected
        assert ok(japan.post("/api/odds", actions=["move F1 1009"])) == {"odds": None}
        too_far = japan.post("/api/odds", actions=["move F1 0101"])
        assert too_far.json()["message"] == japan.order("move F1 0101").json()["message"]
        assert refused(us.post("/api/odds", actions=[])) == (409, "not_your_move")
        assert japan.view() == before and expected["kind"] == "surface"


def test_a_failing_staff_leaves_the_player_his_own_orders(server, monkeypatch):
    monkeypatch.setattr(jobs, "staff_plan", lambda *_: 1 / 0)
    me = server.seat(fresh())
    assert refused(me.get("/api/staff")) == (503, "no_answer")
    assert "ZeroDivisionError" in server.hall.faults.pop()
    me.play("end")


def test_a_hook_hears_once_of_each_wait_for_a_person(server):
    waits = []

    def note(before, change):
        side = server.hall.awaited(change.match)
        if side and side is not server.hall.awaited(before):
            waits.append(side)

    server.hall.on_change.append(note)
    japan, us = server.seat_both(fresh())
    japan.play(texts(japan.view())[0])
    japan.play("end")
    ok(us.post("/api/chat", text="One moment."))
    assert waits == [US]
    server.seat(fresh(), "us", "random")
    server.settle()
    assert waits == [US, US]


def test_an_engine_fault_is_answered_and_changes_nothing(server, monkeypatch, caplog):
    me, play = server.seat(fresh()), Umpire.play
    before = me.view()

    def break_down(umpire, action):
        play(umpire, action)
        raise KeyError("a secret ship")

    monkeypatch.setattr(Umpire, "play", break_down)
    answer = me.order("end")
    assert refused(answer) == (500, "fault") and "secret" not in answer.text
    assert "a secret ship" in caplog.text
    assert me.view() == before
