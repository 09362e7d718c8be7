"""Opening a designer's battle, so that it stays in the list."""

import asyncio
from typing import Annotated, TypedDict

from fastapi import Request, Response
from msgspec import Meta, Struct

from kubosen.files.documents import plain_text
from kubosen.files.errors import FileError, speaking
from kubosen.files.folders import packed_from
from kubosen.files.limits import MOST_EXTENDED
from kubosen.server.answers import language_of
from kubosen.server.desk import desk_of
from kubosen.server.guard import caller
from kubosen.server.library import library_of, own_id
from kubosen.server.openings import ListedBattle, battle_text, listed_battle
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Gives, Nothing, Router
from kubosen.server.settings import MOST_NEW_GAME_BYTES

router = Router()


class BattleFiles(Struct):
    """By name: a battle in one file, or a scenario with its rules and its map."""

    files: Annotated[dict[str, bytes], Meta(min_length=1, max_length=MOST_EXTENDED + 2)]


class OpenedBattle(TypedDict):
    """Only this computer's own battles are kept. Anyone else gets the `file` to keep."""

    battle: ListedBattle
    file: str | None


@router.post("/api/battles", seat=False)
async def open_battle(request: Request, body: Body[BattleFiles]) -> OpenedBattle:
    desk, who = desk_of(request), caller(request)
    if who is not None:
        desk.previews.spend(who)
    files = (await body.read(MOST_NEW_GAME_BYTES)).files
    try:
        async with desk.reading:
            with speaking(language_of(request)):
                found = await asyncio.to_thread(packed_from, files)
    except FileError as error:
        raise Problem("bad_file", why=error) from None
    if who is not None:
        listed = listed_battle(found.battle, own_id(found), "own")
        return {"battle": listed, "file": plain_text(found.data, "")}
    name = await asyncio.to_thread(library_of(request).keep, found)
    return {"battle": listed_battle(found.battle, name, "own"), "file": None}


@router.get("/api/battles/{name}", seat=False)
async def battle_file(
    request: Request, name: str
) -> Annotated[Response, Gives(media="application/toml")]:
    return Response(await battle_text(request, name), media_type="application/toml")


@router.delete("/api/battles/{name}", seat=False)
def forget_battle(request: Request, name: str) -> Nothing:
    if caller(request) is not None:
        raise Problem("not_found")
    library_of(request).forget(name)
    return {}
