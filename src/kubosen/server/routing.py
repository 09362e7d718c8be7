"""A route is a function whose annotations say what it takes and gives.

    @router.post("/api/seen")
    async def seen(request: Request, body: Body[Seen]) -> SeenSoFar: ...

Besides `request` and `body` it may take `query: Query[...]`, and each `{name}` of its path. What
it returns is sent as JSON. To make its own response it returns `Annotated[Response, Gives(...)]`.
"""

import asyncio
from collections.abc import Callable
from functools import cache
from importlib import import_module
from inspect import iscoroutinefunction
from pkgutil import iter_modules
from typing import Any, Final, Generic, TypedDict, TypeVar, get_args

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from kubosen.server.answers import answer, read_bytes, read_json, read_query
from kubosen.server.settings import MOST_REQUEST_BYTES

T = TypeVar("T")
Handler = TypeVar("Handler", bound=Callable[..., object])

JSON: Final = "application/json"


class Nothing(TypedDict):
    pass


class Gives(Struct, frozen=True):
    """What a response made by hand holds. With no shape it is a file."""

    shape: Any = None
    media: str = JSON


class _Unread(Generic[T]):
    """Read when the route asks, so that it can first refuse a caller with no seat."""

    def __init__(self, request: Request, shape: type[T]) -> None:
        self._request, self._shape = request, shape


class Body(_Unread[T]):
    """JSON, or as `Body[bytes]` a file."""

    async def read(self, most: int = MOST_REQUEST_BYTES) -> T:
        if self._shape is bytes:
            data: Any = await read_bytes(self._request, most)
            return data  # type: ignore[no-any-return]
        return await read_json(self._request, self._shape, most)


class Query(_Unread[T]):
    def read(self) -> T:
        return read_query(self._request, self._shape)


class Endpoint:
    def __init__(self, methods: set[str], path: str, seat: bool, handler: Callable[..., Any]):
        self.methods, self.path, self.seat, self.handler = methods, path, seat, handler
        hints = handler.__annotations__
        self.body, self.query = (
            get_args(hints[name])[0] if name in hints else None for name in ("body", "query")
        )
        gives = hints["return"]
        by_hand = [note for note in get_args(gives) if isinstance(note, Gives)]
        if gives is Response:
            raise TypeError(f"{path} must say what it gives: Annotated[Response, Gives(...)]")
        self.gives = by_hand[0] if by_hand else Gives(gives)

    async def respond(self, request: Request) -> Response:
        given = dict(request.path_params)
        if "request" in self.handler.__annotations__:
            given["request"] = request
        if self.body:
            given["body"] = Body(request, self.body)
        if self.query:
            given["query"] = Query(request, self.query)
        if iscoroutinefunction(self.handler):
            told = await self.handler(**given)
        else:
            told = await asyncio.to_thread(self.handler, **given)
        return told if isinstance(told, Response) else answer(told)


class Router:
    """One topic's routes. `seat=False` tells the schema that a route needs no seat."""

    def __init__(self) -> None:
        self.routes: list[Endpoint] = []

    def get(
        self, path: str, *, seat: bool = True, head: bool = False
    ) -> Callable[[Handler], Handler]:
        return self._adding({"GET", "HEAD"} if head else {"GET"}, path, seat)

    def post(self, path: str, *, seat: bool = True) -> Callable[[Handler], Handler]:
        return self._adding({"POST"}, path, seat)

    def delete(self, path: str, *, seat: bool = True) -> Callable[[Handler], Handler]:
        return self._adding({"DELETE"}, path, seat)

    def _adding(self, methods: set[str], path: str, seat: bool) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.routes.append(Endpoint(methods, path, seat, handler))
            return handler

        return add


@cache
def all_routes() -> tuple[Endpoint, ...]:
    """Those of the `router` in each module of `routes/`."""
    package = import_module("kubosen.server.routes")
    topics = [f"{package.__name__}.{found.name}" for found in iter_modules(package.__path__)]
    return tuple(route for name in topics for route in import_module(name).router.routes)
