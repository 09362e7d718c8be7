"""A campaign over HTTP: against the computer, at one screen and by link."""

import json
import shutil
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

from kubosen.model.terms import US
from kubosen.server.backups import back_up, restore
from kubosen.server.database import FILE_NAME
from kubosen.server.notify.addresses import addresses_of
from kubosen.server.notify.letters import compose
from tests.campaign.test_file import small
from tests.server.games import refused
from tests.server.sample import SAMPLES
from tests.support.campaigns import begin, finish, seat_at
from tests.support.post import webhook_receiver
from tests.support.server import NOW, ok, serving

PLAN = "/api/campaign/plan"


def status(client):
    return ok(client.get("/api/campaign"))


def listed(server, *clients):
    seats = [client.seat for client in clients]
    return ok(server.http.post("/api/games/list", json={"seats": seats}))["games"]


def linked(server, **more):
    """Japan's client and the US's, after the first battle."""
    japan = begin(server, **more)
    us = server.accept(japan.invite)
    finish(server, japan.id, sunk=["aoba"], damage={"enterprise": 3})
    return japan, us


def test_a_whole_campaign_against_the_computer_is_one_line_of_the_list(server):
    first = me = begin(server, "captain", "japan")
    assert refused(me.post(PLAN, number=1)) == (409, "not_choosing")
    for number in (1, 2, 3):
        finish(server, me.id, sunk=["chokai"] if number == 1 else [])
        (line,) = listed(server, first)
        assert (line["your_move"], line["over"]) == (True, False)
        plans = ok(me.post(PLAN, number=number, choices=["express"]))["view"]["plans"]
        assert plans["japan"]["choices"] == ["express"] and plans["us"]["choices"]
        me = seat_at(me, number)
        assert "chokai" not in ok(me.get("/api/briefing"))["ships"]
    finish(server, me.id)
    (line,) = listed(server, first, me)  # before anybody has opened the report
    view = status(first)["view"]
    assert view["over"] and len(view["outcomes"]) == 4
    assert (line["id"], line["over"], line["winner"]) == (me.id, True, view["verdict"]["winner"])
    assert line["title"] == first.view()["title"]
    ok(server.http.delete("/api/game", headers=first.headers))
    for table in ("games", "campaigns", "battles"):
        assert server.run(server.hall.database.read(f"SELECT * FROM {table}")) == []


def test_the_enemy_is_told_the_same_whatever_was_sealed(tmp_path):
    with serving(tmp_path / "start") as server:
        japan, us = linked(server)
    told = []
    for name, choices in (("a", []), ("b", ["zuiho", "raids"])):
        with serving(shutil.copytree(tmp_path / "start", tmp_path / name)) as server:
            ok(server.client(japan.seat).post(PLAN, number=1, choices=choices))
            us = server.client(us.seat)
            asked = [us.get(path) for path in ("/api/campaign", "/api/view", "/api/log")]
            asked += [
                us.post("/api/campaign/outlook", number=1, side="japan", staff=staff)
                for staff in (False, True)
            ]
            told.append([*map(ok, asked), listed(server, us)])
            assert ok(us.post(PLAN, number=1))["view"]["plans"]["japan"]["choices"] == choices
    assert told[0] == told[1] and told[0][0]["view"]["choosing"] == ["us"]


def test_plans_that_arrive_together_and_twice_make_one_battle(server):
    japan, us = linked(server)
    sends = [(japan, {"choices": ["zuiho"]}), (us, {"sent": ["enterprise"]})] * 2
    with ThreadPoolExecutor(4) as pool:
        answers = [pool.submit(c.post, PLAN, number=1, id="once", **plan) for c, plan in sends]
    assert [answer.result().status_code for answer in answers] == [200] * 4
    assert len(server.run(server.hall.database.read("SELECT id FROM games"))) == 2
    assert refused(us.post(PLAN, number=1, id="another")) == (409, "not_choosing")
    there = seat_at(us, 1)
    assert there.seat == seat_at(us, 1).seat and there.view()["side"] == "us"
    assert there.view()["shared"] and seat_at(japan, 1).view()["actions"]
    ships = ok(there.get("/api/briefing"))["ships"]
    assert "zuiho" in ships and "aoba" not in ships
    assert there.view()["view"]["own"]["ships"]["enterprise"]["damage"] == 2


def test_a_bad_plan_is_refused_by_name_and_changes_nothing(server):
    japan, _ = linked(server)
    before = status(japan)
    answer = japan.post(PLAN, number=1, choices=["zuiho", "raids", "express"])
    assert refused(answer) == (422, "bad_plan") and "more effort" in answer.json()["message"]
    assert "“ferry”" in japan.post(PLAN, number=1, choices=["ferry"]).json()["message"]
    assert refused(japan.post("/api/campaign/seat", number=1)) == (404, "not_found")
    assert status(japan) == before
    assert refused(server.begin().get("/api/campaign")) == (404, "no_campaign")


def test_at_one_screen_a_sealed_plan_is_shown_to_nobody(server):
    both = begin(server, "hotseat")
    finish(server, both.id)
    assert refused(both.post(PLAN, number=1)) == (400, "missing")
    view = ok(both.post(PLAN, number=1, side="japan", choices=["zuiho"]))["view"]
    assert (view["plans"], view["choosing"]) == ({}, ["us"])
    assert refused(both.post(PLAN, number=1, side="japan")) == (409, "not_choosing")
    ok(both.post(PLAN, number=1, side="us"))
    assert seat_at(both, 1).view()["handover"] == "japan"


def test_the_staff_plans_for_a_player_who_is_late(server):
    japan, us = linked(server, move_seconds=3600)
    assert ok(japan.post(PLAN, number=1))["deadline"] == NOW + 3600
    assert refused(japan.post("/api/campaign/go-on", number=1)) == (409, "not_late")
    server.hall.clock = lambda: NOW + 3600
    assert refused(us.post("/api/campaign/go-on", number=1)) == (409, "not_late")
    for _ in range(2):
        assert ok(japan.post("/api/campaign/go-on", number=1))["view"]["plans"]["us"]["choices"]
    assert seat_at(us, 1).view()["wait"]["deadline"] == NOW + 7200
    assert listed(server, us)[0]["begun"] == NOW


def test_resigning_between_battles_ends_it_and_shows_no_plan(server):
    japan, us = linked(server)
    margin = ok(japan.post(PLAN, number=1, choices=["zuiho"]))["view"]["verdict"]["margin"]
    version = japan.view()["version"]
    for _ in range(2):
        view = ok(us.post("/api/campaign/resign", number=1, id="once"))["view"]
    verdict = view["verdict"]
    assert (verdict["winner"], verdict["level"], verdict["margin"]) == ("japan", "resigned", margin)
    assert view["outcomes"][-1]["plans"]["japan"]["choices"] == []
    assert japan.view()["version"] > version
    (line,) = listed(server, japan)
    assert (line["over"], line["winner"], line["wait"]) == (True, "japan", None)
    assert refused(japan.post("/api/campaign/resign", number=2)) == (409, "not_choosing")


def test_a_sealed_plan_calls_the_other_player_until_he_answers(tmp_path):
    with webhook_receiver() as hook, serving(tmp_path, notify_webhooks=(hook.url,)) as server:
        japan, us = linked(server, move_seconds=4000)
        for client in (japan, us):
            ok(client.post("/api/notify", service="webhook", address=f"{hook.url}/a"))
        server.run(server.desk.postman.settled())

        def waiting():
            return set(server.run(server.hall.database.read("SELECT side, kind, due FROM letters")))

        ok(japan.post(PLAN, number=1))
        assert waiting() == {
            ("us", "plan", NOW + server.hall.settings.notify_after),
            ("us", "plan_reminder", NOW + 3000),
            ("japan", "plan_late", NOW + 4000),
        }
        assert listed(server, us)[0]["wait"]["deadline"] == NOW + 4000
        match = server.run(server.hall.match(us.id))
        title, body = compose(match, US, "webhook", addresses_of(match, US)["webhook"], "plan")
        assert "The Guadalcanal campaign" in title and body.endswith(f"/#campaign={us.id}")
        ok(us.post("/api/campaign/resign", number=1))
        assert {kind for _, kind, _ in waiting()} == {"verdict"}


def test_names_standing_orders_and_addresses_go_on_to_the_next_battle(tmp_path):
    with webhook_receiver() as hook, serving(tmp_path, notify_webhooks=(hook.url,)) as server:
        japan = begin(server)
        us = server.accept(japan.invite)
        ok(japan.post("/api/notify", service="webhook", address=f"{hook.url}/japan"))
        server.run(server.desk.postman.settled())
        ok(japan.post("/api/standing", steps={"cap": "staff"}))
        finish(server, japan.id)
        ok(japan.post(PLAN, number=1))
        ok(us.post("/api/chat", text="Good hunting"))
        game = ok(us.post(PLAN, number=1))["games"][1]
        (line,) = ok(seat_at(japan, 1).get("/api/chat"))["messages"]
        assert (line["text"], listed(server, japan)[0]["unread"]) == ("Good hunting", 1)
        ok(japan.post("/api/title", title="Ka"))
        view = seat_at(japan, 1).view()
        assert (view["title"], view["standing"]["steps"]["cap"]) == ("Ka", "staff")
        query = "SELECT side, kind FROM letters WHERE game = ?"
        assert ("japan", "move") in server.run(server.hall.database.read(query, game))
        assert ("japan", "plan_late") not in server.run(server.hall.database.read(query, japan.id))


def test_a_designers_campaign_is_uploaded_with_its_battle(server, tmp_path):
    small(tmp_path)
    files = {path.name: b64encode(path.read_bytes()).decode() for path in tmp_path.glob("*.toml")}
    assert status(begin(server, files=files))["view"]["outline"]["name"] == "Savo twice"
    del files["again.toml"]
    answer = server.http.post("/api/campaigns/preview", json={"files": files})
    assert (
        answer.json()["message"]
        == 'campaign.toml: It needs the file "again.toml" too. Choose all of its files at once.'
    )
    answer = server.http.post("/api/campaigns/preview", json={"campaign": str(tmp_path)})
    assert refused(answer) == (422, "bad_file")


def test_the_stored_campaign_goes_on_from_a_backup(tmp_path):
    """It was stored between battles, with Japan's plan sealed."""
    expected = json.loads((SAMPLES / "format-3.json").read_text())["campaign"]
    (tmp_path / "old").mkdir()
    shutil.copy(SAMPLES / "format-3.sqlite3", tmp_path / "old" / FILE_NAME)
    restore(back_up(tmp_path / "old", tmp_path / "copy.sqlite3")[0], tmp_path / "new")
    with serving(tmp_path / "new") as server:
        japan, us = map(server.client, expected["seats"])
        view = status(us)["view"]
        assert (view["verdict"]["margin"], view["plans"]) == (expected["margin"], {})
        assert status(japan)["view"]["plans"]["japan"]["choices"] == ["zuiho", "raids"]
        ok(us.post(PLAN, number=1))
        ships = ok(seat_at(us, 1).get("/api/briefing"))["ships"]
        assert "zuiho" in ships and expected["sunk"] and ships.keys().isdisjoint(expected["sunk"])
