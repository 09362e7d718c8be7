"""A finished game cut into its phases."""

from collections import defaultdict
from typing import NamedTuple

from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.hexes import Hex
from kubosen.model.state import Marker, State
from kubosen.model.terms import Side
from kubosen.rules.pieces import labelled
from kubosen.rules.position import ask_of_state
from kubosen.rules.questions import Area
from kubosen.umpire.umpire import Umpire


class StillSecret(ValueError):
    """The game is not over."""


class Phase(NamedTuple):
    number: int  # from 0, through the whole game
    before: State
    after: State
    events: list[Event]

    def marker(self, side: Side, label: str) -> Marker | None:
        """The marker that had this label, with the ships that it had before any fighting."""
        before, after = self.before.forces[side], self.after.forces[side]
        # Labels may be dealt again early in a phase, and a marker may be lost late in it.
        if found := labelled(after, label):
            return before.markers.get(found.id, found)
        return labelled(before, label)

    def cloud(self, battle: Battle, place: Hex) -> Area | None:
        """The worst over a hex."""
        areas = ask_of_state(battle, self.after).areas()
        over = [area for area in areas if area.penalty and place in area.hexes]
        return max(over, key=lambda area: area.penalty, default=None)


def phases_of(game: Umpire) -> list[Phase]:
    """The one door to a game's secrets here, so it alone needs to ask if the game is over."""
    if game.result is None:
        raise StillSecret("The fog lifts only when the game is over.")
    events: defaultdict[tuple[int, int], list[Event]] = defaultdict(list)
    for event in game.history.events:
        events[event.turn, event.phase].append(event)
    snapshots = game.history.snapshots
    return [
        Phase(n, snapshots[max(n - 1, 0)], after, events[after.turn, after.phase])
        for n, after in enumerate(snapshots)
    ]
