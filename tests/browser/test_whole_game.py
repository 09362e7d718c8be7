import pytest
from playwright.sync_api import expect

from tests.browser.player import SMALL
from tests.browser.positions import new_game

pytestmark = pytest.mark.browser

MOST_CLICKS = 150
START_SCREEN_CLICKS = 4  # battle, side, opponent and Take command


@pytest.mark.parametrize("side", ["japan", "us"])
def test_a_whole_game_on_the_staffs_plans_takes_few_clicks(arrive, server, side):
    client, player = server.seat(new_game(), side, "captain"), arrive(server.url, viewport=SMALL)
    player.open(client)
    player.play_to_the_end()

    end = client.view()
    print(f"{side}: {player.clicks + START_SCREEN_CLICKS} clicks")
    assert end["over"] and end["view"]["result"]["level"] != "resigned"
    assert player.clicks + START_SCREEN_CLICKS <= MOST_CLICKS
    result = player.page.locator("dialog.result")
    # The totals count the handicap, as the ledger does.
    ledger = end["view"]["score"]["ledger"]
    totals = [sum(x["points"] for x in ledger if x["side"] == each) for each in ("japan", "us")]
    assert totals[0] - totals[1] == end["view"]["result"]["margin"]
    cells = result.get_by_role("row", name="Total").first.get_by_role("cell")
    expect(cells).to_have_text([str(total) for total in totals])
    expect(result.get_by_role("row", name="Percentile")).to_be_visible()
    expect(result.locator("code")).to_have_text([end["fingerprint"], end["key"]])

    # The log has a line for every event, and each is a finished sentence.
    player.press("See the chart")
    player.click("#tab-log")
    lines = player.page.locator(".log h3, .log ol li:not(.return, .losses)").all_text_contents()
    assert len(lines) == end["log_length"]
    assert [line for line in lines if "{" in line or "undefined" in line] == []
