"""The balance's judgement, on made-up games whose truth is known, and on a few real ones."""

import json
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from kubosen.bots.tricks import TRICKS
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.lab.aims import aim_name, aims, points_by_aim
from kubosen.lab.balance import bench
from kubosen.lab.balance.figures import to_dict
from kubosen.lab.balance.study import PARTS, Balance, Plan
from kubosen.lab.balance.trial import Trial, against_the_captain, scores
from kubosen.lab.balance.verdict import verdict
from kubosen.lab.pairing import play
from kubosen.lab.par import even_par
from kubosen.lab.telling import Teller
from kubosen.lab.workers import ThisProcess
from kubosen.model.scenario import Objective, VictoryLevels
from kubosen.model.terms import JAPAN, SIDES, US
from kubosen.words.messages import catalogue
from tests.support.cases import EVERYTHING

BATTLE = read_battle("eastern-solomons")
PAR = BATTLE.scenario.victory.par
SPREAD = 50


def trial(lead, rng=None, **changes):
    rng = rng or Random(0)
    points = {aim: rng.randrange(4) for aim in aims(BATTLE)}
    landed = frozenset([JAPAN] if rng.random() < 0.7 else [])
    return replace(Trial(round(lead), points, landed, True, True, False, False), **changes)


def sound(player, side, rng, number):
    """Even between captains, and every other player is far behind."""
    behind = 0 if player == "captain" else 2 * SPREAD * (-1 if side is JAPAN else 1)
    return trial(rng.gauss(PAR + behind, SPREAD), rng)


class Watch:
    def __init__(self, stop_at=None):
        self.shown, self.stop_at = [], stop_at

    def show(self, done, total):
        self.shown.append((done, total))
        if done == self.stop_at:
            raise KeyboardInterrupt

    def close(self):
        pass


@pytest.fixture
def balance(monkeypatch):
    """Runs a balance in which `game(player, side, rng, number)` makes up each result."""

    def run(game, watch=None, battle=BATTLE, **plan):
        def made_up(pairing, seed, number):
            side = US if pairing.us.name != "captain" else JAPAN
            player = getattr(pairing, side).name.rpartition(":")[2]
            return game(player, side, Random(f"{seed} {number}"), number), None

        monkeypatch.setattr(bench, "play_trial", made_up)
        study = Balance(battle, Plan(**plan))
        study.run(ThisProcess(), watch or Watch())
        return study

    return run


def said(study, level=None):
    findings = verdict(study, Teller()).findings
    return {found.code: found.text for found in findings if level in (None, found.level)}


def test_the_interval_of_par_holds_the_true_one_nineteen_times_in_twenty():
    rng, levels = Random(1), VictoryLevels(0, 5, 40)
    samples = [[round(rng.gauss(30, 50)) for _ in range(60)] for _ in range(200)]
    pars = [even_par(sample, levels) for sample in samples]
    assert 182 <= sum(par.low <= 30 <= par.high for par in pars) <= 198
    assert all(par.low <= par.value <= par.high for par in pars)


def test_par_is_in_the_middle_of_a_gap_between_results():
    assert even_par((-100, 20) * 20, VictoryLevels(0, 5, 40)).value == -40


def test_a_sound_battle_has_no_fault_and_its_hopeless_tricks_are_dropped(balance):
    study = balance(sound, watch := Watch())
    assert list(said(study)) == list(said(study, "good")) == ["even", "par_holds", "no_cheap_win"]
    assert study.played < 1500
    assert all(done <= total for done, total in watch.shown)


def test_a_few_games_do_not_make_a_battle_even(balance):
    def game(player, side, rng, number):
        return trial(PAR + SPREAD * (-1) ** number, rng)

    assert {"too_few", "par_unsure"} <= set(said(balance(game, games=30), "doubt"))


def test_a_lopsided_battle_gets_a_par_that_is_confirmed_on_other_games(balance):
    def tilted(*game):
        return replace(sound(*game), lead=sound(*game).lead + 40)

    study = balance(tilted)
    par, trials = study.par, study.captains.trials
    assert par.low <= PAR + 40 <= par.high
    assert par == even_par([each.lead for each in trials[:600]], BATTLE.scenario.victory)
    assert study.confirmation == scores(trials[600:], study.levels).share()
    assert list(said(study, "fault")) == ["lopsided"]
    assert f"Raise par by {par.value - PAR}, to {par.value}." in said(study)["lopsided"]
    assert study.race.attempts[0].pairing.battle.scenario.victory.par == par.value


def test_a_par_that_fails_on_new_seeds_is_found_again_and_then_given_up(balance):
    def drifting(player, side, rng, number):
        return trial(rng.gauss(number, 5), rng)

    study = balance(drifting, parts=("captains",), games=100)
    assert (study.fitted_on, len(study.confirming)) == (100, 40)
    assert "par_fails" in said(study, "fault")


@pytest.mark.parametrize(
    ("code", "changes"),
    [
        ("always_lands", {"landed": frozenset([JAPAN])}),
        ("never_lands", {"landed": frozenset()}),
        ("no_fight", {"fought": False}),
        ("carriers_shelled", {"carriers_shelled": True}),
        ("carriers_safe", {"carriers_raided": False}),
        ("drawn", {"lead": PAR}),
        ("never_scores", {"points": dict.fromkeys(aims(BATTLE), 0)}),
        ("always_scores", {"points": dict.fromkeys(aims(BATTLE), 7)}),
    ],
)
def test_a_planted_fault_of_design_is_told_first_in_both_languages(balance, code, changes):
    def game(player, side, rng, number):
        usual = replace(sound(player, side, rng, number), landed=frozenset([JAPAN] * (number % 2)))
        return replace(usual, **changes) if number > 4 else usual

    study = balance(game, parts=("captains",), games=200)
    english, japanese = (verdict(study, Teller(each)).findings[0] for each in ("en", "ja"))
    assert english.code == japanese.code == code
    assert "of 200 games" in english.text and "200戦" in japanese.text


@pytest.mark.parametrize(("falls", "told"), [(0.6, set()), (1, {"always_scores"})])
def test_troops_that_come_to_take_a_base_are_judged_by_whether_it_falls(balance, falls, told):
    midway = read_battle("midway")

    def game(player, side, rng, number):
        points = {
            aim: 50 * (rng.random() < falls) if aim.kind == "take" else rng.randrange(4)
            for aim in aims(midway)
        }
        return trial(rng.gauss(PAR, SPREAD), points=points, landed=frozenset([JAPAN]))

    study = balance(game, battle=midway, parts=("captains",), games=100)
    assert said(study).keys() & {"always_lands", "always_scores"} == told


def test_a_cheap_win_is_found_among_many_near_misses_within_the_budget(balance):
    def game(player, side, rng, number):
        if player == "NoConvoy":
            return sound("captain", side, rng, number)
        edge = 0.6 * SPREAD if (player, side) == ("OneHex", US) else 0
        own = Random(f"{player} {side} {number}") if player != "captain" else rng
        return trial(own.gauss(PAR - edge, SPREAD), rng)

    study = balance(game, parts=("tricks",))
    assert said(study, "fault")["cheap_win"].startswith("The US has a cheap win: gather every")
    for language in ("en", "ja"):
        assert "OneHex" not in str(verdict(study, Teller(language)))
    assert "tricks_open" in said(study, "doubt") and study.played <= 2450
    assert "NoConvoy" not in [each["trick"] for each in to_dict(study)["tricks"]]


def test_a_thorough_run_gives_every_trick_all_its_games(balance):
    tricks = to_dict(balance(sound, parts=("tricks",), trick_games=30, thorough=True))["tricks"]
    assert [each["games"] for each in tricks] == [30] * 2 * len(TRICKS)


def test_idle_dummies_and_a_lottery_are_faults(balance):
    study = balance(lambda _, *game: sound("captain", *game), parts=PARTS[2:], games=400)
    assert set(said(study, "fault")) == {"dummies_idle", "skill_idle"}


@pytest.mark.parametrize("stop_at", [1, 30, 70, 103, 250])
def test_a_stopped_balance_tells_what_it_has_and_clears_no_trick(balance, stop_at):
    study = balance(sound, Watch(stop_at), games=100, parts=PARTS)
    assert (study.played, to_dict(study)["interrupted"]) == (stop_at, True)
    assert said(study) and "no_cheap_win" not in said(study)


def test_every_trick_and_kind_of_objective_has_its_words():
    kinds = get_args(Objective.__annotations__["kind"])
    keys = {f"lab.{part}.{name}" for part in ("trick", "trick_name") for name in TRICKS}
    keys |= {f"lab.aim.{kind}" for kind in kinds}
    assert keys - set(catalogue("en")) == set()


@pytest.mark.parametrize(
    "name", [*shipped_scenarios(), EVERYTHING], ids=[*shipped_scenarios(), "everything"]
)
def test_the_objectives_points_add_up_to_the_score(name):
    battle = read_battle(name)
    game = play(against_the_captain(battle), 1, 1)
    points = points_by_aim(game)
    for side in SIDES:
        total = sum(each for aim, each in points.items() if aim.side is side)
        assert total == getattr(game.result, side).objectives
    assert len({(aim.side, aim_name(battle, aim, Teller())) for aim in points}) == len(points)


def test_the_command_plays_the_games_of_simulate_on_any_number_of_cores(kubosen):
    words = ("balance", "savo-island", "--parts", "captains", "--games", 10, "--json", "--jobs")
    status, out, errors = kubosen(*words, 2)
    assert status == 0, errors
    assert out == kubosen(*words, 1)[1]
    found = json.loads(out)
    batch = kubosen("simulate", "savo-island", "--games", found["games"], "--jobs", 1, "--json")
    assert found["captains"]["japan_score"] == json.loads(batch[1])["japan_score"]


def test_the_command_says_first_that_a_convoy_cannot_land(kubosen):
    words = ("short.toml", "--parts", "captains", "--games", 20, "--jobs", 1, "--strict")
    status, out, _ = kubosen("balance", *words)
    assert status == 1
    assert out.split("\n\n")[1].startswith("What is wrong:\n- The Japanese convoy landed in only 0")
    assert kubosen("balance", "short.toml", "--parts", "trick")[0] == 2
