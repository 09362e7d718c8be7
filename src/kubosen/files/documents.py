"""TOML as people type it."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from msgspec import Struct

from kubosen.files.errors import Mistakes, brief, nearest, refusal, say
from kubosen.files.limits import MOST_BYTES
from kubosen.files.text import decode_text, fold, read_bytes, within

FORMAT = 2

Document = dict[str, Any]

# Strings and comments match to their end or the line's, so that no input makes this backtrack.
_PIECES = re.compile(
    r'''(?P<kept>"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|\#.*)"""
    r"|[“”＂](?P<curly>[^“”＂\"\n]*+)[“”＂\"]"
    r"|(?P<remark>＃.*)"
    r"|(?P<truth>\b(?i:true|false)\b)"
    r"|[^\x00-\x7f]"
)
# tomllib takes quadratic time and memory over the dots of one key.
_DEEP_KEY = re.compile(r"\.(?:[^.\n=,]*+\.){30}")


def read_document(path: Path) -> Document:
    return parse(read_bytes(path, MOST_BYTES), path)


def plain_text(data: bytes, file: object) -> str:
    """The file as any reader of TOML would take it, with its comments."""
    return _PIECES.sub(_plain, decode_text(within(MOST_BYTES, data, file), file))


def parse(data: bytes, file: object) -> Document:
    """A file's tables. One from a later version is refused whole, as its keys may all differ."""
    text = decode_text(within(MOST_BYTES, data, file), file)
    plain = _PIECES.sub(_plain, text)
    if _DEEP_KEY.search(_PIECES.sub("", plain)):
        raise refusal(file, "too_deep")
    try:
        document = tomllib.loads(plain)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else text.strip().rpartition("\n")[2]
        raise refusal(file, "syntax", cause=error, line=brief(line.strip())) from None
    except (RecursionError, ValueError):
        raise refusal(file, "too_deep") from None
    version = stated(document, "format")
    if isinstance(version, int) and FORMAT < version < 1 << 32:
        raise refusal(file, "later_format", format=version, known=FORMAT)
    return document


def stated(document: Document, name: str) -> Any:
    """The value of a key in any letter case, or None."""
    return next((value for key, value in document.items() if fold(key) == name), None)


def without(
    document: Document, name: str, model: type[Struct], mistakes: Mistakes
) -> tuple[Document, Any]:
    """Take out a key that a file has and its model has not: the rest, and the key's value."""
    rest: Document = {}
    values: list[Any] = []
    for key, value in document.items():
        if fold(key) in model.__struct_fields__ or (
            nearest(key, (name, *model.__struct_fields__)) != name and fold(key) != name
        ):
            rest[key] = value
            continue
        if fold(key) != name:
            mistakes.add((key,), "unknown_key", hint=say("did_you_mean", word=name))
        elif values:
            mistakes.add((key,), "key_twice", name=name)
        values.append(value)
    return rest, values[0] if values else None


def _plain(piece: re.Match[str]) -> str:
    """Outside strings, turn what a Japanese keyboard or a word processor gives into ASCII."""
    match piece.lastgroup:
        case "kept":
            return piece[0]
        case "curly":
            return f'"{piece["curly"]}"'
        case "remark":
            return f"#{piece[0][1:]}"
        case "truth":
            return piece[0].lower()
    return "-" if piece[0] == "−" else unicodedata.normalize("NFKC", piece[0])
