"""The lab, for the editor: balancing a battle, comparing two, or sweeping a key."""

import asyncio
from typing import Annotated, Final, Literal, TypedDict

from fastapi import Request, Response
from msgspec import Meta

from kubosen.files.errors import FileError, speaking
from kubosen.lab.job import REPORT, Job
from kubosen.lab.telling import LabFinding, LabPar, LabTable, Teller, Told
from kubosen.lab.variants import with_value
from kubosen.model.battle import Battle
from kubosen.server.answers import language_of
from kubosen.server.desk import desk_of
from kubosen.server.guard import caller
from kubosen.server.laboratory import Run, RunState
from kubosen.server.openings import BattleWanted, battle_of
from kubosen.server.problems import Problem
from kubosen.server.routing import Body, Gives, Router
from kubosen.server.settings import MOST_NEW_GAME_BYTES, MOST_SWEPT

router = Router()

_Words = Annotated[str, Meta(max_length=200)]
_POLICY: Final = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
# A replay has scripts, so it is kept from the page's origin, where the seats are stored.
_REPLAY_POLICY: Final = (
    f"{_POLICY}; script-src 'unsafe-inline' data:; img-src data:; sandbox allow-scripts"
)


class LabWanted(BattleWanted, kw_only=True):
    """To compare, `against` is the baseline. In a sweep the first value is."""

    study: Literal["balance", "compare", "sweep"] = "balance"
    quick: bool = False
    against: BattleWanted | None = None
    key: _Words = ""
    values: Annotated[list[_Words], Meta(max_length=MOST_SWEPT)] = []  # noqa: RUF012


class LabAccess(TypedDict):
    allowed: bool


class LabRun(TypedDict):
    id: str
    state: RunState
    progress: float
    games: int
    doing: str
    findings: list[LabFinding]
    par: LabPar | None
    tables: list[LabTable]
    report: bool


def _allowed(request: Request) -> bool:
    users = desk_of(request).hall.settings.lab
    return users == "everyone" or (users == "local" and caller(request) is None)


def _shown(request: Request, run: Run) -> LabRun:
    language, news = language_of(request), run.news
    told = news.told.get(language, Told())
    doing = news.doing if run.state == "running" else run.state
    return {
        "id": run.id,
        "state": run.state,
        "progress": round(run.progress, 3),
        "games": news.games,
        "doing": Teller(language)(f"doing.{doing}", games=news.games),
        "findings": told.findings,
        "par": told.par,
        "tables": told.tables,
        "report": REPORT in run.pages,
    }


async def _job(request: Request, wanted: LabWanted) -> Job:
    battle, language = await battle_of(request, wanted), language_of(request)
    if wanted.study == "balance":
        return Job((battle,), wanted.quick, language)
    if wanted.study == "compare":
        if wanted.against is None:
            raise Problem("missing", field="against")
        return Job((await battle_of(request, wanted.against), battle), wanted.quick, language)
    if not wanted.key or len(wanted.values) < 2:
        raise Problem("bad_sweep")

    def vary() -> tuple[Battle, ...]:
        with speaking(language):
            return tuple(with_value(battle, wanted.key, value) for value in wanted.values)

    try:
        async with desk_of(request).reading:
            battles = await asyncio.to_thread(vary)
    except FileError as error:
        raise Problem("bad_file", why=error) from None
    return Job(battles, wanted.quick, language, wanted.key, tuple(wanted.values))


@router.get("/api/lab", seat=False)
async def access(request: Request) -> LabAccess:
    return {"allowed": _allowed(request)}


@router.post("/api/labs", seat=False)
async def begin(request: Request, body: Body[LabWanted]) -> LabRun:
    desk, who = desk_of(request), caller(request)
    if not _allowed(request):
        raise Problem("lab_closed")
    if who is not None:
        desk.previews.spend(who)
    job = await _job(request, await body.read(2 * MOST_NEW_GAME_BYTES))

    def charge() -> None:
        if who is not None:
            desk.lab_runs.spend(who)

    return _shown(request, desk.lab.begin(job, who, charge))


@router.get("/api/labs/{run}", seat=False)
async def look(request: Request, run: str) -> LabRun:
    return _shown(request, desk_of(request).lab.find(run))


@router.delete("/api/labs/{run}", seat=False)
async def stop(request: Request, run: str) -> LabRun:
    """It keeps what it has found so far."""
    lab = desk_of(request).lab
    lab.stop(found := lab.find(run))
    return _shown(request, found)


@router.get("/api/labs/{run}/{page}", seat=False)
async def read(
    request: Request, run: str, page: str
) -> Annotated[Response, Gives(media="text/html")]:
    """The page `report`, or a replay that it links to."""
    pages = desk_of(request).lab.find(run).pages
    if page not in pages:
        raise Problem("not_found")
    headers = {"Content-Security-Policy": _POLICY if page == REPORT else _REPLAY_POLICY}
    return Response(pages[page], headers=headers, media_type="text/html")
