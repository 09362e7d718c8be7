"""The records of combat that events carry: rolls, readings of a table, and volleys."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from kubosen.model.terms import Side, Weapon

Stage = Literal[
    "dogfight", "intercept", "return_fire", "flak", "attack", "surprise", "round", "bombard"
]


def judge(rolled: Any) -> None:
    force_setattr(rolled, "made", rolled.roll <= rolled.need)


class Lookup(Struct, frozen=True, gc=False):
    """A die read on a results table, in the column from `least` to `most` after its shift."""

    table: str
    strength: int
    shift: int
    least: int
    most: int
    results: tuple[int, ...]  # the column's, or none if it was shifted off the table
    roll: int
    result: int


class Roll(Struct, frozen=True, gc=False):
    """With a `roll` of 0 a table settled it, and the first such has the `lookups`."""

    piece: str
    roll: int
    need: int
    made: bool = False
    lookups: tuple[Lookup, ...] = ()

    def __post_init__(self) -> None:
        if self.roll:
            judge(self)


class Volley(Struct, frozen=True, gc=False):
    """One throw of fire. `rolls[n]` were made against `need[n]`, by the dice that made the last."""

    stage: Stage
    side: Side
    by: str  # a type of aircraft or ship, or "" for a whole fleet's or base's flak
    at: str  # a type, a base, or "" for a raid's bombers
    weapon: Weapon
    need: tuple[int, ...]
    rolls: tuple[tuple[int, ...], ...]
    hits: int
    round: int = 0
    strength: int = 0  # the steps, guns or torpedoes that fired, if not one to a die
    scores: tuple[tuple[int, ...], ...] = ()  # for each die: 0 failed, 1 made, 2 counted twice
    lookups: tuple[Lookup, ...] = ()  # in place of rolls, on the first of those read together

    def __post_init__(self) -> None:
        if not self.rolls:
            return
        if not self.strength:
            force_setattr(self, "strength", len(self.rolls[0]))
        if not self.scores:
            force_setattr(self, "scores", _scores(self))


def _scores(volley: Volley) -> tuple[tuple[int, ...], ...]:
    links = [
        [1 if roll <= need else 0 for roll in rolls]
        for rolls, need in zip(volley.rolls, volley.need, strict=False)
    ]
    if links and (extra := volley.hits - sum(links[-1])) > 0:
        # Hits beyond one to a die fall to the lowest first dice of those that hit.
        hitters = [*range(len(links[0]))]
        for link in links:
            hitters = [die for die, made in zip(hitters, link, strict=False) if made]
        for die in sorted(hitters, key=volley.rolls[0].__getitem__)[:extra]:
            links[0][die] = 2
    return tuple(map(tuple, links))


def hits_in(volleys: Iterable[Volley], *stages: Stage) -> int:
    return sum([volley.hits for volley in volleys if volley.stage in stages])
