"""A recorded surface action, fought with both sides pressing."""

from typing import Final

from msgspec.structs import replace

from kubosen.files.errors import brief
from kubosen.files.tables import Row
from kubosen.lab.calibration import arena, cells
from kubosen.lab.calibration.figures import Figure, PastAction
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import ShipEntry
from kubosen.model.terms import JAPAN, SIDES, US, Side
from kubosen.rules import surface
from kubosen.words.messages import say

FIGURES: Final = {JAPAN: "japan_sunk", US: "allied_sunk"}
_FORCES: Final = {JAPAN: "japan_forces", US: "allied_forces"}
NEEDED: Final = tuple(_FORCES.values())
COLUMNS: Final = (*NEEDED, "night", "surprised", *FIGURES.values())
_DAMAGED: Final = ("japan_heavily_damaged", "allied_heavily_damaged")
_SURPRISED: Final[dict[str, tuple[Side, ...]]] = {
    **{word: (side,) for word, side in cells.NAVIES.items()},
    "both": SIDES,
    "neither": (),
    "no": (),
}


def has_outcome(row: Row) -> bool:
    return not all(row.is_blank(column) for column in (*FIGURES.values(), *_DAMAGED))


def fight(
    row: Row, name: str, rules: Ruleset, trials: int, seed: int, recorded: bool
) -> PastAction:
    """In a table that is `recorded`, a blank list of ships sunk means none."""
    start = arena.lay_out(rules, {s: _fleet(row, rules, s) for s in SIDES}, row.flag("night"))
    unsurprised = row.known("surprised").is_blank("surprised")
    caught = () if unsurprised else cells.choice(row, "surprised", _SURPRISED)
    for side in caught:
        markers = start.state.forces[side].markers
        markers |= {marker.id: replace(marker, surprised=True) for marker in markers.values()}
    records = {side: _sunk(row, rules, side) if recorded else None for side in SIDES}
    sunk: dict[Side, list[int]] = {side: [] for side in SIDES}
    for table in arena.copies(start, trials, f"{seed}/{name}"):
        surface.fight_all(table)
        for side, force in table.state.forces.items():
            sunk[side].append(sum(ship.wreck is not None for ship in force.ships.values()))
    return PastAction(name, {FIGURES[side]: Figure.of(sunk[side], records[side]) for side in SIDES})


def _fleet(row: Row, rules: Ruleset, side: Side) -> list[ShipEntry]:
    types = cells.ships(row, _FORCES[side], rules)
    if not types:
        raise row.error(_FORCES[side], say("calibrate.no_force"))
    fleets = [arena.ships_of(side, types, day) for day in cells.day(row, "date")]
    if any(fleet != fleets[0] for fleet in fleets):  # the readings differ in who has radar
        raise row.error("date", say("calibrate.bad_date", word=brief(row.text("date"))))
    return fleets[0] if fleets else arena.ships_of(side, types)


def _sunk(row: Row, rules: Ruleset, side: Side) -> int | None:
    column = FIGURES[side]
    if row.is_unknown(column):
        return None
    if row.text(column).isdecimal():
        return cells.count(row, column)
    return len(cells.ships(row, column, rules))
