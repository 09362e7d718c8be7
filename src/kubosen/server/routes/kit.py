"""A battle as a kit to print."""

from typing import Annotated

from fastapi import Request, Response

from kubosen.kit.order import Backs, Order, Paper
from kubosen.server.answers import language_of
from kubosen.server.desk import desk_of
from kubosen.server.guard import caller
from kubosen.server.openings import BattleWanted, battle_of
from kubosen.server.printer import Part
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Gives, Router
from kubosen.server.settings import MOST_NEW_GAME_BYTES

router = Router()


class KitWanted(BattleWanted, kw_only=True):
    paper: Paper = "a4"
    backs: Backs = "fold"
    part: Part = "kit"


@router.post("/api/kit", seat=False)
async def kit(
    request: Request, body: Body[KitWanted]
) -> Annotated[Response, Gives(media="application/pdf")]:
    desk, who = desk_of(request), caller(request)
    if who is not None:
        desk.previews.spend(who)
    wanted = await body.read(MOST_NEW_GAME_BYTES)
    battle = await battle_of(request, wanted)
    order = Order(paper=wanted.paper, language=language_of(request), backs=wanted.backs)

    def charge() -> None:
        if who is not None:
            desk.kits.spend(who)

    try:
        pdf = await desk.printer.pdf(battle, order, wanted.part, charge)
    except Problem as problem:
        if problem.code == "no_printer" and who is not None:
            raise Problem("no_printer", why="") from None  # the command names the host's folders
        raise
    headers = {"Content-Disposition": f'attachment; filename="kubosen-{wanted.part}.pdf"'}
    return Response(pdf, headers=headers, media_type="application/pdf")
