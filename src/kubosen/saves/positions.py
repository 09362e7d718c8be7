"""A state as its changes from the one before, and back again."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Final

from msgspec import UNSET
from msgspec.structs import fields, replace

from kubosen.model.battle import Battle
from kubosen.model.state import Base, Force, Marker, Ship, State, Unit
from kubosen.model.terms import SIDES
from kubosen.saves.errors import require
from kubosen.saves.forms import Form, Word, defaults_of, form_of, record_type

_MARKER, _SHIP, _UNIT, _BASE = map(form_of, (Marker, Ship, Unit, Base))
_MARKERS: Final = tuple[_MARKER.saved | Word, ...]  # type: ignore[name-defined]
# The fields of a force that are saved piece by piece.
_PIECES: Final = {
    "markers": _MARKERS,  # an id alone is a marker that has not changed
    "before": _MARKERS,  # an id alone is the same as in `markers`, and with none given they all are
    "ships": form_of(dict[str, Ship]).saved,
    "air": form_of(dict[str, Unit | None]).saved,  # None is a unit with no step left
    "bases": form_of(dict[str, Base]).saved,
}
# Its others are saved whole, when they change.
_WHOLE: Final = {f.name: form_of(f.type) for f in fields(Force) if f.name not in {*_PIECES, "side"}}
_FORCE_TYPES: Final = _PIECES | {name: form.saved for name, form in _WHOLE.items()}
_SavedForce: Final = record_type("Force", _FORCE_TYPES, dict.fromkeys(_FORCE_TYPES, UNSET))

# The state's own fields are left out at their defaults, but the time is always given.
_OWN: Final = {f.name: form_of(f.type) for f in fields(State) if f.name != "forces"}
_TIME: Final = ("turn", "phase", "step", "to_move")
_USUAL: Final[dict[str, Any]] = {"night": False} | {
    k: v for k, v in defaults_of(State).items() if k not in _TIME
}

if TYPE_CHECKING:
    Position = Any
else:
    Position = record_type(
        "Position",
        {name: form.saved for name, form in _OWN.items()} | {str(s): _SavedForce for s in SIDES},
        dict.fromkeys(_USUAL, UNSET),
    )

_NOTHING: Final = {side: Force(side, {}, {}, {}, {}) for side in SIDES}


def write_position(battle: Battle, state: State, last: State | None) -> Position:
    old = last.forces if last else _NOTHING
    forces = {str(side): _write_force(battle, state.forces[side], old[side]) for side in SIDES}
    own = {
        name: form.write(battle, value)
        for name, form in _OWN.items()
        if (value := getattr(state, name)) != _USUAL.get(name, UNSET)
    }
    return Position(**own, **forces)


def read_position(battle: Battle, saved: Position, last: State | None) -> State:
    """The state shares what is unchanged with the last, so copy it before playing on it."""
    old = last.forces if last else _NOTHING
    forces = {side: _read_force(battle, getattr(saved, side), old[side]) for side in SIDES}
    return State(forces, **_USUAL | _given(battle, saved, _OWN))


def _given(battle: Battle, saved: object, forms: Mapping[str, Form]) -> dict[str, Any]:
    return {
        name: form.read(battle, value)
        for name, form in forms.items()
        if (value := getattr(saved, name)) is not UNSET
    }


def _changed(battle: Battle, now: Mapping[str, Any], old: Mapping[str, Any], form: Form) -> Any:
    if now == old:
        return UNSET
    changed = {name: form.write(battle, it) for name, it in now.items() if old.get(name) != it}
    return changed | {name: None for name in old if name not in now}


def _write_markers(
    battle: Battle, markers: Iterable[Marker], known: Mapping[str, Marker]
) -> tuple[object, ...]:
    return tuple([m.id if known.get(m.id) == m else _MARKER.write(battle, m) for m in markers])


def _read_markers(
    battle: Battle, saved: Iterable[Any], known: Mapping[str, Marker]
) -> dict[str, Marker]:
    markers: dict[str, Marker] = {}
    for item in saved:
        name = item if isinstance(item, str) else item.id
        require(name not in markers and (name in known or item is not name), "marker", name)
        markers[name] = known[item] if isinstance(item, str) else _MARKER.read(battle, item)
    return markers


def _write_force(battle: Battle, force: Force, old: Force) -> object:
    changes = {
        "ships": _changed(battle, force.ships, old.ships, _SHIP),
        "air": _changed(battle, force.air, old.air, _UNIT),
        "bases": _changed(battle, force.bases, old.bases, _BASE),
    }
    markers = tuple(force.markers.values())
    if markers != tuple(old.markers.values()):
        changes["markers"] = _write_markers(battle, markers, old.markers)
    if force.before != markers:
        changes["before"] = _write_markers(battle, force.before, force.markers)
    for name, form in _WHOLE.items():
        if (value := getattr(force, name)) != getattr(old, name):
            changes[name] = form.write(battle, value)
    return _SavedForce(**changes)


def _updated(
    battle: Battle, old: dict[str, Any], changes: Any, form: Form, cards: Mapping[str, object]
) -> dict[str, Any]:
    if changes is UNSET:
        return old
    now = old.copy()
    for name, record in changes.items():
        require(name in cards, "no_piece", name)
        if record is None:
            now.pop(name, None)
        else:
            now[name] = form.read(battle, record)
    # The rules go through pieces in the battle's order, which a JSON tool may not have kept.
    return now if changes.keys() <= old.keys() else {n: now[n] for n in cards if n in now}


def _read_force(battle: Battle, saved: Any, old: Force) -> Force:
    markers = old.markers
    if saved.markers is not UNSET:
        markers = _read_markers(battle, saved.markers, old.markers)
    before = markers if saved.before is UNSET else _read_markers(battle, saved.before, markers)
    return replace(
        old,
        markers=markers,
        before=tuple(before.values()),
        ships=_updated(battle, old.ships, saved.ships, _SHIP, battle.ships),
        air=_updated(battle, old.air, saved.air, _UNIT, battle.units),
        bases=_updated(battle, old.bases, saved.bases, _BASE, battle.bases),
        **_given(battle, saved, _WHOLE),
    )
