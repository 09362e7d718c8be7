"""The one door into the rules: list a step's orders, and carry one out."""

from collections.abc import Callable
from typing import Final

from msgspec import Struct

from kubosen.model.actions import END, Action, Menu
from kubosen.model.state import Force
from kubosen.model.terms import Step
from kubosen.rules import (
    aircraft,
    battle_orders,
    movement,
    reorganisation,
    search,
    setup,
    strikes,
    turn,
)
from kubosen.rules.moments import Handler
from kubosen.rules.position import ask
from kubosen.rules.table import Refusal, Table

_OPTIONAL: Final = "+"  # the group of a step's menu that has the orders of optional rules


class StepRules(Struct, frozen=True):
    legal: Callable[[Table, Force], Menu]
    verbs: tuple[str, ...]
    finish: Callable[[Table, Force], None] | None
    # Mends the menu after an order that brought no sighting, or says that it must be made anew.
    list_again: Callable[[Table, Force, Action, Menu], bool]


def _piece_is_done(_table: Table, _force: Force, action: Action, menu: Menu) -> bool:
    menu.pop(action.piece, None)
    return True


def _end(table: Table, force: Force, _action: Action) -> None:
    rules = ask(table)
    rules.step_ending(table, force)
    if finish := STEPS[table.state.step].finish:
        finish(table, force)
    rules.step_ended(table, force)
    turn.advance(table)


_OPERATIONS: Final = StepRules(
    strikes.legal, ("strike", "send", "aim", "hold"), strikes.finish, strikes.list_again
)
STEPS: Final[dict[Step, StepRules]] = {
    "setup": StepRules(setup.legal, ("place",), None, _piece_is_done),
    "reorganise": StepRules(
        reorganisation.legal,
        ("split", "transfer", "merge", "scuttle"),
        reorganisation.finish,
        reorganisation.list_again,
    ),
    "cap": StepRules(aircraft.legal_cap, ("cap",), aircraft.finish_cap, _piece_is_done),
    "search": StepRules(search.legal, ("search", "recall"), search.finish, search.list_again),
    "fleet": StepRules(movement.legal, ("move", "dash"), movement.show_moves, _piece_is_done),
    "carrier": _OPERATIONS,
    "base": _OPERATIONS,
}
_ANY_STEP: Final = ("end", "orders")
_CHANGES_FLEETS: Final = ("split", "merge", "scuttle")

# Each verb's handler, and how many words may follow it.
_VERBS: Final[dict[str, tuple[Handler, tuple[int, ...]]]] = {
    "end": (_end, (0,)),
    "orders": (battle_orders.change, (3, 4)),
    "place": (setup.place, (2,)),
    "split": (reorganisation.split, (1,)),
    "transfer": (reorganisation.transfer, (2,)),
    "merge": (reorganisation.merge, (2,)),
    "scuttle": (reorganisation.scuttle, (1,)),
    "cap": (aircraft.launch_cap, (1,)),
    "search": (search.assign, (3,)),
    "recall": (search.recall, (1,)),
    "move": (movement.move, (2,)),
    "dash": (movement.move, (2,)),
    "strike": (strikes.strike, (2,)),
    "send": (strikes.send, (3,)),
    "aim": (strikes.aim, (3,)),
    "hold": (aircraft.hold, (1,)),
}


def _list_optional(table: Table, force: Force, menu: Menu) -> None:
    if verbs := [verb for verb in ask(table).verbs() if table.state.step in verb.steps]:
        menu[_OPTIONAL] = [action for verb in verbs for action in verb.legal(table, force)]


def _optional_verb(table: Table, action: Action) -> tuple[Handler, tuple[int, ...]]:
    """For an order that is none of the step's own."""
    step = table.state.step
    verb = next((verb for verb in ask(table).verbs() if verb.name == action.verb), None)
    if verb and step in verb.steps:
        return verb.carry_out, (verb.words,)
    if verb or action.verb in _VERBS:
        raise Refusal("wrong_step", verb=action.verb, step=step)
    raise Refusal("unknown_order", order=str(action))


def legal_actions(table: Table, with_battle_orders: bool = True) -> list[Action]:
    state, menus = table.state, table.menus
    if state.result:
        return []
    if "step" not in menus:
        menus["step"] = STEPS[state.step].legal(table, state.forces[state.to_move])
        _list_optional(table, state.forces[state.to_move], menus["step"])
    actions: list[Action] = []
    for group in menus["step"].values():
        actions += group
    if with_battle_orders:
        if "orders" not in menus:
            menus["orders"] = battle_orders.legal(table, state.forces[state.to_move])
        for group in menus["orders"].values():
            actions += group
    actions.append(END)
    return actions


def apply(table: Table, action: Action) -> None:
    """Carry out an order of the side to move, or raise `Refusal` with nothing changed."""
    state, verb = table.state, action.verb
    if state.result:
        raise Refusal("game_over")
    rules = STEPS[state.step]
    usual = verb in rules.verbs or verb in _ANY_STEP
    handler, lengths = _VERBS[verb] if usual else _optional_verb(table, action)
    words = (
        4 if action.extra else 3 if action.option else 2 if action.target else bool(action.piece)
    )
    if words not in lengths:
        raise Refusal("wrong_words", order=str(action), words=lengths[0])
    told, force, menus = len(table.events), state.forces[state.to_move], table.menus
    handler(table, force, action)
    if verb == "end" or not usual or len(table.events) != told:
        menus.clear()
    elif verb == "orders":
        if "orders" in menus:
            menus["orders"].pop(action.piece, None)
    elif menus:
        if verb in _CHANGES_FLEETS:
            menus.pop("orders", None)
        if "step" not in menus:
            return
        if not rules.list_again(table, force, action, menus["step"]):
            del menus["step"]
        elif _OPTIONAL in menus["step"]:
            _list_optional(table, force, menus["step"])
