"""What anyone may ask of the rules: the rules themselves, a bot, or advice for a player.

The answers rest only on what both sides know, and on what the asker hands in. An optional rule
overrides those that it changes, so ask `rules.position.ask` for the `Questions` of a position.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import final

from msgspec import Struct

from kubosen.model.battle import BaseCard, Battle, UnitCard
from kubosen.model.hexes import APART, Board, Hex
from kubosen.model.ruleset import adjusted, read_band
from kubosen.model.scenario import Objective
from kubosen.model.state import Force, Marker, Weather
from kubosen.model.terms import SPEEDS, AirStatus, FleetKind, Side, Speed
from kubosen.rules.moments import Moments

# Who searches: a base, or any marker of a side. None stands for whichever there reaches farthest.
Searcher = BaseCard | Side | None


class Area(Struct, frozen=True):
    """Hexes in which an optional rule applies. `name` is a key of the message catalogues."""

    name: str
    centre: Hex
    hexes: frozenset[Hex]
    penalty: int = 0  # the chart shades an area that has one,
    bound_for: Hex | None = None  # and shows where its centre will be in the next turn


class Questions(Moments):
    """For one turn of one battle. A `need` is what one die must show or less: 0 never does.

    `here` may be left out where the asker has no hex in mind, which stands for the open sea.
    A `final` question only follows from others: override those.
    """

    def __init__(self, battle: Battle, turn: int, night: bool, weather: Weather | None) -> None:
        self.battle = battle
        self.rules = battle.rules
        self.turn = turn
        self.night = night
        self.weather = weather

    def areas(self) -> list[Area]:
        """What the chart outlines for both sides in this turn."""
        return []

    def shelter(self, next_turn: bool = False) -> Mapping[Hex, int]:
        """For planning: what a search or an approach loses, by the hex of its target."""
        return {}

    def hindrance(self, origin: Hex, there: Hex) -> int:
        """For planning: all that it loses now. `search_need` and `approach_need` count it."""
        return 0

    # Chapter 6

    def pace(self, speed: Speed, here: Hex | None = None) -> int:
        """The hexes that a fleet of this speed sails in a turn."""
        hexes: int = getattr(self.rules.movement.hexes, speed)
        return hexes

    def dummy_pace(self, here: Hex | None = None) -> int:
        return self.rules.movement.dummy

    def dash(self, here: Hex | None = None) -> int:
        return self.rules.movement.dash

    @final
    def best_pace(self, here: Hex | None = None) -> int:
        """The farthest that any fleet goes without a dash."""
        return max([self.pace(speed, here) for speed in SPEEDS])

    @final
    def farthest(self, here: Hex | None = None) -> int:
        """The farthest that any marker can go in one move."""
        return max(self.best_pace(here), self.dummy_pace(here), self.dash(here))

    def allowance(self, force: Force, marker: Marker) -> tuple[int, int]:
        """The hexes that a marker can move, and can dash (0 if it cannot)."""
        here = marker.hex
        if marker.dummy:
            return self.dummy_pace(here), 0
        speed: Speed = "A"
        dashed = False
        for name in marker.ships:
            ship = force.ships[name]
            dashed |= ship.dashed
            if ship.speed > speed:
                speed = ship.speed
        return self.pace(speed, here), self.dash(here) if speed == "A" and not dashed else 0

    def dummy_clearance(self) -> int:
        """A dummy may not enter a hex this near an enemy marker."""
        return self.rules.movement.dummy_clearance

    def night_surprise_need(self) -> int:
        """What an uncontacted fleet needs to surprise contacted ones."""
        return self.rules.movement.night_surprise if self.night else 0

    # Chapter 5

    def search_range(self, method: str, here: Hex | None = None, by: Searcher = None) -> int:
        """How far a search reaches, by day if it is by air."""
        search = self.rules.search
        return search.air_range if method == "air" else search.fleet_range

    @final
    def search_reach(self, here: Hex | None = None, by: Searcher = None) -> int:
        """The farthest that any search reaches in this turn."""
        methods = ("fleet",) if self.night else ("fleet", "air")
        return max([self.search_range(method, here, by) for method in methods])

    @final
    def can_search(self, method: str, here: Hex, there: Hex, by: Searcher = None) -> bool:
        grounded = method == "air" and self.night
        return not grounded and APART[here - there] <= self.search_range(method, here, by)

    def search_need(self, method: str, here: Hex, there: Hex, contacted: bool) -> int:
        """The contact table. It knows nothing of what the searcher or the target really is."""
        if not self.can_search(method, here, there):
            return 0
        return self.search_need_at(method, APART[here - there], contacted)

    def search_need_at(self, method: str, hexes: int, contacted: bool) -> int:
        """The same for the open sea, at a range that the search reaches."""
        search = self.rules.search
        number = read_band(search.air, hexes) if method == "air" else search.fleet.at(self.night)
        if contacted:
            return max(number, min(number + search.contacted_bonus, search.contacted_best))
        return number

    def sure_need(self, need: int, watched: bool) -> int:
        """What a search with this number needs to be sure of what it finds."""
        return need

    def report_chance(self, side: Side, said: FleetKind, truth: str) -> float:
        """That a search says this of a side's marker which is of that kind, or is a "dummy"."""
        return float(said == truth)

    def aided_need(self, force: Force, method: str, there: Hex, need: int) -> int:
        """The number of one of this side's searches, with any help that it has sent."""
        return need

    # Chapters 7, 8 and 10

    def strike_range(self, origin: Hex | None = None, side: Side | None = None) -> int:
        """How far a strike reaches, whatever is in it. With no `side`, the farther of the two."""
        return self.rules.strikes.range

    @final
    def in_strike_range(self, origin: Hex, there: Hex, side: Side | None = None) -> bool:
        return APART[origin - there] <= self.strike_range(origin, side)

    def unit_range(self, unit: UnitCard, origin: Hex | None = None) -> int:
        """How far one unit reaches, which is never farther than its strike."""
        return self.strike_range(origin, unit.side)

    def homing_risk(self, unit: UnitCard, origin: Hex | None, hexes: int) -> int:
        """The number on which each step is lost on its way home from a strike at this range."""
        return 0

    def shared_launch(self, units: int) -> int:
        """How many of these units the carriers in one hex can launch between them in a turn."""
        return min(units, self.rules.strikes.hex_launch or units)

    def may_target(self, contacted: bool) -> bool:
        """Whether a strike may be launched at such a marker."""
        return contacted

    def approach_need(self, origin: Hex, there: Hex, contacted: bool) -> int:
        """What each unit of a strike needs to find a marker."""
        if not self.in_strike_range(origin, there):
            return 0
        return self.approach_need_at(APART[origin - there], contacted)

    def approach_need_at(self, hexes: int, contacted: bool) -> int:
        """The same for the open sea, at a range that the strike reaches."""
        raid = self.rules.raid
        number = read_band(raid.approach, hexes)
        return number if contacted else max(0, number - raid.blind_penalty)

    def air_encounter_need(self, origin: Hex, here: Hex, contacted: bool, side: Side) -> int:
        """What a side's strike needs to catch a marker before it sails out of range from `here`."""
        strikes, nearer = self.rules.strikes, self.strike_range(origin, side) - APART[origin - here]
        blind = 0 if contacted else strikes.encounter_blind
        return adjusted(strikes.encounter_air, nearer * strikes.encounter_near - blind)

    def bomber(self, force: Force, name: str) -> UnitCard:
        """A unit as it attacks ships."""
        return self.battle.units[name]

    def runway_need(self, force: Force, name: str) -> int:
        """What each of its steps needs against an airfield, by day."""
        return self.rules.raid.against_base

    def fire_need(self, force: Force, ship: str) -> int:
        """What a bomb needs to start a fire among her ready bombers."""
        return self.rules.damage.fire.of(force.side)

    def ground_loss_need(self, force: Force, base: str) -> int:
        return self.rules.bases.ground_loss

    def surface_encounter_need(self, here: Hex) -> int:
        """What a fleet needs to hold a marker in their hex."""
        return self.rules.strikes.encounter_surface.at(self.night)

    def refusal_need(self, speed: Speed, hunter: Speed) -> int:
        """What a fleet needs to refuse action to enemies whose fastest fleet has that speed."""
        if self.night or not 0 < self.pace(hunter) <= self.pace(speed):
            return 0
        need = self.rules.surface.refuse
        return need.faster if speed < hunter else need.level if speed == hunter else need.slower

    def submarine_toll(self, force: Force, fleet: Marker) -> float:
        """The damage that the side's fleet may expect from an enemy patrol within its reach."""
        return 0.0

    # Chapter 4

    def after_return(self, status: AirStatus) -> AirStatus:
        """What Return makes of a unit. One that is unserviced then misses the next turn."""
        if status == "cap":
            return "ready"
        return "unserviced" if status == "landing" else status

    def after_servicing(self, status: AirStatus) -> AirStatus:
        """What the end of its home's Operations makes of a unit that is not held back."""
        return "ready" if status == "unserviced" else status

    # Chapter 11

    def station(self, objective: Objective) -> frozenset[Hex]:
        """The hexes in which a ship is on this station."""
        board, by_sea = self.battle.board, self.rules.victory.station_by == "sea"
        return _around(board, board.hexes[objective.hex], objective.radius, by_sea)


@lru_cache(maxsize=64)
def _around(board: Board, centre: Hex, radius: int, by_sea: bool) -> frozenset[Hex]:
    ranges = board.voyages(centre) if by_sea else {h: APART[h - centre] for h in board.sailing}
    return frozenset(place for place, hexes in ranges.items() if hexes <= radius)
