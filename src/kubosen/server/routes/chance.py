"""Making a chance battle. The server keeps none: a game is begun from its file."""

import asyncio
from typing import Annotated, TypedDict

from fastapi import Request
from msgspec import Meta, Struct

from kubosen.files.battles import battle_from_bytes
from kubosen.files.errors import FileError, speaking
from kubosen.files.maps import charted_map, shipped_maps
from kubosen.files.shipped import shipped_path
from kubosen.server.answers import language_of
from kubosen.server.desk import desk_of
from kubosen.server.guard import caller
from kubosen.server.openings import ListedBattle, listed_battle
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Router
from kubosen.workshop.chance.battle import chance_battle
from kubosen.workshop.chance.recipe import MOST_SEED, USUAL_SIZE

router = Router()

_Word = Annotated[str, Meta(max_length=100)]


class ChanceWanted(Struct):
    """With no `map`, the seed chooses one."""

    seed: Annotated[int, Meta(ge=0, le=MOST_SEED)]
    size: _Word = USUAL_SIZE
    map: _Word | None = None


class ChanceBattle(TypedDict):
    battle: ListedBattle
    file: str


@router.post("/api/chance", seat=False)
async def chance(request: Request, body: Body[ChanceWanted]) -> ChanceBattle:
    desk, who = desk_of(request), caller(request)
    if who is not None:
        desk.previews.spend(who)
    wanted = await body.read()

    def make() -> ChanceBattle:
        path = shipped_path(wanted.map, shipped_maps(), "chance_map") if wanted.map else None
        text = chance_battle(wanted.seed, wanted.size, charted_map(path.stem) if path else None)
        return {"battle": listed_battle(battle_from_bytes(text.encode(), None, {})), "file": text}

    try:
        async with desk.reading:
            with speaking(language_of(request)):
                return await asyncio.to_thread(make)
    except FileError as error:
        raise Problem("bad_file", why=error) from None
