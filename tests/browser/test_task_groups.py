"""With many carriers, orders are given to whole fleets."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_orders import Sitting
from tests.support.positions import fleet, position, ship

pytestmark = pytest.mark.browser


def sitting(player, server, step):
    def group(at, names):
        return fleet(at, *(ship(f"{name} CVL", A6M=18, D3A=9) for name in names))

    sea = position([group("1012", "ABC"), group("1013", "DEFG")], [fleet("1210", "Wasp CV")])
    return Sitting(player.spare_the_painter(), server, sea.until("japan", step).umpire)


def test_a_task_group_puts_up_cap_from_every_deck_at_once(player, server):
    orders = sitting(player, server, "cap").given(lambda: player.press("One from each deck of A"))
    assert orders == [f"cap {deck}.a6m.1" for deck in "abc"]


def test_a_task_group_strikes_from_every_deck_with_one_tick(player, server):
    me = sitting(player, server, "carrier")
    player.click("button.offer")
    second = me.page.locator("dialog .task-group input").last
    expect(second).to_be_checked()
    second.uncheck()
    orders = me.given(lambda: player.press("Launch"))
    assert {order.split()[1].partition(".")[0] for order in orders} == set("abc")
