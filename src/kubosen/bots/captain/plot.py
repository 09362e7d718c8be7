"""The plot: what each enemy marker is likely to hold.

Each fleet of the order of battle is under one marker. Sightings, speed and strikes say which, and
the chances are scaled until they add up both ways.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from operator import add, mul, sub, truediv

from msgspec import Struct

from kubosen.belief.tracker import follow
from kubosen.belief.tracks import Look, Track, better
from kubosen.bots.captain.almanac import Almanac
from kubosen.bots.captain.doctrine import Doctrine
from kubosen.bots.captain.roster import NOTHING, Roster, Strength, roster_of
from kubosen.fog.enemy import Sighting
from kubosen.fog.view import View
from kubosen.model.events import Event
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import FleetKind, Speed

_UNLIKELY = 0.01
_ARRIVING = 0.7  # of a strike, that finds its target
_SCALINGS = 4
_COUNTED = 4  # the parts of a strength that are held to the order of battle's total

# What a marker was seen to be, whether it is real, the suspicion that it launched a strike, the
# fleets that are too slow to be there, whether it is known to hold no carrier, and any report.
Clues = tuple[tuple[Look | None, ...], bool, float, tuple[int, ...], bool, FleetKind | None]


class Contact(Struct, gc=False):
    """An enemy marker. From `punch` on, each figure is weighed by its chance."""

    label: str
    hex: Hex
    contact: int
    real: float
    hurt: float  # hull damage seen on its carriers
    flew: int  # the turn of its last raid
    spent: float  # how much of a full strike that was
    punch: float  # hull damage from a full strike
    carriers: float  # their points
    loads: float
    launch: float
    value: float
    fire: float  # hull damage in a surface battle
    flak: float


def plot(view: View, log: Sequence[Event], almanac: Almanac, doctrine: Doctrine) -> list[Contact]:
    enemy = view.enemy
    # Gunships close by day to fight after dark.
    dark = view.night or view.battle.is_night(view.turn + 1)
    absent = tuple(enemy.sunk)
    if view.battle.arrivals:
        absent += tuple([n for n, card in view.battle.ships.items() if card.arrives > view.turn])
    roster = roster_of(almanac, doctrine, enemy.side, absent, dark)
    if not roster.fleets or not enemy.markers:
        return [Contact(s.label, s.hex, s.contact, 0, 0, 0, 0, *NOTHING) for s in enemy.markers]
    tracker = follow(view, log)
    tracks = [tracker.tracks.get(s.label) or Track(s.hex) for s in enemy.markers]
    clues = [_clues(roster, s, t, view.turn) for s, t in zip(enemy.markers, tracks, strict=True)]
    estimates = _estimates(roster, tuple(clues))
    aircraft = 1 - enemy.shot_down / max(1, almanac.air_steps[enemy.side])
    afloat = max(0, roster.total[2] - enemy.landed) / max(1, roster.total[2])
    arriving = view.battle.rules.pieces.unit_steps * _ARRIVING
    contacts = []
    for s, track, (real, strength) in zip(enemy.markers, tracks, estimates, strict=True):
        hurt = tracker.hurt.get(track.column, 0)
        contact = Contact(s.label, s.hex, s.contact, real, hurt, *track.flown, *strength)
        contact.punch *= aircraft
        contact.loads *= afloat
        if hurt or contact.spent:
            launch = max(1.0, contact.launch)
            contact.punch /= 1 + hurt / launch
            contact.spent = min(1.0, contact.spent / launch / arriving)
        contacts.append(contact)
    return contacts


@lru_cache(maxsize=32)
def _estimates(roster: Roster, clues: tuple[Clues, ...]) -> list[tuple[float, Strength]]:
    """For each marker, the chance that it is real, and its strength. Most steps bring no news."""
    spare = max(0, len(clues) - len(roster.fleets)) + 0.1
    # Markers of which the same is known are worked out once, and counted as often as they occur.
    distinct: dict[Clues, int] = {}
    which = [distinct.setdefault(clue, len(distinct)) for clue in clues]
    counts = list(map(which.count, distinct.values()))
    rows = _scaled([_chances(roster, clue, spare) for clue in distinct], counts)
    estimates = [_estimate(roster, clue, row) for clue, row in zip(distinct, rows, strict=True)]
    _, seen, unseen = zip(*[estimates[n] for n in which], strict=True)
    # Ships that were seen elsewhere are not also here, however the enemy has regrouped.
    found, guessed = map(fsum, zip(*seen, strict=True)), map(fsum, zip(*unseen, strict=True))
    shares = [
        min(2.0, max(0.0, total - sure) / guess) if guess else 0.0
        for total, sure, guess in zip(roster.total[:_COUNTED], found, guessed, strict=False)
    ] + [1.0] * (len(NOTHING) - _COUNTED)
    strengths = [
        (real, tuple(map(add, sure, map(mul, guess, shares)))) for real, sure, guess in estimates
    ]
    return [strengths[n] for n in which]


def _clues(roster: Roster, marker: Sighting, track: Track, turn: int) -> Clues:
    looks, real = track.looks, track.real or marker.contact > 0
    if marker.contact:
        shown = marker.seen, marker.blanks
        looks = (better(looks[0] or shown, shown),)
    too_slow = _too_slow(roster, marker.hex, track.speed, turn)
    return looks, real, track.launched, too_slow, track.deckless, track.said


@lru_cache(maxsize=256)
def _too_slow(roster: Roster, place: Hex, speed: Speed, turn: int) -> tuple[int, ...]:
    return tuple(
        [
            index
            for index, fleet in enumerate(roster.fleets)
            if fleet.speed > speed
            or APART[place - fleet.start] > fleet.radius + fleet.pace * turn + (fleet.pace > 1)
        ]
    )


@lru_cache(maxsize=128)
def _chances(roster: Roster, clues: Clues, spare: float) -> list[float]:
    """How well each fleet fits one marker, and last, how well a dummy or detachment does."""
    (looks, real, launched, ruled_out, deckless, said), count = clues, len(roster.fleets)
    unseen = [1 / (count + spare)] * count
    unseen.append((_UNLIKELY if real else spare) / (count + spare))
    fits = [roster.fit(look) if look else unseen for look in looks]
    row = fits[0].copy() if len(fits) == 1 else [fsum(fit) for fit in zip(*fits, strict=True)]
    if said:
        row = list(map(mul, row, roster.fit_report(said)))
    for index in ruled_out:
        row[index] *= _UNLIKELY
    for index, fleet in enumerate(roster.fleets if deckless else ()):
        row[index] *= not fleet.carriers
    if launched:
        innocent = max(_UNLIKELY, 1 - launched) ** 2
        for index, fleet in enumerate(roster.fleets):
            if not fleet.carriers:
                row[index] *= innocent
        row[-1] *= innocent
    return row


def _scaled(rows: list[list[float]], counts: list[int]) -> list[list[float]]:
    *columns, _ = zip(*rows, strict=True)  # there may be any number of dummies
    sums = list(map(fsum, rows))
    for _ in range(_SCALINGS):
        shares = list(map(truediv, counts, sums))
        totals = [fsum(map(mul, column, shares)) for column in columns]
        # A fleet that fits nowhere has been broken up, and is not forced on some marker.
        weights = [1 / (total if total > _UNLIKELY else _UNLIKELY) for total in totals] + [1.0]
        sums = [fsum(map(mul, row, weights)) for row in rows]
    return [
        [part / total for part in map(mul, row, weights)]
        for row, total in zip(rows, sums, strict=True)
    ]


def _estimate(roster: Roster, clues: Clues, row: list[float]) -> tuple[float, Strength, Strength]:
    """The chance that a marker is real, the strength seen in it, and what else it may hold."""
    looks, real = clues[0], 1.0 if clues[1] else 1 - row[-1]
    look = looks[0] if len(looks) == 1 else None
    if look and len(look[0]) + look[1] >= roster.markers:
        return real, roster.seen(look[0]), NOTHING
    likely = [fsum(map(mul, row, part)) for part in roster.parts]
    if not look:
        return real, NOTHING, tuple(likely)
    sure = roster.seen(look[0])
    return real, sure, tuple([more if more > 0 else 0.0 for more in map(sub, likely, sure)])
