"""A designer who has never seen TOML, at the editor."""

import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kubosen.files.battles import battle_from_bytes, scenario_path

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)
ESCORTS = "".join(f"\n\tEscort {n}\tDD\t30" for n in range(16))


class Designer:
    def __init__(self, player):
        self.page = player.spare_the_painter().page
        self.page.goto(f"{player.url}/#workshop")

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def at(self, key):
        return self.page.locator(f'.tab-sheet [data-key="{key}"]')

    def settled(self):
        self.page.wait_for_selector('.workshop[data-state="ready"]')

    def text(self):
        self.press("Send")
        with self.page.expect_download() as coming:
            self.press("Download the battle")
        return Path(coming.value.path()).read_text("utf-8")


def test_a_battle_is_made_from_nothing_and_played(player):
    designer = Designer(player)
    page = designer.page
    designer.press("Wake")
    designer.press("Make the chart")
    designer.press("Show me")
    designer.press("+ Fleet")
    page.keyboard.insert_text("hiryu")
    page.keyboard.press("Enter")
    designer.press("Done")
    designer.tab("US")
    designer.press("Paste a list")
    page.keyboard.insert_text(
        "Fleet\tShip\tType\tKnots\n<b>TF 14</b>\tEssex\t\t\n\tNobody\t\t" + ESCORTS
    )
    expect(page.locator("dialog")).to_contain_text('Line 3: "Nobody" is not in')
    designer.press("Add 17 ships")
    expect(designer.at("us.fleets.0")).to_contain_text("<b>TF 14</b>")

    # A base is placed by the keys, and then by its position.
    designer.press("+ Base")
    page.keyboard.press("Enter")
    designer.at("us.bases.0.hex").fill("19.3N 166.6E")
    designer.tab("Japan")
    designer.press("+ Objective")
    designer.press("Close a runway")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator(".card.open .finding")).to_contain_text("The enemy has no airfield")
    designer.press("Play it as US")
    expect(page.locator(".notice")).to_contain_text("Mend")
    designer.at("japan.objectives.0.hex").fill("19.3N 166.6E")

    battle = battle_from_bytes(designer.text().encode(), None, {})
    assert (battle.scenario.name, [*battle.ships][:2]) == ("Wake", ["hiryu", "essex"])
    assert [len(fleet.ships) for fleet in battle.scenario.us.fleets] == [16, 1]
    assert battle.scenario.japan.objectives[0].hex == battle.scenario.us.bases[0].hex
    designer.press("Play it as US")
    expect(page.locator("dialog")).to_contain_text("Wake")
    page.go_back()
    designer.press("Send")
    designer.press("Put it on the start screen")
    expect(page.locator(".battles input:checked + span b")).to_have_text("Wake")
    expect(page.locator('link[href*="workshop"]')).to_have_count(0)


def fake_lab(player):
    """A run that stays at 40% until it is stopped."""
    run = {"id": "r", "state": "running", "progress": 0.4, "games": 9, "doing": "Playing."}
    run |= {"findings": [], "par": None, "tables": [], "report": False}

    def answer(route):
        if route.request.method == "DELETE":
            run["findings"] = [{"level": "fault", "code": "x", "text": "The convoy always lands."}]
            run.update(state="stopped", report=True)
            run["par"] = {"value": 17, "low": 12, "high": 20, "current": 0}
        route.fulfill(json=run)

    player.context.route("**/api/labs{,/r}", answer)


def test_changes_and_a_run_of_the_lab_outlast_a_cut_line_and_a_reload(player):
    fake_lab(player)
    designer = Designer(player)
    page, original = designer.page, scenario_path("coral-sea").read_text("utf-8")
    designer.press("Coral Sea")
    designer.press("Balance")
    expect(page.locator("progress")).to_be_visible()

    box = page.evaluate(
        "document.querySelector('.handle.counter.japan').getBoundingClientRect().toJSON()"
    )
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 20, box["y"] - 60, steps=3)
    page.mouse.up()
    expect(page.locator(".tag", has_text="Strike, 5 hexes")).to_be_visible()
    expect(designer.at("japan.zones.0.centre")).to_have_value("2619")
    designer.settled()

    # On its way, the zone's name is that of the other.
    page.route("**/workshop/draft", lambda route: route.abort())
    designer.at("japan.zones.0.id").fill("invasion")
    designer.at("japan.zones.0.id").fill("invasion cover")
    expect(page.locator(".prompt")).to_contain_text("Your changes are kept")
    page.reload()
    page.unroute("**/workshop/draft")
    designer.settled()
    player.errors[:] = [error for error in player.errors if "ERR_FAILED" not in error]
    designer.tab("Rules")
    page.get_by_label("Find a rule").fill("range of a strike")
    designer.at("rules.strikes.range").fill("6")

    changed = tomllib.loads(designer.text())
    assert [fleet["zone"] for fleet in changed["japan"]["fleets"][1:3]] == [
        "invasion cover",
        "invasion",
    ]
    assert (changed["japan"]["zones"][0]["centre"], changed["rules"]) == (
        "2619",
        {"strikes": {"range": 6}},
    )
    for _ in range(2):
        page.keyboard.press("Control+z")
    assert designer.text() == original.replace('centre = "2621"', 'centre = "2619"')
    page.keyboard.press("Control+z")
    assert designer.text() == original

    # The run was begun before the reload.
    expect(page.get_by_role("tab", name="Lab")).to_contain_text("40%")
    designer.tab("Lab")
    designer.press("Stop")
    expect(page.locator(".verdicts")).to_contain_text("The convoy always lands.")
    expect(page.get_by_role("link", name="report")).to_have_attribute("href", "api/labs/r/report")
    designer.press("Use this par")
    expect(page.locator(".lab")).to_contain_text("The battle has changed since this run.")
    assert tomllib.loads(designer.text())["victory"]["par"] == 17


def test_the_advanced_game_is_set_up_from_the_forms_on_a_phone(player):
    fake_lab(player)
    designer = Designer(player)
    page = designer.page
    page.set_viewport_size({"width": 390, "height": 800})
    designer.press("Savo Island")
    designer.tab("Japan")
    expect(page.get_by_role("button", name="日本語")).to_be_visible()
    designer.at("japan.submarines").fill("-1")
    designer.at("japan.submarines").blur()
    expect(page.locator(".notice")).to_contain_text("can be from 0 to")
    expect(page.locator(".notice")).to_contain_text("so -1 was changed to 0")
    expect(designer.at("japan.submarines")).to_have_value("0")
    designer.at("japan.submarines").fill("4")
    designer.press("Switch it on")
    designer.tab("Rules")
    page.get_by_label("Find a rule").fill("squalls on the map")
    designer.press("Switch it on")
    designer.tab("Lab")
    page.get_by_label("Balance it under").select_option("advanced")
    with page.expect_request("**/api/labs") as asked:
        designer.press("A quick look")
    assert asked.value.post_data_json["rules"] == "advanced"
    designer.press("Stop")
    designer.press("Use this par")
    designer.tab("Battle")
    page.get_by_text("Par under other rules").click()
    page.get_by_label("First edition").fill("")
    page.get_by_label("Quick combat").fill("3")

    made = tomllib.loads(designer.text())
    assert made["victory"]["par_under"] == {"advanced": 17, "quick": 3}
    assert made["rules"]["options"] == {"submarines": True, "weather": True}
    assert made["japan"]["submarines"] == 4
