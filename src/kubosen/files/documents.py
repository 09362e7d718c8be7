"""TOML as people type it."""

import re
import tomllib
import unicodedata
from typing import Any

from kubosen.files.errors import brief, refusal
from kubosen.files.limits import MOST_BYTES
from kubosen.files.text import decode_text, fold, within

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
    version = next((value for key, value in document.items() if fold(key) == "format"), FORMAT)
    if isinstance(version, int) and FORMAT < version < 1 << 32:
        raise refusal(file, "later_format", format=version, known=FORMAT)
    return document


def _plain(piece: re.Match[str]) -> str:
    """Outside strings, turn what a Japanese keyboard or a word processor gives into ASCII."""
    match piece.lastgroup:
        case "kept":
            return piece[0]
        case "curly":
            return f'"{piece["curly"]}"'
        case "remark":
            return ""
        case "truth":
            return piece[0].lower()
    return "-" if piece[0] == "−" else unicodedata.normalize("NFKC", piece[0])
