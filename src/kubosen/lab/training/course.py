"""A course of training: play a generation's games, refit the value, and go on with the new one.

Each bout of games and each generation's weights is a file, so a stopped course goes on from there.
"""

import pickle
from itertools import count
from pathlib import Path
from typing import TextIO

import numpy as np
from msgspec import DecodeError, Struct, json

from kubosen.bots.admiral.value import Weights, options_on, shipped_weights
from kubosen.files.battles import read_battle
from kubosen.lab.errors import LabError, writing
from kubosen.lab.run import Terminal, sitting, venue
from kubosen.lab.training.bouts import Bout, play_bout
from kubosen.lab.training.fitting import Network, fit, fit_spread
from kubosen.lab.training.lessons import Lessons, joined
from kubosen.lab.workers import cores

_FIRST_ROUNDS, _ROUNDS = 10, 5  # games of each pairing in a bout
_FIRST_PASSES = (1.0, 0.93, 0.88, 0.88, 0.88)  # the trust of each
_PASSES = (0.88, 0.88)
_FOR_SPREAD = 16  # bouts, from all through the course


class Course(Struct, frozen=True, omit_defaults=True):
    scenarios: tuple[str, ...]
    rulesets: tuple[str | None, ...]
    seed: int
    first_games: int  # between captains, before there is a value
    games: int  # in each later generation
    start: Weights | None = None  # what the first fit begins from, in place of random weights


def weights_named(name: str) -> Weights:
    """Shipped ones, or a file's."""
    shipped = shipped_weights()
    try:
        weights = json.decode(shipped.get(name) or Path(name).read_bytes(), type=Weights)
    except OSError:
        choices = ", ".join(sorted(shipped))
        raise LabError(
            f"Cannot read {name}. Give a file of weights, or one of: {choices}."
        ) from None
    except DecodeError:
        weights = None
    usual = json.decode(min(shipped.values()), type=Weights)
    if weights is None or _shape(weights) != _shape(usual):
        raise LabError(f"{name} does not hold weights that this version of `kubosen train` wrote.")
    return weights


def _shape(weights: Weights) -> list[list[int]]:
    return [list(map(len, layer)) for layer in weights.layers]


def run_course(
    course: Course,
    generations: int,
    keep: Path,
    command: str,
    jobs: int | None,
    scheduler: str | None,
    out: TextIO,
) -> bool:
    """Prints a line for each generation, and says whether all were trained."""
    battles = [read_battle(name, rules) for name in course.scenarios for rules in course.rulesets]
    options = tuple(sorted(set.intersection(*[options_on(b.rules.options) for b in battles])))
    _take_up(course, keep)
    sizes = [(course.first_games, _FIRST_ROUNDS), *[(course.games, _ROUNDS)] * generations]
    plan = [(-(-games // (rounds * len(battles))), rounds) for games, rounds in sizes]
    total = len(battles) * sum([bouts * rounds for bouts, rounds in plan])
    workers, progress, done = venue(jobs or cores(), scheduler, True), Terminal(), count(1)
    trained, lessons = list[bytes](), list[list[Lessons]]()

    def played() -> None:
        progress.show(next(done), total)

    with sitting(workers, progress) as interrupt, interrupt.allowed():
        for number, (bouts, rounds) in enumerate(plan):
            scores = []
            lessons.append([])
            for index in range(bouts):
                path = keep / f"games-{number}-{index}.pickle"
                if path.exists():
                    done = count(next(done) + rounds * len(battles))
                else:
                    bout = play_bout(battles, trained, course.seed, index, rounds, workers, played)
                    _write(path, pickle.dumps(bout))
                bout = _read(path)
                lessons[-1].append(bout.lessons())
                scores += bout.scores()
            path = keep / f"weights-{number}.json"
            if not path.exists():
                made_by = f"{command} --generations {number}"
                layers, spread = _refit(course, trained, lessons)
                _write(path, json.encode(Weights(made_by, layers, spread, options)))
            trained.append(path.read_bytes())
            line = (
                f"Generation {number} played {bouts * rounds * len(battles)} games, and made {path}"
            )
            if number and scores:
                line += (
                    f". It scored {np.mean(scores):.0%} in its {len(scores)} against the captain"
                )
            print(line, file=out, flush=True)
        return True
    return False


def _take_up(course: Course, keep: Path) -> None:
    path = keep / "course.json"
    with writing(keep):
        keep.mkdir(parents=True, exist_ok=True)
        if not any(keep.iterdir()):
            _write(path, json.encode(course))
        if not path.exists():
            raise LabError(f"{keep} has other files in it. Give --keep a folder of its own.")
        if path.read_bytes() != json.encode(course):
            raise LabError(f"{keep} holds another course: see {path}. Give --keep a new folder.")


def _refit(
    course: Course, trained: list[bytes], lessons: list[list[Lessons]]
) -> tuple[list[list[list[int]]], list[int]]:
    rng = np.random.default_rng([abs(course.seed), len(trained)])
    bouts = [bout for generation in lessons for bout in generation]
    if trained:
        # The pupils' games count most, since they are the positions that the admiral will meet.
        network = Network.stored(json.decode(trained[-1], type=Weights))
        later = [bout for generation in lessons[1:] for bout in generation]
        first = [lessons[0][index] for index in rng.permutation(len(lessons[0]))[::2]]
        fit(network, first + 2 * later, _PASSES, rng)
    elif course.start:
        network = Network.stored(course.start)
        fit(network, bouts, _PASSES, rng)
    else:
        network = Network.new(bouts[0].features.shape[1], rng)
        fit(network, bouts, _FIRST_PASSES, rng)
    some = joined(bouts[:: -(-len(bouts) // _FOR_SPREAD)])
    return network.grains(), fit_spread(network, some)


def _read(path: Path) -> Bout:
    try:
        bout: Bout = pickle.loads(path.read_bytes())
    except (OSError, EOFError, pickle.UnpicklingError):
        raise LabError(f"Cannot read {path}. Delete it, and its games are played again.") from None
    return bout


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    with writing(path):
        part = path.with_suffix(".part")
        part.write_bytes(data)
        part.replace(path)
