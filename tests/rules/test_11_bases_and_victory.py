"""Chapter 11: bases, landings and victory."""

import pytest

from kubosen.model.events import AirLost, Bombardment, Landed, Runway
from kubosen.model.terms import JAPAN, US
from kubosen.rules.victory import score
from tests.support.positions import base, dummy, fleet, objective, position, ship

NO_HITS = {"gunnery": [6], "break_off": [6]}
RULES = {
    "ships.BB.bombard": 4,
    "bases.bombard": 2,
    "bases.ground_loss": 2,
    "bases.repair": 1,
    "bases.loads_per_turn": 1,
}
HENDERSON = base("Henderson", "1020", closes_at=3, SBD=9)
HIEI = fleet("1020", "Hiei BB", bombard=True)


def off_lunga(japan, *us, rules=None, **options):
    rules = RULES | (rules or {})
    return position(japan, [HENDERSON, *us], dice=NO_HITS, rules=rules, **options)


def shelled(hits, ground=6, more=(), **options):
    sea = off_lunga([HIEI, *more], **options)
    sea.dice(bombard=[2] * hits + [3] * (4 - hits), ground=ground)
    return sea.until("japan", "fleet").end_phase()


@pytest.mark.parametrize(("hits", "closed"), [(2, False), (3, True)])
def test_11_1_enough_hits_close_the_runway_for_both_to_see(hits, closed):
    sea = shelled(hits)
    assert sea.us.bases["henderson"].damage == hits
    assert sea.view("japan").enemy.airfields["henderson"].closed is closed


@pytest.mark.parametrize(("die", "left"), [(2, 1), (3, 3)])
def test_11_1_hits_may_destroy_aircraft_on_the_ground_unseen(die, left):
    sea = shelled(2, ground=die)
    assert sea.us.air["henderson.sbd.1"].steps == left
    assert not sea.events(AirLost, told="japan")


def test_11_1_aircraft_in_the_air_are_safe_from_hits_on_their_base():
    sea = off_lunga([HIEI]).change("us", "henderson.sbd.1", status="landing")
    sea.dice(bombard=1, ground=1).until("japan", "fleet").end_phase()
    assert sea.us.air["henderson.sbd.1"].steps == 3


def test_11_1_damage_stops_at_the_tracks_end_and_a_little_is_repaired_in_each_return():
    sea = shelled(4, more=[fleet("1020", "Kongo BB", bombard=True)])
    assert [sea.end_turn().us.bases["henderson"].damage for _ in range(7)] == [5, 4, 3, 2, 1, 0, 0]
    assert [(e.turn, e.closed) for e in sea.events(Runway)] == [(1, True), (4, False)]


def test_11_1_a_closed_base_and_a_seaplane_base_still_search():
    sea = off_lunga([dummy("1018")], base("Ndeni", "1022", kind="seaplane"))
    sea.change("us", "henderson", damage=6).until("us", "search")
    assert sea.can("search henderson @D1 air")
    assert sea.can("search ndeni @D1 air")


def test_11_2_a_fleet_bombards_in_its_own_fleet_operations_once_a_game():
    sea = off_lunga([HIEI]).chits(japan="search fleet", us="fleet").end_turn().end_turn()
    assert [(e.turn, e.phase) for e in sea.events(Bombardment, told="us")] == [(1, 2)]


def test_11_2_only_in_the_bases_hex_and_only_if_its_battle_orders_say_so():
    sea = off_lunga([fleet("1020", "Hiei BB"), fleet("1019", "Kongo BB", bombard=True)])
    assert not sea.end_turn().events(Bombardment)
    assert sea.play("orders F1 avoid warships bombard").end_turn().events(Bombardment)


def test_11_2_the_order_of_fire_does_not_tell_uncontacted_fleets_apart():
    def types(*names):
        sea = off_lunga([fleet("1020", name, bombard=True) for name in names]).end_turn()
        return [volley.by for volley in sea.events(Bombardment)[0].volleys]

    assert types("Hiei BB", "Tone CA") == types("Tone CA", "Hiei BB")


def convoy(at="1020"):
    ships = ship("Kinryu AP", loads=2), ship("Kagero DD", loads=1), "Hiei BB"
    return [fleet(at, *ships, bombard=True), objective("land", 8, "1020")]


def test_11_3_each_ship_in_the_landing_hex_unloads_one_load_a_turn():
    sea = off_lunga(convoy())
    assert [sea.end_turn().japan.landed for _ in range(3)] == [2, 3, 3]
    assert sea.view("us").enemy.landed == 3
    assert not off_lunga(convoy("1019")).end_turn().japan.landed


@pytest.mark.parametrize(("speed", "prevented"), [("D", True), ("E", False)])
def test_11_3_an_enemy_fleet_prevents_landing_and_bombardment_unless_at_speed_e(speed, prevented):
    sea = off_lunga(convoy(), fleet("1020", "Portland CA")).change("us", "portland", speed=speed)
    sea.end_turn()
    assert bool(sea.events(Landed)) is bool(sea.events(Bombardment)) is not prevented


def test_11_4_a_side_scores_for_ships_sunk_and_damaged_and_air_steps():
    rules = {"ships.CA.value": 12, "ships.CA.hull": 6, "victory.damaged": 50, "victory.air_step": 2}
    us = fleet("1025", "Portland CA", "Chicago CA D")
    sea = shelled(2, ground=1, rules=rules)
    assert score(sea.battle, sea.state, JAPAN).aircraft == 4
    sea = off_lunga([], us, rules=rules).change("us", "portland", damage=3)
    result = sea.until("us", "reorganise").play("scuttle chicago").end_game().state.result
    assert (result.japan.sunk, result.japan.damaged, result.us.total) == (12, 3, 0)


def test_11_4_troops_score_for_one_side_if_landed_and_for_the_other_if_not():
    result = off_lunga(convoy(), objective("stop", 5), turns=1).dice(bombard=6).end_game()
    assert (result.state.result.japan.objectives, result.state.result.us.objectives) == (16, 5)


@pytest.mark.parametrize(("most", "points"), [(9, 4), (1, 2)])
def test_11_4_a_closed_runway_scores_in_each_return_up_to_a_limit(most, points):
    sea = shelled(4, more=[objective("close", 2, "1020", most=most)]).end_game()
    assert sea.state.result.japan.objectives == points


@pytest.mark.parametrize(("at", "points"), [("1017", 3), ("1016", 0)])
def test_11_4_fighting_ships_score_for_being_on_station_at_the_end(at, points):
    japan = [fleet(at, "Tone CA", "Maru AP", "Yura CL"), objective("station", 3, "1020", radius=3)]
    sea = off_lunga(japan, turns=1)
    sea.change("japan", "yura", damage=sea.rules.ships["CL"].hull - 1)
    assert sea.end_game().state.result.japan.objectives == points


@pytest.mark.parametrize(
    ("par", "winner", "level"),
    [
        *((-14, JAPAN, "decisive"), (-13, JAPAN, "marginal"), (6, JAPAN, "marginal")),
        *((7, None, "draw"), (25, None, "draw")),
        *((26, US, "marginal"), (45, US, "marginal"), (46, US, "decisive")),
    ],
)
def test_11_4_the_margin_less_par_gives_the_result(par, winner, level):
    sea = off_lunga(convoy(), turns=1, victory=(par, 10, 30)).dice(bombard=6).end_game()
    result = sea.state.result
    assert (result.winner, result.level, result.margin) == (winner, level, 16 - par)


def test_11_6_the_game_ends_after_the_last_turn():
    sea = position(turns=2).end_turn().until("us", "base")
    assert sea.state.result is None
    assert sea.play("end").state.result
    assert sea.state.turn == 2
    assert sea.refusal("end") == "game_over"


@pytest.mark.parametrize(("side", "winner"), [(JAPAN, US), (US, JAPAN)])
def test_11_6_a_player_may_resign_whatever_the_score_and_whoever_is_to_move(side, winner):
    sea = off_lunga(convoy()).end_turn()
    sea.umpire.resign(side)
    assert (sea.state.result.winner, sea.state.result.level) == (winner, "resigned")
