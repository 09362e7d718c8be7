"""The server makes a kit once, a few at a time, and never for ever."""

import asyncio
import base64
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from kubosen.files.battles import shipped_scenarios
from kubosen.server.printer import Printer
from tests.support.server import serving

STRANGER = {"X-Forwarded-For": "203.0.113.9"}


def ask(server, headers=None, **more):
    return server.http.post("/api/kit", json={"scenario": "savo-island", **more}, headers=headers)


@pytest.fixture
def made(monkeypatch):
    """What was sent to the press, which here answers at once unless `made.go` is cleared."""

    class Made(list):
        go = threading.Event()

    async def run(_printer, job):
        made.append(pickle.loads(job))
        await asyncio.to_thread(made.go.wait)
        return b"%PDF"

    made = Made()
    made.go.set()
    monkeypatch.setattr(Printer, "_run", run)
    yield made
    made.go.set()


def test_a_kit_is_made_once_for_each_battle_and_choice(server, made):
    for _ in range(2):
        assert ask(server).content == b"%PDF"
        ask(server, {"Accept-Language": "ja"}, paper="letter", rules="first-edition")
    assert [(order.language, order.paper) for _, order, _ in made] == [
        ("en", "a4"),
        ("ja", "letter"),
    ]
    assert made[0][0].rules != made[1][0].rules
    assert ask(server, paper="a0").status_code == 400


def test_only_a_few_wait(server, made):
    made.go.clear()
    with ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(ask, server, scenario=name) for name in [*shipped_scenarios()][:4]]
        first = next(as_completed(asked)).result()
        made.go.set()
    assert (first.status_code, first.json()["error"]) == (503, "printer_busy")
    assert sorted(each.result().status_code for each in asked) == [200, 200, 200, 503]


def test_a_stranger_has_only_so_many_made_but_may_have_those_that_are_kept(tmp_path, made):
    choices = [
        {"scenario": name, "paper": paper, "backs": backs}
        for name in shipped_scenarios()
        for paper in ("a4", "letter")
        for backs in ("fold", "duplex")
    ]
    with serving(tmp_path) as server:
        answers = [ask(server, STRANGER, **choice) for choice in choices[:13]]
        assert [each.status_code for each in answers] == [200] * 12 + [429]
        assert ask(server, STRANGER, **choices[11]).status_code == 200
        assert ask(server, **choices[0]).status_code == 200
    assert len(made) == 13  # the oldest was no longer kept


def test_a_kit_that_takes_too_long_is_stopped_and_not_kept(server):
    server.desk.printer.seconds = 0
    assert ask(server).json()["error"] == "printer_slow"
    server.desk.printer.seconds = 120
    text = shipped_scenarios()["savo-island"].read_text("utf-8")
    design = base64.b64encode(text.replace('name = "Savo', 'name = "🚢').encode()).decode()
    refused = ask(server, scenario_file=design, part="poster")
    assert refused.status_code == 422 and "U+1F6A2" in refused.json()["message"]


def test_without_the_extra_only_the_host_is_given_the_command(server, tmp_path, monkeypatch):
    (tmp_path / "typst.py").write_text("raise ModuleNotFoundError(name='typst')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delenv("KUBOSEN_LAUNCHER", raising=False)
    own, strangers = ask(server), ask(server, STRANGER)
    assert (own.status_code, strangers.status_code) == (501, 501)
    assert sys.executable in own.json()["message"]
    assert "“print” extra" in strangers.json()["message"] and sys.executable not in strangers.text
