"""Designers' files of every format there has been must open for ever. Never edit a sample."""

from pathlib import Path

import msgspec
import pytest

from kubosen.files.battles import read_battle
from kubosen.files.campaigns import read_campaign
from kubosen.files.documents import FORMAT
from kubosen.files.maps import locate
from kubosen.files.workshop import check_files
from kubosen.model.hexes import HexMap, hex_number

SAMPLES = Path(__file__).parent / "samples"
FIRST_FORMATS = {"scenario": 1, "ruleset": 1, "map": 1, "campaign": 2}


@pytest.mark.parametrize(
    "name",
    [f"{kind}-{n}.toml" for kind, first in FIRST_FORMATS.items() for n in range(first, FORMAT + 1)],
)
def test_each_kind_of_file_has_a_sample_in_each_format_that_passes_check(name):
    assert "No mistakes" in check_files([str(SAMPLES / name)], None)[0]


def test_the_maps_still_mean_the_same():
    plain, charted = (
        msgspec.toml.decode((SAMPLES / f"map-{n}.toml").read_bytes(), type=HexMap) for n in (1, 2)
    )
    assert (plain.columns, plain.rows, plain.land[0]) == (47, 32, "0109") and plain.closed
    assert hex_number(locate(charted, "28.2N 177.4W")) == "2213"


def test_the_optional_rules_still_mean_the_same():
    rules = read_battle(SAMPLES / "scenario-2.toml", SAMPLES / "ruleset-2-advanced.toml").rules
    assert all(msgspec.structs.astuple(rules.options))
    assert (rules.aircraft["TBD"].range, rules.homing.extreme, rules.weather.squalls) == (3, 1, 3)
    assert (rules.scouting.marker.us, rules.arming.hangar, rules.reports.truthful) == (5, 3, 5)
    assert rules.submarines.sighting.at(True) == 1


def test_the_campaign_still_means_the_same():
    campaign = read_campaign(SAMPLES / "campaign-2.toml")
    first, second = campaign.script.battles
    assert [battle.scenario.id for battle in campaign.battles] == ["savo-island", "skirmish"]
    assert (first.par, second.weight, campaign.prize) == (-20, 2, "henderson-field")
    assert [(c.cost, c.men, c.aircraft, c.flagship) for c in second.japan.choices] == [
        (2, 1000, 0, ""),
        (1, 0, -50, ""),
        (1, 0, 0, "tone"),
    ]
