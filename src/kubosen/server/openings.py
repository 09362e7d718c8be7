"""Reading the battle or the save that a game is to begin with."""

import asyncio
from datetime import datetime
from typing import Annotated, TypedDict

from fastapi import Request
from msgspec import Meta, Struct, convert, to_builtins
from msgspec.structs import asdict

from kubosen.bots.bot import SHIPPED
from kubosen.files.battles import (
    battle_from_bytes,
    checked_battle,
    shipped_scenarios,
    with_what_ifs,
)
from kubosen.files.documents import plain_text
from kubosen.files.errors import FileError, brief, say, speaking, suggestion
from kubosen.files.text import fold
from kubosen.model.battle import Battle, piece_id
from kubosen.model.ruleset import Ruleset
from kubosen.model.terms import ENEMY, JAPAN, Side
from kubosen.saves import file
from kubosen.saves.errors import SaveError
from kubosen.server.answers import language_of
from kubosen.server.desk import desk_of
from kubosen.server.guard import caller
from kubosen.server.library import Offer, Source, library_of
from kubosen.server.match import HOT_SEAT, INVITE, Match
from kubosen.server.problems import Problem
from kubosen.server.titles import rename
from kubosen.umpire.umpire import Umpire


class BattleWanted(Struct, kw_only=True):
    """A file takes the place of a listed name. What is left out is as the battle has it."""

    scenario: str | None = None
    scenario_file: bytes | None = None
    rules: str | None = None
    rules_file: bytes | None = None
    options: Annotated[dict[str, bool], Meta(max_length=100)] = {}
    what_ifs: Annotated[list[str], Meta(max_length=100)] | None = None


class ListedRules(TypedDict):
    name: str
    options: dict[str, bool]


class ListedWhatIf(Struct):
    id: str
    name: str
    name_ja: str
    summary: str
    summary_ja: str
    chosen: bool


class ListedBattle(Struct):
    """`par_under` has the other rulesets, by id, for which it has a par."""

    id: str
    name: str
    name_ja: str
    summary: str
    summary_ja: str
    turns: int
    start: datetime
    source: Source
    rules: ListedRules
    what_ifs: list[ListedWhatIf]
    par_under: list[str]


def listed_battle(battle: Battle, id: str = "", source: Source = "shipped") -> ListedBattle:
    """`id` is the one that it is offered under, if that is not the scenario's own."""
    scenario = battle.scenario
    what_ifs = [asdict(it) | {"chosen": it.id in scenario.chosen} for it in scenario.what_ifs]
    more = {"id": id or scenario.id, "source": source, "rules": listed_rules(battle.rules)}
    lists = {"what_ifs": what_ifs, "par_under": list(map(piece_id, scenario.victory.par_under))}
    return convert(asdict(scenario) | more | lists, ListedBattle)


def listed_rules(rules: Ruleset) -> ListedRules:
    return {"name": rules.name, "options": to_builtins(rules.options)}


def checked_side(side: Side | None, opponent: str) -> Side:
    choices = [*SHIPPED, HOT_SEAT, INVITE]
    if opponent not in choices:
        raise Problem("unknown_opponent", name=brief(opponent), choices=", ".join(choices))
    if side is None and opponent != HOT_SEAT:
        raise Problem("missing", field="side")
    return side or JAPAN


def set_terms(match: Match, title: str, move_seconds: int | None) -> None:
    """What the host of a game or a campaign has asked for. Only a guest's time is limited."""
    rename(match.record, None, title)
    if match.record.mode == "network":
        match.record.move_seconds = move_seconds


def offers(request: Request) -> dict[str, Offer]:
    """It reads the disk, so call it from a thread."""
    return library_of(request).offers(local=caller(request) is None)


async def battle_text(request: Request, name: str) -> str:
    """A listed battle as one file."""
    offer = (await asyncio.to_thread(offers, request)).get(fold(name))
    if offer is None:
        raise Problem("not_found")
    return await asyncio.to_thread(plain_text, offer.packed.data, name)


def _listed(request: Request, name: str) -> bytes | str:
    """A shipped battle goes by its name, and any other as its file."""
    if fold(name) in shipped_scenarios():
        return name
    if (offer := (listed := offers(request)).get(fold(name))) is None:
        raise FileError(say("unknown_scenario", name=brief(name), hint=suggestion(name, listed)))
    return offer.packed.data


async def battle_of(request: Request, wanted: BattleWanted) -> Battle:
    scenario = wanted.scenario if wanted.scenario_file is None else wanted.scenario_file
    rules = wanted.rules if wanted.rules_file is None else wanted.rules_file
    if scenario is None:
        raise Problem("missing", field="scenario")

    def read() -> Battle:
        with speaking(language_of(request)):
            source = _listed(request, scenario) if isinstance(scenario, str) else scenario
            battle = battle_from_bytes(source, rules, wanted.options)
            if wanted.what_ifs is not None:
                battle = with_what_ifs(battle, wanted.what_ifs)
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
