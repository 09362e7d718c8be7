"""The admiral's own estimates. None is a rule: they say how fights go, and what it dares."""

from msgspec import Struct


class Judgement(Struct, frozen=True):
    # Looking ahead
    horizon: int = 6  # turns
    fading: float = 0.94  # what a point next turn is worth, against one now
    swing: float = 20.0  # the lead, in points, that feels safe in the last turn,
    swing_a_turn: float = 6.0  # and the more for each turn left
    greed: float = 0.2  # what a point is worth when the result is no longer in doubt
    worlds: int = 24  # the most whole states drawn in a step
    habit: float = 3.0  # points by which another plan tends to be worse than the usual one,
    promise: float = 6.0  # give or take this
    doubt: float = 10.0  # points of luck that are assumed even if the samples agree
    whim: float = 0.4  # points within which plans are mixed

    # The enemy
    bold: float = 0.6  # the chance that his carriers close whatever the chits
    blind: float = 0.5  # how often a strike on an uncontacted marker has picked the right one
    patience: float = 0.8  # points for each point of damage, below which bombers wait a turn

    # Combat
    fear: float = 1.0  # damage taken, against damage done
    rounds: float = 1.6  # of gunfire in a surface battle
    odds: float = 1.4  # the edge in fire at which gunships attack unbidden

    # Beyond the horizon
    cargo: float = 0.6  # a load that can still arrive, against one ashore
    air_power: float = 0.25  # points for each point of damage that bombers could do in a day turn

    # Scouting
    pickets: int = 2  # destroyers sent ahead
    scouts: int = 3  # enemy markers that they and the dummies close with
    scouting_range: int = 3
