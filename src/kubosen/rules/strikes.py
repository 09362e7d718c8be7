"""Carrier and Base Operations: launching strikes (4.7, 7.2 to 7.6)."""

from typing import Literal

from msgspec.structs import replace

from kubosen.model.actions import Action, Menu
from kubosen.model.battle import Route
from kubosen.model.events import LongRangeWarning, StrikeSeen, StrikeSent
from kubosen.model.hexes import APART, Hex, distance
from kubosen.model.state import Force, Strike
from kubosen.model.terms import ENEMY, PRIORITIES
from kubosen.rules import aircraft
from kubosen.rules.battle_orders import priority_named
from kubosen.rules.pieces import by_label, home_hex, is_open, labelled, launch_rating, occupies
from kubosen.rules.position import ask
from kubosen.rules.table import Refusal, Table

Kind = Literal["fleet", "base", "route", "shipping"]


def launches_left(table: Table, force: Force, home: str) -> int:
    """4.7: the units that a carrier or base may still send on strikes in this turn."""
    return hex_launches(table, force, home, _own_launches(table, force, home))


def _own_launches(table: Table, force: Force, home: str) -> int:
    turn = table.state.turn
    used = sum([len(s.units) for s in force.strikes if s.home == home and s.turn == turn])
    return launch_rating(table.battle, home) - used


def hex_launches(table: Table, force: Force, home: str, units: int) -> int:
    """How many of `units` more may go from her and the other carriers in her hex."""
    if home in force.bases:
        return units
    here = home_hex(table.battle, force, home)
    used = sum([len(s.units) for s in force.strikes if s.origin == here and s.home in force.ships])
    return ask(table).shared_launch(used + units) - used


def _engaged(table: Table, force: Force, home: str) -> bool:
    """4.7: a carrier with the enemy in her hex cannot turn into the wind."""
    if home in force.bases or table.rules.strikes.engaged_launch:
        return False
    return occupies(table.state.forces[ENEMY[force.side]], home_hex(table.battle, force, home))


def _targets(table: Table, force: Force) -> dict[str, Hex]:
    """All that a strike may name, in or out of range."""
    side, may_target = ENEMY[force.side], ask(table).may_target
    seen, unseen, targets = may_target(True), may_target(False), {}
    enemy = table.state.forces[side]
    for marker in by_label(enemy):
        if seen if marker.contact else unseen:
            targets[marker.label] = marker.hex
    for base in table.battle.airfields[side]:
        if not enemy.bases[base.id].taken:
            targets[base.id] = base.hex
    return targets


def _unaimed(table: Table, force: Force) -> list[Strike]:
    turn = table.state.turn
    return [
        s for s in force.strikes if s.kind in ("fleet", "shipping") and s.turn == turn
        if not s.aimed and aircraft.acts_now(table, force, s.home)
    ]  # fmt: skip


def legal(table: Table, force: Force) -> Menu:
    ready: dict[str, list[str]] = {}
    for name in aircraft.acting_units(table, force, "ready"):
        ready.setdefault(force.air[name].home, []).append(name)
    targets = _targets(table, force) if ready and not table.state.night else {}
    launches: list[Action] = []
    for home, units in ready.items():
        orders = _launches(table, force, home, units, targets)
        able = orders and is_open(table.battle, force, home) and not _engaged(table, force, home)
        if able and launches_left(table, force, home) > 0:
            launches += orders
    return {"hold": _holds(table, force), "launch": launches, "aim": _aims(table, force)}


def list_again(table: Table, force: Force, action: Action, menu: Menu) -> bool:
    """A launch uses up its unit and perhaps a limit, and may give a new strike to aim."""
    if action.verb == "hold":
        menu["hold"] = _holds(table, force)
        return True
    if action.verb != "aim":
        air, left = force.air, [a for a in menu["launch"] if a.piece != action.piece]
        launcher = air[action.piece].home
        # Carriers may share a limit, but a base has only its own.
        for home in (launcher,) if launcher in force.bases else {air[a.piece].home for a in left}:
            if launches_left(table, force, home) <= 0:
                left = [a for a in left if air[a.piece].home != home]
        menu["launch"] = left
    menu["aim"] = _aims(table, force)
    return True


def _holds(table: Table, force: Force) -> list[Action]:
    return [Action("hold", home) for home in aircraft.homes_to_hold(table, force)]


def _aims(table: Table, force: Force) -> list[Action]:
    actions = []
    for s in _unaimed(table, force) if force.strikes else ():
        actions += [Action("aim", s.home, s.target, p) for p in PRIORITIES if p != s.priority]
    return actions


def _launches(
    table: Table, force: Force, home: str, units: list[str], targets: dict[str, Hex]
) -> list[Action]:
    battle, actions = table.battle, []
    if targets and home not in battle.off_map:
        rules, here = ask(table), home_hex(battle, force, home)
        most, ranges = rules.strike_range(here, force.side), None
        for target, there in targets.items():
            if (hexes := APART[here - there]) <= most:
                ranges = ranges or [(n, rules.unit_range(battle.units[n], here)) for n in units]
                actions += [Action("strike", n, target) for n, far in ranges if hexes <= far]
    for route in battle.routes.values() if home in force.bases else ():
        if route.base == home:
            aims = _route_aims(table, route)
            able = [name for name in units if battle.units[name].long_range]
            actions += [Action("send", name, route.id, aim) for aim in aims for name in able]
    return actions


def _route_aims(table: Table, route: Route) -> tuple[str, ...]:
    held = route.target and not table.state.forces[ENEMY[route.side]].bases[route.target].taken
    return ("base", "shipping") if held else ("shipping",)


def strike(table: Table, force: Force, action: Action) -> None:
    if table.state.night:
        raise Refusal("night")
    home, target = _launcher(table, force, action.piece), action.target
    if home in table.battle.off_map:
        raise Refusal("off_map", home=home)
    enemy, there = table.state.forces[ENEMY[force.side]], _targets(table, force).get(target)
    if there is None:
        if target in enemy.bases and enemy.bases[target].taken:
            raise Refusal("base_taken", home=target)
        raise Refusal("uncontacted" if labelled(enemy, target) else "no_target", target=target)
    here = home_hex(table.battle, force, home)
    hexes, most = (
        distance(here, there),
        ask(table).unit_range(table.battle.units[action.piece], here),
    )
    if hexes > most:
        raise Refusal("out_of_range", target=target, hexes=hexes, most=most)
    _launch(table, force, action, home, "base" if target in enemy.bases else "fleet")


def send(table: Table, force: Force, action: Action) -> None:
    home, route = _launcher(table, force, action.piece), table.battle.routes.get(action.target)
    if route is None or route.base != home:
        raise Refusal("no_route", home=home, route=action.target)
    if not table.battle.units[action.piece].long_range:
        raise Refusal("short_range", unit=action.piece)
    aims = _route_aims(table, route)
    if action.option not in aims:
        raise Refusal("bad_word", word=action.option, choices=", ".join(aims))
    _launch(table, force, action, home, "route" if action.option == "base" else "shipping")


def aim(table: Table, force: Force, action: Action) -> None:
    priority = priority_named(action.option)
    for old in _unaimed(table, force):
        if (old.home, old.target) == (action.piece, action.target):
            if old.priority == priority:
                raise Refusal("no_change")
            new = replace(old, priority=priority, aimed=True)
            force.strikes = tuple([new if s is old else s for s in force.strikes])
            return
    raise Refusal("nothing_to_aim", home=action.piece, target=action.target)


def _launcher(table: Table, force: Force, name: str) -> str:
    home = aircraft.ready_unit(table, force, name).home
    if not aircraft.acts_now(table, force, home):
        raise Refusal("base_step" if home in force.bases else "carrier_step", home=home)
    if _engaged(table, force, home):
        raise Refusal("enemy_alongside", home=home)
    if _own_launches(table, force, home) <= 0:
        raise Refusal("launch_limit", home=home, most=launch_rating(table.battle, home))
    if hex_launches(table, force, home, 1) <= 0:
        raise Refusal("crowded_sky", most=table.rules.strikes.hex_launch)
    return home


def _launch(table: Table, force: Force, action: Action, home: str, kind: Kind) -> None:
    name, target, turn = action.piece, action.target, table.state.turn
    aircraft.set_status(force, name, "strike")
    for old in force.strikes:
        if (old.home, old.target, old.kind, old.turn) == (home, target, kind, turn):
            new = replace(old, units=(*old.units, name))
            force.strikes = tuple([new if s is old else s for s in force.strikes])
            return
    origin = home_hex(table.battle, force, home)
    force.strikes += (Strike(home, origin, target, (name,), turn, kind),)


def finish(table: Table, force: Force) -> None:
    if force.strikes:
        _tell_of_launches(table, force)
    aircraft.service(table, force)


def _tell_of_launches(table: Table, force: Force) -> None:
    side, turn = force.side, table.state.turn
    new = [s for s in force.strikes if s.turn == turn and aircraft.acts_now(table, force, s.home)]
    for s in new:
        table.tell(StrikeSent(*table.now(side, "4.2"), s.home, s.target, s.units, s.priority))
    # Sorted and without repeats: two carriers in one hex must look like one.
    targets = _targets(table, force) if new else {}
    for origin, target in sorted({(s.origin, s.target) for s in new}):
        if route := table.battle.routes.get(target):
            when = table.now(side, "7.6")
            table.tell(LongRangeWarning(*when, target, origin, route.hex, due=turn + 1))
        else:
            table.tell(StrikeSeen(*table.now(side, "7.4"), origin, target, targets[target]))
