"""3.4: dealing labels, so that they say nothing of which marker is which."""

from collections.abc import Iterable

from msgspec.structs import replace

from kubosen.model.events import Regrouped
from kubosen.model.hexes import Hex
from kubosen.model.state import Force, Marker
from kubosen.rules.table import Table


def free_labels(table: Table, force: Force) -> list[str]:
    used = {marker.label for marker in force.markers.values()}
    return [label for label in table.battle.labels[force.side] if label not in used]


def deal_again(table: Table, force: Force, hexes: Iterable[Hex], rule: str) -> None:
    """Deal the labels that these hexes had when the step began to the markers there now.

    Which labels come and go depends only on what the map shows, not on the orders given.
    """
    side = force.side
    deals = []
    for place in sorted(set(hexes)):
        old = [m for m in force.before if m.hex == place]
        now = [m for m in force.markers.values() if m.hex == place]
        if len(old) == len(now) == 1 and old[0] is now[0]:
            continue
        known = {m.id: m.label for m in old if m.contact}
        kept = {m.id: known[m.id] for m in now if m.contact and m.id in known}
        takers = sorted((m for m in now if m.id not in kept), key=_public_order)
        cup = table.cup(side, "labels", f"{rule}-{table.battle.board.numbers[place]}")
        pool = cup.shuffled(sorted(m.label for m in old if m.label not in kept.values()))
        deals.append((place, old, kept, takers, cup, pool[: len(takers)]))

    # Labels given up in one hex may be needed in another, so new ones are drawn last.
    dealt = {deal[0] for deal in deals}
    used = {m.label for m in force.before if m.hex not in dealt}
    for _, _, kept, _, _, pool in deals:
        used.update(kept.values(), pool)
    free = [label for label in table.battle.labels[side] if label not in used]
    for place, old, kept, takers, cup, pool in deals:
        pool += [cup.draw(free) for _ in range(len(takers) - len(pool))]
        labels = kept | dict(zip((m.id for m in takers), cup.shuffled(pool), strict=True))
        for name, label in labels.items():
            force.markers[name] = replace(force.markers[name], label=label)
        before, after = tuple(sorted(m.label for m in old)), tuple(sorted(labels.values()))
        if before != after or len(takers) > 1:
            table.tell(Regrouped(*table.now(side, rule), place, before, after))


def _public_order(marker: Marker) -> tuple[int, int]:
    """Contacted fleets come first, by column: their labels must not depend on hidden markers."""
    return (0, marker.column) if marker.contact else (1, 0)
