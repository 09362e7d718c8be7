"""Reading a request's body and language, and answering in JSON."""

import asyncio
import re
from codecs import BOM_UTF8
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from kubosen.server.problems import Problem
from kubosen.server.settings import BODY_SECONDS, MOST_REQUEST_BYTES
from kubosen.words.messages import DEFAULT_LANGUAGE, languages

T = TypeVar("T")

_WISH = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=(\d(?:\.\d{0,3})?))?\s*", re.ASCII)


def language_of(request: Request) -> str:
    best, liking = DEFAULT_LANGUAGE, 0.0
    for wish in request.headers.get("accept-language", "")[:200].lower().split(","):
        if (found := _WISH.fullmatch(wish)) and found[1] in languages():
            weight = float(found[2] or 1)
            if weight > liking:
                best, liking = found[1], weight
    return best


def answer(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def refusal(request: Request, problem: Problem) -> Response:
    response = answer(problem.to_dict(language_of(request)), problem.status)
    if problem.code == "no_seat":
        response.headers["WWW-Authenticate"] = "Bearer"
    if problem.status == 429 and "seconds" in problem.details:
        response.headers["Retry-After"] = str(problem.details["seconds"])
    return response


async def read_bytes(request: Request, most: int) -> bytes:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > most:
        raise Problem("too_large", most=most)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for part in request.stream():
                body += part
                if len(body) > most:
                    raise Problem("too_large", most=most)
    except (TimeoutError, ClientDisconnect):
        raise Problem("too_slow") from None
    return bytes(body)


async def read_json(request: Request, shape: type[T], most: int = MOST_REQUEST_BYTES) -> T:
    body = await read_bytes(request, most)
    try:
        return msgspec.json.decode(body.removeprefix(BOM_UTF8) or b"{}", type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Problem("bad_request", why=str(error)[:200]) from None


def read_query(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query_params), shape, strict=False)
    except msgspec.ValidationError as error:
        raise Problem("bad_request", why=str(error)[:200]) from None
