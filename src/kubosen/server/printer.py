"""Kits are made one at a time, each in a process that can be stopped. The last few are kept."""

import asyncio
import hashlib
import os
import pickle
import sys
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import Final, Literal

from msgspec import json

from kubosen.kit.order import Order, Unprintable
from kubosen.model.battle import Battle
from kubosen.server.problems import Problem
from kubosen.words.extras import MissingExtra

Part = Literal["kit", "poster"]

_KEPT: Final = 10
_MOST_WAITING: Final = 3
_NICENESS: Final = 7
_REFUSED: Final = 3  # the process's status when it answers with a problem


class Printer:
    def __init__(self, fault: Callable[[str, Exception], None]) -> None:
        self.seconds = 120.0  # for one kit, which may have to install the extra first
        self._fault = fault
        self._press = asyncio.Lock()
        self._jobs: OrderedDict[bytes, asyncio.Task[bytes]] = OrderedDict()

    async def pdf(
        self, battle: Battle, order: Order, part: Part, charge: Callable[[], None]
    ) -> bytes:
        """`charge` is called, and may refuse, only if there is new work to do."""
        job = (battle, order, part)
        parts = (battle.scenario, battle.rules, battle.map, order, part)
        key = hashlib.sha256(json.encode(parts)).digest()
        if key not in self._jobs:
            if sum(not task.done() for task in self._jobs.values()) >= _MOST_WAITING:
                raise Problem("printer_busy")
            charge()
            self._jobs[key] = asyncio.create_task(self._run(pickle.dumps(job)))
            self._jobs[key].add_done_callback(lambda task: self._tidy(key, task))
        self._jobs.move_to_end(key)
        # Whoever asked may leave, and others may be waiting for the same kit.
        return await asyncio.shield(self._jobs[key])

    def _tidy(self, key: bytes, task: asyncio.Task[bytes]) -> None:
        if task.cancelled() or task.exception():
            del self._jobs[key]
        for old in [key for key, task in self._jobs.items() if task.done()][:-_KEPT]:
            del self._jobs[old]

    async def _run(self, job: bytes) -> bytes:
        async with self._press:
            pipe = asyncio.subprocess.PIPE
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "kubosen.server.printer"),
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
            try:
                answer, errors = await asyncio.wait_for(process.communicate(job), self.seconds)
            except TimeoutError:
                raise Problem("printer_slow", limit=round(self.seconds)) from None
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
        if process.returncode == _REFUSED:
            code, why = json.decode(answer)
            raise Problem(code, why=why)
        if process.returncode:
            self._fault("A kit was not made", RuntimeError(errors.decode(errors="replace")[-2000:]))
            raise Problem("fault")
        return answer


def main() -> int:
    from kubosen.kit.press import kit_pdf, poster_pdf

    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    battle, order, part = pickle.load(sys.stdin.buffer)
    # Installing the extra must not write into the answer.
    with os.fdopen(os.dup(1), "wb") as answer:
        os.dup2(2, 1)
        try:
            answer.write((kit_pdf if part == "kit" else poster_pdf)(battle, order))
        except (Unprintable, MissingExtra) as error:
            code = "unprintable" if isinstance(error, Unprintable) else "no_printer"
            answer.write(json.encode((code, str(error))))
            return _REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main())
