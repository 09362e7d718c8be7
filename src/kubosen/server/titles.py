"""What a game is called, so that two of one battle can be told apart."""

import re
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, Final, TypedDict

from msgspec import Meta

from kubosen.model.terms import SIDES, Side
from kubosen.server.match import Record
from kubosen.words.messages import say

MOST_LETTERS: Final = 60

Title = Annotated[str, Meta(max_length=MOST_LETTERS)]


def one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


class Titled(TypedDict):
    title: str
    title_ja: str


@lru_cache(maxsize=1024)
def _code_name(game: str, language: str) -> str:
    first, second = (say(f"code_name.{part}", language).split() for part in ("first", "second"))
    lots = sha256(game.encode()).digest()
    words = {"first": first[lots[0] % len(first)], "second": second[lots[1] % len(second)]}
    return say("code_name.whole", language, **words)


def title_of(record: Record, game: str, side: Side | None, language: str) -> str:
    """The player's own name for it, or else a code name that comes from its id."""
    game = record.chapter.games[0] if record.chapter else game
    return record.players[side or SIDES[0]].title or _code_name(game, language)


def titled(record: Record, game: str, side: Side | None) -> Titled:
    return {
        "title": title_of(record, game, side, "en"),
        "title_ja": title_of(record, game, side, "ja"),
    }


def rename(record: Record, side: Side | None, title: str) -> None:
    """For one side alone, or with None for both. An empty title brings back the code name."""
    for each in (side,) if side else SIDES:
        record.players[each].title = one_line(title)


def next_title(title: str) -> str:
    """For a rematch: "Cup" is followed by "Cup (2)", and that by "Cup (3)"."""
    numbered = re.fullmatch(r"(.*) \((\d{1,6})\)", title)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (title, 1)
    ending = f" ({number + 1})"
    return title and stem[: MOST_LETTERS - len(ending)] + ending
