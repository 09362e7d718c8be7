"""A finished game, boiled down to one row."""

from collections import Counter
from typing import Final

from msgspec import Struct

from kubosen.lab.strikes import sorties
from kubosen.model import events as e
from kubosen.model.terms import ENEMY, JAPAN, SIDES, Side
from kubosen.umpire.umpire import Umpire

NAMES: Final = {Side.JAPAN: "Japan", Side.US: "US"}
# Each is a whole number in every game. The keys are columns of the CSV and keys of the JSON.
MEASURES: Final = {
    "margin": "Japan's margin",
    "japan_points": "Japan's points",
    "us_points": "US points",
    "japan_ships_lost": "Japanese ships lost",
    "us_ships_lost": "US ships lost",
    "japan_carriers_lost": "Japanese carriers lost",
    "us_carriers_lost": "US carriers lost",
    "japan_aircraft_lost": "Japanese aircraft lost",
    "us_aircraft_lost": "US aircraft lost",
    "loads_landed": "Loads landed",
    "cap_units": "CAP units launched",
    "strikes": "Strikes launched",
    "blind_strikes": "Strikes at uncontacted markers",
    "wrong_strikes": "Strikes at the wrong fleet",
    "raids": "Raids that reached a target",
    "surface_battles": "Surface battles",
    "encounter_rolls": "Encounter rolls",
}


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
