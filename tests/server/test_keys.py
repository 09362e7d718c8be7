"""Ways back to a seat, and that none of them leads into the other side's."""

import json
import shutil
import sqlite3
from contextlib import closing

from kubosen.server.app import WEB
from kubosen.server.database import FILE_NAME
from kubosen.server.settings import MOST_LISTED
from kubosen.server.titles import MOST_LETTERS
from tests.server.games import fresh, refused
from tests.server.sample import SAMPLES
from tests.support.server import ok, serving


def make_key(server, *clients):
    return ok(server.http.post("/api/keys", json={"seats": [c.seat for c in clients]}))["key"]


def opened(server, key, *more):
    """The side that the key opens in each game."""
    answer = ok(server.http.post("/api/key", json={"key": key, "seats": [c.seat for c in more]}))
    return {game["id"]: server.client(game["seat"]).view()["side"] for game in answer["games"]}


def offer(server, invite):
    return ok(server.http.post("/api/invitation", json={"invite": invite}))


def take(server, invite, nonce="mine"):
    return server.http.post("/api/invitation/accept", json={"invite": invite, "nonce": nonce})


def test_one_key_holds_every_kind_of_game_across_a_restart_and_is_not_stored(tmp_path):
    with serving(tmp_path) as server:
        _, us = server.seat_both(fresh())
        solo, screen = server.begin("random"), server.begin("hotseat")
        key = make_key(server, us, solo)
        opened(server, key, screen)
    assert key.encode() not in b"".join(path.read_bytes() for path in tmp_path.iterdir())
    with serving(tmp_path) as server:
        assert opened(server, key) == {us.id: "us", solo.id: "japan", screen.id: None}
        ok(server.http.delete("/api/game", headers=solo.headers))
        assert set(opened(server, key)) == {us.id, screen.id}


def test_a_key_takes_only_seats_that_are_shown_and_one_of_a_game(shared):
    japan, us = shared.seat_both(fresh())
    key = make_key(shared, japan)
    assert opened(shared, key, us) == {japan.id: "japan"}
    waiting = shared.begin()
    guesses = [shared.client(word) for word in (waiting.invite, waiting.id, key)]
    assert opened(shared, key, *guesses) == {japan.id: "japan"}
    assert refused(shared.http.post("/api/keys", json={"seats": [waiting.invite]}))[1] == "no_seat"
    assert refused(shared.client(key).get("/api/view"))[1] == "no_seat"


def test_a_key_that_is_cancelled_or_cut_short_opens_nothing_and_cannot_be_revived(shared):
    me = shared.begin("random")
    key = make_key(shared, me)
    assert refused(shared.http.post("/api/key", json={"key": key[:-1]})) == (404, "no_key")
    ok(shared.http.post("/api/key/cancel", json={"key": key}))
    again = shared.http.post("/api/key", json={"key": key, "seats": [me.seat]})
    assert refused(again) == (404, "no_key")
    assert me.view()["side"] == "japan"


def test_a_second_device_shows_the_invitation_that_was_sent(shared):
    host = shared.begin(title="Cup", move_seconds=3600)
    phone = shared.accept(ok(host.post("/api/carry"))["invite"])
    assert ok(phone.post("/api/invite", fresh=False))["invite"] == host.invite
    renewed = ok(phone.post("/api/invite"))["invite"]
    assert ok(host.post("/api/invite", fresh=False))["invite"] == renewed != host.invite
    told = offer(shared, renewed)
    assert (told["id"], told["title"], told["move_seconds"]) == (host.id, "Cup", 3600)
    assert not (told["carried"] or told["used"] or told["closed"])


def test_a_copy_of_a_seat_cannot_pass_for_an_invitation(shared):
    _, us = shared.seat_both(fresh())
    told = offer(shared, ok(us.post("/api/carry"))["invite"])
    assert told["carried"] and not told["used"]


def test_an_invitation_from_format_1_lives_on_and_the_hosts_spare_dies_with_it(tmp_path):
    sample = json.loads((SAMPLES / "format-1.json").read_text())
    shutil.copy(SAMPLES / "format-1.sqlite3", tmp_path / FILE_NAME)
    with serving(tmp_path) as server:
        host = server.client(list(sample["seats"])[2])
        spare = ok(host.post("/api/invite", fresh=False))["invite"]
        ok(take(server, sample["invite"]))
        assert offer(server, spare)["used"]
        assert refused(take(server, spare)) == (410, "invite_used")


def test_a_resigned_game_invites_nobody_but_its_seat_can_be_carried(shared):
    host = shared.begin()
    ok(host.post("/api/resign"))
    assert offer(shared, host.invite)["closed"]
    assert refused(take(shared, host.invite)) == (410, "invite_closed")
    assert refused(host.post("/api/invite")) == (410, "invite_closed")
    assert refused(host.post("/api/rematch")) == (409, "wrong_mode")
    ok(take(shared, ok(host.post("/api/carry"))["invite"]))


def test_the_migration_finds_the_confirmed_addresses_beside_a_damaged_game(tmp_path):
    path = shutil.copy(SAMPLES / "format-1.sqlite3", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(path)) as database, database:
        (game, data), (damaged, _), *_ = database.execute("SELECT id, record FROM games")
        record = json.loads(data)
        for side, code in (("japan", "12345678"), ("us", "")):
            address = {"text": f"{side}@example.org", "language": "en", "site": "", "code": code}
            record["players"][side]["settings"]["notify"] = {"mail": address}
        change = "UPDATE games SET record = ? WHERE id = ?"
        database.executemany(change, [(json.dumps(record).encode(), game), (b"\xff{", damaged)])
    with serving(tmp_path) as server:
        rows = server.run(server.hall.database.read("SELECT * FROM mailboxes"))
    assert rows == [(game, "us", "us@example.org")]


def test_the_page_keeps_to_the_servers_limits():
    assert f"MOST_SEATS = {MOST_LISTED};" in (WEB / "common/shelf.js").read_text("utf-8")
    assert f"MOST_LETTERS = {MOST_LETTERS};" in (WEB / "play/seats/terms.js").read_text("utf-8")
