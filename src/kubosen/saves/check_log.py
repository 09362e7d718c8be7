"""Whether the log tells the same story as the positions, since bots and odds go by the log."""

from itertools import groupby

from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex
from kubosen.model.state import Force, State
from kubosen.model.terms import SIDES, Chit, Side
from kubosen.saves.errors import require

_AT_A_MARKER = (
    e.Contacted
    | e.ContactLost
    | e.Reported
    | e.ReportLapsed
    | e.Encounter
    | e.Blundered
    | e.NightApproach
)


def check_log(battle: Battle, events: list[e.Event], positions: list[State]) -> None:
    """Raises `Fault`. There is a position for the end of each phase, and last the present one."""
    plots = {side: _Plot(battle, side) for side in SIDES}
    phases = {when: [*told] for when, told in groupby(events, lambda e: (e.turn, e.phase))}
    for state in positions:
        for side, plot in plots.items():
            if not state.phase:
                plot.chits = ()
            told = [x for x in phases.get((state.turn, state.phase), ()) if x.side is side]
            sound = plot.follow(told) and plot.shows(state.forces[side], state.step != "setup")
            require(sound, "log", state.turn)


class _Plot:
    """What the log has shown of one side."""

    def __init__(self, battle: Battle, side: Side) -> None:
        self._battle, self._side = battle, side
        self._hexes: dict[str, Hex] = {}
        self._sunk: dict[str, Hex] = {}
        self._deployed = False
        self.chits: tuple[Chit, ...] = ()

    def shows(self, force: Force, deployed: bool) -> bool:
        hexes = {marker.label: marker.hex for marker in force.markers.values() if deployed}
        sunk = {name: ship.wreck for name, ship in force.ships.items() if ship.wreck is not None}
        return (hexes, sunk, force.chits) == (self._hexes, self._sunk, self.chits)

    def follow(self, events: list[e.Event]) -> bool:
        # A label given up in one hex may be dealt in another, so a step's deals go together.
        for dealing, run in groupby(events, lambda event: isinstance(event, e.Regrouped)):
            told = [*run]
            if not (self._deal(told) if dealing else all(map(self._note, told))):
                return False
        return True

    def _deal(self, events: list[e.Event]) -> bool:
        deals = [event for event in events if isinstance(event, e.Regrouped)]
        for deal in deals:
            there = sorted(label for label, place in self._hexes.items() if place == deal.hex)
            if not there or sorted(deal.before) != there:
                return False
            for label in there:
                del self._hexes[label]
        count = len(self._hexes) + sum(len(deal.after) for deal in deals)
        self._hexes |= {label: deal.hex for deal in deals for label in deal.after}
        return len(self._hexes) == count

    def _come_on(self, event: e.Deployed | e.Arrived) -> bool:
        due = [c for c in self._battle.markers[self._side].values() if c.arrives == event.turn]
        count = len(self._hexes) + len(due)
        self._hexes.update({marker.label: marker.hex for marker in event.markers})
        return len(event.markers) == len(due) and len(self._hexes) == count

    def _note(self, event: e.Event) -> bool:
        hexes = self._hexes
        if isinstance(event, e.Deployed):
            first, self._deployed = not self._deployed, True
            return first and event.turn == 1 and self._come_on(event)
        if isinstance(event, e.Arrived):
            return event.turn > 1 and self._come_on(event)
        if isinstance(event, e.Moved):
            origin, hexes[event.label] = hexes.get(event.label), event.hex
            return origin == event.origin
        if isinstance(event, e.DummyRemoved | e.FleetLost):
            return hexes.pop(event.label, None) == event.hex
        if isinstance(event, _AT_A_MARKER):
            return hexes.get(event.label) == event.hex
        if isinstance(event, e.StrikeSeen | e.LongRangeWarning):
            if self.chits[-1:] == ("carrier",):
                return isinstance(event, e.StrikeSeen) and event.origin in hexes.values()
            fields = [
                b.hex for b in self._battle.bases.values() if b.side is self._side and b.airfield
            ]
            return self.chits[-1:] == ("base",) and event.origin in fields
        if isinstance(event, e.Sunk):
            afloat, self._sunk[event.ship] = event.ship not in self._sunk, event.hex
            return afloat and event.type == self._battle.ships[event.ship].type
        if isinstance(event, e.ChitDrawn):
            self.chits += (event.chit,)
        return True
