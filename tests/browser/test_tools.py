"""The ruler and the pencil."""

import pytest
from playwright.sync_api import expect

from kubosen.model.terms import JAPAN, US
from tests.browser.player import PHONE, SMALL
from tests.support.positions import dummy, fleet, position

pytestmark = pytest.mark.browser

KAGA = '.counter[data-key="japan #F1"]'
ENEMY = '.counter[data-key^="us"]'
_FOLLOWED = """async ([note, log]) =>
  (await import("./web/play/table/notes.js")).followed(note, log, "us").labels"""


def middle(page, selector):
    box = page.locator(f"{selector} .face").first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def write(page, point, text):
    page.keyboard.press("m")
    page.mouse.click(*point)
    page.locator(".note-field input").first.fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".note-slip", has_text=text).first).to_be_visible()


def test_the_ruler_by_mouse_keys_and_finger_gives_no_order(arrive, server):
    sea = position([fleet("1010", "Kaga CV")], [fleet("1313", "Wasp CV")])
    client = server.seat(sea.until(JAPAN, "fleet").umpire, "japan", "random")
    player = arrive(server.url, viewport=PHONE, has_touch=True).spare_the_painter()
    player.sit(client)
    page, version = player.page, client.view()["version"]
    reading, hint = page.locator(".tag.measured"), page.locator(".tool-hint")

    page.get_by_role("button", name="Measure a range").tap()
    for end in (KAGA, ENEMY):
        page.touchscreen.tap(*middle(page, end))
    expect(hint).to_have_text("1010 to 1313: 4 hexes, 160 miles")
    page.get_by_role("button", name="Measure a range").tap()
    expect(reading).to_have_count(0)

    # With a fleet picked, the keys start from it, and its lit hexes lie under the ruler.
    player.click(KAGA)
    expect(page.locator(".lit").first).to_be_visible()
    for key in ("r", "Enter", "ArrowDown", "ArrowDown", "ArrowRight", "Enter", "ArrowUp"):
        page.keyboard.press(key)
    expect(hint).to_have_text("1010 to 1112: 2 hexes, 80 miles")
    page.mouse.dblclick(*middle(page, KAGA))
    page.locator('[data-key="hex 1011"]').hover()
    expect(reading).to_have_text("1 hex, 40 miles")
    page.locator('[data-key="hex 1011"]').click()
    page.keyboard.press("Escape")
    expect(reading).to_have_count(0)
    expect(page.locator(f"{KAGA}.picked")).to_have_count(1)
    assert client.view()["version"] == version


def test_notes_follow_their_markers_and_outlast_a_reload(arrive, server):
    sea = position([fleet("1010", "Kaga CV")], [fleet("1314", "Wasp CV"), dummy("1315")])
    japan, us = server.seat_both(sea.until(JAPAN, "fleet").umpire)
    player = arrive(server.url, viewport=SMALL).spare_the_painter()
    player.sit(japan)
    page, label, sent = player.page, sea.label(US, "F1"), []
    page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    write(page, middle(page, KAGA), "<b>Keep north")
    write(page, middle(page, f'.counter[data-key="us {label}"]'), "Wasp?")
    write(page, (60, 300), "Ambush")

    def hex_of(text):
        page.locator(".note-slip", has_text=text).click()
        title = page.locator("dialog h2").inner_text()
        page.keyboard.press("Escape")
        return title.split()[-1]

    def until(client, step):
        while not ((now := client.view())["actions"] and now["view"]["step"] == step):
            (japan if japan.view()["actions"] else us).play("end")

    page.goto(f"{server.url}/#")
    page.reload()
    japan.play("move F1 1011", "end")
    until(us, "fleet")
    us.play("move F1 1315", "end")
    player.sit(japan)
    assert (hex_of("<b>Keep north"), hex_of("Wasp?")) == ("1011", "1315")
    letters = page.locator(".note-slip", has_text="Wasp?").locator("b")
    expect(letters).to_have_text(label)

    # Its label is dealt again with the dummy's, and the note must not say which it got.
    page.goto(f"{server.url}/#")
    until(japan, "fleet")
    player.sit(japan)
    dealt = sorted(m["label"] for m in japan.view()["view"]["markers"] if m["side"] == "us")
    assert sorted(letters.inner_text().split()) == [f"{each}?" for each in dealt]

    page.locator(".note-slip", has_text="Ambush").click()
    page.locator(".note-field input").fill("")
    page.keyboard.press("Enter")
    expect(page.locator(".note-slip")).to_have_count(2)
    assert [each for each in sent if "Wasp?" in each or "Ambush" in each] == []


def test_at_one_screen_the_other_side_sees_no_note_and_no_ruler(arrive, server):
    sea = position([fleet("1010", "Kaga CV", "Tone CA")], [fleet("1313", "Wasp CV", "Juneau CA")])
    player = arrive(server.url, viewport=SMALL).spare_the_painter()
    player.open(server.seat(sea.umpire, "japan", "hotseat"))
    page = player.page

    def pass_to(side):
        # Nobody sails, since a note on a marker that is out of sight is not drawn for anyone.
        while (now := player.settled()) != "orders" or not page.locator(f".table.{side}").count():
            player.answer(now, for_orders="e")

    pass_to("japan")
    write(page, middle(page, ENEMY), "Sink this one")
    for key in ("r", "Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".tag.measured")).to_have_count(1)
    pass_to("us")
    assert "Sink this one" not in page.content()
    expect(page.locator(".ruler")).to_have_count(0)
    pass_to("japan")
    expect(page.locator(".note-slip")).to_contain_text("Sink this one")


def test_a_note_follows_a_label_only_as_far_as_the_log_shows(player):
    player.page.goto(f"{player.url}/#game=unknown")

    def labels(*log, since=0):
        events = [{"side": "us", "hex": [1, 1]} | event for event in log]
        return sorted(player.page.evaluate(_FOLLOWED, [{"label": "A", "since": since}, events]))

    def deal(before, after):
        return {"kind": "regrouped", "before": list(before), "after": list(after)}

    def of(label, kind):
        return {"kind": kind, "label": label}

    assert labels(deal("AB", "ABC")) == ["A", "B", "C"]
    assert labels(deal("AB", "AB"), since=1) == labels(deal("BC", "BC")) == ["A"]
    assert labels(deal("AB", "AB") | {"side": "japan"}) == ["A"]
    assert labels(of("A", "contacted"), deal("ABC", "ABC"), since=1) == ["A"]
    assert labels(of("B", "contacted"), deal("ABC", "ABC")) == ["A", "C"]
    assert labels(of("A", "contacted"), of("A", "contact_lost"), deal("AB", "AB")) == ["A", "B"]
    assert labels(deal("AB", "AB"), of("A", "dummy_removed")) == ["B"]
    assert labels(of("A", "fleet_lost"), deal("B", "AB")) == []
