"""The admiral's own estimates. None is a rule: they say how fights go, and what it dares."""

from msgspec import Struct


class Judgement(Struct, frozen=True):
    # Looking ahead
    horizon: int = 4  # turns
    swing: float = 20.0  # the lead, in points, that feels safe in the last turn,
    swing_a_turn: float = 4.0  # and the more for each turn left
    greed: float = 0.2  # what a point is worth when the result is no longer in doubt
    worlds: int = 48  # the most whole states drawn in a step
    habit: float = 1.5  # points by which another plan tends to be worse than the usual one,
    promise: float = 6.0  # give or take this
    doubt: float = 10.0  # points of luck that are assumed even if the samples agree
    trust: float = 3.0  # points by which a hex must beat the captain's advice,
    carrier_trust: float = 10.0  # and for carriers
    whim: float = 0.4  # points within which plans are mixed

    # The enemy
    bold: float = 0.6  # the chance that his carriers close whatever the chits
    blind: float = 0.5  # how often a strike on an uncontacted marker has picked the right one
    patience: float = 0.8  # points for each point of damage, below which bombers wait a turn

    # Combat
    rounds: float = 1.6  # of gunfire in a surface battle
    odds: float = 1.4  # the edge in fire at which gunships attack unbidden
    stopping: float = 1.5  # how fast a convoy's loads fall behind, as its hull is lost

    # Beyond the horizon
    cargo: float = 0.85  # a load that can still arrive, against one ashore,
    menace: float = 0.4  # and how much of the enemy's bombing will fall on it
    air_power: float = 0.25  # points for each point of damage that bombers could do in a day turn
    runway: float = 0.8  # a turn for which an enemy runway should be closed, against one past
    shelling: float = 0.6  # of the shells that gunships still carry, those that will fall on it,
    nearness: float = 0.85  # times this for each hex to go

    # Organisation and scouting
    convoy_ships: int = 3  # the most transports that it likes under one marker
    pickets: int = 2  # destroyers sent ahead
    scouts: int = 3  # enemy markers that they and the dummies close with
    scouting_range: int = 3
