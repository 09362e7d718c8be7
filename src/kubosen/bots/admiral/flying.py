"""CAP, and Carrier and Base Operations: the captain's orders, then better ones for each home."""

from collections.abc import Iterable

from kubosen.bots.admiral.council import Council, carried_out
from kubosen.bots.admiral.muster import Muster
from kubosen.bots.captain.raids import fleet_marks, runway_mark
from kubosen.bots.captain.staff import PLANNERS
from kubosen.model.actions import Action
from kubosen.model.terms import Priority
from kubosen.rules.strikes import launches_left

Sorties = dict[str, list[Action]]  # by home

_MARKS = 4  # the targets that are weighed
_FAINT = 0.15  # no marker that is less likely to be real is among them
_MOST_ESCORTS = 2


def plan_patrols(council: Council) -> list[Action]:
    now = council.now
    usual, ready = (
        _by_home(council, PLANNERS["cap"](now).orders),
        _by_home(council, now.legal("cap")),
    )
    if not ready:
        return []
    changes = [
        [{home: units[:n]} for n in range(len(units) + 1) if n != len(usual.get(home, ()))]
        for home, units in ready.items()
    ]
    return _orders(_improve(council, usual, changes))


def plan_strikes(council: Council) -> list[Action]:
    now = council.now
    armed = [a for a in now.legal("strike") + now.legal("send") if now.almanac.sting[a.piece]]
    if armed:
        council.look_closer()
    usual = PLANNERS[now.view.step](now).orders
    if not armed:
        return list(usual[:-1])
    holds = {"": [order for order in usual if order.verb == "hold"]}
    legal, aims = _by_home(council, armed), _aims(council, armed)
    best = holds | _by_home(council, usual)
    masses = [{home: _sortie(council, home, *aim, None) for home in legal} for aim in aims]
    best = _improve(council, best, [[{home: [] for home in legal}, *masses]])
    for _ in range(council.rounds):
        changes = [
            [{home: sortie} for sortie in _sorties(council, orders, aims, best.get(home, []))]
            for home, orders in legal.items()
        ]
        before, best = best, _improve(council, best, changes)
        if best == before:
            break
    return carried_out(now.view, _orders(best))[1]


def _sorties(
    council: Council, legal: list[Action], aims: list[tuple[str, str]], sent: list[Action]
) -> list[list[Action]]:
    """What else one home might do: wait, go for another target, or change its escort."""
    home = council.view.own.air[legal[0].piece].home
    routes = sorted({(order.target, order.option) for order in legal if order.verb == "send"})
    sorties = [[], *[_sortie(council, home, *aim, None) for aim in aims + routes]]
    if sent:
        aim = sent[0].option or (sent[-1].option if sent[-1].verb == "aim" else "carriers")
        escorts = range(_MOST_ESCORTS + 1)
        sorties += [_sortie(council, home, sent[0].target, aim, count) for count in escorts]
    return sorties


def _by_home(council: Council, orders: Iterable[Action]) -> Sorties:
    air, sorties = council.view.own.air, Sorties()
    for order in orders:
        if order.piece in air or order.verb == "aim":
            home = order.piece if order.verb == "aim" else air[order.piece].home
            sorties.setdefault(home, []).append(order)
    return sorties


def _orders(sorties: Sorties) -> list[Action]:
    return [order for orders in sorties.values() for order in orders]


def _improve(council: Council, best: Sorties, changes: list[list[Sorties]]) -> Sorties:
    met = {frozenset(_orders(best))}

    def is_new(change: Sorties) -> bool:
        known = len(met)
        met.add(frozenset(_orders(best | change)))
        return len(met) > known

    def after(sorties: Sorties) -> Muster:
        return council.after(_orders(sorties))

    return council.improve(best, [list(filter(is_new, rivals)) for rivals in changes], after)


def _aims(council: Council, armed: list[Action]) -> list[tuple[str, str]]:
    """The likeliest targets in range, each with the priorities that could suit it."""
    now, targets = council.now, {order.target for order in armed if order.verb == "strike"}
    if not targets:
        return []
    likely = targets & {contact.label for contact in now.contacts if contact.real > _FAINT}
    marks = [mark for mark in fleet_marks(now).values() if mark.name in likely]
    marks = sorted(marks, key=lambda mark: -mark.rate * (1 + mark.contacted))[:_MARKS]
    marks += [runway_mark(now, name) for name in now.enemy.airfields if name in targets]
    contacts, aims = {contact.label: contact for contact in now.contacts}, []
    for mark in marks:
        priorities: list[Priority] = [mark.priority or "carriers"]
        if (contact := contacts.get(mark.name)) and contact.loads >= 1 and contact.carriers >= 1:
            priorities = ["carriers", "transports"]
        aims += [(mark.name, str(priority)) for priority in priorities]
    return aims


def _sortie(
    council: Council, home: str, target: str, aim: str, escorts: int | None
) -> list[Action]:
    """A home's whole launch. `aim` is a priority, or for a route what it is sent against."""
    now = council.now
    air, sting = now.own.air, now.almanac.sting
    legal = [
        order
        for order in now.view.actions
        if order.target == target
        and (order.verb == "strike" or (order.verb, order.option) == ("send", aim))
        and air[order.piece].home == home
    ]
    legal.sort(key=lambda order: -(sting[order.piece] + 0.01) * air[order.piece].steps)
    bombers = [order for order in legal if sting[order.piece]]
    if not bombers:
        return []
    room = launches_left(now.table, now.own, home)
    escorts = max(0, room - len(bombers)) if escorts is None else escorts
    fighters = legal[len(bombers) :][: min(escorts, room - 1)]
    priority = {"shipping": "transports", "base": "carriers"}.get(aim, aim)
    aimed = [Action("aim", home, target, priority)] if priority != "carriers" else []
    return bombers[: room - len(fighters)] + fighters + aimed
