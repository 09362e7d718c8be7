"""Playing the tutorial and the puzzles without a server."""

from random import Random

from kubosen.model.actions import END, parse_action
from kubosen.tutorial import script
from kubosen.tutorial.lessons import lesson


def obedient(view):
    return lesson(view).orders[0]


def following(*orders):
    """Gives each "TURN ORDER" as soon as it is legal in that turn. `left` has the rest."""

    def choose(view):
        for text in choose.left:
            turn, _, order = text.partition(" ")
            if int(turn) == view.turn and parse_action(order) in view.actions:
                choose.left.remove(text)
                return parse_action(order)
        return END

    choose.left = list(orders)
    return choose


def is_idle(view):
    """The page passes such a step by itself."""
    return all(action.verb in ("end", "orders") for action in view.actions)


def positions(choose=obedient, umpire=None):
    """Yields the umpire before each of the pupil's orders, and at the end."""
    umpire, enemy = umpire or script.begin(), script.ScriptedEnemy()
    pupil = script.scripts()[umpire.battle.scenario.id].pupil
    while side := umpire.to_move:
        view = umpire.view(side)
        if side is pupil:
            yield umpire
            umpire.play(choose(view))
        else:
            umpire.play(*enemy.orders(view, umpire.log(side), Random(0)))
    yield umpire
