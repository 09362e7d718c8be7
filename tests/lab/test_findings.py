"""What the lab reads from a game, on games whose every move is known."""

from collections import Counter
from random import Random

import pytest

from kubosen.files.battles import read_battle
from kubosen.lab.balance.trial import against_the_captain
from kubosen.lab.pairing import Entrant, Pairing, play
from kubosen.lab.report import reading
from kubosen.lab.report.chits import EDGES, ChitLuck, edges
from kubosen.lab.report.findings import Findings, details_of
from kubosen.lab.report.usage import RULES, features
from kubosen.lab.strikes import SentStrike
from kubosen.lab.summary import Summary
from kubosen.lab.variants import with_value
from kubosen.model.terms import JAPAN, US
from tests.support.brawl import finished
from tests.support.cases import EVERYTHING
from tests.support.lab import outcome
from tests.support.positions import base, dummy, fleet, position, ship


def test_strikes_are_judged_by_what_the_target_really_was():
    sea = position(
        japan=[fleet("1010", ship("Shokaku CV", D3A=36))],
        us=[
            fleet("1012", "Wasp CV"),
            fleet("1013", "Portland CA"),
            dummy("1014"),
            dummy("1025"),
            base("Henderson", "1015"),
        ],
        dice={"approach": [1], "contact": [1]},
        turns=2,
    )
    sea.until("japan", "search").play("search F1 @F1 air").until("japan", "carrier")
    for n, target in enumerate(("@F1", "@F2", "@D1", "henderson"), 1):
        sea.play(f"strike shokaku.d3a.{n} {target}")
    game = details_of(sea.end_game().umpire)
    assert game.sorties == [
        SentStrike(JAPAN, "carriers"),
        SentStrike(JAPAN, "other ships", blind=True, wrong=True),
        SentStrike(JAPAN, "dummy", blind=True, wrong=True),
        SentStrike(JAPAN, "base"),
    ]
    measures = game.outcome.measures
    assert [measures[k] for k in ("strikes", "blind_strikes", "wrong_strikes")] == [4, 2, 2]
    assert game.outcome.first_contact == {JAPAN: (1, 1)}
    assert game.outcome.first_strike == {JAPAN: (1, 3)}
    assert game.outcome.struck_first == game.carriers_struck_first == "japan"
    assert game.dummies == [(US, 1), (US, 0)]
    assert game.tracks.count((JAPAN, sea.battle.board.hexes["1010"])) == 2
    assert Counter(kind for kind, _ in game.fights) == {"air": 4}


def test_a_fleet_that_has_just_moved_in_is_not_struck_blind():
    sea = position(
        japan=[fleet("1010", ship("Shokaku CV", D3A=9))],
        us=[fleet("1011", "Wasp CV")],
        turns=1,
        rules={"strikes.engaged_launch": True},
    )
    sea.chits(japan="carrier", us="fleet", first="us").until("us", "fleet")
    sea.play("move F1 1010", "end", "strike shokaku.d3a.1 @F1")
    assert details_of(sea.end_game().umpire).sorties == [SentStrike(JAPAN, "carriers")]


def test_chit_edges_count_day_turns_for_carriers_and_every_turn_for_moves():
    sea = position(japan=[fleet("1010", "Tone CA")], us=[fleet("1020", "Wasp CV")], turns=4)
    sea.chits(japan="search base carrier fleet", us="fleet carrier search base")
    assert edges(sea.end_game().umpire) == (3, -3, -3, 4)


def unopposed_invasion():
    return play(against_the_captain(read_battle(EVERYTHING), "Idle", US), 1, 1)


def test_every_rule_in_the_table_leaves_its_trace_in_some_game():
    """So that a renamed event cannot have a rule flagged as never used."""
    missing = {rule.trace for rule in RULES} - set(details_of(unopposed_invasion()).traces)
    for seed in range(1, 40):
        for name in ("eastern-solomons", "guadalcanal", "coral-sea") if missing else ():
            missing -= set(details_of(finished(name, seed)).traces)
    advanced, captain = read_battle("midway", "advanced"), Entrant.named("captain")
    for number in range(10):
        if missing:
            missing -= set(details_of(play(Pairing(advanced, captain, captain), 1, number)).traces)
    assert not missing
    battles = [advanced, *map(read_battle, ("coral-sea", "eastern-solomons", EVERYTHING))]
    needs = {need for rule in RULES for need in rule.needs.split()}
    assert needs == set().union(*map(features, battles)) - {"blind_strikes", "cap_needs_service"}


def test_a_dummy_that_comes_late_is_not_counted_as_unmasked_before():
    battle = with_value(read_battle("eastern-solomons"), "us.zones.main.arrives", "3")
    idle = Entrant.named("tests.support.lab:Idle")
    game = play(Pairing(with_value(battle, "turns", "3"), idle, idle), 1, 1)
    assert {turn for side, turn in details_of(game).dummies if side is US} == {0}


@pytest.mark.parametrize(("worth", "share"), [(0, 0), (5, 0.5)])
def test_the_chits_share_and_worth_are_recovered(worth, share):
    rng, luck = Random(2), ChitLuck()
    for _ in range(400):
        totals = tuple(rng.choice((-2, 2)) for _ in EDGES)
        margin, twin = (worth * totals[0] + round(rng.gauss(0, 10)) for _ in range(2))
        luck.add(totals, outcome(margin), twin)
    low, high = luck.share().interval
    assert low <= share <= high < low + 0.2
    assert luck.effects() == ({EDGES[0]: pytest.approx(5, abs=0.5)} if worth else {})


@pytest.mark.parametrize(
    ("japan", "us", "verdict"),
    [(7, 3, "too few"), (70, 30, "favours Japan"), (30, 70, "the US:"), (102, 98, "close to even")],
)
def test_the_balance_is_called_only_when_the_interval_allows(japan, us, verdict):
    summary = Summary()
    for margin in [9] * japan + [-9] * us:
        summary.add(outcome(margin))
    assert verdict in reading.balance(summary)


def test_history_is_called_odd_only_when_it_lies_in_a_tail():
    findings = Findings()
    for key in ("margin", "us_ships_lost"):
        findings.spreads[key].update(range(100))
    assert "usual range" in reading.history(findings, {"us_ships_lost": 90}, 1942)
    assert "(usually 49, against 97)" in reading.history(findings, {"us_ships_lost": 97}, 1942)
