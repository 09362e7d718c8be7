"""Each trick bot does its trick, and the ensign makes its mistakes."""

from collections import Counter
from functools import cache

import pytest

from kubosen.bots import tricks
from kubosen.bots.captain import Captain
from kubosen.bots.ensign import Ensign
from kubosen.files.battles import read_battle
from kubosen.model.events import StrikeSent
from kubosen.model.hexes import distance
from kubosen.model.terms import ENEMY, JAPAN, SIDES, US
from kubosen.rules.dice import Dice
from kubosen.rules.position import ask
from kubosen.umpire.runner import play_game
from kubosen.umpire.umpire import Umpire


@cache
def game(kind, side, seed=1):
    umpire = Umpire.begin(read_battle("eastern-solomons"), Dice.from_seed(seed))
    play_game(umpire, {side: kind(), ENEMY[side]: Captain()}, seed)
    return umpire


def force(umpire, side, turn, phase=4):
    return next(s for s in umpire.history.snapshots if (s.turn, s.phase) == (turn, phase)).forces[
        side
    ]


def from_henderson(umpire, side, turn):
    field = umpire.battle.bases["henderson-field"].hex
    fleets = [m for m in force(umpire, side, turn).markers.values() if m.ships]
    return [distance(marker.hex, field) for marker in fleets]


@pytest.mark.parametrize("side", SIDES)
def test_one_hex_gathers_its_fleets(side):
    markers = force(game(tricks.OneHex, side), side, 6).markers.values()
    stacks = Counter(marker.hex for marker in markers if marker.ships)
    assert max(stacks.values()) >= 0.65 * stacks.total()


def test_rush_goes_straight_to_guadalcanal():
    assert min(from_henderson(game(tricks.Rush, US), US, 3)) <= 1


@pytest.mark.parametrize("side", SIDES)
def test_all_cap_keeps_no_fighter_back(side):
    umpire = game(tricks.AllCap, side)
    air = force(umpire, side, 2, phase=0).air
    statuses = {air[n].status for n in air if umpire.battle.units[n].role == "fighter"}
    assert "cap" in statuses and "ready" not in statuses


def test_pinpricks_launches_lone_units():
    def lone(umpire):
        sent = [e for e in umpire.log(US) if isinstance(e, StrikeSent) and e.target.isupper()]
        return sum(len(strike.units) == 1 for strike in sent)

    assert lone(game(tricks.Pinpricks, US)) > lone(game(Captain, US)) + 2


@pytest.mark.parametrize("side", SIDES)
def test_scouts_gives_every_spare_marker_a_destroyer(side):
    umpire = game(tricks.Scouts, side)
    lone = [m for m in force(umpire, side, 1).markers.values() if len(m.ships) == 1]
    assert [umpire.battle.ships[m.ships[0]].type for m in lone] == ["DD"] * len(
        umpire.battle.spares[side]
    )


def test_hiding_stays_away_and_comes_back_at_the_end():
    umpire = game(tricks.Hiding, US)
    assert min(from_henderson(umpire, US, 5)) > 8
    assert min(from_henderson(umpire, US, 12)) <= 4


def test_the_ensign_loses_to_the_captain():
    margins = [
        game(Ensign, side, seed).result.margin * (1 if side is JAPAN else -1)
        for side in SIDES
        for seed in range(8)
    ]
    assert sum(margins) < 0


@pytest.mark.parametrize("name", tricks.TRICKS)
def test_every_trick_plays_a_battle_otherwise_than_the_captain(name):
    def orders(kind, *seat):
        return [order for _, order in game(kind, *seat).history.orders]

    seats = [(side, seed) for seed in range(4) for side in SIDES]
    assert any(orders(tricks.TRICKS[name], *seat) != orders(Captain, *seat) for seat in seats)


def test_the_back_door_of_the_first_edition_pays_nothing_in_the_second():
    def on_station(rules):
        umpire = Umpire.begin(read_battle("coral-sea", rules), Dice.from_seed(1))
        moresby = next(o for o in umpire.battle.scenario.japan.objectives if o.after_landing)
        return umpire.battle.board.hexes["0714"] in ask(umpire.table).station(moresby)

    assert on_station("first-edition") and not on_station("standard")
