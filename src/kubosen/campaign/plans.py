"""15.5 and 15.7: what a side may choose, and sealing its plan."""

from typing import Literal

from kubosen.campaign.muster import Muster
from kubosen.campaign.progress import Progress, WarPlan
from kubosen.model.campaign import Campaign, ChoiceEntry
from kubosen.model.terms import Side

Bar = Literal["sunk", "docked", "effort"]


class BadPlan(ValueError):
    """`reason` is a key under `campaign.refusal` in the catalogue, and `piece` fills it in."""

    def __init__(self, reason: str, piece: str = "") -> None:
        super().__init__(f"{reason} {piece}".strip())
        self.reason, self.piece = reason, piece


def effort_left(campaign: Campaign, number: int, side: Side, plan: WarPlan) -> int:
    spent = sum(choice.cost for choice in campaign.choices(number, side, plan.choices))
    return campaign.script.battles[number].of(side).effort - spent


def adding(plan: WarPlan, choice: ChoiceEntry) -> WarPlan:
    return plan if choice.id in plan.choices else WarPlan((*plan.choices, choice.id), plan.sent)


def bar(
    campaign: Campaign, progress: Progress, side: Side, plan: WarPlan, choice: ChoiceEntry
) -> Bar | None:
    """Why a choice cannot be in this plan, if it cannot."""
    plan = adding(plan, choice)
    if choice.flagship:
        berth = Muster(campaign, progress, {side: plan}).berths[choice.flagship]
        if berth == "sunk" or berth == "docked":
            return berth
    return "effort" if effort_left(campaign, progress.number, side, plan) < 0 else None


def tidy(campaign: Campaign, progress: Progress, side: Side, plan: WarPlan) -> WarPlan:
    """In the file's order, and sending only ships for which that is the question."""
    offered = [choice.id for choice in campaign.script.battles[progress.number].of(side).choices]
    for name in plan.choices:
        if name not in offered:
            raise BadPlan("no_choice", name)
    for name in plan.sent:
        if campaign.pieces.get(name, (None,))[0] is not side:
            raise BadPlan("no_ship", name)
    muster = Muster(campaign, progress, {side: plan})
    sent = [n for n, berth in muster.berths.items() if berth == "sent" and n in plan.sent]
    return WarPlan(tuple([name for name in offered if name in plan.choices]), tuple(sent))


def seal(campaign: Campaign, progress: Progress, side: Side, plan: WarPlan) -> Progress:
    """Raises `BadPlan`. Whether it does never depends on the enemy's plan."""
    if side not in progress.choosing(campaign):
        raise BadPlan("sealed")
    plan = tidy(campaign, progress, side, plan)
    for choice in campaign.choices(progress.number, side, plan.choices):
        if reason := bar(campaign, progress, side, plan, choice):
            raise BadPlan(reason, choice.id)
    return Progress(progress.outcomes, progress.plans | {side: plan})
