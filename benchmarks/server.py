"""The server under load, beside a bare FastAPI route that makes one SQLite commit.

    python benchmarks/server.py

Both servers hold every stream open throughout. They take the same requests at the same moments,
in short alternating rounds, so that whatever else the machine is doing falls on both alike.
Exits with status 1 if an order is lost or a target is missed.
"""

import argparse
import asyncio
import json
import re
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import psutil
from server_games import Table, fill, lost_orders
from server_process import kubosen, started

from kubosen.model.terms import SIDES, Side
from kubosen.server.database import Database

MOST_RATIO = 5
MOST_MEGABYTES = 500
ROUND_SECONDS = 3
_LENGTH = re.compile(rb"content-length: (\d+)")
_VERSION = re.compile(rb'"version":(\d+)')


class Line:
    """One connection. It does little, so that the servers are what is measured."""

    def __init__(self, port: int, seat: str) -> None:
        self._port, self._seat = port, seat
        self._lock = asyncio.Lock()
        self._writer: asyncio.StreamWriter | None = None

    async def open(self) -> None:
        self.close()
        self.reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    async def send(self, request: str, body: bytes = b"") -> bytes:
        assert self._writer
        self._writer.write(
            f"{request} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {self._seat}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        return await self.reader.readuntil(b"\r\n\r\n")

    async def ask(self, request: str, body: bytes = b"") -> bytes:
        async with self._lock:
            if not self._writer or self.reader.at_eof():
                await self.open()
            head = await self.send(request, body)
            length = _LENGTH.search(head)
            answer = await self.reader.readexactly(int(length[1]) if length else 0)
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{request}: {head[:15]!r} {answer[:200]!r}")
        return answer


class Browser:
    """One side of one game: a stream, and a connection for requests."""

    def __init__(self, port: int, seat: str) -> None:
        self.line, self.stream = Line(port, seat), Line(port, seat)
        self.version = self.pushed = 0

    async def look(self) -> None:
        self._note(await self.line.ask("GET /api/view"))

    async def order(self, text: str) -> None:
        body = json.dumps({"version": self.version, "actions": [text], "id": str(self.version)})
        self._note(await self.line.ask("POST /api/actions", body.encode()))

    async def listen(self) -> None:
        while line := await self.stream.reader.readline():
            if found := _VERSION.search(line):
                self.pushed = int(found[1])

    def _note(self, answer: bytes) -> None:
        found = _VERSION.search(answer)
        assert found
        self.version = int(found[1])


class Crowd:
    """Every player of one server, and what was measured of it."""

    def __init__(self, process: psutil.Process, port: int, tables: list[Table]) -> None:
        self.process, self.tables = process, tables
        self.browsers = [{side: Browser(port, t.seats[side]) for side in SIDES} for t in tables]
        self.played = [0] * len(tables)
        self.listening: list[asyncio.Task[None]] = []
        self.rounds: list[list[float]] = []
        self.cpu = self.megabytes = 0.0

    def everyone(self) -> list[Browser]:
        return [browser for pair in self.browsers for browser in pair.values()]

    async def arrive(self) -> None:
        for browser in self.everyone():
            await browser.stream.open()
            await browser.stream.send("GET /api/stream")
            self.listening.append(asyncio.create_task(browser.listen()))
            await browser.look()

    async def play_round(self, moments: list[list[float]]) -> None:
        for browser in self.everyone():  # or a server may close an idle one just as it is used
            await browser.line.open()
        await asyncio.sleep(0.3)
        self.rounds.append([])
        cpu, start = sum(self.process.cpu_times()[:2]), time.perf_counter()
        await asyncio.gather(*[self._play(n, start, times) for n, times in enumerate(moments)])
        self.cpu += sum(self.process.cpu_times()[:2]) - cpu
        family = [self.process, *self.process.children()]
        self.megabytes = max(self.megabytes, sum(p.memory_info().rss for p in family) / 1e6)

    async def _play(self, number: int, start: float, moments: list[float]) -> None:
        table, pair = self.tables[number], self.browsers[number]
        for moment in moments:
            await asyncio.sleep(start + moment - time.perf_counter())
            side, text, enemy_sees = table.script[self.played[number]]
            sent = time.perf_counter()
            await pair[side].order(text)
            self.rounds[-1].append(time.perf_counter() - sent)
            self.played[number] += 1
            if enemy_sees:
                await pair[Side.US if side is Side.JAPAN else Side.JAPAN].look()

    def percentile(self, percent: int, times: list[float] | None = None) -> float:
        times = times or [seconds for each in self.rounds for seconds in each]
        return statistics.quantiles(times, n=100)[percent - 1] * 1000

    def leave(self) -> None:
        for task in self.listening:
            task.cancel()
        for browser in self.everyone():
            browser.line.close()
            browser.stream.close()


async def compete(ours: Crowd, bare: Crowd, rounds: int, pause: float) -> int:
    """Returns how many of our streams failed to keep up with their game."""
    await ours.arrive()
    await bare.arrive()
    rng = Random(1)
    for number in range(rounds):
        moments: list[list[float]] = [[] for _ in ours.tables]
        for _ in range(round(len(moments) * ROUND_SECONDS / pause)):
            rng.choice(moments).append(rng.uniform(0, ROUND_SECONDS))
        for crowd in (ours, bare) if number % 2 else (bare, ours):
            await crowd.play_round([sorted(times) for times in moments])
    await asyncio.sleep(1)
    behind = sum(browser.pushed != browser.version for browser in ours.everyone())
    ours.leave()
    bare.leave()
    return behind + sum(task.done() for task in ours.listening)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="in play, with two streams each")
    parser.add_argument("--stored", type=int, default=10_000, help="games in the database")
    parser.add_argument("--pause", type=float, default=2, help="mean seconds between orders")
    parser.add_argument("--rounds", type=int, default=12, help="of 3 seconds, for each server")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder, orders = Path(temporary), chosen.rounds * ROUND_SECONDS / chosen.pause
        with closing(Database(folder)) as database:
            tables = asyncio.run(fill(database, chosen.games, chosen.stored, int(3 * orders) + 20))
        size = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
        with (
            kubosen(temporary) as first,
            started(str(Path(__file__).with_name("server_bare.py")), temporary) as second,
        ):
            ours, bare = Crowd(*first, tables), Crowd(*second, tables)
            behind = asyncio.run(compete(ours, bare, chosen.rounds, chosen.pause))
        with closing(Database(folder)) as database:
            lost = asyncio.run(lost_orders(database, tables, ours.played))

    count, ratio = sum(ours.played), ours.percentile(95) / bare.percentile(95)
    print(f"{chosen.games} games in play, {len(ours.listening)} streams, ", end="")
    print(f"{chosen.stored} games stored in {size:.0f} MB")
    print(f"{count} orders at {chosen.games / chosen.pause:.0f} a second, ", end="")
    print(f"load average {psutil.getloadavg()[0]:.1f}")
    for name, crowd in (("kubosen", ours), ("bare", bare)):
        print(
            f"{name:8} median {crowd.percentile(50):6.2f} ms, 95th {crowd.percentile(95):6.2f} ms, "
            f"CPU {crowd.cpu / count * 1000:.2f} ms an order, {crowd.megabytes:.0f} MB"
        )
    pairs = zip(ours.rounds, bare.rounds, strict=True)
    ratios = sorted(ours.percentile(95, a) / bare.percentile(95, b) for a, b in pairs)
    print(f"95th percentile: {ratio:.2f} times bare (at most {MOST_RATIO}); ", end="")
    print(f"single rounds {ratios[0]:.1f} to {ratios[-1]:.1f}")
    print(f"Games with a lost order after a kill: {lost}. Streams behind: {behind}.")
    return int(bool(lost or behind or ratio > MOST_RATIO or ours.megabytes >= MOST_MEGABYTES))


if __name__ == "__main__":
    sys.exit(main())
