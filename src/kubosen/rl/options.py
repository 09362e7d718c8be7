"""What the optional rules add to an observation. One that is off adds nothing."""

from kubosen.model.battle import Battle
from kubosen.model.hexes import DIRECTIONS
from kubosen.model.state import Cloud, Weather
from kubosen.rl.pieces import NO_SIGHTING, blank, one_of, packed, position

_WAYS = range(len(DIRECTIONS))


def weather(battle: Battle, now: Weather | None) -> bytes:
    """The wind, and then each cloud: where it is, whether a front, and how it lies."""

    def cloud(each: Cloud) -> bytes:
        return position(battle, each.hex) + packed((each.front, *one_of(each.along, _WAYS)))

    rules, clouds = battle.rules.weather, now.clouds if now else ()
    missing = blank(cloud(Cloud(NO_SIGHTING.hex))) * (rules.squalls + rules.fronts - len(clouds))
    return packed(one_of(now.wind if now else None, _WAYS)) + b"".join(map(cloud, clouds)) + missing
