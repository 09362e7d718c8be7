"""Reminders, news of chat and rematches, and keys by mail."""

import re

from kubosen.server.waits import PATIENCE_SECONDS, REMINDER_SECONDS
from tests.server.games import fresh, refused
from tests.server.notify.test_postman import ME, by_mail, by_webhook
from tests.server.test_keys import opened
from tests.support.server import Client, ok

HOUR = 3600


def heard(server, service, seconds=120):
    server.later(seconds)
    return [message["title"].partition(":")[0] for message in service.take()]


def test_the_late_player_is_reminded_and_then_the_other_is_told(server, inbox, hook):
    japan = server.begin(move_seconds=HOUR, title="Cup")
    by_mail(server, japan, inbox)
    assert heard(server, inbox, 10 * HOUR) == []
    us = server.accept(japan.invite)
    by_webhook(server, us, hook)
    server.later()
    (mail,) = inbox.take()
    assert mail["title"] == "Your move: Eastern Solomons, turn 1 (Cup)"
    assert "Your time runs out at 2027-01-15 19:00 UTC" in mail["body"]
    ok(japan.post("/api/notify/here", version=japan.view()["version"]))
    assert heard(server, inbox, 2700 - 121) == []
    assert heard(server, inbox, 1) == ["Your opponent is waiting"]
    assert heard(server, hook, 899) == []
    assert heard(server, hook, 1) == ["Your opponent’s time is up"]
    assert heard(server, inbox, 100 * HOUR) == hook.calls == []


def test_a_move_in_time_calls_both_off(server, inbox, hook):
    japan = server.begin(move_seconds=HOUR)
    us = server.accept(japan.invite)
    by_mail(server, japan, inbox)
    by_webhook(server, us, hook)
    server.later(1800)
    japan.play("end")
    assert heard(server, hook, 1801) == ["Your move"]
    assert inbox.mails == []


def test_with_no_limit_he_is_reminded_after_some_days_and_told_of_notice(server, inbox):
    japan, us = server.seat_both(fresh())
    by_mail(server, japan, inbox)
    assert heard(server, inbox, REMINDER_SECONDS) == ["Your opponent is waiting"]
    server.later(PATIENCE_SECONDS)
    ok(us.post("/api/notice"))
    server.later(0)
    assert "can claim the game" in inbox.take()[0]["body"]


def test_unread_chat_is_told_once_and_not_if_it_is_read_at_once(server, inbox):
    japan, us = server.seat_both(fresh())
    by_mail(server, us, inbox)
    ok(japan.post("/api/chat", text="One"))
    ok(us.post("/api/chat/read", chat_length=1))
    assert heard(server, inbox) == []
    for expected in (["A message waits"], []):
        ok(japan.post("/api/chat", text="Well?"))
        assert heard(server, inbox) == expected


def test_a_rematch_is_told_and_each_address_follows_its_owner(server, inbox, hook):
    japan, us = server.seat_both(fresh())
    by_mail(server, us, inbox)
    by_webhook(server, japan, hook)
    ok(japan.post("/api/notify", service="mail", address="unconfirmed@example.org"))
    ok(us.post("/api/resign"))
    server.later()
    inbox.take()
    was_japan = Client(server.http, **ok(japan.post("/api/rematch")))
    assert heard(server, inbox) == ["A rematch is offered"]
    was_us = Client(server.http, **ok(us.post("/api/rematch")))
    told = [ok(client.get("/api/notify")) for client in (was_japan, was_us)]
    assert [(t["mail"]["address"], bool(t["webhook"]["address"])) for t in told] == [
        (None, True),
        (ME, False),
    ]
    assert mailed_key(server, inbox) == {us.id: "us", was_us.id: "japan"}
    ok(was_us.post("/api/notify", service="mail", address=None))
    ok(us.post("/api/rematch"))
    assert mailed_key(server, inbox) == {us.id: "us"}


def mailed_key(server, inbox, typed=ME):
    assert ok(server.http.post("/api/key/mail", json={"address": typed})) == {}
    server.later(0)
    if mails := inbox.take():
        (mail,) = mails
        assert mail["to"] == [ME]
        return opened(server, re.search(rf"{server.url}/#key=(\w+)", mail["body"])[1])
    return None


def test_a_key_is_mailed_only_to_a_confirmed_address_and_only_so_often(server, inbox):
    (_, us), (japan, _) = server.seat_both(fresh()), server.seat_both(fresh())
    ok(japan.post("/api/notify", service="mail", address=ME))
    server.later(0)
    inbox.take()
    assert mailed_key(server, inbox) is None
    by_mail(server, us, inbox)
    for _ in range(4):
        assert mailed_key(server, inbox, ME.upper()) == {us.id: "us"}
    again = server.http.post("/api/key/mail", json={"address": ME})
    assert refused(again) == (429, "too_many_messages")


def test_a_webhook_is_not_called_good_until_a_message_has_got_through(server, hook):
    _, us = server.seat_both(fresh())

    def test():
        wish = {"service": "webhook", "address": f"{hook.url}/hooks/us"}
        assert ok(us.post("/api/notify", **wish))["webhook"]["testing"]

    def state():
        told = ok(us.get("/api/notify"))["webhook"]
        return told["testing"], told["failing"]

    hook.status = 404
    test()
    for _ in range(10):  # past the last retry
        server.later(100_000)
        assert state() == (False, True)
    hook.status = 200
    test()
    server.later(0)
    assert state() == (False, False)
