"""8.4 and 10.1: which ships a priority picks out."""

from collections.abc import Iterable

from kubosen.model.state import Force
from kubosen.model.terms import Priority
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
