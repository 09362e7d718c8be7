"""The worked turn's fire, as tables that show how each strength or throw is made up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import prod
from typing import Any, Final, NamedTuple

from kubosen.afteraction.words import Words
from kubosen.model import events as e
from kubosen.model.rolls import Lookup, Volley
from kubosen.model.ruleset import Ruleset
from kubosen.model.terms import DIE_FACES, ENEMY
from kubosen.words.messages import say, short_type

Fight = e.Raid | e.SurfaceBattle | e.Bombardment

_AFTERMATH: Final = (e.Engaged, e.Damaged, e.Sunk, e.AirLost, e.FleetLost, e.Runway, e.Moved)
# What a volley's `strength` counts.
_COUNTED: Final = {"flak": "shots", "shell": "guns", "light_shell": "guns", "torpedo": "tubes"}


class Aimed(NamedTuple):
    volley: Volley
    mark: str  # the ship that it was fired at, if any


class Round(NamedTuple):
    """All of a raid, or a round of a battle."""

    fire: list[Aimed]
    after: list[e.Event]


def aftermath(following: Sequence[e.Event]) -> list[e.Event]:
    """The events after a fight's own that are part of it."""
    own = []
    for it in following:
        rolled = isinstance(it, e.Checked) and it.purpose != "refuse"
        if not (rolled or isinstance(it, _AFTERMATH)):
            break
        own.append(it)
    return own


def rounds_of(fight: Fight, after: list[e.Event]) -> list[Round]:
    """A battle's damage is told after all its fire, so it is dealt back to the rounds."""
    named = {it.side: it.named for it in after if isinstance(it, e.Engaged)}
    left = [it for it in after if not isinstance(it, e.Engaged)]
    rounds: dict[int, Round] = {}
    for n, volley in enumerate(fight.volleys):
        marks = named.get(ENEMY[volley.side])
        aimed = Aimed(volley, marks[n] if marks else "")
        rounds.setdefault(volley.round, Round([], [])).fire.append(aimed)
    for number, (fire, told) in rounds.items():
        hurt, may_leave = len({mark for v, mark in fire if v.hits}), {*ENEMY} if number else set()
        while left:
            it = left[0]
            if hurt:
                hurt -= isinstance(it, e.Damaged | e.Sunk)
            elif isinstance(it, e.Checked) and it.purpose == "break_off" and it.side in may_leave:
                may_leave.remove(it.side)
            elif isinstance(it, e.Checked | e.Damaged | e.Sunk) and number < max(rounds):
                break
            told.append(left.pop(0))
    return [*rounds.values()] or [Round([], left)]


def reading(words: Words, lookups: Iterable[Lookup]) -> str:
    """Where a strength is found on its table, and what the die gives."""

    def one(it: Lookup) -> str:
        column = str(it.least) if it.least == it.most else f"{it.least}–{it.most}"
        key = "off" if not it.results else "shifted" if it.shift else "plain"
        said = {"table": it.table, "strength": it.strength, "shift": f"{it.shift:+}"}
        read = {"column": column, "roll": it.roll, "result": it.result}
        return say(f"kit.example.lookup.{key}", words.language, **said, **read)

    return words.sentences(map(one, lookups))


def fire_table(words: Words, fire: list[Aimed], night: bool) -> dict[str, Any]:
    """A part for each stage, side and weapon, with a row for the firers that are alike."""
    parts = _alike(fire, lambda v, mark: (v.stage, v.side, v.weapon))
    return {
        "dice": any(volley.rolls for volley, _ in fire),
        "parts": [_part(words, part, night) for part in parts],
    }


def _alike(fire: list[Aimed], key: Callable[[Volley, str], object]) -> Iterator[list[Aimed]]:
    groups: dict[object, list[Aimed]] = {}
    for aimed in fire:
        groups.setdefault(key(*aimed), []).append(aimed)
    return iter(groups.values())


def _part(words: Words, fire: list[Aimed], night: bool) -> dict[str, Any]:
    first, language = fire[0].volley, words.language
    stage = say(f"kit.example.stage.{first.stage}", language)
    weapon = say(f"kit.example.weapon.{first.weapon}", language)
    side = say(f"page.side.{first.side}", language)
    rows = _alike(fire, lambda v, mark: (v.by, v.need, v.strength, _target(v, mark)))
    return {
        "side": first.side,
        "title": say("kit.example.part", language, stage=stage, side=side, weapon=weapon),
        "rows": [_row(words, row, night) for row in rows],
        "reading": reading(words, (it for volley, _ in fire for it in volley.lookups)),
    }


def _target(volley: Volley, mark: str) -> str:
    """Misses at ships share a row, whichever ships they were."""
    return "" if mark and not volley.hits else mark or volley.at


def _unchanged(rules: Ruleset, volley: Volley, night: bool) -> int:
    """The number that the rulebook's table gives, for fire at a ship."""
    if volley.weapon == "torpedo":
        return rules.surface.torpedo.of(volley.side).at(night)[0]
    if volley.weapon.endswith("shell"):
        return rules.ships[volley.by].gunnery.at(night)
    numbers = {"dive": rules.raid.dive, "torpedo": rules.raid.torpedo}
    role = rules.aircraft[volley.by].role if volley.stage == "attack" else ""
    # Torpedo bombers with bombs attack as level bombers (14.4).
    if role in numbers and (role, volley.weapon) != ("torpedo", "bomb"):
        return numbers[role].of(volley.side)[0]
    return volley.need[0]


def _row(words: Words, alike: list[Aimed], night: bool) -> list[str]:
    """Who fires at what, with what, the dice or else their strength, and each firer's hits."""
    (first, mark), language, count = alike[0], words.language, len(alike)
    volleys = [volley for volley, _ in alike]
    on_land = first.at in words.battle.bases
    at = words.piece(mark or first.at) if mark or on_land else short_type(first.at, language)
    if (marks := len({mark for _, mark in alike})) > 1:
        at = say("kit.example.ships", language, count=marks)
    by = short_type(first.by, language) or say("kit.log.flak", language)
    by += f" ×{count}" * (count > 1)
    counted = "shots" if first.stage == "return_fire" else _COUNTED.get(first.weapon, "steps")
    key = f"kit.example.one.{counted}" if first.strength == 1 else f"kit.example.many.{counted}"
    firing = say(key, language, count=first.strength)
    number, *more = first.need
    change = 0 if on_land else number - _unchanged(words.battle.rules, first, night)
    shown = f"({number - change}{change:+})".replace("-", "−") if change else str(number)
    if first.rolls:
        need = say("kit.example.then", language).join((shown, *map(str, more)))
        firing = say("kit.example.firing", language, firing=firing, need=need)
        throws = (" / ".join(" ".join(map(str, d)) for d in v.rolls if d) for v in volleys)
        outcome = " · ".join(throws)
    else:
        firing = " × ".join((firing, shown, *(f"{n}/{DIE_FACES}" for n in more)))
        each = first.strength * number * prod(n / DIE_FACES for n in more)
        outcome = f"{round(each * count, 1):g}"
    hits = " + ".join(str(volley.hits) for volley in volleys)
    return [f"{by} → {at}", firing, outcome, hits if any(v.hits for v in volleys) else "–"]
