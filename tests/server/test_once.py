"""Every write is carried out once, and what passes by itself tells the enemy nothing."""

import pytest

from kubosen.server.notify.limits import MOST_GUESSES
from tests.server.games import at_step, fresh, refused, texts
from tests.support.positions import dummy, fleet, position, ship
from tests.support.post import mail_server
from tests.support.server import ok, serving


def test_a_repeat_changes_nothing_after_later_writes_and_a_restart(tmp_path):
    sent = []

    def send(path, **body):
        body |= {"id": f"write {len(sent)}", "version": japan.view()["version"]}
        sent.append((path, body))
        ok(japan.post(path, **body))
        server.settle()

    with serving(tmp_path) as server:
        japan, us = server.seat_both(at_step("fleet"))
        send("/api/actions", actions=texts(japan.view(), "move")[:1])
        send("/api/undo")
        send("/api/chat", text="Tora")
        send("/api/standing", steps={"cap": "staff"})
        send("/api/standing", steps={"cap": "ask"})
        send("/api/courses", courses={}, until=3)
        before = japan.view(), us.view()
    with serving(tmp_path) as server:
        japan, us = server.client(japan.seat), server.client(us.seat)
        for path, body in reversed(sent):
            ok(japan.post(path, **body))
            assert (japan.view(), us.view()) == before
        assert ok(japan.post("/api/resign", id="r")) == ok(japan.post("/api/resign", id="r"))
        assert refused(japan.post("/api/resign")) == (422, "illegal")


def test_a_repeat_is_known_after_the_screen_has_changed_hands(shared):
    both = shared.seat(fresh(), opponent="hotseat")
    version = ok(both.post("/api/handover", side="japan"))["version"]
    end = {"version": version, "actions": ["end"], "id": "end"}
    ok(both.post("/api/actions", **end))
    ok(both.post("/api/handover", side=None, id="cover"))
    taken = ok(both.post("/api/handover", side="us"))
    ok(both.post("/api/actions", **end))
    assert ok(both.post("/api/handover", side=None, id="cover")) == taken


def test_a_stream_ends_when_it_was_asked_to(shared):
    japan, _ = shared.seat_both(fresh())
    for seconds in (0, 1):
        assert japan.get(f"/api/stream?seconds={seconds}").text.count("data:") == 1


@pytest.mark.parametrize(
    ("carrier", "decoy", "alone", "against_a_person"),
    [("1010", "1001", False, False), ("1001", "1010", True, False), ("1001", "1002", True, True)],
)
def test_against_a_person_a_dummy_in_range_waits_as_the_carrier_does(
    shared, carrier, decoy, alone, against_a_person
):
    japan = [fleet(carrier, ship("Shokaku CV", D3A=18)), dummy(decoy)]
    sea = position(japan=japan, us=[fleet("1015", "Helena CL")])
    umpire = sea.until("japan", "carrier").umpire
    hot_seat = shared.seat(umpire, opponent="hotseat")
    assert ok(hot_seat.post("/api/handover", side="japan"))["passes"] == against_a_person
    assert shared.seat_both(umpire)[0].view()["passes"] == against_a_person
    assert shared.seat(umpire, opponent="random").view()["passes"] == alone


def test_a_late_repeat_does_not_bring_back_a_name(shared):
    japan, _ = shared.seat_both(fresh())
    for title in ("First", "Second", "First"):
        ok(japan.post("/api/title", title=title, id=title))
    assert japan.view()["title"] == "Second"


def test_a_repeat_sends_no_second_code_spends_no_guess_and_brings_back_no_address(tmp_path):
    with mail_server() as inbox, serving(tmp_path, notify_mail=inbox.url) as server:
        japan, _ = server.seat_both(fresh())
        wish = {"service": "mail", "address": "nagumo@example.org", "id": "set"}
        ok(japan.post("/api/notify", **wish))
        server.run(server.desk.postman.settled())
        code = inbox.code()
        for _ in range(MOST_GUESSES + 1):
            ok(japan.post("/api/notify", **wish))
            wrong = japan.post("/api/notify/confirm", code="wrong", id="guess")
            assert refused(wrong) == (422, "wrong_code")
        assert ok(japan.post("/api/notify/confirm", code=code))["mail"]["confirmed"]
        ok(japan.post("/api/notify", service="mail", address=None, id="remove"))
        assert ok(japan.post("/api/notify", **wish))["mail"]["address"] is None
