"""The server's memory while it gives out the replays of very long games.

    python benchmarks/server_replays.py

Each game is the largest battle, stretched to 1,000 turns, in which both sides end every step at
once, so that every ship is still afloat in every frame. Exits with status 1 above 500 MB.
"""

import argparse
import asyncio
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import psutil
from msgspec.structs import replace
from server_process import kubosen

from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.model.actions import END
from kubosen.model.battle import Battle
from kubosen.model.terms import JAPAN
from kubosen.rules.dice import Dice
from kubosen.server import store
from kubosen.server.database import Database
from kubosen.server.match import HOT_SEAT, Match
from kubosen.server.seats import Seat
from kubosen.server.tokens import new_token
from kubosen.umpire.umpire import Umpire

MOST_MEGABYTES = 500


def long_game(turns: int) -> Umpire:
    battle = max(map(read_battle, shipped_scenarios()), key=lambda each: len(each.ships))
    battle = Battle(replace(battle.scenario, turns=turns), battle.rules, battle.map)
    umpire = Umpire.begin(battle, Dice.from_seed(1))
    while umpire.to_move:
        umpire.play(END)
    return umpire


async def stored(folder: Path, umpire: Umpire, copies: int) -> list[str]:
    seats = [new_token() for _ in range(copies)]
    with closing(Database(folder)) as database:
        for seat in seats:
            match = Match.around(umpire, JAPAN, HOT_SEAT)
            rows = store.add_match(match, automatic=False)
            await database.write([*rows, store.add_seat(seat, Seat(match.id, None))])
    return seats


def peak_megabytes(server: psutil.Process) -> float:
    """The most that the server and each of its workers has ever held, summed. Linux only."""
    kilobytes = sum(
        int(line.split()[1])
        for process in (server, *server.children(recursive=True))
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines()
        if line.startswith("VmHWM")
    )
    return kilobytes * 1024 / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=1000)
    parser.add_argument("--games", type=int, default=3, help="all are asked for at once")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        seats = asyncio.run(stored(Path(folder), long_game(given.turns), given.games))
        with kubosen(folder) as (server, port), ThreadPoolExecutor(given.games) as clients:
            print(f"At the start: {peak_megabytes(server):.0f} MB")

            def fetch(path: str, seat: str) -> int:
                headers = {"Authorization": f"Bearer {seat}"}
                asking = {"headers": headers, "timeout": None, "trust_env": False}
                with httpx.stream("GET", f"http://127.0.0.1:{port}{path}", **asking) as answer:
                    return sum(map(len, answer.raise_for_status().iter_bytes()))

            for path in ("/api/replay", "/api/report"):
                before = sum(server.cpu_times()[:2])
                size = max(clients.map(fetch, [path] * len(seats), seats))
                seconds = (sum(server.cpu_times()[:2]) - before) / len(seats)
                peak = peak_megabytes(server)
                print(f"{path}: {size / 1e6:.0f} MB and {seconds:.1f} s of CPU each,", end=" ")
                print(f"peak {peak:.0f} MB")
    return int(peak > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
