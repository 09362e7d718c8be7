"""How the number of a search or an approach is made up, found by asking the rules."""

from itertools import pairwise
from typing import NamedTuple

from kubosen.afteraction.phases import Phase
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.hexes import distance
from kubosen.model.terms import ENEMY
from kubosen.rules.pieces import home_hex, labelled
from kubosen.rules.position import ask_of_state


class Reckoning(NamedTuple):
    hexes: int
    table: int  # the number that the rulebook's table gives
    changes: tuple[tuple[str, int], ...]  # each a key under `kit.example.change`, and how much


def standing(phase: Phase, it: e.Searched | e.Approach) -> str:
    """Whether its target is "contacted" or "reported" as it is rolled, or neither."""
    assert it.side
    owner, label = ENEMY[it.side], it.label if isinstance(it, e.Searched) else it.target
    earlier = phase.events[: phase.events.index(it)]
    shown = any(isinstance(x, e.Contacted) and (x.side, x.label) == (owner, label) for x in earlier)
    marker = labelled(phase.before.forces[owner], label)
    if shown or (marker and marker.contact):
        return "contacted"
    return "reported" if marker and marker.report else ""


def of_search(battle: Battle, phase: Phase, it: e.Searched) -> Reckoning:
    assert it.side
    # A dummy may come back and search in one step.
    markers = phase.after.forces[it.side].markers | phase.before.forces[it.side].markers
    here = (battle.bases.get(it.by) or markers.get(it.by) or it).hex
    rules, hexes = ask_of_state(battle, phase.before), distance(here, it.hex)
    watched = standing(phase, it)
    return _steps(
        hexes,
        rules.search_need_at(it.method, hexes, False),
        (watched, rules.search_need_at(it.method, hexes, bool(watched))),
        ("cloud", rules.search_need(it.method, here, it.hex, bool(watched))),
        ("scouts", it.need),
    )


def of_approach(battle: Battle, phase: Phase, it: e.Approach, unit: str) -> Reckoning:
    assert it.side
    force = phase.before.forces[it.side]
    here = home_hex(battle, force, force.air[unit].home)
    rules, hexes = ask_of_state(battle, phase.before), distance(here, it.hex)
    contacted = standing(phase, it) == "contacted"
    return _steps(
        hexes,
        rules.approach_need_at(hexes, True),
        ("blind", rules.approach_need_at(hexes, contacted)),
        ("cloud", rules.approach_need(here, it.hex, contacted)),
    )


def _steps(hexes: int, table: int, *numbers: tuple[str, int]) -> Reckoning:
    """From the number as it stands after each change."""
    steps = pairwise([("", table), *numbers])
    changes = tuple((key, now - was) for (_, was), (key, now) in steps if now != was)
    return Reckoning(hexes, table, changes)
