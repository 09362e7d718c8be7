"""What is shown is what is given, and one gesture is one order and one undo."""

from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from kubosen.rules.steps import legal_actions
from tests.browser.gestures import Gambler, facts
from tests.browser.positions import new_game
from tests.browser.test_orders import Sitting
from tests.support.brawl import brawl
from tests.support.positions import base, fleet, objective, position, ship

pytestmark = pytest.mark.browser

SEED = 1
GESTURES = 4
VERBS = {"cap": "cap", "search": "search", "fleet": "move", "carrier": "strike", "base": "send"}


def random_position(step, rng):
    def fits(umpire):
        verbs = [action.verb for action in legal_actions(umpire.table)]
        return umpire.table.state.step == step and verbs.count(VERBS[step]) > 3

    found = []
    while not found:
        found = [umpire.clone() for umpire in brawl(seed=rng.randrange(10**6)) if fits(umpire)]
    return rng.choice(found)


@pytest.mark.parametrize("step", VERBS)
def test_random_gestures_give_the_orders_that_the_page_described(player, server, step):
    rng = Random(f"{SEED} {step}")
    me = Sitting(player.spare_the_painter(), server, random_position(step, rng))
    gambler = Gambler(me.page, rng)

    def give(control, promised, kinds=None):
        before = server.umpire(me.client)
        gambler.press(control, me.next_change())
        player.settled("waiting")
        given = server.umpire(me.client).orders()[len(before.orders()) :]
        found = facts(before, [order for _, order in given])
        assert +Counter(promised) == {f: n for f, n in found.items() if f[0] in (kinds or f)}
        return before

    for _ in range(GESTURES):
        before = give(*gambler.next_order(step))
        gambler.tidy()
        # Undone often enough that there is always something left to order.
        if rng.random() < 0.3 or not me.legal(VERBS[step]):
            me.given(lambda: me.page.keyboard.press("u"))
            assert server.umpire(me.client).orders() == before.orders()
        player.settled()
    give(*gambler.plan(), kinds=("strike", "orders"))


def test_a_second_launch_shows_its_priority_and_the_room_left_over_the_hex(player, server):
    decks = fleet("1013", ship("Wasp CV", SBD=36), ship("Hornet CV", SBD=36))
    sea = position([fleet("1010", "Shokaku CV")], [decks], rules={"strikes.hex_launch": 7})
    sea.until("us", "carrier").contacted("japan", "F1").play(
        "strike wasp.sbd.1 @F1", "aim wasp @F1 transports"
    )
    me, label = Sitting(player, server, sea.umpire), sea.label("japan", "F1")
    expect(me.page.locator(".given")).to_contain_text("Wasp: 1 unit against")
    me.page.locator(f'button[data-key="strike {label}"]').press("Enter")
    expect(me.page.locator(".deck .given")).to_contain_text("Transports first")
    crowded = me.page.get_by_role("dialog").get_by_text("6 launches left between them")
    expect(crowded).to_have_count(1)
    me.page.get_by_role("group", name="The other decks go first for").get_by_label(
        "Cripples"
    ).click()
    me.given(lambda: me.page.get_by_role("button", name="Launch 6 units").press("Enter"))
    strikes = me.client.view()["view"]["own"]["strikes"]
    assert [strike["priority"] for strike in strikes] == ["transports", "cripples"]
    expect(me.page.locator(".lettering").get_by_text("7 units")).to_have_count(1)
    expect(me.page.locator("button:focus, body:focus")).to_have_count(0)


def test_a_move_says_what_it_will_do_ashore(player, server):
    japan = [fleet("1010", "Aoba CA", ship("Kinryu AP", loads=1)), objective("land", 5, "1011")]
    sea = position(japan, [fleet("1025", "Wasp CV"), base("Henderson", "1011")])
    me = Sitting(player, server, sea.until("japan", "fleet").umpire)
    me.pick("F1")
    said = "Move to 1011: land 1 load of troops, hold fire"
    expect(me.page.locator(".controls")).to_contain_text(said)
    expect(me.page.get_by_role("button", name=said)).to_have_count(1)


def test_bombers_left_unserviced_leave_a_sign(player, server):
    sea = position([fleet("1010", ship("Shokaku CV", D3A=9))], [fleet("1025", "Wasp CV")])
    sea.until("japan", "carrier").change("japan", "shokaku.d3a.1", status="unserviced")
    me = Sitting(player, server, sea.umpire)
    me.given(lambda: me.control("hold shokaku"))
    expect(me.page.locator(".controls")).to_contain_text("Shokaku: the bombers stay unserviced")
    expect(me.page.locator(".box.unserviced")).to_contain_text("Left unserviced")


def test_enter_twice_on_the_briefing_gives_no_order(player, server):
    client = server.seat(new_game(), "japan", "captain")
    assert player.sit(client) == "dialog"
    player.page.locator('.table[data-state="orders"]').wait_for()
    for _ in range(3):
        player.page.keyboard.press("Enter")
    expect(player.page.locator(".prompt")).to_be_focused()
    assert player.settled() == "orders"
    assert server.umpire(client).orders() == []
    player.page.keyboard.press("Tab")
    expect(player.page.locator("button.accept")).to_be_focused()


def test_after_a_report_the_focus_waits_before_the_buttons(player, server):
    sea = position([fleet("1010", ship("Shokaku CV", D3A=9))], [fleet("1012", "Wasp CV")])
    sea.chits(first="us").until("japan", "carrier").dice(approach=1).contacted("us", "F1")
    me = Sitting(player, server, sea.play("strike shokaku.d3a.1 @F1").umpire)
    me.page.locator('[data-key="end"]').press("Enter")
    me.page.locator("dialog.report").wait_for()
    me.page.keyboard.press("Enter")
    expect(me.page.locator(".prompt")).to_be_focused()
