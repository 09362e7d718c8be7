"""A view as numbers from 0 to 1: as many in every view that one side has of one battle.

An order changes little, so each part is worked out from just what it shows, and used again until
that changes.
"""

from collections.abc import Callable
from typing import Any, Final, get_args

from kubosen.fog.enemy import Airfield, Invaded, Sighting, Threat
from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex
from kubosen.model.state import Base, Search, Strike, Unit
from kubosen.model.terms import CHITS, ENEMY, JAPAN, RETURN_PHASE, Chit, Side, Step
from kubosen.rl import options, pieces
from kubosen.rl.fleets import Fleets
from kubosen.rl.numbering import Lineup
from kubosen.rl.pieces import NO_SIGHTING, NO_UNIT, one_of, packed, share

_STEPS: Final = get_args(Step)


class Features:
    """For one side."""

    def __init__(self, battle: Battle, side: Side) -> None:
        self._battle, self._side = battle, side
        self._own, self._enemy = Lineup.of(battle, side), Lineup.of(battle, ENEMY[side])
        self._types = tuple(sorted({battle.ships[name].type for name in self._enemy.ships}))
        self._wholes = self._totals()
        self._prizes = [base for base in battle.bases.values() if base.falls_to]
        self._latest: dict[str, tuple[tuple[Any, ...], bytes]] = {}
        self._fleets: Fleets | None = None

    def of(self, view: View) -> bytes:
        """The numbers as float32."""
        own, enemy, part = view.own, view.enemy, self._part
        turn, moving, over = view.turn, view.to_move is view.side, view.result is not None
        losses = own.landed, own.shot_down, enemy.landed, enemy.shot_down
        sent, air, held = own.strikes, len(own.air), own.acted.intersection(own.bases)
        fleets = self._fleets.mended(view) if self._fleets else Fleets.of(self._own, view)
        self._fleets = fleets
        battle, chosen, units = self._battle, self._battle.rules.options, self._own.units
        return b"".join(
            [
                part(self._clock, moving, over, turn, view.night, view.phase, view.step),
                part(self._chits, view.first, own.chits, enemy.chits),
                part(self._tallies, losses, len(own.spares), len(own.lost_dummies)),
                *fleets.markers.values(),
                part(self._sightings, turn, enemy.markers, own.searches, sent, air, enemy.strikes),
                *fleets.ships.values(),
                part(self._units, own.air),
                part(self._bases, own.bases, held, enemy.airfields, sent, air, enemy.strikes),
                part(self._sunk, enemy.sunk),
                part(self._invasions, own.bases, enemy.invaded) if self._prizes else b"",
                part(options.weather, battle, view.weather) if chosen.weather else b"",
                part(options.scouts, units, own.scouts) if chosen.scouting else b"",
                part(options.arms, units, self._own.homes, own.arms) if chosen.arming else b"",
                options.reports(view, self._own) if chosen.wrong_reports else b"",
                options.submarines(view) if chosen.submarines else b"",
            ]
        )

    def _part(self, work_out: Callable[..., bytes], *shown: Any) -> bytes:
        latest = self._latest.get(work_out.__name__)
        if latest is None or latest[0] != shown:
            latest = self._latest[work_out.__name__] = shown, work_out(*shown)
        return latest[1]

    def _clock(
        self, moving: bool, over: bool, turn: int, night: bool, phase: int, step: Step
    ) -> bytes:
        gone, next_night = turn / self._battle.scenario.turns, self._battle.is_night(turn + 1)
        when = one_of(phase, range(RETURN_PHASE)) + one_of(step, _STEPS)
        return packed((self._side is JAPAN, moving, over, gone, night, next_night, *when))

    def _chits(self, first: Side | None, *cups: tuple[Chit, ...]) -> bytes:
        numbers = [first is self._side]
        for drawn in cups:
            numbers += [chit in drawn for chit in CHITS]
            numbers += one_of(drawn[-1] if drawn else None, CHITS)
        return packed(numbers)

    def _totals(self) -> list[int]:
        """What each of the tallies is a share of."""
        battle, own, wholes = self._battle, self._own, []
        for roster in (own, self._enemy):
            wholes.append(sum(battle.ships[name].entry.loads for name in roster.ships))
            wholes.append(sum(battle.units[name].steps for name in roster.units))
        return [*wholes, len(own.fleets), len(own.markers) - len(own.fleets)]

    def _tallies(self, counts: tuple[int, ...], spares: int, lost_dummies: int) -> bytes:
        return packed(map(share, (*counts, spares, lost_dummies), self._wholes))

    def _sightings(
        self,
        turn: int,
        markers: tuple[Sighting, ...],
        searches: tuple[Search, ...],
        strikes: tuple[Strike, ...],
        air: int,
        threats: tuple[Threat, ...],
    ) -> bytes:
        sightings, sent = {seen.label: seen for seen in markers}, _sent(strikes, air)
        searched, origins = {search.label for search in searches}, {t.origin for t in threats}
        columns = len(self._enemy.fleets)
        return b"".join(
            [
                pieces.enemy_marker(
                    self._battle,
                    columns,
                    self._types,
                    seen := sightings.get(label, NO_SIGHTING),
                    seen.contact == turn,
                    label in searched,
                    sent.get(label, 0),
                    seen.hex in origins,
                )
                for label in self._enemy.labels
            ]
        )

    def _units(self, air: dict[str, Unit]) -> bytes:
        battle, own = self._battle, self._own
        return b"".join(
            [pieces.own_unit(battle, own.homes, air.get(n, NO_UNIT)) for n in own.units]
        )

    def _bases(
        self,
        bases: dict[str, Base],
        acted: frozenset[str],
        airfields: dict[str, Airfield],
        strikes: tuple[Strike, ...],
        air: int,
        coming: tuple[Threat, ...],
    ) -> bytes:
        threats = {threat.target for threat in coming}
        turns, sent = self._battle.scenario.turns, _sent(strikes, air)
        numbers: list[float] = []
        for name in self._own.bases:
            base, entry = bases[name], self._battle.bases[name].entry
            numbers += share(base.damage, entry.most_damage), share(base.turns_closed, turns)
            numbers += name in acted, name in threats
        for name, field in airfields.items():
            numbers += field.closed, share(field.turns_closed, turns), sent.get(name, 0)
        numbers += [sent.get(route, 0) for route in self._own.routes]
        numbers += [route in threats for route in self._enemy.routes]
        return packed(numbers)

    def _invasions(self, bases: dict[str, Base], theirs: tuple[Invaded, ...]) -> bytes:
        """How near each base that can be taken is to falling."""
        loads = {n: base.invaders for n, base in bases.items()} | {i.base: i.loads for i in theirs}
        return packed([share(loads.get(base.id, 0), base.falls_to) for base in self._prizes])

    def _sunk(self, sunk: dict[str, Hex]) -> bytes:
        return packed([name in sunk for name in self._enemy.ships])


def _sent(strikes: tuple[Strike, ...], air: int) -> dict[str, float]:
    """The share of a side's air units that is on its way to each target."""
    units: dict[str, int] = {}
    for strike in strikes:
        units[strike.target] = units.get(strike.target, 0) + len(strike.units)
    return {target: share(count, air) for target, count in units.items()}
