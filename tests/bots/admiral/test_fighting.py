"""The wargame's mean results stay near the rules' own, or the admiral plans for another game."""

from statistics import mean

import pytest

from kubosen.bots.admiral.fighting import Defence, Raid
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.pieces import array_of
from kubosen.bots.captain.almanac import almanac_of
from kubosen.model.terms import ENEMY, JAPAN, US
from kubosen.rules import aircraft, raids
from kubosen.rules.combat.system import Target
from kubosen.rules.dice import Dice
from kubosen.rules.table import Table
from kubosen.rules.victory import score
from tests.support.positions import fleet, objective, position, ship

JAPANESE = [ship(f"{name} CV", A6M=18, D3A=27, B5N=18) for name in ("Shokaku", "Zuikaku")]
AMERICAN = [ship(f"{name} CV", F4F=18, SBD=36, TBF=9) for name in ("Wasp", "Hornet")]
SCREEN = ["Portland CA", "Chester CA", "Atlanta CLAA", "Laffey DD", "Aaron DD"]
# The wargame deals bombers round their targets, whatever the ruleset says.
DEALT_ROUND = {"raid.concentrate": False}


def fought(sea, side, units, priority):
    """The rules' states after many raids by the best bombers; the wargame's points and target."""
    battle, enemy, forces = sea.battle, ENEMY[side], sea.state.forces
    almanac = almanac_of(battle)
    bombers = [name for name in forces[side].air if almanac.sting[name]]
    flying = sorted(bombers, key=lambda name: -almanac.sting[name])[:units]
    for name in flying:
        sea.change(side, name, status="strike")

    def by_the_rules(seed):
        table = Table(battle, sea.state.copy(), Dice.from_seed(seed))
        target = table.state.forces[enemy].markers["F1"]
        flights = dict.fromkeys(flying, priority)
        raids.attack(table, table.state.forces[side], flights, Target("A", target.hex, target))
        aircraft.recover(table, table.state.forces[enemy])  # CAP with no deck left ditches
        return table.state

    (home,), (target,) = (array_of(almanac, forces[s], False).pieces for s in (side, enemy))
    raid = Raid()
    raid.join(home, 3 * units, 0)
    points = Defence(almanac, enemy, Judgement()).raided(raid, target, [target], escort=False)
    return [by_the_rules(seed) for seed in range(80)], points, target


@pytest.mark.parametrize("cap", [False, True])
@pytest.mark.parametrize("units", [4, 8])
@pytest.mark.parametrize("side", [JAPAN, US])
def test_a_raid_on_carriers_scores_about_what_it_does_by_the_rules(side, units, cap):
    sea = position(
        [fleet("1005", *JAPANESE, "Tone CA")],
        [fleet("1008", *AMERICAN, *SCREEN)],
        rules=DEALT_ROUND,
    )
    battle, enemy = sea.battle, ENEMY[side]
    for name in sea.state.forces[enemy].air if cap else ():
        if battle.units[name].role == "fighter":
            sea.change(enemy, name, status="cap")
    states, expected, _ = fought(sea, side, units, "carriers")
    leads = [score(battle, s, side).total - score(battle, s, enemy).total for s in states]
    assert expected == pytest.approx(mean(leads), rel=0.25, abs=5)


@pytest.mark.parametrize("units", [1, 2, 4])
def test_a_raid_on_a_convoy_stops_about_as_many_loads_as_it_does_by_the_rules(units):
    transports = [ship(f"{name} AP", loads=2) for name in ("Kinryu", "Boston", "Daifuku")]
    japan = [fleet("1005", *transports), objective("land", 8, "1010")]
    states, _, convoy = fought(
        position(japan, [fleet("1008", *AMERICAN)], rules=DEALT_ROUND), US, units, "transports"
    )
    steaming = [
        sum(s.loads for s in state.forces[JAPAN].ships.values() if not s.wreck and s.speed != "E")
        for state in states
    ]
    assert convoy.loads == pytest.approx(mean(steaming), abs=0.8)
