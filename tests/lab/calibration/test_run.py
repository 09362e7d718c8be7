"""Tables other than the shipped ones: odd rows are fought, and wrong ones refused."""

from datetime import date

import msgspec
import pytest

from kubosen.files.errors import FileError
from kubosen.files.rulesets import read_ruleset, with_overrides
from kubosen.files.tables import Row
from kubosen.lab.calibration import cells
from kubosen.lab.calibration.run import calibrate, shipped_tables
from kubosen.lab.calibration.usual import usual

RULES = read_ruleset()
AIR = "id,attacker,dive_bombers,torpedo_bombers,cap_fighters,target_ships,main_target,land_based"
SEA = "id,date,night,japan_forces,allied_forces,surprised,japan_sunk,allied_sunk"
DAMAGE = "ship,type,bomb_hits,torpedo_hits,ship_torpedo_hits,result"
EVERY_TYPE = " ".join(f"{type_}:2" for type_ in RULES.ships)


@pytest.fixture
def run(tmp_path):
    def run(*lines, trials=20, seed=1, rules=RULES, encoding="utf-8"):
        path = tmp_path / "table.csv"
        path.write_text("\n".join(lines), encoding=encoding)
        return calibrate(path, rules, trials, seed)

    return run


def means(result, figure):
    return [row.figures[figure].mean for row in result.rows]


def test_aircraft_are_rounded_to_the_nearest_step(run):
    sure = with_overrides(RULES, {"raid.dive.us": [6], "raid.sky": [0] * 6})
    rows = [f"{n},us,{n},,,AV:1,," for n in (1, 2, 4, 5, 300)]
    assert means(run(AIR, *rows, rules=sure), "bomb_hits") == [0, 1, 1, 2, 100]


def test_every_type_can_be_the_main_target_in_a_fleet_of_any_size(run):
    rows = [f"{t},Japan,90,9,9,{EVERY_TYPE},{t.lower()},no" for t in RULES.ships]
    hits = dict(zip(RULES.ships, means(run(AIR, *rows), "bomb_hits"), strict=True))
    assert 0 < hits["DD"] < hits["CV"] < hits["AP"]


def test_land_based_aircraft_hit_less(run):
    result = run(AIR, "a,us,90,,,CA:1,,no", "a,us,90,,,CA:1,,yes", trials=200)
    afloat, ashore = means(result, "bomb_hits")
    assert (afloat, ashore) == pytest.approx((14.2, 10), abs=1.5)


def test_with_nothing_recorded_there_are_results_and_no_measures(run):
    result = run(SEA, f"day,,no,{EVERY_TYPE},{EVERY_TYPE},,,", "unarmed,,yes,BB:2,AO:1,both,,")
    assert [mean > 0 for mean in means(result, "japan_sunk")] == [True, False]
    assert result.measures == []


def test_once_anything_is_recorded_a_blank_list_is_none(run):
    (row,) = run(SEA, "a,,yes,DD:4,DD:6,japan,DD:2 CL,").rows
    assert [figure.record for figure in row.figures.values()] == [3, 0]


def test_losses_that_are_not_known_are_left_out_of_the_fit(run):
    (row,) = run(SEA, "a,,yes,DD:4,DD:6,japan,DD:2,n/a").rows
    assert [figure.record for figure in row.figures.values()] == [2, None]


def test_surprise_and_radar_tell(run):
    rows = [f"a,{day},yes,CA:4,CA:4,{who},," for day, who in (("", ""), ("1943-07-06", ""))]
    result = run(SEA, *rows, "a,,yes,CA:4,CA:4,japan,,", trials=200)
    plain, radar, surprised = means(result, "japan_sunk")
    assert plain < min(radar, surprised)


@pytest.mark.parametrize("day", ["1943-07", "1943-07-05/06", "6/7/1943", "1943年7月6日"])
def test_a_date_need_only_say_who_had_radar(run, day):
    row = "a,{},yes,CA:4,CA:4,,,"
    assert run(SEA, row.format(day)) == run(SEA, row.format("1943-07-06"))


def test_a_row_depends_on_the_seed_and_not_on_its_neighbours(run):
    row = "a,us,30,9,9,CV:1 DD:4,,"
    alone = run(AIR, row).rows
    assert run(AIR, "b,us,9,,,CA:1,,", row).rows[1:] == alone != run(AIR, row, seed=2).rows


def test_a_table_as_a_japanese_spreadsheet_saves_it_reads_the_same(run):
    clean = run(SEA, "a,1943-07-06,yes,DD:10,CL:3 DD:4,japan,DD:2,")
    row = "a;1943/7/6;YES;ｄｄ：１０;cl: 3, dd:4;Japan;DD:2;"
    assert run("海戦", SEA.upper().replace(",", ";"), "", row, encoding="cp932") == clean


def test_a_ships_fate_follows_her_hits_and_her_navy(run):
    rows = "Tone,CA,,,,", "Tone,CA,0,0,1,crippled", "Sōryū,CV,3,,,sunk", "Wasp,CV,3,,,Deck Out"
    unhit, torpedoed, soryu, wasp = run(DAMAGE, *rows, trials=200).rows
    assert unhit.chance("operational") == torpedoed.chance("crippled") == 1
    assert soryu.chance("sunk") > 2 * wasp.chance("sunk")
    assert [ship.judged for ship in (unhit, torpedoed, soryu)] == [False, False, True]


def test_the_shipped_table_of_damage_has_every_ship_in_her_navy():
    lines = shipped_tables()["ship-damage"].read_text(encoding="utf-8").splitlines()[1:]
    names = {line.split(",")[0] for line in lines}
    allied = " ".join(sorted(name.split()[0] for name in names if usual().navy(name) == "us"))
    assert allied == (
        "Astoria Atlanta Boise Canberra Chicago Cornwall Dorsetshire Enterprise Helena Hermes "
        "Hornet Juneau Lexington Minneapolis New North Northampton Pensacola Portland Quincy "
        "Salt San San Saratoga South Vincennes Wasp Yorktown"
    )


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ((AIR, "a,france,9,,,CA:1,,"), "Line 2.*attacker.*france"),
        ((AIR, "a,us,9,,,SS:1,,"), "target_ships.*SS"),
        ((AIR, "a,us,9,,,CA:two,,"), "CA:TWO"),
        ((AIR, "a,us,9,,,,,"), "no ships"),
        ((AIR, "a,us,-9,,,CA:1,,"), "dive_bombers"),
        ((AIR, "a,us,99999,,,CA:1,,"), "limit of 3000"),
        ((AIR, "a,us,9,,,CA:999999999,,"), "limit of 1000"),
        ((AIR, "a,uk,9,,,CA:1,,", "b,us,x,,,CA:1,,"), "Line 2.*\n.*Line 3"),
        ((SEA, "a,11/1/1942,yes,DD:1,BB:1,,,"), "not a clear date"),
        ((SEA, "a,,yes,DD:1,DD:1,nobody,,"), "surprised"),
        ((DAMAGE, "Tone,CA,1,,,snuk"), "sunk"),
        (("id,night", "a,yes"), "japan_forces"),
        ((f"{AIR},escort_fighters", "a,us,9,,,CA:1,,,n/a"), 'escort_fighters: "n/a" .* not known'),
        ((AIR, "a,us,9,,?,CA:1,,"), "cap_fighters.*not known"),
        ((AIR, "a,us,9,,,unknown,CA,"), "target_ships.*not known"),
        ((AIR, "a,us,9,,,CA:1,,#N/A"), "land_based.*not known"),
        ((AIR, "a,us,,,,CA:1,,"), "no aircraft"),
        ((SEA, "a,,yes,DD:1,,,,"), "allied_forces.*no ships"),
        ((SEA, "a,,yes,-,DD:1,,,"), "japan_forces.*no ships"),
        ((SEA, "a,,yes,DD:1,DD:1,?,,"), "surprised.*not known"),
        ((DAMAGE, "Tone,CA,NA,,,sunk"), "bomb_hits.*not known"),
        ((DAMAGE, ",CA,1,,,sunk"), "no name"),
        ((AIR, ",,,"), "a header but no rows"),
    ],
)
def test_a_wrong_table_is_refused_with_the_cause(run, lines, words):
    with pytest.raises(FileError, match=words):
        run(*lines)


@pytest.mark.parametrize(
    ("header", "column", "slip"),
    [
        (AIR, "dive_bombers", "dive_bomber"),
        (AIR, "land_based", "landbased"),
        (AIR, "target_ships", "target_ship"),
        (SEA, "surprised", "suprised"),
        (DAMAGE, "bomb_hits", "bombs_hits"),
    ],
)
def test_a_misspelt_column_is_not_read_as_blank(run, header, column, slip):
    with pytest.raises(FileError, match=f'"{slip}" is not known. Did you mean "{column}"'):
        run(header.replace(column, slip))


def test_a_type_that_the_rules_lack_is_fought_as_its_stand_in(run):
    assert set(usual().stand_ins.values()) <= RULES.ships.keys()
    given, known = "a,IJN,30,9,,cve:1 APD:2,CVE,", "a,japan,30,9,,CVL:1 DD:2,CVL,"
    assert run(AIR, given) == run(AIR, known)
    own = with_overrides(RULES, {"ships.CVE": msgspec.to_builtins(RULES.ships["AP"])})
    assert run(AIR, given, rules=own) != run(AIR, known, rules=own)


def test_a_wrong_name_lists_the_shipped_tables():
    with pytest.raises(FileError, match="shipped tables are: air-strikes, "):
        calibrate("air-strike", RULES, 1, 1)


@pytest.mark.parametrize("text", ["6 Jul 1943", "06-Jul-43", "6-7 July 1943", "July 6, 1943"])
def test_a_month_may_be_named(text):
    assert cells.day(Row("file", 2, {"date": text}), "date") == [date(1943, 7, 6)]
