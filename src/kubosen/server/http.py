"""How uvicorn is run."""

from typing import Final, Literal

import uvicorn
from starlette.types import ASGIApp

_SHUTDOWN_SECONDS: Final = 3
_IDLE_SECONDS: Final = 130  # longer than a proxy keeps a connection, so that it closes first


def http_server(app: ASGIApp, lifespan: Literal["on", "off"] = "on") -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        access_log=False,  # a path can hold an invitation
        log_config=None,
        log_level="warning",
        server_header=False,
        lifespan=lifespan,
        ws="none",
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)
