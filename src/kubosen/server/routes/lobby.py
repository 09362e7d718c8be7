"""What anyone may ask: the battles on offer, the texts, the charts and the server's health."""

import asyncio
from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response
from msgspec import to_builtins

from kubosen.bots.bot import SHIPPED
from kubosen.files.battles import chart_path, read_battle, shipped_scenarios
from kubosen.files.limits import MOST_BYTES as MOST_FILE_BYTES
from kubosen.files.rulesets import standard_rules
from kubosen.saves.envelope import MOST_BYTES as MOST_SAVE_BYTES
from kubosen.server import store
from kubosen.server.answers import answer, language_of
from kubosen.server.problems import Problem
from kubosen.server.routes.desk import hall_of, seated
from kubosen.server.settings import MOST_CHAT_LETTERS, MOST_LISTED
from kubosen.words.messages import languages, spoken
from kubosen.words.rulebook import rulebook_html

router = APIRouter()

_LISTED = ("id", "name", "name_ja", "summary", "summary_ja", "turns", "start")


@cache
def _scenarios() -> list[dict[str, Any]]:
    scenarios = [read_battle(name).scenario for name in shipped_scenarios()]
    return [{key: getattr(scenario, key) for key in _LISTED} for scenario in scenarios]


@router.get("/api/lobby")
def lobby() -> Response:
    limits = {
        "chat_letters": MOST_CHAT_LETTERS,
        "file_bytes": MOST_FILE_BYTES,
        "save_bytes": MOST_SAVE_BYTES,
        "listed_seats": MOST_LISTED,
    }
    return answer(
        {
            "scenarios": _scenarios(),
            "opponents": list(SHIPPED),
            "options": to_builtins(standard_rules().options),
            "languages": languages(),
            "limits": limits,
        }
    )


@router.get("/api/messages/{language}")
def messages(language: str) -> Response:
    if language not in languages():
        raise Problem("not_found")
    return answer(spoken(language))


@router.get("/api/charts/{name}")
def chart(name: str) -> Response:
    path = chart_path(name)
    if path is None or not path.is_file():
        raise Problem("not_found")
    return Response(path.read_bytes(), media_type="application/json")


@router.get("/api/rulebook")
async def rulebook(request: Request) -> Response:
    """With the numbers of the seat's own game, if there is a seat."""
    rules = standard_rules()
    if "authorization" in request.headers:
        rules = (await seated(request))[0].umpire.battle.rules
    return answer({"html": await asyncio.to_thread(rulebook_html, rules, language_of(request))})


@router.api_route("/api/health", methods=["GET", "HEAD"])
async def health(request: Request) -> Response:
    database = hall_of(request).database
    try:
        await store.probe(database)
    except Problem:
        return answer({"status": "failing"}, 503)
    return answer({"status": "ok"})
