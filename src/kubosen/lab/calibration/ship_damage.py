"""A ship's recorded hits, taken all at once and followed by one round of damage control."""

from collections import Counter
from typing import Final

from kubosen.files.tables import Row
from kubosen.lab.calibration import arena, cells
from kubosen.lab.calibration.figures import StrickenShip
from kubosen.lab.calibration.usual import usual
from kubosen.model.ruleset import Ruleset
from kubosen.model.state import Force
from kubosen.model.terms import Weapon
from kubosen.rules import damage
from kubosen.rules.combat import combat_of
from kubosen.rules.pieces import is_cripple
from kubosen.rules.table import Table
from kubosen.words.messages import say

_HITS: Final[dict[Weapon, str]] = {
    "bomb": "bomb_hits",
    "aerial_torpedo": "torpedo_hits",
    "torpedo": "ship_torpedo_hits",
}
OUTCOMES: Final = ("operational", "deck out", "crippled", "sunk")
NEEDED: Final = ("ship", "type")
COLUMNS: Final = (*NEEDED, *_HITS.values(), "result")
_JUDGED: Final = ("CV", "CVL", "CA", "CL", "CLAA")


def fight(row: Row, name: str, rules: Ruleset, trials: int, seed: int) -> StrickenShip:
    type_ = cells.ship_type(row, "type", rules)
    counts = {weapon: cells.count(row, column) for weapon, column in _HITS.items()}
    known = not row.is_blank("result")
    record = cells.choice(row, "result", {word: word for word in OUTCOMES}) if known else None
    named = not row.is_blank("side")
    if not named and row.is_blank("ship"):
        raise row.error("ship", say("calibrate.no_ship"))
    side = cells.choice(row, "side", cells.NAVIES) if named else usual().navy(row.text("ship"))
    (ship,) = arena.ships_of(side, [type_])
    if rules.ships[type_].role == "carrier":
        # Enough bombers that each fire finds more to feed on.
        steps = 1 + rules.damage.fire_steps * min(counts["bomb"], rules.ships[type_].hull)
        ship = arena.carrying(ship, side, {"dive": steps * rules.pieces.step_aircraft})
    start = arena.lay_out(rules, {side: [ship]})
    hits = [damage.Hit(ship.name, weapon) for weapon, n in counts.items() for _ in range(n)]
    outcomes: Counter[str] = Counter()
    for trial, table in enumerate(arena.copies(start, trials, f"{seed}/{name}")):
        force = table.state.forces[side]
        if trial >= trials * usual().armed:
            force.air.clear()
        damage.take_hits(table, force, hits, combat_of(table.battle).judge)
        damage.repair(table, force)
        outcomes[_outcome(table, force, ship.name)] += 1
    judged = type_ in _JUDGED and bool(hits) and not counts["torpedo"]
    return StrickenShip(name, type_, tuple(counts.values()), judged, record, outcomes)


def _outcome(table: Table, force: Force, name: str) -> str:
    ship = force.ships[name]
    if ship.wreck is not None:
        return "sunk"
    if is_cripple(table.rules, table.battle.ships[name], ship):
        return "crippled"
    return "deck out" if ship.deck_closed else "operational"
