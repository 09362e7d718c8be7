"""Chapter 5: assigning searches, rolling them, and bringing a dummy back."""

from typing import Literal

from kubosen.model.actions import Action, Menu
from kubosen.model.battle import BaseCard, Battle
from kubosen.model.events import DummyReturned, Searched
from kubosen.model.hexes import APART, Hex, distance
from kubosen.model.state import Force, Marker, Search
from kubosen.model.terms import ENEMY
from kubosen.rules import contact
from kubosen.rules.labels import deal_again, free_labels
from kubosen.rules.pieces import by_label, labelled, own_marker, searching_bases
from kubosen.rules.position import ask
from kubosen.rules.questions import Searcher
from kubosen.rules.table import Refusal, Table

_ADJACENT = 1


def searcher_hex(battle: Battle, force: Force, name: str) -> Hex:
    return battle.bases[name].hex if name in force.bases else own_marker(force, name).hex


def searcher_of(battle: Battle, force: Force, name: str) -> Searcher:
    return battle.bases[name] if name in force.bases else force.side


def legal(table: Table, force: Force) -> Menu:
    enemy = table.state.forces[ENEMY[force.side]]
    actions = _searches(table, force, enemy)
    if not _bar_to_recall(table, force):
        hosts = force.markers.values()
        actions += [Action("recall", m.id) for m in hosts if not _bar_to_host(enemy, m)]
    return {"": actions}


def _searches(table: Table, force: Force, enemy: Force) -> list[Action]:
    """Those by fleet, then those by air."""
    search_range, night = ask(table).search_range, table.state.night
    searchers: list[Marker | BaseCard] = [*force.markers.values()]
    targets = by_label(enemy)
    for search in force.searches:
        searchers = [m for m in searchers if m.id != search.by]
        targets = [m for m in targets if m.label != search.label]
    if not night:
        searchers += [table.battle.bases[name] for name in searching_bases(table.battle, force)]
    by_fleet, by_air = [], []
    for searcher in searchers:
        name, here = searcher.id, searcher.hex
        by = searcher if isinstance(searcher, BaseCard) else force.side
        afloat = -1 if name in force.bases else search_range("fleet", here, by)
        aloft = -1 if night else search_range("air", here, by)
        for target in targets:
            hexes = APART[here - target.hex]
            if hexes <= afloat:
                by_fleet.append(Action("search", name, target.label, "fleet"))
            if hexes <= aloft:
                by_air.append(Action("search", name, target.label, "air"))
    return by_fleet + by_air


def list_again(_table: Table, force: Force, action: Action, menu: Menu) -> bool:
    """A search only takes options away. A dummy that comes back adds some."""
    if action.verb != "search":
        return False
    busy = "" if action.piece in force.bases else action.piece
    menu[""] = [
        a for a in menu[""] if a.verb != "search" or (a.piece != busy and a.target != action.target)
    ]
    return True


def assign(table: Table, force: Force, action: Action) -> None:
    name, label = action.piece, action.target
    here = searcher_hex(table.battle, force, name)
    target = labelled(table.state.forces[ENEMY[force.side]], label)
    if target is None:
        raise Refusal("no_target", target=label)
    if action.option not in ("air", "fleet"):
        raise Refusal("bad_word", word=action.option, choices="air, fleet")
    method: Literal["air", "fleet"] = "air" if action.option == "air" else "fleet"
    if method == "air" and table.state.night:
        raise Refusal("night")
    if name in force.bases:
        if name not in searching_bases(table.battle, force):
            raise Refusal("base_taken" if force.bases[name].taken else "off_map", home=name)
        if method == "fleet":
            raise Refusal("base_fleet_search", home=name)
    elif name in [search.by for search in force.searches]:
        raise Refusal("already_searching", marker=name)
    if label in [search.label for search in force.searches]:
        raise Refusal("already_searched", target=label)
    hexes = distance(here, target.hex)
    most = ask(table).search_range(method, here, searcher_of(table.battle, force, name))
    if hexes > most:
        raise Refusal("out_of_range", target=label, hexes=hexes, most=most)
    force.searches += (Search(name, label, method),)


def recall(table: Table, force: Force, action: Action) -> None:
    """5.8 and 5.9."""
    host = own_marker(force, action.piece)
    enemy = table.state.forces[ENEMY[force.side]]
    if bar := _bar_to_recall(table, force) or _bar_to_host(enemy, host):
        raise Refusal(bar, marker=host.id)
    name, force.lost_dummies = force.lost_dummies[0], force.lost_dummies[1:]
    force.markers[name] = Marker(name, free_labels(table, force)[0], host.hex)
    force.acted |= {name}


def _bar_to_recall(table: Table, force: Force) -> str:
    if not table.state.night:
        return "recall_by_day"
    if len(force.acted) >= table.rules.search.dummies_returned:
        return "already_recalled"
    return "" if force.lost_dummies else "no_lost_dummy"


def _bar_to_host(enemy: Force, host: Marker) -> str:
    if host.watched:
        return "host_contacted"
    for marker in enemy.markers.values():
        if APART[host.hex - marker.hex] <= _ADJACENT:
            return "host_near_enemy"
    return ""


def finish(table: Table, force: Force) -> None:
    enemy = table.state.forces[ENEMY[force.side]]
    if force.acted:
        hexes = sorted([force.markers[name].hex for name in force.acted])
        for place in hexes:
            table.tell(DummyReturned(*table.now(force.side, "5.8"), place))
        deal_again(table, force, hexes, "5.9")
    # By label, since the order in which they were assigned is the searcher's secret.
    searches = {search.label: search for search in force.searches}
    for target in by_label(enemy) if searches else ():
        if target.label in searches:
            _roll(table, force, enemy, searches[target.label], target)
    force.searches = ()
    contact.lapse(table, enemy)


def _roll(table: Table, force: Force, enemy: Force, search: Search, target: Marker) -> None:
    rules, night, side = table.rules, table.state.night, force.side
    here = searcher_hex(table.battle, force, search.by)
    need = ask(table).search_need(search.method, here, target.hex, target.watched)
    need = ask(table).aided_need(force, search.method, target.hex, need)
    roll = table.cup(side, "contact", target.label).roll(need)
    sure = roll <= need and roll <= ask(table).sure_need(need, target.watched)
    real = sure and not target.dummy
    die = table.cup(side, "composition", target.label).roll() if real else 0
    when = table.now(side, "5.3")
    table.tell(Searched(*when, search.by, target.label, target.hex, search.method, roll, need, die))
    if die:
        turned = rules.search.composition[die - 1] // (rules.search.night_divisor if night else 1)
        contact.make_contact(table, enemy, target, "5.4", turned)
    elif sure:
        contact.remove_dummy(table, enemy, target, "5.4", returns=True)
    elif roll <= need:
        ask(table).glimpsed(table, enemy, target)
