"""What the trials of one row came to, beside what was recorded."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from kubosen.model.terms import Side

_TAIL: Final = 5  # per cent left out at each end of the band


class Figure(Struct, frozen=True):
    mean: float
    p5: int
    p95: int
    record: int | None

    @classmethod
    def of(cls, values: Iterable[int], record: int | None) -> "Figure":
        ranked = sorted(values)
        # Nearest rank, so that each end of the band is a result that came up.
        low, high = (-(-len(ranked) * part // 100) - 1 for part in (_TAIL, 100 - _TAIL))
        return cls(sum(ranked) / len(ranked), ranked[low], ranked[high], record)

    @property
    def inside(self) -> bool:
        return self.record is not None and self.p5 <= self.record <= self.p95


class PastStrike(Struct, frozen=True):
    id: str
    attacker: Side
    bombers: int
    possible: tuple[str, ...]  # the hit figures that its aircraft could score
    figures: dict[str, Figure]


class PastAction(Struct, frozen=True):
    id: str
    figures: dict[str, Figure]


class StrickenShip(Struct, frozen=True):
    """A ship, the hits that she took, and how often they led to each outcome."""

    id: str
    type: str
    hits: tuple[int, ...]  # bombs, aerial torpedoes, ships' torpedoes
    judged: bool  # a carrier or cruiser that aircraft alone hit
    record: str | None
    outcomes: Counter[str]

    def chance(self, outcome: str) -> float:
        return self.outcomes[outcome] / self.outcomes.total()
