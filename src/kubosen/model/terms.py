"""The small closed vocabularies that everything else is written in."""

from enum import StrEnum
from typing import Final, Literal, get_args


class Side(StrEnum):
    """One of the two players."""

    JAPAN = "japan"
    US = "us"


JAPAN: Final = Side.JAPAN
US: Final = Side.US
SIDES: Final = (JAPAN, US)
ENEMY: Final = {JAPAN: US, US: JAPAN}

Chit = Literal["search", "fleet", "carrier", "base"]
Step = Literal["setup", "reorganise", "cap", "search", "fleet", "carrier", "base"]
# Letters sort from fastest to slowest, so `max` finds a fleet's speed.
Speed = Literal["A", "B", "C", "D", "E"]
Stance = Literal["press", "avoid"]
Priority = Literal["carriers", "transports", "warships", "cripples"]
# What a fleet is known by: the first of these that it holds.
FleetKind = Literal["carriers", "transports", "warships"]
Quarry = Literal["any", "carriers", "transports"]  # the fleets that a submarine attacks
ShipRole = Literal["carrier", "warship", "transport", "auxiliary"]
AirRole = Literal["fighter", "dive", "torpedo", "level"]
AirStatus = Literal["ready", "cap", "strike", "landing", "unserviced"]
Weapon = Literal["gun", "flak", "bomb", "aerial_torpedo", "shell", "light_shell", "torpedo"]
Edge = Literal["north", "south", "east", "west"]

CHITS: Final[tuple[Chit, ...]] = get_args(Chit)
SPEEDS: Final[tuple[Speed, ...]] = get_args(Speed)
STANCES: Final[tuple[Stance, ...]] = get_args(Stance)
PRIORITIES: Final[tuple[Priority, ...]] = get_args(Priority)
FLEET_KINDS: Final[tuple[FleetKind, ...]] = get_args(FleetKind)
QUARRIES: Final[tuple[Quarry, ...]] = get_args(Quarry)

# Phase 0 holds Reorganisation and CAP launch, and each chit has an action phase.
RETURN_PHASE: Final = len(CHITS) + 1
DIE_FACES: Final = 6
