"""A finished game, boiled down to one row."""

from collections import Counter
from typing import Final

from msgspec import Struct

from kubosen.lab.strikes import sorties
from kubosen.model import events as e
from kubosen.model.terms import ENEMY, JAPAN, SIDES, Side
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import say

NAMES: Final = {Side.JAPAN: "Japan", Side.US: "US"}
# Each is a whole number in every game. The keys are columns of the CSV and keys of the JSON.
_KEYS: Final = (
    "margin",
    "japan_points",
    "us_points",
    "japan_ships_lost",
    "us_ships_lost",
    "japan_carriers_lost",
    "us_carriers_lost",
    "japan_aircraft_lost",
    "us_aircraft_lost",
    "loads_landed",
    "cap_units",
    "strikes",
    "blind_strikes",
    "wrong_strikes",
    "raids",
    "surface_battles",
    "encounter_rolls",
)
MEASURES: Final = {key: say(f"lab.measure.{key}") for key in _KEYS}


class Outcome(Struct, frozen=True):
    """A side's first contact and first strike are its first on a real fleet, as (turn, phase)."""

    winner: Side | None
    level: str
    measures: dict[str, int]
    first_contact: dict[Side, tuple[int, int]]
    first_strike: dict[Side, tuple[int, int]]

    def score(self, side: Side = JAPAN) -> float:
        """1 for a win, and a half for a draw."""
        return 0.5 if self.winner is None else float(self.winner is side)

    @property
    def struck_first(self) -> str:
        return first_of(self.first_strike)


def first_of(times: dict[Side, tuple[int, int]]) -> str:
    """The side whose time is earlier, or `both` if they are in one phase, or `neither`."""
    first = min(times.values(), default=None)
    sides = [str(side) for side, when in times.items() if when == first]
    return "both" if len(sides) > 1 else sides[0] if sides else "neither"


def outcome_of(umpire: Umpire) -> Outcome:
    battle, result, events = umpire.battle, umpire.result, umpire.history.events
    assert result is not None
    contact: dict[Side, tuple[int, int]] = {}
    strike: dict[Side, tuple[int, int]] = {}
    for event in events:
        if isinstance(event, e.Contacted) and event.side:
            contact.setdefault(ENEMY[event.side], (event.turn, event.phase))
        elif isinstance(event, e.Raid) and event.side and event.ships:
            strike.setdefault(event.side, (event.turn, event.phase))
    kinds, sent = Counter(map(type, events)), list(sorties(umpire))
    forces = umpire.table.state.forces
    measures = {
        "margin": result.margin,
        "japan_points": result.japan.total,
        "us_points": result.us.total,
        "loads_landed": sum(force.landed for force in forces.values()),
        "cap_units": sum(len(cap.units) for cap in events if isinstance(cap, e.CapLaunched)),
        "strikes": len(sent),
        "blind_strikes": sum(sortie.blind for sortie in sent),
        "wrong_strikes": sum(sortie.wrong for sortie in sent),
        "raids": kinds[e.Raid],
        "surface_battles": kinds[e.SurfaceBattle],
        "encounter_rolls": kinds[e.Encounter],
    }
    for side in SIDES:
        force = forces[side]
        lost = [battle.ships[name] for name, ship in force.ships.items() if ship.wreck is not None]
        steps = force.shot_down + force.written_off
        measures[f"{side}_ships_lost"] = len(lost)
        measures[f"{side}_carriers_lost"] = sum(card.kind.role == "carrier" for card in lost)
        measures[f"{side}_aircraft_lost"] = steps * battle.rules.pieces.step_aircraft
    return Outcome(result.winner, result.level, measures, contact, strike)
