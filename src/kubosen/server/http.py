"""How uvicorn is run."""

from typing import Final

import uvicorn
from starlette.types import ASGIApp

_SHUTDOWN_SECONDS: Final = 3


def http_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        access_log=False,  # a path can hold an invitation
        log_config=None,
        log_level="warning",
        server_header=False,
        lifespan="on",
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)
