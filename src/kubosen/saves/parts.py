"""An umpire taken apart into the three parts of a save, and put together again."""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from msgspec import Raw, convert, json, to_builtins

from kubosen.files.battles import checked_battle
from kubosen.model.actions import parse_action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.hexes import HexMap
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario
from kubosen.rules.dice import Dice, Spent, Throw
from kubosen.rules.table import Table
from kubosen.saves import schema
from kubosen.saves.errors import require
from kubosen.saves.forms import hex_named
from kubosen.saves.migrations import completed
from kubosen.saves.positions import read_position, write_position
from kubosen.saves.schema import Chunk, Fixed, Head, HistoryLengths
from kubosen.umpire.history import History
from kubosen.umpire.umpire import Umpire

_ANY_EVENT: Any = reduce(or_, Event.__subclasses__())
_EVENTS: Any = list[_ANY_EVENT]


@lru_cache(maxsize=32)
def write_battle(battle: Battle) -> bytes:
    parts = battle.scenario, battle.rules, battle.map
    return json.encode(Fixed(*(Raw(json.encode(part)) for part in parts)))


@lru_cache(maxsize=32)
def read_battle(data: bytes) -> Battle:
    fixed = json.decode(data, type=Fixed)
    return checked_battle(
        json.decode(fixed.scenario, type=Scenario),
        json.decode(fixed.ruleset, type=Ruleset),
        json.decode(fixed.map, type=HexMap),
    )


def length(history: History) -> HistoryLengths:
    lists = history.orders, history.throws, history.events, history.snapshots
    return HistoryLengths(*[len(items) for items in lists])


def write_head(umpire: Umpire) -> Head:
    battle, dice, snapshots = umpire.battle, umpire.table.dice, umpire.history.snapshots
    return Head(
        _write_dice(dice),
        length(umpire.history),
        write_position(battle, umpire.shown, snapshots[-1] if snapshots else None),
        tuple([str(action) for action in umpire.pending]),
        write_position(battle, umpire.table.state, umpire.shown) if umpire.pending else None,
        tuple([schema.StoredSpent(_write_dice(s.dice), s.orders, s.throws) for s in dice.earlier]),
    )


def _write_dice(dice: Dice) -> schema.StoredDice:
    script = {name: tuple(values) for name, values in dice.script.items()}
    return schema.StoredDice(dice.key.hex(), dice.fingerprint, script)


def _read_dice(stored: schema.StoredDice, earlier: tuple[Spent, ...] = ()) -> Dice:
    dice = Dice(bytes.fromhex(stored.key), stored.script, earlier)
    require(dice.fingerprint == stored.fingerprint, "fingerprint")
    return dice


def write_chunk(umpire: Umpire, since: HistoryLengths) -> Chunk:
    battle, history = umpire.battle, umpire.history
    snapshots = history.snapshots
    events = to_builtins(history.events[since.events :])
    _change_hexes(events, battle.board.numbers.__getitem__)
    return Chunk(
        [(side, str(action)) for side, action in history.orders[since.orders :]],
        [(throw.place, throw.rolls) for throw in history.throws[since.rolls :]],
        events,
        [
            write_position(battle, snapshots[n], snapshots[n - 1] if n else None)
            for n in range(since.snapshots, len(snapshots))
        ],
    )


def read_game(battle: Battle, head: Head, chunks: Iterable[Chunk]) -> Umpire:
    """Raises `Fault` or `msgspec.ValidationError`. It does not ask if the game is possible."""
    history, last = History(), None
    events: list[dict[str, Any]] = []
    for chunk in chunks:
        history.orders += [(side, parse_action(text)) for side, text in chunk.orders]
        history.throws += [Throw(place, rolls) for place, rolls in chunk.rolls]
        events += chunk.events
        for position in chunk.snapshots:
            last = read_position(battle, position, last)
            history.snapshots.append(last)
    _change_hexes(events, lambda number: hex_named(battle, number))
    history.add_events([completed(battle, event) for event in convert(events, _EVENTS)])
    require(length(history) == head.length, "length")
    require(bool(head.pending) == (head.state is not None), "pending")
    earlier = tuple([Spent(_read_dice(s.dice), s.orders, s.rolls) for s in head.earlier])
    dice = _read_dice(head.dice, earlier)
    shown = read_position(battle, head.shown, last)
    state = (read_position(battle, head.state, shown) if head.state else shown).copy()
    pending = [parse_action(text) for text in head.pending]
    return Umpire(Table(battle, state, dice), shown, pending, history)


def _change_hexes(records: Iterable[Any], change: Callable[[Any], object]) -> None:
    """Events are saved under their public names, with only their hexes rewritten."""
    for record in records:
        if not isinstance(record, dict):
            continue
        if "hex" in record:
            record["hex"] = change(record["hex"])
        if "origin" in record:
            record["origin"] = change(record["origin"])
        if isinstance(record.get("markers"), list | tuple):
            _change_hexes(record["markers"], change)
