"""Where a campaign stands. These records are part of the server's database."""

from typing import Final

from msgspec import Struct, field

from kubosen.model.campaign import Campaign
from kubosen.model.state import Result
from kubosen.model.terms import SIDES, AirRole, Side

FULL: Final = 100  # an air group's strength as its scenario gives it


class WarPlan(Struct, frozen=True):
    """What a side decides before a battle, by id: its choices, and the damaged ships to send."""

    choices: tuple[str, ...] = ()
    sent: tuple[str, ...] = ()


class Condition(Struct, frozen=True):
    """All that one battle hands on to the next. Ships and bases go by id."""

    lost: tuple[str, ...] = ()  # sunk, or taken
    damage: dict[str, int] = field(default_factory=dict)
    air: dict[str, dict[AirRole, int]] = field(default_factory=dict)  # by home, in per cent
    men: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))

    def strength(self, home: str, role: AirRole) -> int:
        return self.air.get(home, {}).get(role, FULL)


class BattleOutcome(Struct, frozen=True):
    """One battle, once it is over."""

    plans: dict[Side, WarPlan]
    result: Result
    fought: bool  # or else a side had no ship to send
    absent: tuple[str, ...]  # those that were due, but stayed in dock
    sent: tuple[str, ...]  # those that sailed with damage from an earlier battle
    sunk: tuple[str, ...]
    damaged: tuple[str, ...]
    aircraft: dict[Side, int]  # lost
    scored_before: dict[Side, int]  # for old damage to the ships that this side then sank
    after: Condition


class Progress(Struct, frozen=True):
    """`plans` are those sealed for the next battle. Until there are two, each is a secret."""

    outcomes: tuple[BattleOutcome, ...] = ()
    plans: dict[Side, WarPlan] = field(default_factory=dict)

    @property
    def number(self) -> int:
        """Of the battle that is under way or comes next."""
        return len(self.outcomes)

    @property
    def condition(self) -> Condition:
        return self.outcomes[-1].after if self.outcomes else Condition()

    @property
    def under_way(self) -> bool:
        return len(self.plans) == len(SIDES)

    @property
    def resigned(self) -> bool:
        return bool(self.outcomes) and self.outcomes[-1].result.level == "resigned"

    def is_over(self, campaign: Campaign) -> bool:
        return self.resigned or self.number == len(campaign.battles)

    def choosing(self, campaign: Campaign) -> list[Side]:
        """The sides that have yet to seal a plan."""
        return [] if self.is_over(campaign) else [s for s in SIDES if s not in self.plans]

    def known_to(self, side: Side | None) -> "Progress":
        """15.7: without a plan that is still the enemy's secret."""
        if self.under_way:
            return self
        return Progress(self.outcomes, {s: plan for s, plan in self.plans.items() if s is side})


def beginning() -> Progress:
    """No pause comes before the first battle."""
    return Progress(plans=dict.fromkeys(SIDES, WarPlan()))
