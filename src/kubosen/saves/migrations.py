"""Bringing the parts of an older save up to the present format."""

from collections.abc import Callable
from typing import Any, Final, Literal

from msgspec import json

from kubosen.saves import schema
from kubosen.saves.errors import SaveError

Part = Literal["battle", "head", "history"]
Step = Callable[[Any], Any]

# `STEPS[n][part]` takes a part of format n, as plain data, and returns it in format n + 1.
# Parts migrate one by one, so a database can hold old chunks under a new head.
STEPS: Final[dict[int, dict[Part, Step]]] = {
    1: {},  # format 2 only adds fields with defaults, and kinds of event
}


def check_format(version: int, file: object) -> None:
    if version > schema.FORMAT:
        raise SaveError("newer", file, format=version, known=schema.FORMAT)
    if version < 1:
        raise SaveError("not_a_save", file)


def migrated(part: Part, data: bytes, version: int) -> bytes:
    for old in range(version, schema.FORMAT):
        if step := STEPS[old].get(part):
            data = json.encode(step(json.decode(data)))
    return data
