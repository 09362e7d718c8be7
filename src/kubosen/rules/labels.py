"""3.4: dealing labels, so that they say nothing of which marker is which."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from kubosen.model.events import Labelled, Regrouped
from kubosen.model.hexes import Hex
from kubosen.model.state import Force, Marker
from kubosen.rules.dice import Cup
from kubosen.rules.pieces import by_label, stacks
from kubosen.rules.table import Table

_LABEL: Final = attrgetter("label")
_COLUMN: Final = attrgetter("column")
_SHOWN: Final = attrgetter("id", "label", "contact")


class _Deal(Struct):
    """One hex's labels. Its markers are listed in an order that owes nothing to their ids."""

    hex: Hex
    cup: Cup
    before: tuple[str, ...]
    kept: dict[str, str]  # markers that were and are watched keep theirs
    uncontacted: list[Marker]
    for_uncontacted: list[str]
    contacted: list[Marker]
    for_contacted: list[str]


def free_labels(table: Table, force: Force) -> list[str]:
    used = {marker.label for marker in force.markers.values()}
    return [label for label in table.battle.labels[force.side] if label not in used]


def deal_again(table: Table, force: Force, hexes: Iterable[Hex], rule: str) -> None:
    """Deal the labels that these hexes had when the step began to the markers there now.

    Which labels come and go depends only on what the map shows, not on the orders given.
    """
    old, now = stacks(force.before), stacks(force.markers.values())
    deals = []
    for place in sorted(set(hexes)):
        were, are = old.get(place, []), now.get(place, [])
        if not _alone(were, are):
            deals.append(_gather(table, force, place, were, are, rule))
    if not deals:
        return
    # Labels given up in one hex may be needed in another, so new ones are drawn last.
    dealt = {deal.hex for deal in deals}
    used = {m.label for m in force.before if m.hex not in dealt}
    for deal in deals:
        used.update(deal.kept.values(), deal.for_uncontacted, deal.for_contacted)
    free = [label for label in table.battle.labels[force.side] if label not in used]
    for deal in deals:
        labels = deal.kept.copy()
        for markers, pool in (
            (deal.contacted, deal.for_contacted),
            (deal.uncontacted, deal.for_uncontacted),
        ):
            while len(pool) < len(markers):
                pool.append(deal.cup.draw(free))
            for marker, label in zip(markers, deal.cup.shuffled(pool), strict=True):
                labels[marker.id] = label
        for name, label in labels.items():
            if force.markers[name].label != label:
                force.markers[name] = replace(force.markers[name], label=label)
        after = tuple(sorted(labels.values()))
        if deal.before != after or len(labels) - len(deal.kept) > 1:
            table.tell(Regrouped(*table.now(force.side, rule), deal.hex, deal.before, after))
    if not _labels(force.markers.values()).items() <= _labels(force.before).items():
        tell_labels(table, force, rule)


def tell_labels(table: Table, force: Force, rule: str) -> None:
    table.tell(Labelled(*table.now(force.side, rule), _labels(by_label(force))))


def _labels(markers: Iterable[Marker]) -> dict[str, str]:
    return {marker.id: marker.label for marker in markers}


def _alone(old: list[Marker], now: list[Marker]) -> bool:
    """The same one marker is in the hex as before, and still has its label."""
    if len(old) != 1 or len(now) != 1:
        return False
    return old[0] is now[0] or _SHOWN(old[0]) == _SHOWN(now[0])


def _gather(
    table: Table, force: Force, place: Hex, old: list[Marker], now: list[Marker], rule: str
) -> _Deal:
    old.sort(key=_LABEL)
    known = {m.id: m.label for m in old if m.watched}
    kept, uncontacted, contacted = {}, [], []
    for marker in now:
        if not marker.watched:
            uncontacted.append(marker)
        elif marker.id in known:
            kept[marker.id] = known[marker.id]
        else:
            contacted.append(marker)
    uncontacted.sort(key=_LABEL)
    contacted.sort(key=_COLUMN)
    cup = table.cup(force.side, "labels", f"{rule}-{table.battle.board.numbers[place]}")
    unknown = cup.shuffled([m.label for m in old if not m.watched])
    rest = [label for name, label in known.items() if name not in kept]
    rest += unknown[len(uncontacted) :]
    return _Deal(
        place,
        cup,
        tuple(map(_LABEL, old)),
        kept,
        uncontacted,
        unknown[: len(uncontacted)],
        contacted,
        rest[: len(contacted)],
    )
