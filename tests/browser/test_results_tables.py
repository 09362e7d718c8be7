"""A raid that tables settled, as its report shows it."""

import pytest
from playwright.sync_api import expect

from kubosen.model.terms import US
from tests.browser.player import PHONE
from tests.support.combat import TABLES, carrier, facing, raid
from tests.support.positions import fleet, ship

pytestmark = pytest.mark.browser


def raided():
    wasp = fleet("1012", ship("Wasp CV", F4F=18, SBD=9), "Portland CA")
    cap = ["wasp.f4f.1", "wasp.f4f.2"]
    sea = facing([carrier(A6M=9, D3A=18, B5N=9)], [wasp], cap=cap, rules=TABLES)
    raid(sea.contacted(US, "F1").dice(defence=6, attack=3, damage=1))
    return sea.until(US, "base")


def test_a_report_shows_each_column_that_was_read(arrive, server):
    player = arrive(server.url, viewport=PHONE)
    player.open(server.seat(raided().umpire, "us", "random"))
    report = player.page.locator("dialog.report")
    bombs = report.locator(".stage-attack .lookup").first
    expect(bombs).to_contain_text("Strength 24: table D, column 20–25", timeout=60_000)
    expect(bombs.locator(".results > *")).to_have_text(["6", "5", "4", "3", "2", "1"])
    expect(bombs.locator(".read")).to_have_text("4")
    expect(report.locator(".stage-interception .read")).to_have_text("2")
    expect(report.locator(".outcome")).to_contain_text("4 bombs on Wasp")
