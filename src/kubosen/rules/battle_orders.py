"""10.1: each fleet's battle orders, which its owner may change once in each of his steps."""

from functools import lru_cache

from msgspec.structs import replace

from kubosen.model.actions import Action, Menu
from kubosen.model.state import Force
from kubosen.model.terms import ENEMY, PRIORITIES, STANCES, Priority
from kubosen.rules.pieces import own_fleet
from kubosen.rules.table import Refusal, Table


def priority_named(word: str) -> Priority:
    if word not in PRIORITIES:
        raise Refusal("bad_word", word=word, choices=", ".join(PRIORITIES))
    return word


@lru_cache(maxsize=1024)
def _changes(name: str, can_bombard: bool, *now: str | bool) -> tuple[Action, ...]:
    return tuple(
        Action("orders", name, stance, priority, "bombard" if bombard else "")
        for stance in STANCES
        for priority in PRIORITIES
        for bombard in ((False, True) if can_bombard else (False,))
        if (stance, priority, bombard) != now
    )


def legal(table: Table, force: Force) -> Menu:
    can_bombard, done = bool(table.battle.airfields[ENEMY[force.side]]), force.ordered
    return {
        name: _changes(name, can_bombard, m.stance, m.priority, m.bombard)
        for name, m in force.markers.items()
        if m.ships and name not in done
    }


def change(table: Table, force: Force, action: Action) -> None:
    fleet, priority = own_fleet(force, action.piece), priority_named(action.option)
    if action.target not in STANCES:
        raise Refusal("bad_word", word=action.target, choices=", ".join(STANCES))
    if action.extra not in ("", "bombard"):
        raise Refusal("bad_word", word=action.extra, choices="bombard")
    if action.extra and not table.battle.airfields[ENEMY[force.side]]:
        raise Refusal("nothing_to_bombard")
    if fleet.id in force.ordered:
        raise Refusal("already_ordered", marker=fleet.id)
    stance, bombard = action.target, action.extra == "bombard"
    if stance == fleet.stance and priority == fleet.priority and bombard == fleet.bombard:
        raise Refusal("no_change")
    force.markers[fleet.id] = replace(fleet, stance=stance, priority=priority, bombard=bombard)
    force.ordered |= {fleet.id}
