import gzip
import json
from pathlib import Path

import pytest

from kubosen.model.actions import END
from kubosen.model.terms import JAPAN, US
from kubosen.saves.errors import SaveError
from kubosen.saves.file import dumps, loads
from kubosen.saves.verify import Unverified, verify
from kubosen.umpire.rewind import branch, stands
from tests.server.games import fresh, refused
from tests.support.brawl import finished
from tests.support.server import Client, ok

SAMPLES = Path(__file__).parents[1] / "saves/samples"


def played_out(umpire):
    while umpire.to_move:
        umpire.play(END)
    return umpire


def take_up(me, **wanted):
    return Client(me.http, **ok(me.post("/api/branch", **{"opponent": "random"} | wanted)))


def test_either_side_plays_on_and_the_game_saves_verifies_and_replays(shared):
    game = finished("savo-island")
    me = shared.seat(game, "us", "captain")
    before = me.view()
    for side in (JAPAN, US):
        again = take_up(me, side=side, turn=3)
        shared.settle()
        now = again.view()
        assert (now["side"], now["mode"], now["opponent"]) == (side, "solo", "random")
        assert (now["view"]["turn"], now["view"]["step"]) == (3, "reorganise")
        assert now["key"] is None and now["fingerprint"] != before["fingerprint"]
        past = [event.to_dict() for event in game.log(side) if event.turn < 3]
        assert again.log()[: len(past)] == json.loads(json.dumps(past))
        while shared.settle() or not again.view()["over"]:
            again.play("end")
        saved = loads(again.get("/api/save").content).umpire
        assert verify(saved, now["fingerprint"]).orders == len(saved.history.orders)
        assert len(ok(again.get("/api/replay"))["events"]) == len(game.history.snapshots)
    assert me.view() == before


def test_every_step_can_be_taken_up_as_it_stood_and_again_from_a_branch():
    game = finished("savo-island")
    for umpire in [stand.umpire.clone() for stand in stands(game)][1::9]:
        turn, phase, step, side = umpire.clock
        first = branch(game, turn, phase, (step, side))
        assert first.table.state == umpire.table.state and first.log(US) == umpire.log(US)
        played_out(first)
        for where in ((turn, phase, (step, side)), (4, 1), (1, 0)):
            verify(loads(dumps(played_out(branch(first, *where)))).umpire)


def test_the_dice_to_come_are_new_each_time():
    game = finished("savo-island")
    throws = [played_out(branch(game, 2, 0)).history.throws for _ in range(2)]
    past = len(branch(game, 2, 0).history.throws)
    assert throws[0][:past] == throws[1][:past] == game.history.throws[:past]
    assert throws[0] != throws[1]


def test_an_altered_past_is_found_out():
    save = json.loads(dumps(played_out(branch(finished("savo-island"), 3, 0))))
    _, rolls = next(throw for throw in save["history"]["rolls"] if "initiative" in throw[0])
    rolls[0][1] = rolls[0][1] % 6 + 1
    with pytest.raises(Unverified, match="has been altered"):
        verify(loads(json.dumps(save).encode()).umpire)
    save["head"]["earlier"][0]["orders"] = 10**6
    with pytest.raises(SaveError, match="history is missing"):
        loads(json.dumps(save).encode())


def test_a_game_from_the_first_format_can_be_taken_up():
    game = loads(gzip.decompress((SAMPLES / "format-1-finished.json.gz").read_bytes())).umpire
    verify(loads(dumps(played_out(branch(game, game.turn, 0)))).umpire)


def test_a_repeated_request_begins_one_game(shared):
    me = shared.seat(finished("savo-island"), opponent="hotseat")
    games = [take_up(me, side="japan", turn=2, id=mark).id for mark in ("a", "a", "b", "", "")]
    assert games[0] == games[1] and len(set(games)) == 4


def test_what_cannot_be_taken_up_is_refused(shared):
    def refusal(game, **wanted):
        body = {"side": "us", "opponent": "captain", "turn": 2} | wanted
        return refused(shared.seat(game, opponent="hotseat").post("/api/branch", **body))

    game = finished("savo-island")
    assert refusal(fresh(), turn=1) == (409, "not_over")
    assert refusal(game, turn=99) == refusal(game, phase=5) == (422, "no_such_step")
    assert refusal(game, opponent="hotseat") == (422, "unknown_opponent")
    game.table.dice = fresh(2).table.dice
    assert refusal(game) == (409, "cannot_branch")
