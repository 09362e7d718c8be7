import pytest
from playwright.sync_api import expect

from kubosen.afteraction.replay import replay
from tests.support.brawl import finished

pytestmark = pytest.mark.browser


def test_the_fog_lifts_on_the_page_and_in_the_saved_file(server, browser, player, tmp_path):
    game, page = finished("savo-island"), player.page
    moment = replay(game)["moments"][-1]
    player.sit(server.seat(game, "us", "random"))
    if not page.locator("dialog.result").count():
        page.locator(".prompt .primary").click()
    page.get_by_role("button", name="Replay and report").click()
    shown = page.locator(".replay")
    slider = shown.get_by_role("slider")
    for eyes, hidden in (
        ("As Japan saw it", "us"),
        ("As the US saw it", "japan"),
        ("As it was", ""),
    ):
        shown.get_by_label(eyes).check()
        for side in ("japan", "us"):
            unknown = len(game.history.snapshots[0].forces[side].markers) * (side == hidden)
            expect(shown.locator(f".piece.{side}.unknown")).to_have_count(unknown)
    shown.get_by_label("Show every").check()
    for phase in range(1, len(game.history.snapshots)):
        slider.press("ArrowRight")
        expect(slider).to_have_value(str(phase))
    expect(shown.locator(".account .game_over")).to_be_visible()
    shown.get_by_role("button", name="Play").click()
    expect(slider).not_to_have_value(str(phase))

    shown.locator(".flags button").first.click()
    expect(shown.locator(".turning").first).to_be_visible()

    page.get_by_role("button", name="After-action report").click()
    page.get_by_role("link", name="Watch it").last.click()
    expect(slider).to_have_value(str(moment["phase"]))
    expect(shown.locator(".turning").last).to_contain_text(moment["title"])

    with page.expect_download() as download:
        page.get_by_role("button", name="Save as HTML").click()
    download.value.save_as(tmp_path / "report.html")
    shared, asked = browser.new_page(), []  # someone else's browser
    shared.on("pageerror", player.errors.append)
    shared.on("console", lambda said: said.type == "error" and player.errors.append(said.text))
    shared.on("request", lambda request: asked.append(request.url.partition(":")[0]))
    shared.goto((tmp_path / "report.html").as_uri())
    framed = shared.frame_locator("iframe")
    expect(framed.get_by_role("slider")).to_have_value("0", timeout=60_000)
    shared.get_by_role("link", name="Watch it").last.click()
    expect(framed.locator(".turning").last).to_contain_text(moment["title"])
    assert set(asked) <= {"file", "data"}
    shared.close()
