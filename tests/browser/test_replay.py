import re

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from kubosen.afteraction.replay import replay
from kubosen.model.events import Sunk
from kubosen.model.rolls import Volley
from kubosen.model.terms import US
from tests.support.brawl import brawl, finished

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
            markers = game.history.snapshots[0].forces[side].markers.values()
            unknown = sum(not marker.contact for marker in markers) * (side == hidden)
            expect(shown.locator(f".piece.{side}.unknown")).to_have_count(unknown)
    shown.get_by_label("Show every").check()
    for phase in range(1, len(game.history.snapshots)):
        slider.press("ArrowRight")
        expect(slider).to_have_value(str(phase))
    expect(shown.locator(".account .game_over")).to_be_visible()
    shown.get_by_role("button", name="Play", exact=True).click()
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


SMALLEST_LETTERS = """(texts) => Math.min(...texts.filter((text) => text.getClientRects().length)
  .map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


def test_the_replay_on_a_phone(server, arrive):
    game = finished("eastern-solomons")
    player = arrive(server.url, viewport={"width": 360, "height": 740}, has_touch=True)
    page, moments = player.page, replay(game, reader=US)["moments"]
    player.sit(server.seat(game, "us", "random"))
    if not page.locator("dialog.result").count():
        page.locator(".prompt .primary").tap()
    address, shown = page.url, page.locator(".replay")
    page.get_by_role("button", name="Replay and report").tap()

    fleet = shown.locator("[data-key='japan #F1']")
    fleet.tap()
    if not shown.locator(".card").count():  # the first tap spreads a stack
        fleet.tap()
    expect(shown.locator(".card .ship").first).to_be_in_viewport()

    for number, moment in enumerate(moments):
        shown.locator(".flags button").nth(number).tap()
        expect(shown.locator(".turning", has_text=moment["text"])).to_be_in_viewport()

    page.get_by_role("button", name="After-action report").tap()
    assert page.locator(".report svg text").evaluate_all(SMALLEST_LETTERS) >= 10

    page.go_back()
    expect(shown).to_have_count(0)
    assert page.url == address
    # Closed by its button, it leaves no step for Back to undo.
    page.get_by_role("button", name="Replay and report").tap()
    page.locator(".afterwards .leave").tap()
    page.wait_for_function("() => history.state === null")


def test_reports_name_the_readers_own_ships_and_fleets(server, player):
    game, page = finished("eastern-solomons"), player.page
    player.sit(server.seat(game, "japan", "random"))
    if page.locator("dialog.result").count():
        page.keyboard.press("Escape")
    page.get_by_role("tab", name="Log").click()
    expect(page.locator(".log .game_over")).to_be_attached()
    lines = " ".join(page.locator(".log li li > span:first-child").all_text_contents())
    assert "US marker" in lines
    assert "Japanese marker" not in lines
    assert re.search(r"is sunk, after \d+ \w+ from", lines)
    page.locator(".prompt .primary").click()
    page.get_by_role("button", name="Replay and report").click()
    shown = page.locator(".replay")
    shown.get_by_label("Show every").check()
    lost = next(e for e in game.history.events if isinstance(e, Sunk) and not e.scuttled)
    moment = [(state.turn, state.phase) for state in game.history.snapshots]
    shown.get_by_role("slider").fill(str(moment.index((lost.turn, lost.phase))))
    expect(shown.locator(".account")).not_to_contain_text(re.compile("(US|Japanese) marker"))
    sinking = shown.locator(".account li.sunk").first
    sinking.locator("xpath=preceding-sibling::li[button][1]/button").click()
    report, name = page.locator("dialog.report"), game.battle.ships[lost.ship].entry.name
    expect(report.locator(".volley", has_text=name).first).to_be_attached()
    expect(report.locator(".sinking", has_text=name)).to_contain_text("after")
    expect(report).not_to_contain_text(f"{name}'s flight deck")


DRAW_VOLLEY = """async (volley) => {
  const { stagesOfFire } = await import("./web/reports/volleys.js");
  const [stage] = stagesOfFire({ ships: {}, bases: {} }, [volley]);
  return [stage.textContent, stage.querySelectorAll(".die.made").length];
}"""


def test_a_resignation_is_logged_and_a_double_hit_explained(server, player):
    game, page = next(brawl("savo-island")), player.page
    game.resign(US)
    player.sit(server.seat(game, "japan", "random"))
    expect(page.locator(".dispatches")).to_contain_text("US resigns.")
    volley = Volley("attack", US, "SBD", "CV", "bomb", (4,), ((6, 1),), 2)
    text, made = page.evaluate(DRAW_VOLLEY, to_builtins(volley))
    assert made == 1
    assert re.search("×2.*2 hits.*dead in the water", text)
