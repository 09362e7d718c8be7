"""`kubosen train`."""

import os
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kubosen.cli.lab import Jobs, Scheduler, Seed, mistakes

_INTERRUPTED = 130


def train(
    scenarios: Annotated[
        list[str], Argument(metavar="SCENARIO...", help="Shipped scenarios, or files.")
    ],
    keep: Annotated[
        Path, Option(metavar="DIR", help="For the games and weights. Give it again to go on.")
    ],
    rules: Annotated[
        list[str] | None,
        Option(metavar="NAME|FILE", help="A ruleset. Repeat for more.", show_default="its own"),
    ] = None,
    start: Annotated[
        str | None, Option("--from", metavar="NAME|FILE", help="Weights to begin from.")
    ] = None,
    generations: Annotated[int, Option(min=0, metavar="N", help="After the first fit.")] = 5,
    first_games: Annotated[
        int, Option(min=1, metavar="N", help="Games between captains, for the first fit.")
    ] = 3400,
    games: Annotated[int, Option(min=1, metavar="N", help="Games in each generation.")] = 300,
    seed: Seed = 1,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Train the admiral's value by self-play, and write its weights."""
    # Its matrices are small, so threads only fight each other. NumPy reads this as it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from kubosen.lab.training.course import Course, run_course, weights_named

    words = ["kubosen", "train", *scenarios, *[w for r in rules or () for w in ("--rules", r)]]
    words += ["--from", start] if start else []
    words += f"--first-games {first_games} --games {games} --seed {seed}".split()
    out = sys.stdout
    with mistakes():
        weights = weights_named(start) if start else None
        course = Course(tuple(scenarios), tuple(rules or [None]), seed, first_games, games, weights)
        whole = run_course(course, generations, keep, shlex.join(words), jobs, scheduler, out)
    if not whole:
        print(f"Stopped. Run the same command to go on from what is in {keep}.", file=sys.stderr)
        raise typer.Exit(_INTERRUPTED)
