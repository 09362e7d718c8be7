"""The tutorial and the warnings over HTTP."""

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
        assert pupil.post("/api/rematch").json()["error"] == "wrong_mode"
        assert server.begin("random").get("/api/lesson").json()["error"] == "wrong_mode"
