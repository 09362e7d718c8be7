"""Everything that a side is given, each as a function of the whole game.

To put something new under the twin-worlds test, add a function here with `@observer`. It gets the
umpire, the side and a seeded generator, and returns anything that msgspec can encode, or bytes.
"""

from inspect import signature

from msgspec.structs import replace

from kubosen import Game, IllegalAction
from kubosen.advice.odds import odds
from kubosen.belief import intelligence
from kubosen.belief.guess import guess
from kubosen.bots.bot import SHIPPED, bot_maker
from kubosen.bots.captain import Captain
from kubosen.fog.choices import describe
from kubosen.rl.encoding import encode
from kubosen.server.routes.scenes import scenes_since
from kubosen.tutorial.lessons import lesson
from kubosen.tutorial.mistakes import mistakes
from kubosen.tutorial.recap import recap, skills
from tests.support.cases import odd_orders

OBSERVERS = {}


def observer(function):
    OBSERVERS[function.__name__] = function
    return function


def on_its_move(function):
    """An observer that is asked only when the side is to move, and is given its view and log."""

    def asked(umpire, side, rng):
        return (
            function(umpire.view(side), umpire.log(side), rng) if umpire.to_move is side else None
        )

    OBSERVERS[function.__name__] = asked
    return function


def _sets_sorted(force):
    return replace(force, acted=sorted(force.acted), ordered=sorted(force.ordered))


@observer
def view(umpire, side, rng):
    return Game(umpire).view(side).to_dict()


@observer
def view_as_a_bot_gets_it(umpire, side, rng):
    seen = umpire.view(side)
    return replace(seen, battle=None, own=_sets_sorted(seen.own))


@observer
def events(umpire, side, rng):
    return Game(umpire).events(side)


@observer
def scenes(umpire, side, rng):
    log = umpire.log(side)
    return scenes_since(umpire.view(side), log, max(0, len(log) - 5))


@observer
def progress(umpire, side, rng):
    game = Game(umpire)
    told = umpire.can_undo(side), umpire.log_length(side), umpire.fingerprint, umpire.key
    return game.to_move, game.over, game.result, told


@observer
def legal_actions(umpire, side, rng):
    return Game(umpire).legal_actions() if umpire.to_move is side else None


@observer
def error_messages(umpire, side, rng):
    answers = []
    for action in odd_orders(umpire.view(side), rng, 25) if umpire.to_move is side else ():
        game = Game(umpire).clone()
        try:
            game.play(action)
            answers.append("accepted")
        except IllegalAction as error:
            answers.append(str(error))
    return answers


@on_its_move
def figures_beside_orders(view, log, rng):
    return describe(view, view.actions)


def attacks(view):
    """The legal orders that have odds."""
    enemies = {view.battle.board.numbers[sighting.hex] for sighting in view.enemy.markers}
    return [a for a in view.actions if a.verb in ("strike", "send") or a.target in enemies]


@on_its_move
def odds_shown(view, log, rng):
    return [odds(view, log, [rng.choice(found)], trials=3) for found in [attacks(view)] if found]


@on_its_move
def guessed_state(view, log, rng):
    return [_sets_sorted(force) for force in guess(view, log, rng).forces.values()]


@on_its_move
def staff_plan(view, log, rng):
    return Captain().plan(view, log, rng)


@on_its_move
def bots_orders(view, log, rng):
    # One that takes a budget gets just enough to weigh a few plans.
    names = [f"{n}:24" if "budget" in signature(bot_maker(n)).parameters else n for n in SHIPPED]
    return [bot_maker(name)().orders(view, log, rng) for name in names]


@on_its_move
def intelligence_estimate(view, log, rng):
    return intelligence(view, log)


@on_its_move
def warnings_given(view, log, rng):
    return [mistakes(view, [order]) for order in (view.actions[-1], rng.choice(view.actions))]


@on_its_move
def coaching(view, log, rng):
    return lesson(view), recap(view, log), skills(view, log)


@observer
def observation_and_mask(umpire, side, rng):
    return {name: array.tobytes() for name, array in encode(umpire.view(side)).items()}
