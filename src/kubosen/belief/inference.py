"""Weighing what is seen of a marker: both what must be so, and what is likely."""

from collections import Counter
from collections.abc import Sequence
from math import comb, fsum, prod
from random import Random

from msgspec import Struct

from kubosen.belief.clues import Clues, Names
from kubosen.belief.identities import Fleet, Identities, mean
from kubosen.belief.placing import mend
from kubosen.belief.tracker import Tracker
from kubosen.belief.tracks import Track
from kubosen.model import events as e
from kubosen.model.battle import Battle, piece_id
from kubosen.model.hexes import Hex
from kubosen.model.terms import Side
from kubosen.rules.pieces import fleet_kind
from kubosen.rules.position import ask_of_turn
from kubosen.rules.setup import entries

_MISFIT = 0.003  # how well a fleet explains a sighting that it cannot have given
_OTHER_COLUMN = 0.01  # the same for a column that another fleet had


def _fleets_of(battle: Battle, side: Side, turn: int) -> list[Fleet]:
    """Those that come on in this turn."""
    entries = [c.fleet for c in battle.markers[side].values() if c.fleet and c.arrives == turn]
    return [tuple([piece_id(ship.name) for ship in entry.ships]) for entry in entries]


class Inference(Struct):
    battle: Battle
    clues: Clues
    identities: Identities

    @classmethod
    def begin(cls, battle: Battle, side: Side) -> "Inference":
        fleets = _fleets_of(battle, side, 1)
        clues = Clues(frozenset().union(*fleets), {}, frozenset(), {})
        return cls(battle, clues, Identities(fleets, {}, {}))

    def copy(self) -> "Inference":
        return Inference(self.battle, self.clues.copy(), self.identities.copy())

    def deployed(self, side: Side, markers: Sequence[e.Placement]) -> None:
        self._placed(side, 1, markers, set())

    def arrived(self, event: e.Arrived, side: Side, others: set[Hex]) -> None:
        """`others` has the hexes of the reader's own markers, which newcomers keep clear of."""
        fleets = _fleets_of(self.battle, side, event.turn)
        self.clues.afloat = self.clues.afloat.union(*fleets)
        self.identities.add(fleets)
        self._placed(side, event.turn, event.markers, others)

    def _placed(
        self, side: Side, turn: int, markers: Sequence[e.Placement], others: set[Hex]
    ) -> None:
        battle, fleets = self.battle, _fleets_of(self.battle, side, turn)
        cards = [card for card in battle.markers[side].values() if card.arrives == turn]
        zones = {zone: entries(battle, side, zone, others) for zone in {c.zone for c in cards}}
        earlier = [0.0] * (len(self.identities.fleets) - len(fleets))
        for marker in markers:
            there = [(marker.hex in zones[c.zone]) / len(zones[c.zone]) for c in cards]
            able = [fleet for fleet, weight in zip(fleets, there, strict=False) if weight]
            dummies = there[len(fleets) :]
            self.clues.may_hold[marker.label] = frozenset().union(*able)
            self.clues.hollow |= {marker.label} if any(dummies) else set()
            dummy = fsum(dummies) / max(1, len(dummies))
            self.identities.rows[marker.label] = [*earlier, *there[: len(fleets)], dummy]

    def dealt(self, deals: list[e.Regrouped], before: Tracker) -> None:
        """Contacted fleets keep their labels. Any other marker is as likely to get any."""
        self.identities.settle(self.clues)
        rows, dealt = self.identities.rows, {}
        dummy = [0.0] * len(self.identities.fleets) + [1.0]
        for deal in deals:
            kept = before.kept(deal)
            pool = [rows[x] for x in deal.before if x not in kept]
            pool += [dummy] * before.returned.count(deal.hex)
            if kept and len(deal.after) > len(kept) + len(pool):
                pool += [rows[label] for label in kept]
            for label in deal.after:
                dealt[label] = rows[label] if label in kept else mean(pool)
            for label in deal.before:
                if label not in kept:
                    self.out_of_sight(label, before.tracks[label])
        for label in [label for deal in deals for label in deal.before]:
            del rows[label]
        rows.update(dealt)
        self.clues.deal(
            [(frozenset(deal.before), frozenset(deal.after)) for deal in deals],
            [frozenset(deal.after) for deal in deals if deal.hex in before.returned],
        )

    def real(self, label: str) -> None:
        self.clues.real(label)
        self.identities.weigh(label, [1.0] * len(self.identities.fleets), 0.0)

    def sighted(self, event: e.Contacted, before: Track) -> None:
        label, identities, earlier = event.label, self.identities, before.contact
        if earlier and (earlier.seen, earlier.blanks) == (event.seen, event.blanks):
            self.clues.real(label)
            self._count(event)
            return
        identities.settle(self.clues)
        self.real(label)
        if before.column != event.column:
            self._recognise(label, event.column)
        self._count(event)
        # Markers that were face up already are no new evidence.
        if earlier and not (
            Counter(earlier.seen) <= Counter(event.seen) and earlier.blanks <= event.blanks
        ):
            earlier = None
        fits = [self._fit(fleet, event) for fleet in identities.fleets]
        fitted = [self._fit(fleet, earlier) if earlier else 1.0 for fleet in identities.fleets]
        ratios = [new / old if new and old else 0.0 for new, old in zip(fits, fitted, strict=True)]
        misfit = _MISFIT * (max(ratios) or 1.0)
        identities.weigh(label, [ratio or misfit for ratio in ratios], 0.0)
        identities.settle(self.clues, held=label)
        if not fits[identities.likeliest(label)]:
            self._think_again()

    def reported(self, event: e.Reported, side: Side) -> None:
        """A report may be wrong, so it changes the odds and is never a clue."""
        kinds = [*[fleet_kind(self.battle, fleet) for fleet in self.identities.fleets], "dummy"]
        rules = ask_of_turn(self.battle, event.turn)
        *fleets, dummy = [max(_MISFIT, rules.report_chance(side, event.said, k)) for k in kinds]
        self.identities.weigh(event.label, fleets, dummy)

    def _count(self, event: e.Contacted) -> None:
        label, seen, most = event.label, Counter(event.seen), self.battle.rules.pieces.fleet_ships
        face_down, cards = most - len(event.seen) - event.blanks, self.battle.ships
        for type_ in self.battle.rules.ships:
            if type_ in seen or not face_down:
                ships = frozenset([s for s in self.clues.afloat if cards[s].type == type_])
                self.clues.at_least(seen[type_], ships, [label])
                self.clues.at_most(seen[type_] + face_down, ships, label)
        self.clues.at_most(most - event.blanks, self.clues.afloat, label)

    def _fit(self, fleet: Fleet, sighting: e.Contacted) -> float:
        """The chance that this fleet's information markers would have come up so."""
        most, seen = self.battle.rules.pieces.fleet_ships, Counter(sighting.seen)
        types = [self.battle.ships[name].type for name in fleet]
        ways = prod([comb(types.count(type_), count) for type_, count in seen.items()])
        ways *= comb(max(0, most - len(fleet)), sighting.blanks)
        return ways / comb(most, len(sighting.seen) + sighting.blanks)

    def _recognise(self, label: str, column: int) -> None:
        """5.6: a column found again is the same fleet, and a new one is none of the others."""
        for number, row in self.identities.columns.items():
            same = row[:-1] if number == column else [max(0.0, 1 - p) for p in row[:-1]]
            self.identities.weigh(label, [p + _OTHER_COLUMN for p in same], 0.0)

    def out_of_sight(self, label: str, before: Track) -> None:
        if before.contact:
            self.identities.settle(self.clues)
            self.identities.columns[before.column] = self.identities.rows[label]

    def _think_again(self) -> None:
        """The working guess at the fleets is wrong: change it as little as the clues allow."""
        identities = self.identities
        identities.settle(self.clues)
        guess = identities.best_guess(self.clues)
        placing = {label: list(identities.fleets[index]) for label, index in guess.items()}
        room = dict.fromkeys(placing, self.battle.rules.pieces.fleet_ships)
        if mend(placing, self.clues, room, Random(0)):
            for label, index in guess.items():
                identities.fleets[index] = tuple(placing[label])

    def removed(self, label: str, was_fleet: bool) -> None:
        identities = self.identities
        if was_fleet:
            fleets, row = identities.fleets, identities.rows[label]
            gone = max(range(len(fleets)), key=lambda n: (not fleets[n], row[n]))
            heirs = [n for n in range(len(fleets)) if n != gone]
            identities.unite(gone, min(heirs, key=lambda n: len(fleets[n]), default=gone))
        del identities.rows[label]
        self.clues.remove(label)

    def one_of(self, ships: Names, labels: Sequence[str]) -> None:
        """At least one of these ships is under these labels."""
        identities = self.identities
        ships &= self.clues.afloat
        self.clues.at_least(1, ships, labels)
        identities.settle(self.clues)
        chances = [
            identities.chance(labels, index) if ships.intersection(fleet) else 0.0
            for index, fleet in enumerate(identities.fleets)
        ]
        expected = max(_MISFIT, 1 - prod([1 - chance for chance in chances]))
        # Bayes for each fleet, as a factor on its odds.
        after = [min(1 - _MISFIT, chance / expected) for chance in chances]
        factors = [
            max(1.0, new * (1 - old) / (old * (1 - new))) if 0 < old < 1 else 1.0
            for old, new in zip(chances, after, strict=True)
        ]
        for label in labels:
            if len(labels) == 1:
                identities.weigh(label, [1.0 if c else _MISFIT**2 for c in chances], 0.0)
            else:
                identities.weigh(label, factors, 1.0)

    def likely_in(self, labels: Sequence[str]) -> list[str]:
        """The ships under these labels, by the working guess."""
        identities = self.identities
        identities.settle(self.clues)
        guess = identities.best_guess(self.clues)
        return [name for x in sorted(guess.keys() & labels) for name in identities.fleets[guess[x]]]

    def sunk(self, name: str, labels: Sequence[str]) -> Fleet:
        """She was under one of these labels. Returns the ships that she is guessed to have left."""
        self.clues.at_least(1, frozenset([name]), labels)
        if name not in self.likely_in(labels):
            self._think_again()
        self.clues.sink(name, frozenset(labels))
        fleets = self.identities.fleets
        for index, fleet in enumerate(fleets):
            if name in fleet:
                fleets[index] = tuple([ship for ship in fleet if ship != name])
                return fleets[index]
        return ()
