"""The wargame's mean results stay near the rules' own, or the admiral plans for another game."""

from statistics import mean

import pytest

from kubosen.bots.admiral.fighting import Defence, Raid
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.pieces import array_of
from kubosen.bots.captain.almanac import almanac_of
from kubosen.model.terms import ENEMY, JAPAN, US
from kubosen.rules import aircraft, raids
from kubosen.rules.dice import Dice
from kubosen.rules.table import Table
from kubosen.rules.victory import score
from tests.support.positions import fleet, position, ship

JAPANESE = [ship(f"{name} CV", A6M=18, D3A=27, B5N=18) for name in ("Shokaku", "Zuikaku")]
AMERICAN = [ship(f"{name} CV", F4F=18, SBD=36, TBF=9) for name in ("Wasp", "Hornet")]
SCREEN = ["Portland CA", "Chester CA", "Atlanta CLAA", "Laffey DD", "Aaron DD"]


@pytest.mark.parametrize("cap", [False, True])
@pytest.mark.parametrize("units", [4, 8])
@pytest.mark.parametrize("side", [JAPAN, US])
def test_a_raid_on_carriers_scores_about_what_it_does_by_the_rules(side, units, cap):
    sea = position([fleet("1005", *JAPANESE, "Tone CA")], [fleet("1008", *AMERICAN, *SCREEN)])
    battle, enemy, forces = sea.battle, ENEMY[side], sea.state.forces
    almanac = almanac_of(battle)
    bombers = [name for name in forces[side].air if almanac.sting[name]]
    flying = sorted(bombers, key=lambda name: -almanac.sting[name])[:units]
    for name in flying:
        sea.change(side, name, status="strike")
    for name in [name for name in forces[enemy].air if cap and not almanac.sting[name]]:
        sea.change(enemy, name, status="cap")

    def by_the_rules(seed):
        table = Table(battle, sea.state.copy(), Dice.from_seed(seed))
        target = table.state.forces[enemy].markers["F1"]
        flights = dict.fromkeys(flying, "carriers")
        raids.attack(
            table, table.state.forces[side], flights, raids.Target("A", target.hex, target)
        )
        aircraft.recover(table, table.state.forces[enemy])  # CAP with no deck left ditches
        return score(battle, table.state, side).total - score(battle, table.state, enemy).total

    (home,), (target,) = (array_of(almanac, forces[s], False).pieces for s in (side, enemy))
    raid = Raid()
    raid.join(home, 3 * units, 0)
    expected = Defence(almanac, enemy, Judgement()).raided(raid, target, [target], escort=False)
    assert expected == pytest.approx(mean(map(by_the_rules, range(80))), rel=0.25, abs=5)
