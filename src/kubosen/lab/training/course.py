"""A course of training: play a generation's games, refit the value, and go on with the new one.

Each bout of games and each generation's weights is a file, so a stopped course goes on from there.
"""

import pickle
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import numpy as np
from msgspec import Struct, json

from kubosen.bots.admiral.value import Weights
from kubosen.files.battles import read_battle
from kubosen.lab.batch import Batch, Venue, results
from kubosen.lab.pairing import Pairing
from kubosen.lab.training.fitting import Network, fit, fit_spread
from kubosen.lab.training.league import opponent, pupil
from kubosen.lab.training.lessons import Lessons, joined, lessons_in
from kubosen.lab.training.records import Record, play_for_record
from kubosen.lab.training.variations import vary
from kubosen.model.battle import Battle
from kubosen.model.hexes import HexMap
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario

_ROUNDS = 10  # games of each pairing
_FIRST_PASSES = (1.0, 0.93, 0.85, 0.85)  # the trust of each
_PASSES = (0.85, 0.85)
_RECENT = 3  # generations whose games count twice
_FOR_SPREAD = 12  # the newest bouts


class Course(Struct, frozen=True):
    battles: tuple[str, ...]
    rulesets: tuple[str, ...]
    seed: int
    first_games: int  # between captains, before there is a value
    games: int  # in each later generation


class Bout(Struct, frozen=True):
    """A pairing for each battle and ruleset. `battles` are JSON, which outlives a new field."""

    battles: list[bytes]
    opponents: list[str]
    as_japan: list[bool]
    records: list[list[Record]]


class Generation(Struct, frozen=True):
    number: int
    games: int
    scores: list[float]  # the pupil's, in each game against the captain
    weights: Weights


def train(
    course: Course, keep: Path, workers: Venue, made_by: str, played: Callable[[int], None]
) -> Iterator[Generation]:
    """Without end. `played` is told of each game that is new."""
    trained: list[bytes] = []
    lessons: list[list[Lessons]] = []
    size = _ROUNDS * len(course.battles) * len(course.rulesets)
    while True:
        number, scores = len(trained), []
        lessons.append([])
        for index in range(-(-(course.games if number else course.first_games) // size)):
            path = keep / f"games-{number}-{index}.pickle"
            if not path.exists():
                _write(path, pickle.dumps(_play(course, trained, index, workers, played)))
            bout: Bout = pickle.loads(path.read_bytes())
            lessons[-1].append(lessons_of(bout))
            scores += _scores(bout)
        path = keep / f"weights-{number}.json"
        if not path.exists():
            _write(path, json.encode(_refit(course, trained, lessons, made_by)))
        trained.append(path.read_bytes())
        weights = json.decode(trained[-1], type=Weights)
        yield Generation(number, size * len(lessons[-1]), scores, weights)


def _play(
    course: Course, trained: list[bytes], index: int, workers: Venue, played: Callable[[int], None]
) -> Bout:
    rng, pairings, opponents = Random(f"{course.seed} {len(trained)} {index}"), [], []
    seats = [(battle, rules) for battle in course.battles for rules in course.rulesets]
    as_japan = [(index + seat) % 2 == 0 for seat in range(len(seats))]
    for (name, rules), japan in zip(seats, as_japan, strict=True):
        players = pupil(trained), opponent(trained, rng)
        battle = vary(read_battle(name, rules), rng)
        pairings.append(Pairing(battle, players[not japan], players[japan]))
        opponents.append(players[1].name)
    records = []
    for record in results(
        Batch(tuple(pairings), rng.getrandbits(48), _ROUNDS, play_for_record), workers
    ):
        records.append(record)
        played(1)
    battles = [json.encode((p.battle.scenario, p.battle.rules, p.battle.map)) for p in pairings]
    return Bout(battles, opponents, as_japan, [records[n :: len(seats)] for n in range(len(seats))])


def _battle(stored: bytes) -> Battle:
    return Battle(*json.decode(stored, type=tuple[Scenario, Ruleset, HexMap]))


def lessons_of(bout: Bout) -> Lessons:
    games = zip(map(_battle, bout.battles), bout.records, strict=True)
    return joined([lessons_in(battle, record) for battle, records in games for record in records])


def _scores(bout: Bout) -> list[float]:
    return [
        record.score if japan else 1 - record.score
        for name, japan, records in zip(bout.opponents, bout.as_japan, bout.records, strict=True)
        for record in records
        if name == "captain"
    ]


def _refit(
    course: Course, trained: list[bytes], lessons: list[list[Lessons]], made_by: str
) -> Weights:
    rng = np.random.default_rng([abs(course.seed), len(trained)])
    bouts = [bout for generation in lessons for bout in generation]
    if trained:
        network = Network.stored(json.decode(trained[-1], type=Weights))
        recent = [bout for generation in lessons[1:][-_RECENT:] for bout in generation]
        fit(network, bouts + recent, _PASSES, rng)
    else:
        network = Network.new(bouts[0].features.shape[1], rng)
        fit(network, bouts, _FIRST_PASSES, rng)
    return Weights(made_by, network.grains(), fit_spread(network, joined(bouts[-_FOR_SPREAD:])))


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    part = path.with_suffix(".part")
    part.write_bytes(data)
    part.replace(path)
