"""Campaigns. Each battle is an ordinary match, and a seat at any of them is a seat at the whole.

A campaign changes only within a change to its latest match, and so under that match's lock.
"""

import asyncio
import logging
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from random import Random
from typing import Final

from msgspec import MsgspecError, Raw, Struct, json
from msgspec.structs import replace

from kubosen.advice.standing.orders import StandingOrders
from kubosen.campaign.aftermath import concede, conclude
from kubosen.campaign.muster import Muster
from kubosen.campaign.plans import seal
from kubosen.campaign.progress import Progress, WarPlan, beginning
from kubosen.campaign.staff import plan_of
from kubosen.campaign.verdict import verdict_on
from kubosen.model.campaign import Campaign, Script
from kubosen.model.terms import SIDES, Side
from kubosen.saves import pieces
from kubosen.saves.errors import SaveError
from kubosen.server import staff, standing, store
from kubosen.server.database import Database, Write
from kubosen.server.hall import Hall, Transaction
from kubosen.server.match import Chapter, Match, Record
from kubosen.server.notify import addresses, outbox
from kubosen.server.problems import Problem
from kubosen.server.waits import pause_of
from kubosen.umpire.umpire import Umpire

_PROGRESS: Final = json.Decoder(Progress)
_log = logging.getLogger("kubosen")


class _Fixed(Struct):
    """A campaign keeps its own battles, so that an upgrade does not change those to come."""

    script: Script
    battles: list[Raw]


@lru_cache(maxsize=8)
def _packed(campaign: Campaign) -> bytes:
    battles = [Raw(pieces.fixed_part(battle)) for battle in campaign.battles]
    return zlib.compress(json.encode(_Fixed(campaign.script, battles)))


@lru_cache(maxsize=8)
def _unpacked(data: bytes) -> Campaign:
    fixed = json.decode(zlib.decompress(data), type=_Fixed)
    return Campaign(fixed.script, tuple([pieces.battle_in(bytes(b)) for b in fixed.battles]))


def first_match(
    campaign: Campaign, side: Side, opponent: str, local: bool
) -> tuple[Match, list[Write]]:
    """With the campaign's own row, which goes when that match is deleted."""
    script, progress = campaign.script, beginning()
    battle = Muster(campaign, progress, progress.plans).battle()
    assert battle, "a scenario gives each side a ship"
    match = Match.around(Umpire.begin(battle), side, opponent, local=local)
    match.record.chapter = Chapter(script.name, script.name_ja, len(script.battles), (match.id,))
    row = match.id, _packed(campaign), json.encode(progress)
    return match, [("INSERT INTO campaigns VALUES (?, ?, ?)", row)]


async def latest(database: Database, game: str, record: Record) -> tuple[str, Record]:
    """The last match so far of a match's campaign."""
    while record.chapter and record.chapter.next:
        following = await store.record_of(database, record.chapter.next)
        if following is None:
            break
        game, record = record.chapter.next, following
    return game, record


class War:
    """A campaign as it stands, to read or to change."""

    def __init__(self, campaign: Campaign, progress: Progress, match: Match) -> None:
        self.campaign, self.progress, self.match = campaign, progress, match
        self.sequel: Match | None = None

    @property
    def chapter(self) -> Chapter:
        chapter = (self.sequel or self.match).record.chapter
        assert chapter
        return chapter

    @property
    def choosing(self) -> list[Side]:
        return self.progress.choosing(self.campaign)

    @property
    def deadline(self) -> int | None:
        """When a player who has sealed his plan need wait no longer for the other's."""
        pause = pause_of(self.match.record)
        return pause.deadline if pause else None

    def proposal(self, side: Side) -> WarPlan:
        """The side's bot's plan, or else its staff's. One position always gets the same."""
        player = self.match.record.players[side]
        rng = Random(f"{player.seed} plan {self.progress.number}")
        return plan_of(player.bot or "", self.campaign, self.progress, side, rng)

    def seal(self, side: Side, plan: WarPlan, now: int) -> None:
        """Raises `BadPlan`. With the last plan, the next battle is made."""
        players = self.match.record.players
        self.progress = seal(self.campaign, self.progress, side, plan)
        for bot in [each for each in self.choosing if players[each].bot]:
            self.progress = seal(self.campaign, self.progress, bot, self.proposal(bot))
        self._tell_both()  # that a side has sealed is no secret
        chapter = replace(self.chapter, since=now, sealed=tuple(self.progress.plans))
        self.match.record.chapter = chapter
        if not self.progress.under_way:
            return
        if battle := Muster(self.campaign, self.progress, self.progress.plans).battle():
            self.sequel = _sequel(self.match, Umpire.begin(battle), chapter)
            self.match.record.chapter = replace(chapter, next=self.sequel.id)
        else:
            self.conclude(None)

    def concede(self, side: Side) -> None:
        self._tell_both()
        self._count(concede(self.progress, side))

    def conclude(self, game: Umpire | None) -> None:
        self._count(conclude(self.campaign, self.progress, game))

    def _count(self, progress: Progress) -> None:
        self.progress, over = progress, progress.is_over(self.campaign)
        self.match.record.chapter = replace(
            self.chapter,
            games=(*self.chapter.games, *([] if progress.outcomes[-1].fought else [""])),
            counted=True,
            sealed=(),
            over=over,
            winner=verdict_on(self.campaign, progress).winner if over else None,
        )

    def _tell_both(self) -> None:
        for player in self.match.record.players.values():
            player.changes += 1


def _sequel(old: Match, umpire: Umpire, chapter: Chapter) -> Match:
    """The same people in the same seats, with all that they had set."""
    record = old.record
    side = next(side for side in SIDES if not record.players[side].bot)
    new = Match.around(umpire, side, record.opponent, local=record.local)
    new.record.move_seconds, new.record.begun = record.move_seconds, record.begun
    new.record.chapter = replace(chapter, games=(*chapter.games, new.id), counted=False, sealed=())
    for side, player in new.record.players.items():
        was = record.players[side]
        player.joined, player.title = True, was.title
        player.chat_lines, player.unread = was.chat_lines, was.unread
        player.requests = was.requests  # a repeat of his plan comes here
        if chief := staff.chosen(old, side):
            staff.appoint(new, side, chief)
        if orders := standing.orders_of(old, side):
            standing.keep(new, side, StandingOrders(orders.steps))
    return new


def _admit(hall: Hall, old: Match, new: Match) -> list[Write]:
    """The next battle's rows: the last one's addresses and chat, and a letter for the mover."""
    bare = new.copy()
    for side in SIDES:
        for service, address in addresses.confirmed(old, side).items():
            addresses.keep(new, side, service, address)
    change = Transaction(new, hall.admit(new))
    columns = "number, side, text, time, request"
    talk = f"INSERT INTO chat SELECT ?, {columns} FROM chat WHERE game = ?"
    change.writes.append((talk, (new.id, old.id)))
    for hook in hall.on_change:
        hook(bare, change)
    soon = hall.clock() + hall.settings.notify_after
    if mover := hall.awaited(new):
        services = addresses.confirmed(new, mover)
        change.writes += [outbox.post(new.id, mover, each, "move", soon) for each in services]
    return change.writes


async def _load(database: Database, match: Match) -> tuple[str, War]:
    chapter = match.record.chapter
    assert chapter
    query = "SELECT fixed, progress FROM campaigns WHERE id = ?"
    if not (rows := await database.read(query, chapter.games[0])):
        raise Problem("not_found")
    try:
        campaign = await asyncio.to_thread(_unpacked, rows[0][0])
        return chapter.games[0], War(campaign, _PROGRESS.decode(rows[0][1]), match)
    except (SaveError, MsgspecError, zlib.error) as error:
        _log.error("Campaign %s cannot be read: %s", chapter.games[0], error)
        raise Problem("unreadable_game") from None


@asynccontextmanager
async def war_of(hall: Hall, game: str) -> AsyncIterator[War]:
    """The campaign of a match, with any battle that has ended counted. It is stored on leaving."""
    record = await store.record_of(hall.database, game)
    if record is None or record.chapter is None:
        raise Problem("no_campaign")
    while True:
        game, record = await latest(hall.database, game, record)
        async with hall.change(game) as change:
            record = change.match.record
            if record.chapter and record.chapter.next:  # made while this waited for the lock
                if await store.record_of(hall.database, record.chapter.next) is None:
                    raise Problem("unreadable_game")
                continue
            name, war = await _load(hall.database, change.match)
            stored = war.progress
            if stored.under_way and change.match.over:
                war.conclude(change.match.umpire)
            yield war
            if war.progress != stored:
                row = json.encode(war.progress), name
                change.writes.append(("UPDATE campaigns SET progress = ? WHERE id = ?", row))
            if war.sequel:
                change.writes += _admit(hall, war.match, war.sequel)
        if war.sequel:
            hall.begun(war.sequel)
        return


async def as_listed(hall: Hall, game: str, record: Record) -> tuple[str, Record]:
    """The last match so far. Its end is counted first, for that may be the campaign's too."""
    game, record = await latest(hall.database, game, record)
    if record.chapter and not record.chapter.counted and record.listing.to_move is None:
        with suppress(Problem):  # a damaged campaign is still listed, so that it can be deleted
            async with war_of(hall, game) as war:
                game, record = war.match.id, war.match.record
    return game, record


async def games_with(database: Database, game: str) -> list[str]:
    """Every match of its campaign, or else the match alone."""
    record = await store.record_of(database, game)
    chapter = record and (await latest(database, game, record))[1].chapter
    return [g for g in chapter.games if await store.exists(database, g)] if chapter else [game]
