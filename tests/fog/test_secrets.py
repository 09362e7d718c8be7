"""Chapter 12 where twins cannot go: in combat, at the game's end, and for the dice key."""

import base64
import json
import re
from random import Random

import pytest

from kubosen.fog.audience import OWNER_ONLY, PUBLIC
from kubosen.model import events
from kubosen.model.terms import ENEMY, JAPAN, SIDES, US
from kubosen.rules.dice import Dice
from tests.support.brawl import finished
from tests.support.cases import SCENARIOS, Case
from tests.support.observers import OBSERVERS
from tests.support.positions import dummy, fleet, position, ship
from tests.support.twins import Leak, Trial, compare, moments, observe
from tests.support.twins_served import compare_served, two_servers


def test_12_every_kind_of_event_has_one_audience():
    kinds = {k for k in vars(events).values() if isinstance(k, type) and k.__base__ is events.Event}
    assert kinds == PUBLIC ^ OWNER_ONLY


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("side", SIDES)
def test_12_the_log_names_no_enemy_marker_air_unit_or_ship_until_she_sinks(scenario, side):
    umpire, foe = finished(scenario), ENEMY[side]
    battle = umpire.battle
    cards = (*battle.ships.values(), *battle.units.values())
    private = {card.id for card in cards if card.side is foe}
    for event in umpire.log(side):
        words = set(re.findall(r'"([^"]*)"', json.dumps(event.to_dict())))
        if not isinstance(event, events.Sunk):
            assert not words & private, event
        if event.side is not side:
            assert not words & {*battle.markers[foe], *battle.spares[foe]}, event


def raided(before=lambda sea: sea, **dice):
    """What Japan knows after one bomb hits Wasp."""
    japan = [fleet("1010", ship("Shokaku CV", D3A=9))]
    us = [fleet("1012", ship("Wasp CV", F4F=9, SBD=9))]
    sea = before(position(japan, us, rules={"ships.CV.hull": 30}))
    sea.dice(approach=1, flak=6, attack=[1, 6, 6], **dice)
    sea.until("japan", "carrier").play("strike shokaku.d3a.1 @F1").end_turn()
    assert sea.us.ships["wasp"].damage
    return sea.view("japan").to_dict(), sea.events(told="japan")


def test_12_what_a_hit_does_aboard_is_the_owners_secret():
    assert raided(fire=1, deck=1, critical=1, reopen=6) == raided(fire=6, deck=6, critical=6)


def test_12_cap_that_fails_to_intercept_is_not_seen():
    def on_cap(sea):
        return sea.until("us", "cap").play("cap wasp.f4f.1")

    assert raided(on_cap, intercept=6, interception=6) == raided()


def test_12_the_enemy_does_not_see_units_that_failed_to_find_him():
    def told(*units):
        sea = position([fleet("1010", ship("Shokaku CV", D3A=9, B5N=9))], [dummy("1012")])
        sea.dice(approach=[1, 6]).until("japan", "carrier")
        return sea.play(*(f"strike shokaku.{u}.1 @D1" for u in units)).end_turn().events(told="us")

    assert told("d3a") == told("d3a", "b5n")


def test_12_when_the_game_ends_everything_is_shown_to_both():
    sea = position([fleet("1010", "Tone CA")], [fleet("1020", "Wasp CV"), dummy("1021")])
    sea.change("us", "wasp", damage=2)
    assert sea.view("japan").revealed is sea.umpire.key is None
    sea.umpire.resign(US)
    seen = sea.view("japan").to_dict()
    assert [m["ships"] for m in seen["markers"]] == [["tone"], ["wasp"], []]
    assert seen["revealed"]["ships"]["wasp"]["damage"] == 2
    assert bytes.fromhex(sea.umpire.key) == sea.table.dice.key


class Impostor(Dice):
    """Another key that shows the first one's fingerprint."""

    fingerprint = ""


def with_another_key(umpire):
    twin = umpire.clone()
    twin.table.dice = Impostor(b"another key")
    twin.table.dice.fingerprint = umpire.fingerprint
    return twin


def key_trials(count):
    for umpire in moments(Case("eastern-solomons", "brawl", 3), count, Random(0)):
        for side in SIDES:
            yield Trial(side, (umpire, with_another_key(umpire)), [([], [])])


def test_12_nothing_shown_before_the_end_depends_on_the_key_but_past_rolls_and_its_hash():
    for trial in key_trials(14):
        compare(trial)
    with two_servers() as servers:
        for trial in key_trials(1):
            compare_served(trial, servers)


def test_12_showing_the_next_roll_is_caught(monkeypatch):
    def next_roll(umpire, side, rng):
        return umpire.clone().table.cup(JAPAN, "initiative", "next").roll(faces=1000)

    monkeypatch.setitem(OBSERVERS, "preview", next_roll)
    with pytest.raises(Leak, match="preview"):
        compare(next(key_trials(1)))


def test_12_the_key_is_not_spelled_out_in_any_form():
    for umpire in moments(Case("santa-cruz", "brawl", 4), 7, Random(0)):
        key = umpire.table.dice.key
        forms = key[:8], key[:8].hex().encode(), base64.b64encode(key[:9])
        for side in SIDES:
            shown = b"".join(observe(umpire, side).values())
            assert umpire.fingerprint.encode() in shown
            assert not any(form in shown for form in forms)
