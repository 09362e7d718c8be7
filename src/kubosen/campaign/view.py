"""15.7: all that a side is told of a campaign. It is made only from what that side knows."""

from datetime import datetime

from msgspec import Struct

from kubosen.campaign.muster import Berth, Muster, aircraft_of
from kubosen.campaign.plans import Bar, bar, effort_left, tidy
from kubosen.campaign.progress import BattleOutcome, Progress, WarPlan
from kubosen.campaign.verdict import CampaignVerdict, prize_damage, verdict_on
from kubosen.model.battle import ShipCard, piece_id
from kubosen.model.campaign import Campaign, ChoiceEntry
from kubosen.model.scenario import BaseEntry, ShipEntry
from kubosen.model.terms import SIDES, ShipRole, Side, Speed


class OfferedChoice(Struct):
    """Ships and bases go by id."""

    id: str
    name: str
    name_ja: str
    summary: str
    summary_ja: str
    cost: int
    ships: list[str]
    flagship: str
    men: int
    repairs: int
    base: str
    damage: int
    aircraft: int


class CampaignBattle(Struct):
    name: str
    name_ja: str
    start: datetime
    turns: int
    days_before: int
    weight: int
    effort: dict[Side, int]
    choices: dict[Side, list[OfferedChoice]]


class CampaignPiece(Struct):
    """A base has no `role`."""

    side: Side
    name: str
    name_ja: str
    type: str = ""
    role: ShipRole | None = None
    value: int = 0


class SidesPace(Struct):
    ship_days: int
    runway_days: int
    refill: int


class CampaignOutline(Struct):
    """What both sides know from the start. `prize` is the airfield that is fought over."""

    id: str
    name: str
    name_ja: str
    summary: str
    summary_ja: str
    history: str
    history_ja: str
    marginal: int
    decisive: int
    men_per_point: int
    prize: str
    prize_points: int
    men_per_hit: int
    recovery: dict[Side, SidesPace]
    battles: list[CampaignBattle]
    pieces: dict[str, CampaignPiece]


class CampaignView(Struct):
    """`plans` are for the next battle: both once it is under way, and until then only one's own."""

    outline: CampaignOutline
    outcomes: tuple[BattleOutcome, ...]
    plans: dict[Side, WarPlan]
    choosing: list[Side]
    over: bool
    verdict: CampaignVerdict
    prize_damage: int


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


class Outlook(Struct):
    """Both sides' forces in the next battle under one side's plan, if the enemy does nothing."""

    plan: WarPlan
    effort_left: int
    bars: dict[str, Bar]
    ships: list[ShipDue]
    bases: list[BaseDue]
    men: dict[Side, int]


def outline_of(campaign: Campaign) -> CampaignOutline:
    script, prize = campaign.script, campaign.script.prize
    paces = {side: script.of(side) for side in SIDES}
    return CampaignOutline(
        script.id,
        script.name,
        script.name_ja,
        script.summary,
        script.summary_ja,
        script.history,
        script.history_ja,
        script.victory.marginal,
        script.victory.decisive,
        script.victory.men_per_point,
        campaign.prize,
        prize.points if prize else 0,
        prize.men_per_hit if prize else 0,
        {s: SidesPace(pace.ship_days, pace.runway_days, pace.refill) for s, pace in paces.items()},
        [_battle(campaign, n) for n in range(len(campaign.battles))],
        {name: _piece(campaign, side, entry) for name, (side, entry) in campaign.pieces.items()},
    )


def _battle(campaign: Campaign, number: int) -> CampaignBattle:
    scenario, stage = campaign.battles[number].scenario, campaign.script.battles[number]
    return CampaignBattle(
        scenario.name,
        scenario.name_ja,
        scenario.start,
        scenario.turns,
        campaign.days_before(number),
        stage.weight,
        {side: stage.of(side).effort for side in SIDES},
        {side: [_choice(each) for each in stage.of(side).choices] for side in SIDES},
    )


def _choice(choice: ChoiceEntry) -> OfferedChoice:
    return OfferedChoice(
        choice.id,
        choice.name,
        choice.name_ja,
        choice.summary,
        choice.summary_ja,
        choice.cost,
        [piece_id(name) for name in choice.ships],
        choice.flagship,
        choice.men,
        choice.repairs,
        piece_id(choice.base),
        choice.damage,
        choice.aircraft,
    )


def _piece(campaign: Campaign, side: Side, entry: ShipEntry | BaseEntry) -> CampaignPiece:
    if isinstance(entry, ShipEntry):
        for battle in campaign.battles:
            if kind := battle.rules.ships.get(entry.type):
                value = kind.value if entry.value is None else entry.value
                return CampaignPiece(side, entry.name, entry.name_ja, entry.type, kind.role, value)
    return CampaignPiece(side, entry.name, entry.name_ja)


def campaign_view(campaign: Campaign, progress: Progress, side: Side | None) -> CampaignView:
    """With no side, it has only what both know."""
    known = progress.known_to(side)
    return CampaignView(
        outline_of(campaign),
        known.outcomes,
        known.plans,
        progress.choosing(campaign),
        known.is_over(campaign),
        verdict_on(campaign, known),
        prize_damage(campaign, known.condition),
    )


def outlook(campaign: Campaign, progress: Progress, side: Side, plan: WarPlan) -> Outlook:
    """Raises `BadPlan` only for an unknown name. `bars` says what else is wrong with the plan."""
    known = Progress(progress.outcomes)
    plan = tidy(campaign, known, side, plan)
    muster = Muster(campaign, known, {side: plan})
    offered = campaign.script.battles[known.number].of(side).choices
    fields = [b for b in muster.due.bases.values() if b.id not in muster.condition.lost]
    return Outlook(
        plan,
        effort_left(campaign, known.number, side, plan),
        {c.id: reason for c in offered if (reason := bar(campaign, known, side, plan, c))},
        [_ship_due(muster, card) for card in muster.due.ships.values()],
        [_base_due(muster, base.id, base.entry) for base in fields if base.airfield],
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
