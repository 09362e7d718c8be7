"""The lab's runs: one at a time, in processes that stand still whenever a game needs the server."""

import asyncio
import hashlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any, BinaryIO, Final, Literal, TypeVar, cast

from msgspec import json
from msgspec.structs import replace

from kubosen.lab.job import REPORT, Errand, Job, News
from kubosen.server.problems import Problem
from kubosen.server.tokens import new_token

RunState = Literal["waiting", "running", "stopping", "done", "stopped", "failed"]
Work = TypeVar("Work", bound=Callable[..., Awaitable[Any]])

_KEPT: Final = 10
_MOST_UNFINISHED: Final = 4
_LONGEST_LINE: Final = 10_000_000


class Run:
    """`who` is the address that asked for it, or None for the server's own computer."""

    def __init__(self, key: bytes, who: str | None) -> None:
        self.id, self.key, self.who = new_token(), key, who
        self.state: RunState = "waiting"
        self.news, self.progress = News(), 0.0
        self.pages: dict[str, bytes] = {}
        self.stop = asyncio.Event()

    @property
    def over(self) -> bool:
        return self.state in ("done", "stopped", "failed")

    def hear(self, news: News) -> None:
        self.news, self.progress = news, max(self.progress, 0.99 * news.games / news.planned)


class Laboratory:
    def __init__(self, workers: int, fault: Callable[[str, Exception], None]) -> None:
        self.strangers_seconds = 1800.0  # for one run, so that none holds the lab for ever
        self.stop_seconds = 300.0  # to finish a game and write the report, even on a busy machine
        self._workers, self._fault = workers, fault
        self._runs: dict[str, Run] = {}
        self._tasks: dict[Run, asyncio.Task[None]] = {}
        self._bench = asyncio.Lock()
        self._process: asyncio.subprocess.Process | None = None
        self._games_at_work = 0

    def begin(self, job: Job, who: str | None, charge: Callable[[], None]) -> Run:
        """`charge` is called, and may refuse, only if there is new work to do."""
        battles = [(battle.scenario, battle.rules, battle.map) for battle in job.battles]
        key = hashlib.sha256(json.encode((who, battles, replace(job, battles=())))).digest()
        for run in self._runs.values():
            if run.key == key and run.state in ("waiting", "running", "done"):
                return run
        unfinished = [run for run in self._runs.values() if run.state in ("waiting", "running")]
        if who is not None and any(run.who == who for run in unfinished):
            raise Problem("lab_in_use")
        if len(unfinished) >= _MOST_UNFINISHED:
            raise Problem("lab_busy")
        charge()
        for old in [run for run in self._runs.values() if run.over][:-_KEPT]:
            del self._runs[old.id]
        run = Run(key, who)
        self._runs[run.id] = run
        self._tasks[run] = asyncio.create_task(self._carry_out(run, job))
        self._tasks[run].add_done_callback(lambda _: self._tasks.pop(run))
        return run

    def find(self, run_id: str) -> Run:
        if run_id not in self._runs:
            raise Problem("no_lab_run")
        return self._runs[run_id]

    def stop(self, run: Run) -> None:
        if run.state == "waiting":
            run.state = "stopped"
            self._tasks[run].cancel()
        elif run.state == "running":
            run.state = "stopping"
            run.stop.set()

    async def close(self) -> None:
        for task in (tasks := list(self._tasks.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def after(self, work: Work) -> Work:
        """The same work for a game, during which the lab stands still. Windows cannot pause it."""

        @wraps(work, assigned=(), updated=())
        async def first(*arguments: Any, **named: Any) -> Any:
            with self._giving_way():
                return await work(*arguments, **named)

        return cast(Work, first)

    @contextmanager
    def _giving_way(self) -> Iterator[None]:
        self._games_at_work += 1
        if self._games_at_work == 1:
            self._signal("SIGSTOP")
        try:
            yield
        finally:
            self._games_at_work -= 1
            if not self._games_at_work:
                self._signal("SIGCONT")

    def _signal(self, name: str) -> None:
        if self._process and self._process.returncode is None and hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):  # it has just ended
                os.killpg(self._process.pid, getattr(signal, name))

    async def _carry_out(self, run: Run, job: Job) -> None:
        async with self._bench:
            run.state = "running"
            run.hear(News("starting"))
            try:
                with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
                    if await self._attend(run, Errand(job, self._workers, Path(folder)), errors):
                        run.pages = await asyncio.to_thread(_pages_in, Path(folder))
            except Exception as error:
                self._fault("A lab run failed", error)
                run.state = "failed"
            else:
                run.state = "done" if run.news.finished else "stopped"
                run.progress = 1.0 if run.news.finished else run.progress

    async def _attend(self, run: Run, errand: Errand, errors: BinaryIO) -> bool:
        """Whether the process ended by itself, and so its pages are whole."""
        process = self._process = await _start(errand, errors)
        assert process.stdin and process.stdout
        stopper = asyncio.create_task(self._stop_in_time(run, process))
        try:
            if self._games_at_work:
                self._signal("SIGSTOP")
            while (line := await process.stdout.readline()).endswith(b"\n"):
                run.hear(json.decode(line, type=News))
            if await process.wait() and not stopper.done():
                errors.seek(0)
                raise RuntimeError(errors.read().decode(errors="replace")[-2000:])
            return not process.returncode
        finally:
            stopper.cancel()
            self._kill(process)
            await process.wait()
            process.stdin.close()

    async def _stop_in_time(self, run: Run, process: asyncio.subprocess.Process) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(None if run.who is None else self.strangers_seconds):
                await run.stop.wait()
        run.state = "stopping"
        assert process.stdin
        process.stdin.write(b"\n")
        await asyncio.sleep(self.stop_seconds)
        self._kill(process)

    def _kill(self, process: asyncio.subprocess.Process) -> None:
        """Its workers follow it, but only if they are not standing still."""
        self._signal("SIGCONT")
        self._process = None
        with suppress(ProcessLookupError):
            process.kill()


async def _start(errand: Errand, errors: BinaryIO) -> asyncio.subprocess.Process:
    path = errand.folder / "errand"
    await asyncio.to_thread(path.write_bytes, pickle.dumps(errand))
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.IDLE_PRIORITY_CLASS
        apart = {"creationflags": flags}
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "kubosen.lab.assistant", path),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        limit=_LONGEST_LINE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        **apart,
    )


def _pages_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob(f"{REPORT}*")}
