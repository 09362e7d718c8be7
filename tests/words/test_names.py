"""A player is told of pieces by their names, in his own language."""

import re

import pytest

from kubosen.files.battles import read_battle
from kubosen.model.terms import JAPAN
from kubosen.rules.dice import Dice
from kubosen.saves.errors import Fault, SaveError
from kubosen.umpire.umpire import Umpire
from kubosen.words.keys import key_trail
from kubosen.words.names import Names
from tests.support.server import serving

BATTLE = read_battle("eastern-solomons")
VIEW = Umpire.begin(BATTLE, Dice.from_seed(1)).view(JAPAN)
LABEL = VIEW.own.markers["D2"].label


@pytest.mark.parametrize(
    ("key", "details", "english", "japanese"),
    [
        (
            "refusal.unit_cap",
            {"unit": "shokaku.d3a.1"},
            "Shokaku's D3A unit is",
            "翔鶴の九九艦爆隊は",
        ),
        ("refusal.already_moved", {"marker": "F1"}, "Main Body (Nagumo) has", "本隊（南雲）は"),
        ("refusal.already_moved", {"marker": "D2"}, f"Dummy {LABEL} has", f"ダミー{LABEL}は"),
        ("refusal.halted", {"marker": BATTLE.spares[JAPAN][0]}, "Detachment ", "分遣隊は"),
        ("refusal.uncontacted", {"target": "C"}, "US marker C is", "米軍マーカーCは"),
        ("refusal.wrong_step", {"verb": "cap", "step": "fleet"}, "Fleet Operations", "艦隊作戦"),
        ("refusal.no_ship", {"ship": "flying-dutchman"}, "flying-dutchman", "flying-dutchman"),
        ("staff.strike.runway", {"target": "Henderson Field"}, "Henderson Field", "ヘンダーソン"),
        ("warning.no_cap", {"homes": ["ryujo", "rabaul"]}, "Ryujo, Rabaul", "龍驤、ラバウル"),
        (
            "refusal.no_route",
            {"home": "ryujo", "route": "rabaul:henderson-field"},
            "route to Henderson Field",
            "龍驤には、ヘンダーソン飛行場への",
        ),
    ],
)
def test_ids_become_names(key, details, english, japanese):
    assert english in Names(VIEW, "en").say(key, **details)
    assert japanese in Names(VIEW, "ja").say(key, **details)


def test_a_saves_fault_is_told_in_the_readers_language():
    error = SaveError("impossible", why=Fault("steps", JAPAN))
    assert "the aircraft of Japan," in str(error)
    assert error.sentence("ja").endswith("日本軍の残存機と喪失機の数が合いません。")


def test_the_staffs_reasons_and_the_refusals_of_a_turn_hold_no_ids_and_no_english(tmp_path):
    told = set()
    with serving(tmp_path) as server:
        seats = server.seat_both(Umpire.begin(BATTLE, Dice(bytes(32))))
        for seat in seats:
            seat.headers["Accept-Language"] = "ja"
        for _ in range(40):
            seat = next(each for each in seats if each.get("/api/view").json()["actions"])
            plan = seat.get("/api/staff").json()
            orders = [action["text"] for action in plan["actions"]]
            told.add(plan["reason"])
            for order in orders[:-1][:3]:
                told.add(seat.post("/api/why", actions=[order, order]).json()["message"])
            seat.order(*orders)
    assert len(told) > 30
    assert [
        text for text in told if re.search(r"[a-z]|(?<![A-Z])[FD]\d(?![A-Z])", text or "")
    ] == []


def test_a_swept_key_is_called_as_the_workshop_calls_it():
    battle = read_battle("savo-island")
    assert key_trail(battle.scenario, "victory.par", "en") == "Victory › Par"
    assert key_trail(battle.rules, "search.air_range", "en") == "Search › Range of an air search"
    assert not key_trail(battle.rules, "search.air_range", "ja")[0].isascii()
    assert key_trail(battle.scenario, "us.zones.main.radius", "en") is None
