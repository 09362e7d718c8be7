"""`admiral`: works out what the enemy's markers are, and wargames its plans against that."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final

from kubosen.bots.admiral.council import Council
from kubosen.bots.admiral.flying import plan_patrols, plan_strikes
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.regrouping import plan_regrouping
from kubosen.bots.admiral.sailing import plan_deployment, plan_sailing
from kubosen.bots.admiral.scouting import plan_search
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.events import Event
from kubosen.model.terms import Step

BUDGET: Final = 1200

_PLANNERS: Final[dict[Step, Callable[[Council], list[Action]]]] = {
    "setup": plan_deployment,
    "reorganise": plan_regrouping,
    "cap": plan_patrols,
    "search": plan_search,
    "fleet": plan_sailing,
    "carrier": plan_strikes,
    "base": plan_strikes,
}


class Admiral:
    """`budget` is the samples that it wargames in a step."""

    def __init__(self, budget: int = BUDGET, judgement: Judgement | None = None) -> None:
        self.budget = budget
        self.judgement = judgement or Judgement()

    def orders(self, view: View, log: Sequence[Event], rng: Random) -> list[Action]:
        council = Council(view, log, rng, self.judgement, self.budget)
        return [*_PLANNERS[view.step](council), END]
