"""The application: the routes and the page, behind the guard."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Final

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from kubosen.server.answers import refusal
from kubosen.server.computer import Computer
from kubosen.server.desk import Desk
from kubosen.server.guard import Guard
from kubosen.server.hall import Hall
from kubosen.server.laboratory import Laboratory
from kubosen.server.library import Library
from kubosen.server.pace import Pace
from kubosen.server.problems import Problem
from kubosen.server.routing import all_routes
from kubosen.server.watch import Watch
from kubosen.server.workers import Think, Workers, usual_workers

WEB: Final = Path(__file__).parent.parent / "web"
# Windows takes these from its registry, where they are often wrong.
_TYPES: Final = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Problem):
        return refusal(request, error)
    assert isinstance(error, HTTPException)
    code = "bad_method" if error.status_code == 405 else "not_found"
    response = refusal(request, Problem(code, method=request.method))
    response.headers.update(error.headers or {})
    return response


def create_app(hall: Hall, think: Think | None = None) -> FastAPI:
    """`think` stands in for the worker processes."""
    size = hall.settings.workers or usual_workers()
    workers = Workers(size)
    lab = Laboratory(size, hall.fault)
    desk = Desk(hall, lab.after(think or workers), lab)
    pace = Pace(desk.think, hall.settings, size)
    hall.deputies += [Computer(desk.think, pace), Watch(desk.think, pace)]
    hall.on_change.append(desk.postman.notice)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        await hall.open()
        desk.postman.open()
        try:
            yield
        finally:
            await lab.close()
            await hall.close()
            await desk.reviewer.close()
            await workers.close()
            await desk.health.close()
            await desk.postman.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.state.desk = desk
    app.state.library = Library(hall.settings)
    app.add_middleware(Guard, settings=hall.settings)
    app.add_exception_handler(Problem, _refuse)
    app.add_exception_handler(HTTPException, _refuse)
    for route in all_routes():
        respond = lab.after(route.respond) if route.seat else route.respond
        app.add_api_route(route.path, respond, methods=sorted(route.methods))

    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    files = StaticFiles(directory=WEB)
    app.mount("/web", files)

    @app.api_route("/", methods=["GET", "HEAD"])
    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    return app
