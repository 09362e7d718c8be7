"""The odds of what each enemy marker is, and whole orders of battle that fit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from threading import Lock
from typing import Any, Final

from kubosen.belief.clues import Clues
from kubosen.belief.placing import Placing, deal_fleets, mend
from kubosen.belief.reader import Reader
from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.events import Contacted, Deployed, Event
from kubosen.model.hexes import axial

KINDS: Final = ("carriers", "transports", "warships", "dummy")

_LEAST = 0.002  # the chance of anything that the clues allow
_DEALS = 40
_GAMES_KEPT = 16

# Only a short cut: reading a log in pieces gives exactly what reading it at once does.
_read: dict[Event | None, tuple[list[Event], Reader]] = {}
_lock = Lock()


def kind_of(battle: Battle, ships: Iterable[str]) -> str:
    """A marker is known by the first of `KINDS` that it holds."""
    roles = {battle.ships[name].kind.role for name in ships}
    if "carrier" in roles:
        return "carriers"
    return "transports" if "transport" in roles else "warships" if roles else "dummy"


def _reading(view: View, log: Sequence[Event]) -> Reader:
    side = view.enemy.side
    key = next((x for x in log if isinstance(x, Deployed) and x.side is side), None)
    with _lock:
        events, known = _read.pop(key, ([], None))
    if (
        known
        and known.battle is view.battle
        and known.side is side
        and events == log[: len(events)]
    ):
        reader = known.copy()
    else:
        events, reader = [], Reader(view.battle, side)
    reader.read(log[len(events) :])
    with _lock:
        _read[key] = list(log), reader
        if len(_read) > _GAMES_KEPT:
            del _read[next(iter(_read))]
    return reader.copy()


class Belief:
    """What one side can tell of the enemy now."""

    def __init__(self, view: View, log: Sequence[Event]) -> None:
        self.view = view
        reader = _reading(view, log)
        most = view.battle.rules.pieces.fleet_ships
        for s in view.enemy.markers:
            if s.contact:
                when = (view.turn, view.phase, view.enemy.side, "5.4")
                reader.sighted(Contacted(*when, s.label, s.hex, s.column, s.seen, s.blanks))
        reader.identities.settle(reader.clues)
        self.clues, self.identities, self.traces = reader.clues, reader.identities, reader.traces
        self.columns, self.sailed_with = reader.column_of, reader.sailed_with
        self.room = {s.label: most - s.blanks for s in view.enemy.markers}

    def odds(self, label: str) -> dict[str, float]:
        """The chance of each of `KINDS`. It is 0 only for what the marker cannot be."""
        battle, identities, clues = self.view.battle, self.identities, self.clues
        row, able = identities.rows[label], clues.may_hold[label]
        chances = dict.fromkeys(KINDS, 0.0)
        for fleet, chance in zip(identities.fleets, row, strict=False):
            chances[kind_of(battle, fleet) if fleet else "warships"] += chance
        chances["dummy"] = row[-1]
        shown = next(s.seen for s in self.view.enemy.markers if s.label == label)
        certain = [name for name in able if battle.ships[name].type in shown]
        possible = {kind_of(battle, [name, *certain]) for name in able}
        if label in clues.hollow and len(identities.rows) > len(identities.fleets):
            possible.add("dummy")
        chances = {k: max(p, _LEAST) if k in possible else 0.0 for k, p in chances.items()}
        total = sum(chances.values())
        return {kind: chance / total for kind, chance in chances.items()}

    def draw(self, rng: Random) -> Placing:
        """Every real marker's ships, by their chance. It fits the view, and all that the log says.

        If the search for one gives up, as it may against endless trading, it fits the view alone.
        """
        for _ in range(_DEALS):
            placing = deal_fleets(self.identities, self.clues, rng)
            if mend(placing, self.clues, self.room, rng):
                return placing
        plain = self._in_view()
        while not mend(placing := deal_fleets(self.identities, plain, rng), plain, self.room, rng):
            pass
        return placing

    def _in_view(self) -> Clues:
        markers, afloat, cards = self.view.enemy.markers, self.clues.afloat, self.view.battle.ships
        hollow = frozenset([s.label for s in markers if not s.contact])
        clues = Clues(afloat, {s.label: afloat for s in markers}, hollow, {})
        for s in markers:
            for type_, count in Counter(s.seen).items():
                ships = frozenset([name for name in afloat if cards[name].type == type_])
                clues.at_least(count, ships, [s.label])
        return clues


def intelligence(view: View, log: Sequence[Event]) -> list[dict[str, Any]]:
    """Each enemy marker's `label`, `hex` and `odds` by kind, as plain data."""
    belief = Belief(view, log)
    return [
        {
            "label": s.label,
            "hex": list(axial(s.hex)),
            "odds": {kind: round(chance, 4) for kind, chance in belief.odds(s.label).items()},
        }
        for s in view.enemy.markers
    ]
