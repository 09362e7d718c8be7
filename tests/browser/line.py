"""Cutting a player's line, and what he then sees."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.player import SMALL

PATIENCE = 60_000


@contextmanager
def forgiving(arrive, url):
    """A player whose failed and refused requests, which the browser reports, are no fault."""
    player = arrive(url, viewport=SMALL).spare_the_painter()
    yield player
    player.context.close()
    player.errors[:] = [error for error in player.errors if "Failed to load resource" not in error]


@contextmanager
def cut(player, routes="**/api/**", method=None):
    def drop(route):
        (route.abort if method in (None, route.request.method) else route.continue_)()

    player.context.route(routes, drop)
    yield
    player.context.unroute(routes)


def waits(player, what):
    expect(player.page.locator(".offline")).to_contain_text(what, timeout=PATIENCE)


def is_mended(player):
    expect(player.page.locator(".offline")).to_be_hidden(timeout=PATIENCE)


def say(player, text):
    player.page.get_by_role("tab", name="Chat").click()
    player.page.get_by_label("Message to your opponent").fill(text)
    player.page.keyboard.press("Enter")
