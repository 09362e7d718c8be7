"""How long a player waits for his staff's plan beside six games against the admiral.

    python benchmarks/server_staff.py

Idle and loaded rounds alternate, so that whatever else the machine is doing falls on both alike.
Every round asks for the plans of the same positions. Exits with status 1 above 3 times idle.
"""

import argparse
import os
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from server_process import kubosen

MOST_RATIO = 3
BATTLE = "guadalcanal"


class Player:
    def __init__(self, port: int, opponent: str) -> None:
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=None, trust_env=False)
        game = {"scenario": BATTLE, "side": "us", "opponent": opponent}
        self.http.headers["Kubosen-Seat"] = self.http.post("/api/games", json=game).json()["seat"]

    def ask(self, path: str) -> dict:
        return self.http.get(f"/api/{path}").raise_for_status().json()

    def wait(self) -> dict:
        """For his move, on the stream, as the page does."""
        with self.http.stream("GET", "/api/stream") as stream:
            views = (self.ask("view") for line in stream.iter_lines() if line.startswith("data:"))
            return next(now for now in views if now["actions"] or now["over"])

    def step(self, now: dict, orders: list[str]) -> None:
        wanted = {"version": now["version"], "actions": orders}
        self.http.post("/api/actions", json=wanted).raise_for_status()

    def follow_the_staff(self) -> None:
        self.step(self.wait(), [action["text"] for action in self.ask("staff")["actions"]])


@contextmanager
def playing(rivals: list[Player]) -> Iterator[None]:
    """Each ends his step as soon as he has it, so that his admiral is always thinking."""
    done = threading.Event()

    def play(rival: Player) -> None:
        while not ((now := rival.wait())["over"] or done.is_set()):
            rival.step(now, ["end"])

    threads = [threading.Thread(target=play, args=(rival,)) for rival in rivals]
    for thread in threads:
        thread.start()
    time.sleep(2)
    yield
    done.set()
    for thread in threads:
        thread.join()


def timed(askers: list[Player]) -> list[float]:
    seconds = []
    for asker in askers * 3:
        time.sleep(0.1)
        began = time.perf_counter()
        asker.ask("staff")
        seconds.append(time.perf_counter() - began)
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder, kubosen(folder) as (server, port):
        askers = [Player(port, "captain") for _ in range(4)]
        for number, asker in enumerate(askers):
            for _ in range(2 + 3 * number):
                asker.follow_the_staff()
            asker.wait()
        rivals = [Player(port, "admiral") for _ in range(6)]
        for rival in rivals:
            rival.wait()
        timed(askers)
        idle, loaded = [], []
        for _ in range(rounds):
            idle += (alone := timed(askers))
            with playing(rivals):
                loaded += (beside := timed(askers))
                busy = sum(each.status() == "running" for each in server.children())
            ratio, load = sum(beside) / sum(alone), os.getloadavg()[0]
            print(f"Ratio {ratio:.2f}, with {busy} workers busy and a load of {load:.1f}")
    for name, seconds in (("Idle", idle), ("Beside six admirals", loaded)):
        mean, most = statistics.mean(seconds) * 1000, max(seconds) * 1000
        print(f"{name}: mean {mean:.0f} ms, longest {most:.0f} ms, of {len(seconds)}")
    print(f"Ratio of the means: {sum(loaded) / sum(idle):.2f}")
    return int(sum(loaded) > MOST_RATIO * sum(idle))


if __name__ == "__main__":
    sys.exit(main())
