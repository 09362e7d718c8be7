"""Warnings before a plain mistake, from the player's own view alone."""

from collections.abc import Iterator, Sequence
from typing import Final

from kubosen.fog.choices import outline_table
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.hexes import Hex, distance
from kubosen.model.state import Force
from kubosen.rules.pieces import home_hex
from kubosen.rules.position import ask
from kubosen.rules.steps import apply, legal_actions
from kubosen.tutorial.remarks import (
    Remark,
    carriers_afloat,
    carriers_in_contact,
    has_carrier,
    lapsing,
    remark,
)

# Each warning, and the rule behind it.
RULES: Final = {
    "warning.halt": "3.1",
    "warning.no_cap": "4.6",
    "warning.searches": "5.2",
    "warning.lapse": "5.7",
    "warning.blunder": "6.4",
    "warning.carrier": "7.2",
}


def mistakes(view: View, orders: Sequence[Action]) -> list[Remark]:
    """What is plainly wrong with orders not yet given. Raises `Refusal` if one is illegal."""
    table = outline_table(view)
    found: list[Remark] = []
    force = table.state.forces[view.side]
    for order in orders:
        if order == END:
            found += _left_undone(view, force, legal_actions(table))
            break
        apply(table, order)
        if order.verb in ("move", "dash"):
            found += _blunder(view, order)
    return [*_halts(view, force), *found]


def _halts(view: View, after: Force) -> Iterator[Remark]:
    free = {
        ship
        for marker in view.own.markers.values()
        if not marker.halted and ask(view).allowance(view.own, marker)[0]
        for ship in marker.ships
    }
    if fleets := [m.id for m in after.markers.values() if m.halted and free & set(m.ships)]:
        yield remark("warning.halt", fleets=fleets)


def _blunder(view: View, order: Action) -> Iterator[Remark]:
    there = view.battle.board.hexes[order.target]
    if labels := [s.label for s in view.enemy.markers if s.hex == there and not s.contact]:
        yield remark("warning.blunder", labels=labels, fleet=order.piece)


def _left_undone(view: View, force: Force, legal: list[Action]) -> Iterator[Remark]:
    """Only what an order could still put right."""
    battle = view.battle
    searchable = {action.target for action in legal if action.verb == "search"}
    if labels := [label for label in lapsing(view) if label in searchable]:
        yield remark("warning.lapse", labels=labels)
    if labels := [s.label for s in view.enemy.markers if s.label in searchable and not s.contact]:
        yield remark("warning.searches", labels=labels)

    carriers = {sighting.label for sighting in carriers_in_contact(view)}
    blows = [
        action
        for action in legal
        if action.verb == "strike"
        and action.target in carriers
        and battle.units[action.piece].role != "fighter"
    ]
    if blows:
        homes = sorted({force.air[action.piece].home for action in blows})
        yield remark("warning.carrier", labels=sorted({a.target for a in blows}), homes=homes)

    covered = {home_hex(battle, force, u.home) for u in force.air.values() if u.status == "cap"}
    able = {force.air[action.piece].home for action in legal if action.verb == "cap"}
    places = {home: home_hex(battle, force, home) for home in sorted(able)}
    if homes := [h for h, place in places.items() if place not in covered and _risked(view, place)]:
        yield remark("warning.no_cap", homes=homes)


def _risked(view: View, place: Hex) -> bool:
    """Whether enemy aircraft could attack this hex in this turn, for all that the side knows."""
    battle, enemy = view.battle, view.enemy
    rules, slots = ask(view), battle.rules.pieces.fleet_ships
    routes = [battle.routes[s.target] for s in enemy.strikes if s.target in battle.routes]
    if any(route.hex == place for route in routes):
        return True
    fields = [battle.bases[name].hex for name, field in enemy.airfields.items() if not field.closed]
    if any(rules.in_strike_range(field, place, enemy.side) for field in fields):
        return True
    # A carrier may sail before she launches.
    return bool(carriers_afloat(view)) and any(
        distance(s.hex, place) <= rules.strike_range(s.hex, enemy.side) + rules.best_pace(s.hex)
        and (has_carrier(view, s.seen) or len(s.seen) + s.blanks < slots)
        for s in enemy.markers
    )
