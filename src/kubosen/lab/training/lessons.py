"""Many games as flat arrays, with a row for each fleet and airfield of each position."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict
from numpy.typing import NDArray

from kubosen.bots.admiral.features import Array, attacks, describe
from kubosen.bots.admiral.muster import Numbers
from kubosen.bots.admiral.soundings import soundings_of
from kubosen.lab.training.credit import HEADS, LOST
from kubosen.lab.training.records import Record
from kubosen.model.battle import Battle
from kubosen.model.terms import JAPAN, SIDES

Features = NDArray[np.float16]
Floats = NDArray[np.float32]
Indices = NDArray[np.intp]


class Lessons(Struct, frozen=True):
    # By row
    features: Features
    stakes: Floats
    credits: Floats
    sign: Floats  # 1 for Japan's, and -1 for the US's
    position: Indices
    # By link: what befalls the `later` row befalls the `earlier`, in these shares
    later: Indices
    earlier: Indices
    shares: Floats
    depth: Indices  # how many positions into its game the later row is
    # By position
    standing: Floats
    margin: Floats  # as the game ended
    marginal: Floats


def lessons_in(battle: Battle, record: Record) -> Lessons:
    soundings, count, parts = soundings_of(battle), len(record.standings), []
    japan, us = (
        Array(soundings, side, kept.musters, kept.clocks)
        for side, kept in zip(SIDES, record.sides, strict=True)
    )
    first = 0
    sides = zip((japan, us), (us, japan), record.sides, _credits(japan, us, record), strict=True)
    for own, enemy, kept, credits in sides:
        features, stakes = describe(own, enemy)
        real = np.asarray(stakes.any(2))
        rows = np.where(real, real.cumsum().reshape(real.shape) - 1 + first, -1)
        depth, later, earlier = kept.links[:, :3].astype(np.intp).T
        later, earlier = rows[depth, later], rows[depth - 1, earlier]
        whole, first = (later >= 0) & (earlier >= 0), first + int(real.sum())
        sign = np.full(real.sum(), 1 if own.side is JAPAN else -1)
        by_row = features[real], stakes[real], credits[real], sign, real.nonzero()[0]
        shares = kept.links[whole, 3:][:, [*range(HEADS), LOST]]
        parts.append((*by_row, later[whole], earlier[whole], shares, depth[whole]))
    kinds = (np.float16, *[np.float32] * 3, np.intp, np.intp, np.intp, np.float32, np.intp)
    columns = [np.concatenate(both).astype(kind) for *both, kind in zip(*parts, kinds, strict=True)]
    ends = record.standings, record.margin, battle.scenario.victory.marginal
    return Lessons(*columns, *[np.full(count, end, np.float32) for end in ends])


def _credits(japan: Array, us: Array, record: Record) -> list[Numbers]:
    """Each side's, with half of each loss moved to the head of those who did the harm."""
    found = [np.pad(side.credits, ((0, 0), (0, 0), (0, 1))) for side in record.sides]
    for side, blows in enumerate((attacks(japan, us), attacks(us, japan))):
        whole = blows.sum(1, keepdims=True)
        moved = (
            blows / np.maximum(whole, 1e-9) * record.sides[1 - side].credits[:, None, :, LOST] / 2
        )
        found[side][..., -1] += moved.sum(2)
        found[1 - side][..., LOST] -= moved.sum(1)
    return found


def joined(each: Sequence[Lessons]) -> Lessons:
    parts = [asdict(lessons) for lessons in each]
    rows = positions = 0
    for part in parts:
        for name, first in (("later", rows), ("earlier", rows), ("position", positions)):
            part[name] = part[name] + first
        rows, positions = rows + len(part["sign"]), positions + len(part["margin"])
    return Lessons(**{name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
