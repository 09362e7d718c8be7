"""A real Dask scheduler and workers, each a process of its own, on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from kubosen.lab import cluster
from kubosen.lab.simulation import Simulation
from tests.support.lab import RANDOM, TRAINING, two_versions

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
BOT = """
from lab_test_helper import pick

class Mine:
    def orders(self, view, log, rng):
        return [pick(view, rng)]
"""


@contextmanager
def dask(program, folder, *words):
    command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOCAL, *words]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def until(condition):
    give_up = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)


def test_a_cluster_gives_the_same_games_though_a_worker_is_killed(
    kubosen, monkeypatch, tmp_path_factory
):
    from distributed import Client

    # The bot and the battle are in a folder that the cluster never sees.
    Path("lab_test_bot.py").write_text(BOT)
    Path("lab_test_helper.py").write_text("def pick(view, rng): return rng.choice(view.actions)")
    words = ("simulate", "short.toml", "--japan", "lab_test_bot:Mine", "--us", "random", "--json")
    words += ("--games", 60)
    here = kubosen(*words, "--jobs", 1, "--csv", "here.csv")[1]

    elsewhere = tmp_path_factory.mktemp("cluster")
    contact = elsewhere / "scheduler.json"
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            dask("scheduler", elsewhere, "--port", "0", "--scheduler-file", str(contact))
        )
        until(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        words += ("--scheduler", address)
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "IDLE_SECONDS", 0.2)
            assert "has had no workers" in kubosen(*words)[2]

        worker = (address, "--no-nanny", "--nthreads", "1", "--local-directory", str(elsewhere))
        workers = [
            stack.enter_context(dask("worker", elsewhere, *worker, "--name", name)) for name in "ab"
        ]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            info = client.scheduler_info()["workers"]
            names = {place: details["name"] for place, details in info.items()}
            fold = Simulation.fold

            def fold_and_kill(study, played):
                fold(study, played)
                # Only a worker with games in hand, or its death would prove nothing.
                busy = [names[place] for place, keys in client.processing().items() if keys]
                if busy and all(each.poll() is None for each in workers):
                    victim = workers["ab".index(busy[0])]
                    victim.kill()
                    victim.wait()

            with monkeypatch.context() as patch:
                patch.setattr(Simulation, "fold", fold_and_kill)
                status, there, errors = kubosen(*words, "--csv", "there.csv")
        assert status == 0, errors
        assert [each.poll() is None for each in workers].count(True) == 1
        assert there == here
        assert Path("there.csv").read_text() == Path("here.csv").read_text()

        for keep, *venue in (("here", "--jobs", 1), ("there", "--scheduler", address)):
            status, _, errors = kubosen(*TRAINING, "--generations", 0, "--keep", keep, *venue)
            assert status == 0, errors
        assert Path("there/weights-0.json").read_text() == Path("here/weights-0.json").read_text()

        old, new = two_versions()
        versions = (
            "simulate",
            "short.toml",
            "--japan",
            old,
            "--us",
            new,
            "--games",
            2,
            "--json",
            "--seed",
            1,
        )
        assert kubosen(*versions, "--scheduler", address)[:2] == kubosen(*versions, "--jobs", 1)[:2]

        with monkeypatch.context() as patch:
            patch.setattr(cluster, "code_fingerprint", lambda: "another")
            assert "another version of Kubosen" in kubosen(*words)[2]

        monkeypatch.setattr(Simulation, "fold", lambda *_: scheduler.kill() or scheduler.wait())
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
        status, _, errors = kubosen(*words)
        assert (status, errors) == (2, f"Lost the Dask scheduler at {address}.\n")


def test_a_scheduler_that_is_not_there_gets_one_line(kubosen, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as held:  # bound and not listening, so nothing else can be there
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        status, _, errors = kubosen("simulate", "short.toml", *RANDOM, "--scheduler", address)
    assert (status, errors.count("\n")) == (2, 1)
    assert f"Cannot reach a Dask scheduler at {address}" in errors


@pytest.mark.parametrize("words", [("tournament", "random", "captain"), ("simulate", "short.toml")])
def test_without_dask_it_names_the_extra(kubosen, monkeypatch, words):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, errors = kubosen(*words, "--scheduler", "unused")
    assert status == 2
    assert "distributed>=" in errors
