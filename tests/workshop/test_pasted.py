"""The roster, and lists of ships as people paste them."""

from datetime import date

import pytest
from msgspec import convert, to_builtins

from kubosen.files.errors import FileError
from kubosen.files.rulesets import standard_rules
from kubosen.model.battle import piece_id
from kubosen.model.ruleset import AircraftType
from kubosen.model.scenario import ShipEntry
from kubosen.workshop.pasted import pasted_ships
from kubosen.workshop.roster import roster

RULES = standard_rules()
LIST = """Fleet,Ship,Type,Knots,Aircraft,Loads
Kido Butai,Akagi,,,18 A6M + 27 B5N,
,Tone,,,,
Convoy,My Maru,transport,14.5,,2
"""
AIR = [{"type": "A6M", "aircraft": 18}, {"type": "B5N", "aircraft": 27}]
MEANT = [
    ("Kido Butai", {"name": "Akagi", "name_ja": "赤城", "type": "CV", "knots": 31, "air": AIR}),
    ("Kido Butai", {"name": "Tone", "name_ja": "利根", "type": "CA", "knots": 35}),
    ("Convoy", {"name": "My Maru", "type": "AP", "knots": 14.5, "loads": 2}),
]


def read(text, side="japan", encoding="utf-8", day=date(1942, 6, 4)):
    return pasted_ships(text.encode(encoding), side, RULES, day)["ships"]


def test_every_ship_of_the_roster_can_sail_in_one_battle_under_both_her_names():
    ships = [convert(s, ShipEntry) for each in roster()["classes"] for s in each["ships"]]
    assert len({piece_id(s.name) for s in ships}) == len({s.name_ja for s in ships}) == len(ships)
    kinds = {code: convert(k["rules"], AircraftType) for code, k in roster()["aircraft"].items()}
    for ship in ships:
        assert ship.name.isascii() and not ship.name_ja.isascii()
        assert bool(ship.air) == (RULES.ships[ship.type].role == "carrier"), ship.name
        assert not any(kinds[group.type].needs_runway for group in ship.air)
    assert {g["type"] for each in roster()["air_groups"] for g in each["air"]} <= kinds.keys()
    assert to_builtins({code: kinds[code] for code in RULES.aircraft}) == to_builtins(
        RULES.aircraft
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (LIST.replace("Kido Butai", '"Kido\xa0\nButai"'), "utf-8"),
        (LIST.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        (
            "Order of battle\n\n" + LIST.replace(",", ";").replace("14.5", "14,5") + "Total;;;;;2",
            "cp1252",
        ),
        (
            LIST.replace("18 A6M + 27 B5N", '"18 Zeros, B5N2 x27"').replace("Tone", "IJN TONE"),
            "utf-8",
        ),
        (
            "艦隊,艦名,艦種,速力,零戦,九七艦攻,兵員,備考\nKido Butai,赤城,空母,,１８,27,,旗艦\n"
            ",利根,,,,,,\nConvoy,My Maru,輸送船,14.5,-,,2,",
            "cp932",
        ),
    ],
    ids=["wrapped", "excel", "continental", "nicknames", "japanese"],
)
def test_a_list_reads_the_same_however_it_was_saved(text, encoding):
    assert [(row["fleet"], row["ship"]) for row in read(text, encoding=encoding)] == MEANT


def test_with_no_header_each_cell_is_known_by_what_it_holds():
    rows = read("USS Wasp\n\nDD, Paladin, 36\nHornet\t9 F4F-4\t6 SBD", "us")
    assert [(r["line"], r["ship"]["name"], r["ship"]["type"], r["fault"]) for r in rows] == [
        (1, "Wasp", "CV", ""),
        (3, "Paladin", "DD", ""),
        (4, "Hornet", "CV", ""),
    ]
    assert rows[2]["ship"]["air"] == [
        {"type": "F4F", "aircraft": 9},
        {"type": "SBD", "aircraft": 6},
    ]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (",Akagy,,,,", 'Did you mean "Akagi"?'),
        (",Enterprise,,,,", "not in this side's roster"),
        (",Kaga,,fast,,", 'knots: "fast" is not a number'),
        (",Kaga,,2000,,", "from 0 to 1,000"),
        (",Kaga,submarine,,,", 'no ship type "submarine"'),
        (",Kaga,,,9 Spitfire,", 'no aircraft "spitfire"'),
        (",Kaga,,,lots,", "is no air group"),
        (f",{'x' * 501},DD,30,,", "at most 500 characters"),
        (f"{'x' * 501},Kaga,,,,", "at most 500 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_line_is_named_and_the_rest_are_read(row, fault):
    *good, bad = read(LIST + row)
    assert [(each["fleet"], each["ship"]) for each in good] == MEANT
    assert bad["line"] == 5 and fault in bad["fault"]


def test_the_limits_hold():
    assert len(read("Tone\n" * 1000)) == 1000
    with pytest.raises(FileError, match="at most 1,000 ships"):
        read("Tone\n" * 1001)
    with pytest.raises(FileError, match="limit of 10,000,000 bytes"):
        read("x" * 10_000_001)


def test_a_ship_is_the_one_of_the_battles_date_with_her_aircraft_of_then():
    for year, name, fighter in ((1942, "Yorktown", "F4F"), (1944, "Yorktown (CV-10)", "F6F")):
        ships = [row["ship"] for row in read("Yorktown\nEnterprise", "us", day=date(year, 6, 9))]
        assert ships[0]["name"] == name
        assert [ship["air"][0]["type"] for ship in ships] == [fighter, fighter]


def test_a_column_is_read_or_is_said_to_be_left_out_and_a_row_may_stop_short():
    text = b"Task Group\tShip\tHellcats\tHer captain\nTG 58.1\tEssex\t41\tOfstie\n\tBoston"
    found = pasted_ships(text, "us", RULES, date(1944, 6, 19))
    assert found["ignored"] == ["her captain"]
    assert [(row["fleet"], row["ship"].get("air")) for row in found["ships"]] == [
        ("TG 58.1", [{"type": "F6F", "aircraft": 41}]),
        ("TG 58.1", None),
    ]
