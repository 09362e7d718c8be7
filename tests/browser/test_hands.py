"""Whole games with one's own orders: by keyboard alone, and by touch alone."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from kubosen.files.battles import read_battle
from kubosen.model.battle import Battle
from kubosen.rules.dice import Dice
from kubosen.tutorial import script
from kubosen.umpire.umpire import Umpire
from tests.browser.hands import Commander, Finger, Keys
from tests.browser.player import PHONE, SMALL
from tests.browser.positions import new_game

pytestmark = pytest.mark.browser

TABLET = {"width": 820, "height": 1180}
TOUCH = {"has_touch": True, "is_mobile": True, "device_scale_factor": 0.5}
EVERY_STEP = {"split", "cap", "search", "move", "send"}


def command(hands, player, server, umpire, side):
    """The kinds of order that he gave."""
    client = server.seat(umpire, side, "captain")
    player.spare_the_painter().open(client)
    commander = Commander(hands, player, server, client)
    commander.play_to_the_end()
    assert client.view()["view"]["result"]["level"] != "resigned"
    return commander.verbs


def test_by_keyboard(arrive, server):
    player = arrive(server.url, viewport=SMALL, device_scale_factor=0.5)
    keys = Keys(player.page)
    assert command(keys, player, server, new_game("savo-island"), "japan") >= EVERY_STEP
    print(f"{len(keys.presses)} choices, {sum(keys.presses)} keys, most {max(keys.presses)}")
    assert sum(keys.presses) <= 5 * len(keys.presses)


def test_by_touch_on_a_phone_in_japanese(arrive, server):
    player = arrive(server.url, viewport=PHONE, locale="ja", **TOUCH)
    verbs = command(Finger(player.page), player, server, new_game("savo-island"), "japan")
    assert verbs >= EVERY_STEP


def test_by_touch_on_a_tablet(arrive, server):
    """The tutorial's battle is short, and has a carrier on each side."""
    player = arrive(server.url, viewport=TABLET, **TOUCH)
    umpire = Umpire.begin(script.begin().battle, Dice.from_seed(1))
    verbs = command(Finger(player.page), player, server, umpire, "us")
    assert verbs >= {"cap", "search", "move", "strike"}


@pytest.mark.parametrize("hands", [Finger, Keys])
def test_the_corners_of_the_map_can_be_reached_on_a_phone(arrive, server, hands):
    battle = read_battle("eastern-solomons")
    board, japan = battle.board, battle.scenario.japan
    west = next(n for n in sorted(board.hexes) if n[2:] == "32" and board.hexes[n] in board.sailing)
    corners = ["0101", "4701", "4732", west]
    # Each corner gets a zone with dummies to place.
    zones = [replace(japan.zones[0], id=each, centre=each, radius=1, dummies=2) for each in corners]
    zones += [replace(zone, dummies=0) for zone in japan.zones]
    scenario = replace(battle.scenario, japan=replace(japan, zones=tuple(zones)))
    umpire = Umpire.begin(Battle(scenario, battle.rules, battle.map), Dice.from_seed(1))
    player = arrive(server.url, viewport=PHONE, locale="ja", **TOUCH)
    client = server.seat(umpire, "japan", "captain")
    player.spare_the_painter().open(client)
    commander = Commander(hands(player.page), player, server, client)
    commander.hands.use("dialog.briefing footer .primary")
    for corner in corners:
        player.settled()
        now = client.view()
        commander.give(next(a for a in now["actions"] if a.get("target") == corner), now)
    if hands is Keys:
        expect(player.page.locator(".counter:focus")).to_be_in_viewport(ratio=1)
