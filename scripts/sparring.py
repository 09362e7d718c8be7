"""Players with one idea each, which a sound opponent and a sound battle must both defeat."""

from collections.abc import Callable, Sequence
from random import Random

from kubosen.bots.bot import Bot
from kubosen.bots.captain import Captain
from kubosen.bots.random_bot import RandomBot
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.events import Event
from kubosen.model.hexes import Hex, distance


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


class OneHex:
    """The captain, but every marker that can joins the slowest fleet with troops, or the best."""

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> Sequence[Action]:
        orders, cards, own = Captain().orders(view, log, rng), view.battle.ships, view.own
        fleets = [marker for marker in own.markers.values() if marker.ships]
        if view.step != "fleet" or not fleets:
            return orders
        flagship = max(
            fleets,
            key=lambda fleet: sum(
                100 * own.ships[name].loads + 10 * cards[name].kind.launch + cards[name].kind.value
                for name in fleet.ships
            ),
        )
        lead = [a for a in orders if a.piece == flagship.id and a.verb in ("move", "dash")]
        goal = view.battle.board.hexes[lead[0].target] if lead else flagship.hex
        follow = _sail(view, lambda place: -distance(place, goal))
        stances = [order for order in orders if order.verb == "orders"]
        return stances + lead + [order for order in follow if order.piece != flagship.id]


class TokenStrikes:
    """The captain, but it sends single units to draw the CAP, or to feign a spent deck."""

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> Sequence[Action]:
        orders, kinds = list(Captain().orders(view, log, rng)), view.battle.rules.ships
        strikes = [order for order in orders if order.verb == "strike"]
        if not strikes:
            decks = [m.label for m in view.enemy.markers if any(kinds[t].launch for t in m.seen)]
            tokens = [a for a in view.actions if a.verb == "strike" and a.target in decks]
            return tokens[:1] + orders
        main = strikes[-1]
        hexes = {marker.label: marker.hex for marker in view.enemy.markers}
        for token in view.actions:
            beside = token.target != main.target and hexes.get(token.target, 0) == hexes.get(
                main.target
            )
            if token.verb == "strike" and token.piece == main.piece and beside:
                return [token, *(order for order in orders if order != main)]
        return orders


PLAYERS: dict[str, Callable[[], Bot]] = {
    "captain": Captain,
    "random": RandomBot,
    "idle": Idle,
    "runs-away": RunsAway,
    "one-hex": OneHex,
    "token-strikes": TokenStrikes,
}
