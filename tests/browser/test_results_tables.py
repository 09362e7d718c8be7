"""Fights that tables settle, as their odds and reports show them."""

import pytest
from playwright.sync_api import expect

from kubosen.model.terms import US
from tests.browser.player import PHONE
from tests.support.combat import TABLES, carrier, facing, fought, melee, raid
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


def test_a_surface_battle_has_a_column_for_each_side_and_weapon(arrive, server):
    japan, us = ["Hiei BB", "Aoba CA", "Yudachi DD"], ["Portland CA", "Helena CL", "Laffey DD"]
    sea = melee(japan, us, night=True, rules=TABLES)
    fought(sea.dice(gunnery=3, damage=1))
    player = arrive(server.url)
    player.open(server.seat(sea.until(US, "base").umpire, "us", "random"))
    first = player.page.locator("dialog.report .stage-round").first
    # Japan's heavy guns, light guns and torpedoes, and the US's light guns and torpedoes.
    expect(first.locator(".lookup")).to_have_count(5, timeout=60_000)
    expect(first.locator(".lookup").first).to_contain_text("Strength 8: table C, column 8–10")
