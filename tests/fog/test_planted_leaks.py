"""The twin-worlds test can fail: each leak planted here must be caught, where it shows."""

from functools import cache

import pytest
from msgspec.structs import replace

from kubosen.fog import audience, enemy, view
from kubosen.fog.view import view_of
from kubosen.model import events
from kubosen.model.terms import ENEMY
from kubosen.rules import movement, search, steps, surface
from kubosen.rules.pieces import fleets_in, labelled
from kubosen.rules.table import Refusal
from kubosen.server.match import Match
from kubosen.server.routes import views
from kubosen.umpire.umpire import Umpire
from tests.support.cases import Case
from tests.support.renamed import compare_renamed
from tests.support.twins import Leak, compare, trials
from tests.support.twins_served import compare_served, two_servers


@cache
def trials_of(seed):
    return list(trials(Case("eastern-solomons", "verbs", seed), 7))


def many_trials():
    return (trial for seed in range(20) for trial in trials_of(seed))


def wrap(patch, owner, name, change):
    """Pass what a function returns, and its arguments, through `change`."""
    honest = getattr(owner, name)
    patch.setattr(owner, name, lambda *args, **more: change(honest(*args, **more), *args))


def markers_in_the_owners_order(patch):
    patch.setattr(enemy, "by_label", lambda force: list(force.markers.values()))


def columns_of_uncontacted_fleets(patch):
    wrap(patch, enemy, "_sighting", lambda seen, _, marker: replace(seen, column=marker.column))


def aircraft_lost_unseen_in_the_score(patch):
    def change(seen, _battle, force):
        return replace(seen, shot_down=force.shot_down + force.written_off)

    wrap(patch, view, "observe", change)


def orders_shown_before_the_step_ends(patch):
    def change(seen, umpire, side):
        return view_of(umpire.battle, umpire.table.state, side, seen.scoring, seen.actions)

    wrap(patch, Umpire, "view", change)


def the_enemys_losses_in_the_ledger(patch):
    def change(seen, umpire, side):
        return replace(seen, scoring=umpire.history.scoring[ENEMY[side]])

    wrap(patch, Umpire, "view", change)


def the_enemys_undo_stack(patch):
    patch.setattr(Umpire, "can_undo", lambda umpire, side: bool(umpire.pending))


def event_numbers_shared_by_both_sides(patch):
    patch.setattr(Umpire, "log_length", lambda umpire, side: len(umpire.history.events))


def log_lines_naming_a_spotter(patch):
    patch.setattr(audience, "PUBLIC", audience.PUBLIC | {events.Searched})


def log_lines_of_repairs(patch):
    patch.setattr(audience, "PUBLIC", audience.PUBLIC | {events.Checked})


def moves_logged_in_the_owners_order(patch):
    patch.setattr(movement, "by_label", lambda force: list(force.markers.values()))


def searches_listed_with_real_fleets_first(patch):
    def legal(table, force):
        foes = table.state.forces[ENEMY[force.side]].markers.values()
        dummies = {marker.label for marker in foes if not marker.ships}
        menu = search.legal(table, force)
        return {key: sorted(menu[key], key=lambda a: a.target in dummies) for key in menu}

    patch.setitem(steps.STEPS, "search", replace(steps.STEPS["search"], legal=legal))


def an_error_that_names_a_dummy(patch):
    def assign(table, force, action):
        try:
            search.assign(table, force, action)
        except Refusal:
            target = labelled(table.state.forces[ENEMY[force.side]], action.target)
            if target and not target.ships:
                raise Refusal("dummy", marker=target.label) from None
            raise

    patch.setitem(steps._VERBS, "search", (assign, (3,)))


@pytest.mark.parametrize(
    ("plant", "through"),
    [
        (markers_in_the_owners_order, "view"),
        (columns_of_uncontacted_fleets, "view"),
        (aircraft_lost_unseen_in_the_score, "view"),
        (orders_shown_before_the_step_ends, "view"),
        (the_enemys_losses_in_the_ledger, "view_as_a_bot_gets_it"),
        (the_enemys_undo_stack, "progress"),
        (event_numbers_shared_by_both_sides, "progress"),
        (log_lines_naming_a_spotter, "events"),
        (log_lines_of_repairs, "events"),
        (moves_logged_in_the_owners_order, "events"),
        (searches_listed_with_real_fleets_first, "view_as_a_bot_gets_it"),
        (an_error_that_names_a_dummy, "error_messages"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_leak_in_the_engine_is_caught(plant, through):
    with pytest.raises(Leak) as caught:
        for trial in many_trials():
            with pytest.MonkeyPatch.context() as patch:
                plant(patch)
                compare(trial)
    assert caught.value.through == through


def test_a_public_roll_keyed_on_a_private_name_is_caught(monkeypatch):
    def breaks_off(table, force, place, _strength):
        return table.cup(force.side, "break_off", fleets_in(force, place)[0].id).roll() <= 3

    monkeypatch.setattr(surface, "_breaks_off", breaks_off)
    with pytest.raises(Leak):
        for seed in range(10):
            compare_renamed(Case("eastern-solomons", "brawl", seed))


def versions_that_count_both_sides_orders(patch):
    def change(version, match, _side):
        return version + len(match.umpire.pending)

    wrap(patch, Match, "version", change)


def a_push_for_every_secret_order(patch):
    class Always(dict):
        def __ne__(self, other):
            return True

    wrap(patch, views, "notice", lambda news, *_: Always(news))


def secrets_in_the_first_message_after_reconnecting(patch):
    async def notices(hall, seat, *more):
        if hall.listeners(seat):
            yield str(len((await hall.match(seat.game)).umpire.pending))
        async for message in honest(hall, seat, *more):
            yield message

    honest = views._notices
    patch.setattr(views, "_notices", notices)


@pytest.mark.parametrize(
    ("plant", "through"),
    [
        (versions_that_count_both_sides_orders, "stream|/api/view|reconnecting"),
        (a_push_for_every_secret_order, "the stream"),
        (secrets_in_the_first_message_after_reconnecting, "reconnecting"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_leak_in_the_server_is_caught(plant, through, monkeypatch):
    plant(monkeypatch)
    with two_servers() as servers, pytest.raises(Leak, match=f"through .*({through})"):
        for trial in many_trials():
            compare_served(trial, servers)
