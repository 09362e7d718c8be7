"""What of a file's layout tomlkit would spoil, set aside while it edits.

It gives the comment above a header to the table before, so that adding or removing a table would
part a comment from what it describes. And it is slow over a map, which the editor never changes.
"""

import re
import tomllib
from typing import Final

_NAME: Final = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_HEADER: Final = rf"[ \t]*+\[\[?+ *+{_NAME}(?: *+\. *+{_NAME})*+ *+\]\]?+"
# Strings are matched so as to be passed over, since their lines may look like anything.
_PIECES: Final = re.compile(
    rf"^(?P<above>(?:[ \t]*+(?:#.*+)?+\n)*+)(?P<header>{_HEADER})(?P<beside>[ \t]*+(?:#.*+)?+)$"
    r"|^(?:[ \t]*+(?:#.*+)?+\n)++"
    r'''|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*+""",
    re.MULTILINE,
)
_TICKET: Final = re.compile(r" #kept (\d+)")


class Layout:
    """`bare` is the text to edit, and `dressed` puts the rest back."""

    def __init__(self, text: str) -> None:
        head, self._map = without_map(text)
        self._kept: list[tuple[str, str]] = []
        self.bare = _PIECES.sub(self._lift, head if head.endswith("\n") else f"{head}\n")

    def dressed(self, bare: str) -> str:
        text = _PIECES.sub(self._restore, bare)
        return text + self._map

    def _lift(self, piece: re.Match[str]) -> str:
        if not piece["header"]:
            return piece[0]
        self._kept.append((piece["above"], piece["beside"]))
        return f"{piece['header']} #kept {len(self._kept) - 1}"

    def _restore(self, piece: re.Match[str]) -> str:
        if not piece["header"]:
            return piece[0]
        ticket = _TICKET.fullmatch(piece["beside"])
        above, beside = self._kept[int(ticket[1])] if ticket else ("\n", "")
        remarks = piece["above"] if piece["above"].strip() else ""
        return remarks + above + piece["header"] + beside


def without_map(text: str) -> tuple[str, str]:
    """The text before a `[map]` that ends the file, and from there on."""
    for piece in _PIECES.finditer(text):
        if piece["header"] == "[map]":
            tail = text[piece.start() :]
            if tomllib.loads(tail).keys() == {"map"}:
                return text[: piece.start()], tail
            break
    return text, ""
