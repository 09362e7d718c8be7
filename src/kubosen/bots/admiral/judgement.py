"""How the admiral chooses among orders. Merit is in per cent of a win."""

from msgspec import Struct


class Judgement(Struct, frozen=True):
    greed: float = 0.15  # the merit of a point, which counts even when the result is settled
    habit: float = 0.3  # by which other orders must beat those in hand
    wandering: float = 0.003  # more, for each hex from the plan and each point at stake
    dread: float = 0.25  # more, for each point of carriers that gunships could then sink
    wariness: float = 0.6  # more, for each point that a known submarine may then take
    suspicion: float = 3.0  # a gain on doctrine's moves that is played out before it is believed
    upheaval: float = 3.5  # and a reorganisation
    whim: float = 0.3  # within which choices are mixed
    leaning: float = 0.2  # by which another plan must beat the day's own
    stray: float = 0.0  # the chance of trying something else, which only training does
    daring: float = 3.0  # the whim of such a try
