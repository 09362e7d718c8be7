"""The standard tables meet every target, and the measures of fit mean what they say."""

import pytest

from kubosen import FileError
from kubosen.files.rulesets import read_ruleset, with_overrides
from kubosen.lab.calibration import fit
from kubosen.lab.calibration.figures import Figure, PastStrike
from kubosen.lab.calibration.run import calibrate, shipped_tables
from kubosen.model.terms import US

RULES = read_ruleset()


def missed(measures):
    return [(m.kind, m.figure, m.side) for m in measures if not m.met]


@pytest.mark.parametrize(
    ("table", "targets"),
    [
        ("air-strikes", [0.25, 0.4, 0.4] * 3 + [0.85, 0.6, 0.6]),
        ("other-strikes", [0.25, 0.4, 0.4] * 3 + [0.85, 0.6, 0.6]),
        ("surface-actions", [0.3, 0.8]),
        ("ship-damage", [0.8]),
        ("other-actions", [0.3, 0.8]),
    ],
)
def test_the_standard_tables_meet_every_target(table, targets):
    measures = calibrate(table, RULES, 300, seed=1).measures
    assert [measure.target for measure in measures] == targets
    assert missed(measures) == []


def test_other_strikes_owe_their_torpedo_hits_to_the_crews_quality(tmp_path):
    text = shipped_tables()["other-strikes"].read_text("utf-8")
    (tmp_path / "plain.csv").write_text(text.replace("torpedo_quality", "note"), "utf-8")
    measures = calibrate(tmp_path / "plain.csv", RULES, 100, seed=1).measures
    assert ("sum", "torpedo_hits", "") in missed(measures)


def test_a_quality_out_of_range_is_refused(tmp_path):
    rows = "attacker,dive_bombers,dive_quality,target_ships\nus,9,-4,CV:1"
    (tmp_path / "mine.csv").write_text(rows, "utf-8")
    with pytest.raises(FileError, match='column dive_quality: "-4" is not a quality'):
        calibrate(tmp_path / "mine.csv", RULES, 1, seed=1)


@pytest.mark.parametrize(
    ("table", "change", "miss"),
    [
        ("air-strikes", {"raid.dive.us": [1]}, ("sum", "bomb_hits", US)),
        (
            "surface-actions",
            {"surface.night_targets": 16, "damage.light_shell": 3},
            ("sum", "ships_sunk", ""),
        ),
        ("ship-damage", {"damage.bomb": 4}, ("likely", "fate", "")),
    ],
)
def test_worse_tables_miss_them(table, change, miss):
    assert miss in missed(calibrate(table, with_overrides(RULES, change), 30, seed=1).measures)


def test_the_band_leaves_out_a_twentieth_at_each_end():
    assert Figure.of(range(1, 101), 5) == Figure(50.5, 5, 95, 5)
    assert [Figure.of(range(1, 101), n).inside for n in (4, 5, 95, 96, None)] == [0, 1, 1, 0, 0]
    assert Figure.of([7], None) == Figure(7, 7, 7, None)


def test_measures_leave_out_small_strikes_blanks_and_hits_that_were_impossible():
    def strike(bombers, mean, record):
        none = Figure(0, 0, 0, 0)
        figures = {"bomb_hits": Figure(mean, 1, 5, record), "torpedo_hits": none}
        return PastStrike("", US, bombers, ("bomb_hits",), figures | {"attackers_lost": none})

    rows = [strike(6, 3, 2), strike(9, 5, 6), strike(9, 4, 4), strike(5, 9, 1), strike(9, 9, None)]
    assert {(m.kind, m.side): m.value for m in fit.of_strikes(rows)} == {
        ("sum", ""): 0,
        ("sum", US): 0,
        ("inside", ""): 2 / 3,
        ("variance", ""): 1 - 2 / 8,
    }
