"""Tricks with aircraft."""

from collections.abc import Sequence

from kubosen.belief import Belief
from kubosen.bots.tricks.trick import Trick
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.events import Event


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


class Grounded(Trick):
    """No strike ever flies, so no bomber is shot down."""

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        return [END] if view.step in ("carrier", "base") else plan


class Runways(Trick):
    """Whatever can reach an airfield bombs it, since an airfield is always found."""

    def twist(self, view: View, log: Sequence[Event], plan: list[Action]) -> list[Action]:
        cards, bases = view.battle.units, view.battle.bases
        raids = [x for x in view.actions if x.verb == "strike" and x.target in bases]
        return [x for x in raids if cards[x.piece].role != "fighter"][:1] or plan
