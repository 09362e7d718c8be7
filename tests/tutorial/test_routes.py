"""The tutorial, the puzzles and the warnings over HTTP."""

from kubosen.tutorial import script
from tests.support.server import Client, ok, serving


def test_the_tutorial_is_played_through_across_a_restart(tmp_path):
    def follow(server, client, steps):
        for _ in range(steps):
            server.settle()
            if client.view()["over"]:
                return
            client.play(*[action["text"] for action in ok(client.get("/api/lesson"))["actions"]])

    with serving(tmp_path) as server:
        pupil = Client(server.http, **ok(server.http.post("/api/tutorial")))
        follow(server, pupil, 5)
        server.settle()
        before = ok(pupil.get("/api/lesson"))
        assert before["topic"] == "strike"
        (warning,) = ok(pupil.post("/api/warnings", actions=["end"]))["warnings"]
        assert (warning["kind"], warning["rule"]) == ("carrier", "7.2")
        assert pupil.post("/api/warnings", actions=["nonsense"]).status_code == 422
    with serving(tmp_path) as server:
        pupil = server.client(pupil.seat)
        assert ok(pupil.get("/api/lesson")) == before
        follow(server, pupil, 20)
        assert all(ok(pupil.get("/api/lesson"))["skills"].values())
        assert ok(pupil.get("/api/lesson"))["debrief"][0] == "You sank Ryujo, for 18 points."
        assert pupil.post("/api/rematch").json()["error"] == "wrong_mode"
        assert server.begin("random").get("/api/lesson").json()["error"] == "wrong_mode"


def test_a_puzzle_is_begun_by_its_id_and_has_no_coach(tmp_path):
    with serving(tmp_path) as server:
        listed = ok(server.http.get("/api/puzzles"))["puzzles"]
        assert [each["id"] for each in listed] == script.puzzles()
        pupil = Client(server.http, **ok(server.http.post("/api/puzzles", json={"id": "night"})))
        server.settle()
        assert pupil.view()["view"]["side"] == "japan"
        assert pupil.get("/api/lesson").json()["error"] == "wrong_mode"
        for name in ("tutorial", "../tutorial", ""):
            assert server.http.post("/api/puzzles", json={"id": name}).status_code == 404
