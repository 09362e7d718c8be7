"""A recorded air strike, fought from the moment that it found its target."""

from typing import Final

from msgspec.structs import replace

from kubosen.files.tables import Row
from kubosen.lab.calibration import arena, cells
from kubosen.lab.calibration.figures import Figure, PastStrike
from kubosen.model.events import Raid
from kubosen.model.ruleset import Ruleset
from kubosen.model.terms import ENEMY, AirRole, Priority, Side
from kubosen.rules import raids
from kubosen.rules.aircraft import set_status
from kubosen.rules.combat.system import Target
from kubosen.rules.table import Table
from kubosen.words.messages import say

_AIRCRAFT: Final[dict[AirRole, str]] = {
    "fighter": "escort_fighters",
    "dive": "dive_bombers",
    "torpedo": "torpedo_bombers",
    "level": "level_bombers",
}
_QUALITIES: Final[dict[AirRole, str]] = {
    "fighter": "escort_quality",
    "dive": "dive_quality",
    "torpedo": "torpedo_quality",
    "level": "level_quality",
}
FIGURES: Final = ("bomb_hits", "torpedo_hits", "attackers_lost", "cap_lost")
NEEDED: Final = ("attacker", "target_ships")
_SETTING: Final = (
    "land_based",
    "cap_fighters",
    "main_target",
    "target_slow",
    "target_dead_in_water",
)
COLUMNS: Final = (
    *NEEDED,
    *_AIRCRAFT.values(),
    *_QUALITIES.values(),
    "cap_quality",
    *_SETTING,
    *FIGURES,
)


def fight(row: Row, name: str, rules: Ruleset, trials: int, seed: int) -> PastStrike:
    side = cells.choice(row, "attacker", cells.NAVIES)
    aircraft = {role: cells.count(row, column) for role, column in _AIRCRAFT.items()}
    if not any(aircraft.values()):
        raise row.error(", ".join(_AIRCRAFT.values()), say("calibrate.no_aircraft"))
    records = [row.count(figure) for figure in FIGURES]
    start, aimed_at = _lay_out(row, rules, side, aircraft)
    results = [_raid(t, side, aimed_at) for t in arena.copies(start, trials, f"{seed}/{name}")]
    figures = map(Figure.of, zip(*results, strict=True), records)
    armed = {"bomb_hits": aircraft["dive"] + aircraft["level"], "torpedo_hits": aircraft["torpedo"]}
    possible = tuple(figure for figure, count in armed.items() if count)
    return PastStrike(
        name, side, sum(armed.values()), possible, dict(zip(FIGURES, figures, strict=True))
    )


def _lay_out(
    row: Row, rules: Ruleset, side: Side, aircraft: dict[AirRole, int]
) -> tuple[Table, tuple[str, ...]]:
    """The position, and the ships that the bombers go for."""
    enemy, types = ENEMY[side], cells.ships(row, "target_ships", rules)
    if not row.is_blank("main_target"):
        main = cells.ship_type(row, "main_target", rules)
        types += [] if main in types else [main]
    elif types:
        main = max(types, key=lambda type_: rules.ships[type_].value)
    else:
        raise row.error("target_ships", say("calibrate.no_target"))
    fleet = arena.ships_of(enemy, types)
    cap, skill = cells.count(row, "cap_fighters"), cells.quality(row, "cap_quality")
    fleet[0] = arena.carrying(fleet[0], enemy, {"fighter": cap}, {"fighter": skill})
    qualities = {role: cells.quality(row, column) for role, column in _QUALITIES.items()}
    home = (
        arena.carrying(arena.AIRFIELD, side, aircraft, qualities)
        if row.flag("land_based")
        else arena.carrying(arena.ships_of(side, ["CV"])[0], side, aircraft, qualities)
    )
    table = arena.lay_out(rules, {side: [home], enemy: fleet})
    for owner, force in table.state.forces.items():
        for unit in force.air:
            set_status(force, unit, "landing" if owner is side else "cap")
    ships = table.state.forces[enemy].ships
    aimed_at = tuple(name for name in ships if table.battle.ships[name].type == main)
    for name in aimed_at if row.flag("target_slow") else ():
        ships[name] = replace(ships[name], speed="D")
    if row.flag("target_dead_in_water"):
        aimed_at = aimed_at[:1]
        ships[aimed_at[0]] = replace(ships[aimed_at[0]], speed="E")
    return table, aimed_at


def _raid(table: Table, side: Side, aimed_at: tuple[str, ...]) -> tuple[int, ...]:
    force, fleet = table.state.forces[side], table.state.forces[ENEMY[side]].markers[arena.FLEET]
    # The ships aimed at are of one type, so the bombers spread over them under any priority.
    flights: dict[str, Priority] = dict.fromkeys(force.air, "carriers")
    raids.attack(table, force, flights, Target(fleet.label, fleet.hex, fleet, aimed_at))
    raid = next(event for event in table.events if isinstance(event, Raid))
    hits = [sum(v.hits for v in raid.volleys if v.weapon == w) for w in ("bomb", "aerial_torpedo")]
    size = table.rules.pieces.step_aircraft
    return (*hits, raid.attackers_lost * size, raid.defenders_lost * size)
