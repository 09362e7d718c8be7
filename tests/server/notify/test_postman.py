import logging
import re

import pytest
from msgspec.structs import replace

from kubosen.model.battle import Battle
from kubosen.server.notify.postman import RETRY_SECONDS
from kubosen.umpire.umpire import Umpire
from tests.server.games import at_step, fresh, refused
from tests.support.post import webhook_receiver
from tests.support.server import ok

ME = "fletcher@example.org"


def by_mail(server, client, inbox):
    ok(client.post("/api/notify", service="mail", address=ME))
    server.later(0)
    assert ok(client.post("/api/notify/confirm", code=inbox.code()))["mail"]["confirmed"]


def by_webhook(server, client, hook):
    ok(client.post("/api/notify", service="webhook", address=f"{hook.url}/hooks/us"))
    server.later(0)
    assert [call["path"] for call in hook.take()] == ["/hooks/us"]


def test_each_wait_sends_one_message_to_each_address_though_a_tab_is_open(server, inbox, hook):
    japan, us = server.seat_both(fresh())
    by_mail(server, us, inbox)
    by_webhook(server, us, hook)
    ok(us.post("/api/title", title="Cup"))
    with us.stream():
        for step in ("Set-up", "Reorganisation"):
            japan.play("end")
            ok(us.post("/api/seen", log_length=us.view()["log_length"]))
            server.later(119)
            assert inbox.mails == hook.calls == []
            server.later(1)
            ok(japan.post("/api/title", title=step))
            server.later(100_000)
            (mail,), (call,) = inbox.take(), hook.take()
            assert mail["to"] == [ME]
            assert mail["title"] == call["title"] == "Your move: Eastern Solomons, turn 1 (Cup)"
            assert step in mail["body"] and step in call["message"]
            assert f"{server.url}/#game={us.id}" in mail["body"]
            assert us.seat not in str((mail, call))
            us.play("end")


def test_two_steps_in_a_row_are_one_wait(server, hook):
    japan, us = server.seat_both(at_step("cap", seed=next(filter(us_moves_first, range(20)))))
    by_webhook(server, us, hook)
    japan.play("end")
    assert us.play("end")["actions"]  # as a forgotten tab passes a step with nothing to decide
    server.later()
    assert len(hook.take()) == 1


def us_moves_first(seed):
    umpire = at_step("cap", "us", seed)
    umpire.play(umpire.view(umpire.to_move).actions[-1])
    return umpire.to_move == "us"


def test_a_player_who_is_there_or_has_moved_is_sent_nothing(server, hook):
    japan, us = server.seat_both(fresh())
    by_webhook(server, us, hook)
    japan.play("end")
    old = us.play("end")["version"]
    server.later()
    japan.play("end")
    ok(us.post("/api/notify/here", version=us.view()["version"]))
    server.later()
    assert hook.calls == []
    us.play("end")
    japan.play("end")
    ok(us.post("/api/notify/here", version=old))
    server.later()
    assert len(hook.take()) == 1


def test_steps_under_standing_orders_send_nothing(server, hook):
    japan, us = server.seat_both(fresh())
    by_webhook(server, us, hook)
    ok(us.post("/api/standing", steps={"setup": "staff"}))
    japan.play("end")
    server.later()
    assert hook.calls == []
    japan.play("end")
    server.later()
    assert len(hook.take()) == 1


def test_a_restart_neither_loses_nor_repeats_a_message(start, inbox):
    with start() as server:
        japan, us = server.seat_both(fresh())
        by_mail(server, us, inbox)
        japan.play("end")
    for expected in (1, 0):
        with start() as server:
            server.client(us.seat).view()
            server.later()
            assert len(inbox.take()) == expected


def test_a_message_goes_by_itself(start, hook):
    with start(notify_after=0) as server:
        japan, us = server.seat_both(fresh())
        by_webhook(server, us, hook)
        hook.called.clear()
        japan.play("end")
        assert hook.called.wait(50)


def test_the_end_of_the_game_is_told_once(server, hook):
    japan, us = server.seat_both(fresh())
    by_webhook(server, us, hook)
    ok(japan.post("/api/resign"))
    server.later()
    ok(us.post("/api/chat", text="Well played."))
    server.later()
    title = f"The battle is over: Eastern Solomons ({us.view()['title']})"
    assert [call["title"] for call in hook.take()] == [title]


def test_a_message_is_in_the_players_language(server, inbox):
    japan, us = server.seat_both(fresh())
    us.headers["Accept-Language"] = "ja"
    by_mail(server, us, inbox)
    japan.play("end")
    server.later()
    assert [mail["title"] for mail in inbox.take()] == [
        f"あなたの手番：第二次ソロモン海戦、第1ターン（{us.view()['title_ja']}）"
    ]


def test_a_battles_name_stays_text(server, inbox):
    battle = fresh().battle
    scenario = replace(battle.scenario, name="A\r\nBcc: b@example.org <!here>")
    japan, us = server.seat_both(Umpire.begin(Battle(scenario, battle.rules, battle.map)))
    by_mail(server, us, inbox)
    ok(us.post("/api/title", title="@all"))
    japan.play("end")
    server.later()
    (mail,) = inbox.take()
    assert mail["to"] == [ME]
    assert mail["title"] == "Your move: A Bcc： b＠example.org ＜!here＞, turn 1 (＠all)"


def test_a_failing_service_is_retried_until_it_takes_the_message(server, inbox, hook):
    japan, us = server.seat_both(fresh())
    by_mail(server, us, inbox)
    by_webhook(server, us, hook)
    inbox.answer, hook.status = "451 Try again", 500
    japan.play("end")
    server.later()
    server.later(RETRY_SECONDS[0] - 1)
    assert (len(hook.take()), inbox.mails) == (1, [])
    assert ok(us.get("/api/notify"))["mail"]["failing"]
    inbox.answer, hook.status = "250 OK", 200
    server.later(1)
    server.later(100_000)
    assert len(hook.take()) == len(inbox.take()) == 1


def test_retries_stop_in_the_end(server, hook, caplog):
    japan, us = server.seat_both(fresh())
    by_webhook(server, us, hook)
    hook.status = 500
    japan.play("end")
    for pause in (120, *RETRY_SECONDS, 50_000, 50_000):
        server.later(pause)
    assert len(hook.calls) == len(RETRY_SECONDS) + 1
    # pytest also listens to loggers that pass nothing on, which no host's log does.
    logged = " ".join(r.getMessage() for r in caplog.records if logging.getLogger(r.name).propagate)
    assert "given up" in logged and "/hooks/us" not in logged


def test_a_service_that_hangs_holds_up_neither_play_nor_the_other_service(server, inbox, hook):
    japan, us = server.seat_both(fresh())
    hook.free.clear()
    ok(us.post("/api/notify", service="webhook", address=f"{hook.url}/hooks/us"))
    assert hook.called.wait(50)
    japan.play("end")
    us.play("end")
    ok(us.post("/api/notify", service="mail", address=ME))
    assert inbox.arrived.wait(50)
    hook.free.set()


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(server, hook, status):
    _, us = server.seat_both(fresh())
    with webhook_receiver() as other:
        hook.status, hook.location = status, other.url
        by_webhook(server, us, hook)
        assert other.calls == []


def test_a_service_that_the_host_takes_away_is_called_no_more(start, hook):
    with start() as server:
        japan, us = server.seat_both(fresh())
        by_webhook(server, us, hook)
        japan.play("end")
    with start(notify_webhooks=(f"{hook.url}/others/",)) as server:
        server.later()
    assert hook.calls == []


def test_nothing_is_allowed_by_default(start, hook):
    with start(notify_mail="", notify_webhooks=()) as server:
        _, us = server.seat_both(fresh())
        for service, address in (("mail", ME), ("webhook", f"{hook.url}/hooks/us")):
            assert not ok(us.get("/api/notify"))[service]["offered"]
            answer = us.post("/api/notify", service=service, address=address)
            assert refused(answer) == (409, "no_service")


def test_an_address_is_sent_only_its_code_until_it_is_confirmed(server, inbox):
    japan, us = server.seat_both(fresh())
    answer = us.post("/api/notify", service="mail", address=ME)
    server.later(0)
    code = inbox.code()
    japan.play("end")
    server.later()
    assert inbox.mails == []
    assert code not in answer.text + us.get("/api/notify").text + us.get("/api/view").text
    assert ok(japan.get("/api/notify"))["mail"]["address"] is None
    assert refused(japan.post("/api/notify/confirm", code=code)) == (410, "code_expired")
    for _ in range(5):
        assert refused(us.post("/api/notify/confirm", code="零")) == (422, "wrong_code")
    assert refused(us.post("/api/notify/confirm", code=code)) == (410, "code_expired")
    ok(us.post("/api/notify", service="mail", address=ME))
    server.later(0)
    server.later(86_401)
    assert refused(us.post("/api/notify/confirm", code=inbox.code())) == (410, "code_expired")


def test_an_address_is_removed_from_the_page_or_by_the_link_in_a_mail(server, inbox):
    japan, us = server.seat_both(fresh())
    by_mail(server, us, inbox)
    japan.play("end")
    ok(us.post("/api/notify", service="mail", address=None))
    server.later()
    assert inbox.mails == []
    by_mail(server, japan, inbox)
    us.play("end")
    server.later()
    token = re.search(r"#stop=(\S+)", inbox.take()[0]["body"])[1]
    assert server.client(token).get("/api/view").status_code == 401
    for tried, left in ((token[:-1], ME), ("止.め", ME), (token, None)):
        answer = ok(server.http.post("/api/notify/stop", json={"token": tried}))
        assert answer["removed"] is (left is None)
        assert ok(japan.get("/api/notify"))["mail"]["address"] == left


def test_confirmation_mails_are_limited_for_a_seat_and_for_an_inbox(server, inbox):
    def ask(client, address):
        answer = client.post("/api/notify", service="mail", address=address)
        server.later(0)
        return answer

    japan, us = server.seat_both(fresh())
    for number in range(5):
        ok(ask(japan, f"Fletcher+{number}@example.org"))
    assert refused(ask(japan, "nagumo@example.org")) == (429, "too_many_messages")
    assert refused(ask(us, ME)) == (429, "too_many_messages")
    assert len(inbox.mails) == 5
