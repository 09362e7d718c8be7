"""The lab on a server: who may use it, its queue, and its real process."""

import asyncio
import base64
import re
import threading
import time
from urllib.parse import urljoin

import psutil
import pytest

from kubosen.lab.job import News
from kubosen.server.laboratory import Laboratory
from tests.server.test_schema import answer_of, faults
from tests.support.lab import short_battle
from tests.support.server import PATIENCE, ok, serving

STRANGER = {"X-Forwarded-For": "203.0.113.9"}
JAPANESE = {"Accept-Language": "ja"}


def ask(server, headers=None, **more):
    return server.http.post("/api/labs", json={"scenario": "savo-island", **more}, headers=headers)


def until(test):
    deadline = time.monotonic() + PATIENCE
    while not (found := test()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def wait(server, run, test, headers=None):
    def look():
        now = ok(server.http.get(f"/api/labs/{run['id']}", headers=headers))
        assert now["state"] != "failed", server.hall.faults
        return test(now) and now

    return until(look)


def assistant():
    children = psutil.Process().children()
    return next((each for each in children if "kubosen.lab.assistant" in each.cmdline()), None)


@pytest.fixture
def held(monkeypatch):
    """The jobs that reached the lab's process, which here ends when `held.go` is set."""

    class Held(list):
        go = threading.Event()

    async def attend(_lab, run, errand, _errors):
        held.append(errand.job)
        while not (held.go.is_set() or run.stop.is_set()):
            await asyncio.sleep(0.01)
        run.hear(News("report", 1, 1, finished=held.go.is_set()))
        return True

    held = Held()
    monkeypatch.setattr(Laboratory, "_attend", attend)
    return held


@pytest.mark.parametrize(
    ("settings", "own", "strangers"),
    [
        ({}, True, False),
        ({"public_url": "https://games.example.org"}, False, False),
        ({"lab": "everyone"}, True, True),
        ({"lab": "nobody"}, False, False),
    ],
)
def test_strangers_get_no_lab_unless_the_host_allows_it(tmp_path, held, settings, own, strangers):
    with serving(tmp_path, **settings) as server:
        for headers, allowed in ((None, own), (STRANGER, strangers)):
            assert ok(server.http.get("/api/lab", headers=headers)) == {"allowed": allowed}
            assert ask(server, headers).status_code == (200 if allowed else 403)


def test_runs_take_turns_and_a_double_click_makes_one(server, held):
    first, *rest = [
        ok(ask(server, study="sweep", key="victory.par", values=["0", str(n)])) for n in range(4)
    ]
    assert ok(ask(server, study="sweep", key="victory.par", values=["0", "0"]))["id"] == first["id"]
    assert ask(server).json()["error"] == "lab_busy"
    assert [run["state"] for run in rest] == ["waiting"] * 3
    assert ok(server.http.delete(f"/api/labs/{rest[0]['id']}"))["state"] == "stopped"
    held.go.set()
    assert wait(server, rest[-1], lambda run: run["state"] == "done")["progress"] == 1
    assert [job.battles[1].scenario.victory.par for job in held] == [0, 2, 3]


def test_a_stranger_has_one_run_at_a_time_and_only_so_many(tmp_path, held):
    with serving(tmp_path, lab="everyone") as server:
        for _ in range(12):
            run = ok(ask(server, STRANGER))
            server.http.delete(f"/api/labs/{run['id']}")
        assert ask(server, STRANGER).json()["error"] == "too_many_lab_runs"
        other = {"X-Forwarded-For": "203.0.113.10"}
        assert ok(ask(server, other))["id"] != ok(ask(server))["id"]
        assert ask(server, other, quick=True).json()["error"] == "lab_in_use"


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        ({"study": "compare"}, "missing"),
        ({"study": "sweep", "key": "turns", "values": ["1"]}, "bad_sweep"),
        ({"study": "sweep", "key": "turns", "values": ["1"] * 7}, "bad_request"),
        ({"study": "sweep", "key": "turns", "values": ["1", "many"]}, "bad_file"),
        ({"scenario": "savo.toml"}, "bad_file"),
    ],
)
def test_a_bad_request_is_refused_before_any_work(shared, held, wanted, code):
    assert ask(shared, **wanted).json()["error"] == code
    assert shared.http.get("/api/labs/unknown").json()["error"] == "no_lab_run"
    assert not held


def test_a_run_stands_still_for_a_game_and_when_stopped_gives_findings_and_replays(tmp_path):
    thinking, go_on = threading.Event(), threading.Event()

    async def think(_seconds, job, *arguments):
        thinking.set()
        await asyncio.to_thread(go_on.wait, PATIENCE)
        return job(*arguments)

    design = base64.b64encode(short_battle(tmp_path, 1).read_bytes()).decode()
    with serving(tmp_path, think=think, workers=1) as server:
        run = ok(ask(server, scenario_file=design))
        wait(server, run, lambda run: run["games"] >= 20)
        server.begin("captain", side="us", scenario="savo-island")
        assert thinking.wait(PATIENCE)
        until(lambda: assistant().status() == psutil.STATUS_STOPPED)
        go_on.set()
        assert ok(server.http.delete(f"/api/labs/{run['id']}"))["state"] == "stopping"
        run = wait(server, run, lambda run: run["state"] == "stopped", JAPANESE)
        assert not faults(answer_of("GET", "/api/labs/{run}"), run)
        assert 0 < run["progress"] < 1 and run["report"] and not assistant()
        assert run["findings"][0]["code"] == "never_lands" and "船団" in run["findings"][0]["text"]
        report = server.http.get(f"/api/labs/{run['id']}/report")
        assert "The Japanese convoy landed in only 0" in report.text
        assert "script-src" not in report.headers["content-security-policy"]
        links = re.findall(r'href="(\./[^"#]+)', report.text)
        replays = [server.http.get(urljoin(str(report.url), link)) for link in links]
        assert [each.text.count('<section id="replay">') for each in replays] == [1, 1, 1]
        assert "sandbox" in replays[0].headers["content-security-policy"]
        assert server.http.get(f"/api/labs/{run['id']}/errand").status_code == 404


def test_a_strangers_run_is_cut_short_and_none_outlives_the_server(tmp_path):
    with serving(tmp_path, lab="everyone", workers=1) as server:
        server.desk.lab.strangers_seconds = server.desk.lab.stop_seconds = 0
        run = wait(server, ok(ask(server, STRANGER)), lambda run: run["state"] == "stopped")
        assert not run["report"]
        ok(ask(server))
        process = until(assistant)
    assert not process.is_running()
