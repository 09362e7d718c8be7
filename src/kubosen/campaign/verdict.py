"""15.8: one verdict on the whole. Every figure is Japan's lead."""

from msgspec import Struct

from kubosen.campaign.progress import Condition, Progress
from kubosen.model.campaign import Campaign
from kubosen.model.state import Level
from kubosen.model.terms import JAPAN, US, Side
from kubosen.rules.victory import judge


class Account(Struct, frozen=True):
    """What one battle, with the pause before it, adds to the campaign's margin."""

    battle: int  # its own margin, times its weight
    scored_before: int
    troops: int
    par: int

    @property
    def total(self) -> int:
        return self.battle + self.scored_before + self.troops + self.par


class CampaignVerdict(Struct, frozen=True):
    """If the campaign ended now."""

    winner: Side | None
    level: Level
    margin: int
    accounts: tuple[Account, ...]
    prize: int


def verdict_on(campaign: Campaign, progress: Progress) -> CampaignVerdict:
    accounts, troops = [], 0
    for stage, outcome in zip(campaign.script.battles, progress.outcomes, strict=False):
        before, troops = troops, _troops(campaign, outcome.after)
        twice = outcome.scored_before[US] - outcome.scored_before[JAPAN]
        weighted = stage.weight * outcome.result.margin, stage.weight * twice
        par = 0 if outcome.result.level == "resigned" else stage.par
        accounts.append(Account(*weighted, troops - before, -par))
    prize = _prize(campaign, progress.condition)
    margin, levels = sum(each.total for each in accounts) + prize, campaign.script.victory
    winner, level = judge(margin, levels.marginal, levels.decisive)
    if progress.resigned:
        winner, level = progress.outcomes[-1].result.winner, "resigned"
    return CampaignVerdict(winner, level, margin, tuple(accounts), prize)


def _troops(campaign: Campaign, condition: Condition) -> int:
    men = campaign.script.victory.men_per_point
    return condition.men[JAPAN] // men - condition.men[US] // men if men else 0


def prize_damage(campaign: Campaign, condition: Condition) -> int:
    """An airfield that has been taken counts as wrecked."""
    if campaign.prize not in condition.lost:
        return condition.damage.get(campaign.prize, 0)
    bases = [battle.bases.get(campaign.prize) for battle in campaign.battles]
    return max(base.entry.most_damage for base in bases if base)


def _prize(campaign: Campaign, condition: Condition) -> int:
    if campaign.script.prize is None:
        return 0
    points = campaign.script.prize.points * prize_damage(campaign, condition)
    return points if campaign.pieces[campaign.prize][0] is US else -points
