"""No game needs a counter, box or track that its kit lacks.

`python -m tests.kit.test_stock 1000` plays that many games. The suite plays a few.
"""

import sys
from collections import Counter
from functools import cache
from itertools import cycle, product
from random import Random

import pytest

from kubosen.afteraction.words import Words
from kubosen.bots.bot import make_bot
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.kit.counters import mix
from kubosen.kit.forms import forms_of
from kubosen.kit.order import PAPERS, Order
from kubosen.kit.waters import waters_of
from kubosen.model.terms import SIDES
from kubosen.rules.dice import Dice
from kubosen.rules.pieces import runway_closed
from kubosen.umpire.runner import play_orders
from kubosen.umpire.umpire import Umpire

PLAYERS = ("random", "ensign", "random", "captain")


def stock_of(battle):
    """All that is printed, counted under the names that `wanted` uses."""
    words, stock = Words(battle, "en"), Counter()
    for counter in mix(words):
        front = counter.front
        if front.kind in ("air", "reduced"):
            unit = counter.id.removeprefix(f"{front.side}-air-").rpartition("-")[0]
            stock.update((front.side, unit, int(f.figure)) for f in (front, counter.back) if f)
        elif front.kind in ("marker", "tag", "information"):
            stock[front.side, front.kind, front.label] += 1
        else:
            stock[front.side, front.kind] += 1
        if front.kind == "report":
            stock.update((front.side, "reported as", f.label) for f in (front, counter.back) if f)
    for side in SIDES:
        form = forms_of(words, side)
        stock.update((side, "column", n + 1) for n in range(form["columns"]))
        stock.update((side, "row", home["id"]) for home in form["homes"])
        stock.update({(side, "runway boxes", base["id"]): base["most"] for base in form["bases"]})
        stock[side, "step boxes"] = form["steps"]
        for ship in (s for zone in form["zones"] for f in zone["fleets"] for s in f["ships"]):
            stock[side, "damage boxes", ship["id"]] = len(ship["boxes"])
            for box in ("torpedoes", "bombard", "deck", "loads"):
                stock[side, box, ship["id"]] = int(ship[box])
    stock["turn boxes"] = waters_of(battle, Order()).turns
    return stock


def wanted(battle, state):
    """What chapter 13 has on the table in this position."""
    need = Counter({"turn boxes": state.turn})
    if state.weather:
        need.update(("", "front" if cloud.front else "squall") for cloud in state.weather.clouds)
    for side, force in state.forces.items():
        need[side, "fix"] = len({fix.hex for fix in force.fixes})
        for marker in force.markers.values():
            need.update((side, kind, marker.label) for kind in ("marker", "tag"))
            if marker.report:
                need.update([(side, "report"), (side, "reported as", marker.report.said)])
        for fleet in force.fleets():
            need[side, "column", fleet.column] += 1
            need.update((side, "information", battle.ships[name].type) for name in fleet.ships)
            blanks = battle.rules.pieces.fleet_ships - len(fleet.ships)
            need[side, "blank"] = max(need[side, "blank"], blanks)
        for name, unit in force.air.items():
            need[side, name, unit.steps] = need[side, "row", unit.home] = 1
        for name, ship in force.ships.items():
            used = {
                "damage boxes": ship.damage,
                "torpedoes": ship.torpedoes_fired,
                "bombard": ship.bombarded,
                "deck": ship.deck_closed,
                "loads": battle.ships[name].entry.loads - ship.loads,
            }
            need.update({(side, box, name): n for box, n in used.items() if n})
        for base in battle.airfields[side]:
            need[side, "runway boxes", base.id] = force.bases[base.id].damage
            need[side, "runway"] += runway_closed(battle, force, base.id)
        need[side, "ship"], need[side, "chit"] = len(force.ships), len(force.chits)
        need[side, "strike"] = need[side, "target"] = len(force.strikes)
        need[side, "step boxes"] = force.shot_down + force.written_off
    return need


def positions(battle, player, seed):
    """Those in which the players have finished a step's orders, and the last."""
    game, rng = Umpire.begin(battle, Dice.from_seed(f"kit {seed}")), Random(seed)
    bots = {side: make_bot(player) for side in SIDES}
    while side := game.to_move:
        orders = list(bots[side].orders(game.view(side), game.log(side), rng))
        if str(orders[-1]) == "end" and len(orders) > 1:
            orders.pop()  # he is asked again
        elif str(orders[-1]) == "end":
            yield game.table.state
        play_orders(game, orders)
    yield game.table.state


def play(battle, player, seed):
    """The most of each thing that one game wants at once, and the hexes that its markers visit."""
    most, hexes = Counter(), set()
    for state in positions(battle, player, seed):
        most |= wanted(battle, state)
        hexes.update(m.hex for force in state.forces.values() for m in force.markers.values())
    return most, hexes


@cache
def printed(scenario, rules):
    battle = read_battle(scenario, rules)
    sheets = [set(waters_of(battle, Order(paper=paper)).hexes()) for paper in PAPERS]
    return battle, stock_of(battle), set.intersection(*sheets)


@pytest.mark.parametrize(("scenario", "player"), [*zip(shipped_scenarios(), cycle(PLAYERS))])
def test_a_game_needs_nothing_that_the_kit_lacks(scenario, player):
    battle, stock, _ = printed(scenario, "standard")
    most, _ = play(battle, player, 1)
    assert not most - stock
    assert most["turn boxes"] == battle.scenario.turns


@pytest.mark.parametrize("scenario", ["coral-sea", "philippine-sea"])
def test_an_advanced_game_has_its_clouds_fixes_and_a_report_of_any_kind_for_every_marker(scenario):
    battle, stock, _ = printed(scenario, "advanced")
    most, _ = play(battle, "captain", 1)
    assert not most - stock
    assert {"squall", "front", "fix", "report"} <= {part[1] for part in most}
    for side, kind in product(SIDES, ("carriers", "warships")):
        assert stock[side, "reported as", kind] >= len(battle.labels[side])


def test_a_part_taken_out_of_the_kit_is_missed():
    battle, stock, _ = printed("eastern-solomons", "standard")
    most, _ = play(battle, "captain", 2)
    for kind in ("marker", "tag", "information", "blank", "strike", "row", "column", "step boxes"):
        poorer = Counter({part: n for part, n in stock.items() if part[1] != kind})
        assert {part[1] for part in most - poorer} == {kind}


if __name__ == "__main__":
    played, short, strayed = Counter(), 0, Counter()
    cases = cycle(product(("standard", "quick"), PLAYERS, shipped_scenarios()))
    for seed, (rules, player, scenario) in zip(range(int(sys.argv[1])), cases, strict=False):
        battle, stock, sheet = printed(scenario, rules)
        most, hexes = play(battle, player, seed)
        played[player] += 1
        strayed[player] += bool(hexes - sheet)
        if lacking := most - stock:
            short += 1
            print(rules, player, scenario, seed, dict(lacking), flush=True)
    print(f"{short} of {played.total()} games lacked a part.")
    for player, games in played.items():
        print(f"{player}: a marker left the printed map in {strayed[player]} of {games}.")
    sys.exit(bool(short))
