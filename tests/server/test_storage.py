import json
import shutil
import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest

from kubosen.rules import setup, steps
from kubosen.server import database
from kubosen.server.database import FILE_NAME, MIGRATIONS, connect
from kubosen.server.problems import CannotStart
from tests.server import kills
from tests.server.games import at_step, fresh, refused, texts
from tests.server.sample import SAMPLES, facts
from tests.support.server import ok, serving


def pragma(server, text):
    return server.run(server.hall.database.read(f"PRAGMA {text}"))[0][0]


def test_a_restart_restores_every_view_and_undo_without_running_a_rule(tmp_path, monkeypatch):
    rng = Random(1)
    with serving(tmp_path) as server:
        clients = server.seat_both(at_step("search"))
        for _ in range(60):
            mover = next(client for client in clients if client.view()["actions"])
            mover.play("end" if rng.random() < 0.3 else rng.choice(texts(mover.view())))
        mover = next(client for client in clients if client.view()["actions"])
        before = mover.view()
        last = {"version": before["version"], "actions": texts(before, "orders")[:1], "id": "last"}
        answer = ok(mover.post("/api/actions", **last))
        seen = [(client.view(), client.log()) for client in clients]
    with serving(tmp_path) as server:
        with monkeypatch.context() as patch:
            patch.delattr(steps, "apply")
            patch.delattr(setup, "lay_out")
            clients = [server.client(client.seat) for client in clients]
            assert [(client.view(), client.log()) for client in clients] == seen
        mover = server.client(mover.seat)
        assert ok(mover.post("/api/actions", **last)) == answer
        assert ok(mover.post("/api/undo", version=answer["version"]))["view"] == before["view"]


def test_games_that_do_not_fit_in_memory_go_on_alike(tmp_path):
    views = []
    for room in (1, 100):
        with serving(tmp_path / str(room), games_in_memory=room) as server:
            games = [server.seat(fresh(seed), "japan", "random") for seed in (1, 2)]
            for _ in range(5):
                for me in games:
                    me.play("end")
                server.settle()
            views.append([(me.view(), me.log()) for me in games])
    assert views[0] == views[1]


def test_a_full_disk_is_an_error_that_leaves_the_game_as_it_was(tmp_path):
    with serving(tmp_path) as server:
        clients = server.seat_both(fresh())
        pragma(server, "max_page_count = 1")
        while True:
            before = [client.view() for client in clients]
            mover = clients[0 if before[0]["actions"] else 1]
            answer = mover.order("end")
            if answer.status_code != 200:
                break
        assert refused(answer) == (507, "storage") and "full" in answer.json()["message"]
        assert [client.view() for client in clients] == before
        pragma(server, "max_page_count = 1000000")
        after = mover.play("end")["view"]
    with serving(tmp_path) as server:
        assert server.client(mover.seat).view()["view"] == after


def test_health_fails_and_a_bot_waits_while_nothing_can_be_written(server):
    me = server.seat(fresh(), "japan", "random")
    act = server.hall.deputies[0].act

    async def lose_the_disk(hall, match):
        server.hall.deputies[0].act = act
        await hall.database.read("PRAGMA query_only = ON")
        await act(hall, match)

    server.hall.deputies[0].act = lose_the_disk
    me.play("end")
    while server.http.get("/api/health").status_code == 200:
        assert me.view()["actions"] == []
    assert refused(me.post("/api/resign")) == (507, "storage")
    server.run(server.hall.database.read("PRAGMA query_only = OFF"))
    assert ok(server.http.get("/api/health")) == {"status": "ok"}
    server.settle()
    assert me.view()["actions"]


def test_a_damaged_game_is_refused_and_spoils_no_other(tmp_path):
    with serving(tmp_path) as server:
        damaged, sound = server.begin("random"), server.begin("random")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE games SET position = x'00' WHERE id = ?", (damaged.id,))
    with serving(tmp_path) as server:
        damaged = server.client(damaged.seat)
        assert refused(damaged.get("/api/view")) == (500, "unreadable_game")
        server.client(sound.seat).play("end")
        ok(server.http.delete("/api/game", headers=damaged.headers))


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_the_sample_of_each_format_opens_and_plays_on(tmp_path, version):
    sample = SAMPLES / f"format-{version}.sqlite3"
    expected = json.loads(sample.with_suffix(".json").read_text())
    shutil.copy(sample, tmp_path / FILE_NAME)
    with serving(tmp_path) as server:
        clients = [server.client(seat) for seat in expected["seats"]]
        assert {client.seat: facts(client) for client in clients} == expected["seats"]
        assert ok(clients[0].get("/api/chat"))["messages"][0]["text"].startswith("天気")
        assert server.accept(expected["invite"]).view()["side"] == "us"
        if version > 1:
            _, timed = ok(server.http.post("/api/key", json={"key": expected["key"]}))["games"]
            view = server.client(timed["seat"]).view()
            assert (view["title"], view["wait"]["deadline"] - view["wait"]["since"]) == (
                "Cup",
                3600,
            )
        while movers := [client for client in clients[:2] if client.view()["actions"]]:
            movers[0].play("end")
            server.settle()  # one of them has plotted courses
        assert clients[0].view()["over"]


def test_a_migration_keeps_a_copy_and_is_all_or_nothing(tmp_path, monkeypatch):
    with serving(tmp_path) as server:
        me = server.begin()
    path, add = tmp_path / FILE_NAME, "ALTER TABLE games ADD COLUMN note TEXT"
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, f"{add}; NOT SQL"])
    with pytest.raises(CannotStart, match="syntax error"):
        connect(path)
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, add])
    with serving(tmp_path) as server:
        server.client(me.seat).play("end")
        assert pragma(server, "user_version") == len(MIGRATIONS) + 1
    monkeypatch.undo()
    with pytest.raises(CannotStart, match="Upgrade Kubosen"):
        connect(path)
    with closing(connect(tmp_path / f"{FILE_NAME}.format-{len(MIGRATIONS)}")) as kept:
        assert kept.execute("SELECT id FROM games").fetchall() == [(me.id,)]


def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    (tmp_path / "text").write_text("Not a database, but long enough to be taken for one. " * 9)
    for name, why in (("other", "not a Kubosen database"), ("text", "not a database")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(CannotStart, match=why):
            connect(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_its_owner_can_read_the_database(server, tmp_path):
    server.begin()
    assert {path.stat().st_mode & 0o777 for path in tmp_path.glob(f"{FILE_NAME}*")} == {0o600}


def test_no_answered_order_is_lost_to_a_kill(tmp_path):
    tally = kills.run(tmp_path, 3)
    assert tally["kills"] == 3 and tally["answered"] >= 30
