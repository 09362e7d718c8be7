"""Someone at the page, who counts his clicks and keeps every complaint of the browser's."""

import json
import shutil
from contextlib import suppress
from os import environ
from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeout

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
DESKTOP = {"width": 1440, "height": 900}
SMALL = {"width": 900, "height": 600}  # less to paint, for long games
PHONE = {"width": 390, "height": 800}
NO_LULLS = "reorganise cap search carrier base"  # so that no test races a lull's clock
PLACEHOLDERS = Path(__file__).with_name("placeholders.js")

# What the page is waiting for, once it is waiting for the player.
WAITING = """(also) => {
  if (document.querySelector("dialog.result[open]")) return "result";
  if (document.querySelector("dialog[open]")) return "dialog";
  if (document.querySelector("button.take")) return "cover";
  const state = document.querySelector(".table")?.dataset.state;
  return ["orders", "handover", "over", also].includes(state) && state;
}"""


def find_browser():
    return environ.get("KUBOSEN_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)


class Player:
    def __init__(self, browser, url, viewport=DESKTOP, **options):
        self.url, self.clicks, self.errors = url, 0, []
        self.finished = False
        self.context = browser.new_context(viewport=viewport, reduced_motion="reduce", **options)
        self.context.set_default_timeout(60_000)
        self.context.add_init_script("localStorage['kubosen.pace'] ??= 'instant'")
        self.context.add_init_script("localStorage['kubosen.warnings'] ??= 'off'")
        self.context.add_init_script(f"localStorage['kubosen.stops'] ??= '{NO_LULLS}'")
        self.context.add_init_script(path=PLACEHOLDERS)
        self.page = self.new_tab()

    def spare_the_painter(self):
        """Leave out the printed sea, which takes no clicks and is most of the cost of a frame."""
        self.context.add_init_script("""{
          const sheet = new CSSStyleSheet();
          sheet.replaceSync(".print, .glass::after { display: none } dialog { box-shadow: none }");
          document.adoptedStyleSheets = [sheet];
        }""")
        return self

    def new_tab(self):
        page = self.context.new_page()
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        return page

    def sit(self, client):
        """Open a prepared game with its log already seen."""
        client.post("/api/seen", log_length=client.view()["log_length"])
        self.open(client)
        return self.settled("waiting")

    def open(self, client, screen="game"):
        seats = json.dumps(json.dumps({client.id: client.seat}))
        self.context.add_init_script(f"localStorage['kubosen.seats'] = {seats}")
        self.page.goto(f"{self.url}/#{screen}={client.id}")

    def begin(self, side="US", opponent="Captain"):
        self.page.goto(self.url)
        self.page.get_by_role("radio", name=side, exact=True).click()
        self.page.get_by_role("radio", name=opponent).click()
        self.press("Take command")
        self.clicks += 2

    def settled(self, also=None):
        return self.page.wait_for_function(WAITING, arg=also, polling=20).json_value()

    def caught_up(self, client):
        """Wait for what was done in his seat behind the page's back."""
        self.page.wait_for_selector(f'.table[data-version="{client.view()["version"]}"]')
        return self.settled()

    def click(self, selector):
        self.clicks += 1
        self.page.locator(selector).last.click()

    def press(self, name):
        self.clicks += 1
        self.page.get_by_role("button", name=name).last.click()

    def press_and_confirm(self, name):
        """The dialog's button has the same name, and may come a moment after the press."""
        self.press(name)
        self.clicks += 1
        self.page.get_by_role("dialog").get_by_role("button", name=name).click()

    def piece(self, key):
        """Click a counter, base or lit hex with the mouse. A stack fans out under it first."""
        piece = self.page.locator(f'.plot [data-key="{key}"]')
        box = piece.bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.clicks += 1
        piece.click()

    def follow_the_staff(self, also=None):
        """One key for whatever the page is waiting for. Returns what that was."""
        return self.answer(self.settled(also))

    def answer(self, waiting, for_orders="a"):
        if waiting == "cover":
            # The cover may already be lifting for the last click.
            with suppress(PlaywrightTimeout):
                self.page.locator("button.take").last.click(timeout=2000)
                self.clicks += 1
        elif waiting in ("orders", "handover", "dialog"):
            self.clicks += 1
            self.page.keyboard.press({"orders": for_orders, "handover": "a"}.get(waiting, "Enter"))
        self.finished = waiting in ("result", "over")
        return waiting

    def play_to_the_end(self):
        while not self.finished:
            self.follow_the_staff()
            assert self.clicks < 1000, "The game is not getting anywhere."
