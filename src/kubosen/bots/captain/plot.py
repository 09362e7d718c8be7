"""The plot: what each enemy marker is likely to hold.

Each fleet of the order of battle is under one marker. Sightings, speed and strikes say which, and
the chances are scaled until they add up both ways.
"""

from collections.abc import Sequence
from operator import mul

from msgspec import Struct

from kubosen.bots.captain.almanac import Almanac
from kubosen.bots.captain.doctrine import Doctrine
from kubosen.bots.captain.roster import NOTHING, Roster, roster_of
from kubosen.bots.captain.tracks import Track, follow
from kubosen.fog.view import View
from kubosen.model.events import Event
from kubosen.model.hexes import APART, Hex

_UNLIKELY = 0.01
_ARRIVING = 0.7  # of a strike, that finds its target
_SCALINGS = 4
_COUNTED = 4  # the parts of a strength that are held to the order of battle's total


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
    roster = roster_of(almanac, doctrine, enemy.side, tuple(enemy.sunk), dark)
    if not roster.fleets or not enemy.markers:
        return [Contact(s.label, s.hex, s.contact, 0, 0, 0, 0, *NOTHING) for s in enemy.markers]
    followed = follow(view, log, doctrine.memory)
    tracks = [followed[s.label] for s in enemy.markers]
    spare = max(0, len(tracks) - len(roster.fleets)) + 0.1
    rows = _scaled([_chances(roster, track, view.turn, spare) for track in tracks])
    seen, unseen = [], []
    for track, row in zip(tracks, rows, strict=True):
        look = track.looks[0] if len(track.looks) == 1 else None
        sure = roster.seen(look[0]) if look else NOTHING
        seen.append(sure)
        if look and len(look[0]) + look[1] >= roster.markers:
            unseen.append(NOTHING)
        elif look:
            likely = [sum(map(mul, row, part)) for part in roster.parts]
            unseen.append(tuple([max(0.0, a - b) for a, b in zip(likely, sure, strict=True)]))
        else:
            unseen.append(tuple([sum(map(mul, row, part)) for part in roster.parts]))
    # Ships that were seen elsewhere are not also here, however the enemy has regrouped.
    found, guessed = map(sum, zip(*seen, strict=True)), map(sum, zip(*unseen, strict=True))
    shares = [
        min(2.0, max(0.0, total - sure) / guess) if guess else 0.0
        for total, sure, guess in zip(roster.total[:_COUNTED], found, guessed, strict=False)
    ] + [1.0] * (len(NOTHING) - _COUNTED)
    aircraft = 1 - enemy.shot_down / max(1, almanac.air_steps[enemy.side])
    afloat = max(0, roster.total[2] - enemy.landed) / max(1, roster.total[2])
    arriving = view.battle.rules.pieces.unit_steps * _ARRIVING
    contacts = []
    for s, track, row, sure, guess in zip(enemy.markers, tracks, rows, seen, unseen, strict=True):
        parts = [a + b * share for a, b, share in zip(sure, guess, shares, strict=True)]
        real = 1.0 if track.real else 1 - row[-1]
        contact = Contact(s.label, s.hex, s.contact, real, track.hurt, *track.flown, *parts)
        contact.punch *= aircraft / (1 + track.hurt / max(1.0, contact.launch))
        contact.loads *= afloat
        contact.spent = min(1.0, contact.spent / max(1.0, contact.launch) / arriving)
        contacts.append(contact)
    return contacts


def _chances(roster: Roster, track: Track, turn: int, spare: float) -> list[float]:
    """How well each fleet fits one marker, and last, how well a dummy or detachment does."""
    count, place, pace = len(roster.fleets), track.hex, track.pace
    unseen = [1 / (count + spare)] * count
    unseen.append((_UNLIKELY if track.real else spare) / (count + spare))
    fits = [roster.fit(look) if look else unseen for look in track.looks]
    row = fits[0].copy() if len(fits) == 1 else [sum(fit) for fit in zip(*fits, strict=True)]
    innocent = max(_UNLIKELY, 1 - track.launched) ** 2
    for index, fleet in enumerate(roster.fleets):
        reach = fleet.radius + fleet.pace * turn + (fleet.pace > 1)
        if APART[place - fleet.start] > reach or fleet.pace < min(pace, 2):
            row[index] *= _UNLIKELY
        if not fleet.carriers:
            row[index] *= innocent
    row[-1] *= innocent
    return row


def _scaled(rows: list[list[float]]) -> list[list[float]]:
    columns = list(zip(*rows, strict=True))
    weights = [1.0] * len(columns)
    for _ in range(_SCALINGS):
        shares = [1 / sum(map(mul, row, weights)) for row in rows]
        # A fleet that fits nowhere has been broken up, and is not forced on some marker.
        weights = [1 / max(_UNLIKELY, sum(map(mul, column, shares))) for column in columns]
        weights[-1] = 1.0
    scaled = [list(map(mul, row, weights)) for row in rows]
    return [[part / total for part in row] for row in scaled for total in (sum(row),)]
