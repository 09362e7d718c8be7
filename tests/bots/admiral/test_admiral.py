"""The admiral plays every battle, repeats itself given a seed, and finds the plain best move."""

from itertools import product
from random import Random

import pytest

from kubosen.belief.guess import Guesser
from kubosen.bots.admiral import Admiral
from kubosen.bots.admiral.council import Council
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.purpose import purpose
from kubosen.bots.admiral.rehearsal import holds_up
from kubosen.bots.admiral.sailing import Sailing
from kubosen.bots.admiral.value import shipped_value
from kubosen.bots.bot import bot_maker
from kubosen.bots.captain import Doctrine
from kubosen.bots.captain.groups import groups_of
from kubosen.bots.captain.situation import Situation
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.model.actions import parse_action
from kubosen.model.hexes import distance
from kubosen.model.terms import ENEMY, JAPAN, SIDES, US
from kubosen.rules.dice import Dice
from kubosen.saves.file import dumps, loads
from kubosen.umpire.runner import play_game, play_step
from kubosen.umpire.umpire import Umpire
from tests.support.brawl import first
from tests.support.positions import base, dummy, fleet, objective, position, ship


def step(sea, budget=200, seed=1):
    play_step(sea.umpire, Admiral(budget), Random(seed))
    return sea


def orders(sea, budget=200, seed=1):
    side = sea.umpire.to_move
    return Admiral(budget).orders(sea.view(side), sea.events(told=side), Random(seed))


def hexes_apart(sea, ours="F1", theirs="F1"):
    return distance(sea.japan.markers[ours].hex, sea.us.markers[theirs].hex)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("scenario", sorted(shipped_scenarios()))
def test_it_plays_a_whole_game_against_an_enemy_who_does_anything(scenario, side):
    umpire = Umpire.begin(read_battle(scenario), Dice.from_seed(1))
    play_game(umpire, {side: Admiral(30), ENEMY[side]: bot_maker("random")()}, 1)
    given = {order.verb for giver, order in umpire.history.orders if giver is side}
    assert given >= {"move", "search"}


def test_it_plays_a_battle_with_no_aircraft_bases_or_objectives():
    sea = position([fleet("1005", "Tone CA")], [fleet("1012", "Laffey DD")], turns=4, setup=True)
    play_game(sea.umpire, dict.fromkeys(SIDES, Admiral(30)), 1)
    assert sea.state.result


def at_sea():
    return first(lambda u: (u.table.state.turn, u.table.state.step) == (3, "fleet"))


def test_the_same_seed_gives_the_same_orders_after_a_restart():
    umpire = at_sea()
    opened, side = loads(dumps(umpire)).umpire, umpire.to_move
    plans = [Admiral(100).orders(u.view(side), u.log(side), Random(1)) for u in (umpire, opened)]
    assert plans[0] == plans[1]


@pytest.mark.parametrize("budget", [200, 800])
def test_each_two_hundred_of_the_budget_is_a_sample(budget, monkeypatch):
    umpire, drawn, draw = at_sea(), [], Guesser.draw
    monkeypatch.setattr(Guesser, "draw", lambda *given: drawn.append(1) or draw(*given))
    side = umpire.to_move
    monkeypatch.setattr("kubosen.bots.admiral.sailing.holds_up", lambda *_: True)
    bot_maker(f"admiral:{budget}")().orders(umpire.view(side), umpire.log(side), Random(1))
    assert len(drawn) == budget // 200


def test_it_does_not_always_set_up_the_same_way():
    umpire = Umpire.begin(read_battle("eastern-solomons"), Dice.from_seed(1))
    view = umpire.view(JAPAN)
    plans = [Admiral(20).orders(view, [], Random(seed)) for seed in range(6)]
    assert len({order for plan in plans for order in plan if order.piece == "F1"}) > 1


def duel(at, **options):
    japan = [fleet("1005", ship("Shokaku CV", D3A=36), "Akigumo DD")]
    return position(japan, [fleet(at, ship("Wasp CV", SBD=36), "Laffey DD")], **options)


def test_it_closes_when_only_its_own_carrier_chit_is_left():
    sea = duel("1012", hour=14).chits(japan="search fleet carrier", us="carrier fleet", first=US)
    sea.contacted(US, "F1").until(JAPAN, "fleet")
    assert hexes_apart(step(sea)) <= sea.rules.strikes.range


def test_it_keeps_out_of_reach_while_its_aircraft_are_spent():
    sea = duel("1010").chits(japan="carrier fleet", us="fleet search carrier", first=US)
    sea.until(JAPAN, "fleet").contacted(JAPAN, "F1")
    for unit in sea.japan.air:
        sea.change(JAPAN, unit, status="landing")
    assert hexes_apart(step(sea)) > sea.rules.strikes.range  # he has had his move


def test_it_strikes_the_carrier_and_not_the_cruisers():
    us = [fleet("1009", "Wasp CV"), fleet("0908", "Portland CA", "Chester CA")]
    sea = position([fleet("1005", ship("Shokaku CV", D3A=36))], us).contacted(US, "F1", "F2")
    strikes = [x for x in orders(sea.until(JAPAN, "carrier")) if x.verb == "strike"]
    assert [x.target for x in strikes] == [sea.label(US, "F1")] * 4


def test_it_does_not_strike_a_marker_that_must_be_a_dummy():
    us = [fleet("1028", "Wasp CV"), dummy("1008")]
    sea = position([fleet("1005", ship("Shokaku CV", D3A=36))], us).until(JAPAN, "carrier")
    assert sea.can("strike shokaku.d3a.1 @D1")
    assert [x.verb for x in orders(sea)] == ["end"]


def test_it_searches_for_the_carrier_before_the_dummy():
    sea = position([fleet("1005", "Tone CA")], [fleet("1009", "Wasp CV"), dummy("1007")])
    assert orders(sea.until(JAPAN, "search"))[0].target == sea.label(US, "F1")


def test_it_lands_its_troops():
    japan = [fleet("1005", ship("Kinryu AP", loads=2)), objective("land", 8, "1008")]
    sea = position(japan, [fleet("0128", "Fuller AP"), base("Ndeni", "2030")], turns=5)
    while sea.umpire.to_move:
        step(sea, 40) if sea.umpire.to_move is JAPAN else sea.play("end")
    assert sea.japan.landed == 2


def test_its_dummies_sail_with_the_fleet():
    japan = [fleet("1003", ship("Shokaku CV", D3A=36)), dummy("1003"), dummy("1003")]
    sea = position(japan, [fleet("1020", ship("Wasp CV", SBD=36))]).until(JAPAN, "fleet")
    start = sea.japan.markers["F1"].hex
    assert all(marker.hex != start for marker in step(sea).japan.markers.values())


def convoy(transports, *more, **options):
    laden = [ship(f"Maru{number} AP", loads=2) for number in range(transports)]
    japan = [fleet("1005", *laden), *more, objective("land", 8, "1012")]
    return position(japan, [fleet("1020", ship("Wasp CV", SBD=36))], **options)


def test_with_no_spare_marker_it_scuttles_a_wreck_that_pins_its_convoy():
    sea = convoy(3, spares=0).change(JAPAN, "maru1", damage=1, speed="E")
    assert [str(order) for order in orders(sea)] == ["scuttle maru1", "end"]


def test_no_whim_makes_it_stop_a_convoy_by_a_merger():
    def merges(sea):
        rash = Admiral(200, Judgement(upheaval=-100))
        given = rash.orders(sea.view(JAPAN), sea.events(told=JAPAN), Random(1))
        return any(order.verb == "merge" for order in given)

    assert not merges(convoy(1, fleet("1005", "Tone CA"), spares=0))
    assert merges(convoy(1, fleet("1004", "Tone CA"), fleet("1004", "Chikuma CA"), spares=0))


def test_it_counts_the_carriers_that_gunships_could_reach():
    us = [fleet("1010", "Washington BB", "Portland CA", "Chester CA")]
    sea = position([fleet("1005", ship("Shokaku CV", D3A=36))], us).until(JAPAN, "fleet")
    view, hexes = sea.view(JAPAN), sea.umpire.battle.board.hexes
    sailing = Sailing(Council(view, sea.events(told=JAPAN), Random(1), Judgement(), None, 1))
    near, far = (sailing.under_guns({"F1": hexes[berth]}) for berth in ("1008", "1003"))
    assert near > far == 0


@pytest.mark.parametrize(("order", "other", "holds"), [("1007", "1003", 0), ("1003", "1007", 1)])
def test_a_rehearsal_overrules_the_value(order, other, holds, monkeypatch):
    us = [fleet("1007", "Washington BB", "Portland CA", "Chester CA")]
    sea = position([fleet("1005", "Tone CA", "Chikuma CA")], us, turns=1).until(JAPAN, "fleet")
    view, log = sea.view(JAPAN), sea.events(told=JAPAN)
    council = Council(
        view, log, Random(1), Judgement(), shipped_value(view.battle.rules.options), 6
    )
    monkeypatch.setattr(council, "gain", lambda *_: 20)
    moves = ([parse_action(f"move F1 {place}")] for place in (order, other))
    assert holds_up(council, *moves) == holds


def test_it_sets_out_in_time_for_a_station_beyond_its_horizon():
    japan = [fleet("1002", "Tone CA"), objective("station", 20, "1016", radius=0)]
    sea = position(japan, [fleet("0130", "Laffey DD")], turns=8, night=True)
    while sea.umpire.to_move:
        step(sea, 40) if sea.umpire.to_move is JAPAN else sea.play("end")
    assert sea.state.result.japan.objectives == 20


def test_it_beats_the_ensign():
    wins = lead = 0
    battles = "coral-sea eastern-solomons guadalcanal midway santa-cruz savo-island"
    for scenario, side in product(battles.split(), SIDES):
        umpire = Umpire.begin(read_battle(scenario), Dice.from_seed(f"ensign {side}"))
        play_game(umpire, {side: Admiral(600), ENEMY[side]: bot_maker("ensign")()}, 1)
        wins += umpire.result.winner is side
        lead += umpire.result.margin * (1 if side is JAPAN else -1)
    assert wins >= 9
    assert lead > 12 * 20


@pytest.mark.parametrize(
    ("berth", "plan"), [("1005", "doctrine"), ("1007", "duel"), ("1003", "stand-off")]
)
def test_a_plan_is_named_for_what_its_orders_do(berth, plan):
    sea = duel("1012").contacted(US, "F1").until(JAPAN, "fleet")
    now = Situation(sea.view(JAPAN), sea.events(told=JAPAN), Random(1), Doctrine())
    hexes = now.battle.board.hexes
    assert purpose(now, groups_of(now), {"F1": hexes[berth]}, {"F1": hexes["1005"]}) == plan
