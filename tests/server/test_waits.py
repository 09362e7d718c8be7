"""The time for a move, the ways out when it is past, rematches and names."""

import json
import shutil

import pytest

from kubosen.server.database import FILE_NAME
from kubosen.server.titles import MOST_LETTERS, next_title
from kubosen.server.waits import NOTICE_SECONDS, PATIENCE_SECONDS, REPRIEVE_SECONDS
from tests.server.games import refused, texts
from tests.server.sample import SAMPLES
from tests.support.server import NOW, Client, ok, serving

HOUR = 3600
LATE = (409, "not_late")


def at(server, seconds):
    server.hall.clock = lambda: NOW + seconds


def pair(server, **more):
    japan = server.begin(**more)
    return japan, server.accept(japan.invite)


def listed(server, client):
    games = ok(server.http.post("/api/games/list", json={"seats": [client.seat]}))["games"]
    return next(game for game in games if game["seat"])


def test_the_clock_starts_with_the_guest_and_each_step_and_shows_no_hidden_order(server):
    japan = server.begin(move_seconds=HOUR)
    at(server, 10 * HOUR)
    assert japan.view()["wait"] is None
    us = server.accept(japan.invite)
    wait = us.view()["wait"]
    assert wait == japan.view()["wait"] == listed(server, us)["wait"]
    assert (wait["side"], wait["since"], wait["deadline"]) == ("japan", NOW + 36_000, NOW + 39_600)
    at(server, 10 * HOUR + 60)
    before = us.view(), listed(server, us)
    japan.play(texts(japan.view(), "place")[0])
    ok(japan.post("/api/standing", steps={"cap": "staff"}))
    assert (us.view(), listed(server, us)) == before
    japan.play("end")
    assert (us.view()["wait"]["side"], us.view()["wait"]["since"]) == ("us", NOW + 36_060)


def test_only_the_waiting_side_can_claim_and_only_after_the_time(server):
    japan, us = pair(server, move_seconds=HOUR)
    at(server, HOUR - 1)
    assert refused(us.post("/api/claim")) == LATE
    assert refused(us.post("/api/play-on", opponent="captain")) == LATE
    at(server, HOUR)
    assert refused(japan.post("/api/claim")) == LATE
    japan.play("end")  # late, but before the claim
    assert refused(us.post("/api/claim")) == refused(japan.post("/api/claim")) == LATE
    at(server, 2 * HOUR)
    assert ok(japan.post("/api/claim")) == ok(japan.post("/api/claim"))
    end = us.view()
    assert (end["timed_out"], end["view"]["result"]["winner"], end["wait"]) == ("us", "japan", None)
    assert refused(us.post("/api/claim")) == LATE
    assert refused(server.begin("random").post("/api/claim")) == (409, "wrong_mode")
    bad = {"scenario": "savo-island", "side": "us", "opponent": "invite", "move_seconds": 0}
    assert refused(server.http.post("/api/games", json=bad)) == (400, "bad_request")


def test_finishing_against_the_computer_is_a_game_that_the_late_side_has_no_way_into(server):
    japan, us = pair(server, move_seconds=HOUR)
    japan.play("end")
    position = japan.view()["view"]
    at(server, HOUR)
    assert refused(japan.post("/api/play-on", opponent="hotseat")) == (422, "unknown_opponent")
    ticket = ok(japan.post("/api/play-on", opponent="random"))
    assert ok(japan.post("/api/play-on", opponent="random")) == ticket
    server.settle()
    solo = Client(server.http, **ticket).view()
    assert (solo["mode"], solo["side"], solo["over"]) == ("solo", "japan", False)
    assert solo["actions"] and solo["view"]["own"]["ships"] == position["own"]["ships"]
    assert us.view()["timed_out"] == "us"
    assert refused(us.post("/api/play-on", opponent="random")) == LATE
    assert ok(us.post("/api/rematch"))["id"] != ticket["id"]
    assert refused(server.http.post(f"/api/games/{ticket['id']}/seat")) == (404, "not_found")


@pytest.mark.parametrize(("limit", "reprieve"), [(600, 600), (24 * HOUR, REPRIEVE_SECONDS)])
def test_nobody_loses_on_time_as_the_server_comes_back(tmp_path, limit, reprieve):
    with serving(tmp_path) as server:
        _, us = pair(server, move_seconds=limit)
    back = 5 * limit
    with serving(
        tmp_path, prepare=lambda hall: setattr(hall, "clock", lambda: NOW + back)
    ) as server:
        us = server.client(us.seat)
        at(server, back + reprieve - 1)
        for early in (us.post("/api/claim"), us.post("/api/play-on", opponent="random")):
            assert refused(early) == (409, "just_started")
            assert "in 1 min" in early.json()["message"]
        at(server, back + reprieve)
        assert ok(us.post("/api/claim"))["timed_out"] == "japan"


def test_a_game_from_format_1_has_no_limit_but_notice_can_be_given(tmp_path):
    seats = list(json.loads((SAMPLES / "format-1.json").read_text())["seats"])
    shutil.copy(SAMPLES / "format-1.sqlite3", tmp_path / FILE_NAME)
    with serving(tmp_path) as server:
        waiter, mover = sorted(
            map(server.client, seats[:2]), key=lambda c: len(c.view()["actions"])
        )
        wait = waiter.view()["wait"]
        assert (wait["since"], wait["deadline"]) == (NOW, None)
        assert listed(server, waiter)["begun"] is None
        at(server, PATIENCE_SECONDS - 1)
        assert refused(waiter.post("/api/notice")) == LATE
        at(server, 100 * PATIENCE_SECONDS)
        assert refused(waiter.post("/api/claim")) == refused(mover.post("/api/notice")) == LATE
        with mover.stream() as stream:
            deadline = ok(waiter.post("/api/notice"))["wait"]["deadline"]
            assert stream.next()["wait"]["deadline"] == deadline
        assert deadline == NOW + 100 * PATIENCE_SECONDS + NOTICE_SECONDS
        at(server, deadline - NOW - 1)
        assert ok(waiter.post("/api/notice"))["wait"]["deadline"] == deadline
        assert refused(waiter.post("/api/claim")) == LATE
        at(server, deadline - NOW)
        assert ok(waiter.post("/api/claim"))["over"]


def test_notice_is_for_one_move(server):
    japan, us = pair(server)
    at(server, PATIENCE_SECONDS)
    ok(us.post("/api/notice"))
    assert japan.play("end")["wait"]["deadline"] is None


def test_a_rematch_waits_for_its_second_player_with_no_clock_and_can_be_withdrawn(server):
    japan, us = pair(server, move_seconds=HOUR, title="Cup")
    ok(japan.post("/api/resign"))
    offered = Client(server.http, **ok(japan.post("/api/rematch")))
    assert listed(server, us)["rematch_offered"] and not japan.view()["rematch_offered"]
    at(server, 9 * HOUR)
    assert refused(offered.post("/api/claim")) == LATE
    ok(server.http.delete("/api/game", headers=offered.headers))
    assert not us.view()["rematch_offered"] and not us.view()["rematch"]
    offered = Client(server.http, **ok(japan.post("/api/rematch")))
    taken = Client(server.http, **ok(us.post("/api/rematch"))).view()
    assert not us.view()["rematch_offered"] and not japan.view()["rematch_offered"]
    assert (taken["title"], taken["wait"]["deadline"]) == ("Cup (2)", NOW + 10 * HOUR)
    assert refused(server.http.delete("/api/game", headers=offered.headers)) == (409, "wrong_mode")


def test_games_have_names_and_dates_and_a_new_name_is_private(server):
    japan, us = pair(server)
    code_name = listed(server, us)["title"]
    assert code_name == japan.view()["title"] != japan.view()["title_ja"]
    assert listed(server, us)["begun"] == NOW
    assert len({server.begin("random").view()["title"] for _ in range(6)}) > 3
    ok(japan.post("/api/title", title=" <b>対\n{x} "))
    assert (japan.view()["title"], us.view()["title"]) == ("<b>対 {x}", code_name)
    ok(japan.post("/api/title", title=""))
    assert japan.view()["title"] == code_name
    assert refused(japan.post("/api/title", title="x" * 61)) == (400, "bad_request")


@pytest.mark.parametrize(
    ("title", "following"),
    [("", ""), ("Cup (9)", "Cup (10)"), ("x" * MOST_LETTERS, "x" * 56 + " (2)")],
)
def test_a_rematch_is_numbered(title, following):
    assert next_title(title) == following


def test_the_list_counts_the_messages_that_have_not_been_read(server):
    japan, us = pair(server)
    for text in ("One", "Two"):
        ok(japan.post("/api/chat", text=text))
    assert (listed(server, japan)["unread"], listed(server, us)["unread"]) == (0, 2)
    for read, left in ((1, 1), (2, 0), (0, 0)):
        ok(us.post("/api/chat/read", chat_length=read))
        assert listed(server, us)["unread"] == left
