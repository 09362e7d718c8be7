"""15.7: all that a side is told of a campaign. It is made only from what that side knows."""

from datetime import datetime

from msgspec import Struct

from kubosen.campaign.muster import Berth, Muster
from kubosen.campaign.progress import BattleOutcome, Progress, WarPlan
from kubosen.campaign.verdict import CampaignVerdict, prize_damage, verdict_on
from kubosen.model.battle import piece_id
from kubosen.model.campaign import Campaign, ChoiceEntry
from kubosen.model.scenario import BaseEntry, ShipEntry
from kubosen.model.terms import SIDES, ShipRole, Side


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


class SidesBriefing(Struct):
    briefing: str
    briefing_ja: str


class CampaignBattle(Struct):
    """`par` is the campaign's, which is taken off Japan's lead once the battle is fought."""

    name: str
    name_ja: str
    start: datetime
    turns: int
    days_before: int
    weight: int
    par: int
    briefings: dict[Side, SidesBriefing]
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
    par_under: list[str]


class CampaignView(Struct):
    """`plans` are for the next battle: both once it is under way, and until then only one's own.

    `berths` has each ship that is due under those plans.
    """

    outline: CampaignOutline
    outcomes: tuple[BattleOutcome, ...]
    plans: dict[Side, WarPlan]
    berths: dict[str, Berth]
    choosing: list[Side]
    over: bool
    verdict: CampaignVerdict
    prize_damage: int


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
        campaign.pars_under(),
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
        stage.par,
        {side: SidesBriefing(*campaign.briefing(number, side)) for side in SIDES},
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
        {} if known.is_over(campaign) else Muster(campaign, known, known.plans).berths,
        progress.choosing(campaign),
        known.is_over(campaign),
        verdict_on(campaign, known),
        prize_damage(campaign, known.condition),
    )
