"""Whether the time of the computer's answer shows that it could have struck.

    python -m benchmarks.pace --pairs 20

Each pair is one daylight Carrier Operations step of the computer's, with its bombers ready and with
them unserviced, which the player cannot see. The admiral thinks as usual, and launches nothing in
either. A client on loopback times the pushed message, with the pace and without.

Exits with status 1 if, with it, the two differ by three standard errors.
"""

import argparse
import logging
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from msgspec.structs import replace

from kubosen.bots.admiral import Admiral
from kubosen.bots.bot import SHIPPED, shipped_bot
from kubosen.files.battles import read_battle
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.events import Event
from kubosen.model.terms import JAPAN, US
from kubosen.rules.dice import Dice
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire
from tests.support.server import Server, serving

BATTLE = "eastern-solomons"


class Hesitant(Admiral):
    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        super().orders(view, log, rng)
        return [END]


def twins() -> Iterator[tuple[Umpire, Umpire]]:
    """From games between captains: Japan can strike in the first, and not in the second."""
    for seed in count():
        armed, rng = Umpire.begin(read_battle(BATTLE), Dice.from_seed(seed)), Random(seed)
        while armed.to_move:
            its_step = armed.clock[2:] == ("carrier", JAPAN)
            if its_step and any(order.verb == "strike" for order in armed.view(JAPAN).actions):
                unarmed = armed.clone()
                air = unarmed.table.state.forces[JAPAN].air
                ready = [name for name, unit in air.items() if unit.status == "ready"]
                air |= {name: replace(air[name], status="unserviced") for name in ready}
                unarmed.shown = unarmed.table.state.copy()
                assert armed.view(US) == unarmed.view(US)
                yield armed.clone(), unarmed
            play_step(armed, shipped_bot("captain"), rng)


def seconds_to_answer(server: Server, umpire: Umpire) -> float:
    began = time.perf_counter()
    me = server.seat(umpire, US, "admiral")
    with me.stream() as stream:
        if stream.first["version"] == umpire.log_length(US):
            stream.next()
        seconds = time.perf_counter() - began
    me.post("/api/resign")
    server.settle()
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=20)
    given = parser.parse_args()
    SHIPPED["admiral"] = "benchmarks.pace:Hesitant"
    pairs, cut_off = list(islice(twins(), given.pairs)), []
    logging.getLogger("kubosen").addFilter(cut_off.append)
    for paced in (False, True):
        with (
            tempfile.TemporaryDirectory() as path,
            serving(Path(path), None, paced=paced) as server,
        ):
            seconds_to_answer(server, pairs[0][0])  # starts a worker
            times = []
            for number, pair in enumerate(pairs):
                way = -1 if number % 2 else 1  # so that neither is always first
                times.append([seconds_to_answer(server, u) for u in pair[::way]][::way])
        gaps = [1000 * (armed - unarmed) for armed, unarmed in times]
        error = stdev(gaps) / len(gaps) ** 0.5
        armed, unarmed = (1000 * fmean(each) for each in zip(*times, strict=True))
        print(
            "Paced:" if paced else "Unpaced:",
            f"{armed:.0f} ms armed and {unarmed:.0f} unarmed,",
            f"a gap of {fmean(gaps):.1f} ± {1.96 * error:.1f} ms.",
            f"Armed was slower in {sum(gap > 0 for gap in gaps)} of {len(gaps)}.",
        )
    print(f"Cut off: {len(cut_off)}")
    return int(abs(fmean(gaps)) > 3 * error)


if __name__ == "__main__":
    sys.exit(main())
