"""A battle names its rules and its map, or holds them."""

import tomllib

import pytest
from msgspec.structs import replace

from kubosen import Game
from kubosen.files.battles import battle_from_bytes, read_battle, scenario_path
from kubosen.files.charts import chart_of
from kubosen.files.errors import FileError
from kubosen.files.maps import shipped_map
from kubosen.files.packing import pack
from kubosen.files.rulesets import read_ruleset
from kubosen.model.hexes import hex_number
from kubosen.saves import file
from tests.support.designs import ISLAND, MAP, RULES, SCENARIO, write_design

NAMES = 'rules = "mine.toml"\nmap = "sea.toml"\n'


def one_file(rules=RULES, sea=MAP, scenario=SCENARIO):
    return f"{scenario.replace(NAMES, '')}[rules]\n{rules}[map]\n{sea}".encode()


def refusal(read, *arguments, **more):
    with pytest.raises(FileError) as refused:
        read(*arguments, **more)
    return str(refused.value)


def test_three_files_and_one_are_the_same_battle(tmp_path):
    path = write_design(tmp_path)
    apart, text = read_battle(path, advice=True), pack(path)
    assert (apart.rules.name, apart.rules.combat) == ("Buffalo", "tables")
    assert hex_number(apart.bases["sand"].hex) == "0706"
    assert text.startswith("# The designer's own remark.") and "27.5N 179W" in text
    assert tomllib.loads(text)["rules"].keys() == {"extends", "name", "aircraft"}
    for data in (text.encode(), text.encode("utf-16"), one_file()):
        whole = battle_from_bytes(data, None, {})
        assert (whole.rules, whole.map) == (apart.rules, apart.map)
        assert whole.scenario == replace(apart.scenario, map=apart.map.id)
    (tmp_path / "whole.toml").write_text(text, encoding="utf-8")
    assert pack(tmp_path / "whole.toml") == text


@pytest.mark.parametrize("rules", [None, "quick", "first-edition"])
def test_a_shipped_ruleset_is_packed_by_its_name(rules):
    text = pack("savo-island", rules)
    assert tomllib.loads(text).get("rules") == rules
    packed, usual = battle_from_bytes(text.encode(), None, {}), read_battle("savo-island", rules)
    assert (packed.scenario, packed.rules) == (usual.scenario, usual.rules)


def test_the_chart_goes_with_the_map_and_not_with_its_id(tmp_path):
    Game.new(write_design(tmp_path), seed=1).save(tmp_path / "save.json")
    (tmp_path / "sea.toml").unlink()
    umpire, _ = file.loads((tmp_path / "save.json").read_bytes())
    assert chart_of(umpire.battle.map)["coast"] == [ISLAND]
    ours = shipped_map("south-pacific")
    assert not ours.coast and len(chart_of(ours)["places"]) > 50
    stored_long_ago = type(ours)(ours.id, ours.columns, ours.rows, ours.land, ours.closed)
    assert chart_of(stored_long_ago) == chart_of(ours)
    changed = chart_of(replace(stored_long_ago, land=("0101",)))
    assert len(changed["coast"]) == 1 and not changed["places"]


def test_rulesets_build_on_one_another(tmp_path):
    far = 'extends = "mine.toml"\nstrikes.range = 4'
    write_design(tmp_path, far=far, farther='extends = "far.toml"\nname = "Far"\npieces.dawn = 5')
    rules = read_ruleset(tmp_path / "farther.toml")
    assert (rules.name, rules.pieces.dawn, rules.strikes.range) == ("Far", 5, 4)
    assert rules.combat == "tables" and "X2A" in rules.aircraft
    assert read_ruleset(tmp_path / "far.toml").name == "House rules"


def test_other_rules_change_the_battles_own_or_take_their_place(tmp_path):
    path = write_design(tmp_path, short="strikes.range = 4")
    changed, other = (read_battle(path, it).rules for it in (tmp_path / "short.toml", "standard"))
    assert (changed.combat, changed.strikes.range) == ("tables", 4)
    assert (other.name, other.combat) == ("Standard", "dice") and "X2A" in other.aircraft


@pytest.mark.parametrize(
    ("changed", "why"),
    [
        ({"mine": 'extends = "mine.toml"'}, "build on themselves: mine.toml → mine.toml"),
        ({"mine": 'extends = "quik"'}, 'mine.toml: extends: .* Did you mean "quick"'),
        ({"mine": 'extend = "quick"'}, 'extend: Unknown key. Did you mean "extends"'),
        ({"mine": 'extends = "../mine.toml"'}, "in the same folder"),
        ({"mine": 'extends = "gone.toml"'}, "gone.toml: There is no such file"),
        ({"mine": "extends = 2"}, "extends: It must be a ruleset"),
        ({"atoll": SCENARIO.replace("rules =", "ruleset =")}, 'Did you mean "rules"'),
        ({"atoll": SCENARIO.replace("30N 178E", "30S 178E")}, r"zones\[main\].centre: .* off the"),
        ({"atoll": SCENARIO.replace("30N 178E", "31N 177E")}, "Hex 0101 is on land"),
        ({"sea": MAP.replace("miles = 40", "miles = 41")}, "41 miles to a hex, and the rules"),
        (
            {"mine": 'extends = "r0.toml"'}
            | {f"r{n}": f'extends = "r{n + 1}.toml"' for n in range(10)},
            "At most 10 files",
        ),
    ],
)
def test_a_mistake_in_what_a_file_names_is_told(tmp_path, changed, why):
    with pytest.raises(FileError, match=why):
        read_battle(write_design(tmp_path, **changed), advice=True)


def test_the_mistakes_of_every_table_are_told_together():
    data = one_file("strikes.range = -1\n", MAP + "row = 3\n", SCENARIO.replace("turns", "turn"))
    keys = [line.split(": ")[1] for line in refusal(battle_from_bytes, data, None, {}).split("\n")]
    assert keys == ["rules.strikes.range", "map.row", "turn"]


def test_an_upload_cannot_have_a_file_read(tmp_path, monkeypatch):
    monkeypatch.chdir(write_design(tmp_path).parent)
    for data in (SCENARIO.encode(), one_file('extends = "mine.toml"\n')):
        assert '"mine.toml", which did not come' in refusal(battle_from_bytes, data, None, {})


def test_a_forgotten_ruleset_is_named_only_if_it_would_help(tmp_path):
    write_design(tmp_path, scenario=SCENARIO.replace('rules = "mine.toml"', ""), rules=RULES)
    *mistakes, hint = refusal(read_battle, tmp_path / "scenario.toml").split("\n")
    assert 'no aircraft "X2A"' in mistakes[0] and f"{tmp_path / 'rules.toml'} lies beside" in hint
    assert read_battle(tmp_path).rules.name == "Buffalo"
    text = scenario_path("savo-island").read_text("utf-8").replace("turns = ", "turn = ")
    write_design(tmp_path, scenario=text)
    assert "rules.toml" not in refusal(read_battle, tmp_path / "scenario.toml")


def places(count, name="A"):
    place = f'{{ name = "{name}", kind = "port", x = 1, y = 1 }}'
    return f"places = [{', '.join([place] * count)}]"


def coast(letters):
    return f'coast = "{"1,1 1,1 1,1;" * (letters // 12)}"'


@pytest.mark.parametrize(
    ("most", "beyond", "why"),
    [
        ("columns = 200", "columns = 201", "limit of 200"),
        ("rows = 200", "rows = 1000000000", "limit of 200"),
        (f'id = "{"a" * 500}"', f'id = "{"a" * 501}"', "500 characters"),
        (places(1000), places(1001), "to 1,000 items"),
        (places(1, "a" * 500), places(1, "a" * 501), "500 characters"),
        (coast(400_000), coast(400_012), "400,000 characters"),
        (coast(12), 'coast = "1,1 1,1 <svg>;"', "A shore is"),
        ("hex_miles = 1000", "hex_miles = 1e-300", "at least 1 mile"),
        ("land = []", "land = [" + "101," * 40_001 + "]", "to 40,000 items"),
        ("land = []", "#" * 1_000_000, "limit of 1,000,000 bytes"),
    ],
    ids=lambda text: text[:12],
)
def test_a_maps_limits_hold_in_its_own_file_and_in_a_battles(tmp_path, most, beyond, why):
    by_hex = SCENARIO.replace("30N 178E", "0303").replace("27°N 177°W", "1007")
    by_hex = by_hex.replace("27.5N 179W", "0706")

    def sea(line):
        key = line.partition(" ")[0]
        return "".join(
            f"{it}\n"
            for it in [*MAP.split("\n"), line]
            if it is line or it.partition(" ")[0] != key
        )

    assert chart_of(battle_from_bytes(one_file(sea=sea(most), scenario=by_hex), None, {}).map)
    assert why in refusal(battle_from_bytes, one_file(sea=sea(beyond), scenario=by_hex), None, {})
    assert why in refusal(read_battle, write_design(tmp_path, sea=sea(beyond), atoll=by_hex))


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ("".join(f'aircraft.A{n}.role = "dive"\n' for n in range(501)), "the limit is 500"),
        ("ships.CA.guns = 101\n", "the limit is 100"),
        (f'name = "{"a" * 501}"\n', "500 characters"),
    ],
    ids=lambda text: text[:12],
)
def test_a_rulesets_limits_hold_in_a_battles_file(rules, why):
    assert why in refusal(battle_from_bytes, one_file(rules), None, {})


def test_rulesets_cannot_pass_a_limit_by_building_on_one_another(tmp_path):
    first, second = ("".join(f'aircraft.{k}{n}x.role = "dive"\n' for n in range(300)) for k in "AB")
    write_design(tmp_path, mine=first, more=f'extends = "mine.toml"\n{second}')
    assert "the limit is 500" in refusal(read_ruleset, tmp_path / "more.toml")


def test_parts_that_are_too_large_together_are_not_packed(tmp_path):
    sea = MAP.replace('coast = "', f'coast = "{"1,1 1,1 1,1;" * 33_000}')
    path = write_design(tmp_path, atoll=SCENARIO + f"# {'-' * 997}\n" * 700, sea=sea)
    assert "As one file it would be larger" in refusal(pack, path)


def test_the_comments_on_the_rules_and_the_map_are_packed_too(tmp_path):
    path = write_design(tmp_path)
    rules = f"{RULES}[ships.CV]\n# See my book.\nhull = 12  # tough\nvalue = 36 # as ever\n"
    (tmp_path / "mine.toml").write_text(rules, "utf-8")
    (tmp_path / "sea.toml").write_text(f"# Traced from an atlas.\n{MAP}", "utf-8")
    text = pack(path)
    assert "# See my book.\n# tough\nhull = 12\n" in text
    assert "# rules.ships.cv.value: as ever\n" in text and "Traced from an atlas." in text
