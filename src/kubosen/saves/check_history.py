"""Whether a game's history names only what exists, and leads to where the game stands."""

import re
from collections.abc import Collection
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import asdict

from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.rolls import Lookup, Volley
from kubosen.model.state import Result, State
from kubosen.model.terms import DIE_FACES, ENEMY, JAPAN, RETURN_PHASE, SIDES, US, Side
from kubosen.rules.options.submarines import patrols_of
from kubosen.saves.check_log import check_log
from kubosen.saves.check_state import check_state, check_step
from kubosen.saves.errors import require
from kubosen.umpire.umpire import Umpire

PHASES: Final = RETURN_PHASE + 1
_PLACE: Final = re.compile(r"\d{1,4}/\d/(japan|us)/\w{1,40}/.*")
_RULE: Final = re.compile(r"[0-9]{1,2}(\.[0-9]{1,2})?")
_LARGEST: Final = 10_000_000
_OF_NEITHER_SIDE: Final = (e.TurnBegan, e.Forecast, e.SurfaceBattle, e.GameOver)

Names = dict[str, Collection[str]]


def check_game(umpire: Umpire) -> None:
    """Raises `Fault`. Whether the orders really lead here is for `verify` to say."""
    battle, history, state = umpire.battle, umpire.history, umpire.table.state
    for position, pending in ((umpire.shown, False), (state, bool(umpire.pending))):
        check_state(battle, position, pending)
        if not position.result:
            check_step(battle, position, pending)
    require(_moment(state) == _moment(umpire.shown), "pending")
    require(not (umpire.pending and (state.result or umpire.shown.result)), "pending")
    require(all(action.verb != "end" for action in umpire.pending), "pending")
    _check_snapshots(battle, history.snapshots, state)
    _check_events(battle, history.events, state)
    check_log(battle, history.events, history.snapshots + [umpire.shown] * (not state.result))
    for throw in history.throws:
        sound = all(value <= faces for faces, value, _ in throw.rolls)
        require(sound and _PLACE.fullmatch(throw.place), "roll", throw.place)
    orders = throws = 0
    for spent in umpire.table.dice.earlier:
        require(orders < spent.orders <= len(history.orders), "length")
        require(throws <= spent.throws <= len(history.throws), "length")
        require(history.orders[spent.orders - 1][1].verb == "end", "length")
        orders, throws = spent.orders, spent.throws


def _moment(state: State) -> tuple[object, ...]:
    chits = [force.chits for force in state.forces.values()]
    return state.turn, state.phase, state.step, state.to_move, state.first, chits


def _check_snapshots(battle: Battle, snapshots: list[State], state: State) -> None:
    """There is one for each phase gone by, and one for the end."""
    ended = (state.turn - 1) * PHASES + state.phase + bool(state.result)
    require(len(snapshots) == ended, "length")
    for index, snapshot in enumerate(snapshots):
        require(divmod(index, PHASES) == (snapshot.turn - 1, snapshot.phase), "length")
        require(snapshot.result == (state.result if index == ended - 1 else None), "result")
        check_state(battle, snapshot)
    require(not state.result or snapshots[-1] == state, "result")


def _check_events(battle: Battle, events: list[e.Event], state: State) -> None:
    names = {side: _names(battle, side) for side in (JAPAN, US, None)}
    last, now = (1, 0), (state.turn, state.phase)
    results: list[Result] = []
    for number, event in enumerate(events, 1):
        when = event.turn, event.phase
        require(last <= when <= now and 0 <= event.phase <= RETURN_PHASE, "event", number)
        require(event.side or isinstance(event, _OF_NEITHER_SIDE), "event", number)
        last = when
        if isinstance(event, e.GameOver):
            require(number == len(events), "result")
            results.append(event.result)
        else:
            sound = _is_sound(event, names[event.side]) and _is_whole(battle, event, names)
            require(sound and _RULE.fullmatch(event.rule), "event", number)
    require(results == ([state.result] if state.result else []), "result")


def _names(battle: Battle, side: Side | None) -> Names:
    """What each field of an event about this side may hold."""
    sides = SIDES if side is None else (side,)
    ships = {card.id for card in battle.ships.values() if card.side in sides}
    units = {card.id for card in battle.units.values() if card.side in sides}
    bases = {card.id for card in battle.bases.values() if card.side in sides}
    markers = {name for s in sides for name in (*battle.markers[s], *battle.spares[s])}
    labels = {label for s in sides for label in battle.labels[s]}
    foes = {label for s in sides for label in battle.labels[ENEMY[s]]}
    types = {*battle.rules.ships, *battle.rules.aircraft}
    return {
        **dict.fromkeys(("label", "before", "after"), labels),
        **dict.fromkeys(("type", "seen", "ships"), battle.rules.ships),
        **dict.fromkeys(("attackers", "defenders"), battle.rules.aircraft),
        **dict.fromkeys(("unit", "units"), units),
        "ship": ships,
        "named": {"", *ships},
        "home": ships | bases,
        "base": battle.bases,
        "route": battle.routes,
        "target": {*battle.bases, *battle.routes, *labels, *foes},
        "piece": ships | units | bases | markers | labels,
        "method": ("air", "fleet", "submarine"),
        "searcher": markers | bases | {name for s in sides for name in patrols_of(battle, s)},
        "searched": foes,
        "labels": labels,
        **dict.fromkeys(("by", "at"), ("", *types, *battle.bases)),
    }


def _is_sound(record: Struct, names: Names) -> bool:
    fields = asdict(record)
    if isinstance(record, e.Searched):
        fields["searcher"], fields["searched"] = fields.pop("by"), fields.pop("label")
    if isinstance(record, Lookup) and not 1 <= record.roll <= DIE_FACES:
        return False
    return all(_fits(value, names.get(field), names) for field, value in fields.items())


def _fits(value: Any, allowed: Collection[str] | None, names: Names) -> bool:
    if isinstance(value, str):
        return allowed is None or value in allowed
    if isinstance(value, int):
        return -1000 <= value <= _LARGEST
    if isinstance(value, tuple | dict):
        items = value.values() if isinstance(value, dict) else value
        return all(_fits(item, allowed, names) for item in items)
    return value is None or _is_sound(value, names)


def _is_whole(battle: Battle, event: e.Event, names: dict[Side | None, Names]) -> bool:
    if isinstance(event, e.Contacted) and event.side:
        columns = len(battle.scenario.of(event.side).fleets) + len(battle.spares[event.side])
        hidden = battle.rules.pieces.fleet_ships - len(event.seen)
        return 0 <= event.blanks <= hidden and 1 <= event.column <= columns
    volleys: tuple[Volley, ...] = getattr(event, "volleys", ())
    if isinstance(event, e.SubmarineAttack):
        rolled = bool(event.screen_need) <= event.screen_roll <= DIE_FACES
        if not (rolled and event.side and event.target in names[ENEMY[event.side]]["label"]):
            return False
    if isinstance(event, e.SurfaceBattle):
        for side in SIDES:
            labels = event.labels.get(side)
            if not (labels and event.ships.get(side) and {*labels} <= {*names[side]["label"]}):
                return False
    return all(
        len(v.rolls) in (0, len(v.need)) and [*map(len, v.rolls)] == [*map(len, v.scores)]
        for v in volleys
    )
