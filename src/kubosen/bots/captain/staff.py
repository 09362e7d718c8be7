"""The captain, who hands each step to its planner."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final

from msgspec.structs import replace

from kubosen.bots.captain.arming import plan_arming
from kubosen.bots.captain.deployment import plan_deployment
from kubosen.bots.captain.doctrine import Doctrine
from kubosen.bots.captain.patrols import plan_patrols
from kubosen.bots.captain.plan import Plan
from kubosen.bots.captain.regrouping import plan_regrouping
from kubosen.bots.captain.sailing import plan_sailing
from kubosen.bots.captain.scouting import plan_search
from kubosen.bots.captain.situation import Situation
from kubosen.bots.captain.strikes import plan_strikes
from kubosen.bots.captain.submarines import with_submarines
from kubosen.fog.view import View
from kubosen.model.actions import Action
from kubosen.model.events import Event
from kubosen.model.terms import Step

PLANNERS: Final[dict[Step, Callable[[Situation], Plan]]] = {
    "setup": plan_deployment,
    "reorganise": plan_regrouping,
    "cap": plan_patrols,
    "search": plan_search,
    "fleet": plan_sailing,
    "carrier": plan_strikes,
    "base": plan_strikes,
}


class Captain:
    def __init__(self, doctrine: Doctrine | None = None) -> None:
        self.doctrine = doctrine or Doctrine()

    def appreciate(self, view: View, log: Sequence[Event], rng: Random) -> Situation:
        return Situation(view, log, rng, self.doctrine)

    def plan(self, view: View, log: Sequence[Event], rng: Random) -> Plan:
        """The rest of this step, whatever orders have been given in it already."""
        now = self.appreciate(view, log, rng)
        plan = with_submarines(now, PLANNERS[view.step](now))
        arming = plan_arming(now)
        return replace(plan, orders=(*arming, *plan.orders)) if arming else plan

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> Sequence[Action]:
        return self.plan(view, log, rng).orders
