"""Telling a save from anything else, before any of it is believed."""

import codecs
import re
from typing import Any, Final

from msgspec import DecodeError, Struct, ValidationError, json

from kubosen.saves.errors import SaveError
from kubosen.saves.migrations import check_format

MOST_BYTES: Final = 20_000_000
MOST_DEPTH: Final = 40
MOST_RECORDS: Final = 3_000_000  # lists and objects, and pieces over all the snapshots

_OPENING: Final = b'{"kubosen":"save"'
_SIGNATURE: Final = re.compile(rb'"kubosen"\s*:\s*"save"')
_NOT_STRUCTURE: Final = bytes(set(range(256)) - set(b'[]{}"'))
_SQUARE: Final = bytes.maketrans(b"{}", b"[]")


class _Label(Struct):
    kubosen: Any = None
    format: Any = None


def opened(data: bytes, file: object) -> bytes:
    """The JSON of a whole save in a known format, or `SaveError`."""
    if len(data) > MOST_BYTES:
        raise SaveError("too_large", file, most=MOST_BYTES)
    # Editors add a byte-order mark, and a crash can leave a file padded with zeros.
    data = data.removeprefix(codecs.BOM_UTF8).rstrip(b"\0").strip()
    if _OPENING.startswith(data):
        raise SaveError("cut_short", file)
    if not data.startswith(b"{") or not _SIGNATURE.search(data):
        raise SaveError("not_a_save", file)
    brackets = _brackets(data)
    if _too_deep(brackets):
        raise SaveError("too_deep", file, most=MOST_DEPTH)
    if brackets.count(b"[") > MOST_RECORDS:
        raise SaveError("too_many", file, most=MOST_RECORDS)
    try:
        label = json.decode(data, type=_Label)
    except (DecodeError, ValidationError, UnicodeError) as error:
        # A file that ends inside a number is called malformed, not truncated.
        unclosed = brackets.count(b"[") > brackets.count(b"]") and not data.endswith(b"}")
        if unclosed or "truncated" in str(error):
            raise SaveError("cut_short", file) from None
        raise SaveError("impossible", file, why=error) from None
    if label.kubosen != "save" or type(label.format) is not int:
        raise SaveError("not_a_save", file)
    check_format(label.format, file)
    return data


def _brackets(data: bytes) -> bytes:
    """The brackets outside strings, all made square."""
    bare = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_SQUARE, _NOT_STRUCTURE)
    return b"".join(bare.replace(b'""', b"").split(b'"')[::2])


def _too_deep(brackets: bytes) -> bool:
    brackets += b"]" * min(MOST_DEPTH, brackets.count(b"[") - brackets.count(b"]"))
    for _ in range(MOST_DEPTH):
        brackets = brackets.replace(b"[]", b"")  # takes off the innermost level
    return b"[" in brackets
