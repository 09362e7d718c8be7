"""Every screen: axe finds nothing serious, nothing is off the side, and it is in one language."""

import re
from os import environ
from pathlib import Path

import pytest

from tests.browser.hosting import hosting
from tests.browser.player import DESKTOP, PHONE
from tests.browser.screens import LEGS, Walk
from tests.support.post import mail_server, webhook_receiver

pytestmark = pytest.mark.browser

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SCREENS = 45
# Japanese on a phone is the hardest to fit. Each other walk costs as much again.
WALKS = [("ja", PHONE)]
if environ.get("KUBOSEN_EVERY_WALK"):
    WALKS += [("ja", DESKTOP), ("en", PHONE), ("en", DESKTOP)]
# Under a modal dialog the page is inert. The printed chart is a picture, and slow to read.
_INSPECT = """async () => {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.documentElement;
  const grave = axe._audit.rules.filter(
    ({ enabled, impact, tags }) =>
      enabled && !tags.includes("experimental") && ["serious", "critical"].includes(impact));
  const runOnly = grave.map(({ id }) => id);
  const { violations } = await axe.run(
    { include: [top], exclude: [".print", ".log > :nth-child(n + 7)"] },
    { runOnly, preload: false, resultTypes: ["violations"], selectors: false },
  );
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  const shadow = top.querySelector(".report-sheet:not([hidden])")?.shadowRoot;
  const all = [...top.querySelectorAll("*"), ...(shadow?.querySelectorAll("*") ?? [])];
  const width = document.documentElement.clientWidth;
  let words = document.title;
  for (const each of all) {
    if (each.closest("head, script, noscript, code, [lang=en]")) continue;
    const own = [...each.childNodes].filter((node) => node.nodeType === 3).map((n) => n.data);
    words += ` ${own.join(" ")} ${each.ariaLabel ?? ""} ${each.getAttribute("title") ?? ""}`;
    const free = "svg, .rulebook table, .unseen, .track, legend, .bar h1"; // scrolled or hidden
    if (!own.join("").trim() || each.closest(free)) continue;
    const { left, right } = each.getBoundingClientRect();
    if (right > left && (left < 0 || right > width + 1)) faults.push(`off the side: ${own}`);
    if (each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1) faults.push(`cut: ${own}`);
  }
  return [faults, words];
}"""
# Keys, commands and addresses.
UNTRANSLATED = {
    "Esc",
    "Enter",
    "Tab",
    "Webhook",
    "HTML",
    "kubosen",
    "serve",
    "verify",
    "host",
    "http",
}


@pytest.fixture(scope="module")
def axe():
    if not AXE.is_file():
        (pytest.fail if environ.get("CI") else pytest.skip)("axe-core is missing. Run: npm ci")
    return AXE.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With notifications allowed, so that their forms show."""
    folder = tmp_path_factory.mktemp("games")
    with (
        mail_server() as inbox,
        webhook_receiver() as hook,
        hosting(folder, notify_mail=inbox.url, notify_webhooks=(hook.url,)) as served,
    ):
        yield served


def inspect(page, axe):
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    return page.evaluate(_INSPECT)


@pytest.mark.parametrize(("language", "viewport"), WALKS)
def test_every_screen(arrive, server, axe, language, viewport):
    player = arrive(server.url, viewport=viewport, locale=language, device_scale_factor=0.5)
    walk, found = Walk(player.spare_the_painter(), server, language), {}
    for name in (name for leg in LEGS for name in leg(walk)):
        found[name], words = inspect(player.page, axe)
        if language == "ja":
            found[name] += sorted(set(re.findall(r"[A-Z]?[a-z]{2,}", words)) - UNTRANSLATED)
        found[name] += re.findall(r"\{\w+\}|undefined|NaN", words)
    assert {name: faults for name, faults in found.items() if faults} == {}
    assert len(found) == SCREENS


def test_planted_faults_are_found(arrive, server, axe):
    page = arrive(server.url, viewport=PHONE, locale="ja").page
    page.goto(f"{server.url}/#game=unknown")
    page.locator("main").evaluate("""(main) => {
      main.append(document.createElement("button"));
      main.querySelector("a").ariaLabel = "Elsewhere";
      main.appendChild(document.createElement("p")).textContent = "Scuttle".repeat(30);
    }""")
    faults, words = inspect(page, axe)
    assert {"button-name", "label-content-name-mismatch", "cut"} <= {
        fault.partition(":")[0] for fault in faults
    }
    assert "Scuttle" in words
