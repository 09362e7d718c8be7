"""What a message says: only what both sides know, unless a key has been asked for."""

from datetime import UTC, datetime
from typing import Final, Literal, get_args

from kubosen.model.terms import Side
from kubosen.server.match import Match
from kubosen.server.notify.addresses import Address, stop_token
from kubosen.server.notify.services import Service
from kubosen.server.titles import one_line, title_of
from kubosen.server.waits import pause_of, wait_of
from kubosen.words.messages import local, say

CampaignKind = Literal["plan", "plan_reminder", "plan_late", "verdict"]
Kind = Literal["hello", "move", "over", "chat", "rematch", "reminder", "late", "key", CampaignKind]

# The enemy may have written the battle's name, and chat services read these as mentions or links.
_HARMLESS: Final = str.maketrans("@<>[]`:", "＠＜＞［］｀：")
_MOST_NAME_LETTERS: Final = 80


def _plain(name: str) -> str:
    return one_line(name)[:_MOST_NAME_LETTERS].translate(_HARMLESS)


def compose(
    match: Match, side: Side, service: Service, address: Address, kind: Kind, key: str = ""
) -> tuple[str, str]:
    """The title and the body."""
    language, listing = address.language, match.record.listing
    if address.code:
        # It may be a stranger's address, so nothing that a player wrote goes in it.
        title = say("letter.confirm.title", language)
        return title, say("letter.confirm.body", language, code=address.code)
    wait = wait_of(match.record) or pause_of(match.record)
    whole = match.record.chapter if kind in get_args(CampaignKind) else None
    place = f"key={key}" if key else f"{'campaign' if whole else 'game'}={match.id}"
    deadline = wait and wait.deadline
    details = {
        "game": _plain(title_of(match.record, match.id, side, language)),
        "deadline": deadline and f"{datetime.fromtimestamp(deadline, UTC):%Y-%m-%d %H:%M} UTC",
        "battle": _plain(local(whole or listing, language)),
        "turn": listing.turn,
        "turns": listing.turns,
        "step": say(f"page.step.{match.umpire.view(side).step}", language),
        "link": f"{address.site}/#{place}",
    }
    body = say(f"letter.{kind}.body", language, **details)
    if deadline and kind in ("move", "reminder"):
        body += "\n\n" + say("letter.deadline", language, **details)
    if service == "mail":
        link = f"{address.site}/#stop={stop_token(match, side, address)}"
        body += "\n\n" + say("letter.stop", language, link=link)
    return say(f"letter.{kind}.title", language, **details), body
