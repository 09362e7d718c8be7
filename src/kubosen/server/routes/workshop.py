"""The editor. The page keeps a battle's file, and sends it with each question."""

import asyncio
from collections.abc import Callable
from time import thread_time
from typing import Annotated, Final, TypedDict, TypeVar

from fastapi import Request
from msgspec import Meta, Struct

from kubosen.files.errors import FileError, speaking
from kubosen.files.limits import MOST_BYTES, MOST_EXTENDED, MOST_TABLE_BYTES
from kubosen.files.positions import read_latitude, read_longitude
from kubosen.files.rulesets import standard_rules
from kubosen.maps.box import MOST_LATITUDE, Box, grid_over
from kubosen.maps.world import outline
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario
from kubosen.model.wire import SideName
from kubosen.server.answers import language_of
from kubosen.server.desk import desk_of
from kubosen.server.guard import caller
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Router
from kubosen.server.settings import MOST_NEW_GAME_BYTES
from kubosen.words.extras import MissingExtra
from kubosen.workshop.drafting import Drafted, SeaBox, day_in, drafted, rules_in
from kubosen.workshop.editing import CannotEdit, Edit
from kubosen.workshop.explaining import paragraphs, rules_by_key
from kubosen.workshop.forms import FormField, form_of
from kubosen.workshop.moving import moved
from kubosen.workshop.pasted import PastedList, pasted_ships
from kubosen.workshop.roster import Roster, roster
from kubosen.workshop.starting import NamedSea, blank_battle, named_seas, opened

T = TypeVar("T")

router = Router()

_MOST_EDITS: Final = 1100  # each fleet and each ship may name what is renamed
_Words = Annotated[str, Meta(max_length=200)]


class DraftText(Struct):
    text: str


class DraftEdits(DraftText):
    """`charted` is the `mark` of the sheet that the page has."""

    edits: Annotated[list[Edit], Meta(max_length=_MOST_EDITS)] = []
    charted: _Words = ""


class ShipsWanted(DraftText):
    side: SideName
    list: bytes


class SeaWanted(Struct):
    """Each is like `34N` or `177.5W`."""

    north: _Words
    south: _Words
    west: _Words
    east: _Words

    def box(self) -> Box:
        norths = map(read_latitude, (self.north, self.south))
        return Box(*norths, *map(read_longitude, (self.west, self.east)))


class DraftWanted(Struct):
    """A battle's files by their names, or a sea with a `name` or the `text` to move to it."""

    files: Annotated[dict[_Words, bytes], Meta(max_length=MOST_EXTENDED + 2)] = {}
    sea: SeaWanted | None = None
    name: _Words = ""
    text: str = ""


class Forms(TypedDict):
    """`explained` has the rules that state each key of the ruleset."""

    scenario: FormField
    rules: FormField
    explained: dict[str, list[str]]
    roster: Roster
    most_list_bytes: int


class WorldMap(TypedDict):
    """A shore's points are degrees east and north."""

    shores: list[list[tuple[float, float]]]
    seas: list[NamedSea]
    most_latitude: int


class SeaSize(TypedDict):
    box: SeaBox | None
    columns: int
    rows: int
    miles: int
    fault: str


async def _work(request: Request, job: Callable[[], T]) -> T:
    """In the caller's language, and one at a time, to bound what editing costs the games."""
    desk, who = desk_of(request), caller(request)
    seconds = 0.0

    def timed() -> T:
        nonlocal seconds
        began = thread_time()
        try:
            return job()
        finally:
            seconds = thread_time() - began

    try:
        async with desk.editing:
            if who is not None:
                desk.editing_seconds.spend(who, 0)
            try:
                with speaking(language_of(request)):
                    return await asyncio.to_thread(timed)
            finally:
                if who is not None:
                    desk.editing_seconds.charge(who, seconds)
    except FileError as error:
        raise Problem("bad_file", why=error) from None
    except CannotEdit:
        raise Problem("cannot_edit") from None
    except MissingExtra as error:  # its command names the host's folders
        raise Problem("no_maps", why=error if caller(request) is None else "") from None


@router.get("/api/workshop/forms", seat=False)
def forms(request: Request) -> Forms:
    language = language_of(request)
    return {
        "scenario": form_of(Scenario, language),
        "rules": form_of(Ruleset, language),
        "explained": rules_by_key(),
        "roster": roster(),
        "most_list_bytes": MOST_TABLE_BYTES,
    }


@router.get("/api/workshop/world", seat=False)
def world() -> WorldMap:
    return {"shores": outline(), "seas": named_seas(), "most_latitude": MOST_LATITUDE}


@router.post("/api/workshop/sea", seat=False)
async def sea(request: Request, body: Body[SeaWanted]) -> SeaSize:
    wanted, miles = await body.read(), standard_rules().pieces.hex_miles

    def measure() -> SeaSize:
        size: SeaSize = {"box": None, "columns": 0, "rows": 0, "miles": miles, "fault": ""}
        try:
            north, south, west, east = box = wanted.box()
            size["box"] = {"north": north, "south": south, "west": west, "east": east}
            grid = grid_over(box, "sea", miles)
            size["columns"], size["rows"] = grid.columns, grid.rows
        except FileError as error:
            size["fault"] = str(error)
        return size

    return await _work(request, measure)


@router.post("/api/workshop/open", seat=False)
async def open_draft(request: Request, body: Body[DraftWanted]) -> DraftText:
    if (who := caller(request)) is not None:
        desk_of(request).previews.spend(who)
    wanted = await body.read(MOST_NEW_GAME_BYTES)
    if (place := wanted.sea) and wanted.text:
        return DraftText(await _work(request, lambda: moved(wanted.text, place.box())))
    if place:
        return DraftText(await _work(request, lambda: blank_battle(wanted.name, place.box())))
    if not wanted.files:
        raise Problem("missing", field="files")
    return DraftText(await _work(request, lambda: opened(wanted.files)))


@router.post("/api/workshop/draft", seat=False)
async def draft(request: Request, body: Body[DraftEdits]) -> Drafted:
    asked, language = await body.read(MOST_NEW_GAME_BYTES), language_of(request)
    return await _work(request, lambda: drafted(asked.text, asked.edits, asked.charted, language))


@router.post("/api/workshop/ships", seat=False)
async def ships(request: Request, body: Body[ShipsWanted]) -> PastedList:
    asked = await body.read(2 * (MOST_TABLE_BYTES + MOST_BYTES))
    text = asked.text
    return await _work(
        request, lambda: pasted_ships(asked.list, asked.side, rules_in(text), day_in(text))
    )


@router.post("/api/workshop/rulebook", seat=False)
async def rulebook(request: Request, body: Body[DraftText]) -> dict[str, str]:
    """Each rule by its number, with the battle's own figures."""
    asked, language = await body.read(MOST_NEW_GAME_BYTES), language_of(request)
    return await _work(request, lambda: paragraphs(rules_in(asked.text), language))
