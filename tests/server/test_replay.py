import pytest

from tests.support.brawl import first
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
