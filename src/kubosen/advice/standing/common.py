"""What both sides know. Whether a player is asked is worked out from this, and never from a view.

So how often the move comes back tells the enemy nothing of which markers are real or what can fly.
"""

from collections.abc import Iterable

from msgspec import Struct

from kubosen.fog.audience import PUBLIC
from kubosen.fog.enemy import Enemy, observe
from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.hexes import Hex, distance
from kubosen.model.state import Weather
from kubosen.model.terms import Step


class Common(Struct, frozen=True):
    battle: Battle
    turn: int
    night: bool
    step: Step
    own: Enemy  # the player's side as its enemy sees it
    enemy: Enemy
    events: list[Event]
    weather: Weather | None

    @classmethod
    def of(cls, view: View, log: list[Event]) -> "Common":
        own = observe(view.battle, view.own, deployed=view.step != "setup")
        events = [event for event in log if type(event) in PUBLIC]
        return cls(
            view.battle, view.turn, view.night, view.step, own, view.enemy, events, view.weather
        )

    def airfields(self, side: Enemy, *, open_only: bool = False) -> list[Hex]:
        fields = side.airfields.items()
        return [self.battle.bases[name].hex for name, f in fields if not (open_only and f.closed)]


def marker_hexes(side: Enemy) -> list[Hex]:
    return [marker.hex for marker in side.markers]


def in_reach(targets: Iterable[Hex], origins: list[Hex], hexes: int) -> list[int]:
    """The range from the nearest origin, for each target that is within `hexes` of one."""
    ranges = [min(distance(target, origin) for origin in origins) for target in targets if origins]
    return [gap for gap in ranges if gap <= hexes]
