"""The odds of what each enemy marker is, from the seat's own view and log."""

from typing import Annotated, Any, TypedDict

from fastapi import Request

from kubosen.belief import intelligence
from kubosen.model.wire import Axial, shaped
from kubosen.server.desk import playing, work_out
from kubosen.server.routing import Router

router = Router()


class MarkerOdds(TypedDict):
    label: str
    hex: Axial
    odds: dict[str, float]


class PlainEstimate(TypedDict):
    version: int
    markers: list[Annotated[dict[str, Any], shaped(MarkerOdds)]]


@router.get("/api/intelligence")
async def estimate(request: Request) -> PlainEstimate:
    match, side = await playing(request)
    version = match.version(side)
    markers = await work_out(request, match, side, intelligence)
    return {"version": version, "markers": markers}
