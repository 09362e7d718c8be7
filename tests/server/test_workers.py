import asyncio
import sys
import time

import psutil
import pytest

from kubosen.bots.bot import shipped_bot
from kubosen.server import jobs, workers
from tests.server.bots import Spins
from tests.server.games import fresh
from tests.server.process import running
from tests.support.server import PATIENCE, Server, ok


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_bots_that_never_finish_hold_up_neither_a_person_nor_another_kind_of_bot():
    umpire = fresh()
    seen = umpire.view(umpire.to_move), umpire.log(umpire.to_move)

    async def compete():
        think, before = workers.Workers(1), set(psutil.Process().children())
        spinning = [
            asyncio.create_task(think(PATIENCE, jobs.bot_orders, *seen, Spins(), "seed"))
            for _ in range(6)
        ]
        assert await think(PATIENCE, jobs.staff_plan, *seen, "1") == jobs.staff_plan(*seen, "1")
        assert await think(PATIENCE, jobs.bot_orders, *seen, shipped_bot("random"), "seed")
        assert not any(task.done() for task in spinning)
        started = set(psutil.Process().children()) - before
        assert len(started) == 3 and len({process.nice() for process in started}) == 2
        for task in spinning:
            task.cancel()
        await think.close()
        assert all(map(is_gone, started))

    asyncio.run(compete())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says which cores may be used")
def test_there_is_a_worker_to_a_core(monkeypatch):
    for cores, quota, expected in ((8, "max 100000", 8), (8, "250000 100000", 3), (99, "", 16)):
        monkeypatch.setattr(workers.os, "sched_getaffinity", lambda _, n=cores: range(n))
        monkeypatch.setattr(workers.Path, "read_text", lambda _, text=quota: text)
        assert workers.usual_workers() == expected


def test_no_worker_outlives_a_killed_server(tmp_path):
    with running("serve", "--port", 0, "--data", tmp_path) as process:
        server = Server(None, None, process.url)
        with server.http:
            me = server.begin("admiral")
            ok(me.get("/api/staff"))
            me.play("end")
        while len(orphans := psutil.Process(process.pid).children()) < 2:
            time.sleep(0.01)
    deadline = time.monotonic() + PATIENCE
    while not all(map(is_gone, orphans)):
        assert time.monotonic() < deadline
        time.sleep(0.01)
