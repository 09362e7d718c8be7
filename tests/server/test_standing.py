import asyncio

from kubosen.advice.standing.orders import PRESETS, STEPS
from kubosen.server import jobs
from tests.server.games import at_step, fresh, refused, texts
from tests.support.positions import dummy, fleet, position
from tests.support.server import ok, serving

STAFF = dict.fromkeys(STEPS, "staff")


def open_sea():
    japan = [fleet("1001", "Akizuki DD"), dummy("1201")]
    return position(japan=japan, us=[fleet("1020", "Helena CL")])


def plot_courses(client, **body):
    return client.post("/api/courses", **{"version": client.view()["version"]} | body)


def where(client, marker="F1"):
    return next(m["hex"] for m in client.view()["view"]["markers"] if m.get("id") == marker)


def test_the_enemy_is_told_the_same_as_if_the_orders_were_given_by_hand(tmp_path):
    with serving(tmp_path / "away") as away, serving(tmp_path / "hand") as hand:
        (absent, us), (present, other) = (s.seat_both(at_step("cap", "us")) for s in (away, hand))
        # One step at a time, so that each can be set beside the same step given by hand.
        gate, act = asyncio.Semaphore(0), away.hall.deputies[-1].act

        async def let_through():
            gate.release()

        async def act_when_let(hall, match):
            await gate.acquire()
            await act(hall, match)

        away.hall.deputies[-1].act = act_when_let
        with us.stream() as pushed, other.stream() as pushed_by_hand, absent.stream() as own:
            ok(absent.post("/api/standing", steps=STAFF))
            ok(plot_courses(absent, courses={"F1": ["3014"], "D1": ["2710"]}, until=1))
            verbs = set()
            while (now := us.view()["view"])["turn"] < 5:
                if now["to_move"] == "us":
                    plan = [order["text"] for order in ok(us.get("/api/staff"))["actions"]]
                    assert us.play(*plan) == other.play(*plan)
                else:
                    assert absent.view()["actions"] == []
                    given = len(away.umpire(us).history.orders)
                    own.news()
                    away.run(let_through())
                    own.next()
                    for _, order in away.umpire(us).history.orders[given:]:
                        present.play(str(order))
                        verbs.add(order.verb)
                assert pushed.news() == pushed_by_hand.news()
                for path in ("/api/view", "/api/log", "/api/notify"):
                    assert us.get(path).content == other.get(path).content
        assert verbs >= {"move", "search", "cap"}


def test_two_absent_players_finish_a_game(server):
    japan, us = server.seat_both(fresh(scenario="savo-island"))
    for client in (japan, us):
        ok(client.post("/api/standing", steps=STAFF))
    server.settle()
    assert japan.view()["over"]
    assert refused(japan.post("/api/standing", steps=STAFF)) == (422, "illegal")


def test_standing_orders_go_on_after_a_restart(tmp_path):
    async def never(*_):
        await asyncio.Event().wait()

    with serving(tmp_path, think=never) as server:
        japan, us = server.seat_both(at_step("reorganise"))
        assert ok(japan.post("/api/standing", steps=PRESETS["by_mail"]))["standing"]["acting"]
        assert not us.view()["actions"]
    with serving(tmp_path) as server:
        server.settle()
        assert server.client(us.seat).view()["actions"]
        assert server.client(japan.seat).view()["standing"]["steps"] == PRESETS["by_mail"]


def test_a_step_that_he_has_begun_stays_his(server):
    japan, _ = server.seat_both(fresh())
    japan.play(texts(japan.view(), "place")[0])
    now = ok(japan.post("/api/standing", steps=STAFF))
    assert ok(japan.post("/api/undo", version=now["version"]))["actions"]
    server.settle()
    assert japan.view()["view"]["to_move"] == "japan"
    assert ok(japan.post("/api/standing", steps=PRESETS["live"]))["standing"] is None


def test_courses_are_followed_turn_by_turn_and_then_he_is_asked(server):
    japan, us = server.seat_both(open_sea().until("japan", "fleet").umpire)
    ok(japan.post("/api/standing", steps=PRESETS["by_mail"]))
    courses, still, sailed = {"F1": ["1009"]}, where(japan, "D1"), []
    shown = ok(japan.post("/api/tracks", courses=courses))
    ok(plot_courses(japan, courses=courses, until=2))
    while server.settle() or not japan.view()["actions"]:
        sailed += [] if where(japan) in sailed else [where(japan)]
        us.play("end")
    now = japan.view()
    assert (sailed, where(japan, "D1")) == (shown["tracks"]["F1"][:2], still)
    assert (now["view"]["turn"], now["view"]["step"]) == (3, "fleet")
    assert (now["standing"]["why"], now["standing"]["plot"]) == ("plot_ended", None)


def test_a_bad_course_is_refused_and_the_old_one_stands(server):
    japan, _ = server.seat_both(at_step("reorganise"))
    plot = ok(plot_courses(japan, courses={"F1": ["3014"]}, until=3))["standing"]["plot"]
    assert len(plot["tracks"]["F1"]) == 3
    for courses, until, reason in (
        ({"F99": ["3014"]}, 3, "no_marker"),
        ({"F1": ["9999"]}, 3, "not_sea"),
        ({}, 13, "plot_turns"),
        ({}, 0, "plot_turns"),
    ):
        assert plot_courses(japan, courses=courses, until=until).json()["reason"] == reason
    assert plot_courses(japan, courses={"F1": ["3014"] * 13}, until=3).status_code == 400
    assert japan.post("/api/standing", steps={"cap": "maybe"}).status_code == 400
    assert refused(plot_courses(japan, courses={}, until=3, version=0)) == (409, "stale")
    assert japan.view()["standing"]["plot"] == plot
    assert ok(plot_courses(japan, courses={}, until=None))["standing"] is None
    setting_up, hot_seat = server.seat(fresh()), server.seat(fresh(), opponent="hotseat")
    assert setting_up.post("/api/tracks", courses={}).json()["reason"] == "plot_in_setup"
    assert refused(hot_seat.post("/api/standing", steps=STAFF)) == (409, "wrong_mode")


def test_a_staff_that_fails_ends_the_step(server, monkeypatch):
    monkeypatch.setattr(jobs, "bot_orders", lambda *_: 1 / 0)
    japan, us = server.seat_both(fresh())
    ok(japan.post("/api/standing", steps={"setup": "staff"}))
    server.settle()
    assert us.view()["actions"]
    assert "ZeroDivisionError" in server.hall.faults.pop()
