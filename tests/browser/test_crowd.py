"""The chart reads in a crowd, and so do the sheets and the bar on a small screen."""

import pytest
from playwright.sync_api import expect

from kubosen.model.terms import JAPAN
from tests.browser.crowding import FAULTS, MEASURE, SCREENS, measure, melee, mid_game
from tests.browser.player import PHONE
from tests.browser.positions import new_game
from tests.support.positions import fleet, position, ship

pytestmark = pytest.mark.browser

SMALLEST_PIXELS = 9
NARROW = {"width": 360, "height": 740}
# Whatever is cut short, or runs off the side.
_CUT = """(all) => all
  .filter((each) => each.scrollWidth > each.clientWidth + 1 ||
    each.getBoundingClientRect().right > document.documentElement.clientWidth)
  .map((each) => each.textContent)"""


def faults_in(reading):
    return {fault: reading[fault] for fault in FAULTS if reading[fault]}


def reads_on_every_screen(player):
    for width, height in SCREENS:
        reading = measure(player, width, height)
        assert faults_in(reading) == {}, width
        assert round(reading["smallest"], 1) >= SMALLEST_PIXELS, width
        assert reading["words"] > 10


@pytest.mark.parametrize(("scenario", "step"), [("guadalcanal", "search"), ("santa-cruz", "fleet")])
def test_a_battle_in_mid_course_reads(player, server, scenario, step):
    umpire = next(filter(None, (mid_game(scenario, seed, step) for seed in range(1, 9))))
    player.context.add_init_script("localStorage['kubosen.estimate'] = 'on'")
    player.sit(server.seat(umpire, umpire.to_move, "captain"))
    player.page.wait_for_selector(".estimate table")
    reads_on_every_screen(player)


def test_forty_markers_in_a_melee_read_and_the_measure_sees_planted_faults(player, server):
    player.sit(server.seat(melee(), "us", "random"))
    page = player.page
    page.locator(".counter.able").last.dispatch_event("click")
    expect(page.locator(".tag.odds").first).to_be_visible()
    reads_on_every_screen(player)

    page.evaluate("""() => {
      const [first, ...rest] = document.querySelectorAll(".counter");
      const base = document.querySelector(".base").transform.baseVal[0].matrix;
      for (const each of rest) each.style.transform = `translate(${base.e}px, ${base.f}px)`;
      first.style.transform = "scale(0.1)";
      document.querySelector(".base-name").remove();
    }""")
    assert faults_in(page.evaluate(MEASURE)).keys() == set(FAULTS)


def test_a_pointer_leads_to_a_marker_out_of_sight(arrive, server):
    sea = position([fleet("0302", "Kaga CV")], [fleet("1829", "Wasp CV")])
    player = arrive(server.url, viewport=PHONE).spare_the_painter()
    player.sit(server.seat(sea.until(JAPAN, "fleet").umpire, "japan", "random"))
    page, enemy = player.page, player.page.locator('.counter[data-key^="us"]')
    expect(enemy).not_to_be_in_viewport()
    expect(page.locator(".bearing.japan")).to_have_count(0)
    page.locator(".bearing.us").press("Enter")
    expect(enemy).to_be_in_viewport(ratio=1)
    expect(enemy).to_be_focused()
    page.locator(".bearing.japan").click()
    expect(page.locator('.counter[data-key^="japan"]')).to_be_in_viewport(ratio=1)

    # But what he is asked to choose among needs none, however far away his other fleets are.
    japan = [fleet("0322", "Yamato BB"), fleet("0922", ship("Kaga CV", D3A=27))]
    sea = position(japan, [fleet("1323", "Wasp CV")]).until(JAPAN, "carrier")
    page = player.page = player.new_tab()
    player.sit(server.seat(sea.umpire, "japan", "random"))
    expect(page.locator(".counter.target")).to_be_in_viewport(ratio=1)
    target, tools = (page.locator(it).bounding_box() for it in (".counter.target", ".chart-tools"))
    assert target["x"] + target["width"] <= tools["x"]


def test_the_chart_shows_the_places_that_the_briefing_names(player, server):
    player.sit(server.seat(new_game("coral-sea", 1), "japan", "random"))
    page, town = player.page, player.page.locator('.base[aria-label="Port Moresby"]')
    chart = page.locator(".glass")
    player.press("To the chart")
    expect(chart.get_by_text("Jomard Passage")).to_be_visible()
    expect(town).not_to_be_in_viewport()
    page.locator(".bearing.landfall", has_text="Port Moresby").press("Enter")
    expect(town).to_be_in_viewport()
    expect(page.locator(".bearing.landfall")).to_have_count(0)
    expect(chart).to_be_focused()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_names_are_whole_with_five_fleets_in_a_hex_and_at_360_pixels(arrive, server, language):
    names = ("Kirishima", "Haruna", "Yamashiro", "Musashi", "Nagato")
    japan = [fleet("1010", f"{name} BB", f"Escort{n} DD") for n, name in enumerate(names)]
    player = arrive(server.url, locale=language).spare_the_painter()
    player.sit(server.seat(position(japan, [fleet("1020", "Wasp CV")]).umpire, "japan", "random"))
    page = player.page
    player.click('.card [data-key="japan #F1"]')
    player.click("[data-key=reorganise]")
    ships = page.locator("dialog .ship .name")
    expect(ships).to_have_count(10)
    assert ships.evaluate_all(_CUT) == []
    page.set_viewport_size(NARROW)
    assert ships.evaluate_all(_CUT) == []
    assert page.locator(".bar, .bar button, .cup p, .cup .chit").evaluate_all(_CUT) == []

    page.goto(f"{server.url}/#")
    page.wait_for_selector(".battles small")
    for battle in page.locator(".battles label").all():
        name, date = (battle.locator(part).first.bounding_box() for part in ("b", "small"))
        beside = date["x"] - name["x"] - name["width"]
        assert beside >= 10 or date["y"] >= name["y"] + name["height"] - 1
