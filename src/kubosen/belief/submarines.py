"""Where the enemy's submarine patrols may be."""

from random import Random

from kubosen.fog.view import View
from kubosen.model.state import Force, Submarine
from kubosen.rules.options.submarines import cruise, patrols_of, waters


def draw_submarines(view: View, force: Force, rng: Random) -> None:
    """One is near each of the latest fixes, and the rest wherever they could have sailed."""
    battle, move = view.battle, view.battle.rules.submarines.move
    names, patrols = patrols_of(battle, force.side), []
    # Last turn's fix may be of a patrol that has been sunk since.
    afloat = view.enemy.submarines / len(names)
    fixes = [fix for fix in view.enemy.fixes if fix.turn == view.turn or rng.random() < afloat]
    for name in names[: view.enemy.submarines]:
        if fixes:
            fix = fixes.pop()
            moves = view.turn - fix.turn + ("fleet" in view.enemy.chits)
            hexes = cruise(battle, fix.hex, moves * move)
            # An older fix so near may be of the same patrol.
            fixes = [f for f in fixes if f.turn == fix.turn or f.hex not in hexes]
        else:
            moves = view.turn - 1 + ("fleet" in view.enemy.chits)
            hexes = cruise(battle, rng.choice(waters(battle, force.side)), moves * move)
        patrols.append(Submarine(name, rng.choice(hexes)))
    force.submarines = tuple(patrols)
