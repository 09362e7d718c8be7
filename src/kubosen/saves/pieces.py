"""A save in pieces, for a database that stores every order as it comes.

A game is its battle's `fixed_part`, its latest `head`, and every `chunk` in order. Store a head
and its chunk in one transaction. Pieces are trusted: an upload goes through `file.loads`.
"""

from collections.abc import Iterable

from msgspec import MsgspecError, Raw, json

from kubosen.files.errors import FileError
from kubosen.model.battle import Battle
from kubosen.saves import parts, schema
from kubosen.saves.errors import Fault, SaveError
from kubosen.saves.migrations import Part, check_format, migrated
from kubosen.saves.schema import Chunk, Head, HistoryLengths, StoredPart
from kubosen.umpire.umpire import Umpire

_PIECE, _HEAD, _CHUNK = json.Decoder(StoredPart), json.Decoder(Head), json.Decoder(Chunk)


def fixed_part(battle: Battle) -> bytes:
    """The scenario, ruleset and map: the same bytes for every game of a battle."""
    return _wrap(parts.write_battle(battle))


def battle_in(fixed: bytes) -> Battle:
    """Or `SaveError`."""
    try:
        return parts.read_battle(_unwrap("battle", fixed))
    except (Fault, FileError, MsgspecError, UnicodeError) as fault:
        raise SaveError("impossible", why=fault) from None


def head(umpire: Umpire) -> bytes:
    """The dice key and where the game stands. It replaces the last head."""
    return _wrap(json.encode(parts.write_head(umpire)))


def mark(umpire: Umpire) -> HistoryLengths:
    """How far the history has come."""
    return parts.length(umpire.history)


def chunk(umpire: Umpire, since: HistoryLengths | None = None) -> bytes | None:
    """The history after a mark, or all of it. None if there is nothing new."""
    if since == mark(umpire):
        return None
    return _wrap(json.encode(parts.write_chunk(umpire, since or HistoryLengths())))


def assemble(fixed: bytes, latest: bytes, chunks: Iterable[bytes]) -> Umpire:
    """The game again, or `SaveError`. Games of one battle share its `Battle`."""
    try:
        return parts.read_game(
            battle_in(fixed),
            _HEAD.decode(_unwrap("head", latest)),
            (_CHUNK.decode(_unwrap("history", data)) for data in chunks),
        )
    except (Fault, MsgspecError, UnicodeError) as fault:
        raise SaveError("impossible", why=fault) from None


def _wrap(data: bytes) -> bytes:
    return json.encode(StoredPart(schema.FORMAT, Raw(data)))


def _unwrap(part: Part, data: bytes) -> bytes:
    piece = _PIECE.decode(data)
    check_format(piece.format, "")
    return migrated(part, bytes(piece.part), piece.format)
