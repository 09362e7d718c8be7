from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from kubosen.server.routes import chat
from kubosen.server.settings import CARRY_SECONDS, MOST_CHAT_LETTERS, MOST_STREAMS
from tests.server.games import fresh, refused
from tests.support.server import NOW, ok, serving


def try_to_accept(server, invite, nonce):
    return server.http.post(f"/api/invites/{invite}", json={"nonce": nonce})


def test_an_invitation_works_once_and_a_preview_does_not_use_it(shared):
    host = shared.begin(side="us")
    path = f"/api/invites/{host.invite}"
    assert ok(shared.http.get(path))["side"] == "japan"
    assert not ok(shared.http.get(path))["used"] and not host.view()["joined"]
    guest = shared.accept(host.invite, "mine")
    assert guest.view()["side"] == "japan" and host.view()["joined"]
    assert shared.accept(host.invite, "mine").seat == guest.seat
    assert refused(try_to_accept(shared, host.invite, "the sender's")) == (410, "invite_used")
    assert ok(shared.http.get(path))["used"]
    assert refused(shared.client(host.invite).get("/api/view")) == (401, "no_seat")
    assert refused(host.post("/api/invite")) == (409, "already_joined")


def test_of_guests_who_race_one_gets_the_seat(shared):
    invite = shared.begin().invite
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda n: try_to_accept(shared, invite, str(n)), range(6)))
    assert sorted(answer.status_code for answer in answers) == [200] + [410] * 5


def test_a_new_invitation_cancels_the_old(shared):
    host = shared.begin()
    again = ok(host.post("/api/invite"))["invite"]
    assert refused(try_to_accept(shared, host.invite, "n")) == (404, "no_invite")
    assert refused(try_to_accept(shared, again, "")) == (400, "bad_request")
    assert shared.accept(again).view()["side"] == "us"
    assert refused(shared.begin("random").post("/api/invite")) == (409, "wrong_mode")


def test_a_seat_is_carried_to_another_device_by_a_link_that_expires(server):
    japan, _ = server.seat_both(fresh())
    link = ok(japan.post("/api/carry"))["invite"]
    phone = server.accept(link)
    assert phone.seat != japan.seat and phone.view() == japan.view()
    assert refused(try_to_accept(server, link, "another")) == (410, "invite_used")
    link = ok(japan.post("/api/carry"))["invite"]
    server.hall.clock = lambda: NOW + CARRY_SECONDS + 1
    assert refused(try_to_accept(server, link, "late")) == (410, "invite_expired")


def test_no_seat_or_invitation_is_stored_and_a_lost_reply_outlives_a_restart(tmp_path):
    with serving(tmp_path) as server:
        host = server.begin()
        guest = server.accept(host.invite, "a nonce")
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert host.id.encode() in stored
    for secret in (host.seat, host.invite, guest.seat, "a nonce"):
        assert secret.encode() not in stored
    with serving(tmp_path) as server:
        assert server.accept(host.invite, "a nonce").seat == guest.seat


def test_a_stream_tells_of_the_guest_the_move_chat_and_a_rematch(shared):
    japan = shared.begin()
    with japan.stream() as stream:
        assert stream.first["version"] == japan.view()["version"]
        us = shared.accept(japan.invite)
        assert stream.next()["joined"]
        japan.play("end")
        stream.next()
        us.play("end")
        assert stream.next()["version"] == japan.view()["version"]
        ok(us.post("/api/chat", text="Good hunting."))
        assert stream.next()["chat_length"] == 1
        ok(us.post("/api/resign"))
        stream.next()
        ok(us.post("/api/rematch"))
        assert stream.next()["rematch"]


def test_a_seat_has_only_so_many_streams(shared):
    japan, us = shared.seat_both(fresh())
    with ExitStack() as stack:
        for _ in range(MOST_STREAMS):
            stack.enter_context(japan.stream())
        assert refused(japan.get("/api/stream")) == (429, "too_many_streams")
        assert stack.enter_context(us.stream()).first


def test_chat_keeps_its_text_and_a_retry_says_it_once(shared):
    japan, us = shared.seat_both(fresh())
    text, version = "<b>天気晴朗</b>'; DROP TABLE chat; -- {x}", us.view()["version"]
    for _ in range(2):
        ok(japan.post("/api/chat", text=text, id="one"))
    ok(us.post("/api/chat", text="Nuts.", id="one"))
    lines = [{"side": "japan", "text": text}, {"side": "us", "text": "Nuts."}]
    assert ok(us.get("/api/chat"))["messages"] == [line | {"time": NOW} for line in lines]
    assert len(ok(japan.get("/api/chat?since=1"))["messages"]) == 1
    assert us.view()["version"] == version
    assert ok(shared.begin().get("/api/chat"))["messages"] == []
    assert refused(shared.begin("random").post("/api/chat", text="?")) == (409, "wrong_mode")


def test_chat_has_limits_of_length_pace_and_number(tmp_path, monkeypatch):
    with serving(tmp_path, chat_per_minute=1) as server:
        japan, us = server.seat_both(fresh())
        for text in (" ", "x" * (MOST_CHAT_LETTERS + 1)):
            assert refused(japan.post("/api/chat", text=text)) == (422, "chat_length")
        ok(japan.post("/api/chat", text="x" * MOST_CHAT_LETTERS))
        assert refused(japan.post("/api/chat", text="and")) == (429, "too_much_chat")
        ok(us.post("/api/chat", text="hush"))
        monkeypatch.setattr(chat, "MOST_CHAT_LINES", 1)
        assert refused(us.post("/api/chat", text="hush")) == (409, "chat_full")


def test_a_rematch_swaps_sides_keeps_the_rules_and_has_new_dice(shared):
    japan = shared.begin(options={"blind_strikes": False})
    us = shared.accept(japan.invite)
    assert refused(japan.post("/api/rematch")) == (409, "not_over")
    ok(japan.post("/api/resign"))
    first, second = ok(japan.post("/api/rematch")), ok(us.post("/api/rematch"))
    assert first["id"] == second["id"] != japan.id
    assert ok(japan.post("/api/rematch")) == first
    now_us, now_japan = shared.client(first["seat"]), shared.client(second["seat"])
    assert (now_us.view()["side"], now_japan.view()["side"]) == ("us", "japan")
    assert now_us.view()["fingerprint"] != japan.view()["fingerprint"]
    assert now_us.get("/api/briefing").content == japan.get("/api/briefing").content
    assert refused(now_us.post("/api/invite")) == (409, "already_joined")


def test_in_a_solo_rematch_the_bot_changes_sides(shared):
    me = shared.begin("random", "japan")
    ok(me.post("/api/resign"))
    again = shared.client(ok(me.post("/api/rematch"))["seat"])
    shared.settle()
    view = again.view()
    assert (view["side"], view["opponent"]) == ("us", "random") and view["actions"]


def test_a_network_game_cannot_be_downloaded_until_it_is_over_or_deleted_once_joined(shared):
    japan = shared.begin()
    assert refused(japan.get("/api/save")) == (403, "still_secret")
    us = shared.accept(japan.invite)
    assert refused(us.get("/api/save")) == (403, "still_secret")
    assert refused(shared.http.delete("/api/game", headers=us.headers)) == (409, "wrong_mode")
    ok(us.post("/api/resign"))
    assert japan.view()["key"] in japan.get("/api/save").text
