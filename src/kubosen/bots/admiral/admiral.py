"""The admiral, who hands each step to its planner."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Final

from kubosen.bots.admiral.council import Council
from kubosen.bots.admiral.flying import plan_patrols, plan_strikes
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.regrouping import plan_regrouping
from kubosen.bots.admiral.sailing import Sailing
from kubosen.bots.admiral.value import Value, shipped_value, value_in
from kubosen.bots.captain.arming import plan_arming
from kubosen.bots.captain.staff import PLANNERS
from kubosen.bots.captain.submarines import submarine_orders
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.terms import Step

BUDGET: Final = 1200

_A_SAMPLE: Final = 200  # of the budget, at the usual size
_STRIKING: Final = 2  # times the samples, since a strike rests on what one marker is
_USUAL_MARKERS: Final = 40  # of both sides
_MOST_SAMPLES: Final = 1000
_SECONDS: Final[dict[Step, float]] = {"setup": 0.8, "fleet": 1.0, "carrier": 0.3}


class Reason:
    """Why the admiral gave its last orders. `plan` is what `purpose` calls them."""

    def __init__(self, plan: str, council: Council, orders: Sequence[Action]) -> None:
        self.plan, self._council, self._orders = plan, council, orders

    @cached_property
    def chance(self) -> float:
        """Of winning, as it judged."""
        return self._council.chances([self._council.after(self._orders)])[0]


class Admiral:
    """Each 200 of `budget` buys a sample of the enemy, against which every choice is judged."""

    weights: Path | None = None  # a subclass may name a file that `kubosen train` wrote

    def __init__(self, budget: int = BUDGET, judgement: Judgement | None = None) -> None:
        self.budget = budget
        self.judgement = judgement or Judgement()
        self.reason: Reason | None = None

    def value(self, battle: Battle) -> Value | None:
        if self.weights:
            return value_in(Path(self.weights).read_bytes())
        return shipped_value(battle.rules.options)

    def allowance(self, battle: Battle, turn: int, step: Step) -> float:
        """The seconds that such a step may take, by what both sides know."""
        idle = step == "search" or (step in ("cap", "carrier") and battle.is_night(turn))
        return 0.0 if idle else _SECONDS.get(step, _SECONDS["carrier"]) * self.budget / BUDGET

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        value, plan = self.value(view.battle), None
        council = Council(view, log, rng, self.judgement, value, samples(view, self.budget))
        if view.step in ("setup", "fleet"):
            orders, plan = Sailing(council).orders()
        elif view.step == "reorganise":
            orders = plan_regrouping(council)
        elif view.step == "cap":
            orders = plan_patrols(council)
        elif view.step == "search":
            if len({order.target for order in council.now.legal("search")}) > 1:
                council.look_closer()
            orders = list(PLANNERS["search"](council.now).orders[:-1])
        else:
            orders = plan_strikes(council)
        self.reason = Reason(plan, council, orders) if plan else None
        return [*plan_arming(council.now), *submarine_orders(council.now), *orders, END]


def samples(view: View, budget: int) -> int:
    """Fewer in a large battle, where each costs more and there are more choices to judge."""
    markers = max(_USUAL_MARKERS, len(view.own.markers) + len(view.enemy.markers))
    budget *= _STRIKING if view.step in ("carrier", "base") else 1
    return max(1, min(_MOST_SAMPLES, budget * _USUAL_MARKERS**2 // (_A_SAMPLE * markers**2)))
