"""The odds of what each enemy marker is, from the seat's own view and log."""

from fastapi import APIRouter, Request, Response

from kubosen.belief import intelligence
from kubosen.server.answers import answer
from kubosen.server.routes.advice import work_out
from kubosen.server.routes.desk import playing

router = APIRouter()


@router.get("/api/intelligence")
async def estimate(request: Request) -> Response:
    match, side = await playing(request)
    version = match.version(side)
    markers = await work_out(request, match, side, intelligence)
    return answer({"version": version, "markers": markers})
