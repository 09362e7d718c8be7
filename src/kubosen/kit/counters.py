"""The counter mix: all that a game of the battle can ever have on the table at once."""

from collections import Counter as Tally
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import ceil
from typing import Any, Final, NamedTuple

from msgspec import Struct

from kubosen.afteraction.words import Words
from kubosen.kit.order import Order, Unprintable, signed
from kubosen.model.battle import Battle, UnitCard
from kubosen.model.terms import CHITS, FLEET_KINDS, JAPAN, SIDES, US, FleetKind, Side
from kubosen.rules.options.submarines import patrols_of
from kubosen.rules.pieces import fleet_kind, launch_rating
from kubosen.words.messages import short_type

MOST_COUNTERS: Final = 1200
_ACROSS: Final = 11
_STRIPS: Final = 6  # to a sheet, each of two rows


class Face(Struct, frozen=True):
    """`kind` says how `pages/faces.typ` draws the rest."""

    kind: str
    side: str = ""
    label: str = ""
    name: str = ""
    shape: str = ""  # a sign, or a type of ship
    figure: str = ""
    note: str = ""
    quality: str = ""


class Counter(NamedTuple):
    id: str
    front: Face
    back: Face | None = None


def mix(words: Words) -> list[Counter]:
    tracks = [
        Counter("turn", Face("turn", shape="day"), Face("turn", shape="night")),
        Counter("phase", Face("first", label=JAPAN), Face("first", label=US)),
    ]
    if (rules := words.battle.rules).options.weather:
        kinds = ["wind", *["front"] * rules.weather.fronts, *["squall"] * rules.weather.squalls]
        tracks += [Counter(kind, Face(kind)) for kind in kinds]
    counters: list[Counter] = []
    for counter in (each for side in SIDES for each in _of_side(words, side)):
        counters.append(counter)
        if len(counters) + len(tracks) > MOST_COUNTERS:
            raise Unprintable("counters", words.language, most=MOST_COUNTERS)
    return counters + tracks


def _of_side(words: Words, side: Side) -> Iterator[Counter]:
    battle = words.battle
    for label in battle.labels[side]:
        faces = Face("marker", side, label), Face("contacted", side, label)
        yield Counter(f"{side}-marker-{label}", *faces)
    for label in battle.labels[side]:
        yield Counter(f"{side}-tag-{label}", Face("tag", side, label))
    for chit in CHITS:
        yield Counter(f"{side}-chit-{chit}", Face("chit", side, shape=chit))
    ships = [card for card in battle.ships.values() if card.side is side]
    types = {card.type: short_type(card.type, words.language) for card in ships}
    for card in ships:
        face = Face("ship", side, types[card.type], words.piece(card.id), card.type, card.speed)
        yield Counter(f"{side}-ship-{card.id}", face)
    for card in sorted(ships, key=lambda card: (-card.kind.value, card.type)):
        face = Face("information", side, types[card.type], shape=card.type)
        yield Counter(f"{side}-information-{card.type}", face)
    # Only one fleet's are shuffled at a time, and it has a ship at the least (13.5).
    for _ in range(battle.rules.pieces.fleet_ships - 1):
        yield Counter(f"{side}-blank", Face("blank", side))
    for unit in (unit for unit in battle.units.values() if unit.side is side):
        for steps in range(unit.steps, 0, -2):
            back = _air(words, unit, steps - 1) if steps > 1 else None
            yield Counter(f"{side}-air-{unit.id}-{steps}", _air(words, unit, steps), back)
    for kind in ("strike", "target"):
        for number in range(1, _most_strikes(battle, side) + 1):
            yield Counter(f"{side}-{kind}-{number}", Face(kind, side, str(number)))
    for said in _reports(battle, side):
        yield Counter(f"{side}-report-{said[0]}", *(Face("report", side, kind) for kind in said))
    for _ in battle.airfields[side]:
        yield Counter(f"{side}-runway", Face("runway", side))
    # A fix stays through the next turn.
    for _ in range(2 * len(patrols_of(battle, side))):
        yield Counter(f"{side}-fix", Face("fix", side), Face("old_fix", side))


def kinds_of(battle: Battle, side: Side) -> set[FleetKind]:
    """What its fleets can ever be."""
    return {fleet_kind(battle, [card.id]) for card in battle.ships.values() if card.side is side}


def _reports(battle: Battle, side: Side) -> list[tuple[FleetKind, ...]]:
    """The faces of each report marker: enough for all of a side's markers, whatever is said."""
    markers = len(battle.labels[side]) * battle.rules.options.wrong_reports
    has = kinds_of(battle, side)
    kinds = [kind for kind in FLEET_KINDS if kind in has or kind == "warships"]
    if len(kinds) < 3:
        return [tuple(kinds)] * markers
    return [*pairwise([*kinds, kinds[0]])] * ceil(markers / 2)


def _air(words: Words, unit: UnitCard, steps: int) -> Face:
    number = unit.id.rpartition(".")[2]
    note = number + "*" * unit.long_range
    kind = "air" if steps == unit.steps else "reduced"
    type_, home = short_type(unit.type, words.language), words.piece(unit.home)
    quality = signed(unit.quality) if unit.quality else ""
    return Face(kind, unit.side, type_, home, unit.role, str(steps), note, quality)


def _most_strikes(battle: Battle, side: Side) -> int:
    """Each unit may have its own target. Only long-range strikes outlast their phase."""
    carriers = [card.id for card in battle.ships.values() if card.side is side and card.capacity]
    fields = [base.id for base in battle.bases.values() if base.side is side and base.airfield]
    launched = max(sum(launch_rating(battle, h) for h in homes) for homes in (carriers, fields))
    routes = Tally(route.base for route in battle.routes.values() if route.side is side)
    units = sum(unit.side is side for unit in battle.units.values())
    # A route takes two strikes: one at the airfield and one at shipping.
    flying = sum(min(launch_rating(battle, base), 2 * n) for base, n in routes.items())
    return min(units, launched + flying)


def sheets_of(counters: list[Counter], order: Order) -> list[list[dict[str, Any]]]:
    """Strips of one colour, so that each can bleed. Those with backs come first."""

    def batch(counter: Counter) -> tuple[bool, bool, str]:
        return counter.back is None, not counter.front.side, counter.front.side

    strips = []
    for (plain, _, side), alike in groupby(sorted(counters, key=batch), batch):
        rows = _cut([*alike], _ACROSS)
        folded = order.backs == "fold" and not plain
        for pair in _cut(rows, 1 if folded else 2):
            fronts = [[counter.front for counter in row] for row in pair]
            backs = [] if plain else [[counter.back for counter in row] for row in pair]
            strips.append({"side": side, "fronts": fronts, "backs": backs, "folded": folded})
    sheets = ceil(len(strips) / _STRIPS)  # evenly filled
    ends = [ceil(n * len(strips) / sheets) for n in range(sheets + 1)]
    return [strips[start:end] for start, end in pairwise(ends)]


def _cut(items: list[Any], size: int) -> list[list[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
