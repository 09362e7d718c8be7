"""Take the picture for docs/workshop.md: python -m scripts.workshop_picture

Needs Playwright, and Chrome or Chromium on PATH or in $KUBOSEN_BROWSER.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.player import Player, find_browser
from tests.support.server import serving

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "workshop.png"


def main() -> None:
    with TemporaryDirectory() as data, serving(Path(data)) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_browser())
        page = Player(browser, server.url, device_scale_factor=1.25).page
        page.goto(f"{server.url}/#workshop")
        page.locator("button.opener", has_text="Coral Sea").click()
        page.get_by_role("button", name="Striking Force").click()
        page.mouse.move(0, 0)
        page.screenshot(path=PICTURE)
        browser.close()


if __name__ == "__main__":
    main()
