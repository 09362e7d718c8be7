"""What each strike of a finished game was really sent at."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from kubosen.model.events import Contacted, StrikeSent
from kubosen.model.terms import ENEMY, Side
from kubosen.rules.pieces import labelled
from kubosen.umpire.umpire import Umpire

Mark = Literal["carriers", "transports", "other ships", "dummy", "base"]


class SentStrike(Struct, frozen=True):
    """One carrier's or base's strike at one target.

    It is `wrong` if sent at a dummy, or for carriers or transports at a fleet that had none.
    """

    side: Side
    mark: Mark
    blind: bool = False
    wrong: bool = False


def sorties(umpire: Umpire) -> Iterator[SentStrike]:
    """Long-range strikes count as sent at a base, since they name no marker."""
    battle = umpire.battle
    before = {(state.turn, state.phase + 1): state for state in umpire.history.snapshots}
    # A fleet that moves in on the enemy is contacted earlier in the same phase.
    met = set()
    for event in umpire.history.events:
        if isinstance(event, Contacted):
            met.add((event.turn, event.phase, event.side, event.label))
        if not isinstance(event, StrikeSent) or event.side is None:
            continue
        marker = labelled(before[event.turn, event.phase].forces[ENEMY[event.side]], event.target)
        if marker is None:
            yield SentStrike(event.side, "base")
            continue
        roles = {battle.ships[name].kind.role for name in marker.ships}
        held = {"carriers": "carrier" in roles, "transports": "transport" in roles}
        mark: Mark = "other ships" if roles else "dummy"
        if held["carriers"] or held["transports"]:
            mark = "carriers" if held["carriers"] else "transports"
        wrong = not roles or not held.get(event.priority, True)
        seen = marker.contact or (event.turn, event.phase, ENEMY[event.side], marker.label) in met
        yield SentStrike(event.side, mark, not seen, wrong)
