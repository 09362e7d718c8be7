"""Putting every enemy ship under a label, so that all the clues hold."""

from collections.abc import Mapping, Sequence
from math import fsum
from random import Random

from kubosen.belief.clues import Clues, Names
from kubosen.belief.identities import Identities
from kubosen.fog.enemy import Sighting
from kubosen.model.battle import Battle

Placing = dict[str, list[str]]  # the real fleets' ships, by label

_MOVES = 300
_STRAY = 0.1  # the chance of a move that mends one clue whatever it breaks, to get out of a rut


def deal_fleets(identities: Identities, clues: Clues, rng: Random) -> Placing:
    """Give each fleet a label by its chance. A label that is running out of fleets comes first."""
    rows = identities.rows
    left = {label: fsum(rows[label]) for label in sorted(rows)}
    order = list(range(len(identities.fleets)))
    rng.shuffle(order)
    placing: Placing = {}
    for dealt, index in enumerate(order):
        real = [label for label in left if label not in clues.hollow]
        labels = real if len(real) >= len(order) - dealt else list(left)
        weights = []
        for label in labels:
            left[label] -= rows[label][index]
            weights.append(rows[label][index] / max(left[label], 1e-3) + 1e-12)
        label = rng.choices(labels, weights)[0]
        placing[label] = list(identities.fleets[index])
        del left[label]
    return placing


def mend(placing: Placing, clues: Clues, room: Mapping[str, int], rng: Random) -> bool:
    """Move as few ships as will make the placing fit, and say whether it now does."""
    return _Mending(placing, clues, room, rng).run()


def fill(near: Placing, battle: Battle, markers: Sequence[Sighting]) -> Placing:
    """A placing of the same ships that fits the view alone, made in one pass with no search."""
    most, contacted = battle.rules.pieces.fleet_ships, [s for s in markers if s.contact]
    unknown = sorted([s for s in markers if not s.contact], key=lambda s: s.label not in near)
    fleets = contacted + unknown[: max(0, len(near) - len(contacted))]
    room = {s.label: most - s.blanks for s in fleets}
    placing: Placing = {label: [] for label in room}
    left = {ship: label for label, ships in near.items() for ship in ships}

    def take(label: str, ships: list[str]) -> None:
        ship = min(ships, key=lambda name: left[name] != label)
        placing[label].append(ship)
        del left[ship]

    for s in contacted:
        for type_ in s.seen:
            take(s.label, [name for name in left if battle.ships[name].type == type_])
    for label in [label for label, ships in placing.items() if not ships]:
        take(label, list(left))
    for ship, label in left.items():
        roomy = [other for other in placing if len(placing[other]) < room[other]]
        placing[label if label in roomy else roomy[0]].append(ship)
    return placing


class _Mending:
    """Min-conflicts search: take a broken clue, and mend it with the move that breaks least."""

    def __init__(self, placing: Placing, clues: Clues, room: Mapping[str, int], rng: Random):
        self.placing, self.clues, self.room, self.rng = placing, clues, room, rng
        self.labels = sorted(placing)
        self.under = {ship: label for label in self.labels for ship in placing[label]}
        self.counts = list(clues.counts)
        # What each count has to spare.
        self.slack = [
            sum([len(ships.intersection(placing.get(label, ()))) for label in labels]) - count
            for (ships, labels), count in clues.counts.items()
        ]

    def run(self) -> bool:
        for _ in range(_MOVES):
            moves = self._remedies()
            if moves is None:
                return True
            if not moves:
                return False
            if self.rng.random() < _STRAY:
                self._move(*self.rng.choice(moves))
            else:
                self._move(*min(moves, key=lambda move: self._harm(*move) + self.rng.random()))
        return False

    def _remedies(self) -> list[tuple[str, str]] | None:
        """The moves (ship, label) that help with one fault, or None if there is no fault."""
        placing, may_hold = self.placing, self.clues.may_hold
        for ship, label in self.under.items():
            if ship not in may_hold[label]:
                return [(ship, to) for to in self.labels if ship in may_hold[to]]
        short = [key for key, spare in zip(self.counts, self.slack, strict=True) if spare < 0]
        short += [(may_hold[x], frozenset([x])) for x in self.labels if not placing[x]]
        full = [label for label in self.labels if len(placing[label]) > self.room[label]]
        if not short and not full:
            return None
        fault = self.rng.randrange(len(short) + len(full))
        if fault < len(short):
            return self._into(*short[fault])
        label = full[fault - len(short)]
        return self._into(frozenset(placing[label]), frozenset(placing) - {label})

    def _into(self, ships: Names, labels: Names) -> list[tuple[str, str]]:
        return [
            (ship, to)
            for ship, label in self.under.items()
            if ship in ships and label not in labels
            for to in self.labels
            if to in labels and ship in self.clues.may_hold[to]
        ]

    def _harm(self, ship: str, to: str) -> int:
        old = self.under[ship]
        harm = (len(self.placing[old]) == 1) + (len(self.placing[to]) >= self.room[to])
        harm -= len(self.placing[old]) > self.room[old]
        for (ships, labels), spare in zip(self.counts, self.slack, strict=True):
            if spare <= 0 and ship in ships:
                change = (to in labels) - (old in labels)
                harm += (change < 0) - (change > 0 and spare < 0)
        return harm

    def _move(self, ship: str, to: str) -> None:
        old, self.under[ship] = self.under[ship], to
        self.placing[old].remove(ship)
        self.placing[to].append(ship)
        for index, (ships, labels) in enumerate(self.counts):
            if ship in ships:
                self.slack[index] += (to in labels) - (old in labels)
