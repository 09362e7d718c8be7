"""Carrying a designer's comments into a table that is written afresh."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Final

from kubosen.files.text import fold

# A line, with any strings that run on past its end, and then its comment.
_LINE: Final = re.compile(
    r'''((?:"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[^#\n])*+)'''
    r"(#[^\n]*)?\n",
    re.DOTALL,
)
_HEADER: Final = re.compile(r"\[+([\w.\- \"']+)\]+")
_KEY: Final = re.compile(r"([\w.\- \"']+)=")


def _lines(text: str, table: str) -> Iterator[tuple[str, str, str]]:
    """Each line's code, its comment, and the dotted key that it states or goes on with."""
    header = key = table
    for code, comment in _LINE.findall(f"{text.rstrip()}\n"):
        if found := _HEADER.fullmatch(code.strip()):
            header = key = f"{table}.{found[1]}"
        elif found := _KEY.match(code):
            key = f"{header}.{found[1]}"
        yield code, comment.rstrip(), re.sub(r"""[\s"']""", "", fold(key)).strip(".")


def comments_in(text: str) -> set[str]:
    return {comment for _, comment, _ in _lines(text, "") if comment}


def remarks(text: str, table: str) -> Iterator[tuple[str, str]]:
    """Each comment, after the key that it is beside or above. The text will be put in `table`."""
    waiting: list[str] = []
    for code, comment, key in _lines(text, table):
        waiting += [comment] * bool(comment)
        if code.strip():
            yield from ((key, each) for each in waiting)
            waiting = []
    yield from ((table, each) for each in waiting)


def remarked(text: str, found: Iterable[tuple[str, str]], known: Collection[str]) -> str:
    """Each remark that is not `known` goes above its key, or else at the head."""
    left: dict[str, list[str]] = {}
    written = comments_in(text)
    for key, comment in found:
        if comment not in known and comment not in written:
            left.setdefault(key, []).append(comment)
    lines = []
    for code, comment, key in _lines(text, ""):
        lines += [*(left.pop(key, ()) if code.strip() else ()), code + comment]
    strays = [f"# {key}: {each.lstrip('# ')}" for key, some in left.items() for each in some]
    return "\n".join((*strays, *lines, ""))
