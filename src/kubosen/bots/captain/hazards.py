"""What the enemy can do to a fleet in each hex before it moves again."""

from kubosen.bots.captain.doctrine import WARSHIP_SPEED
from kubosen.bots.captain.gunfights import Stack
from kubosen.bots.captain.reach import air_threats
from kubosen.bots.captain.situation import Situation
from kubosen.model.hexes import APART, Hex

_NEXT_TURN = 0.5  # the chance that the enemy's next move comes before one's own
_DASHING = 0.5  # the chance that gunships have a dash left, and spend it


class Hazards(dict[Hex, tuple[float, float]]):
    """By hex: hull damage from the air, and from gunships. Worked out when first asked for."""

    def __init__(self, now: Situation, stacks: dict[Hex, Stack]) -> None:
        self.air = air_threats(now, 1.0, now.doctrine.tomorrow)
        pace, again = now.ask.pace(WARSHIP_SPEED), _NEXT_TURN * (now.turns_left > 0)
        if "fleet" in now.enemy.chits:
            self.closing = (again,) * (pace + 1) + (again / 3,)
        else:
            self.closing = (1.0,) * (pace + 1) + (_DASHING,) + (again / 2,) * (pace - 1)
        # Only gunships that could reach some hex that a fleet can sail to.
        near = len(self.closing) + now.ask.farthest()
        fleets = {marker.hex for marker in now.own.fleets()}
        self.guns = [
            (place, stack.fire)
            for place, stack in stacks.items()
            if stack.fire > 1 and any(APART[place - fleet] < near for fleet in fleets)
        ]

    def __missing__(self, place: Hex) -> tuple[float, float]:
        air = guns = 0.0
        apart, closing, reach = APART, self.closing, len(self.closing)
        for origin, punch, odds in self.air:
            hexes = apart[place - origin]
            if hexes < len(odds):
                air += punch * odds[hexes]
        for origin, fire in self.guns:
            hexes = apart[place - origin]
            if hexes < reach:
                guns += fire * closing[hexes]
        self[place] = air, guns
        return air, guns
