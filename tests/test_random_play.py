"""Random play on all shipped battles and rulesets. `python -m tests.long_run play` plays more."""

from itertools import product

import pytest
from msgspec.structs import replace

from kubosen.files.errors import DATA
from kubosen.model.actions import Action
from kubosen.rules import aircraft, battle_orders, movement, reorganisation, search, steps
from kubosen.rules.table import Refusal
from kubosen.umpire.umpire import Umpire
from tests import long_run
from tests.support.cases import ROUND, Case
from tests.support.random_play import play_checked, replay


@pytest.mark.parametrize("case", [Case.numbered(n) for n in range(ROUND)], ids=str)
def test_a_whole_game_passes_every_check(case):
    assert play_checked(case)["finished"] == 1


def test_a_round_has_every_battle_under_every_ruleset_in_the_data_folders():
    battles, rulesets = (
        [p.stem for p in (DATA / f).glob("*.toml")] for f in ("scenarios", "rulesets")
    )
    played = {(case.scenario, case.rules) for case in map(Case.numbered, range(ROUND))}
    assert played == set(product(battles, rulesets))


def lose_a_ship(patch):
    patch.setattr(reorganisation, "_without", lambda fleet, ship: fleet.ships[2:])


def mend_aircraft(patch):
    def set_status(force, name, status):
        force.air[name] = replace(force.air[name], status=status, steps=3)

    patch.setattr(aircraft, "set_status", set_status)


def list_too_few(patch):
    patch.setattr(battle_orders, "legal", lambda table, force: {})


def list_too_many(patch):
    def legal(table, force):
        return movement.legal(table, force) | {"": [Action("move", "F1", "0000")]}

    patch.setitem(steps.STEPS, "fleet", replace(steps.STEPS["fleet"], legal=legal))


def keep_a_stale_list(patch):
    patch.setitem(steps.STEPS, "cap", replace(steps.STEPS["cap"], list_again=lambda *_: True))


def share_the_state_with_clones(patch):
    def clone(umpire):
        return Umpire(umpire.table, umpire.shown, umpire.pending.copy(), umpire.history.copy())

    patch.setattr(Umpire, "clone", clone)


def roll_a_place_twice(patch):
    def finish(table, force):
        table.cup("japan", "labels").roll()
        table.cups["again"] = table.cups.pop(
            f"{table.state.turn}/{table.state.phase}/japan/labels/"
        )
        table.cup("japan", "labels").roll()
        search.finish(table, force)

    patch.setitem(steps.STEPS, "search", replace(steps.STEPS["search"], finish=finish))


@pytest.mark.parametrize(
    "fault",
    [
        lose_a_ship,
        mend_aircraft,
        list_too_few,
        list_too_many,
        keep_a_stale_list,
        share_the_state_with_clones,
        roll_a_place_twice,
    ],
)
def test_a_planted_fault_is_caught_and_its_file_replays_it(fault, monkeypatch, tmp_path):
    fault(monkeypatch)
    with pytest.raises((AssertionError, Refusal), match="long_run replay") as first:
        play_checked(Case("eastern-solomons", "random", 1), tmp_path)
    (file,) = tmp_path.iterdir()
    with pytest.raises(first.type) as again:
        replay(file)
    assert str(again.value) == str(first.value)


def test_a_long_run_goes_on_from_its_journal(monkeypatch, tmp_path):
    played, journal = [], tmp_path / "journal"
    monkeypatch.setitem(long_run.CHECKS, "play", lambda case: played.append(case.seed) or {"n": 1})
    long_run.run("play", range(2), journal)
    journal.write_text(journal.read_text() + '\n["play", 2, {"n"')
    assert long_run.run("play", range(4), journal)["n"] == 4
    assert played == [0, 1, 2, 3]
