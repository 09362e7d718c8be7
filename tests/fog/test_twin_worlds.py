"""Twin worlds. `python -m tests.long_run twins` runs these at length."""

from collections import Counter
from random import Random

import pytest

from kubosen.model.terms import JAPAN
from tests.support.cases import ROUND, SCENARIOS, Case
from tests.support.renamed import compare_renamed
from tests.support.scramble import twin_of
from tests.support.twins import compare, moments, trials
from tests.support.twins_served import compare_served, two_servers

CASES = [Case.numbered(n) for n in range(ROUND)]
# Every battle, and every style but the random one.
ONE_EACH = [CASES[n + len(SCENARIOS) * (1 + n % 3)] for n in range(len(SCENARIOS))]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_twins_look_the_same_through_every_observer(case):
    tally = sum(map(compare, trials(case, 4)), Counter())
    assert tally["uneven_orders"] > 0


@pytest.mark.parametrize("case", ONE_EACH, ids=str)
def test_private_names_never_show_in_a_whole_game(case):
    compare_renamed(case)


@pytest.mark.parametrize("case", [ONE_EACH[0], ONE_EACH[2]], ids=str)
def test_twins_look_the_same_through_the_server(case):
    with two_servers() as servers:
        tally = sum((compare_served(t, servers) for t in trials(case, 3, steps=3)), Counter())
    assert tally["served_comparisons"] > tally["served_twins"]


def test_twins_do_differ_in_every_kind_of_secret():
    secrets = {
        "which markers are real": lambda f: {m.label for m in f.markers.values() if m.ships},
        "ships": lambda f: {m.ships for m in f.markers.values()},
        "columns": lambda f: {(m.label, m.column) for m in f.markers.values()},
        "battle orders": lambda f: {(m.label, m.stance) for m in f.markers.values()},
        "damage": lambda f: [ship.damage for ship in f.ships.values()],
        "dashes": lambda f: [ship.dashed for ship in f.ships.values()],
        "air steps": lambda f: f.written_off,
        "CAP": lambda f: [name for name, unit in f.air.items() if unit.status == "cap"],
        "strikes": lambda f: {strike.units for strike in f.strikes},
        "bases": lambda f: f.bases,
    }
    rng, differ = Random(0), set()
    for umpire in moments(Case("eastern-solomons", "brawl", 1), 30, rng):
        one, other = (u.shown.forces[JAPAN] for u in (umpire, twin_of(umpire, JAPAN, rng)))
        differ |= {name for name, secret in secrets.items() if secret(one) != secret(other)}
    assert differ == set(secrets)
