"""What a message says: the battle, the turn and the step, which both sides know."""

from typing import Final, Literal

from kubosen.model.terms import Side
from kubosen.server.match import Match
from kubosen.server.notify.addresses import Address, stop_token
from kubosen.server.notify.services import Service
from kubosen.words.messages import say

Kind = Literal["hello", "move", "over"]

# The enemy may have written the battle's name, and chat services read these as mentions or links.
_HARMLESS: Final = str.maketrans("@<>[]`:", "＠＜＞［］｀：")
_MOST_NAME_LETTERS: Final = 80


def _plain(name: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(printable.split())[:_MOST_NAME_LETTERS].translate(_HARMLESS)


def compose(
    match: Match, side: Side, service: Service, address: Address, kind: Kind
) -> tuple[str, str]:
    """The title and the body."""
    language, listing = address.language, match.record.listing
    if address.code:
        # It may be a stranger's address, so nothing that a player wrote goes in it.
        title = say("letter.confirm.title", language)
        return title, say("letter.confirm.body", language, code=address.code)
    details = {
        "battle": _plain((language == "ja" and listing.name_ja) or listing.name),
        "turn": listing.turn,
        "turns": listing.turns,
        "step": say(f"page.step.{match.umpire.view(side).step}", language),
        "link": f"{address.site}/#game={match.id}",
    }
    body = say(f"letter.{kind}.body", language, **details)
    if service == "mail":
        link = f"{address.site}/#stop={stop_token(match, side, address)}"
        body += "\n\n" + say("letter.stop", language, link=link)
    return say(f"letter.{kind}.title", language, **details), body
