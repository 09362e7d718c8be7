"""Where the enemy's submarine patrols may be."""

from random import Random

from kubosen.fog.view import View
from kubosen.model.state import Force, Submarine
from kubosen.rules.options.submarines import cruise, patrols_of, waters


def draw_submarines(view: View, force: Force, rng: Random) -> None:
    """One is near each of the latest fixes, and the rest are anywhere that they might start."""
    battle, move = view.battle, view.battle.rules.submarines.move
    fixes, patrols = list(view.enemy.fixes), []
    for name in patrols_of(battle, force.side)[: view.enemy.submarines]:
        if fixes:
            fix = fixes.pop()
            moves = view.turn - fix.turn + ("fleet" in view.enemy.chits)
            hexes = cruise(battle, fix.hex, moves * move)
            # An older fix so near may be of the same patrol.
            fixes = [f for f in fixes if f.turn == fix.turn or f.hex not in hexes]
        else:
            hexes = waters(battle, force.side)
        patrols.append(Submarine(name, rng.choice(hexes)))
    force.submarines = tuple(patrols)
