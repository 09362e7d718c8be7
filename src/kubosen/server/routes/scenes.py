"""The chart after each event of the log, so that a page can play it out and know no rule."""

import asyncio
from collections.abc import Sequence
from itertools import pairwise
from typing import TypedDict

from fastapi import Request

from kubosen.belief.plain import PlainScene, plain_scene
from kubosen.belief.retrace import retrace
from kubosen.fog.view import View
from kubosen.model.events import Event
from kubosen.server.bodies import Since
from kubosen.server.desk import playing
from kubosen.server.routing import Query, Router

router = Router()


class Scenes(TypedDict):
    """After the first `since` events, and then after each later one. Null is no change."""

    scenes: list[PlainScene | None]


def scenes_since(view: View, log: Sequence[Event], since: int) -> Scenes:
    pairs = pairwise([None, *retrace(view, log, since)])
    return {
        "scenes": [plain_scene(now) if now and now is not last else None for last, now in pairs]
    }


@router.get("/api/scenes")
async def scenes(request: Request, query: Query[Since]) -> Scenes:
    match, side = await playing(request)
    view, log = match.umpire.view(side), match.umpire.log(side)
    return await asyncio.to_thread(scenes_since, view, log, query.read().since)
