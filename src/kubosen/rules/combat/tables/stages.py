"""8.6 to 8.8: each stage's strength, and who gets its result."""

from collections import Counter
from math import fsum
from typing import Final

from kubosen.model.events import Checked, Purpose
from kubosen.model.rolls import Lookup, Roll, Stage, Volley
from kubosen.model.ruleset import TableStage
from kubosen.model.terms import DIE_FACES, ENEMY, Side, Weapon
from kubosen.rules.combat.fire import Shot
from kubosen.rules.combat.tables.reading import Die, total
from kubosen.rules.dice import chance
from kubosen.rules.table import Table

STAGE_OF: Final[dict[Weapon, TableStage]] = {
    "gun": "air_combat",
    "flak": "flak",
    "bomb": "bombs",
    "aerial_torpedo": "aerial_torpedoes",
    "shell": "guns",
    "light_shell": "guns",
    "torpedo": "torpedoes",
}
# Any other fire is a raid's defence.
_PURPOSES: Final = {
    "attack": "attack",
    "bombard": "bombard",
    "surprise": "gunnery",
    "round": "gunnery",
}


def approach(table: Table, side: Side, target: str, needs: dict[str, int]) -> list[Roll]:
    found = [name for name, need in needs.items() if need]
    strength = sum([DIE_FACES - needs[name] for name in found])
    lookups = Die(table, side, "approach", target).read("approach", side, strength)
    cards = table.battle.units
    for _ in range(total(lookups)):
        types = Counter([cards[name].type for name in found])
        if unsure := [name for name in reversed(found) if needs[name] < DIE_FACES]:
            found.remove(min(unsure, key=lambda name: (needs[name], -types[cards[name].type])))
    return _rolls(needs, found, lookups)


def intercept(
    table: Table, side: Side, target: str, needs: dict[str, int], most: int
) -> list[Roll]:
    if not most:
        return []
    die = Die(table, side, "interception", target)
    lookups = die.read("interception", side, sum(needs.values()))
    able = [name for name, need in needs.items() if need]
    return _rolls(needs, able[: min(most, total(lookups))], lookups)


def _rolls(needs: dict[str, int], made: list[str], lookups: tuple[Lookup, ...]) -> list[Roll]:
    return [
        Roll(name, 0, need, name in made, () if n else lookups)
        for n, (name, need) in enumerate(needs.items())
    ]


class Firing:
    """The fire of one action that `side` began, with a die for each of its stages."""

    def __init__(self, table: Table, side: Side, subject: str) -> None:
        self._table, self._side, self._subject = table, side, subject
        self._dice: dict[str, Die] = {}

    def __call__(self, shots: list[Shot]) -> list[Volley]:
        alike: dict[tuple[object, ...], list[int]] = {}
        for n, shot in enumerate(shots):
            kind = shot.stage, shot.side, shot.weapon, shot.conditions
            alike.setdefault(kind, []).append(n)
        volleys: dict[int, Volley] = {}
        for places in alike.values():
            volleys |= zip(places, self._together([shots[n] for n in places]), strict=True)
        return [volleys[n] for n in range(len(shots))]

    def _together(self, shots: list[Shot]) -> list[Volley]:
        first = shots[0]
        die = self._die(first.stage)
        stage = "airfield" if first.at in self._table.battle.bases else STAGE_OF[first.weapon]
        lookups = die.read(stage, first.side, strength_of(shots), *first.conditions)
        hits = _dealt(shots, total(lookups), die.roll)
        return [
            Volley(
                *(shot.stage, shot.side, shot.by, shot.at, shot.weapon),
                need=shot.need,
                rolls=(),
                hits=hits[n],
                round=shot.round,
                strength=shot.count,
                lookups=() if n else lookups,
            )
            for n, shot in enumerate(shots)
        ]

    def _die(self, stage: Stage) -> Die:
        purpose = _PURPOSES.get(stage, "defence")
        side = self._side if stage in _PURPOSES else ENEMY[self._side]
        return self._dice.setdefault(purpose, Die(self._table, side, purpose, self._subject))


def strength_of(shots: list[Shot]) -> int:
    """To the nearest, with a half rounded up whatever the floats' dust."""
    return int(round(fsum(map(_exact, shots)), 6) + 0.5)


def _exact(shot: Shot) -> float:
    return shot.count * DIE_FACES * chance(*shot.need)


def _dealt(shots: list[Shot], hits: int, roll: int) -> list[int]:
    """Each hit goes to the strongest, which then counts as a hit's worth weaker."""
    dealt, strengths = [0] * len(shots), [round(_exact(shot), 6) for shot in shots]
    order = [(roll - 1 + n) % len(shots) for n in range(len(shots))]
    able = [n for n in order if strengths[n]]
    for _ in range(hits):
        dealt[max(able, key=lambda n: strengths[n] - DIE_FACES * dealt[n])] += 1
    return dealt


class Wounds:
    """One die for all that a stage's hits may do to a ship or an airfield."""

    def __init__(self, table: Table, owner: Side, piece: str, hits: int) -> None:
        self._table, self._owner, self._piece, self._hits = table, owner, piece, hits
        self._die = Die(table, ENEMY[owner], "damage", piece)
        self._left: dict[Purpose, int] = {}

    def __call__(self, rule: str, purpose: Purpose, need: int) -> bool:
        lookups: tuple[Lookup, ...] = ()
        if purpose not in self._left:
            lookups = self._die.read("damage", self._owner, self._hits * need)
            self._left[purpose] = total(lookups)
            if purpose == "armour":
                self._hits = max(0, self._hits - total(lookups))
        made = self._left[purpose] > 0
        self._left[purpose] -= 1
        when = self._table.now(self._owner, rule)
        self._table.tell(Checked(*when, purpose, self._piece, 0, need, made, lookups))
        return made
