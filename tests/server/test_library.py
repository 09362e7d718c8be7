"""Designers' battles in the list, and played from it."""

from base64 import b64encode

import pytest

from kubosen.files.battles import scenario_path
from kubosen.files.packing import pack
from tests.server.games import refused
from tests.support.designs import FILES, ISLAND, MAP, SCENARIO, write_design
from tests.support.server import ok, serving

STRANGER = {"X-Forwarded-For": "203.0.113.9"}
COAST = [[list(point) for point in ISLAND]]


def encoded(text):
    return b64encode(text.encode()).decode()


def opened(server, files, headers=None):
    body = {"files": {name: encoded(text) for name, text in files.items()}}
    return server.http.post("/api/battles", json=body, headers=headers)


def listed(server, headers=None):
    battles = ok(server.http.get("/api/lobby", headers=headers))["scenarios"]
    return {each["id"]: each for each in battles if each["source"] != "shipped"}


def test_an_opened_battle_stays_and_goes_by_link_with_its_coast(tmp_path):
    with serving(tmp_path) as server:
        name = ok(opened(server, FILES))["battle"]["id"]
        host = server.begin(scenario=name, opponent="invite", what_ifs=["help"])
    with serving(tmp_path) as server:
        assert listed(server)[name]["rules"]["name"] == "Buffalo"
        assert server.http.get(f"/api/battles/{name}").text.startswith("# The designer's own")
        ok(server.http.delete(f"/api/battles/{name}"))
        assert listed(server) == {}
        accepted = {"invite": host.invite, "nonce": "n" * 32}
        guest = ok(server.http.post("/api/invitation/accept", json=accepted, headers=STRANGER))
        friend = server.client(guest["seat"])
        assert ok(friend.get("/api/chart"))["coast"] == COAST
        briefing = ok(friend.get("/api/briefing"))
        assert not briefing["charted"] and "portland" in friend.get("/api/briefing").text


def test_a_later_version_takes_the_earlier_ones_place(server):
    for turns, name in ((3, "Atoll"), (4, "Atoll"), (5, "Another")):
        text = SCENARIO.replace("turns = 2", f"turns = {turns}").replace('"Atoll"', f'"{name}"')
        ok(opened(server, FILES | {"atoll.toml": text}))
    assert {it["name"]: it["turns"] for it in listed(server).values()} == {"Atoll": 4, "Another": 5}


def test_a_stranger_keeps_his_own_battles_and_cannot_touch_this_computers(server):
    his = ok(opened(server, FILES, STRANGER))
    assert listed(server) == {}
    body = {"scenario_file": encoded(his["file"]), "side": "us", "opponent": "invite"}
    game = ok(server.http.post("/api/games", json=body, headers=STRANGER))
    assert ok(server.client(game["seat"]).get("/api/chart"))["coast"] == COAST

    name = ok(opened(server, FILES))["battle"]["id"]
    assert listed(server, STRANGER) == {}
    for ask in (server.http.get, server.http.delete):
        assert ask(f"/api/battles/{name}", headers=STRANGER).status_code == 404
    named = server.http.post("/api/games/preview", json={"scenario": name}, headers=STRANGER)
    assert refused(named) == (422, "bad_file")
    assert list(listed(server)) == [name]


def test_the_hosts_folder_is_offered_to_all_and_followed_as_it_changes(tmp_path, caplog):
    folder = tmp_path / "club"
    write_design(folder, broken="turns = [")
    savo = scenario_path("savo-island").read_text("utf-8")
    write_design(folder / "design", scenario=savo, rules='name = "Club"\nstrikes.range = 4')
    with serving(tmp_path / "data", battles=folder) as server:
        found = listed(server, STRANGER)
        assert list(found) == ["atoll", "savo-island-2"] and "broken.toml" in caplog.text
        assert found["savo-island-2"]["rules"]["name"] == "Club"
        assert server.http.delete("/api/battles/atoll").status_code == 404
        (folder / "sea.toml").write_text(MAP.replace("columns = 14", "columns = 140"), "utf-8")
        assert ok(server.begin(scenario="atoll").get("/api/briefing"))["map"]["columns"] == 140
        (folder / "atoll.toml").unlink()
        assert list(listed(server)) == ["savo-island-2"]


def test_what_ifs_are_listed_and_chosen(shared, tmp_path):
    battle = {"scenario_file": encoded(pack(write_design(tmp_path)))}
    for chosen in ([], ["help"]):
        preview = ok(shared.http.post("/api/games/preview", json=battle | {"what_ifs": chosen}))
        assert [it["chosen"] for it in preview["battle"]["what_ifs"]] == [bool(chosen)]
        briefing = shared.begin(**battle, what_ifs=chosen).get("/api/briefing")
        assert ("portland" in briefing.text) == bool(chosen)
    wrong = shared.http.post("/api/games/preview", json=battle | {"what_ifs": ["halp"]})
    assert 'Did you mean "help"' in wrong.json()["message"]


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"atoll.toml": SCENARIO}, 'atoll.toml: It needs the file "sea.toml" too.'),
        ({"sea.toml": MAP}, "There is no battle"),
        (FILES | {"twin.toml": SCENARIO}, "Open one battle at a time."),
        (FILES | {"spare.toml": ""}, "spare.toml: The scenario does not name this file."),
        (FILES | {"sea.toml": MAP.replace("14", "201")}, "sea.toml: columns: It is 201"),
        ({"../atoll.toml": SCENARIO}, "../atoll.toml: It is not a battle's file"),
        ({"a" * 999 + ".toml": SCENARIO}, "aaa"),
    ],
)
def test_files_that_make_no_battle_are_refused_with_the_cause(shared, files, why):
    answer = opened(shared, files)
    assert refused(answer) == (422, "bad_file") and answer.json()["message"].startswith(why)
    assert listed(shared) == {}
