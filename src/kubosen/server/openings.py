"""Reading the battle or the save that a game is to begin with."""

import asyncio
from datetime import datetime
from typing import Annotated, TypedDict

from fastapi import Request
from msgspec import Meta, Struct, convert, to_builtins

from kubosen.bots.bot import SHIPPED
from kubosen.files.battles import battle_from_bytes, checked_battle
from kubosen.files.errors import FileError
from kubosen.model.battle import Battle
from kubosen.model.ruleset import Ruleset
from kubosen.model.terms import ENEMY, Side
from kubosen.saves import file
from kubosen.saves.errors import SaveError
from kubosen.server.answers import language_of
from kubosen.server.desk import desk_of
from kubosen.server.match import HOT_SEAT
from kubosen.server.problems import Problem
from kubosen.umpire.umpire import Umpire


class BattleWanted(Struct, kw_only=True):
    """A file takes the place of a shipped name."""

    scenario: str | None = None
    scenario_file: bytes | None = None
    rules: str | None = None
    rules_file: bytes | None = None
    options: Annotated[dict[str, bool], Meta(max_length=100)] = {}


class ListedBattle(Struct):
    id: str
    name: str
    name_ja: str
    summary: str
    summary_ja: str
    turns: int
    start: datetime


class ListedRules(TypedDict):
    name: str
    options: dict[str, bool]


def listed_battle(battle: Battle) -> ListedBattle:
    return convert(battle.scenario, ListedBattle, from_attributes=True)


def listed_rules(rules: Ruleset) -> ListedRules:
    return {"name": rules.name, "options": to_builtins(rules.options)}


async def battle_of(request: Request, wanted: BattleWanted) -> Battle:
    scenario = wanted.scenario if wanted.scenario_file is None else wanted.scenario_file
    rules = wanted.rules if wanted.rules_file is None else wanted.rules_file
    if scenario is None:
        raise Problem("missing", field="scenario")

    def read() -> Battle:
        battle = battle_from_bytes(scenario, rules, wanted.options)
        # Games of the same battle share one copy of it.
        return checked_battle(battle.scenario, battle.rules, battle.map)

    try:
        async with desk_of(request).reading:
            return await asyncio.to_thread(read)
    except FileError as error:
        raise Problem("bad_file", why=error) from None


async def saved_game(request: Request, data: bytes) -> tuple[Umpire, Side | None, str]:
    """With the player's side and his opponent, as it was being played."""
    try:
        async with desk_of(request).reading:
            umpire, players = await asyncio.to_thread(file.loads, data)
    except SaveError as error:
        raise Problem("bad_file", why=error.sentence(language_of(request))) from None
    bots = [(ENEMY[side], name) for side, name in players.items() if name in SHIPPED]
    side, opponent = bots[0] if bots else (None, HOT_SEAT)
    return umpire, side, opponent
