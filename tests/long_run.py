"""The property tests at length, in one process.

    python -m tests.long_run play --games 2000     random play, with everything checked
    python -m tests.long_run twins --games 200     twin worlds
    python -m tests.long_run replay FILE           a failure of random play, again

With `--journal FILE`, a run that was stopped goes on from where it was.
"""

import argparse
import json
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

from tests.support.cases import Case
from tests.support.random_play import play_checked, replay
from tests.support.renamed import compare_renamed
from tests.support.twins import compare, trials
from tests.support.twins_served import compare_served, two_servers


def _twins(case):
    tally = compare_renamed(case)
    with two_servers() as servers:
        for number, trial in enumerate(trials(case, 14)):
            tally.update(compare(trial))
            if number < 2:
                tally.update(compare_served(trial, servers))
    return tally


CHECKS = {"play": play_checked, "twins": _twins}


def _read(journal, check):
    done = {}
    for line in journal.read_text().splitlines() if journal and journal.exists() else ():
        if line.endswith("]"):  # or the run was stopped as it wrote
            name, number, tally = json.loads(line)
            if name == check:
                done[number] = tally
    return done


def run(check, numbers, journal=None):
    """The sum of each game's tally. Games that failed are tried again when a run goes on."""
    done, total = _read(journal, check), Counter(failures=0)
    for number in numbers:
        if number not in done:
            start = time.process_time()
            try:
                tally = CHECKS[check](Case.numbered(number))
            except Exception:
                print(f"Game {number} failed.", traceback.format_exc(), sep="\n", file=sys.stderr)
                total["failures"] += 1
                continue
            done[number] = {**tally, "cpu_seconds": time.process_time() - start}
            if journal:
                with journal.open("a") as file:
                    file.write("\n" + json.dumps([check, number, done[number]]))
        total.update(done[number])
    return total


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, games in (("play", 2000), ("twins", 200)):
        command = commands.add_parser(name)
        command.add_argument("--games", type=int, default=games)
        command.add_argument("--first", type=int, default=0, help="the first game's number")
        command.add_argument("--journal", type=Path)
    commands.add_parser("replay").add_argument("file", type=Path)
    given = parser.parse_args()
    if given.command == "replay":
        total = replay(given.file)
    else:
        total = run(given.command, range(given.first, given.first + given.games), given.journal)
    for name, count in sorted(total.items(), key=lambda item: (item[0][0].isupper(), item[0])):
        print(f"{count:12,.0f} {name}")
    return 1 if total["failures"] else 0


if __name__ == "__main__":
    sys.exit(main())
