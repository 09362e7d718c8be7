"""What a designer's files or a save would begin, for the start form to show. Nothing is kept."""

from typing import TypedDict

from fastapi import Request

from kubosen.files.variants import variant_of
from kubosen.model.wire import SIDE_NAME, SideName
from kubosen.saves import envelope
from kubosen.server.desk import desk_of
from kubosen.server.guard import caller
from kubosen.server.openings import (
    BattleWanted,
    ListedBattle,
    ListedRules,
    battle_of,
    listed_battle,
    listed_rules,
    saved_game,
)
from kubosen.server.routing import Body, Router
from kubosen.server.settings import MOST_NEW_GAME_BYTES

router = Router()


class Preview(TypedDict):
    battle: ListedBattle
    rules: ListedRules


class SavePreview(Preview):
    turn: int
    side: SideName | None
    opponent: str


def _count(request: Request) -> None:
    if (who := caller(request)) is not None:
        desk_of(request).previews.spend(who)


@router.post("/api/games/preview", seat=False)
async def preview(request: Request, body: Body[BattleWanted]) -> Preview:
    _count(request)
    battle = await battle_of(request, await body.read(MOST_NEW_GAME_BYTES))
    return {"battle": listed_battle(battle), "rules": listed_rules(battle.rules)}


@router.post("/api/saves/preview", seat=False)
async def preview_save(request: Request, body: Body[bytes]) -> SavePreview:
    _count(request)
    umpire, side, opponent = await saved_game(request, await body.read(envelope.MOST_BYTES))
    rules, variant = listed_rules(umpire.battle.rules), variant_of(umpire.battle.rules)
    if not variant["changes"]:
        rules["name"] = variant["basis"]  # every edition was called standard in its day
    return {
        "battle": listed_battle(umpire.battle),
        "rules": rules,
        "turn": umpire.turn,
        "side": SIDE_NAME[side] if side else None,
        "opponent": opponent,
    }
