"""14.6: patrols, placed in secret, that sight what passes and may attack it."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from kubosen import Game, make_bot
from kubosen.advice.standing.alerts import alert, look_out, news
from kubosen.advice.standing.common import Common
from kubosen.afteraction.report import report_body
from kubosen.afteraction.words import Words
from kubosen.belief.guess import guess
from kubosen.bots.ignoring import Ignoring
from kubosen.files.battles import battle_from_bytes, read_battle
from kubosen.kit.counters import mix
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.hexes import distance
from kubosen.model.state import Fix, Submarine
from kubosen.model.terms import JAPAN, US
from kubosen.rl.encoding import decode, encode
from kubosen.rules.options.submarines import patrols_of, waters
from kubosen.saves.check_state import check_state
from kubosen.saves.errors import Fault
from kubosen.saves.file import dumps, loads
from tests.support.positions import dummy, fleet, objective, position, ship
from tests.support.scores import check_ledgers

ON = {"options.submarines": True, "submarines.patrols": 1}
WASP = fleet("1015", "Wasp CV", "Astoria CA", "Laffey DD")


def lurking(*us, at="1014", quarry="any", **setting):
    """A Japanese patrol lies in wait, and the US is about to have Fleet Operations."""
    sea = position([fleet("1005", "Tone CA")], us or [WASP], rules=ON, **setting)
    sea.japan.submarines = (Submarine("S1", sea.battle.board.hexes[at], quarry),)
    sea.us.submarines = ()
    return sea.dice(periscope=1, screen=6, torpedoes=6).until("us", "fleet")


def placing():
    japan = [fleet("1005", "Tone CA"), objective("station", 1, "1015", radius=1)]
    return position(japan, [fleet("1018", "Wasp CV", radius=1)], rules=ON, setup=True)


def test_the_scenario_says_how_many_and_only_with_the_rule():
    assert patrols_of(read_battle("midway"), US) == []
    battle = battle_from_bytes("midway", "advanced", {})
    assert patrols_of(battle, US) == ["S1", "S2", "S3"]
    unsaid = replace(battle.scenario, us=replace(battle.scenario.us, submarines=None))
    assert patrols_of(Battle(unsaid, battle.rules, battle.map), US) == ["S1", "S2"]
    assert Counter(c.front.side for c in mix(Words(battle, "en")) if c.front.kind == "fix")[US] == 6


def test_they_start_near_an_objective_but_not_in_an_enemy_zone():
    sea = placing()
    assert sea.japan.submarines[0].hex in waters(sea.battle, JAPAN)
    assert [sea.refusal(f"patrol S1 {at}") for at in ("1009", "1017", "9999")] == [
        "outside_waters",
        "outside_waters",
        "not_sea",
    ]
    assert sea.refusal("patrol S2 1010") == "no_patrol"
    assert sea.can("patrol S1 1005")
    assert sea.play("patrol S1 1010").refusal("patrol S1 1011") == "already_placed"


def test_one_moves_a_hex_and_takes_one_quarry_in_fleet_operations():
    sea = lurking().end_turn()
    assert sea.refusal("patrol S1 1013") == "wrong_step"
    sea.until("japan", "fleet")
    assert sea.refusal("patrol S1 1012") == "patrol_too_far"
    assert sea.refusal("hunt S1 whales") == "bad_word"
    assert sea.refusal("hunt S1 any") == "no_change"
    before = sea.view("us").to_dict()
    sea.play("patrol S1 1015", "hunt S1 carriers")
    assert sea.refusal("patrol S1 1016") == "already_moved"
    assert sea.refusal("hunt S1 any") == "already_ordered"
    assert sea.view("us").to_dict() == before


@pytest.mark.parametrize(
    ("to", "night", "roll", "sighted"),
    [("1013", 0, 4, 1), ("1013", 0, 5, 0), ("1013", 1, 2, 1), ("1013", 1, 3, 0), ("1016", 0, 1, 0)],
)
def test_it_sights_what_ends_a_move_beside_it(to, night, roll, sighted):
    sea = lurking(night=bool(night)).dice(periscope=roll).play(f"move F1 {to}").end_phase()
    assert len(sea.us.markers["F1"].face_up) == 3 * sighted
    assert sea.view("us").enemy.fixes == (Fix(1, sea.japan.submarines[0].hex),) * sighted


def test_one_that_sees_nothing_is_as_if_it_were_not_there():
    near, far = (lurking(at=at).dice(periscope=6).end_turn() for at in ("1014", "0202"))
    assert near.events(e.Searched, told="japan")
    assert near.events(told="us") == far.events(told="us")
    assert near.view("us").to_dict() == far.view("us").to_dict()


def test_a_dummy_draws_it_out_and_the_fix_lasts_through_the_next_turn():
    sea = lurking(dummy("1015"), fleet("1025", "Wasp CV")).end_turn()
    assert sea.us.lost_dummies == ("D1",) and not sea.events(e.SubmarineAttack)
    sea.until("us", "fleet")
    assert alert(Common.of(sea.view("us"), sea.events(told="us"))) == "submarine"
    assert not sea.end_turn().view("us").enemy.fixes


@pytest.mark.parametrize(
    ("quarry", "type_"), [("any", "CV"), ("carriers", "CV"), ("transports", "AP")]
)
def test_it_attacks_the_best_of_its_quarry(quarry, type_):
    convoy = fleet("1015", "Juneau CLAA", ship("Alhena AP", loads=1))
    sea = lurking(convoy, WASP, fleet("1013", "Washington BB"), quarry=quarry).end_phase()
    assert [attack.volleys[0].at for attack in sea.events(e.SubmarineAttack)] == [type_]


def test_it_holds_its_fire_for_its_quarry():
    sea = lurking(quarry="transports").end_phase()
    assert sea.us.markers["F1"].contact and not sea.events(e.SubmarineAttack)


@pytest.mark.parametrize(("destroyers", "need"), [(0, 0), (1, 1), (3, 1), (4, 2), (12, 3)])
def test_destroyers_screen(destroyers, need):
    screened = fleet("1015", "Wasp CV", *[f"Escort{n} DD" for n in range(destroyers)])
    for roll in {max(1, need), need + 1}:
        sea = lurking(screened).dice(screen=roll).end_phase()
        (attack,) = sea.events(e.SubmarineAttack, told="us")
        assert (attack.screen_need, attack.sunk) == (need, roll <= need)
        assert sea.view("us").enemy.submarines == len(sea.japan.submarines) == (roll > need)


@pytest.mark.parametrize(
    ("other", "left"),
    [("", []), ("0202", [(1, "0303")]), ("1014", [(1, "0303"), (2, "1014")])],
)
def test_a_sunk_patrol_takes_its_own_fixes_with_it_and_no_other(other, left):
    sea = (
        lurking(at="0505")
        .end_turn()
        .until("us", "fleet")
        .dice(screen=[6, 1] if other == "1014" else 1)
    )
    hexes = sea.battle.board.hexes
    places = enumerate(filter(None, (other, "1014")), 1)
    sea.japan.submarines = tuple(Submarine(f"S{n}", hexes[at]) for n, at in places)
    sea.japan.fixes = Fix(1, hexes["0303"]), Fix(1, hexes["1014"])
    assert sea.end_phase().events(e.SubmarineAttack)[-1].sunk
    assert sea.view("us").enemy.fixes == tuple(Fix(turn, hexes[at]) for turn, at in left)


@pytest.mark.parametrize(("speed", "hits"), [("B", 1), ("D", 2)])
def test_its_torpedoes_are_a_ships_and_the_ledger_says_whose_they_were(speed, hits):
    sea = lurking().change("us", "wasp", speed=speed).dice(torpedoes=[2, 3]).end_phase()
    assert sea.us.ships["wasp"].damage == 4 * hits
    (line,) = sea.view("us").to_dict()["score"]["ledger"]
    assert (line["points"], line["report"]["kind"]) == (8 * hits, "submarine_attack")
    assert not sea.events(e.Damaged, told="japan")
    check_ledgers(sea.umpire)
    sea.until("us", "reorganise")
    assert alert(Common.of(sea.view("us"), sea.events(told="us"))) == "ships_hit"


def test_two_attacks_on_one_fleet_each_have_their_own_line():
    sea = lurking().dice(torpedoes=[1, 6, 1, 6])
    sea.japan.submarines += (replace(sea.japan.submarines[0], id="S2"),)
    ledger = sea.end_phase().view("us").to_dict()["score"]["ledger"]
    assert [(line["points"], line["report"]["earlier"]) for line in ledger] == [(8, 0), (8, 1)]


def test_a_guess_has_the_hit_and_a_patrol_near_the_fix():
    sea = lurking().dice(torpedoes=[1, 6]).end_phase()
    theirs = guess(sea.view("japan"), sea.events(told="japan"), Random(1)).forces[US]
    assert theirs.ships["wasp"].damage == 4
    states = [guess(sea.view("us"), sea.events(told="us"), Random(n)) for n in range(9)]
    here = sea.japan.submarines[0].hex
    assert max(distance(s.forces[JAPAN].submarines[0].hex, here) for s in states) <= 1


def test_a_guess_keeps_to_last_turns_fix_though_other_patrols_were_sunk_before():
    rules = ON | {"submarines.patrols": 6}
    sea = position([fleet("1005", "Tone CA")], [WASP], rules=rules)
    here = sea.battle.board.hexes["1014"]
    sea.japan.submarines, sea.us.submarines = (Submarine("S1", here),), ()
    sea.dice(periscope=1, screen=6, torpedoes=6).end_turn()
    view, log = sea.view("us"), sea.events(told="us")
    assert (view.enemy.submarines, view.enemy.fixes) == (1, (Fix(view.turn - 1, here),))
    found = [guess(view, log, Random(n)).forces[JAPAN].submarines[0].hex for n in range(20)]
    assert max(distance(place, here) for place in found) <= 2


def test_a_guess_allows_that_a_patrol_has_left_the_waters_that_it_began_in():
    sea = lurking(at="1005").end_turn().end_turn()
    view, log = sea.view("us"), sea.events(told="us")
    found = {guess(view, log, Random(n)).forces[JAPAN].submarines[0].hex for n in range(30)}
    assert {distance(place, sea.battle.board.hexes["1005"]) for place in found} == {0, 1, 2}


def test_one_that_shows_itself_to_a_dummy_stops_a_plotted_course():
    sea = lurking(dummy("1015"), fleet("1025", "Wasp CV"))
    before = look_out(Common.of(sea.view("us"), sea.events(told="us")))
    assert news(Common.of(sea.end_phase().view("us"), sea.events(told="us")), before) == "submarine"


def test_the_captain_closes_on_carriers_and_keeps_his_own_clear_of_a_fix():
    sea = lurking(fleet("1017", "Wasp CV")).end_turn().until("japan", "fleet")
    plan = make_bot("captain").orders(sea.view("japan"), sea.events(told="japan"), Random(1))
    assert "patrol S1 1015" in map(str, plan)

    station = objective("station", 1, "1014", radius=2, every_turn=True)
    sea = lurking(WASP, station, quarry="transports").end_turn().until("us", "fleet")
    view, log, hexes = sea.view("us"), sea.events(told="us"), sea.battle.board.hexes

    def gaps(bot):
        plans = [bot.orders(view, log, Random(n)) for n in range(9)]
        berths = [next((o.target for o in plan if o.verb == "move"), "1015") for plan in plans]
        return sum(distance(hexes[berth], hexes["1014"]) for berth in berths)

    assert gaps(make_bot("captain")) > gaps(Ignoring(("submarines",)))


def test_a_learner_sees_its_own_and_can_give_their_orders():
    sea = placing()
    before = encode(view := sea.view("japan"))
    assert {decode(view, n) for n in before["action_mask"].nonzero()[0]} == {*view.actions}
    after = encode(sea.play("hunt S1 carriers").view("japan"))
    assert (before["observation"] != after["observation"]).sum() == 3


@pytest.mark.parametrize("names", [["S1", "S1"], ["S2"]])
def test_a_save_may_have_only_the_scenarios_patrols(names):
    sea = lurking()
    sea.japan.submarines = tuple(replace(sea.japan.submarines[0], id=name) for name in names)
    with pytest.raises(Fault):
        check_state(sea.battle, sea.state)


def test_a_whole_game_is_saved_and_its_report_tells_of_them():
    game, rng = Game.new("santa-cruz", seed=1, rules="advanced"), Random(1)
    while not game.over:
        game.play_step(make_bot("captain"), rng)
    assert loads(dumps(game._umpire)).umpire.history == game._umpire.history
    assert "submarine attack at" in report_body(game._umpire)
