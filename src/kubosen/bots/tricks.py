"""The cheap tricks that a player will try. Apart from its trick, each plays as the captain does."""

from collections.abc import Callable, Sequence
from random import Random

from kubosen.belief import Belief
from kubosen.bots.captain import Captain
from kubosen.bots.captain.almanac import almanac_of
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.events import Event
from kubosen.model.hexes import Hex, distance
from kubosen.model.state import Marker
from kubosen.rules.pieces import fleet_speed

Cost = Callable[[Hex], float]

_SCOUTING_RANGE = 3


class Trick:
    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        return self.twist(view, log, list(Captain().orders(view, log, rng)))

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        raise NotImplementedError


class OneHex(Trick):
    """Everything gathers on the convoy, or else the main body, and stays with it."""

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        fleets = [marker for marker in view.own.markers.values() if marker.ships]
        if view.step not in ("setup", "fleet") or not fleets:
            return plan
        cards, ships = view.battle.ships, view.own.ships
        leader = max(
            fleets, key=lambda m: sum([10 * ships[s].loads + cards[s].capacity for s in m.ships])
        )
        moves = [x for x in plan if x.piece == leader.id and x.verb in ("place", "move")]
        goal = view.battle.board.hexes[moves[0].target] if moves else leader.hex
        voyages = almanac_of(view.battle).voyages(goal)
        return _steered(view, plan, dict.fromkeys(view.own.markers, voyages.__getitem__))


class Rush(Trick):
    """Everything sails straight at what the battle is about, such as Guadalcanal."""

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        if view.step not in ("setup", "fleet"):
            return plan
        voyages = _to_the_front(view)
        return _steered(view, plan, dict.fromkeys(view.own.markers, voyages.__getitem__))


class AllCap(Trick):
    """Every fighter that can fly is on CAP."""

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        return [x for x in view.actions if x.verb == "cap"] + [END] if view.step == "cap" else plan


class Pinpricks(Trick):
    """Each home sends a lone unit at the likeliest carriers, to draw their CAP and pin them."""

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        air, cards = view.own.air, view.battle.units
        begun = {strike.home for strike in view.own.strikes}
        strikes = [
            x
            for x in view.actions
            if x.verb == "strike"
            and x.target not in view.battle.bases
            and air[x.piece].home not in begun
        ]
        if not strikes:
            return plan
        belief = Belief(view, log)
        carriers = {s.label: belief.odds(s.label)["carriers"] for s in view.enemy.markers}
        strikes.sort(
            key=lambda x: (
                carriers[x.target],
                cards[x.piece].role == "fighter",
                -air[x.piece].steps,
            )
        )
        # With no `end`, it is asked again, and the captain launches what is left.
        return list({air[x.piece].home: x for x in strikes}.values())


class Scouts(Trick):
    """Every spare marker takes a destroyer, to shadow the likeliest carriers."""

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        cards, enemies = view.battle.ships, view.enemy.markers
        if view.step == "reorganise":
            splits = [x for x in view.actions if x.verb == "split" and cards[x.piece].kind.nimble]
            splits = [x for x in splits if view.own.ships[x.piece].speed == "A"]
            return splits[:1] or plan
        lone = [m for m in view.own.markers.values() if len(m.ships) == 1]
        scouts = [marker.id for marker in lone if cards[marker.ships[0]].kind.nimble]
        if view.step != "fleet" or not enemies or not scouts:
            return plan
        belief = Belief(view, log)
        likely = sorted(enemies, key=lambda s: -belief.odds(s.label)["carriers"])

        def shadowing(quarry: Hex) -> Cost:
            return lambda place: abs(distance(place, quarry) - _SCOUTING_RANGE)

        costs = {name: shadowing(likely[n % len(likely)].hex) for n, name in enumerate(scouts)}
        return _steered(view, plan, costs)


class Hiding(Trick):
    """Everything keeps as far from the enemy as it can and still be at the front at the end."""

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        left = view.battle.scenario.turns - view.turn
        if view.step != "fleet" or not left:
            return plan
        voyages = _to_the_front(view)
        dangers = [s.hex for s in view.enemy.markers]
        dangers += [base.hex for base in view.battle.airfields[view.enemy.side]]

        def hiding(marker: Marker) -> Cost:
            rules = view.battle.rules.movement
            pace = (
                getattr(rules.hexes, fleet_speed(view.own, marker)) if marker.ships else rules.dummy
            )
            return lambda place: (
                10 * max(0, voyages[place] - pace * left)
                - min([distance(place, there) for there in dangers], default=0)
            )

        return _steered(view, plan, {m.id: hiding(m) for m in view.own.markers.values()})


def _to_the_front(view: View) -> dict[Hex, int]:
    almanac = almanac_of(view.battle)
    return almanac.voyages(almanac.front(view.side))


def _steered(view: View, plan: list[Action], costs: dict[str, Cost]) -> list[Action]:
    """The plan, with these markers going to their cheapest hexes instead."""
    hexes, verbs = view.battle.board.hexes, ("place", "move", "dash")
    orders = [x for x in plan if x != END and not (x.verb in verbs and x.piece in costs)]
    for name, cost in costs.items():
        moves = {
            hexes[x.target]: x for x in view.actions if x.piece == name and x.verb in verbs[:2]
        }
        there = min([view.own.markers[name].hex, *moves], key=cost)
        orders += [moves[there]] if there in moves else []
    return [*orders, END]
