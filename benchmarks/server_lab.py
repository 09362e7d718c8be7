"""How long a player waits for an order and for his staff's plan, while the lab is running.

    python benchmarks/server_lab.py

Idle and loaded rounds alternate, so that whatever else the machine is doing falls on both alike.
Exits with status 1 if either wait is over 1.5 times as long beside the lab.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from server_process import kubosen
from server_staff import BATTLE, Player

MOST_RATIO = 1.5
ASKED = 20  # of each kind, in a round


@contextmanager
def balancing(http: httpx.Client) -> Iterator[None]:
    path = "/api/labs/" + http.post("/api/labs", json={"scenario": BATTLE}).json()["id"]
    while not (before := http.get(path).json()["games"]):
        time.sleep(0.2)
    yield
    print(f"The lab played {http.delete(path).json()['games'] - before} games meanwhile")
    while http.get(path).json()["state"] == "stopping":
        time.sleep(0.2)


def timed(player: Player, order: str, into: dict[str, list[float]]) -> None:
    """The order is taken back, so that every round has the same position."""
    for _ in range(ASKED):
        now = player.ask("view")
        for name, ask in (
            ("Staff plan", lambda: player.ask("staff")),
            ("Order", lambda now=now: player.step(now, [order])),
        ):
            time.sleep(0.1)
            began = time.perf_counter()
            ask()
            into.setdefault(name, []).append(time.perf_counter() - began)
        undo = {"version": player.ask("view")["version"]}
        player.http.post("/api/undo", json=undo).raise_for_status()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    idle: dict[str, list[float]] = {}
    loaded: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder, kubosen(folder) as (_, port):
        player = Player(port, "captain")
        player.wait()
        order = player.ask("staff")["actions"][0]["text"]
        for _ in range(rounds):
            timed(player, order, idle)
            with balancing(player.http):
                timed(player, order, loaded)
    ratios = []
    for name in idle:
        alone, beside = (1000 * statistics.median(each[name]) for each in (idle, loaded))
        ratios.append(beside / alone)
        print(f"{name}: median {alone:.1f} ms alone, {beside:.1f} ms beside the lab")
    print(f"Of {rounds * ASKED} each, with a load of {os.getloadavg()[0]:.1f}")
    return int(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
