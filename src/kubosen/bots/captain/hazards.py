"""What the enemy can do to a fleet in each hex before it moves again."""

from kubosen.bots.captain.almanac import FAR
from kubosen.bots.captain.doctrine import WARSHIP_SPEED
from kubosen.bots.captain.gunfights import Stack
from kubosen.bots.captain.reach import Reach, air_threats
from kubosen.bots.captain.shelter import exposed
from kubosen.bots.captain.situation import Situation
from kubosen.model.hexes import APART, Hex

_NEXT_TURN = 0.5  # the chance that the enemy's next move comes before one's own
_DASHING = 0.5  # the chance that gunships have a dash left, and spend it


class Hazards(dict[Hex, tuple[float, float]]):
    """By hex: hull damage from the air, and from gunships. Worked out when first asked for."""

    def __init__(self, now: Situation, stacks: dict[Hex, Stack]) -> None:
        pace, again = now.ask.pace(WARSHIP_SPEED), _NEXT_TURN * (now.turns_left > 0)
        if "fleet" in now.enemy.chits:
            self.closing = (again,) * (pace + 1) + (again / 3,)
        else:
            self.closing = (1.0,) * (pace + 1) + (_DASHING,) + (again / 2,) * (pace - 1)
        fleets, move = {marker.hex for marker in now.own.fleets()}, now.ask.farthest()

        def gap(place: Hex) -> int:
            """To the nearest hex that a fleet can sail to."""
            return min([APART[place - fleet] for fleet in fleets], default=FAR) - move

        # Markers that share a hex and a reach are one threat.
        punches: dict[tuple[Hex, Reach], float] = {}
        for place, punch, odds in air_threats(now, 1.0, now.doctrine.tomorrow):
            punches[place, odds] = punches.get((place, odds), 0.0) + punch
        self.exposed = exposed(now)
        self.air = [
            (place, punch, odds, len(odds))
            for (place, odds), punch in punches.items()
            if gap(place) < len(odds)
        ]
        self.guns = [
            (place, stack.fire)
            for place, stack in stacks.items()
            if stack.fire > 1 and gap(place) < len(self.closing)
        ]

    def __missing__(self, place: Hex) -> tuple[float, float]:
        air = guns = 0.0
        apart, closing, reach = APART, self.closing, len(self.closing)
        for origin, punch, odds, beyond in self.air:
            hexes = apart[place - origin]
            if hexes < beyond:
                air += punch * odds[hexes]
        if self.exposed:
            air *= self.exposed.get(place, 1.0)
        for origin, fire in self.guns:
            hexes = apart[place - origin]
            if hexes < reach:
                guns += fire * closing[hexes]
        self[place] = air, guns
        return air, guns
