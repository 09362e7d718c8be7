"""8.6: combat by results tables, and the `quick` ruleset."""

from random import Random

import pytest

from kubosen import Game
from kubosen.bots.bot import make_bot
from kubosen.files.battles import read_battle
from kubosen.files.errors import FileError
from kubosen.files.rulesets import read_ruleset, ruleset_from_bytes
from kubosen.model.events import Approach, Checked, Interception
from kubosen.model.terms import JAPAN, US
from kubosen.rules.combat import combat_of
from kubosen.rules.combat.tables.reading import look_up, total
from kubosen.words.messages import languages
from kubosen.words.rulebook import rulebook_html, rulebook_markdown
from scripts import compare_combat, fit_quick
from tests.support.combat import TABLES, carrier, facing, fought, melee, raid, volleys
from tests.support.positions import base, fleet, ship

QUICK = read_ruleset("quick")
TEXT = fit_quick.FILE.read_text(encoding="utf-8")


def mine(*changes):
    text = TEXT
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return ruleset_from_bytes(text.encode(), "mine.toml")


def own_table(stage, results, **shifts):
    """Overrides: this stage has one column for any strength, or one for each list of results."""
    columns = [
        {"least": 100 * n + 1, "most": 100 * n + 100, "results": r} for n, r in enumerate(results)
    ]
    return TABLES | {
        "tables": TABLES["tables"] | {"mine": columns},
        "stages": TABLES["stages"] | {stage: {"table": "mine", "shifts": shifts}},
    }


def rolled(sea):
    throws = sea.umpire.history.throws
    each = [(throw.place.split("/")[3], len(throw.rolls)) for throw in throws]
    return [(purpose, count) for purpose, count in each if purpose in compare_combat.COMBAT]


def test_the_shipped_tables_are_those_that_the_script_fits():
    assert fit_quick.text() == TEXT, "Run: python -m scripts.fit_quick"


def test_each_column_has_the_mean_of_the_dice_that_it_stands_for():
    for name, columns in QUICK.tables.items():
        # The sky takes a sixth, on average, from dive bombers' numbers of 4 and 3.
        scale = 1 - 1 / 6 / 3.5 if name == "D" else 1
        for column in columns:
            assert abs(sum(column.results) - scale * (column.least + column.most) / 2) <= 0.5


@pytest.mark.parametrize(
    ("strength", "conditions", "spans", "hits"),
    [
        (0, (), [], 0),
        (12, (), [(11, 13)], 3),
        (12, ("stopped", "us"), [(14, 16)], 4),
        (45, ("stopped",), [(40, 50)], 12),
        (54, (), [(40, 50), (4, 4)], 13),
    ],
)
def test_a_strength_and_its_shifts_pick_the_column(strength, conditions, spans, hits):
    lookups = look_up(QUICK, "bombs", strength, conditions, 1)
    assert [(each.least, each.most) for each in lookups] == spans
    assert total(lookups) == hits


def test_a_shift_past_the_first_column_gives_nothing():
    rules = mine(('guns = { table = "C"', 'guns = { table = "C", shifts = { night = -2 }'))
    assert [total(look_up(rules, "guns", n, ("night",), 1)) for n in (2, 3)] == [0, 1]


def test_a_raid_takes_one_die_for_each_stage():
    wasp = fleet("1012", ship("Wasp CV", F4F=18, SBD=9), "Portland CA")
    sea = facing(
        [carrier(A6M=9, D3A=18, B5N=9)], [wasp], cap=["wasp.f4f.1", "wasp.f4f.2"], rules=TABLES
    )
    report = raid(sea.contacted(US, "F1").dice(defence=6, attack=3, damage=6))
    stages = ("approach", "interception", "defence", "attack", "damage")
    assert rolled(sea) == [(stage, 1) for stage in stages]
    assert [roll.made for roll in sea.events(Interception)[0].rolls] == [True, True]
    # Six steps on 4, and three on 2.
    read = [each for v in volleys(report, stage="attack") for each in v.lookups]
    assert [(each.table, each.strength, each.result) for each in read] == [
        ("D", 24, 4),
        ("C", 6, 1),
    ]
    assert [(v.strength, v.need) for v in volleys(report, stage="attack")] == [
        *[(3, (4,))] * 2,
        (3, (2,)),
    ]
    assert report.hits == 5
    assert sea.us.ships["wasp"].damage == 4 + 2


def test_the_most_numerous_type_goes_astray_first():
    sea = facing([carrier(A6M=9, D3A=18, B5N=9)], [fleet("1012", "Wasp CV")], rules=TABLES)
    raid(sea.contacted(US, "F1").dice(approach=4))
    rolls = sea.events(Approach)[0].rolls
    assert [roll.piece for roll in rolls if not roll.made] == ["raider.d3a.2"]


@pytest.mark.parametrize(("die", "made"), [(1, {"armour", "critical"}), (6, {"armour"})])
def test_hits_that_armour_stops_count_for_nothing_else(die, made):
    rules = own_table("bombs", [[4] * 6])
    sea = facing([carrier(D3A=9)], [fleet("1012", "Washington BB")], rules=rules)
    raid(sea.dice(defence=6, damage=die))
    checks = sea.events(Checked)
    assert {check.purpose for check in checks if check.made} == made
    strengths = [each.strength for check in checks for each in check.lookups]
    assert strengths == [12, 1 if die == 1 else 3]
    assert sea.us.ships["washington"].damage == 3


def test_hits_beyond_those_that_sink_a_ship_go_on_to_the_next():
    rules = own_table("bombs", [[10] * 6])
    ships = fleet("1012", "Ryujo CVL", "Zuiho CVL")
    sea = facing([carrier(D3A=18)], [ships], rules=rules)
    raid(sea.dice(defence=6, damage=6))
    assert all(each.wreck is not None for each in sea.us.ships.values())


def test_an_airfield_has_a_table_of_its_own():
    sea = facing(
        [carrier(B5N=9)], [base("Henderson", "1015")], rules=own_table("airfield", [[3] * 6])
    )
    assert raid(sea, target="henderson").hits == sea.us.bases["henderson"].damage == 3


def test_a_round_is_one_die_a_side_and_its_hits_are_shared_among_the_firers():
    rules = own_table("guns", [[0] * 6, [0, 3, 0, 0, 0, 0]], japan=1) | {"surface.rounds": 1}
    sea = melee(["Aoba CA", "Kako CA"], ["Portland CA", "Helena CL"], rules=rules)
    report = fought(sea.dice(gunnery=2))
    assert [count for purpose, count in rolled(sea) if purpose == "gunnery"] == [1, 1]
    fired = volleys(report, side=JAPAN, weapon="light_shell")
    assert [(v.at, v.hits) for v in fired] == [("CA", 1), ("CL", 2)]
    assert report.hits[US] == 0


def test_what_the_bots_expect_follows_the_tables():
    def gunfire(rules):
        sea = melee(["Aoba CA"], ["Portland CA"], rules=rules)
        return combat_of(sea.battle).gunfire(sea.battle.ships["aoba"], night=False)

    assert gunfire(TABLES) == pytest.approx(gunfire(None), rel=0.02)
    assert gunfire(own_table("guns", [[0] * 6])) == 0


def test_a_game_that_tables_have_fought_is_saved_and_opened(tmp_path):
    game, rng = Game.new("savo-island", seed=1, rules="quick"), Random(1)
    while not game.over:
        game.play_step(make_bot("captain"), rng)
    game.save(tmp_path / "game.json")
    log = Game.load(tmp_path / "game.json").events(US)
    assert log == game.events(US)
    assert any(volley.lookups for event in log for volley in getattr(event, "volleys", ()))


def test_a_whole_game_takes_far_fewer_dice():
    full, quick = (
        compare_combat.play(read_battle("eastern-solomons", rules), "1")["combat dice"]
        for rules in ("standard", "quick")
    )
    assert 0 < quick < full / 2


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "least = 7, most = 9",
            "least = 9, most = 9",
            "tables.A: The table has a gap at strength 7-8",
        ),
        ("least = 7, most = 9", "least = 6, most = 9", "tables.A[7]: Strength 6 is in two columns"),
        ("least = 18, most = 22", "least = 22, most = 18", "least (22) is more than most (18)"),
        ("A = [", "Z = []\nA = [", "tables.Z: The table has a gap at strength 1"),
        ("[0, 0, 0, 0, 0, 1]", "[0, 1]", "must be a list of 6"),
        ("[0, 0, 0, 0, 0, 1]", "[0, 0, 0, 0, 0, 2]", "the column's greatest strength, 1"),
        ('guns = { table = "C"', 'guns = { table = "E"', 'no table called "E"'),
        ("guns = {", "gun = {", 'Did you mean "guns"?'),
        ('guns = { table = "C" }', "", "a table for each of these stages: guns"),
        ("stopped = 1", "surprise = 1", "stages.bombs.shifts.surprise: This never holds"),
    ],
)
def test_a_fault_in_a_designers_table_is_named(old, new, said):
    with pytest.raises(FileError) as error:
        mine((old, new))
    assert said in str(error.value)


def test_a_changed_copy_does_not_pass_for_the_quick_rules():
    assert mine() == QUICK
    assert mine(("stopped = 1", "stopped = 2")).name == "House rules"


@pytest.mark.parametrize("language", languages())
def test_the_rulebook_has_the_tables_in_force(language):
    text = rulebook_markdown(QUICK, language)
    for columns in QUICK.tables.values():
        for face in range(6):
            assert " | ".join(str(column.results[face] or "–") for column in columns) in text
    html = rulebook_html(QUICK, language)
    assert 'id="rule-8-6"' in html
    assert "|" not in html
    assert 'id="rule-8-6"' not in rulebook_html(read_ruleset(), language)
