from pathlib import Path

import pytest
from msgspec.structs import replace

from kubosen.files.errors import FileError
from kubosen.files.rulesets import STANDARD, read_ruleset, ruleset_from_bytes, with_overrides
from kubosen.model.ruleset import read_band

SAMPLES = Path(__file__).parent / "samples"
RULES = read_ruleset()


def test_the_standard_ruleset_passes_its_own_checks():
    assert read_ruleset(STANDARD) == RULES


def test_format_1_states_only_what_it_changes():
    rules, first = read_ruleset(SAMPLES / "ruleset-1.toml"), read_ruleset("first-edition")
    assert rules.name == "Long reach"
    assert rules.options == replace(first.options, blind_strikes=False)
    assert [read_band(rules.search.air, hexes) for hexes in (4, 5, 10, 11)] == [5, 2, 2, 0]
    assert rules.search.fleet == replace(RULES.search.fleet, night=1)
    assert rules.ships["CV"] == replace(RULES.ships["CV"], hull=12)
    assert rules.ships["CVE"].role == "carrier"
    assert rules.aircraft.keys() == {*read_ruleset("first-edition").aircraft, "D4Y"}
    assert rules.raid == first.raid


def test_changed_rules_never_pass_for_the_standard_ones():
    assert ruleset_from_bytes(b"", "file") == RULES
    assert ruleset_from_bytes(b"[Ships.cv]\nHULL = 99", "file").name == "House rules"


def bands(*spans):
    columns = (f"{{ near = {near}, far = {far}, number = 3 }}" for near, far in spans)
    return f"search.air = [{', '.join(columns)}]"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (bands((0, 3), (6, 8)), "search.air: The table has a gap at range 4-5"),
        (bands((1, 8)), "search.air: The table has a gap at range 0"),
        (bands((0, 7)), "search.air: The table has a gap at range 8, for the rules reach 8"),
        (bands((0, 4), (4, 8)), "search.air[2]: Range 4 is in two columns"),
        (bands((0, 8), (12, 9)), "search.air[2]: near (12) is more than far (9)"),
        ("search.composition = [1, 2]", "It is a list of 2, but must be a list of 6"),
        ("turn.japan_first = 7", "must be a whole number from 0 to 6"),
        ("option.blind_strikes = false", 'option: Unknown key. Did you mean "options"?'),
        ("ships.CVV.hull = 3", 'ships.CVV: Unknown type. Did you mean "CV"? A new type needs'),
        ("ships.BB.guns = 101", "the limit is 100"),
        ('aircraft."P 38".role = "fighter"', 'cannot be told from "P-38"'),
        ("pieces.dawn = 24", "Dawn is after dusk"),
        ("movement.knots.C = 99", "Speeds must fall"),
        ("turns = 3", "It is a scenario, where a ruleset was expected"),
    ],
)
def test_one_mistake_gives_one_line(text, said):
    with pytest.raises(FileError) as caught:
        ruleset_from_bytes(text.encode(), "mine.toml")
    [line] = str(caught.value).split("\n")
    assert line.startswith("mine.toml: ")
    assert said in line


@pytest.mark.parametrize("option", ["weather", "scouting", "arming", "submarines"])
def test_a_switch_with_the_name_of_a_table_is_pointed_to_the_options(option):
    with pytest.raises(FileError, match=rf"^mine: {option}: .* options\.{option}\.$"):
        ruleset_from_bytes(f"{option} = true".encode(), "mine")


def test_overrides_take_values_or_text_and_leave_the_original_alone():
    rules = with_overrides(
        RULES,
        {
            "options.blind_strikes": False,
            "options.cap_needs_service": "False",
            "ships.cv.hull": "77",
            "search.air.2.number": 6,
            "search.composition": "[1, 2, 3, 4, 5, 6]",
        },
    )
    assert not rules.options.blind_strikes and not rules.options.cap_needs_service
    assert rules.ships["CV"].hull == 77
    assert rules.search.air[:2] == (RULES.search.air[0], replace(RULES.search.air[1], number=6))
    assert rules.search.composition == (1, 2, 3, 4, 5, 6)
    assert read_ruleset(STANDARD) == RULES


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("options.blind_strike", False, 'Did you mean "blind_strikes"'),
        ("options.blind_strikes", "maybe", "must be true or false"),
        ("options.blind_strikes", None, "must be true or false"),
        ("strikes.range.far", 3, 'There is no "far" in a single value'),
        ("search.air.0.number", 3, "numbered from 1 to"),
        ("search.air_range", 50, "The table has a gap"),
    ],
)
def test_overrides_are_checked(key, value, said):
    with pytest.raises(FileError, match=said):
        with_overrides(RULES, {key: value})


def test_the_manuals_example_is_a_sound_ruleset():
    manual = (Path(__file__).parents[2] / "docs/designing.md").read_text("utf-8")
    example = manual.split("```toml")[1].split("```")[0]
    assert ruleset_from_bytes(example.encode(), "manual").search.air_range == 10
