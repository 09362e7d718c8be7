import pytest

from tests.server.games import fresh, refused
from tests.support.brawl import finished, first
from tests.support.server import ok, serving


@pytest.mark.parametrize("path", ["/api/replay", "/api/report"])
def test_the_fog_lifts_for_a_seat_once_the_game_is_over(tmp_path, path):
    with serving(tmp_path) as server:
        japan, us = server.seat_both(first(lambda game: game.shown.turn == 2, "savo-island"))
        assert us.get(path).status_code == 409
        ok(japan.post("/api/resign"))
        assert server.http.get(path).status_code == 401
        assert "Written for the Japanese commander" in japan.get(path).text
        plain = server.http.get(path, headers=us.headers | {"Accept-Encoding": "identity"})
        assert "content-encoding" not in plain.headers
        assert plain.text == us.get(path).text
        assert "Written for the American commander" in plain.text


def test_a_replay_is_the_same_unpacked_and_is_refused_beyond_its_limit(server, monkeypatch):
    me = server.seat(finished(), opponent="hotseat")
    plain = server.http.get("/api/replay", headers=me.headers | {"Accept-Encoding": "identity"})
    assert "content-encoding" not in plain.headers and ok(plain) == ok(me.get("/api/replay"))
    monkeypatch.setattr("kubosen.server.routes.replay.MOST_REPLAYED", 1000)
    for path in ("/api/replay", "/api/report"):
        assert refused(me.get(path)) == (413, "too_long_to_replay")


def test_long_games_leave_memory_sooner_than_short_ones(tmp_path):
    def kept(umpire):
        with serving(tmp_path / str(umpire.turn), bytes_in_memory=1_000_000) as server:
            games = [server.seat(umpire, opponent="hotseat") for _ in range(4)]
            return [server.hall._rooms[me.id].match is not None for me in games]

    assert all(kept(fresh()))
    oldest, *_, newest = kept(finished())
    assert newest and not oldest
