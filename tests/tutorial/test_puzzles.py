"""Each puzzle is won by its right idea, and by nothing that merely tempts."""

from random import Random

import pytest

from kubosen.files.battles import shipped_scenarios
from kubosen.model.actions import END
from kubosen.rules.dice import Dice
from kubosen.tutorial import script
from kubosen.words.messages import catalogue
from tests.tutorial.answers import RIGHT, WRONG
from tests.tutorial.pupil import following, positions

SEEDS = 20


def lead(name, choose, seed=None):
    """The pupil's margin. With a seed, only the chits and who is first follow the script."""
    umpire = script.begin(name)
    if seed is not None:
        rolls = umpire.table.dice.script
        known = {k: v for k, v in rolls.items() if k.endswith(("chit", "initiative"))}
        umpire = umpire.clone(Dice.from_seed(seed, known))
    *_, umpire = positions(choose, umpire)
    return umpire.result.margin * (1 if script.scripts()[name].pupil == "japan" else -1)


def test_every_exercise_is_whole():
    assert script.puzzles() == list(RIGHT) == list(WRONG)
    for name, each in script.scripts().items():
        scenario = script.battle_of(name).scenario
        assert (scenario.id, scenario.turns) == (name, len(each.turns))
        assert name not in shipped_scenarios()
        assert scenario.of(each.pupil).briefing
    parts = ("goal", "hint", "idea")
    wanted = {f"puzzle.{name}.{part}" for name in script.puzzles() for part in parts}
    assert {key for key in catalogue("en") if key.startswith("puzzle.")} == wanted


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_idea_wins(name):
    pupil = following(*RIGHT[name])
    assert lead(name, pupil) >= script.battle_of(name).scenario.victory.marginal
    assert pupil.left == []


@pytest.mark.parametrize(("name", "idea"), [(n, idea) for n in WRONG for idea in WRONG[n]])
def test_a_wrong_idea_loses(name, idea):
    pupil = following(*WRONG[name][idea])
    assert lead(name, pupil) < 0
    # Its later orders may be for ships that it has lost.
    assert [order for order in pupil.left if order.startswith("1 ")] == []


@pytest.mark.parametrize("name", RIGHT)
def test_doing_nothing_loses_and_chance_seldom_wins(name):
    def at_random(rng):
        def choose(view):
            verb = rng.choice(sorted({action.verb for action in view.actions}))
            return rng.choice([action for action in view.actions if action.verb == verb])

        return choose

    assert lead(name, lambda view: END) < 0
    assert sum(lead(name, at_random(Random(seed))) > 0 for seed in range(SEEDS)) <= SEEDS / 4


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_idea_is_the_better_with_honest_dice_too(name):
    def mean(*ideas):
        games = [lead(name, following(*idea), seed) for idea in ideas for seed in range(SEEDS)]
        return sum(games) / len(games)

    assert mean(RIGHT[name]) > mean(*WRONG[name].values())
