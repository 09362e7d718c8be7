"""Variations of a battle, so that the value learns the game and not one order of battle."""

from random import Random

from msgspec.structs import replace

from kubosen.model.battle import Battle, piece_id
from kubosen.model.scenario import FleetEntry, Objective, ShipEntry, SideEntry
from kubosen.model.terms import SIDES

_AS_WRITTEN = 0.4  # of the battles, whose forces and length are left alone
_ABSENT = 0.1  # of the ships, in the others


def vary(battle: Battle, rng: Random) -> Battle:
    scenario = battle.scenario
    # Under rules that measure stations by air, they were paid once, at the end.
    once = rng.random() < (0.2 if battle.rules.victory.station_by == "sea" else 0.9)
    worth, decoys = rng.choice((3, 4, 4, 8)), rng.choice((0.5, 0.7) if once else (0.7, 1, 1, 1))
    recast = rng.random() > _AS_WRITTEN
    hunted = {piece_id(aim.ship) for side in SIDES for aim in scenario.of(side).objectives}

    def objective(was: Objective) -> Objective:
        if once and was.every_turn:
            return replace(was, points=was.points * worth, every_turn=False, after_landing=False)
        return replace(was, points=max(0, was.points + recast * rng.randint(-1, 1)) or was.points)

    def sails(ship: ShipEntry) -> bool:
        return not recast or rng.random() > _ABSENT or piece_id(ship.name) in hunted

    def fleet(was: FleetEntry) -> FleetEntry:
        ships = tuple(filter(sails, was.ships))
        return replace(was, ships=ships or was.ships, reported=was.reported and not once)

    def side(was: SideEntry) -> SideEntry:
        return replace(
            was,
            zones=tuple([replace(z, dummies=round(z.dummies * decoys)) for z in was.zones]),
            fleets=tuple(map(fleet, was.fleets)),
            objectives=tuple(map(objective, was.objectives)),
        )

    turns = max(2, scenario.turns + recast * rng.randint(-1, 1))
    varied = replace(scenario, turns=turns, japan=side(scenario.japan), us=side(scenario.us))
    return Battle(varied, battle.rules, battle.map)
