"""Each point of the captain's doctrine, in a small position."""

from random import Random

import pytest

from kubosen.bots.captain import Captain
from kubosen.bots.captain.situation import Situation
from kubosen.model.hexes import distance
from tests.support.positions import base, dummy, fleet, objective, position, route, ship

SEEDS = range(5)


def kaga(at):
    return fleet(at, ship("Kaga CV", A6M=27, D3A=27, B5N=18), "Nowaki DD", "Arashi DD")


def wasp(at):
    return fleet(at, ship("Wasp CV", F4F=27, SBD=27, TBF=9), "Lang DD")


def cruisers(at, *names):
    return fleet(at, *[f"{name} CA" for name in names], stance="press")


def convoy(at):
    return fleet(at, *[ship(f"{name} AP", loads=2) for name in ("Kinryu", "Boston", "Daifuku")])


def plan(sea, seed=0):
    side = sea.umpire.to_move
    return Captain().plan(sea.umpire.view(side), sea.umpire.log(side), Random(seed))


def given(sea, verb, seed=0):
    return [order for order in plan(sea, seed).orders if order.verb == verb]


def berth(sea, marker, seed=0):
    moves = [o for o in plan(sea, seed).orders if o.verb in ("move", "dash") and o.piece == marker]
    here = sea.state.forces[sea.umpire.to_move].markers[marker].hex
    return sea.battle.board.hexes[moves[0].target] if moves else here


def apart(sea, place, number):
    return distance(place, sea.battle.board.hexes[number])


def found(sea, side, *markers):
    """Contacted, with every information marker face up."""
    for name in markers:
        ships = sea.state.forces[side].markers[name].ships
        sea.change(side, name, contact=sea.state.turn, face_up=ships, blanks_up=16 - len(ships))
    return sea


def contacts(sea):
    side = sea.umpire.to_move
    now = Situation(sea.umpire.view(side), sea.umpire.log(side), Random(0), Captain().doctrine)
    return {contact.label: contact for contact in now.contacts}


def test_it_strikes_carriers_first_and_with_a_full_launch():
    sea = position([kaga("1010")], [cruisers("1012", "Astoria", "Quincy"), wasp("1014")])
    found(sea.until("japan", "carrier"), "us", "F1", "F2")
    strikes = given(sea, "strike")
    assert {order.target for order in strikes} == {sea.label("us", "F2")}
    assert len(strikes) == 4
    assert plan(sea).reason == "staff.strike.carriers"


def test_it_fills_up_a_strike_that_the_player_has_begun():
    sea = position([kaga("1010")], [wasp("1014")])
    found(sea.until("japan", "carrier"), "us", "F1").play("strike kaga.d3a.1 @F1")
    assert len(given(sea, "strike")) == 3


def test_it_keeps_its_bombers_for_a_carrier_that_is_nearly_in_reach():
    sea = position([kaga("1010")], [fleet("1005", "Lang DD"), fleet("1016", ship("Wasp CV"))])
    found(sea.until("japan", "carrier"), "us", "F1", "F2")
    assert plan(sea).reason == "staff.strike.wait"


def test_it_aims_at_the_transports_of_a_convoy():
    sea = position([convoy("1010"), objective("land", 8, "1015")], [wasp("1013")])
    found(sea.until("us", "carrier"), "japan", "F1")
    assert [order.option for order in given(sea, "aim")] == ["transports"]


@pytest.mark.parametrize(("hour", "units"), [(6, (1, 2)), (14, (3,))])
def test_the_cap_rota_keeps_fighters_back_only_if_the_next_turn_is_day(hour, units):
    sea = position([kaga("1010")], [wasp("1014")], hour=hour).until("japan", "cap")
    assert len(given(sea, "cap")) in units


def test_no_cap_flies_with_the_enemy_far_away():
    assert not given(position([kaga("1001")], [wasp("1025")]).until("japan", "cap"), "cap")


def test_its_one_searcher_goes_to_the_carrier():
    sea = position([kaga("1010")], [cruisers("1013", "Astoria"), wasp("1014")])
    found(sea.until("japan", "fleet"), "us", "F1", "F2").until("japan", "search")
    assert [order.target for order in given(sea, "search")] == [sea.label("us", "F2")]


@pytest.mark.parametrize("seed", SEEDS)
def test_it_closes_when_only_its_own_carrier_chit_is_left(seed):
    sea = position([kaga("1010")], [wasp("1017")], hour=14)
    sea.chits(japan="search base fleet", us="carrier fleet").until("japan", "fleet")
    assert apart(sea, berth(found(sea, "us", "F1"), "F1", seed), "1017") <= 5


@pytest.mark.parametrize("seed", SEEDS)
def test_it_opens_the_range_when_only_the_enemys_is_left(seed):
    sea = position([kaga("1010")], [wasp("1014")], hour=14)
    sea.chits(japan="carrier base fleet", us="search fleet base").until("japan", "fleet")
    assert apart(sea, berth(found(sea, "us", "F1"), "F1", seed), "1014") > 5


@pytest.mark.parametrize(("enemies", "fights"), [(1, True), (8, False)])
def test_it_fights_at_night_when_stronger(enemies, fights):
    screen = cruisers("1012", *[f"Us{n}" for n in range(enemies)])
    sea = position([cruisers("1010", "Aoba", "Kako", "Maya")], [screen], night=True)
    found(sea.until("japan", "fleet"), "us", "F1")
    assert (apart(sea, berth(sea, "F1"), "1012") == 0) is fights


def test_it_shells_the_airfield_by_night():
    japan = [fleet("1010", "Hiei BB", "Kongo BB"), objective("close", 2, "1012")]
    sea = position(japan, [base("Henderson", "1012", SBD=18), wasp("2030")], night=True)
    sea.until("japan", "fleet").play(*map(str, plan(sea).orders)).end_phase()
    assert sea.japan.ships["hiei"].bombarded


def test_it_sends_the_long_range_bombers_together_and_escorted():
    rabaul = base("Rabaul", "0101", G4M=27, A6M=18), route("Rabaul", "1020")
    japan = [kaga("0102"), *rabaul, objective("close", 2, "1020")]
    sea = position(japan, [base("Henderson", "1020", SBD=18, F4F=9), wasp("2030")])
    sent = [order.piece.split(".")[1] for order in given(sea.until("japan", "base"), "send")]
    assert sent == ["g4m", "g4m", "g4m", "a6m"]


@pytest.mark.parametrize(("turns", "hexes"), [(5, 4), (4, 6)])
def test_the_convoy_runs_in_while_it_can_still_land_and_then_turns_back(turns, hexes):
    sea = position([convoy("1010"), objective("land", 8, "1015")], [wasp("1019")], turns=turns)
    assert apart(sea, berth(sea.until("japan", "fleet"), "F1"), "1015") == hexes


def test_it_detaches_cripples_together_and_the_rest_can_still_move():
    sea = position([cruisers("1010", "Aoba", "Kako", "Maya")], [wasp("1025")])
    sea.change("japan", "aoba", damage=4, speed="D").change("japan", "kako", damage=4, speed="E")
    sea.until("japan", "reorganise").play(*map(str, plan(sea).orders))
    assert sorted(m.ships for m in sea.japan.markers.values()) == [("aoba", "kako"), ("maya",)]
    assert not sea.japan.markers["F1"].halted


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dummy_beside_the_convoy_keeps_its_pace(seed):
    japan = [convoy("1010"), dummy("1110"), objective("land", 8, "1020")]
    sea = position(japan, [wasp("1028")]).until("japan", "fleet")
    assert apart(sea, berth(sea, "D1", seed), "1110") <= 1


def test_a_marker_that_launches_is_plotted_as_the_carrier():
    sea = position([kaga("1010")], [wasp("1014"), dummy("1114"), cruisers("0914", "Astoria")])
    label = sea.until("us", "carrier").label("us", "F1")
    sea.play("strike wasp.sbd.1 @F1", "end")
    assert contacts(sea.until("japan", "base"))[label].carriers > 30


def test_a_token_strike_does_not_pass_for_a_spent_deck():
    def spent(*units):
        sea = position([kaga("1010")], [wasp("1013")], dice={"us/approach": [1]})
        found(sea.until("us", "carrier"), "japan", "F1")
        sea.play(*[f"strike wasp.{unit} @F1" for unit in units], "end").until("japan", "base")
        return contacts(sea)[sea.label("us", "F1")].spent

    assert spent("sbd.1") < 0.4
    assert spent("sbd.1", "sbd.2", "sbd.3", "tbf.1") == 1


def test_carriers_seen_together_are_not_also_plotted_elsewhere():
    us = [wasp("1014"), fleet("1014", ship("Hornet CV", SBD=27)), dummy("1114")]
    sea = position([kaga("1010")], us).until("us", "reorganise").play("merge F2 F1", "end")
    found(sea.until("japan", "search"), "us", "F1")
    assert contacts(sea)[sea.label("us", "D1")].carriers == pytest.approx(0)


def test_a_ship_split_from_a_fleet_seen_whole_is_not_taken_for_a_carrier():
    us = [cruisers("1011", "Astoria", "Quincy", "Chester"), wasp("1016"), dummy("1017")]
    sea = position([kaga("1010")], us, dice={"contact": [1], "composition": [1]})
    sea.until("japan", "search").play("search F1 @F1 fleet", "end")
    sea.until("us", "reorganise").play("split chester", "end")
    near = [c for c in contacts(sea).values() if not apart(sea, c.hex, "1011")]
    assert [contact.carriers for contact in near] == [0, 0]


def test_a_lone_destroyer_is_not_worth_a_whole_strike():
    def units_at(*ships):
        sea = position([kaga("1010")], [fleet("1012", *ships)], turns=1)
        return len(given(found(sea.until("japan", "carrier"), "us", "F1"), "strike"))

    assert units_at("Lang DD") <= 2
    assert units_at("Astoria CA", "Quincy CA", "Chicago CA") == 4


def test_a_plan_for_carriers_in_one_hex_can_be_played_whole():
    decks = [fleet("1010", ship(f"{name} CV", D3A=36)) for name in ("Kaga", "Akagi", "Soryu")]
    sea = found(position(decks, [wasp("1013")]).until("japan", "carrier"), "us", "F1")
    strikes = given(sea, "strike")
    assert len(strikes) == sea.rules.strikes.hex_launch
    sea.play(*map(str, strikes))


@pytest.mark.parametrize("seed", SEEDS)
def test_each_station_that_pays_in_every_turn_gets_a_fleet_at_once(seed):
    posts = [objective("station", 3, at, most=2, every_turn=True) for at in ("1008", "1012")]
    guards = [cruisers("1010", "Tone", "Maya"), cruisers("1010", "Aoba", "Kako")]
    sea = position([*guards, *posts], [wasp("1029")]).until("japan", "fleet")
    places = {sea.battle.board.numbers[berth(sea, name, seed)] for name in ("F1", "F2")}
    assert places == {"1008", "1012"}


@pytest.mark.parametrize("seed", SEEDS)
def test_two_dummies_double_the_carrier_and_the_rest_go_ahead_to_search(seed):
    dummies = [dummy("1010") for _ in range(6)]
    sea = position([kaga("1010"), *dummies], [wasp("1022")]).until("japan", "fleet")
    carrier, places = berth(sea, "F1", seed), [berth(sea, f"D{n}", seed) for n in range(1, 7)]
    assert all(distance(place, carrier) <= 1 for place in places[:2])
    assert sum(apart(sea, place, "1022") < 12 for place in places[2:]) >= 3


def advance(sea, turns, seed):
    """Where Japan's markers are, once the captain has sailed them for some turns."""
    for _ in range(turns):
        sea.until("japan", "fleet").play(*map(str, plan(sea, seed).orders))
    return [sea.battle.board.numbers[marker.hex] for marker in sea.japan.markers.values()]


@pytest.mark.parametrize("seed", SEEDS)
def test_spare_dummies_advance_on_a_broad_front(seed):
    japan = [kaga("1001"), *[dummy("1001") for _ in range(8)], objective("station", 1, "1026")]
    columns = [int(at[:2]) for at in advance(position(japan, [wasp("1029")], seed=seed), 4, seed)]
    assert max(columns[3:]) - min(columns[3:]) >= 4


@pytest.mark.parametrize("seed", SEEDS)
def test_gunships_meet_the_convoy_and_stay_with_it(seed):
    guards = [cruisers("0810", "Tone", "Maya"), cruisers("1210", "Aoba", "Kako")]
    japan = [convoy("1010"), *guards, objective("land", 8, "1020")]
    sea = position(japan, [cruisers("1020", "Astoria", "Quincy", "Chicago")], seed=seed)
    assert len(set(advance(sea, 3, seed))) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_an_escort_keeps_a_station_beside_its_convoys_beach(seed):
    aims = objective("land", 8, "1010"), objective("station", 3, "1012", most=2, every_turn=True)
    japan = [convoy("1010"), cruisers("1010", "Tone", "Maya"), *aims]
    sea = position(japan, [cruisers("1025", "Astoria", "Quincy")]).until("japan", "fleet")
    assert apart(sea, berth(sea, "F2", seed), "1012") == 0
