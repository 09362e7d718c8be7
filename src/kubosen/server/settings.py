"""What the host chooses, and the limits that every server keeps."""

from pathlib import Path
from typing import Final, Literal

from msgspec import Struct

MOST_REQUEST_BYTES: Final = 64_000
MOST_NEW_GAME_BYTES: Final = 3_000_000  # a scenario and a ruleset, in base64
MOST_ORDERS: Final = 1000  # in one request
MOST_ORDER_LETTERS: Final = 2000
MOST_LISTED: Final = 200  # seats in one request for a list of games
MOST_CHAT_LETTERS: Final = 500
MOST_CHAT_LINES: Final = 1000  # from one side in one game
MOST_STREAMS: Final = 10  # for one side of one game
MOST_DEVICES: Final = 50  # for one side of one game
MOST_REPLAYED: Final = 2_000_000  # ships and air units, times phases
MOST_SWEPT: Final = 6  # values in one sweep
REPLAYS_AT_ONCE: Final = 2
CARRY_SECONDS: Final = 3600
BODY_SECONDS: Final = 60  # for a request to arrive


class Settings(Struct, frozen=True, kw_only=True):
    data: Path
    battles: Path | None = None  # a folder of them, offered to everyone
    host: str = "127.0.0.1"
    public_url: str = ""  # the address that players use behind a proxy, with no last slash
    most_games: int = 100_000
    # For each address but this computer's own.
    new_games_per_hour: int = 60
    requests_per_minute: int = 1200
    # For each side of a game.
    chat_per_minute: int = 20
    # Notifications. None is allowed unless the host names it.
    notify_mail: str = ""  # an Apprise URL of a mail server
    notify_webhooks: tuple[str, ...] = ()  # what a player's webhook must begin with
    notify_after: float = 120  # seconds, so that live play sends nothing
    think_seconds: float = 30  # for one answer of a bot or the staff
    paced: bool = True  # whether the computer keeps to the times of `pace.py`
    most_reviewed: int = 400  # of a player's steps, in the search for his costliest
    workers: int = 0  # that may think at once for people, and for each bot. 0 is one to a core
    lab: Literal["local", "everyone", "nobody"] = "local"  # who may use it
    games_in_memory: int = 256
    bytes_in_memory: int = 200_000_000  # of those games
