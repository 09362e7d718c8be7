"""A state as its changes from the one before, and back again."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec import UNSET, Struct, convert
from msgspec.structs import asdict, replace

from kubosen.model import state as engine
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex
from kubosen.model.state import Force, State
from kubosen.model.terms import JAPAN, SIDES, US, Side
from kubosen.saves import schema
from kubosen.saves.errors import Fault, require

S = TypeVar("S", bound=Struct)

_HEX_FIELDS: dict[type, str] = {
    **dict.fromkeys((engine.Marker, schema.Marker), "hex"),
    **dict.fromkeys((engine.Ship, schema.Ship), "wreck"),
    **dict.fromkeys((engine.Strike, schema.Strike), "origin"),
}
_LISTS: dict[str, tuple[type[Struct], type[Struct]]] = {
    "spares": (engine.Spare, schema.Spare),
    "strikes": (engine.Strike, schema.Strike),
    "searches": (engine.Search, schema.Search),
}
_SETS = ("acted", "ordered")
_PLAIN = ("lost_dummies", "chits", "landed", "shot_down", "written_off", "station_points")
_NOTHING = {side: Force(side, {}, {}, {}, {}) for side in SIDES}


def hex_named(battle: Battle, number: object) -> Hex:
    if not isinstance(number, str) or number not in battle.board.hexes:
        raise Fault("no_hex", number)
    return battle.board.hexes[number]


def write_position(battle: Battle, state: State, last: State | None) -> schema.Position:
    old = last.forces if last else _NOTHING
    japan, us = (_write_force(battle, state.forces[side], old[side]) for side in SIDES)
    result = convert(state.result, schema.Result, from_attributes=True) if state.result else None
    when = state.turn, state.phase, state.step, state.to_move
    return schema.Position(*when, japan, us, state.night, state.first, result)


def read_position(battle: Battle, saved: schema.Position, last: State | None) -> State:
    """The state shares what is unchanged with the last, so copy it before playing on it."""
    old = last.forces if last else _NOTHING
    forces: dict[Side, Force] = {
        JAPAN: _read_force(battle, saved.japan, old[JAPAN]),
        US: _read_force(battle, saved.us, old[US]),
    }
    result = convert(saved.result, engine.Result, from_attributes=True) if saved.result else None
    when = saved.turn, saved.phase, saved.step, saved.to_move
    return State(forces, saved.night, *when, saved.first, result)


def _write(battle: Battle, record: Struct, kind: type[S]) -> S:
    fields = asdict(record)
    if (name := _HEX_FIELDS.get(kind)) and fields[name] is not None:
        fields[name] = battle.board.numbers[fields[name]]
    return kind(**fields)


def _read(battle: Battle, record: Struct, kind: type[S]) -> S:
    fields = asdict(record)
    if (name := _HEX_FIELDS.get(kind)) and fields[name] is not None:
        fields[name] = hex_named(battle, fields[name])
    return kind(**fields)


def _changed(
    battle: Battle, now: Mapping[str, Struct], old: Mapping[str, Struct], kind: type[S]
) -> dict[str, S]:
    if now == old:
        return {}
    return {name: _write(battle, it, kind) for name, it in now.items() if old.get(name) != it}


def _write_markers(
    battle: Battle, markers: Iterable[engine.Marker], known: Mapping[str, engine.Marker]
) -> tuple[schema.Marker | str, ...]:
    return tuple(
        [m.id if known.get(m.id) == m else _write(battle, m, schema.Marker) for m in markers]
    )


def _read_markers(
    battle: Battle, saved: Iterable[schema.Marker | str], known: Mapping[str, engine.Marker]
) -> dict[str, engine.Marker]:
    markers: dict[str, engine.Marker] = {}
    for item in saved:
        name = item if isinstance(item, str) else item.id
        require(name not in markers and (name in known or item is not name), "marker", name)
        markers[name] = known[item] if isinstance(item, str) else _read(battle, item, engine.Marker)
    return markers


def _write_force(battle: Battle, force: Force, old: Force) -> schema.Force:
    lost = {name: None for name in old.air if name not in force.air}
    fields: dict[str, Any] = {
        "ships": _changed(battle, force.ships, old.ships, schema.Ship),
        "air": {**_changed(battle, force.air, old.air, schema.Unit), **lost},
        "bases": _changed(battle, force.bases, old.bases, schema.Base),
    }
    markers = tuple(force.markers.values())
    if markers != tuple(old.markers.values()):
        fields["markers"] = _write_markers(battle, markers, old.markers)
    if force.before != markers:
        fields["before"] = _write_markers(battle, force.before, force.markers)
    for name in (*_LISTS, *_SETS, *_PLAIN):
        value = getattr(force, name)
        if value == getattr(old, name):
            continue
        if name in _LISTS:
            value = tuple([_write(battle, item, _LISTS[name][1]) for item in value])
        fields[name] = tuple(sorted(value)) if name in _SETS else value
    return schema.Force(**fields)


def _updated(
    battle: Battle,
    old: dict[str, S],
    changes: Mapping[str, Struct | None],
    kind: type[S],
    cards: Mapping[str, object],
) -> dict[str, S]:
    if not changes:
        return old
    now = old.copy()
    for name, record in changes.items():
        require(name in cards, "no_piece", name)
        if record is None:
            now.pop(name, None)
        else:
            now[name] = _read(battle, record, kind)
    # The rules go through pieces in the battle's order, which a JSON tool may not have kept.
    return now if changes.keys() <= old.keys() else {n: now[n] for n in cards if n in now}


def _read_force(battle: Battle, saved: schema.Force, old: Force) -> Force:
    markers = old.markers
    if saved.markers is not UNSET:
        markers = _read_markers(battle, saved.markers, old.markers)
    before = markers if saved.before is UNSET else _read_markers(battle, saved.before, markers)
    fields: dict[str, Any] = {}
    for name in (*_LISTS, *_SETS, *_PLAIN):
        value = getattr(saved, name)
        if value is UNSET:
            continue
        if name in _LISTS:
            value = tuple([_read(battle, item, _LISTS[name][0]) for item in value])
        fields[name] = frozenset(value) if name in _SETS else value
    return replace(
        old,
        markers=markers,
        before=tuple(before.values()),
        ships=_updated(battle, old.ships, saved.ships, engine.Ship, battle.ships),
        air=_updated(battle, old.air, saved.air, engine.Unit, battle.units),
        bases=_updated(battle, old.bases, saved.bases, engine.Base, battle.bases),
        **fields,
    )
