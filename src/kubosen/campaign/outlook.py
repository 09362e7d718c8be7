"""What a plan would give a side, and what each choice would add. It rests on no sealed plan."""

from msgspec import Struct

from kubosen.campaign.muster import Berth, Muster, aircraft_of
from kubosen.campaign.plans import Bar, adding, bar, effort_left, tidy
from kubosen.campaign.progress import Progress, WarPlan
from kubosen.model.battle import ShipCard
from kubosen.model.campaign import Campaign, ChoiceEntry
from kubosen.model.scenario import BaseEntry
from kubosen.model.terms import SIDES, Side, Speed


class ShipDue(Struct):
    id: str
    berth: Berth
    called: bool
    damage: int
    hull: int
    speed: Speed
    slowed: bool
    aircraft: int
    full: int


class BaseDue(Struct):
    id: str
    damage: int
    most_damage: int
    closed: bool
    aircraft: int
    full: int


class ChoiceOutlook(Struct):
    """The ships that a choice calls, as they now are. An `idle` one changes nothing this battle."""

    ships: list[ShipDue]
    idle: bool


class Outlook(Struct):
    """Both sides' forces in the next battle under one side's plan, if the enemy does nothing."""

    plan: WarPlan
    effort_left: int
    bars: dict[str, Bar]
    prospects: dict[Side, dict[str, ChoiceOutlook]]
    ships: list[ShipDue]
    bases: list[BaseDue]
    men: dict[Side, int]


def outlook(campaign: Campaign, progress: Progress, side: Side, plan: WarPlan) -> Outlook:
    """Raises `BadPlan` only for an unknown name. `bars` says what else is wrong with the plan."""
    known = Progress(progress.outcomes)
    plan = tidy(campaign, known, side, plan)
    offered = {each: campaign.script.battles[known.number].of(each).choices for each in SIDES}
    plans = dict.fromkeys(SIDES, WarPlan()) | {side: plan}
    return Outlook(
        plan,
        effort_left(campaign, known.number, side, plan),
        {c.id: reason for c in offered[side] if (reason := bar(campaign, known, side, plan, c))},
        {s: {c.id: _prospect(campaign, known, s, plans[s], c) for c in offered[s]} for s in SIDES},
        *_forces(Muster(campaign, known, {side: plan})),
    )


def _prospect(
    campaign: Campaign, known: Progress, side: Side, plan: WarPlan, choice: ChoiceEntry
) -> ChoiceOutlook:
    rest = WarPlan(tuple([name for name in plan.choices if name != choice.id]), plan.sent)
    before, after = (Muster(campaign, known, {side: each}) for each in (rest, adding(rest, choice)))
    called = [card for name, card in after.due.ships.items() if name not in before.due.ships]
    idle = not (called or choice.what_if) and _forces(before) == _forces(after)
    return ChoiceOutlook([_ship_due(after, card) for card in called], idle)


def _forces(muster: Muster) -> tuple[list[ShipDue], list[BaseDue], dict[Side, int]]:
    bases = [base for base in muster.due.bases.values() if base.id not in muster.condition.lost]
    return (
        [_ship_due(muster, card) for card in muster.due.ships.values()],
        [_base_due(muster, base.id, base.entry) for base in bases if base.airfield],
        muster.condition.men,
    )


def _ship_due(muster: Muster, card: ShipCard) -> ShipDue:
    ship = muster.ship(card)
    return ShipDue(
        card.id,
        muster.berths[card.id],
        card.id in muster.called,
        ship.damage,
        card.kind.hull,
        ship.speed,
        ship.speed != card.speed,
        aircraft_of(muster.home(card.entry)),
        aircraft_of(card.entry),
    )


def _base_due(muster: Muster, name: str, written: BaseEntry) -> BaseDue:
    entry = muster.home(written)
    closed = entry.damage >= entry.closes_at
    return BaseDue(
        name, entry.damage, entry.most_damage, closed, aircraft_of(entry), aircraft_of(written)
    )
