"""What every wargame of one step shares, and the luck that each is played with."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from kubosen.bots.admiral.fighting import Defence
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.captain.almanac import Almanac
from kubosen.fog.view import View
from kubosen.model.terms import CHITS, JAPAN, Chit
from kubosen.rules.dice import chance
from kubosen.rules.position import ask

OURS, THEIRS = 0, 1
SIGN = 1.0, -1.0  # of each side's points, in our lead
LUCK = 64  # search rolls kept for each side, used over again

# A phase's steps that are still to come, in order, and the sides that drew Fleet Operations in it.
Phase = tuple[tuple[tuple[int, Chit], ...], tuple[int, ...]]


class Fate(Struct, frozen=True):
    """The chits and search rolls to come. Every plan is tried against the same ones."""

    turns: list[list[Phase]]
    luck: tuple[list[float], list[float]]
    patience: tuple[float, float]  # of each side's bombers


class Setting:
    """What all the wargames of one step share. Pairs are (ours, theirs)."""

    def __init__(self, view: View, almanac: Almanac, judgement: Judgement) -> None:
        self.view, self.almanac, self.judgement = view, almanac, judgement
        battle, sides = view.battle, (view.side, view.enemy.side)
        rules = battle.rules
        self.aims = [almanac.aims[side] for side in sides]
        self.defence = [Defence(almanac, side, judgement) for side in sides]
        self.end = battle.scenario.turns
        self.last = min(self.end, view.turn + judgement.horizon - 1)
        self.day = {n: n <= self.end and not battle.is_night(n) for n in range(1, self.end + 2)}
        self.days_beyond = sum([self.day[n] for n in range(self.last + 1, self.end + 1)])
        self.lookouts = [[b.hex for b in battle.bases.values() if b.side is s] for s in sides]
        self.reach = rules.strikes.range
        search = rules.search
        asked = [ask(replace(view, night=night)) for night in (False, True)]

        def spots(night: bool, seen: bool, hexes: int) -> float:
            able = ["fleet"] * (hexes <= search.fleet_range) + ["air"] * (not night)
            return max([chance(asked[night].search_need_at(m, hexes, seen)) for m in able] or [0])

        self.spots = [
            [[spots(night, seen, n) for n in range(search.air_range + 1)] for seen in (False, True)]
            for night in (False, True)
        ]
        self.closed_for = [
            {name: float(field.turns_closed) for name, field in fields.items()}
            for fields in (view.enemy.airfields, view.own.bases)
        ]

    def fate(self, seed: int, mirrored: bool) -> Fate:
        """A fate's mirror has each side's chits in the opposite order, so luck evens out sooner."""
        view, rng = self.view, Random(seed)
        japan_first = chance(view.battle.rules.turn.japan_first)
        we_lead = japan_first if view.side is JAPAN else 1 - japan_first
        turns = []
        for turn in range(view.turn, self.last + 1):
            drawn = (view.own.chits, view.enemy.chits) if turn == view.turn else ((), ())
            ours, theirs = ([chit for chit in CHITS if chit not in used] for used in drawn)
            rng.shuffle(ours)
            rng.shuffle(theirs)
            if mirrored:
                ours.reverse()
                theirs.reverse()
            phases: list[Phase] = []
            if turn == view.turn and view.phase:
                # Our step is the plan, but a move is still made in the wargame.
                answer = theirs.pop() if view.first is view.side else None
                pair = view.own.chits[-1], answer or view.enemy.chits[-1]
                steps: list[tuple[int, Chit]] = [(OURS, "fleet")] if pair[0] == "fleet" else []
                steps += [(THEIRS, answer)] if answer else []
                phases.append((tuple(steps), _under_way(pair)))
            for pair in zip(ours, theirs, strict=True):
                both = (OURS, pair[0]), (THEIRS, pair[1])
                phases.append((both if rng.random() < we_lead else both[::-1], _under_way(pair)))
            turns.append(phases)
        luck = [abs(mirrored - rng.random()) for _ in range(2 * LUCK)]
        patience = self.judgement.patience
        return Fate(turns, (luck[:LUCK], luck[LUCK:]), (patience, patience * rng.random()))


def _under_way(chits: tuple[Chit, Chit]) -> tuple[int, ...]:
    return tuple([side for side in (OURS, THEIRS) if chits[side] == "fleet"])
