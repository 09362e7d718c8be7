import pytest
from playwright.sync_api import expect

from tests.afteraction.test_decisions import idle, judge  # noqa: F401
from tests.browser.hosting import hosting
from tests.browser.player import PHONE
from tests.server.test_computer import Gate

pytestmark = pytest.mark.browser
SLOW = {"timeout": 60_000}


def test_from_the_report_to_the_better_order_on_a_phone(judge, arrive, tmp_path):  # noqa: F811
    judge({2: 0.3, 3: 0.2, 4: 0.1}, noise=0.001)
    gate = Gate()
    with hosting(tmp_path, think=gate, most_reviewed=400) as server:
        player = arrive(server.url, viewport=PHONE).spare_the_painter()
        page = player.page
        player.sit(server.seat(idle(), "japan", "random"))
        if not page.locator("dialog.result").count():
            player.click(".prompt .primary")
        player.press("Replay and report")
        player.press("After-action report")
        expect(page.locator(".chances.narrow")).to_be_visible(**SLOW)
        expect(page.locator(".pending")).to_be_visible(**SLOW)
        with page.expect_download() as download:
            player.press("Save as HTML")
            expect(page.locator("dialog progress.weighing")).to_be_visible(**SLOW)
            gate.opened.set()
        assert "Fleet Operations: 50% → 20%" in download.value.path().read_text("utf-8")

        expect(page.locator(".decisions li")).to_have_count(3)
        page.get_by_role("link", name="See it on the chart").first.click()
        expect(page.locator(".replay .decision")).to_contain_text("50% → 20%")
        expect(page.locator(".replay .line.plan.raised").first).to_be_attached()
        expect(page.locator(".flags button").last).to_be_in_viewport(ratio=1)
        keys = page.locator(".transport > button").all()
        assert len({key.bounding_box()["y"] for key in keys}) == 1

        player.press("Play on from here")
        page.get_by_role("button", name="Play on", exact=True).dblclick()
        expect(page.locator(".staff")).to_contain_text(
            "the after-action report found better", **SLOW
        )
        assert server.hall._games == 2
        admiral = page.locator(".chiefs").get_by_role("button", name="Admiral")
        admiral.click()
        expect(admiral).to_have_attribute("aria-pressed", "true", **SLOW)
        player.open(server.begin("random", "japan", "savo-island"))
        page.reload()
        expect(page.locator("dialog.briefing")).to_be_visible(**SLOW)
        page.keyboard.press("Escape")
        expect(admiral).to_have_attribute("aria-pressed", "true", **SLOW)
        player.context.close()
