"""The odds never rule out the truth, mean what they say, and owe nothing to what is cached."""

import json
from collections import Counter
from functools import cache
from itertools import chain
from random import Random

import pytest

from kubosen.belief import KINDS, Belief, intelligence, kind_of
from kubosen.belief.bookmarks import Bookmarks
from kubosen.belief.reader import Reader
from kubosen.bots.bot import bot_maker
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.model.actions import END
from kubosen.model.terms import ENEMY, JAPAN, US
from kubosen.rules.dice import Dice
from kubosen.saves.file import dumps, loads
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire
from tests.support.brawl import brawling_order
from tests.support.positions import dummy, fleet, position, ship


class Shuffler:
    """Splits, merges and trades all that it can, and otherwise brawls in stacks."""

    def __init__(self, umpire):
        self.umpire, self.given = umpire, Counter()

    def orders(self, view, log, rng):
        verbs = sorted({a.verb for a in view.actions} & {"split", "merge", "transfer"})
        if verbs and rng.random() < 0.7:
            self.given[verb := rng.choice(verbs)] += 1
            return [rng.choice([action for action in view.actions if action.verb == verb])]
        return [END if view.step == "reorganise" else brawling_order(self.umpire, rng)]


@cache
def readings(scenario, player, seed=1, rules=None):
    """At each Fleet Operations step: the belief, and the enemy's true ships by label."""
    umpire = Umpire.begin(read_battle(scenario, rules), Dice.from_seed(seed))
    rng, found = Random(seed), []
    bot = Shuffler(umpire) if player == "shuffler" else bot_maker(player)()
    while side := umpire.to_move:
        if umpire.table.state.step == "fleet":
            markers = umpire.table.state.forces[ENEMY[side]].markers.values()
            found.append(
                (Belief(umpire.view(side), umpire.log(side)), {m.label: m.ships for m in markers})
            )
        play_step(umpire, bot, rng)
    if player == "shuffler":
        assert min(bot.given[verb] for verb in ("split", "merge", "transfer")) > 0
    return found


@pytest.mark.parametrize("player", ["random", "captain", "shuffler"])
@pytest.mark.parametrize("scenario", sorted(shipped_scenarios()))
def test_the_truth_is_never_ruled_out(scenario, player):
    check_truth(readings(scenario, player))


@pytest.mark.parametrize(("scenario", "player"), [("midway", "captain"), ("coral-sea", "shuffler")])
def test_nor_is_it_under_all_the_optional_rules_together(scenario, player):
    check_truth(readings(scenario, player, rules="advanced"))


def check_truth(found):
    for belief, truth in found:
        assert belief.clues.allow(truth)
        for label, ships in truth.items():
            odds = belief.odds(label)
            assert odds[kind_of(belief.view.battle, ships)] > 0
            assert sum(odds.values()) == pytest.approx(1)


def test_the_clues_do_rule_out_other_placings():
    battles = "eastern-solomons", "coral-sea", "santa-cruz"
    found = [reading for name in battles for reading in readings(name, "captain")[6:]]
    turned = [dict(zip(truth, [*truth.values()][::-1], strict=True)) for _, truth in found]
    allowed = [b.clues.allow(wrong) for (b, _), wrong in zip(found, turned, strict=True)]
    assert sum(allowed) <= len(allowed) / 5


@pytest.mark.parametrize("scenario", sorted(shipped_scenarios()))
def test_a_draw_places_every_ship_as_the_clues_allow(scenario):
    rng = Random(1)
    for belief, truth in readings(scenario, "captain"):
        placing = belief.draw(rng)
        assert belief.clues.allow(dict.fromkeys(truth, ()) | placing)
        assert sorted(chain(*placing.values())) == sorted(chain(*truth.values()))
        assert len(placing) == sum(map(bool, truth.values()))


@pytest.mark.parametrize("scenario", sorted(shipped_scenarios()))
def test_when_the_search_always_fails_a_draw_still_ends_and_fits_the_view(scenario, monkeypatch):
    found = readings(scenario, "shuffler")
    monkeypatch.setattr("kubosen.belief.belief.mend", lambda *_: False)
    for belief, truth in found[::3]:
        placing, cards = belief.draw(Random(1)), belief.view.battle.ships
        assert sorted(chain(*placing.values())) == sorted(chain(*truth.values()))
        assert len(placing) == sum(map(bool, truth.values()))
        assert all(0 < len(ships) <= belief.room[label] for label, ships in placing.items())
        for s in [s for s in belief.view.enemy.markers if s.contact]:
            assert Counter(s.seen) <= Counter(cards[name].type for name in placing[s.label])


def test_the_odds_are_calibrated_and_far_better_than_an_even_guess():
    cases, errors = [], Counter()
    for scenario in shipped_scenarios():
        for belief, truth in readings(scenario, "captain") + readings(scenario, "captain", 2):
            kinds = {label: kind_of(belief.view.battle, ships) for label, ships in truth.items()}
            shares = Counter(kinds.values())
            for label, kind in kinds.items():
                for guess, chance in belief.odds(label).items():
                    cases.append((chance, guess == kind))
                    errors["belief"] += (chance - (guess == kind)) ** 2
                    errors["even"] += (shares[guess] / len(kinds) - (guess == kind)) ** 2
    assert errors["belief"] < 0.65 * errors["even"]
    for low, high in ((0, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 1.01)):
        band = [case for case in cases if low <= case[0] < high]
        said, was = (sum(column) / len(band) for column in zip(*band, strict=True))
        assert was == pytest.approx(said, abs=0.1)


def test_a_restart_loses_nothing(monkeypatch):
    umpire, rng = Umpire.begin(read_battle("eastern-solomons"), Dice.from_seed(3)), Random(3)
    bot = Shuffler(umpire)
    while umpire.table.state.turn < 6:
        play_step(umpire, bot, rng)
        warm = Belief(umpire.view(US), umpire.log(US))
    monkeypatch.setattr("kubosen.belief.belief._bookmarks", Bookmarks(Reader.begin))
    opened = loads(dumps(umpire)).umpire
    cold = Belief(opened.view(US), opened.log(US))
    assert (cold.identities, cold.clues, cold.traces) == (warm.identities, warm.clues, warm.traces)
    assert cold.draw(Random(1)) == warm.draw(Random(1))


def shell_game(**options):
    us = [
        fleet("1014", ship("Wasp CV", SBD=18), "Laffey DD"),
        fleet("1014", "Portland CA", "Chester CA"),
        dummy("1014"),
        dummy("1014"),
    ]
    return position([fleet("1011", "Tone CA")], us, **options)


def odds_of(sea, marker):
    return Belief(sea.view(JAPAN), sea.events(told=JAPAN)).odds(sea.label(US, marker))


def test_markers_that_look_alike_share_the_odds():
    expected = {"carriers": 0.25, "transports": 0, "warships": 0.25, "dummy": 0.5}
    assert odds_of(shell_game(), "D1") == pytest.approx(expected, abs=0.01)


def test_finding_one_fleet_changes_the_odds_for_the_rest():
    sea = shell_game(dice={"contact": [1], "composition": [1]})
    sea.until(JAPAN, "search").play("search F1 @F1 air", "end")
    assert odds_of(sea, "F1")["carriers"] == 1
    expected = {"carriers": 0, "transports": 0, "warships": 1 / 3, "dummy": 2 / 3}
    assert odds_of(sea, "D1") == pytest.approx(expected, abs=0.01)


def test_a_dash_shows_that_a_marker_is_real():
    us = [fleet("1014", ship("Portland CA", knots=33)), dummy("1014")]
    sea = position([fleet("1001", "Tone CA")], us).until(US, "fleet").play("dash F1 1017", "end")
    assert odds_of(sea, "F1")["dummy"] == 0


def test_a_strike_from_a_stack_puts_the_carrier_in_it():
    sea = shell_game().chits(us="fleet carrier").until(US, "fleet")
    sea.play("move F1 1015", "move D1 1015").until(US, "carrier").play(
        "strike wasp.sbd.1 @F1", "end"
    )
    assert odds_of(sea, "F2")["carriers"] == 0
    assert odds_of(sea, "D1")["carriers"] == pytest.approx(0.5, abs=0.02)


def test_a_column_found_again_is_the_same_fleet():
    sea = shell_game(dice={"contact": [1], "composition": [1]})
    sea.until(JAPAN, "search").play("search F1 @F1 air", "end").until(JAPAN, "search", turn=3)
    assert odds_of(sea, "F1")["carriers"] == pytest.approx(0.25, abs=0.02)
    sea.contacted(US, "F1")
    assert odds_of(sea, "F1")["carriers"] > 0.95


def test_the_overlay_gets_plain_data():
    sea = shell_game()
    markers = json.loads(json.dumps(intelligence(sea.view(JAPAN), sea.events(told=JAPAN))))
    shown = [m for m in sea.view(JAPAN).to_dict()["markers"] if m["side"] == "us"]
    assert [(m["label"], m["hex"]) for m in markers] == [(m["label"], m["hex"]) for m in shown]
    assert all(tuple(marker["odds"]) == KINDS for marker in markers)
