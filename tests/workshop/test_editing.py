"""An edit changes what it names, and nothing else in the file."""

import random
import re
import tomllib
from pathlib import Path

import pytest

from kubosen.files.battles import scenario_path
from kubosen.workshop.editing import CannotEdit, Edit, edited

CORAL = scenario_path("coral-sea").read_text("utf-8")
EVERYTHING = (Path(__file__).parents[1] / "support/everything.toml").read_text("utf-8")
SMALL = """# At the top.
turns = 3  # beside a value

[japan]  # beside a header
routes = [
    { hex = "0101" },  # the first
    # The second.
    { hex = "0202" },
]

# About the zone.
[[japan.zones]]
id = "a"

# About the US.
[us]
fleets = []
"""


def comments(text):
    return re.findall(r"# .*", text)


def test_a_moved_zone_changes_one_line():
    moved = edited(CORAL, [Edit("set", ("japan", "zones", 0, "centre"), "2520")])
    assert moved == CORAL.replace('centre = "2621"', 'centre = "2520"')


def test_an_item_keeps_its_comment_and_a_new_key_is_well_spaced():
    text = edited(SMALL, [Edit("set", ("japan", "routes", 0, "base"), "Lae")])
    assert text == SMALL.replace('{ hex = "0101" }', '{ hex = "0101", base = "Lae" }')


def test_a_new_table_does_not_part_the_next_one_from_its_comment():
    text = edited(SMALL, [Edit("add", ("japan", "zones"), [{"id": "b"}])])
    assert text == SMALL.replace('id = "a"\n', 'id = "a"\n\n[[japan.zones]]\nid = "b"\n')


def test_a_removed_table_takes_its_own_comment_and_no_other():
    text = edited(SMALL, [Edit("remove", ("japan", "zones", 0))])
    assert comments(text) == [each for each in comments(SMALL) if each != "# About the zone."]
    assert tomllib.loads(text)["japan"]["zones"] == []


def test_a_new_fleet_is_written_as_a_person_would():
    ships = [{"name": "Wasp", "air": [{"type": "F4F", "aircraft": 9}], "knots": 29.5}]
    edits = [
        Edit("add", ("us", "fleets"), [{"name": "TF 18", "ships": []}]),
        Edit("add", ("us", "fleets", 0, "ships"), ships),
        Edit("add", ("us", "fleets", 0, "ships"), [{"name": "Lang"}]),
        Edit("add", ("us", "fleets", 0, "ships", 0, "air"), [{"type": "SBD", "aircraft": 6}]),
    ]
    one_by_one = SMALL
    for edit in edits:
        one_by_one = edited(one_by_one, [edit])
    assert one_by_one == edited(SMALL, edits)
    assert one_by_one.endswith("""[us]

[[us.fleets]]
name = "TF 18"
ships = [
    { name = "Wasp", knots = 29.5, air = [
        { type = "F4F", aircraft = 9 },
        { type = "SBD", aircraft = 6 },
    ] },
    { name = "Lang" },
]
""")


def test_a_rule_that_is_put_back_leaves_no_trace_and_the_map_stays_last():
    before = f"{SMALL}\n# The sea.\n[map]\ncoast = '''\n[us]\n'''\n"
    key = ("rules", "raid", "flak", "dive", "us")
    text = edited(before, [Edit("set", key, 2)])
    assert "\n\n[rules.raid]\nflak = { dive = { us = 2 } }\n\n# The sea.\n[map]\n" in text
    assert edited(text, [Edit("remove", key)]) == before


@pytest.mark.parametrize(
    "words", ['a "b" \\ """\n[us]\n# c\n', " x " * 80, "あ" * 200 + "\u3000 い", "\t\x7f'''", ""]
)
def test_text_stays_text(words):
    text = edited(SMALL, [Edit("set", ("us", "briefing"), words)])
    assert tomllib.loads(text)["us"]["briefing"] == words
    assert max(map(len, text.split("\n"))) <= 100


def test_a_key_is_found_in_the_files_own_letters():
    assert edited("Turns = 3\n", [Edit("set", ("turns",), 4)]) == "Turns = 4\n"


@pytest.mark.parametrize(
    "edit",
    [
        Edit("set", ("japan", "zones", 5, "id"), "x"),
        Edit("set", ("japan", "zones", -1), {}),
        Edit("set", ("turns", "x"), 1),
        Edit("set", ("turns",), None),
        Edit("add", ("turns",), [1]),
    ],
)
def test_an_edit_that_does_not_fit_is_refused(edit):
    with pytest.raises(CannotEdit):
        edited(SMALL, [edit])


def places(value, key=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for part, inner in inside:
        yield (*key, part), inner
        if isinstance(inner, dict | list):
            yield from places(inner, (*key, part))


def any_edit(document, chance):
    key, value = chance.choice(
        [p for p in places(document) if chance.random() < 1 / len(p[0]) ** 2]
    )
    if chance.random() < 0.25 and len(key) > 1:
        return Edit("remove", key)
    if isinstance(value, list) and value:
        return Edit(chance.choice(["add", "set"]), key, value[:1])
    if isinstance(value, dict):
        return Edit("set", (*key, "new"), chance.choice([1, "x", [{"a": 1}], {"b": True}]))
    return Edit("set", key, chance.choice([7, "seven"]))


SCATTERED = """a.b.c = 1
a.b.d = [1, 2]
[japan]
x = 1
[us]
y = { z = 1 }
[[japan.fleets]]
name = "a"
[[japan.fleets.ships]]
name = "b"
[[us.fleets]]
name = "c"
[[japan.fleets]]
name = "d"
[japan.history]
sunk = ["b"]
"""
RULES = scenario_path("coral-sea").parent.with_name("rulesets") / "quick.toml"


@pytest.mark.parametrize(
    "text", [EVERYTHING, SCATTERED, RULES.read_text("utf-8")], ids=["battle", "scattered", "rules"]
)
def test_any_edit_can_be_written_whatever_the_layout(text):
    """`edited` itself refuses a result that does not mean what was asked."""
    for seed in range(2 if text is not SCATTERED else 12):
        chance, now = random.Random(seed), text
        for _ in range(6):
            edit = any_edit(tomllib.loads(now), chance)
            now = edited(now, [edit])
            if edit.do == "set":
                assert dict(places(tomllib.loads(now)))[edit.key] == edit.value
