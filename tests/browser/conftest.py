from os import environ

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.hosting import hosting
from tests.browser.player import Player, find_browser

# Without these, each context also starts renderers for toolbars that nobody sees.
UNSEEN = (
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
)
FRUGAL = ["--disable-gpu", f"--disable-features={','.join(UNSEEN)}"]


@pytest.fixture(scope="module")
def browser():
    path = find_browser()
    if not path:
        why = "No Chrome or Chromium is on PATH or in $KUBOSEN_BROWSER."
        (pytest.fail if environ.get("CI") else pytest.skip)(why)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FRUGAL)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("games")) as served:
        yield served


@pytest.fixture
def arrive(browser):
    """Makes players, each in a browser context of his own. A console error fails the test."""
    players = []

    def make(url, **options):
        players.append(Player(browser, url, **options))
        return players[-1]

    yield make
    for player in players:
        player.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def player(arrive, server):
    return arrive(server.url)
