"""Plays twin games onward with different secret orders, for as long as the rules keep them alike.

An order's *face* is what chapter 12 lets the enemy learn of it when the step ends. Both twins give
orders with the same faces, and each any number of faceless ones.
"""

from collections import defaultdict

from kubosen.model import events as e
from kubosen.model.actions import END, Action
from kubosen.model.terms import ENEMY
from kubosen.rules import encounter
from kubosen.rules.pieces import fleet_of, home_hex
from kubosen.rules.steps import legal_actions

UNDO = Action("undo")
# What these say rightly depends on the hidden side's secrets, and twins part ways there.
_REVEALING = (
    e.Deployed,
    e.Raid,
    e.StrikeFailed,
    e.SurfaceBattle,
    e.Bombardment,
    e.Landed,
    e.Runway,
    e.Surfaced,
    e.GameOver,
)
_FACELESS, _SHOWS = "faceless", "shows a secret"


def give(umpire, order):
    return umpire.undo() if order == UNDO else umpire.play(order)


def _face(umpire, action):
    battle, state, verb = umpire.battle, umpire.table.state, action.verb
    force, enemy = state.forces[state.to_move], state.forces[ENEMY[state.to_move]]
    if verb in ("orders", "place", "cap", "hold", "aim", "scout", "arm", "patrol", "hunt"):
        return _FACELESS
    if verb in ("move", "dash"):
        marker, there = force.markers[action.piece], battle.board.hexes[action.target]
        meets = any(m.hex == there for m in enemy.markers.values())
        rolls = encounter.number(umpire.table, force, marker, there)
        return _SHOWS if meets or rolls else ("move", marker.label, there)
    if verb in ("strike", "send"):
        return "strike", home_hex(battle, force, force.air[action.piece].home), action.target
    if verb == "search":
        return "search", action.target
    if verb == "recall":
        return verb, force.markers[action.piece].hex
    if verb in ("split", "transfer", "merge"):
        giver = force.markers[action.piece] if verb == "merge" else fleet_of(force, action.piece)
        if not (giver.watched or force.markers.get(action.target, giver).watched):
            return _FACELESS if verb == "transfer" else (verb, giver.hex)
    return _SHOWS


def _by_face(umpire):
    found = defaultdict(list)
    for action in legal_actions(umpire.table):
        found[_face(umpire, action)].append(action)
    return found


def _pick(actions, rng):
    verb = rng.choice(sorted({action.verb for action in actions}))
    return rng.choice([action for action in actions if action.verb == verb])


def _trying_things(umpire, rng):
    """Any orders that bring no roll or sighting, with changes of mind."""
    umpire, orders = umpire.clone(), []
    for _ in range(rng.randrange(7)):
        order = UNDO if umpire.pending and rng.random() < 0.2 else None
        order = order or _pick(legal_actions(umpire.table), rng)
        if order.verb in ("move", "dash", "end") and _face(umpire, order) == _SHOWS:
            continue
        give(umpire, order)
        orders.append(order)
    return orders


def _faceless(umpire, rng):
    given = len(umpire.pending)
    for _ in range(rng.randrange(5)):
        faces = _by_face(umpire)
        splits = [a for face in faces if face[0] == "split" for a in faces[face]]
        if splits and rng.random() < 0.2:
            split, force = rng.choice(splits), umpire.table.state.forces[umpire.to_move]
            parent = fleet_of(force, split.piece).id
            umpire.play(split)
            umpire.play(Action("merge", fleet_of(force, split.piece).id, parent))
        elif faces[_FACELESS]:
            umpire.play(_pick(faces[_FACELESS], rng))
    return umpire.pending[given:]


def _alike_outside(twins, rng):
    """A step's orders for each twin, which the enemy must not be able to tell apart."""
    twins = [umpire.clone() for umpire in twins]
    strikes = rng.random() < 0.3  # most bring a raid, which ends the comparison
    for _ in range(rng.randrange(5)):
        one, other = map(_by_face, twins)
        common = [face for face in one if face in other and face not in (_FACELESS, _SHOWS)]
        if common := [face for face in common if strikes or face[0] != "strike"]:
            face = rng.choice(common)
            for umpire in twins:
                for _ in range(rng.randint(1, 3) if face[0] == "strike" else 1):
                    if choices := _by_face(umpire)[face]:
                        umpire.play(rng.choice(choices))
    for umpire in twins:
        _faceless(umpire, rng)
    orders = [umpire.pending.copy() for umpire in twins]
    if twins[0].table.state.step == "search":
        return [given + _vain_searches(u, rng) for given, u in zip(orders, twins, strict=True)]
    if twins[0].table.state.step == "fleet":
        rng.shuffle(orders[1])
    return orders


def _found(umpire, orders=()):
    """The labels that the step's searches would find, and whether each look would be poor."""
    umpire, start = umpire.clone(), len(umpire.history.events)
    for order in (*orders, END):
        umpire.play(order)
    news = umpire.history.events[start:]
    poor = {n.piece for n in news if isinstance(n, e.Checked) and n.purpose == "report"}
    return {n.label: n.label in poor for n in news if isinstance(n, e.Searched) and n.made}


def _vain_searches(umpire, rng):
    umpire, given = umpire.clone(), len(umpire.pending)
    for _ in range(rng.randrange(6)):
        if searches := [a for a in legal_actions(umpire.table) if a.verb == "search"]:
            search = rng.choice(searches)
            if search.target not in _found(umpire, [search]):
                umpire.play(search)
    return umpire.pending[given:]


def _viewers_orders(umpire, rng):
    """Orders that do not look at the enemy."""
    orders = [o for o in _trying_things(umpire, rng) if o != UNDO]
    umpire, kept = umpire.clone(), []
    for order in orders:
        if order.verb not in ("search", "strike") and order in legal_actions(umpire.table):
            umpire.play(order)
            kept.append(order)
    return kept + _vain_searches(umpire, rng)


def _on_station(news):
    return [n for n in news if isinstance(n, e.OnStation)]


def stages(twins, hidden, rng, steps):
    """Yields pairs of lists of orders. After each pair the twins must look the same."""
    twins = [umpire.clone() for umpire in twins]

    def given(*lists):
        for umpire, orders in zip(twins, lists, strict=True):
            for order in orders:
                give(umpire, order)
        return lists

    for _ in range(steps):
        if twins[0].to_move is hidden:
            yield given(*(_trying_things(umpire, rng) for umpire in twins))
            yield given(*([UNDO] * len(umpire.pending) for umpire in twins))
            yield given(*_alike_outside(twins, rng))
            parted = _found(twins[0]) != _found(twins[1])
        else:
            yield given(*[_viewers_orders(twins[0], rng)] * 2)
            parted = bool(_found(twins[0]))
        starts = [len(umpire.history.events) for umpire in twins]
        ends = given([END], [END])
        one, other = (u.history.events[start:] for u, start in zip(twins, starts, strict=True))
        # Most Returns score a station, so to part at each would leave a turn's beginning untried.
        parted |= _on_station(one) != _on_station(other)
        # A refused action shows only as a fleet falling back.
        if parted or any(isinstance(n, _REVEALING) or n.rule == "10.4" for n in one + other):
            return
        yield ends
