"""The computer's plan for a pause, which is also what a player's staff proposes."""

from random import Random
from typing import Final

from kubosen.campaign.muster import Muster, aircraft_of
from kubosen.campaign.plans import adding, bar, effort_left, tidy
from kubosen.campaign.progress import Progress, WarPlan
from kubosen.model.battle import ShipCard
from kubosen.model.campaign import Campaign, ChoiceEntry
from kubosen.model.terms import ENEMY, JAPAN, Side
from kubosen.rules.pieces import is_cripple

# About what each adds to a battle's margin.
_SHIP: Final = 0.2  # for each of her points
_CARRIER_AIRCRAFT: Final = 0.35
_PRIZE_AIRCRAFT: Final = 0.3
_OTHER_AIRCRAFT: Final = 0.05  # most bases are far from the fighting
_PRIZE_DAMAGE: Final = 1.0
# So that a player cannot count on one plan.
_DOUBT: Final = 0.3


def staff_plan(campaign: Campaign, progress: Progress, side: Side, rng: Random) -> WarPlan:
    """Buy what is worth most for its cost, while the effort lasts."""
    progress, plan = progress.known_to(None), WarPlan()
    offered = campaign.script.battles[progress.number].of(side).choices
    liking = {choice.id: rng.uniform(1 - _DOUBT, 1 + _DOUBT) for choice in offered}
    while effort_left(campaign, progress.number, side, plan):
        worths = {
            choice: _gain(campaign, progress, side, plan, choice) * liking[choice.id] / choice.cost
            for choice in _open(campaign, progress, side, plan)
        }
        if max(worths.values(), default=0) <= 0:
            break
        plan = adding(plan, max(worths, key=worths.__getitem__))
    return tidy(campaign, progress, side, _sending(campaign, progress, side, plan))


def random_plan(campaign: Campaign, progress: Progress, side: Side, rng: Random) -> WarPlan:
    progress, plan = progress.known_to(None), WarPlan()
    while choices := _open(campaign, progress, side, plan):
        plan = adding(plan, rng.choice(choices))
    held = _held(Muster(campaign, progress, {side: plan}), side)
    return WarPlan(plan.choices, tuple([card.id for card in held if rng.random() < 0.5]))


def plan_of(bot: str, campaign: Campaign, progress: Progress, side: Side, rng: Random) -> WarPlan:
    """Every opponent but `random` takes the staff's advice."""
    return (random_plan if bot == "random" else staff_plan)(campaign, progress, side, rng)


def _open(campaign: Campaign, progress: Progress, side: Side, plan: WarPlan) -> list[ChoiceEntry]:
    return [
        choice
        for choice in campaign.script.battles[progress.number].of(side).choices
        if choice.id not in plan.choices and not bar(campaign, progress, side, plan, choice)
    ]


def _held(muster: Muster, side: Side) -> list[ShipCard]:
    cards = muster.due.ships.values()
    return [card for card in cards if card.side is side and muster.berths[card.id] == "held"]


def _sending(campaign: Campaign, progress: Progress, side: Side, plan: WarPlan) -> WarPlan:
    muster = Muster(campaign, progress, {side: plan})
    return WarPlan(
        plan.choices, tuple([c.id for c in _held(muster, side) if _is_useful(muster, c)])
    )


def _is_useful(muster: Muster, card: ShipCard) -> bool:
    """If she has troops or her full speed, or can keep up and has most of her aircraft."""
    ship = muster.ship(card)
    if card.entry.loads or ship.speed == card.speed:
        return True
    flying = 2 * aircraft_of(muster.home(card.entry)) > aircraft_of(card.entry)
    return flying and not is_cripple(muster.due.rules, card, ship)


def _gain(
    campaign: Campaign, progress: Progress, side: Side, plan: WarPlan, choice: ChoiceEntry
) -> float:
    number, men = progress.number, campaign.script.victory.men_per_point
    if choice.what_if:  # its designer has said what it is worth
        what_ifs = campaign.battles[number].scenario.what_ifs
        par = next(each.par for each in what_ifs if each.id == choice.what_if)
        gain: float = par if side is JAPAN else -par
    else:
        before, after = (
            Muster(campaign, progress, {side: _sending(campaign, progress, side, each)})
            for each in (plan, adding(plan, choice))
        )
        gain = _lead(after, side) - _lead(before, side)
    return gain * campaign.script.battles[number].weight + (choice.men / men if men else 0)


def _lead(muster: Muster, side: Side) -> float:
    return _strength(muster, side) - _strength(muster, ENEMY[side])


def _strength(muster: Muster, side: Side) -> float:
    total = 0.0
    for card in muster.due.ships.values():
        if card.side is side and muster.sails(card.id):
            aircraft = aircraft_of(muster.home(card.entry)) if card.entry.air else 0
            whole = 1 - muster.condition.damage.get(card.id, 0) / card.kind.hull
            total += whole * (_SHIP * card.kind.value + _CARRIER_AIRCRAFT * aircraft)
    for base in muster.due.bases.values():
        if base.side is side and base.id not in muster.condition.lost:
            entry = muster.home(base.entry)
            if base.id == muster.campaign.prize:
                total += _PRIZE_AIRCRAFT * aircraft_of(entry) - _PRIZE_DAMAGE * entry.damage
            else:
                total += _OTHER_AIRCRAFT * aircraft_of(entry)
    return total
