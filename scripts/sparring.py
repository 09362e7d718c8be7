"""Weak players, which a sound opponent and a sound battle must both defeat."""

from collections.abc import Callable, Sequence
from random import Random

from kubosen.bots.captain import Captain
from kubosen.bots.random_bot import RandomBot
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.events import Event
from kubosen.model.hexes import Hex, distance
from kubosen.umpire.bot import Bot


def _sail(view: View, merit: Callable[[Hex], float]) -> list[Action]:
    """Move every marker to its best hex."""
    hexes = view.battle.board.hexes
    orders = []
    for marker in view.own.markers.values():
        moves = [a for a in view.actions if a.piece == marker.id and a.verb in ("move", "dash")]
        best = max(moves, key=lambda move: merit(hexes[move.target]), default=None)
        if best and merit(hexes[best.target]) > merit(marker.hex):
            orders.append(best)
    return [*orders, END]


class Idle:
    """Only ends its steps."""

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> Sequence[Action]:
        return [END]


class RunsAway:
    """Keeps as far from the enemy as it can, and otherwise plays as the captain does."""

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> Sequence[Action]:
        if view.step != "fleet":
            return Captain().orders(view, log, rng)
        foes = [marker.hex for marker in view.enemy.markers]
        foes += [view.battle.bases[name].hex for name in view.enemy.airfields]
        return _sail(view, lambda place: min((distance(place, foe) for foe in foes), default=0))


PLAYERS: dict[str, Callable[[], Bot]] = {
    "captain": Captain,
    "random": RandomBot,
    "idle": Idle,
    "runs-away": RunsAway,
}
