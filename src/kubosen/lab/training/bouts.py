"""A bout of training: a few games of each battle under each ruleset, varied."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct, json

from kubosen.lab.batch import Batch, Venue, results
from kubosen.lab.pairing import Pairing
from kubosen.lab.training.league import opponent, pupil
from kubosen.lab.training.lessons import Lessons, joined, lessons_in
from kubosen.lab.training.records import Record, play_for_record
from kubosen.lab.training.variations import vary
from kubosen.model.battle import Battle
from kubosen.model.hexes import HexMap
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario


class Bout(Struct, frozen=True):
    """Each list has an item for each pairing. `battles` are JSON, which outlives a new field."""

    battles: list[bytes]
    opponents: list[str]
    as_japan: list[bool]
    records: list[list[Record]]

    def lessons(self) -> Lessons:
        parts = [json.decode(each, type=tuple[Scenario, Ruleset, HexMap]) for each in self.battles]
        games = zip([Battle(*each) for each in parts], self.records, strict=True)
        return joined([lessons_in(battle, game) for battle, records in games for game in records])

    def scores(self) -> list[float]:
        """The pupil's, in each game against the captain."""
        seats = zip(self.opponents, self.as_japan, self.records, strict=True)
        return [
            record.score if japan else 1 - record.score
            for name, japan, records in seats
            for record in records
            if name == "captain"
        ]


def play_bout(
    battles: Sequence[Battle],
    trained: Sequence[bytes],
    seed: int,
    number: int,
    rounds: int,
    workers: Venue,
    played: Callable[[], None],
) -> Bout:
    rng, pairings, opponents = Random(f"{seed} {len(trained)} {number}"), [], []
    as_japan = [(number + seat) % 2 == 0 for seat in range(len(battles))]
    for battle, japan in zip(battles, as_japan, strict=True):
        players = pupil(trained), opponent(trained, rng)
        pairings.append(Pairing(vary(battle, rng), players[not japan], players[japan]))
        opponents.append(players[1].name)
    records = []
    batch = Batch(tuple(pairings), rng.getrandbits(48), rounds, play_for_record)
    for record in results(batch, workers):
        records.append(record)
        played()
    varied = [json.encode((p.battle.scenario, p.battle.rules, p.battle.map)) for p in pairings]
    each = [records[seat :: len(battles)] for seat in range(len(battles))]
    return Bout(varied, opponents, as_japan, each)
