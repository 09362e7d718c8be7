"""The score, line by line. tests/test_random_play.py checks its sums in whole games."""

import gzip
from pathlib import Path

import pytest

from kubosen import Game
from kubosen.model.terms import JAPAN, RETURN_PHASE, SIDES, US
from kubosen.saves.file import loads
from tests.support.positions import base, fleet, objective, position, ship
from tests.support.scores import check_ledgers, check_sums

SAMPLES = sorted((Path(__file__).parent.parent / "saves" / "samples").glob("*.json.gz"))
RULES = {
    "ships.CA.value": 12,
    "ships.CA.hull": 6,
    "ships.BB.bombard": 4,
    "victory.damaged": 50,
    "victory.air_step": 2,
    "bases.repair": 1,
    "bases.loads_per_turn": 1,
    "damage.bomb": 2,
    "damage.critical": 0,
}


def lines(sea, side, *fields):
    fields = ("side", "kind", "points", *fields)
    return [tuple(line[field] for field in fields) for line in check_sums(sea.view(side))]


def if_ended(sea, side):
    return tuple(sea.view(side).to_dict()["score"]["if_ended"].values())


def bombing_portland():
    japan = [fleet("1010", ship("Shokaku CV", D3A=18))]
    sea = position(japan, [fleet("1012", "Portland CA", "Morris DD")], rules=RULES, turns=3)
    return sea.contacted("us", "F1").dice(approach=1, flak=6, armour=6)


def bomb(sea, unit, attack):
    sea.dice(attack=attack).until("japan", "carrier")
    return sea.play(f"strike shokaku.d3a.{unit} @F1").end_phase()


def test_damage_is_in_its_owners_ledger_at_once_and_in_both_at_the_end():
    sea = bomb(bombing_portland(), 1, [1, 6, 6])
    assert sea.us.ships["portland"].damage == 2
    known = [("japan", "damaged", 2, 1, "portland", "japan")]
    assert lines(sea, US, "turn", "ship", "hidden_from") == known
    assert lines(sea, JAPAN) == []
    assert lines(sea.end_game(), JAPAN, "turn", "ship", "hidden_from") == known
    (line,) = check_sums(sea.view(JAPAN))
    assert (line["report"]["kind"], line["report"]["target"]) == ("raid", sea.label("us", "F1"))


def test_a_sinking_scores_in_full_and_takes_back_the_damage():
    sea = bomb(bombing_portland(), 1, [1, 6, 6]).end_turn().change("us", "portland", speed="E")
    sea.until("us", "reorganise").play("scuttle portland")
    sunk = [("japan", "damaged", 2, 1), ("japan", "sunk", 12, 2), ("japan", "damaged", -2, 2)]
    assert lines(sea, US, "turn") == sunk
    assert lines(sea, JAPAN) == [], "the order can still be undone"
    assert lines(sea.play("end"), US, "turn") == sunk
    assert lines(sea, JAPAN) == [("japan", "sunk", 12)]


def test_a_closed_runway_scores_in_each_return_up_to_the_limit():
    japan = [fleet("1020", "Hiei BB", bombard=True), objective("close", 5, "1020", most=2)]
    sea = position(japan, [base("Henderson", "1020", closes_at=2, SBD=9)], rules=RULES)
    sea.dice(bombard=1, ground=[1, 6, 6, 6]).until("japan", "fleet").end_phase()
    assert lines(sea, JAPAN) == []
    assert lines(sea, US, "count") == [("japan", "written_off", 2, 1)]
    paid = [("japan", "close", 5, turn, RETURN_PHASE) for turn in (1, 2)]
    assert lines(sea.end_turn(), JAPAN, "turn", "phase") == paid[:1]
    assert lines(sea.end_game(), JAPAN, "turn", "phase")[1:] == paid
    assert sea.us.bases["henderson"].turns_closed == 3


def test_objectives_that_are_judged_at_the_end_are_provisional_until_then():
    japan = [fleet("1020", ship("Maru AP", loads=3)), objective("land", 7, "1020")]
    us = [fleet("1025", "Portland CA"), objective("stop", 4), objective("station", 9, "1025")]
    sea = position(japan, us, rules=RULES, turns=2, victory=(-5, 10, 30))
    handicap, stop = ("japan", "handicap", 5, False), ("us", "stop", 12, True)
    assert lines(sea, JAPAN, "provisional") == [handicap, stop]
    assert lines(sea, US, "provisional") == [handicap, stop, ("us", "station", 9, True)]
    assert if_ended(sea, JAPAN) == (None, "draw", -7)
    assert if_ended(sea, US) == ("us", "marginal", -16)
    assert lines(sea.end_game(), JAPAN, "provisional", "hidden_from")[1:] == [
        ("japan", "land", 7, False, None),
        ("japan", "land", 7, False, None),
        ("us", "stop", 4, False, None),
        ("us", "station", 9, False, "japan"),
    ]
    check_ledgers(sea.umpire)


def test_each_station_has_its_line_in_each_return_and_a_beach_worth_nothing_has_none():
    def station(at, **more):
        return objective("station", 2, at, every_turn=True, **more)

    us = [fleet("1020", ship("Libra AP", loads=1), "Morris DD"), fleet("1022", "Astoria CA")]
    us += [objective("land", 0, "1020"), station("1020", after_landing=True), station("1022")]
    sea = position([fleet("1001", "Chokai CA")], us, turns=2).end_game()
    paid = [("us", "station", 2, turn, 1) for turn in (1, 1, 2, 2)]
    assert lines(sea, JAPAN, "turn", "count") == paid
    assert len({tuple(line["hex"]) for line in check_sums(sea.view(US))}) == 2


def test_a_resigned_game_has_no_objectives_that_are_judged_at_the_end():
    japan = [fleet("1010", ship("Maru AP", loads=3))]
    sea = position(japan, [fleet("1025", "Portland CA"), objective("stop", 4)], victory=(3, 5, 9))
    sea.umpire.resign(US)
    assert lines(sea, US) == [("us", "handicap", 3)]
    assert if_ended(sea, US) == ("japan", "resigned", -3)


def test_a_view_keeps_the_ledger_that_it_had():
    sea = bombing_portland()
    view = sea.view(US)
    bomb(sea, 1, [1, 6, 6])
    assert check_sums(view) == []


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_save_of_any_format_has_its_ledger_and_so_has_a_sample_of_it(path):
    umpire = loads(gzip.decompress(path.read_bytes())).umpire
    check_ledgers(umpire)
    for side in SIDES:
        view = umpire.view(side)
        sample = Game.sample(view, umpire.log(side), seed=1)
        if not sample.over:
            assert check_sums(sample.view(side)) == check_sums(view)
            check_sums(sample.view(view.enemy.side))
            sample.resign()
        assert check_sums(sample.view(side))


def test_the_briefing_gives_a_stations_hexes_as_the_rules_count_them():
    us = [fleet("1025", "Portland CA"), objective("station", 1, "1025", radius=1)]
    sea = position([fleet("1001", "Chokai CA")], us, land=["1024"])
    (goal,) = sea.view(JAPAN).briefing()["goals"]["us"]
    assert (goal["kind"], goal["radius"], len(goal["hexes"])) == ("station", 1, 6)


def test_aircraft_lost_on_the_way_home_are_not_put_down_to_another_raid():
    japan = [fleet("1005", ship("Shokaku CV", D3A=9))]
    us = [fleet("1009", ship("Wasp CV", TBD=9))]
    sea = position(japan, us, rules={"options.range_and_dusk": True}).until("japan", "carrier")
    sea.dice(japan_approach=1, us_approach=6, attack=6, flak=6, astray=1)
    sea.play("strike shokaku.d3a.1 @F1", "end", "strike wasp.tbd.1 @F1", "end")
    (line,) = sea.view("us").to_dict()["score"]["ledger"]
    assert (line["kind"], line["count"], line["report"]) == ("written_off", 3, None)
