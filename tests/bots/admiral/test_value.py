"""The value is exact, so the same on any machine, and it prices what a wargamer would."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from kubosen.bots.admiral import chance, weigh
from kubosen.bots.admiral.value import GRAIN, shipped_value, winning
from kubosen.bots.captain import Captain
from kubosen.files.battles import read_battle
from kubosen.model.terms import JAPAN, US
from tests.support.brawl import finished
from tests.support.positions import fleet, position, ship


def test_the_network_gives_what_exact_arithmetic_does():
    value = shipped_value(read_battle("savo-island").rules.options)
    layers, rng = value.weights.layers, Random(1)
    features = seen = [Fraction(rng.randrange(300), 256) for _ in layers[0][:-1]]
    for layer in layers:
        sums = [
            sum(map(Fraction.__mul__, [*seen, Fraction(1)], w)) for w in zip(*layer, strict=True)
        ]
        seen = [Fraction(round(max(0, grains)), GRAIN) for grains in sums]
    assert any(seen)
    assert value.shares(np.array([features], float))[0].tolist() == [min(2, x) for x in seen]


def test_the_order_in_which_fleets_are_summed_changes_not_a_bit():
    umpire, rng = finished(), Random(1)
    for state in umpire.history.snapshots[:-1:4]:
        mixed = state.copy()
        for force in mixed.forces.values():
            force.markers = dict(rng.sample(list(force.markers.items()), len(force.markers)))
        assert chance(umpire.battle, mixed) == chance(umpire.battle, state)


def test_the_chance_is_the_result_once_there_is_one():
    umpire = finished()
    chances = [chance(umpire.battle, state) for state in umpire.history.snapshots]
    assert all(0 < each < 1 for each in chances[:-1])
    assert chances[-1] == {JAPAN: 1, None: 0.5, US: 0}[umpire.result.winner]


def test_a_side_that_is_behind_gains_by_a_gamble_and_one_ahead_by_safety():
    behind, ahead = (winning(np.full(2, m), np.array([10.0, 40.0]), 4) for m in (-20.0, 20.0))
    assert behind[0] < behind[1] < 0.5 < ahead[1] < ahead[0]
    assert behind + ahead == pytest.approx(1)


def duel():
    japan = [fleet("1005", ship("Shokaku CV", D3A=36, A6M=18), "Tone CA", "Akigumo DD")]
    us = [fleet("1009", ship("Wasp CV", SBD=36, F4F=18), "Portland CA", "Laffey DD")]
    return position(japan, us).chits(japan="search carrier", us="base search", first=JAPAN)


def test_it_is_better_to_have_found_the_enemy_than_to_have_been_found():
    seas = [duel().until(JAPAN, "carrier").contacted(side, "F1") for side in (US, JAPAN)]
    finder, found = (chance(sea.umpire.battle, sea.state) for sea in seas)
    assert finder > found


def test_striking_a_carrier_weighs_more_than_waiting():
    sea = duel().until(JAPAN, "carrier").contacted(US, "F1")
    view, log = sea.view(JAPAN), sea.events(told=JAPAN)
    strike = Captain().orders(view, log, Random(1))
    assert strike[0].verb == "strike"
    striking, waiting = weigh(view, log, [strike, []], Random(1))
    assert striking > waiting + 0.03
