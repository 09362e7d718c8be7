"""What can be told at a glance: stacks, old sightings, reach, names, and the pace of events."""

from itertools import combinations, groupby

import pytest
from playwright.sync_api import expect

from kubosen.model.terms import US
from tests.support.brawl import first
from tests.support.positions import dummy, fleet, position, ship

pytestmark = pytest.mark.browser

# Notes each pause in the playback with its caption, and cuts it short.
_STOPWATCH = """
  localStorage["kubosen.pace"] = "normal";
  window.pauses = [];
  const wait = window.setTimeout;
  window.setTimeout = (then, ms, ...rest) => {
    if (!new Error().stack.includes("#pause")) return wait(then, ms, ...rest);
    const slip = document.querySelector(".stage-card .slip");
    pauses.push([slip.querySelector(".chit") ? "chit" : slip.textContent, ms]);
    return wait(then, 0);
  };
"""
# Stops the playback at its first pause.
_FROZEN = """
  localStorage["kubosen.pace"] = "normal";
  const wait = window.setTimeout;
  window.setTimeout = (...given) => (new Error().stack.includes("#pause") ? 0 : wait(...given));
"""


def test_neighbouring_stacks_do_not_cover_each_other(player, server):
    japan = [fleet("1010", "Kaga CV"), *map(dummy, ["1010", "1010", "1011", "1011", "1110"])]
    sea = position(japan, [fleet("1030", ship("Wasp CV", F4F=18))])
    player.sit(server.seat(umpire := sea.until(US, "cap").umpire, "us", "random"))
    stacks = {}
    for marker in umpire.view(US).enemy.markers:
        box = player.page.locator(f'.plot [data-key="japan {marker.label}"] .face').bounding_box()
        stacks.setdefault(marker.hex, []).append(box)
    assert sorted(map(len, stacks.values())) == [1, 2, 3]
    for one, another in combinations(stacks.values(), 2):
        for a, b in ((a, b) for a in one for b in another):
            assert any(
                a[axis] + a[span] <= b[axis] or b[axis] + b[span] <= a[axis]
                for axis, span in (("x", "width"), ("y", "height"))
            )


def test_playback_begins_where_the_player_left_off_with_his_own_counters(player, server):
    game = first(lambda umpire: umpire.turn == 2)
    then, seen = game.view(US), game.log_length(US)
    client = server.seat_both(first(lambda umpire: umpire.turn == 3))[1]
    client.post("/api/seen", log_length=seen - 1)
    player.context.add_init_script(_FROZEN)
    player.open(client)
    player.page.locator(".slip.turn").wait_for()
    expect(player.page.locator(".slip.turn")).to_contain_text("Turn 2")
    keys = player.page.locator(".plot .counter").evaluate_all("all => all.map(c => c.dataset.key)")
    assert len(keys) == len(then.own.markers) + len(then.enemy.markers)
    assert set(keys) >= {f"japan {marker.label}" for marker in then.enemy.markers}
    assert set(keys) >= {f"us #{fleet.id}" for fleet in then.own.fleets()}


def test_a_picked_enemy_shows_the_range_of_a_strike(player, server):
    sea = position([fleet("1010", "Kaga CV")], [fleet("1015", ship("Wasp CV", F4F=18))])
    client = server.seat(umpire := sea.until(US, "cap").umpire, "us", "random")
    player.sit(client)
    player.piece(f"japan {umpire.view(US).enemy.markers[0].label}")
    expect(player.page.locator(".tag.range").first).to_have_text("Strike range, 5 hexes")


def test_the_log_calls_the_readers_own_fleet_by_name(player, server):
    def just_found(umpire):
        last = umpire.log(US)[-1:]
        return any(type(event).__name__ == "Contacted" and event.side == US for event in last)

    client = server.seat_both(first(just_found))[1]
    label = client.log()[-1]["label"]
    markers = client.view()["view"]["markers"]
    found = next(m["id"] for m in markers if (m["side"], m["label"]) == ("us", label))
    name = client.get("/api/briefing").json()["markers"]["us"][found]["name"]
    player.sit(client)
    player.click("#tab-log")
    line = player.page.locator(".log > li").first.locator(".contacted.us").last
    expect(line).to_contain_text(f"The enemy has found {name}")


def test_the_enemys_steps_are_shown_at_one_pace_however_much_he_did(player, server):
    umpire = first(lambda umpire: umpire.table.state.turn == 3 and umpire.to_move == "us")
    client = server.seat_both(umpire)[1]
    player.context.add_init_script(_STOPWATCH)
    player.open(client)
    while player.settled() == "dialog":
        player.press("Continue")
    pauses, log = player.page.evaluate("pauses"), client.log()

    draws = [ms for caption, ms in pauses if caption == "chit"]
    assert len(draws) == sum(event["kind"] == "chit_drawn" for event in log)
    runs = groupby(log, lambda event: (event["kind"], event["side"]))
    sailings = [len(list(moves)) for key, moves in runs if key == ("moved", "japan")]
    moves = [ms for caption, ms in pauses if caption == "Japanese markers move."]
    assert len(moves) == len(sailings) and len(set(sailings)) > 1
    assert len(set(draws)) == len(set(moves)) == 1


def test_a_move_is_chosen_with_a_sighted_carriers_reach_in_view(player, server):
    def carrier_in_sight(umpire):
        view = umpire.view(US)
        sailing = view.step == "fleet" and any(action.verb == "move" for action in view.actions)
        return sailing and any("CV" in marker.seen for marker in view.enemy.markers)

    umpire = first(carrier_in_sight)
    player.sit(server.seat_both(umpire)[1])
    expect(player.page.locator(".zone")).to_have_count(0)
    mover = next(action.piece for action in umpire.view(US).actions if action.verb == "move")
    player.click(f'.card [data-key="us #{mover}"]')
    expect(player.page.locator(".zone.japan")).to_be_visible()
