"""A twin whose markers only have other private names. Even its battles must look the same."""

from collections import Counter
from random import Random

from msgspec import json
from msgspec.structs import replace

from kubosen.model.actions import END
from kubosen.model.state import Spare
from kubosen.model.terms import ENEMY, SIDES
from tests.support.twins import same


def _rename(umpire, side, rng):
    force, names = umpire.table.state.forces[side], {}
    fleets = [m.id for m in force.markers.values() if m.ships] + [s.id for s in force.spares]
    for kind in (fleets, [m.id for m in force.markers.values() if not m.ships]):
        names |= zip(kind, rng.sample(kind, len(kind)), strict=True)
    markers = rng.sample(list(force.markers.values()), len(force.markers))
    force.markers = {names[m.id]: replace(m, id=names[m.id]) for m in markers}
    force.spares = tuple(Spare(names[spare.id], spare.column) for spare in force.spares)
    force.before = tuple(force.markers.values())
    umpire.shown = umpire.table.state.copy()
    umpire.table.menus.clear()
    return names


def compare_renamed(case):
    """Play a whole game in both, and compare the other side's view at each step, and its log."""
    umpire, rng = case.begin(), Random(f"names {case.seed}")
    hidden, orders = rng.choice(SIDES), case.orders(umpire)
    while umpire.table.state.step == "setup":
        umpire.play(next(orders))
    twin, viewer = umpire.clone(), ENEMY[hidden]
    names = _rename(twin, hidden, rng)
    for action in orders:
        words = {"piece": action.piece, "target": action.target}
        if umpire.to_move is hidden:
            words = {field: names.get(word, word) for field, word in words.items()}
        umpire.play(action)
        twin.play(replace(action, **words))
        if action == END and not umpire.result:
            same(*({"view": json.encode(u.view(viewer).to_dict())} for u in (umpire, twin)))
    same(*({"events": json.encode(u.log(viewer))} for u in (umpire, twin)))
    return Counter(renamed_games=1)
