"""The captain as the staff: whole steps, legal orders, a reason for each, and no memory."""

import re
from pathlib import Path
from random import Random

import pytest

import kubosen.bots.captain
from kubosen.bots.bot import shipped_bot
from kubosen.bots.captain import Captain
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.model.actions import END
from kubosen.rules.dice import Dice
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import say
from tests.support.positions import base, dummy, fleet, objective, position, ship


def advise(umpire, seed, meddling):
    """Play a game by the staff's plans, with some random orders first. Yields each plan."""
    rng = Random(seed)
    while side := umpire.to_move:
        view = umpire.view(side)
        if rng.random() < meddling:
            umpire.play(rng.choice(view.actions))
            continue
        plan = Captain().plan(view, umpire.log(side), rng)
        assert plan.orders.index(END) == len(plan.orders) - 1
        assert say(plan.reason, **plan.details)
        yield plan
        for order in plan.orders:
            umpire.play(order)


def begin(scenario, seed):
    return Umpire.begin(read_battle(scenario), Dice.from_seed(seed))


@pytest.mark.parametrize("meddling", [0.0, 0.7])
@pytest.mark.parametrize("scenario", shipped_scenarios())
def test_every_plan_is_a_whole_legal_step_whatever_the_player_did_first(scenario, meddling):
    umpire = begin(scenario, 1)
    assert len({plan.reason for plan in advise(umpire, 1, meddling)}) > 8
    assert umpire.result


ODD = {
    "no objectives": ([fleet("1010", "Aoba CA")], [fleet("1014", "Lang DD")]),
    "no warships": (
        [fleet("1010", ship("Boston AP", loads=3)), objective("land", 5, "1012")],
        [fleet("1012", "Neosho AO"), dummy("1014"), objective("stop", 1)],
    ),
    "troops with no beach, and a carrier with no aircraft": (
        [fleet("1010", ship("Boston AP", loads=3), "Kaga CV")],
        [fleet("1013", ship("Wasp CV", F4F=9)), base("Henderson", "1014", SBD=9, launch=0)],
    ),
    "destroyers as transports": (
        [fleet("1004", ship("Kagero DD A", loads=1)), objective("land", 9, "1014")],
        [
            fleet("1020", "Lang DD"),
            base("Henderson", "1014", SBD=18),
            objective("station", 2, "1014"),
        ],
    ),
}
ODD_RULES = {"options.blind_strikes": False, "options.cap_needs_service": False}


@pytest.mark.parametrize("rules", [None, ODD_RULES, {"movement.hexes.D": 0, "strikes.range": 0}])
@pytest.mark.parametrize("name", ODD)
def test_it_plays_out_a_designers_odd_battle(name, rules):
    umpire = position(*ODD[name], rules=rules, turns=7, setup=True).umpire
    assert list(advise(umpire, 2, 0.3))
    assert umpire.result


def test_a_new_captain_gives_the_same_orders_as_one_that_played_the_whole_game():
    umpire, veteran = begin("eastern-solomons", 3), shipped_bot("captain")
    while side := umpire.to_move:
        view, log = umpire.view(side), umpire.log(side)
        orders = veteran.orders(view, log, Random(len(log)))
        assert orders == Captain().orders(view, log, Random(len(log)))
        for order in orders:
            umpire.play(order)


def test_its_plans_vary_from_game_to_game_even_with_the_same_dice():
    def positions(seed):
        umpire = begin("eastern-solomons", 4)
        next(plan for plan in advise(umpire, seed, 0) if umpire.shown.turn == 3)
        return tuple(force.markers["F1"].hex for force in umpire.shown.forces.values())

    assert len({positions(seed) for seed in range(8)}) >= 6


def test_it_has_no_code_for_one_battle():
    names = "|".join([*shipped_scenarios(), "henderson", "rabaul", r"scenario\.id", r"\bJAPAN\b"])
    for path in Path(kubosen.bots.captain.__file__).parent.glob("*.py"):
        assert not re.search(names, path.read_text("utf-8"), re.IGNORECASE), path.name
