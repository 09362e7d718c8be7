"""A short game in Firefox, driven by Marionette: Playwright drives only a Firefox of its own."""

import shutil
import socket
from os import environ

import pytest

from kubosen.model.actions import END
from tests.browser.player import PLACEHOLDERS, WAITING
from tests.browser.positions import new_game

driver = pytest.importorskip("marionette_driver", reason="It is installed on Linux only.")
pytestmark = pytest.mark.browser

PATIENCE = 120
# Marionette turns off updates, telemetry and the like. With no names either, only loopback is left.
OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
FRUGAL = {"dom.ipc.processPrelaunch.enabled": False, "ui.prefersReducedMotion": 1}
KEEP_ERRORS = """
  window.errors = [];
  console.error = (text) => errors.push(String(text));
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""


@pytest.fixture
def firefox(tmp_path, monkeypatch):
    path = environ.get("KUBOSEN_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        why = "No Firefox is on PATH or in $KUBOSEN_FIREFOX."
        (pytest.fail if environ.get("CI") else pytest.skip)(why)
    monkeypatch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")  # or it ignores that server above
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    firefox = driver.marionette.Marionette(
        port=port,
        bin=path,
        headless=True,
        prefs=OFFLINE | FRUGAL,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "firefox.log"),
    )
    try:
        firefox.start_session()
        firefox.timeout.implicit = PATIENCE
        yield firefox
    finally:
        firefox.cleanup()


def test_the_last_turn_of_a_game_between_firefox_and_another_seat(firefox, server):
    def run(script):
        return firefox.execute_script(script, sandbox=None)

    def waiting_for():
        until = driver.Wait(firefox, PATIENCE, interval=0.05).until
        return until(lambda _: run(f"return ({WAITING})('waiting')"))

    def click(selector):
        firefox.find_elements("css selector", selector)[-1].click()

    umpire = new_game("savo-island")
    while umpire.turn < umpire.battle.scenario.turns:
        umpire.play(END)
    japan, us = server.seat_both(umpire)
    us.post("/api/seen", log_length=us.view()["log_length"])
    firefox.set_window_rect(width=1000, height=700)
    firefox.navigate(server.url)
    firefox.find_element("css selector", ".start")
    run(KEEP_ERRORS + PLACEHOLDERS.read_text(encoding="utf-8"))
    run(f"""
      localStorage["kubosen.pace"] = "instant";
      localStorage["kubosen.seats"] = JSON.stringify({{ "{us.id}": "{us.seat}" }});
      location.hash = "game={us.id}";
    """)

    accepted = 0
    while (waiting := waiting_for()) != "result":
        if waiting == "orders":
            click("button.accept")
            accepted += 1
        elif waiting == "dialog":
            click("dialog[open] footer button")
        elif japan.view()["actions"]:
            japan.play("end")  # which the page can only hear of through its stream
        assert accepted < 20
    assert accepted and us.view()["over"]
    assert firefox.find_element("css selector", ".verdict strong").text
    assert run("return errors") == []
