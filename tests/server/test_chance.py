from base64 import b64encode

import pytest

from tests.support.server import ok


def test_a_chance_battle_is_played_by_link(server):
    wanted = {"seed": 7, "size": "small", "map": "central-pacific"}
    made = ok(server.http.post("/api/chance", json=wanted))
    assert made["battle"]["name"].endswith("no. 7")
    host = server.begin(scenario=None, scenario_file=b64encode(made["file"].encode()).decode())
    guest = server.accept(host.invite)
    assert guest.view()["side"] == "us"
    assert server.umpire(guest).battle.scenario.name == made["battle"]["name"]


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        ({"seed": -1}, "bad_request"),
        ({"seed": 1, "size": "vast"}, "bad_file"),
        ({"seed": 1, "map": "sea.toml"}, "bad_file"),
    ],
)
def test_a_wrong_choice_is_refused(shared, wanted, code):
    assert shared.http.post("/api/chance", json=wanted).json()["error"] == code
