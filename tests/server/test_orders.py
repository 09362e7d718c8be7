from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from kubosen.model.terms import SIDES
from kubosen.server.match import Match
from tests.server.games import at_step, fresh, refused, texts
from tests.support.positions import dummy, fleet, position
from tests.support.server import ok


def test_the_view_is_the_engines_and_only_the_mover_has_actions(shared):
    umpire = fresh()
    japan, us = shared.seat_both(umpire)
    mine, theirs = japan.view(), us.view()
    assert mine["view"] == umpire.view(SIDES[0]).to_dict()
    assert theirs["view"] == umpire.view(SIDES[1]).to_dict()
    assert texts(mine) == [str(action) for action in umpire.view(SIDES[0]).actions]
    assert theirs["actions"] == []
    assert (mine["fingerprint"], mine["key"]) == (umpire.fingerprint, None)


def test_an_order_answers_with_the_new_view(shared):
    japan, _ = shared.seat_both(fresh())
    before = japan.view()
    after = japan.play(texts(before)[0])
    assert after.pop("stopped") is None
    assert after == japan.view()
    assert after["version"] > before["version"] and after["can_undo"]


def test_undo_restores_the_view_under_a_new_version(shared):
    japan, _ = shared.seat_both(fresh())
    before = japan.view()
    placed = japan.play(texts(before)[0])
    undone = ok(japan.post("/api/undo", version=placed["version"]))
    assert undone["view"] == before["view"] and undone["version"] > placed["version"]
    assert refused(japan.post("/api/undo", version=undone["version"])) == (422, "illegal")


def test_nobody_orders_or_undoes_for_the_enemy(shared):
    japan, us = shared.seat_both(fresh())
    before = japan.play(texts(japan.view())[0])["view"]
    assert refused(us.order("end")) == (409, "not_your_move")
    assert refused(us.post("/api/undo", version=us.view()["version"])) == (409, "not_your_move")
    assert japan.order("end", "end").json()["reason"] == "after_end"
    assert japan.view()["view"] == before


def test_a_double_click_applies_once(shared):
    japan, _ = shared.seat_both(fresh())
    view = japan.view()
    body = {"version": view["version"], "actions": [texts(view)[0]]}
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: japan.post("/api/actions", **body), range(6)))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert len(shared.umpire(japan).pending) == 1


@pytest.mark.parametrize("path", ["/api/actions", "/api/undo"])
def test_a_retry_with_its_id_succeeds_and_applies_once(shared, path):
    japan, _ = shared.seat_both(fresh())
    for _ in range(2):
        japan.play(texts(japan.view())[0])
    body = {"version": japan.view()["version"], "actions": ["end"], "id": "first try"}
    first = ok(japan.post(path, **body))
    assert ok(japan.post(path, **body)) == first
    assert refused(japan.post(path, **body | {"id": "another click"})) == (409, "stale")


def test_an_id_used_again_for_another_order_does_not_swallow_it(shared):
    japan, _ = shared.seat_both(fresh())
    for _ in range(2):
        view = japan.view()
        ok(japan.post("/api/actions", version=view["version"], actions=texts(view)[:1], id="same"))
    assert len(shared.umpire(japan).pending) == 2


def test_a_list_with_an_illegal_order_changes_nothing(shared):
    japan, _ = shared.seat_both(fresh())
    before = japan.view()
    answer = japan.order(texts(before)[0], "move nobody 0101", "end")
    assert refused(answer) == (422, "illegal")
    assert answer.json()["order"] == "move nobody 0101"
    assert japan.view() == before


def blocked_by(enemy):
    """Japan's dummy may follow F1 only if the marker in 1011 turns out to be a dummy."""
    japan = [fleet("1010", "Tone CA"), dummy("1008")]
    return position(japan, [enemy, fleet("0125", "Wasp CV")]).until("japan", "fleet").umpire


PROBE = ["move F1 1011", "move D1 1010"]


def test_a_sighting_stands_when_it_rules_out_a_later_order(shared):
    japan = shared.seat(blocked_by(fleet("1011", "Portland CA")))
    answer = japan.play(*PROBE, "end")
    assert answer["stopped"]["order"] == PROBE[1] and not answer["can_undo"]
    assert answer["view"]["step"] == "fleet" and "contacted" in {e["kind"] for e in japan.log()}
    assert shared.seat(blocked_by(dummy("1011"))).play(*PROBE, "end")["stopped"] is None


def test_neither_why_nor_a_refused_list_tells_a_fleet_from_a_dummy(shared):
    answers = []
    for enemy in (fleet("1011", "Portland CA"), dummy("1011")):
        japan = shared.seat(blocked_by(enemy))
        before = japan.view()
        why, order = japan.post("/api/why", actions=PROBE), japan.order(*PROBE, "nonsense")
        assert refused(order) == (422, "illegal") and japan.view() == before
        answers.append((why.content, order.content))
    assert answers[0] == answers[1]


def test_why_tries_orders_without_effect(shared):
    japan, us = shared.seat_both(at_step("fleet"))
    before = japan.view()
    move = texts(before, "move")[0]
    assert ok(japan.post("/api/why", actions=[move, "end"])) == {"message": None}
    reason = ok(japan.post("/api/why", actions=[move, move]))["message"]
    assert reason == japan.order(move, move).json()["message"]
    assert "other side" in ok(us.post("/api/why", actions=["end"]))["message"]
    assert japan.view() == before


def test_hidden_orders_and_undos_do_not_show_to_the_enemy(shared, one_name):
    quiet, busy = shared.seat_both(fresh()), shared.seat_both(fresh())
    with busy[1].stream() as stream:
        for _ in range(3):
            version = busy[0].play(texts(busy[0].view())[0])["version"]
            ok(busy[0].post("/api/undo", version=version))
        assert busy[1].get("/api/view").content == quiet[1].get("/api/view").content
        quiet[0].play("end"), busy[0].play("end")
        assert busy[1].get("/api/view").content == quiet[1].get("/api/view").content
        assert len(stream.news()) == 1


@pytest.mark.parametrize("seed", [1, 2])
def test_a_version_grows_whenever_the_side_has_something_new_to_see(seed):
    match, rng = Match.around(fresh(seed), SIDES[0], "invite"), Random(seed)

    def seen(side):
        return match.umpire.view(side).to_dict(), match.umpire.log_length(side)

    last = {side: (match.version(side), seen(side)) for side in SIDES}
    while mover := match.umpire.to_move:
        match.play(mover, [rng.choice(match.umpire.view(mover).actions)])
        for side in SIDES:
            version, sight = match.version(side), seen(side)
            if side is mover or sight != last[side][1]:
                assert version > last[side][0]
            else:
                assert version == last[side][0]
            last[side] = version, sight


@pytest.mark.parametrize("seed", [1, 2])
def test_a_whole_step_is_accepted_as_one_list_whatever_it_sights(seed):
    one_by_one, rng = fresh(seed), Random(seed)
    match = Match.around(fresh(seed), SIDES[0], "invite")
    while side := one_by_one.to_move:
        step = []
        while not step or step[-1].verb != "end":
            step.append(rng.choice(one_by_one.view(side).actions))
            one_by_one.play(step[-1])
        assert match.play(side, step) is None
    assert match.umpire.result == one_by_one.result


def test_either_side_may_resign_and_then_the_key_is_shown(shared):
    japan, us = shared.seat_both(fresh())
    end = ok(us.post("/api/resign"))
    assert end["over"] and end["view"]["result"]["winner"] == "japan"
    assert end["key"] == japan.view()["key"] == fresh().table.dice.key.hex()
    assert refused(japan.order("end")) == refused(japan.post("/api/resign")) == (422, "illegal")


def test_the_log_is_the_sides_own_from_any_line(shared):
    umpire = at_step("search")
    for side, client in zip(SIDES, shared.seat_both(umpire), strict=True):
        events = [event.to_dict() for event in umpire.log(side)]
        assert client.log() == events
        assert ok(client.get("/api/log?since=3"))["events"] == events[3:]
        assert ok(client.get("/api/log?since=9999")) == {"events": [], "log_length": len(events)}
        for since in ("-1", "x", "1e99"):
            assert refused(client.get(f"/api/log?since={since}")) == (400, "bad_request")


def test_how_far_the_log_was_read_is_kept_for_each_side(shared):
    japan, us = shared.seat_both(at_step("search"))
    before = japan.view()
    for lines, kept in ((3, 3), (1, 3), (9999, before["log_length"])):
        ok(japan.post("/api/seen", log_length=lines))
        assert japan.view() == before | {"seen": kept}
    assert us.view()["seen"] == 0


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"{",
        b"\xff\xfe",
        b'{"version": "0", "actions": ["end"]}',
        b'{"version": 0, "actions": "end"}',
        b'{"version": 0, "actions": []}',
        b'{"version": 0, "actions": [null]}',
        b'{"version": 0, "actions": ["\\ud800"]}',
        b'{"version": 0, "actions": ["\xff"]}',
        pytest.param(b'{"x":' + b"[" * 50_000, id="deep"),
    ],
)
def test_a_malformed_request_is_refused(shared, body):
    japan = shared.seat(fresh())
    answer = shared.http.post("/api/actions", content=body, headers=japan.headers)
    assert refused(answer) == (400, "bad_request")


@pytest.mark.parametrize("order", ["", " ", "{x}", "end now", "place", "place a b c d e f", "\0"])
def test_nonsense_is_an_illegal_order(shared, order):
    japan = shared.seat(fresh())
    assert refused(japan.order(order)) == refused(japan.order(order, "end")) == (422, "illegal")
