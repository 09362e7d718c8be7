"""What the editor is told of a battle, whether or not it is sound."""

import tomllib

import pytest

from kubosen.files.battles import battle_from_bytes, read_battle, scenario_path, shipped_scenarios
from kubosen.files.errors import FileError, Mistakes, speaking
from kubosen.files.maps import locate
from kubosen.files.parts import fit_battle
from kubosen.files.positions import position_of
from kubosen.maps.box import Box
from kubosen.model.hexes import hex_number
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario
from kubosen.model.terms import JAPAN
from kubosen.model.wire import pair
from kubosen.workshop.drafting import drafted, rules_in
from kubosen.workshop.editing import Edit
from kubosen.workshop.explaining import paragraphs, rules_by_key
from kubosen.workshop.forms import form_of
from kubosen.workshop.moving import moved
from kubosen.workshop.starting import blank_battle, opened

CORAL = scenario_path("coral-sea").read_text("utf-8")


def after(*edits, text=CORAL, language="en"):
    with speaking(language):
        return drafted(text, list(edits), "", language)


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_battle_opens_and_is_saved_as_it_was(name):
    text = scenario_path(name).read_text("utf-8")
    told = after(text=opened({"a.toml": text.encode()}))
    assert (told["text"], told["findings"]) == (text, [])
    turns = told["scenario"]["turns"]
    assert after(Edit("set", ("turns",), turns), text=text)["text"] == text


def test_a_file_from_a_japanese_keyboard_keeps_its_meaning_and_its_comments():
    typed = CORAL.replace("turns = 11", "Turns ＝ １１  ＃ 四時間ごと").replace("\n", "\r\n")
    told = after(Edit("set", ("turns",), 12), text=opened({"a.toml": typed.encode("cp932")}))
    assert told["text"] == CORAL.replace("turns = 11", "Turns = 12  # 四時間ごと")


def test_a_finding_has_its_place_and_the_readers_language_and_the_rest_is_still_drawn():
    told = after(Edit("set", ("us", "zones", 1, "centre"), "0212"), language="ja")
    (finding,) = told["findings"]
    assert (finding["key"], finding["advice"]) == (["us", "zones", 1, "centre"], False)
    assert finding["text"].startswith("ヘクス0212は陸地です。")
    battle = read_battle("coral-sea")
    drawn = told["plot"]["sides"]["japan"]["zones"][0]["hexes"]
    assert sorted(drawn) == sorted(map(pair, battle.zones[JAPAN]["striking"]))


def test_the_sailing_time_agrees_with_the_check():
    convoy = after()["plot"]["sides"]["japan"]["fleets"][3]
    assert (convoy["speed"], convoy["pace"], convoy["reaches"][0]) == ("D", 1, 10)
    assert after(Edit("set", ("turns",), 10))["findings"] == []
    late = after(Edit("set", ("japan", "fleets", 3, "arrives"), 3))
    assert late["plot"]["sides"]["japan"]["fleets"][3]["reaches"][0] == 12
    assert [(f["key"], f["advice"]) for f in late["findings"]] == [(["japan", "fleets", 3], True)]


def test_the_rings_follow_the_battles_own_rules_on_top_of_those_that_it_names():
    quick = f'rules = "quick"\n{CORAL}'
    told = after(Edit("set", ("rules", "strikes", "range"), 7), text=quick)
    assert (told["plot"]["strike_range"], told["basis"]) == (7, "quick")
    assert tomllib.loads(told["text"])["rules"] == {"extends": "quick", "strikes": {"range": 7}}
    assert "7 hexes" in paragraphs(rules_in(told["text"]), "en")[rules_by_key()["strikes.range"][0]]


def test_the_labs_par_goes_where_it_will_count():
    assert after()["par_key"] == ["victory", "par"]
    edits = Edit("set", ("victory", "par_under", "Quick"), 3), Edit("set", ("rules",), "quick")
    own, others = after(*edits), after(edits[0])["other_pars"]
    assert own["par_key"] == others["quick"] == ["victory", "par_under", "Quick"]
    assert (
        others["advanced"] == own["other_pars"]["advanced"] == ["victory", "par_under", "advanced"]
    )
    assert "standard" not in others and "quick" not in own["other_pars"]


def test_an_aircraft_that_the_rules_lack_is_added_to_them():
    told = after(Edit("set", ("us", "fleets", 0, "ships", 0, "air", 0, "type"), "F6F"))
    assert told["findings"] == []
    assert battle_from_bytes(told["text"].encode(), None, {}).rules.aircraft["F6F"].quality == 1


@pytest.mark.parametrize(
    ("text", "readable"),
    [
        (CORAL.replace("turns = 11", "turns = "), False),
        (CORAL.replace('map = "south-pacific"', 'map = "mine.toml"'), True),
        (CORAL.replace("spares = 3", "spares = 900"), True),
        ("", False),
    ],
    ids=["syntax", "no map", "a limit", "empty"],
)
def test_a_file_that_cannot_be_drawn_is_kept_and_told_of(text, readable):
    told = after(text=text)
    assert (told["text"], told["plot"], bool(told["scenario"])) == (text, None, readable)
    assert told["findings"]


def test_a_file_may_not_grow_beyond_the_limit():
    with pytest.raises(FileError, match="limit of 1,000,000 bytes"):
        after(text=CORAL + "#" * 1_000_000)


def test_the_sheet_is_sent_only_to_a_page_that_lacks_it():
    assert drafted(CORAL, [], after()["sheet"]["mark"], "en")["sheet"] is None


def test_on_a_new_chart_a_piece_keeps_its_place_on_the_globe():
    small = blank_battle("Wake", Box(22, 17, 163, 170))
    small = after(Edit("add", ("us", "bases"), [{"name": "Wake", "hex": "0605"}]), text=small)[
        "text"
    ]
    large = moved(small, Box(24, 17, 160, 170))
    old, new = (fit_battle(tomllib.loads(text), Mistakes("")) for text in (small, large))
    assert "# where its fleets fall back" in large and new.map.columns > old.map.columns
    assert (
        new.scenario.us.bases[0].hex
        == hex_number(locate(new.map, position_of(old.map, locate(old.map, "0605"))))
        != "0605"
    )


def fields(field, key=()):
    yield key, field
    for inner in field.get("fields", ()):
        yield from fields(inner, (*key, inner["key"]))
    if "item" in field:
        yield from fields(field["item"], key)


def test_the_form_has_the_limits_of_the_model():
    form = dict(fields(form_of(Scenario, "ja")))
    hull, quality = form["us", "fleets", "ships", "hull"], form["us", "bases", "air", "quality"]
    assert (hull["label"], hull["least"], hull["required"]) == ("耐久力", 1, False)
    assert "default" not in hull
    assert (quality["least"], quality["most"], quality["default"]) == (-3, 3, 0)


def test_every_number_of_the_rules_is_explained_by_a_rule():
    numbers = {".".join(key) for key, _ in fields(form_of(Ruleset, "en")) if len(key) == 2}
    tables = ("ships.", "aircraft.", "stages.", "tables.")
    assert {key for key in numbers - rules_by_key().keys() if not key.startswith(tables)} == set()


@pytest.mark.parametrize("key", [("search", "air_range"), ("strikes", "range")])
def test_a_longer_range_leaves_no_gap_in_its_table(key):
    told = after(Edit("set", ("rules", *key), 10))
    assert told["rules"][key[0]][key[1]] == 10 and told["findings"] == []
