"""Reorganisation: the captain leaves his cripples, and then a split or a merger may be worth it."""

from collections.abc import Iterator

from kubosen.bots.admiral.council import Council, carried_out
from kubosen.bots.captain.staff import PLANNERS
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.state import Force, Marker

_CHANGES = 2  # in a step


def plan_regrouping(council: Council) -> list[Action]:
    view = council.view
    orders = list(PLANNERS["reorganise"](council.now).orders[:-1])
    for _ in range(_CHANGES):
        force = carried_out(view, orders)[0]
        changed = [orders + more for more in _changes(council, force)]
        stopped = _troops_stopped(force)
        choices = [
            orders,
            *[x for x in changed if _troops_stopped(carried_out(view, x)[0]) <= stopped],
        ]
        best = council.choose(choices, council.after, council.judgement.upheaval)
        if best is orders:
            break
        orders = best
    return carried_out(view, orders)[1]


def _troops_stopped(force: Force) -> int:
    """The value sees too dimly what a lost turn costs a convoy, so it is never offered one."""
    fleets = [fleet for fleet in force.fleets() if fleet.halted]
    return sum([force.ships[name].loads for fleet in fleets for name in fleet.ships])


def _changes(council: Council, force: Force) -> Iterator[list[Action]]:
    battle, engaged = council.view.battle, {marker.hex for marker in council.view.enemy.markers}
    fleets = [
        fleet
        for fleet in force.fleets()
        if fleet.hex not in engaged and not fleet.halted and force.acted.isdisjoint(fleet.ships)
    ]
    for index, fleet in enumerate(fleets):
        for ships in _detachments(battle, force, fleet) if force.spares else ():
            joins = [Action("transfer", name, force.spares[0].id) for name in ships[1:]]
            yield [Action("split", ships[0]), *joins]
        wrecks = [n for n in fleet.ships if _is_wreck(council, force, n)]
        if 0 < len(wrecks) < len(fleet.ships):
            yield [Action("scuttle", name) for name in wrecks]
        room = battle.rules.pieces.fleet_ships - len(fleet.ships)
        for number, other in enumerate(fleets):
            if other is fleet or other.hex != fleet.hex:
                continue
            if len(other.ships) <= room:
                yield from [[Action("merge", other.id, fleet.id)]] * (number > index)
            elif room and _wards(battle, force, fleet):
                cards = [battle.ships[name] for name in other.ships]
                cards.sort(key=lambda card: (-card.kind.launch, -card.kind.flak.of(card.side)))
                yield [Action("transfer", card.id, fleet.id) for card in cards[:room]]


def _is_wreck(council: Council, force: Force, name: str) -> bool:
    """Dead in the water, and with no aircraft to lose with her."""
    stopped = not council.now.ask.pace(force.ships[name].speed)
    return stopped and not council.view.battle.ships[name].capacity


def _wards(battle: Battle, force: Force, fleet: Marker) -> list[str]:
    """Its carriers and its ships with troops."""
    return [n for n in fleet.ships if battle.ships[n].kind.launch or force.ships[n].loads]


def _detachments(battle: Battle, force: Force, fleet: Marker) -> list[list[str]]:
    """A picket, half the fleet, or the ships that can dash."""
    wards = _wards(battle, force, fleet)
    warships = [n for n in fleet.ships if battle.ships[n].kind.role == "warship" and n not in wards]
    warships.sort(key=lambda name: (-battle.ships[name].kind.value, force.ships[name].damage))
    sound = [name for name in warships if not force.ships[name].damage]
    found = [
        sound[-1:],
        wards[1::2] + warships[1::2] if len(wards) != 1 else [],
        [] if wards else [n for n in sound if force.ships[n].speed == "A"],
    ]
    different = {frozenset(ships): ships for ships in found if 0 < len(ships) < len(fleet.ships)}
    return list(different.values())
