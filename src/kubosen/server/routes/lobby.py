"""What anyone may ask: the battles on offer, the texts, the charts and the server's health."""

import asyncio
from functools import cache
from typing import Annotated, Any, Literal, TypedDict

from fastapi import Request, Response
from msgspec import Struct, to_builtins

from kubosen.bots.bot import SHIPPED
from kubosen.files.charts import Coast, chart_of
from kubosen.files.limits import MOST_BYTES as MOST_FILE_BYTES
from kubosen.files.maps import shipped_map, shipped_maps
from kubosen.files.rulesets import read_ruleset, shipped_rulesets, standard_rules
from kubosen.saves.envelope import MOST_BYTES as MOST_SAVE_BYTES
from kubosen.server.answers import answer, language_of
from kubosen.server.desk import desk_of, hall_of, seated
from kubosen.server.openapi import openapi
from kubosen.server.openings import ListedBattle, ListedRules, listed_battle, listed_rules, offers
from kubosen.server.problems import Problem
from kubosen.server.routing import Gives, Query, Router
from kubosen.server.settings import MOST_CHAT_LETTERS, MOST_LISTED
from kubosen.words.messages import languages, spoken
from kubosen.words.rulebook import rulebook_html
from kubosen.workshop.chance.recipe import MOST_SEED, USUAL_SIZE, recipe

router = Router()


class RulesNamed(Struct):
    rules: str = ""


class Limits(TypedDict):
    chat_letters: int
    file_bytes: int
    save_bytes: int
    listed_seats: int


class ChanceChoices(TypedDict):
    maps: list[str]
    sizes: list[str]
    size: str
    most_seed: int


class Lobby(TypedDict):
    scenarios: list[ListedBattle]
    rulesets: dict[str, ListedRules]
    opponents: list[str]
    options: dict[str, bool]
    languages: tuple[str, ...]
    limits: Limits
    chance: ChanceChoices
    mail: bool


class Rulebook(TypedDict):
    html: str


class Health(TypedDict):
    status: Literal["ok", "failing"]


@cache
def _rulesets() -> dict[str, ListedRules]:
    return {name: listed_rules(read_ruleset(name)) for name in shipped_rulesets()}


@router.get("/api/lobby", seat=False)
def lobby(request: Request) -> Lobby:
    limits: Limits = {
        "chat_letters": MOST_CHAT_LETTERS,
        "file_bytes": MOST_FILE_BYTES,
        "save_bytes": MOST_SAVE_BYTES,
        "listed_seats": MOST_LISTED,
    }
    return {
        "scenarios": [
            listed_battle(offer.packed.battle, name, offer.source)
            for name, offer in offers(request).items()
        ],
        "rulesets": _rulesets(),
        "opponents": list(SHIPPED),
        "options": to_builtins(standard_rules().options),
        "languages": languages(),
        "limits": limits,
        "chance": {
            "maps": list(shipped_maps()),
            "sizes": list(recipe().sizes),
            "size": USUAL_SIZE,
            "most_seed": MOST_SEED,
        },
        "mail": bool(hall_of(request).settings.notify_mail),
    }


@router.get("/api/messages/{language}", seat=False)
def messages(language: str) -> dict[str, str]:
    if language not in languages():
        raise Problem("not_found")
    return spoken(language)


@router.get("/api/charts/{name}", seat=False)
def chart(name: str) -> Coast:
    if name not in shipped_maps():
        raise Problem("not_found")
    return chart_of(shipped_map(name))


@router.get("/api/rulebook", seat=False)
async def rulebook(request: Request, query: Query[RulesNamed]) -> Rulebook:
    """With the numbers of the seat's own game if there is a seat, or else of a shipped ruleset."""
    name = query.read().rules
    if name and name not in shipped_rulesets():
        raise Problem("not_found")
    rules = read_ruleset(shipped_rulesets()[name]) if name else standard_rules()
    if "authorization" in request.headers:
        rules = (await seated(request))[0].umpire.battle.rules
    return {"html": await asyncio.to_thread(rulebook_html, rules, language_of(request))}


@router.get("/api/health", head=True, seat=False)
async def health(request: Request) -> Annotated[Response, Gives(Health)]:
    if not await desk_of(request).health.is_good():
        return answer({"status": "failing"}, 503)
    return answer({"status": "ok"})


@router.get("/api/openapi.json", seat=False)
def schema() -> dict[str, Any]:
    return openapi()
