"""Beginning a campaign, and what is done between its battles."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, TypedDict

from fastapi import Request
from msgspec import Meta, Struct

from kubosen.campaign.outlook import Outlook, outlook
from kubosen.campaign.plans import BadPlan
from kubosen.campaign.progress import WarPlan
from kubosen.campaign.view import (
    CampaignOutline,
    CampaignView,
    campaign_view,
    outline_of,
)
from kubosen.files.battles import shipped_campaigns
from kubosen.files.campaigns import read_campaign
from kubosen.files.errors import FileError, brief, speaking
from kubosen.files.folders import campaign_from
from kubosen.files.rulesets import shipped_rulesets
from kubosen.files.shipped import shipped_path
from kubosen.model.campaign import Campaign
from kubosen.model.terms import ENEMY, Side
from kubosen.server import campaigns, store
from kubosen.server.answers import language_of
from kubosen.server.campaigns import War, war_of
from kubosen.server.desk import (
    count_new_game,
    desk_of,
    hall_of,
    seat_first_player,
    seat_of,
    token_of,
)
from kubosen.server.guard import caller
from kubosen.server.match import Mode
from kubosen.server.once import Repeatable, is_new
from kubosen.server.openings import checked_side, set_terms
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Router
from kubosen.server.seats import Seat, Ticket
from kubosen.server.settings import MOST_DEVICES, MOST_NEW_GAME_BYTES
from kubosen.server.titles import Title
from kubosen.server.tokens import derived
from kubosen.server.waits import Limit
from kubosen.words.messages import local, say

router = Router()

Number = Annotated[int, Meta(ge=0, le=100)]
Ids = Annotated[tuple[Annotated[str, Meta(max_length=500)], ...], Meta(max_length=1000)]


class CampaignWanted(Struct, kw_only=True):
    """`files`, by name, take the place of a shipped campaign: its own, and any that it needs."""

    campaign: str | None = None
    files: Annotated[dict[str, bytes], Meta(max_length=40)] = {}
    rules: str | None = None


class NewCampaign(CampaignWanted, kw_only=True):
    opponent: str
    side: Side | None = None
    title: Title = ""
    move_seconds: Limit | None = None


class WhichBattle(Repeatable, kw_only=True):
    number: Number


class WhosePause(WhichBattle, kw_only=True):
    """Before the battle of this `number`, counted from 0. `side` is needed only at one screen."""

    side: Side | None = None


class DraftPlan(WhosePause, kw_only=True):
    choices: Ids = ()
    sent: Ids = ()


class OutlookWanted(DraftPlan, kw_only=True):
    staff: bool = False


class ListOfCampaigns(TypedDict):
    campaigns: list[CampaignOutline]


class CampaignStatus(TypedDict):
    """`games` has each battle's id so far, which is empty for one that was not fought."""

    view: CampaignView
    side: Side | None
    mode: Mode
    opponent: str
    games: tuple[str, ...]
    deadline: int | None


async def _campaign(request: Request, wanted: CampaignWanted) -> Campaign:
    if wanted.campaign is None and not wanted.files:
        raise Problem("missing", field="campaign")

    def read() -> Campaign:
        with speaking(language_of(request)):
            rules = None
            if wanted.rules is not None:
                rules = shipped_path(wanted.rules, shipped_rulesets(), "unknown_ruleset")
            if wanted.files:
                return campaign_from(wanted.files, rules)
            path = shipped_path(wanted.campaign or "", shipped_campaigns(), "unknown_campaign")
            return read_campaign(path, rules)

    try:
        async with desk_of(request).reading:
            return await asyncio.to_thread(read)
    except FileError as error:
        raise Problem("bad_file", why=error) from None


def _status(war: War, seat: Seat) -> CampaignStatus:
    record = war.match.record
    return {
        "view": campaign_view(war.campaign, war.progress, seat.side),
        "side": seat.side,
        "mode": record.mode,
        "opponent": record.opponent,
        "games": war.chapter.games,
        "deadline": war.deadline,
    }


def _pausing(war: War, seat: Seat, asked: WhosePause) -> Side:
    side = seat.side or asked.side
    if side is None:
        raise Problem("missing", field="side")
    if asked.number != war.progress.number or not war.choosing:
        raise Problem("not_choosing")
    return side


def _planner(war: War, seat: Seat, draft: DraftPlan) -> Side:
    if (side := _pausing(war, seat, draft)) not in war.choosing:
        raise Problem("not_choosing")
    return side


@contextmanager
def _refusing(request: Request, war: War, side: Side) -> Iterator[None]:
    try:
        yield
    except BadPlan as bad:
        language = language_of(request)
        named = war.campaign.choices(war.progress.number, side, [bad.piece])
        name = local(named[0], language) if named else brief(bad.piece)
        why = say(f"campaign.refusal.{bad.reason}", language, name=name)
        raise Problem("bad_plan", why=why) from None


@router.get("/api/campaigns", seat=False)
def on_offer() -> ListOfCampaigns:
    return {"campaigns": [outline_of(read_campaign(name)) for name in shipped_campaigns()]}


@router.post("/api/campaigns/preview", seat=False)
async def preview(request: Request, body: Body[CampaignWanted]) -> CampaignOutline:
    if (who := caller(request)) is not None:
        desk_of(request).previews.spend(who)
    return outline_of(await _campaign(request, await body.read(MOST_NEW_GAME_BYTES)))


@router.post("/api/campaigns", seat=False)
async def begin(request: Request, body: Body[NewCampaign]) -> Ticket:
    wanted = await body.read(MOST_NEW_GAME_BYTES)
    side = checked_side(wanted.side, wanted.opponent)
    count_new_game(request)
    campaign, here = await _campaign(request, wanted), caller(request) is None
    match, row = await asyncio.to_thread(
        campaigns.first_match, campaign, side, wanted.opponent, here
    )
    set_terms(match, wanted.title, wanted.move_seconds)
    return await seat_first_player(hall_of(request), match, side, row)


@router.get("/api/campaign")
async def look(request: Request) -> CampaignStatus:
    seat = await seat_of(request)
    async with war_of(hall_of(request), seat.game) as war:
        return _status(war, seat)


@router.post("/api/campaign/outlook")
async def foresee(request: Request, body: Body[OutlookWanted]) -> Outlook:
    seat, draft = await seat_of(request), await body.read()
    async with war_of(hall_of(request), seat.game) as war:
        side = _planner(war, seat, draft)

    def work() -> Outlook:
        plan = war.proposal(side) if draft.staff else WarPlan(draft.choices, draft.sent)
        return outlook(war.campaign, war.progress, side, plan)

    with _refusing(request, war, side):
        return await asyncio.to_thread(work)


@router.post("/api/campaign/plan")
async def seal_plan(request: Request, body: Body[DraftPlan]) -> CampaignStatus:
    hall, seat, draft = hall_of(request), await seat_of(request), await body.read()
    async with war_of(hall, seat.game) as war:
        if is_new(request, draft, war.match, seat):
            side, plan = _planner(war, seat, draft), WarPlan(draft.choices, draft.sent)
            with _refusing(request, war, side):
                await asyncio.to_thread(war.seal, side, plan, int(hall.clock()))
        return _status(war, seat)


@router.post("/api/campaign/resign")
async def resign(request: Request, body: Body[WhosePause]) -> CampaignStatus:
    """Between battles, whether or not his plan is sealed."""
    seat, asked = await seat_of(request), await body.read()
    async with war_of(hall_of(request), seat.game) as war:
        if is_new(request, asked, war.match, seat):
            war.concede(_pausing(war, seat, asked))
        return _status(war, seat)


@router.post("/api/campaign/go-on")
async def go_on(request: Request, body: Body[WhichBattle]) -> CampaignStatus:
    """Past the deadline, the late player's staff chooses for him. It is safe to repeat."""
    hall, seat, asked = hall_of(request), await seat_of(request), await body.read()
    async with war_of(hall, seat.game) as war:
        if asked.number == war.progress.number and war.choosing:
            late, deadline = seat.side and ENEMY[seat.side], war.deadline
            if late is None or late not in war.choosing or not deadline or hall.clock() < deadline:
                raise Problem("not_late")
            plan = await asyncio.to_thread(war.proposal, late)
            await asyncio.to_thread(war.seal, late, plan, int(hall.clock()))
        return _status(war, seat)


@router.post("/api/campaign/seat")
async def seat_at(request: Request, body: Body[WhichBattle]) -> Ticket:
    """The same side's seat at another of the campaign's battles."""
    hall, seat, number = hall_of(request), await seat_of(request), (await body.read()).number
    async with war_of(hall, seat.game) as war:
        games = war.chapter.games
    record = await store.record_of(hall.database, games[number]) if number < len(games) else None
    if record is None:
        raise Problem("not_found")
    token, there = (
        derived(record.salt, "campaign", token_of(request)),
        Seat(games[number], seat.side),
    )
    if not await store.seated_records(hall.database, [token]):
        if await store.count_devices(hall.database, there) >= MOST_DEVICES:
            raise Problem("too_many_devices", most=MOST_DEVICES)
        await hall.database.write([store.add_seat(token, there)])
    return {"id": there.game, "seat": token}
