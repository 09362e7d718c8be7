"""How each side's dice fell, against what was to be expected."""

from collections import defaultdict
from statistics import NormalDist
from typing import Final, TypedDict

from kubosen.model.terms import SIDES
from kubosen.model.wire import SIDE_NAME, SideName
from kubosen.umpire.umpire import Umpire

_GROUPS: Final = {
    "search": ("contact", "approach", "encounter", "report", "periscope"),
    "air_combat": ("interception", "intercept", "dogfight", "return_fire", "flak", "defence"),
    "bombing": ("attack", "bombard"),
    "surface": ("gunnery", "surprise", "break_off", "refuse", "screen", "torpedoes"),
    "damage": (),  # and whatever else has a number to make
}
_GROUP_OF: Final = {purpose: group for group, purposes in _GROUPS.items() for purpose in purposes}


class Luck(TypedDict):
    rolls: int
    made: int
    expected: float
    sigmas: float
    percentile: int


class SideLuck(Luck):
    groups: dict[str, Luck]


def luck(umpire: Umpire) -> dict[SideName, SideLuck]:
    """Plain data by side, for a finished game only: it counts secret rolls too.

    A roll counts for the side that wanted it to succeed.
    """
    if umpire.result is None:
        raise ValueError("Luck is secret until the game is over.")
    rolls: defaultdict[tuple[str, str], list[tuple[float, bool]]] = defaultdict(list)
    for throw in umpire.history.throws:
        _, _, side, purpose, _ = throw.place.split("/", 4)
        if purpose == "initiative":  # going first is as often bad as good
            continue
        rolls[side, _GROUP_OF.get(purpose, "damage")] += [
            (need / faces, value <= need)
            for faces, value, need in throw.rolls
            if need is not None and 0 < need < faces
        ]
    return {
        SIDE_NAME[side]: {
            **_summary([roll for group in _GROUPS for roll in rolls[side, group]]),
            "groups": {group: _summary(rolls[side, group]) for group in _GROUPS},
        }
        for side in SIDES
    }


def _summary(rolls: list[tuple[float, bool]]) -> Luck:
    made, expected = sum(hit for _, hit in rolls), sum(chance for chance, _ in rolls)
    spread = sum(chance * (1 - chance) for chance, _ in rolls) ** 0.5
    sigmas = (made - expected) / spread if spread else 0.0
    return {
        "rolls": len(rolls),
        "made": made,
        "expected": round(expected, 1),
        "sigmas": round(sigmas, 2),
        "percentile": min(99, max(1, round(100 * NormalDist().cdf(sigmas)))),
    }
