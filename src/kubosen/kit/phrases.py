"""How the worked turn names pieces, sides and rolls."""

from collections import Counter
from collections.abc import Iterable

from kubosen.afteraction.phases import Phase
from kubosen.afteraction.words import Words
from kubosen.model import events as e
from kubosen.model.hexes import hex_number
from kubosen.model.rolls import Roll
from kubosen.model.state import Submarine
from kubosen.model.terms import Side
from kubosen.words.messages import say, short_type


class Phrases:
    def __init__(self, words: Words, phase: Phase) -> None:
        self._words, self._phase = words, phase

    def _say(self, key: str, /, **details: object) -> str:
        return say(f"kit.example.{key}", self._words.language, **details)

    def _side(self, side: Side | None) -> str:
        return say(f"page.side.{side}", self._words.language) if side else ""

    def _type(self, code: str) -> str:
        return short_type(code, self._words.language)

    def _piece(self, name: str, side: Side | None = None) -> str:
        """A unit, ship or base, or else a marker of this side by its id or label."""
        battle = self._words.battle
        if unit := battle.units.get(name):
            number = name.rpartition(".")[2]
            return f"{self._words.piece(unit.home)} {self._type(unit.type)}\xa0#{number}"
        if name in battle.ships or name in battle.bases:
            return self._words.piece(name)
        if route := battle.routes.get(name):
            return hex_number(route.hex)
        states = (self._phase.before, self._phase.after) if side else ()
        found = [state.forces[side].markers.get(name) for state in states if side]
        return self._say("marker", label=next((m.label for m in found if m), name))

    def _list(self, items: Iterable[str]) -> str:
        return self._words("comma").join(items)

    def _tally(self, types: Iterable[str]) -> str:
        return self._list(f"{self._type(code)}×{n}" for code, n in Counter(types).items())

    def _roll(self, roll: Roll | e.Searched | e.Encounter | e.NightApproach) -> str:
        outcome = self._say("made" if roll.made else "missed")
        return (
            self._say("on", outcome=outcome, roll=roll.roll, need=roll.need)
            if roll.roll
            else outcome
        )

    def _units(self, names: Iterable[str]) -> str:
        homes: dict[str, list[str]] = {}
        for unit in map(self._words.battle.units.__getitem__, names):
            homes.setdefault(unit.home, []).append(unit.type)
        return self._list(
            self._say("units", home=self._words.piece(home), types=self._tally(types))
            for home, types in homes.items()
        )

    def _as(self, label: str, kind: str) -> str:
        said = say(f"kit.counter.reported.{kind}", self._words.language).lower()
        return self._say("noted", thing=label, note=said)

    def _patrol(self, patrol: Submarine) -> str:
        quarry = say(f"page.submarine.quarry.{patrol.quarry}", self._words.language)
        return self._say("noted", thing=hex_number(patrol.hex), note=quarry)
