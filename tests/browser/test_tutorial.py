"""The tutorial, the explanations and the warnings, as a newcomer meets them."""

from math import dist

import pytest
from playwright.sync_api import expect

from kubosen.model.terms import US
from tests.browser.player import PHONE
from tests.support.positions import dummy, fleet, position, ship

pytestmark = pytest.mark.browser

PATIENCE = 60_000
DOUBLE_TAP = 550
# Once the last tap has had its effect: the new scene, and what to tap in it.
_NEXT = """(before) => {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const { version } = document.querySelector(".table")?.dataset ?? {};
  const picked = document.querySelector(".plot .picked")?.dataset.key;
  const topic = document.querySelector(".coach")?.dataset.topic;
  const asking = document.body.matches(".asking");
  const scene =
    dialog?.getAttribute("aria-labelledby") ?? `${version} ${picked} ${topic} ${asking}`;
  const ring = document.querySelector(".pointer");
  if (scene === before) return false;
  if (dialog?.querySelector(".odds[aria-busy=true]")) return false;
  if (dialog?.matches(".graduation")) return [scene, "end"];
  if (dialog?.matches(".report, .briefing, .ledger") || dialog?.contains(ring))
    return [scene, "go on"];
  if (dialog || !ring || !document.querySelector("[data-state=orders]")) return false;
  const { x, y, width, height } = ring.getBoundingClientRect();
  return [scene, [x + width / 2, y + height / 2]];
}"""
# The terms on show, and the figures that stand alone with no term round them.
_SURVEY = r"""async () => {
  const { TERMS, selectorOf, termAt } = await import("./web/play/help/terms.js");
  const prose = ".print, .marks, .coach, .dispatches, .dialog-body > p, .briefing, h2, footer," +
    " .eyebrow, .event, .outcome, .odds .aside, .controls > .aside, .lit, .slip";
  const bare = [...document.querySelectorAll("body *")].filter((element) =>
    [...element.childNodes].some((node) => node.nodeType === 3 && /\d/.test(node.data)) &&
    !element.closest(prose) && !termAt(element));
  const shown = Object.keys(TERMS).filter((term) => document.querySelector(selectorOf(term)));
  return [shown, bare.map((element) => element.outerHTML)];
}"""
# What the tutorial's path shows.
SHOWN = """
turn chit chit_search chit_fleet chit_carrier chit_base cap staff end undo hex dummy spare unknown
contact fleet base wreck surprise dash speed damage condition ship orders priority unit ready
strike landing unserviced search launches odds die approach interception air_combat flak sky
attack surface volley encounter estimate afloat column information score
objective station fighting_ship load margin return ledger
"""


def test_a_newcomer_taps_what_is_ringed_on_a_phone_and_goes_on_to_a_real_battle(arrive, server):
    player = arrive(server.url, viewport=PHONE, has_touch=True)
    page, terms, unexplained, scene, last = player.page, set(), set(), None, (0, 0)
    player.context.add_init_script("localStorage['kubosen.warnings'] = 'on'")
    page.goto(server.url)
    page.locator(".tutorial-offer [data-key=tutorial]").tap()
    scenes = []
    for taps in range(70):
        if taps == 12:
            page.wait_for_function(_NEXT, arg=scene, polling=50)
            page.reload()
            scene = None
        scene, wanted = page.wait_for_function(_NEXT, arg=scene, polling=50).json_value()
        scenes.append(scene)
        shown, bare = page.evaluate(_SURVEY)
        terms |= set(shown)
        unexplained |= set(bare)
        if wanted == "end":
            break
        if wanted == "go on":
            page.locator("dialog[open] footer .primary").tap()
            last = None
        else:
            if last is None or dist(last, wanted) < 20:
                page.wait_for_timeout(DOUBLE_TAP)  # or it would rightly be taken for an echo
            page.touchscreen.tap(*wanted)
            last = wanted
    assert page.locator(".skills .done").count() == page.locator(".skills li").count() == 9
    assert {"ask false", "ask true", "score false"} <= {" ".join(s.split()[-2:]) for s in scenes}
    assert unexplained == set()
    assert set(SHOWN.split()) - terms == set()
    player.press("Fight: Eastern Solomons")
    expect(page.locator("dialog.briefing h2")).to_have_text("Eastern Solomons", timeout=PATIENCE)
    # Scripted dice are not sealed, so only the real battle has a fingerprint.
    assert "fingerprint" in set(page.evaluate(_SURVEY)[0]) - terms
    page.goto(server.url)
    expect(page.locator(".tutorial-again [data-key=tutorial]")).to_be_visible(timeout=PATIENCE)


def seated(player, server, step, rules=None):
    us = [fleet("1015", ship("Wasp CV", F4F=18)), fleet("1015", "Astoria CA")]
    sea = position([fleet("1010", "Kaga CV"), dummy("1011")], us, rules=rules)
    return server.seat(sea.until(US, step).umpire, "us", "random")


def test_a_term_explains_itself_with_this_games_numbers_and_opens_its_rule(player, server):
    client, page = seated(player, server, "cap", {"movement.hexes.D": 2}), player.page
    player.sit(client)
    slip = page.locator(".explanation")
    page.locator(".ship .speed").first.hover()
    expect(slip).to_contain_text("A 2, B 2, C 2, D 2, E 0", timeout=PATIENCE)
    slip.get_by_role("button").click()
    expect(page.locator("#rule-6-1.cited")).to_be_in_viewport(timeout=PATIENCE)
    page.keyboard.press("Escape")

    page.locator("[data-key=accept]").focus()
    page.keyboard.press("Tab")
    expect(slip).to_contain_text("Finish with the orders", timeout=PATIENCE)
    page.keyboard.press("r")
    expect(page.locator("#rule-12-1.cited")).to_be_in_viewport(timeout=PATIENCE)
    page.keyboard.press("Escape")

    page.locator(".ship .name").first.click()
    expect(slip).to_contain_text("CV, carrier: hull 9", timeout=PATIENCE)
    version = client.view()["version"]
    player.press("Explain things")
    page.locator(".controls .unit").first.click()
    expect(slip).to_contain_text("Air unit", timeout=PATIENCE)
    page.keyboard.press("e")
    slip.locator("p").click()
    page.locator(".controls .row > button").last.click()

    player.press("Menu")
    player.press("Glossary")
    assert "{" not in page.locator(".glossary").inner_text()
    assert client.view()["version"] == version


def test_warnings_ask_first_spare_the_staffs_plan_and_can_be_switched_off(player, server):
    client, page = seated(player, server, "reorganise"), player.page
    player.context.add_init_script("localStorage['kubosen.warnings'] = 'on'")
    player.sit(client)
    warning = page.locator(".warning")
    player.click('.card [data-key="us #F2"]')
    player.click("[data-key=reorganise]")
    player.click('[data-key="merge F2 F1"]')
    expect(warning).to_contain_text("Wasp cannot move in this turn", timeout=PATIENCE)
    player.press("Go back")
    player.press("Done")
    assert not client.view()["can_undo"]

    asked = []
    page.on("request", lambda sent: sent.url.endswith("/warnings") and asked.append(sent))
    player.settled()
    page.keyboard.press("a")
    page.wait_for_selector("[data-state=orders] h2[data-step=cap]")
    assert asked == []
    page.keyboard.press("e")
    expect(warning).to_contain_text("There is no CAP over Wasp", timeout=PATIENCE)
    page.get_by_label("Warn me").uncheck()
    player.press("Go back")
    with page.expect_request("**/actions"):
        page.keyboard.press("e")
    assert len(asked) == 1
