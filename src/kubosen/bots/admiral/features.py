"""What the value is told of each fleet and airfield: its own state, its neighbours and its aims.

Every array's first axis counts positions. Nothing here names a battle, and ranges are the rules'.
Only correctly rounded operations are used, and only grains are summed, so machines agree.
"""

from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from kubosen.bots.admiral.clock import When
from kubosen.bots.admiral.muster import Aloft, Musters, Numbers, Of
from kubosen.bots.admiral.soundings import RANGES, Band, Soundings
from kubosen.model.terms import Side

Ranges = NDArray[np.intp]

# A column, and how much of it is a lot.
_OWN: Final = {
    **{Of.BASE: 1, Of.STAKE: 60, Of.AIR_STAKE: 25, Of.CARGO: 40, Of.CARRIERS: 36},
    **{Of.CARRIER_HULL: 9, Of.TRANSPORT_HULL: 12, Of.HULL: 30, Of.ARMOURED: 14, Of.NIMBLE: 12},
    **{Of.DAMAGE: 6, Of.SHIPS: 8, Of.GUNS: 6, Of.NIGHT_GUNS: 6, Of.TORPEDOES: 6, Of.SHELLS: 8},
    **{Of.FLAK: 3, Of.PACE: 2, Of.SPEED: 2, Of.HALTED: 1, Of.CONTACT: 1, Of.FRESH_CONTACT: 1},
    **{Of.PRESSING: 1, Of.CLOSED: 1, Of.PUNCH_NOW: 6, Of.PUNCH_NEXT: 6, Of.PUNCH: 6, Of.CAP: 3},
    **{Of.FIGHTERS_READY: 3, Of.FIGHTERS_NEXT: 3, Of.FLYING: 9, Of.ARMED: 12},
}
_OWN_COLUMNS, _OWN_LOTS = list(_OWN), np.array(list(_OWN.values()), float)
_FLYING: Final = (Band.STRIKE, Band.MOVE_AND_STRIKE, Band.TWO_MOVES_AND_STRIKE)
_STRUCK: Final = (Band.STRUCK, Band.MOVE_AND_STRUCK)
_MARKS: Final = (Of.CARRIERS, Of.CARGO, Of.ARMOURED, Of.FLEET)
_CLOSING: Final = (Band.SAME_HEX, Band.A_MOVE, Band.A_DASH, Band.TWO_MOVES)


class _Sums:
    """Strengths summed over a side's units: for each, how much is a lot, and at what ranges."""

    def __init__(self, wanted: dict[str, tuple[int, tuple[Band, ...]]]) -> None:
        picks = [(n, band, lot) for n, (lot, bands) in enumerate(wanted.values()) for band in bands]
        self._names, (self._which, self._bands, self._lots) = list(wanted), np.array(picks).T

    def of(self, array: "Array", bands: Numbers) -> Numbers:
        count, rows, units, kinds = bands.shape
        strengths = np.array([array.strengths[name] for name in self._names]).transpose(1, 0, 2)
        sums = strengths @ bands.reshape(count, rows, units * kinds)
        sums = sums.reshape(count, len(self._names), units, kinds)
        found: Numbers = sums[:, self._which, :, self._bands] / self._lots[:, None, None]
        return found

    def rows(self, name: str) -> slice:
        """Those of `of` that sum this strength."""
        first, *_, last = np.flatnonzero(self._which == self._names.index(name))
        return slice(first, last + 1)


_ENEMIES: Final = _Sums(
    {
        "punch_now": (8, (Band.A_DASH, *_FLYING[:2])),
        "punch_next": (8, _FLYING),
        "land_punch": (8, _FLYING[:2]),
        "punch": (12, (Band.STRIKE, Band.NEAR, Band.ANYWHERE)),
        "free_fire": (25, _CLOSING[1:]),
        "fire": (25, (*_CLOSING, Band.THREE_MOVES, Band.NEAR)),
        "hull": (50, _CLOSING[:2]),
        "shells": (10, (Band.SAME_HEX, Band.A_MOVE, Band.TWO_MOVES, Band.NEAR)),
        "hidden": (1, _CLOSING[:2]),
        "seen": (1, _CLOSING[:1]),
        "fast": (1, _CLOSING[:1]),
        "prizes": (60, (Band.A_MOVE, *_STRUCK, Band.NEAR)),
        "found": (60, _STRUCK),
        "soft": (60, (Band.SAME_HEX, Band.A_MOVE, Band.TWO_MOVES)),
        "stake": (100, _STRUCK),
        "defence": (8, _STRUCK[:1]),
    }
)
# The share of each that cloud lets through.
_SKIES: Final = {"punch_now": Of.OPEN, "punch_next": Of.OPEN_NEXT}
_CLOUDED: Final = [(_ENEMIES.rows(name), column) for name, column in _SKIES.items()]
_FRIENDS: Final = _Sums(
    {
        "fire": (25, (Band.SAME_HEX, Band.A_MOVE, Band.TWO_MOVES, Band.NEAR)),
        "hull": (50, _CLOSING[:1]),
        "seen": (1, _CLOSING[:1]),
        "cap": (3, _CLOSING[:1]),
        "fighters": (3, _CLOSING[:2]),
        "punch_now": (8, (Band.A_MOVE, Band.NEAR)),
        "punch": (12, (Band.SAME_HEX, Band.A_MOVE, Band.STRIKE, Band.ANYWHERE)),
        "prizes": (60, (Band.SAME_HEX, Band.A_MOVE, Band.NEAR)),
        "hidden": (2, (Band.SAME_HEX, Band.A_DASH)),
    }
)


class Array:
    """One side in each of several positions, with the clock as it reads it."""

    def __init__(self, soundings: Soundings, side: Side, musters: Musters, clock: Numbers) -> None:
        self.soundings, self.side, self.musters = soundings, side, musters
        self.units = musters.units
        self.clock = clock.T[:, :, None]
        self.all = np.ascontiguousarray(musters.rows.transpose(2, 0, 1))
        self.of = self.all[:, :, : self.units]
        self.hexes = self.all[Of.HEX].astype(np.intp)
        self.among = self.ranges_to(self)

    def ranges_to(self, other: "Array") -> Ranges:
        """From each of these markers and bases to each of the other's fleets and airfields."""
        offsets: Ranges = self.hexes[:, :, None] - other.hexes[:, None, : other.units]
        return RANGES[offsets]

    @cached_property
    def strengths(self) -> dict[str, Numbers]:
        of, when = self.of, self.clock
        afloat, ashore = of[Of.FLEET], of[Of.BASE]
        stacked = ((self.among[:, : self.units] == 0) * (of[Of.LAUNCH] * afloat)[:, None]).sum(2)
        share = np.where(afloat, self.soundings.launch_share[stacked.astype(np.intp)], 1)
        to_fly = when[When.DAY] * (afloat * when[When.CARRIER] + ashore * when[When.BASE])
        dark = 1 - when[When.DAY] * when[When.DAY_NEXT]
        fire = 2 * np.where(dark, of[Of.NIGHT_GUNS], of[Of.GUNS])
        fire += of[Of.TORPEDOES] * (1 + 3 * dark) / 4
        free = when[When.FLEET] * (1 - of[Of.HALTED]) * (of[Of.PACE] > 0)
        prizes = 2 * of[Of.CARRIERS] + of[Of.CARGO]
        return {
            "punch_now": of[Of.PUNCH_NOW] * share * to_fly,
            "punch_next": of[Of.PUNCH_NEXT] * share * when[When.DAY_NEXT],
            "land_punch": of[Of.PUNCH] * ashore,
            "punch": of[Of.PUNCH] * share,
            "free": free,
            "fire": fire,
            # Those that guard carriers and troops seldom go looking for a fight.
            "free_fire": fire * free * (of[Of.CARRIERS] + of[Of.CARGO] == 0),
            "hull": of[Of.HULL] * afloat,
            "shells": of[Of.SHELLS],
            "hidden": afloat * (1 - of[Of.CONTACT]),
            "seen": afloat * of[Of.CONTACT],
            "fast": afloat * (of[Of.SPEED] == 0),
            "prizes": prizes,
            "found": (prizes + of[Of.STAKE] / 4) * of[Of.CONTACT] * of[Of.OPEN],
            "soft": _grains(of[Of.STAKE] * afloat / (1 + fire / 8)),
            "stake": of[Of.STAKE] * afloat,
            "defence": of[Of.FLAK] + of[Of.CAP] + of[Of.FIGHTERS_NEXT] / 2,
            "cap": of[Of.CAP] + of[Of.FIGHTERS_READY] * when[When.CAP_TO_COME] / 2,
            "fighters": of[Of.FIGHTERS_NEXT],
        }


def describe(own: Array, enemy: Array) -> tuple[Numbers, Numbers]:
    """Each unit's features, and the points at stake under each of the value's heads."""
    ranges = enemy.ranges_to(own)
    bands = own.soundings.bands[enemy.side].take(ranges[:, : enemy.units], axis=0)
    enemies = _ENEMIES.of(enemy, bands)
    for rows, column in _CLOUDED:
        enemies[rows] *= own.of[column]
    cargo, beach = _beach(own, enemy)
    posted, station = _station(own)
    amounts = [
        own.of[_OWN_COLUMNS] / _OWN_LOTS[:, None, None],
        enemies,
        _FRIENDS.of(own, own.soundings.bands[own.side].take(own.among[:, : own.units], axis=0)),
        _shares(own, enemy, bands),
        _strikes(own, enemy),
        np.stack([*_bearing(own, enemy, ranges), *beach, *station]),
    ]
    clock = own.clock.copy()
    clock[: When.SEARCH] /= 6
    amounts.append(np.broadcast_to(clock, (len(clock), *cargo.shape)))
    features = np.concatenate(amounts)
    np.rint(np.sqrt(np.minimum(features, 16, out=features), out=features) * 256, out=features)
    of, days = own.of, np.minimum(own.clock[When.DAYS_LEFT] + own.clock[When.DAY], 4)
    weapons = (
        of[Of.PUNCH] * (2 + days) + 2 * of[Of.NIGHT_GUNS] + of[Of.TORPEDOES] + of[Of.SHELLS] / 2
    )
    stakes = np.stack([of[Of.STAKE], of[Of.AIR_STAKE], cargo, posted, weapons], axis=-1)
    features *= 1 / 256
    return features.transpose(1, 2, 0), _grains(stakes)


def _grains(numbers: Numbers) -> Numbers:
    return np.rint(numbers * 1024) / 1024


def _shares(own: Array, enemy: Array, bands: Numbers) -> Numbers:
    """The enemy's punch that may fall on each unit, if he shares it out by what tempts him."""
    of = own.of
    lure = (5 * of[Of.CARRIERS] + 3 * of[Of.CARGO] + of[Of.STAKE] * (1 + 8 * of[Of.BASE]) / 4) / 32
    lure = (lure * (1 + of[Of.CONTACT]))[:, None]
    still, one, two = (bands[..., band] for band in _FLYING)
    free = enemy.strengths["free"][..., None]
    sails = (enemy.of[Of.PACE] > 0)[..., None]
    reaches = {
        "punch_now": still + (one - still) * free / 2,
        "punch_next": np.where(sails, (one + np.where(free, two, still)) / 2, (still + one) / 2),
        "punch": np.where(sails, bands[..., Band.NEAR], still),
    }
    shares = []
    for name, reach in reaches.items():
        pull = _grains(lure * lure * reach)
        aimed = reach * pull / (pull.sum(2, keepdims=True) + 1 / 16)
        share = _grains(aimed * enemy.strengths[name][..., None]).sum(1)
        shares.append(share * of[_SKIES[name]] if name in _SKIES else share)
    hull = np.where(of[Of.CARRIERS], of[Of.CARRIER_HULL], of[Of.TRANSPORT_HULL])
    hull = np.where(hull, hull, of[Of.HULL]) + 1
    return np.stack([*[share / 8 for share in shares], *[share / hull for share in shares]])


def _strikes(own: Array, enemy: Array) -> Numbers:
    """The enemy's strikes that are aloft against each unit, and the defence that its own face."""
    found = np.zeros((17, *own.of[Of.HEX].shape))
    if enemy.musters.strikes.size:
        strike, aimed, finds = _aimed(enemy, own)
        of, punch = own.of[..., None], strike[Aloft.PUNCH]
        there = (strike[Aloft.END] == of[Of.HEX]) * (strike[Aloft.AT_SHIPPING] + of[Of.BASE] > 0)
        arriving, due = aimed * finds, there * strike[Aloft.DUE]
        parts = [
            arriving * punch / 8,
            arriving * punch * strike[Aloft.AT_CARRIERS] * (of[Of.CARRIERS] > 0) / 8,
            arriving * punch * strike[Aloft.AT_TRANSPORTS] * (of[Of.CARGO] > 0) / 8,
            arriving * punch * (1 - strike[Aloft.AT_CARRIERS] - strike[Aloft.AT_TRANSPORTS]) / 8,
            aimed * (finds == 0) * punch / 8,
            arriving * strike[Aloft.STEPS] / 16,
            (arriving + due) * strike[Aloft.ESCORT] / 4,
            due * strike[Aloft.STEPS] * strike[Aloft.AT_SHIPPING] / 8,
            due * strike[Aloft.STEPS] * (1 - strike[Aloft.AT_SHIPPING]) / 8,
            (there - due) * strike[Aloft.STEPS] / 8,
        ]
        found[: len(parts)] = np.stack(parts).sum(3)
    if own.musters.strikes.size:
        strike, aimed, finds = _aimed(own, enemy)
        sent, reaching = _sent(own), aimed * finds
        tolls = np.stack([enemy.of[Of.FLAK], enemy.of[Of.CAP]])[..., None]
        found[-7:-5] = ((sent > 0) * (reaching * tolls).sum(2, keepdims=True)).max(3) / 4
        found[-7] += (sent * strike[Aloft.ASTRAY]).sum(2) / 4
        found[-5] = (sent * strike[Aloft.ESCORT]).sum(2) / 4
        marks = np.stack([enemy.of[column] > 0 for column in _MARKS])[..., None]
        hits = (reaching * marks).sum(2, keepdims=True) * strike[Aloft.PUNCH]
        found[-4:] = (sent * hits).sum(3) / 8
    return found


def _sent(array: Array) -> Numbers:
    """Each unit's share in each of its side's strikes, by where they came from."""
    there = array.musters.strikes[:, None, :, Aloft.ORIGIN] == array.of[Of.CAME_FROM][..., None]
    flying = there * array.of[Of.FLYING][..., None]
    return _grains(flying / np.maximum(1, flying.sum(1, keepdims=True)))


def attacks(own: Array, enemy: Array) -> Numbers:
    """How hard each unit is about to hit each of the enemy's."""
    guns = own.strengths["fire"][..., None] * enemy.of[Of.FLEET][:, None]
    shells = own.of[Of.SHELLS][..., None] * enemy.of[Of.BASE][:, None]
    found: Numbers = (guns + shells) * (own.ranges_to(enemy)[:, : own.units] == 0)
    strike, aimed, _ = _aimed(own, enemy)
    due = (strike[Aloft.END] == enemy.of[Of.HEX][..., None]) * strike[Aloft.DUE]
    found += _sent(own) @ ((aimed + due) * strike[Aloft.PUNCH]).transpose(0, 2, 1)
    return found


def _aimed(sender: Array, target: Array) -> tuple[Numbers, Numbers, Numbers]:
    """The strikes' columns, which of them is aimed at which unit, and its chance to find it."""
    strike, of = sender.musters.strikes.transpose(2, 0, 1)[:, :, None], target.of[..., None]
    ranges = RANGES[(strike[Aloft.ORIGIN] - of[Of.HEX]).astype(np.intp)]
    finds = sender.soundings.finds[ranges, of[Of.CONTACT].astype(np.intp)] * of[Of.OPEN]
    finds = np.maximum(finds * (ranges <= strike[Aloft.RANGE]), of[Of.BASE])
    return strike, (strike[Aloft.TAG] == of[Of.TAG]) * of[Of.PRESENT], finds


def _bearing(own: Array, enemy: Array, ranges: Ranges) -> list[Numbers]:
    """The markers round it, how it has sailed, how easily it is found, and what its ships are."""
    of = own.of
    sailed = RANGES[(of[Of.HEX] - of[Of.CAME_FROM]).astype(np.intp)] * (
        1 - own.clock[When.SETTING_UP]
    )
    nearest = np.where(enemy.all[Of.PRESENT, ..., None], ranges, -1).min(1)
    spots = own.soundings.spots[enemy.side][nearest] * of[Of.OPEN, ..., None]
    met = ((ranges == 0) * enemy.all[Of.FLEET, ..., None]).any(1)
    dummies, pace = own.all[Of.DUMMY, :, None], own.soundings.pace
    markers = (enemy.all[Of.FLEET] + enemy.all[Of.DUMMY])[:, None]
    return [
        *[(dummies @ (own.among <= hexes))[:, 0] / 2 for hexes in (0, pace, 2 * pace)],
        *[(markers @ (ranges <= hexes))[:, 0] / 3 for hexes in (1, pace + 1)],
        np.minimum(sailed, 1) * met,
        of[Of.DASH] * (sailed <= of[Of.PACE]),
        spots[..., 0],
        spots[..., 1],
        of[Of.CARRIERS] / (of[Of.STAKE] + 1),
        of[Of.NIMBLE] / (of[Of.HULL] + 1),
    ]


def _beach(own: Array, enemy: Array) -> tuple[Numbers, list[Numbers]]:
    """The cargo that there is time to land, and what stands in its way."""
    of, when, soundings = own.of, own.clock, own.soundings
    zero, theirs = np.zeros_like(of[Of.HEX]), soundings.beaches.get(enemy.side)
    guarding = zero if theirs is None else 1 / (1 + theirs[own.hexes[:, : own.units]])
    goal = soundings.almanac.aims[own.side].land
    if goal is None:
        return zero, [guarding * guarding, *[zero] * 11]
    voyage, laden = soundings.beaches[own.side][own.hexes[:, : own.units]], of[Of.CARGO] > 0
    moves = when[When.TURNS_LEFT] + when[When.FLEET]
    late = np.maximum(of[Of.PACE] == 0, of[Of.HALTED]) * when[When.FLEET]
    needed = np.ceil(voyage / np.where(of[Of.HAUL], of[Of.HAUL], 1)) + late
    turns = np.where(voyage, moves - needed + 1, moves + when[When.UNDER_WAY]).clip(0)
    spare = (turns - of[Of.UNLOADING] + 1).clip(0, 4)
    found = [voyage == 0, np.minimum(voyage, 16) / 6, spare / 2, spare >= 2, of[Of.UNLOADING] / 2]
    for array, name, bands in (
        (enemy, "fire", (Band.SAME_HEX, Band.A_MOVE, Band.THREE_MOVES)),
        (enemy, "punch", (Band.MOVE_AND_STRIKE,)),
        (own, "fire", (Band.SAME_HEX, Band.TWO_MOVES)),
    ):
        weights = soundings.bands[array.side][RANGES[array.hexes[:, : array.units] - goal.hex]]
        strength = array.strengths[name]
        found += [(strength * weights[..., band]).sum(1, keepdims=True) / 16 for band in bands]
    cargo = of[Of.CARGO] * np.minimum(1, turns / np.maximum(1, of[Of.UNLOADING]))
    return cargo, [guarding * guarding, *[each * laden for each in found]]


def _station(own: Array) -> tuple[Numbers, list[Numbers]]:
    """The points that it could earn on its best station, and how it lies to that."""
    of, when = own.of, own.clock
    best = np.zeros((7, *of[Of.HEX].shape))
    for goal in own.soundings.almanac.aims[own.side].stations:
        voyage = own.soundings.rims[goal][own.hexes[:, : own.units]]
        moves = np.ceil(voyage / np.maximum(1, of[Of.PACE]))
        missed = (moves - own.strengths["free"]).clip(0)
        returns = when[When.TURNS_LEFT] + 1
        paying = returns if goal.every_turn else np.ones_like(returns)
        paid = np.minimum(paying, returns - missed).clip(0)
        coming = _grains(of[Of.FIGHTING] * paid / paying).sum(1, keepdims=True)
        share = np.minimum(goal.most / np.maximum(goal.most, coming), 1)
        points = np.minimum(of[Of.FIGHTING], goal.most) * np.sqrt(share) * goal.points * paid
        waiting = goal.after_landing * (1 - own.musters.landed[:, None])
        there = (of[Of.FIGHTING] * (voyage == 0)).sum(1, keepdims=True) / goal.most
        found = np.stack(
            np.broadcast_arrays(
                points, voyage == 0, np.minimum(voyage, 12) / 4, share, there, waiting, paid / 4
            )
        )
        best = np.where(points * (4 - 3 * waiting) > best[0] * (4 - 3 * best[5]), found, best)
    return best[0], [best[0] / 40, *best[1:]]
