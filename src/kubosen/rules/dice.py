"""Dice and chits: a keyed hash of a secret and each roll's place in the game.

Nothing is consumed, so a hidden roll cannot shift a public one, and a copy of a game needs no
copy of a generator.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b, sha256
from math import prod
from struct import Struct as Layout
from typing import Final, TypeVar

from msgspec import Struct

from kubosen.model.terms import DIE_FACES, Side

T = TypeVar("T")

KEY_BYTES: Final = 32
_BLOCK: Final = 16
_WORDS: Final = Layout(f">{_BLOCK}I")

Script = Mapping[str, Sequence[int]]


class Throw(Struct, frozen=True, gc=False):
    """The rolls made at one place: `turn/phase/side/purpose/subject`.

    The side is the one that wants them to succeed. Each roll is (faces, value, number needed),
    with a number of None where the value only picks among choices.
    """

    place: str
    rolls: list[tuple[int, int, int | None]]


class Spent(Struct, frozen=True):
    """Dice that a game has done with, and how many orders and throws it had had by then."""

    dice: "Dice"
    orders: int
    throws: int


class Dice:
    """A key, and for tests and lessons a script that overrides some rolls.

    A script's keys are a whole place, `turn/phase/side/purpose`, `side/purpose` or `purpose`.
    The most exact one wins, and its values repeat as often as needed.
    A game that was taken up from another's replay has that game's dice as its `earlier` ones.
    """

    __slots__ = ("earlier", "key", "script")

    def __init__(
        self, key: bytes, script: Script | None = None, earlier: tuple[Spent, ...] = ()
    ) -> None:
        self.earlier = earlier
        self.key = key
        self.script: Script = script or {}

    @classmethod
    def from_seed(cls, seed: int | str, script: Script | None = None) -> "Dice":
        return cls(sha256(f"kubosen dice {seed}".encode()).digest(), script)

    @property
    def fingerprint(self) -> str:
        """Commits the umpire to the key without giving it away."""
        return sha256(self.key).hexdigest()

    def scripted(self, place: str) -> Sequence[int]:
        turn, phase, side, purpose, _ = place.split("/", 4)
        for name in (place, f"{turn}/{phase}/{side}/{purpose}", f"{side}/{purpose}", purpose):
            if name in self.script:
                return self.script[name]
        return ()


@lru_cache(maxsize=256)
def chance(*need: int) -> float:
    """Of making each of these numbers in turn."""
    return prod([min(number, DIE_FACES) / DIE_FACES for number in need])


def place_of(turn: int, phase: int, side: Side, purpose: str, subject: str) -> str:
    return f"{turn}/{phase}/{side!s}/{purpose}/{subject}"


class Cup:
    """Makes the rolls of one place in order, and records them."""

    __slots__ = ("_key", "_script", "_words", "throw")

    def __init__(self, dice: Dice, place: str) -> None:
        self.throw = Throw(place, [])
        self._key = dice.key
        self._script = dice.scripted(place) if dice.script else ()
        self._words: tuple[int, ...] = ()

    def roll(self, need: int | None = None, faces: int = DIE_FACES) -> int:
        rolls = self.throw.rolls
        index = len(rolls)
        if self._script:
            word = self._script[index % len(self._script)] - 1
        else:
            if index % _BLOCK == 0:
                message = f"{self.throw.place}#{index // _BLOCK}".encode()
                self._words = _WORDS.unpack(blake2b(message, key=self._key).digest())
            word = self._words[index % _BLOCK]
        value = word % faces + 1
        rolls.append((faces, value, need))
        return value

    def draw(self, pool: list[T]) -> T:
        """Take one out of the pool at random."""
        return pool.pop(self.roll(None, len(pool)) - 1 if len(pool) > 1 else 0)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool, drawn = list(items), []
        for left in range(len(pool), 1, -1):
            drawn.append(pool.pop(self.roll(None, left) - 1))
        return drawn + pool

    def fire(self, dice: int, chain: Sequence[int]) -> tuple[tuple[tuple[int, ...], ...], int]:
        """Roll dice through a chain of numbers. Returns each link's rolls, and the hits."""
        links = []
        for need in chain:
            rolls = tuple([self.roll(need) for _ in range(dice)])
            links.append(rolls)
            dice = len([roll for roll in rolls if roll <= need])
        return tuple(links), dice
