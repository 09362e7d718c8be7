"""Every number of the rules. `data/rulesets/standard.toml` explains each one.

A default is the first edition's value, so that a game stored without the key plays as it did.
"""

from typing import Annotated, Final, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from kubosen.model.terms import DIE_FACES, JAPAN, AirRole, ShipRole, Side

T = TypeVar("T")

Count = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Hexes = Annotated[int, Meta(ge=0, le=100)]
Allowance = Annotated[int, Meta(ge=0, le=10)]
Patrols = Annotated[int, Meta(ge=0, le=12)]
Percent = Annotated[int, Meta(ge=0, le=100)]
# A die succeeds at or under its number: 0 never does, and 6 always.
Number = Annotated[int, Meta(ge=0, le=6)]
Modifier = Annotated[int, Meta(ge=-6, le=6)]
MOST_QUALITY: Final = 3
Quality = Annotated[int, Meta(ge=-MOST_QUALITY, le=MOST_QUALITY)]
# Numbers that must all be made in turn: [1, 2] is "a 1 and then a 2".
Chain = Annotated[tuple[Number, ...], Meta(min_length=1, max_length=4)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a file that designers edit."""


class BySide(Section, Generic[T], frozen=True):
    japan: T
    us: T

    def of(self, side: Side) -> T:
        return self.japan if side is JAPAN else self.us


class ByLight(Section, Generic[T], frozen=True):
    day: T
    night: T

    def at(self, night: bool) -> T:
        return self.night if night else self.day


class ByBomber(Section, Generic[T], frozen=True):
    dive: T
    torpedo: T
    level: T

    def of(self, role: AirRole) -> T:
        return self.dive if role == "dive" else self.torpedo if role == "torpedo" else self.level


class Band(Section, frozen=True):
    """One column of a table that is read by range."""

    near: Hexes
    far: Hexes
    number: Number


class Options(Section, frozen=True):
    """Each is a file in `rules/options/`."""

    cap_needs_service: bool
    blind_strikes: bool
    range_and_dusk: bool = False
    weather: bool = False
    scouting: bool = False
    arming: bool = False
    wrong_reports: bool = False
    submarines: bool = False


class Pieces(Section, frozen=True):
    hex_miles: Positive
    turn_hours: Annotated[int, Meta(ge=1, le=24)]
    dawn: Annotated[int, Meta(ge=0, le=24)]
    dusk: Annotated[int, Meta(ge=0, le=24)]
    fleet_ships: Positive
    unit_steps: Positive
    step_aircraft: Positive


class TurnRules(Section, frozen=True):
    japan_first: Number


class SearchRules(Section, frozen=True):
    air_range: Hexes
    fleet_range: Hexes
    air: tuple[Band, ...]
    fleet: ByLight[Number]
    contacted_bonus: Number
    contacted_best: Number
    composition: Annotated[tuple[Count, ...], Meta(min_length=6, max_length=6)]
    night_divisor: Positive
    dummies_returned: Count


class Knots(Section, frozen=True):
    A: Count
    B: Count
    C: Count


class Allowances(Section, frozen=True):
    A: Allowance
    B: Allowance
    C: Allowance
    D: Allowance
    E: Allowance


class MovementRules(Section, frozen=True):
    knots: Knots
    hexes: Allowances
    dash: Allowance
    dummy: Allowance
    dummy_clearance: Allowance
    night_surprise: Number
    surprised_by: Literal["any", "all"] = "any"


class StrikeRules(Section, frozen=True):
    range: Hexes
    divert_range: Hexes
    encounter_air: Number
    encounter_surface: ByLight[Number]
    night_hit: Number
    encounter_near: Number = 0
    encounter_blind: Number = 0
    hex_launch: Count = 0
    engaged_launch: bool = True


class RaidRules(Section, frozen=True):
    approach: tuple[Band, ...]
    blind_penalty: Number
    intercept_own: Number
    intercept_other: Number
    interceptors_per_unit: Count
    dogfight: BySide[Number]
    against_bombers: ByBomber[BySide[Number]]
    return_fire: Number
    flak_per_die: Positive
    flak: ByBomber[BySide[Number]]
    flak_before_drop: Percent
    dive: BySide[Chain]
    torpedo: BySide[Chain]
    sky: Annotated[tuple[Modifier, ...], Meta(min_length=6, max_length=6)]
    level: Chain
    level_stopped: Chain
    slow_bonus: Number
    stopped_bonus: Number
    stopped_double: Number
    nimble_penalty: Number
    land_penalty: Number
    against_base: Number
    concentrate: bool = False
    radar_warning: Number = 0


class DamageRules(Section, frozen=True):
    bomb: Count
    critical: Number
    critical_damage: Count
    shell: Count
    light_shell: Count
    aerial_torpedo: BySide[Count]
    torpedo: BySide[Count]
    torpedo_slows: Count
    hull_parts: Positive
    crippled: Percent
    crippled_divisor: Positive
    deck_closes: BySide[Number]
    fire: BySide[Number]
    fire_damage: Count
    fire_steps: Count
    deck_reopens: BySide[Number]
    regains_way: BySide[Number]


class BySpeed(Section, frozen=True):
    faster: Number
    level: Number
    slower: Number


class SurfaceRules(Section, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=20)]
    night_targets: Positive
    torpedo: BySide[ByLight[Chain]]
    surprise_bonus: Number
    radar_bonus: Number
    nimble_penalty: Number
    break_parts: Positive
    break_off: ByLight[Number]
    faster_bonus: Number
    refuse: BySpeed = BySpeed(0, 0, 0)


class BaseRules(Section, frozen=True):
    bombard: Number
    ground_loss: Number
    repair: Count
    loads_per_turn: Positive
    forced_landing: Number = 0


class VictoryRules(Section, frozen=True):
    air_step: Count
    damaged: Percent
    station_by: Literal["air", "sea"] = "air"


class HomingRules(Section, frozen=True):
    extreme: Number = 2
    dusk: Number = 2
    dusk_from: Hexes = 3


class WeatherRules(Section, frozen=True):
    squalls: Annotated[int, Meta(ge=0, le=30)] = 8
    squall_penalty: Number = 3
    fronts: Allowance = 1
    front_length: Allowance = 4
    front_penalty: Number = 2
    from_within: Number = 1
    clears: Number = 1
    wind_shifts: Number = 2


class ReportRules(Section, frozen=True):
    to_spare: Number = 3
    truthful: Number = 2
    as_carriers: Number = 4
    as_transports: Number = 2


class SubmarineRules(Section, frozen=True):
    patrols: Patrols = 2
    waters: Hexes = 5
    move: Allowance = 1
    reach: Allowance = 1
    sighting: ByLight[Number] = ByLight(4, 2)
    screen_ships: Positive = 3
    screen_best: Number = 3
    torpedoes: Annotated[int, Meta(ge=1, le=20)] = 2
    hit: Number = 2
    slow_bonus: Number = 1


class ScoutingRules(Section, frozen=True):
    marker: BySide[Hexes] = BySide(8, 6)
    airfield: BySide[Hexes] = BySide(8, 10)
    seaplane: BySide[Hexes] = BySide(12, 12)
    range: Hexes = 8
    bonus: Number = 2
    best: Number = 5


class ArmingRules(Section, frozen=True):
    for_land: Number = 5
    for_ships: Number = 1
    dive_penalty: Number = 2
    hangar: Number = 2


class ShipType(Section, frozen=True):
    role: ShipRole
    hull: Positive
    value: Count
    flak: BySide[Count]
    launch: Count = 0
    guns: Count = 0
    gunnery: ByLight[Number] = ByLight(0, 0)
    heavy_guns: bool = False
    torpedoes: BySide[Count] = BySide(0, 0)
    bombard: Count = 0
    armour: Number = 0
    nimble: bool = False


class AircraftType(Section, frozen=True):
    role: AirRole
    long_range: bool = False
    quality: Quality = 0
    needs_runway: bool = False
    range: Hexes = 0


Condition = Literal["japan", "us", "night", "surprise", "nimble", "slow", "stopped"]
TableStage = Literal[
    "approach",
    "interception",
    "air_combat",
    "flak",
    "bombs",
    "aerial_torpedoes",
    "airfield",
    "guns",
    "torpedoes",
    "damage",
]


class ResultsColumn(Section, frozen=True):
    """The result for each face of the die, at the strengths from `least` to `most`."""

    least: Positive
    most: Positive
    results: Annotated[tuple[Count, ...], Meta(min_length=6, max_length=6)]


class Shifts(Section, frozen=True):
    """Columns to the right, for each `Condition` that holds."""

    japan: Modifier = 0
    us: Modifier = 0
    night: Modifier = 0
    surprise: Modifier = 0
    nimble: Modifier = 0
    slow: Modifier = 0
    stopped: Modifier = 0


class StageRules(Section, frozen=True):
    table: str
    shifts: Shifts = Shifts()


class Ruleset(Section, frozen=True):
    format: int
    name: str
    options: Options
    pieces: Pieces
    turn: TurnRules
    search: SearchRules
    movement: MovementRules
    strikes: StrikeRules
    raid: RaidRules
    damage: DamageRules
    surface: SurfaceRules
    bases: BaseRules
    victory: VictoryRules
    ships: dict[str, ShipType]
    aircraft: dict[str, AircraftType]
    combat: Literal["dice", "tables"] = "dice"
    stages: dict[str, StageRules] = {}  # by `TableStage`
    tables: dict[str, tuple[ResultsColumn, ...]] = {}
    homing: HomingRules = HomingRules()
    weather: WeatherRules = WeatherRules()
    scouting: ScoutingRules = ScoutingRules()
    arming: ArmingRules = ArmingRules()
    reports: ReportRules = ReportRules()
    submarines: SubmarineRules = SubmarineRules()


def adjusted(number: int, by: int) -> int:
    """A number with its bonuses and penalties, which never take it below 1."""
    return min(DIE_FACES, max(min(number, 1), number + by))


def read_band(table: tuple[Band, ...], hexes: int) -> int:
    """The table's number at a range, or 0 beyond it."""
    for band in table:
        if band.near <= hexes <= band.far:
            return band.number
    return 0
