"""15.2 and 15.4 to 15.6: what time and the two sides' choices do between battles."""

from collections.abc import Mapping
from typing import Final, get_args

from kubosen.campaign.progress import FULL, Condition, Progress, WarPlan
from kubosen.model.battle import piece_id
from kubosen.model.campaign import Campaign, ChoiceEntry
from kubosen.model.scenario import BaseEntry
from kubosen.model.terms import ENEMY, AirRole, Side

_WEEK: Final = 7
_ROLES: Final[tuple[AirRole, ...]] = get_args(AirRole)


def after_pause(campaign: Campaign, progress: Progress, plans: Mapping[Side, WarPlan]) -> Condition:
    """As the next battle begins, if these are the plans. A side with none does nothing."""
    before, number = progress.condition, progress.number
    days = campaign.days_before(number)
    made = [
        (side, choice)
        for side, plan in plans.items()
        for choice in campaign.choices(number, side, plan.choices)
    ]
    men = {
        side: ashore + sum(choice.men for by, choice in made if by is side)
        for side, ashore in before.men.items()
    }
    damage, air = {}, {}
    for name, (side, entry) in campaign.pieces.items():
        if name in before.lost:
            continue
        pace, own = campaign.script.of(side), [choice for by, choice in made if by is side]
        here = [choice for _, choice in made if piece_id(choice.base) == name]
        if isinstance(entry, BaseEntry):
            left = max(0, before.damage.get(name, 0) - days // pace.runway_days)
            left += sum(choice.damage for choice in here) + _siege(campaign, name, men)
        else:
            mended = days // pace.ship_days + sum(choice.repairs for choice in own)
            left = before.damage.get(name, 0) - mended
        if left > 0:
            damage[name] = left
        if entry.air or name in before.air:
            refill = days * pace.refill // _WEEK + sum(c.aircraft for c in own if not c.base)
            air[name] = {r: _refilled(before.strength(name, r), refill, here) for r in _ROLES}
    return Condition(before.lost, damage, air, men)


def _siege(campaign: Campaign, base: str, men: Mapping[Side, int]) -> int:
    prize = campaign.script.prize
    if prize is None or base != campaign.prize or not prize.men_per_hit:
        return 0
    return men[ENEMY[campaign.pieces[base][0]]] // prize.men_per_hit


def _refilled(strength: int, refill: int, here: list[ChoiceEntry]) -> int:
    """Only aircraft that are sent to a named base take it over full strength, and for a battle."""
    return max(0, min(FULL, strength + refill) + sum(choice.aircraft for choice in here))
