"""With many carriers, orders are given to whole fleets."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_orders import Sitting
from tests.support.positions import fleet, position, ship

pytestmark = pytest.mark.browser


def test_a_task_group_puts_up_cap_and_launches_from_every_deck_at_once(player, server):
    def group(at, names):
        return fleet(at, *(ship(f"{name} CVL", A6M=18, D3A=9) for name in names))

    sea = position([group("1012", "ABC"), group("1013", "DEFG")], [fleet("1210", "Wasp CV")])
    me = Sitting(player.spare_the_painter(), server, sea.until("japan", "cap").umpire)

    def homes(status):
        air = me.client.view()["view"]["own"]["air"].values()
        return {unit["home"] for unit in air if unit["status"] == status}

    me.given(lambda: player.press("One from each deck of A"))
    assert homes("cap") == set("abc")

    me = Sitting(player, server, sea.until("japan", "carrier").umpire)
    player.click("button.offer")
    second = me.page.locator("dialog .task-group input").last
    expect(second).to_be_checked()
    second.uncheck()
    me.given(lambda: player.press("Launch"))
    assert homes("strike") in (set("abc"), set("defg"))
