"""The intelligence overlay."""

import pytest
from playwright.sync_api import expect

from kubosen.belief import intelligence
from kubosen.model.terms import US
from tests.browser.positions import offering

pytestmark = pytest.mark.browser


def test_the_overlay_is_off_until_asked_for_and_shows_the_seats_own_odds(player, server):
    umpire = offering("move", where=lambda u: u.to_move is US and u.table.state.turn == 3)
    expected = intelligence(umpire.view(US), umpire.log(US))
    client, page = server.seat(umpire, "us", "random"), player.page
    assert client.get("/api/intelligence").json()["markers"] == expected
    player.sit(client)
    toggle, bars = page.locator(".estimate button"), page.locator(".gauges b")
    expect(toggle).to_have_attribute("aria-pressed", "false")
    expect(bars).to_have_count(0)

    toggle.click()
    expect(page.locator(".estimate tr + tr")).to_have_count(len(expected), timeout=60_000)
    out_of_sight = " ".join(page.locator(".bearing.japan").all_inner_texts()).split()
    assert {*bars.all_inner_texts(), *out_of_sight} == {marker["label"] for marker in expected}
    for row, marker in zip(page.locator(".estimate tr + tr").all(), expected, strict=True):
        expect(row.locator("th")).to_have_text(marker["label"])
        if 0.01 < (dummy := marker["odds"]["dummy"]) < 0.99:
            shown = int(row.locator("td").last.inner_text().rstrip("%"))
            assert shown == pytest.approx(100 * dummy, abs=0.51)

    page.reload()
    expect(bars.first).to_be_visible(timeout=60_000)
    toggle.click()
    expect(bars).to_have_count(0)
