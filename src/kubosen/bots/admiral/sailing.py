"""Set-up and Fleet Operations: first a course for each task force, and then its hex."""

from collections import Counter
from copy import copy
from math import fsum

from msgspec.structs import replace

from kubosen.bots.admiral.council import Council
from kubosen.bots.admiral.decoys import decoy_berths
from kubosen.bots.admiral.helm import orders_for
from kubosen.bots.admiral.pieces import Array, Piece
from kubosen.bots.admiral.setting import OURS
from kubosen.bots.captain import Captain
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import Priority

Moves = dict[str, dict[Hex, Action]]

_SHARE = {"carriers": 3.0, "convoy": 1.0, "gunships": 1.0, "stragglers": 0.3}  # of the budget
_ON_COURSES = 0.4  # of a task force's share
_GLANCES = 3  # samples in which each course is asked for its first hex
_OTHER_HEXES = 4  # tried besides those, or for carriers all


def plan_sailing(council: Council) -> list[Action]:
    moves = _moves(council)
    plan = council.after()
    plan = _with(plan, {p.name for p in plan.pieces if not moves.get(p.name)}, berth=None)
    advice, judgement = _advice(council), council.judgement
    for convoy in _task_forces([p for p in plan.pieces if moves.get(p.name)]):
        if berth := _run_in(council, convoy[0], moves[convoy[0].name]):
            plan = _with(plan, _names(convoy), berth=advice.get(convoy[0].name, berth))
    free = {p.name for p in plan.pieces if moves.get(p.name) and not p.berth}
    for name in free & advice.keys():
        plan = _with(plan, {name}, berth=advice[name])
    forces = _task_forces([p for p in plan.pieces if p.name in free])
    shares = [_SHARE[force[0].role] for force in forces]
    budgets = [council.budget * share / max(fsum(shares), 4.0) for share in shares]
    for force, budget in zip(forces, budgets, strict=True):
        orders = orders_for(council.almanac, council.view.side, force[0].role)
        plans = [_with(plan, _names(force), order=order) for order in orders]
        plan = plans[council.choose(plans, int(budget * _ON_COURSES))]
    for force, budget in zip(forces, budgets, strict=True):
        hexes = _likely_hexes(council, plan, force, moves)
        toll = 0.0
        if usual := force[0].berth:
            hexes = [*dict.fromkeys([usual, *hexes])]
            toll = judgement.carrier_trust if force[0].role == "carriers" else judgement.trust
        plans = [_with(plan, _names(force), berth=place) for place in hexes]
        plan = plans[council.choose(plans, int(budget * (1 - _ON_COURSES)), mix=True, toll=toll)]
    berths = {p.name: p.berth for p in plan.pieces if p.role != "airfield"}
    orders_first = [x for p in plan.pieces if p.name in berths for x in _battle_orders(council, p)]
    return orders_first + _orders(moves, berths | decoy_berths(council, plan.pieces, moves))


def _advice(council: Council) -> dict[str, Hex]:
    """Where the captain would put each marker, if the battle is for a station at its end.

    Such a battle is one long approach. The captain keeps its timetable, and a wargame of a few
    turns cannot see it.
    """
    setting = council.setting
    if setting.end <= council.judgement.horizon or not any(aims.station for aims in setting.aims):
        return {}
    hexes = council.battle.board.hexes
    orders = Captain().orders(council.view, council.log, council.rng)
    moved = {x.piece: hexes[x.target] for x in orders if x.verb in ("move", "dash")}
    return {name: marker.hex for name, marker in council.own.markers.items()} | moved


def _run_in(council: Council, piece: Piece, moves: dict[Hex, Action]) -> Hex | None:
    """A convoy whose loads are worth far more than its ships does not waver.

    The enemy of a wargame always knows where it is, so wargames would turn it back too soon.
    """
    aims, left = council.setting.aims[OURS], council.setting.end - council.view.turn
    if piece.role != "convoy" or not aims.land or piece.loads * aims.load < 2 * piece.prize_value:
        return None
    voyages, enemies = council.almanac.voyages(aims.land.hex), council.view.enemy.markers
    if not 0 < voyages[piece.hex] <= piece.pace * (left + 1):
        return None
    hexes = sorted(moves, key=lambda place: voyages[place] + council.rng.random() / 2)
    return None if any(s.hex == hexes[0] for s in enemies) else hexes[0]


def plan_deployment(council: Council) -> list[Action]:
    moves, rng = _moves(council), council.rng
    cards, side = council.battle.markers[council.view.side], council.view.side
    voyages = council.almanac.voyages(council.almanac.front(side))
    plan = council.after()
    forces: dict[tuple[str, str], list[str]] = {}
    for piece in plan.pieces:
        if moves.get(piece.name):
            forces.setdefault((cards[piece.name].zone, piece.role), []).append(piece.name)
    choices = {}
    for (zone, role), names in forces.items():
        hexes = council.battle.zones[side][zone]
        choices[zone, role] = sorted(hexes, key=lambda place: voyages[place] + 2 * rng.random())
        plan = _with(plan, set(names), place=choices[zone, role][0])
    for key, names in forces.items():
        if key[1] == "convoy":
            plan = _with(plan, set(names), place=min(choices[key], key=voyages.__getitem__))
            continue
        plans = [_with(plan, set(names), place=place) for place in choices[key]]
        plan = plans[council.choose(plans, council.budget // (len(forces) + 1), mix=True)]
    berths = {piece.name: piece.hex for piece in plan.pieces if piece.role != "airfield"}
    for marker in council.own.markers.values():
        if marker.id not in berths:
            hexes = council.battle.zones[side][cards[marker.id].zone]
            company = [place for place in berths.values() if place in hexes]
            forward = min(hexes, key=lambda place: voyages[place] + 3 * rng.random())
            berths[marker.id] = rng.choice(company) if company and rng.random() < 0.4 else forward
    return _orders(moves, berths)


def _moves(council: Council) -> Moves:
    moves: Moves = {}
    for action in council.legal("move", "dash", "place"):
        moves.setdefault(action.piece, {})[council.battle.board.hexes[action.target]] = action
    return moves


def _orders(moves: Moves, berths: dict[str, Hex]) -> list[Action]:
    return [moves[name][place] for name, place in berths.items() if place in moves.get(name, ())]


def _names(force: list[Piece]) -> set[str]:
    return {piece.name for piece in force}


def _task_forces(pieces: list[Piece]) -> list[list[Piece]]:
    """Fleets of a kind that share a hex stay together."""
    forces: dict[tuple[str, Hex, int, Hex], list[Piece]] = {}
    for piece in pieces:
        forces.setdefault((piece.role, piece.hex, piece.pace, piece.berth), []).append(piece)
    return list(forces.values())


def _with(
    plan: Array, names: set[str], order: str = "", berth: Hex | None = 0, place: Hex = 0
) -> Array:
    """The plan with some pieces changed. A berth of None keeps each where it is."""
    pieces = [copy(piece) if piece.name in names else piece for piece in plan.pieces]
    for piece in pieces:
        if piece.name in names:
            piece.order, piece.hex = order or piece.order, place or piece.hex
            piece.berth = piece.hex if berth is None else berth or piece.berth
    return replace(plan, pieces=pieces)


def _likely_hexes(council: Council, plan: Array, force: list[Piece], moves: Moves) -> list[Hex]:
    """Where its course leads, then where others do, and then a spread of the rest."""
    leader, names = force[0], _names(force)
    able = [h for h in moves[leader.name] if all(h in moves[name] for name in names)]
    chosen = next(piece.order for piece in plan.pieces if piece.name == leader.name)
    votes: Counter[Hex] = Counter()
    for order in orders_for(council.almanac, council.view.side, leader.role):
        trial = _with(plan, names, order=order)
        for piece in trial.pieces:
            if piece.name in names:
                piece.berth = 0
        for number in range(_GLANCES if order == chosen else 1):
            game = council.wargame(trial, number)
            game.sail(OURS)
            there = next(piece.hex for piece in game.fleets[OURS] if piece.name == leader.name)
            votes[there] += 10 if order == chosen else 1
    hexes = [place for place, _ in votes.most_common() if place in able or place == leader.hex]
    if leader.role == "gunships":
        hexes += [s.hex for s in council.view.enemy.markers if s.hex in able]
    hexes = [*dict.fromkeys([*hexes, leader.hex])]
    # A dash is for good, so it is tried only where it leads on from a likely hex.
    rest = [h for h in able if h not in hexes and moves[leader.name][h].verb == "move"]
    dashes = [h for h in able if h not in hexes + rest and APART[h - hexes[0]] == 1]
    council.rng.shuffle(rest)
    if leader.role != "carriers":
        return hexes + rest[:_OTHER_HEXES]
    return hexes + dashes + rest


def _battle_orders(council: Council, piece: Piece) -> list[Action]:
    """Gunships press home an attack, and go for whatever is most worth having in the hex."""
    marker = council.own.markers[piece.name]
    there = [council.odds[s.label] for s in council.view.enemy.markers if s.hex == piece.berth]
    kinds: tuple[Priority, ...] = ("carriers", "transports")
    priority = max(kinds, key=lambda kind: fsum(odds[kind] for odds in there))
    if fsum(odds[priority] for odds in there) < 0.3:
        priority = "warships"
    press = piece.role == "gunships" and piece.order != "retire"
    bombard = "bombard" if piece.shells and council.view.enemy.airfields else ""
    order = Action("orders", marker.id, "press" if press else "avoid", priority, bombard)
    return [order] if order in council.view.actions else []
