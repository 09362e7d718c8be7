"""The baseline of server.py: FastAPI with one SQLite commit an order, and no game.

It runs under the same uvicorn and SQLite settings as Kubosen. It commits on the event loop, with
no thread to hand over to, and its streams stay silent.
"""

import asyncio
import gc
import sqlite3
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI, Request, Response
from sse_starlette import EventSourceResponse

from kubosen.server.http import http_server
from kubosen.server.launch import listen

ANSWER = b'{"version":0}'

app = FastAPI()
database = sqlite3.connect(Path(sys.argv[1]) / "bare.sqlite3")
database.execute("PRAGMA journal_mode = WAL")
database.execute("PRAGMA synchronous = FULL")
database.execute("CREATE TABLE orders (body BLOB)")


@app.post("/api/actions")
async def order(request: Request) -> Response:
    database.execute("INSERT INTO orders VALUES (?)", (await request.body(),))
    database.commit()
    return Response(ANSWER)


@app.get("/api/view")
async def view() -> Response:
    return Response(ANSWER)


@app.get("/api/stream")
async def stream() -> Response:
    async def silence() -> AsyncIterator[str]:
        yield ANSWER.decode()
        await asyncio.Event().wait()

    return EventSourceResponse(silence())


with listen("127.0.0.1", 0, insist=True) as listener:
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    gc.freeze()
    http_server(app).run([listener])
