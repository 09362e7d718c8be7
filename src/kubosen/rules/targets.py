"""8.4 and 10.1: which ships a priority picks out."""

from collections import Counter
from collections.abc import Iterable

from kubosen.model.battle import ShipCard
from kubosen.model.state import Force
from kubosen.model.terms import ENEMY, Priority, Weapon
from kubosen.rules.damage import damage_of
from kubosen.rules.pieces import is_cripple
from kubosen.rules.table import Table


def pick(table: Table, owner: Force, ships: Iterable[str], priority: Priority) -> list[str]:
    """The ships that fit, the most valuable first, or failing any the largest ones."""
    cards = [table.battle.ships[name] for name in ships]
    if priority == "cripples":
        fit = [c for c in cards if is_cripple(table.rules, c, owner.ships[c.id])]
    elif priority == "transports":
        fit = [c for c in cards if c.kind.role == "transport" or owner.ships[c.id].loads]
    else:
        role = "carrier" if priority == "carriers" else "warship"
        fit = [c for c in cards if c.kind.role == role]
    if not fit:
        largest = max(c.kind.hull for c in cards)
        fit = [c for c in cards if c.kind.hull == largest]
    return [c.id for c in sorted(fit, key=lambda card: (-card.kind.value, card.type))]


class Aim:
    """8.4: which ship each of a raid's bomber units attacks, one unit after another."""

    def __init__(self, table: Table, owner: Force, fleet: tuple[str, ...]) -> None:
        self._table, self._owner, self._fleet = table, owner, fleet
        self._sent: Counter[Priority] = Counter()
        self._harm: Counter[str] = Counter()

    def next_mark(self, priority: Priority, weapon: Weapon) -> ShipCard:
        table, ships = self._table, self._owner.ships
        marks = [table.battle.ships[n] for n in pick(table, self._owner, self._fleet, priority)]
        if priority == "warships":
            marks = [card for card in marks if not card.kind.nimble] or marks
        if table.rules.raid.concentrate:
            left = [c for c in marks if ships[c.id].damage + self._harm[c.id] < c.kind.hull]
            soft = [card for card in left if weapon != "bomb" or not card.kind.armour]
            if left:
                return (soft or left)[0]
        self._sent[priority] += 1
        return marks[(self._sent[priority] - 1) % len(marks)]

    def hit(self, mark: ShipCard, weapon: Weapon, hits: int) -> None:
        self._harm[mark.id] += hits * damage_of(self._table.rules, weapon, ENEMY[mark.side])
