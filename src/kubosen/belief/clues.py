"""What must be true of the enemy's ships, however he has split, merged and traded them."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

Names = frozenset[str]


class Clues(Struct):
    """Labels are today's: whatever shuffles them widens every clue to match."""

    afloat: Names
    may_hold: dict[str, Names]  # by label
    hollow: Names  # the labels that may be dummies
    # At least this many of (these ships) are under (these labels).
    counts: dict[tuple[Names, Names], int]

    def copy(self) -> "Clues":
        return replace(self, may_hold=self.may_hold.copy(), counts=self.counts.copy())

    def only(self, label: str, ships: Names) -> None:
        self.may_hold[label] &= ships

    def real(self, label: str) -> None:
        self.hollow -= {label}

    def at_least(self, count: int, ships: Names, labels: Iterable[str]) -> None:
        """Stored in its narrowest form, and with what follows from it at once."""
        labels = frozenset([label for label in labels if self.may_hold[label] & ships])
        ships &= frozenset().union(*[self.may_hold[label] for label in labels])
        if count <= 0 or not labels:
            return
        if len(labels) == 1:
            self.hollow -= labels
        if len(ships) <= count:
            for other in self.may_hold.keys() - labels:
                self.may_hold[other] -= ships
        elif count > self.counts.get((ships, labels), 0):
            self.counts[ships, labels] = count

    def at_most(self, count: int, ships: Names, label: str) -> None:
        ships &= self.may_hold[label]
        if count:
            self.at_least(len(ships) - count, ships, self.may_hold.keys() - {label})
        else:
            self.may_hold[label] -= ships

    def mingle(self, stacks: list[tuple[Names, Names]]) -> None:
        """Ships may have passed between the markers of each stack: its labels (before, after)."""
        pooled = [
            frozenset().union(*[self.may_hold.pop(label) for label in old]) for old, _ in stacks
        ]
        renamed: dict[str, Names] = {}
        for (old, new), ships in zip(stacks, pooled, strict=True):
            self.may_hold.update(dict.fromkeys(new, ships))
            renamed.update(dict.fromkeys(old, new))
        self._restate(renamed)

    def deal(self, stacks: list[tuple[Names, Names]], new_dummies: list[Names]) -> None:
        """The same when labels were dealt again, so that a dummy may have any of them."""
        for old, _ in stacks:
            if old - self.hollow:
                self.at_least(1, self.afloat, old)
        hollow = [new for old, new in stacks if old & self.hollow] + new_dummies
        self.hollow = self.hollow.difference(*[old for old, _ in stacks]).union(*hollow)
        self.mingle(stacks)

    def remove(self, label: str) -> None:
        del self.may_hold[label]
        self.hollow -= {label}
        self._restate({label: frozenset()})

    def sink(self, ship: str, there: Names) -> None:
        """She was under one of the labels `there`."""
        self.afloat -= {ship}
        for label, ships in self.may_hold.items():
            self.may_hold[label] = ships - {ship}
        counts, self.counts = self.counts, {}
        for (ships, labels), count in counts.items():
            self.at_least(count - bool(ship in ships and labels & there), ships, labels)

    def _restate(self, renamed: Mapping[str, Names]) -> None:
        stale = [key for key in self.counts if not key[1].isdisjoint(renamed)]
        for (ships, labels), count in [(key, self.counts.pop(key)) for key in stale]:
            self.at_least(count, ships, frozenset().union(*[renamed.get(x, {x}) for x in labels]))

    def allow(self, fleets: Mapping[str, Iterable[str]]) -> bool:
        """Whether the enemy's markers can hold these ships, by label."""
        held = {label: frozenset(ships) for label, ships in fleets.items()}
        if held.keys() != self.may_hold.keys():
            return False
        return all(
            ships <= self.may_hold[label] and (bool(ships) or label in self.hollow)
            for label, ships in held.items()
        ) and all(
            sum([len(held[label] & ships) for label in labels]) >= count
            for (ships, labels), count in self.counts.items()
        )
