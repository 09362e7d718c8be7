"""The odds of what each enemy marker is, and whole orders of battle that fit."""

from collections.abc import Collection, Sequence
from math import fsum
from random import Random
from typing import Any, Final

from kubosen.belief.bookmarks import Bookmarks
from kubosen.belief.placing import Placing, deal_fleets, fill, mend
from kubosen.belief.reader import Reader
from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.events import Contacted, Event
from kubosen.model.hexes import axial
from kubosen.model.terms import FLEET_KINDS
from kubosen.rules.pieces import fleet_kind

KINDS: Final = (*FLEET_KINDS, "dummy")

_LEAST = 0.002  # the chance of anything that the clues allow
_DEALS = 40

_bookmarks = Bookmarks(Reader.begin)


def kind_of(battle: Battle, ships: Collection[str]) -> str:
    """A marker is known by the first of `KINDS` that it holds."""
    return fleet_kind(battle, ships) if ships else "dummy"


class Belief:
    """What one side can tell of the enemy now."""

    def __init__(self, view: View, log: Sequence[Event]) -> None:
        self.view = view
        reader = _bookmarks.read(view.battle, view.enemy.side, log).copy()
        most, when = view.battle.rules.pieces.fleet_ships, (view.turn, view.phase, view.enemy.side)
        # Sinkings and trades change what is face up, with no new report.
        contacts = [s for s in view.enemy.markers if s.contact]
        reader.read(
            [Contacted(*when, "5.4", s.label, s.hex, s.column, s.seen, s.blanks) for s in contacts]
        )
        self.clues, self.identities = reader.inference.clues, reader.inference.identities
        self.identities.settle(self.clues)
        self.tracks, self.traces = reader.enemy.tracks, reader.traces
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
        total = fsum(chances.values())
        return {kind: chance / total for kind, chance in chances.items()}

    def draw(self, rng: Random) -> Placing:
        """Every real marker's ships, by their chance. It fits the view, and all that the log says.

        If the search for one gives up, as it may against endless trading, it fits the view alone.
        """
        for _ in range(_DEALS):
            placing = deal_fleets(self.identities, self.clues, rng)
            if mend(placing, self.clues, self.room, rng):
                return placing
        return fill(placing, self.view.battle, self.view.enemy.markers)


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
