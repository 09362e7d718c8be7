"""The editor's routes: what they refuse, and what a stranger may cost."""

from base64 import b64encode

import pytest

from kubosen.files.battles import scenario_path
from tests.support.server import ok

SAVO = scenario_path("savo-island").read_text("utf-8")
STRANGER = {"X-Forwarded-For": "203.0.113.9"}


def files(**texts):
    return {"files": {f"{n}.toml": b64encode(text.encode()).decode() for n, text in texts.items()}}


def test_a_battle_of_several_files_opens_as_one(shared):
    body = files(scenario=SAVO, rules="[strikes]\nrange = 4")
    text = ok(shared.http.post("/api/workshop/open", json=body))["text"]
    told = ok(shared.http.post("/api/workshop/draft", json={"text": text}))
    assert (told["plot"]["strike_range"], told["findings"]) == (4, [])


@pytest.mark.parametrize(
    ("path", "body", "error"),
    [
        ("open", {}, "missing"),
        ("open", files(rules="[strikes]\nrange = 4"), "bad_file"),
        ("open", {"sea": {"north": "80N", "south": "70N", "west": "0E", "east": "9E"}}, "bad_file"),
        (
            "draft",
            {"text": SAVO, "edits": [{"do": "remove", "key": ["us", "zones", 9]}]},
            "cannot_edit",
        ),
        ("draft", {"text": "a = ", "edits": [{"do": "remove", "key": ["a"]}]}, "bad_file"),
        ("draft", {"text": SAVO, "edits": [{"do": "remove", "key": []}]}, "bad_request"),
    ],
)
def test_what_cannot_be_done_is_refused(shared, path, body, error):
    assert shared.http.post(f"/api/workshop/{path}", json=body).json()["error"] == error


def test_a_sea_is_measured_across_the_date_line(shared):
    box = {"north": "34N", "south": "24N", "west": "172E", "east": "170W"}
    told = ok(shared.http.post("/api/workshop/sea", json=box))
    assert (told["box"]["east"], told["columns"], told["fault"]) == (-170, 30, "")


def test_a_stranger_pays_for_the_time_that_he_takes(server, monkeypatch):
    clock = iter(range(0, 10_000, 40))
    monkeypatch.setattr("kubosen.server.routes.workshop.thread_time", lambda: next(clock))
    server.desk.editing_seconds.clock = lambda: 0

    def edit(headers):
        return server.http.post("/api/workshop/draft", json={"text": ""}, headers=headers)

    assert [edit(who).status_code for who in (STRANGER, STRANGER, None, None)] == [
        200,
        429,
        200,
        200,
    ]
