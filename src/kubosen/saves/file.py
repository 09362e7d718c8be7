"""A save as one JSON file."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from msgspec import MsgspecError, Raw, json

from kubosen.files.errors import FileError
from kubosen.files.text import read_bytes
from kubosen.model.battle import Battle
from kubosen.model.terms import Side
from kubosen.saves import parts, schema
from kubosen.saves.atomic import write_atomically
from kubosen.saves.check_history import check_game
from kubosen.saves.envelope import MOST_BYTES, MOST_RECORDS, opened
from kubosen.saves.errors import Fault, SaveError
from kubosen.saves.migrations import migrated
from kubosen.saves.schema import Chunk, Head, HistoryLengths, Save
from kubosen.umpire.umpire import Umpire

HUMAN = "human"
_LONGEST = 300  # letters of a reason, which may quote the file


class Saved(NamedTuple):
    """A game, and who played each side: a bot's name or "human". The names are not checked."""

    umpire: Umpire
    players: dict[Side, str]


def dumps(umpire: Umpire, players: Mapping[Side, str] | None = None) -> bytes:
    """The whole game, with both sides' secrets and the dice key."""
    battle = parts.write_battle(umpire.battle)
    head = json.encode(parts.write_head(umpire))
    history = json.encode(parts.write_chunk(umpire, HistoryLengths()))
    save = Save("save", schema.FORMAT, Raw(battle), Raw(head), Raw(history), dict(players or {}))
    return json.encode(save)


def loads(data: bytes, file: object = "") -> Saved:
    """The game in a save from anywhere, or `SaveError`, whose message begins with `file`."""
    data = opened(data, file)
    try:
        save = json.decode(data, type=Save)
        battle = parts.read_battle(migrated("battle", bytes(save.battle), save.format))
        head = json.decode(migrated("head", bytes(save.head), save.format), type=Head)
        history = json.decode(migrated("history", bytes(save.history), save.format), type=Chunk)
        if _records(battle, len(history.snapshots)) <= MOST_RECORDS:
            umpire = parts.read_game(battle, head, [history])
            check_game(umpire)
            return Saved(umpire, save.players)
    except Fault as fault:
        raise SaveError("impossible", file, why=fault) from None
    except (FileError, MsgspecError, UnicodeError) as fault:
        raise SaveError("impossible", file, why=str(fault).split("\n")[0][:_LONGEST]) from None
    raise SaveError("too_many", file, most=MOST_RECORDS)


def _records(battle: Battle, snapshots: int) -> int:
    """A snapshot that is a few bytes in the file is every piece in memory."""
    markers = sum(len(labels) for labels in battle.labels.values())
    return snapshots * (len(battle.ships) + len(battle.units) + len(battle.bases) + markers)


def write_save(
    path: str | PathLike[str], umpire: Umpire, players: Mapping[Side, str] | None = None
) -> None:
    # A file beyond the limits must not replace one that opens.
    write_atomically(Path(path), opened(dumps(umpire, players), path))


def read_save(path: str | PathLike[str]) -> Saved:
    return loads(read_bytes(Path(path), MOST_BYTES), path)
