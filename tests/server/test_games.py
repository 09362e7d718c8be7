from base64 import b64encode

import pytest
from msgspec.structs import fields

from kubosen.files.battles import shipped_scenarios
from kubosen.files.rulesets import STANDARD
from kubosen.saves import file
from kubosen.server.problems import STATUS
from kubosen.server.routes.campaigns import NewCampaign
from kubosen.server.routes.games import NewGame
from tests.server.games import after_random_orders, fresh, refused, texts
from tests.support.server import ok, serving

SAVO = shipped_scenarios()["savo-island"]
RELAYED = {"X-Forwarded-For": "192.0.2.1"}


def encoded(data):
    return b64encode(data).decode()


def test_the_rulebook_of_a_shipped_ruleset_needs_no_seat(shared):
    books = [ok(shared.http.get(f"/api/rulebook?rules={name}")) for name in ("", "advanced")]
    assert ["Not in force" in book["html"] for book in books] == [True, False]
    assert refused(shared.http.get("/api/rulebook?rules=mine.toml")) == (404, "not_found")


def test_the_lobby_offers_what_can_be_begun(shared):
    lobby = ok(shared.http.get("/api/lobby"))
    assert [scenario["id"] for scenario in lobby["scenarios"]] == list(shipped_scenarios())
    assert all(set(each["par_under"]) <= set(lobby["rulesets"]) for each in lobby["scenarios"])
    assert "advanced" in lobby["scenarios"][0]["par_under"]
    assert "captain" in lobby["opponents"] and "en" in lobby["languages"]
    flipped = {name: not on for name, on in lobby["options"].items()}
    briefing = ok(shared.begin(options=flipped).get("/api/briefing"))
    assert briefing["rules"]["options"] == flipped
    assert ok(shared.http.get(f"/api/charts/{briefing['map']['id']}"))


def test_a_campaign_and_a_game_are_given_their_players_alike():
    # msgspec lets a struct take fields from only one base, so each route declares these.
    def added(body):
        return [field for field in fields(body) if field.name in vars(body)["__annotations__"]]

    assert added(NewCampaign) == added(NewGame) != []


def test_every_problem_has_a_sentence_in_every_language(shared):
    for language in ok(shared.http.get("/api/lobby"))["languages"]:
        messages = ok(shared.http.get(f"/api/messages/{language}"))
        assert all(f"server.{code}" in messages for code in STATUS if code != "illegal")


def test_each_game_gets_its_own_dice_whatever_is_asked(shared):
    assert len({shared.begin(seed=1).view()["fingerprint"] for _ in range(3)}) == 3


@pytest.mark.parametrize(
    ("change", "code", "named"),
    [
        ({"scenario": "eastern-solomon"}, "bad_file", "eastern-solomons"),
        ({"scenario": str(SAVO)}, "bad_file", "savo-island"),
        ({"scenario": None}, "missing", "scenario"),
        ({"side": None}, "missing", "side"),
        ({"side": "britain"}, "bad_request", "britain"),
        ({"opponent": "kubosen.bots.random_bot:RandomBot"}, "unknown_opponent", "captain"),
        ({"opponent": "captain:999999"}, "unknown_opponent", "captain"),
        ({"options": {"free_fuel": True}}, "bad_file", "free_fuel"),
        ({"scenario_file": encoded(b"turns = [")}, "bad_file", "TOML"),
        ({"scenario_file": "not base64!"}, "bad_request", "scenario_file"),
        ({"rules_file": encoded(b"format = 1\nnmae = 'x'")}, "bad_file", "nmae"),
    ],
)
def test_a_game_that_cannot_begin_is_refused_with_the_cause(shared, change, code, named):
    body = {"scenario": "savo-island", "side": "us", "opponent": "random"} | change
    answer = shared.http.post("/api/games", json=body)
    assert refused(answer) == (STATUS[code], code)
    assert named in answer.json()["message"]


def test_a_game_keeps_the_uploaded_scenario_and_ruleset_across_a_restart(tmp_path):
    scenario = SAVO.read_text("utf-8").replace('name = "Savo Island"', 'name = "私の海戦"', 1)
    rules = STANDARD.read_text("utf-8").replace("hex_miles = ", "hex_miles = 1", 1)
    files = {"scenario_file": scenario.encode("utf-16"), "rules_file": rules.encode()}
    with serving(tmp_path) as server:
        me = server.begin(**{key: encoded(data) for key, data in files.items()})
        briefing = ok(me.get("/api/briefing"))
        miles = str(briefing["rules"]["pieces"]["hex_miles"])
        assert miles in ok(me.get("/api/rulebook"))["html"]
        assert miles not in ok(server.http.get("/api/rulebook"))["html"]
    assert briefing["scenario"]["name"] == "私の海戦"
    assert briefing["rules"]["pieces"]["hex_miles"] > 100
    with serving(tmp_path) as server:
        assert ok(server.client(me.seat).get("/api/briefing")) == briefing


def test_a_downloaded_game_goes_on_as_it_was_played(shared):
    umpire = after_random_orders(300)
    me = shared.seat(umpire, umpire.to_move, "captain")
    save = me.get("/api/save")
    assert save.headers["content-disposition"].startswith('attachment; filename="eastern-')
    again = shared.client(ok(shared.http.post("/api/saves", content=save.content))["seat"])
    for key in ("view", "actions", "opponent", "side", "can_undo", "fingerprint", "log_length"):
        assert again.view()[key] == me.view()[key]
    both = ok(shared.http.post("/api/saves?opponent=hotseat", content=save.content))
    assert shared.client(both["seat"]).view()["handover"] == umpire.to_move


def test_an_upload_that_cannot_be_played_says_why(shared):
    save = file.dumps(fresh(), {"us": "os:system"})

    def upload(query, data):
        return shared.http.post(f"/api/saves{query}", content=data)

    assert shared.client(ok(upload("", save))["seat"]).view()["mode"] == "hotseat"
    assert refused(upload("?side=us&opponent=invite", save)) == (422, "save_not_shared")
    assert refused(upload("?opponent=random", save)) == (400, "missing")
    answers = [upload("", data) for data in (save[:-99], b"\x89PNG")]
    assert {refused(answer) for answer in answers} == {(422, "bad_file")}
    assert answers[0].json()["message"] != answers[1].json()["message"]


def test_a_list_says_whose_move_it_is_and_hides_the_enemys_activity(server):
    japan, us = server.seat_both(fresh())

    def listed(client):
        return ok(server.http.post("/api/games/list", json={"seats": [client.seat, "gone"]}))

    waiting = listed(us)
    assert waiting["unknown"] == ["gone"] and not waiting["games"][0]["your_move"]
    server.hall.clock = lambda: 2_000_000_000
    japan.play(texts(japan.view())[0])
    assert listed(us) == waiting
    japan.play("end")
    (game,) = listed(us)["games"]
    assert (game["your_move"], game["seat"], game["updated"]) == (True, us.seat, 2_000_000_000)


def test_this_computers_own_games_can_be_continued_from_another_port(tmp_path):
    with serving(tmp_path) as server:
        solo, both, network = (server.begin(kind) for kind in ("random", "hotseat", "invite"))
        body = {"scenario": "savo-island", "side": "japan", "opponent": "random"}
        visitor = ok(server.http.post("/api/games", json=body, headers=RELAYED))
        views = {client.id: client.view() for client in (solo, both)}
    with serving(tmp_path) as server:
        http = server.http
        assert {game["id"] for game in ok(http.post("/api/games/list"))["games"]} == set(views)
        for game, view in views.items():
            assert server.client(ok(http.post(f"/api/games/{game}/seat"))["seat"]).view() == view
        for game in (network.id, visitor["id"]):
            assert refused(http.post(f"/api/games/{game}/seat")) == (404, "not_found")
        assert ok(http.post("/api/games/list", headers=RELAYED))["games"] == []
        assert http.post(f"/api/games/{solo.id}/seat", headers=RELAYED).status_code == 404
    with serving(tmp_path, public_url="https://games.example") as server:
        assert ok(server.http.post("/api/games/list"))["games"] == []


def test_a_deleted_game_leaves_nothing_and_ends_its_stream(server):
    me = server.begin("random")
    with me.stream() as stream:
        ok(server.http.delete("/api/game", headers=me.headers))
        assert stream.next() is None
    assert refused(me.get("/api/view")) == (401, "no_seat")
    for table in ("games", "history", "seats", "battles"):
        assert server.run(server.hall.database.read(f"SELECT * FROM {table}")) == []


def test_a_body_may_begin_with_the_mark_that_windows_writes(shared):
    body = '{"scenario": "savo-island", "side": "us", "opponent": "hotseat"}'
    assert ok(shared.http.post("/api/games", content=body.encode("utf-8-sig")))["seat"]
