from functools import cache
from itertools import pairwise
from random import Random

import pytest

from kubosen.advice.standing.alerts import look_out
from kubosen.advice.standing.common import Common
from kubosen.advice.standing.duty import Duty, duty
from kubosen.advice.standing.orders import MATTERS, PRESETS, Plot, StandingOrders
from kubosen.bots.captain import Captain
from kubosen.model.terms import Side
from kubosen.words.messages import catalogue
from tests.server.games import fresh
from tests.support.positions import base, dummy, fleet, position, route, ship
from tests.support.scramble import twin_of

BY_MAIL = StandingOrders(PRESETS["by_mail"])
ALERT = StandingOrders(dict.fromkeys(MATTERS, "alert"))
CARRIER = ship("Shokaku CV", D3A=18)


def common(umpire, side=None):
    side = side or umpire.to_move
    return Common.of(umpire.view(side), umpire.log(side))


@cache
def game(seed):
    """The start of each step of a game between captains."""
    umpire, rng, steps = fresh(seed), Random(seed), []
    while side := umpire.to_move:
        steps.append(umpire.clone())
        for order in Captain().orders(umpire.view(side), umpire.log(side), rng):
            umpire.play(order)
    return steps


def test_by_mail_the_move_changes_hands_at_most_five_times_in_two_turns():
    changes = turns = 0
    for seed in range(12):
        asked = [u.to_move for u in game(seed) if duty(BY_MAIL, common(u)).who == "player"]
        changes += sum(a is not b for a, b in pairwise(asked))
        turns += game(seed)[-1].turn
    assert changes / turns <= 2.5


def test_by_mail_the_staff_has_no_move_and_only_long_range_strikes_to_give():
    left = [u for seed in range(12) for u in game(seed) if duty(BY_MAIL, common(u)).who == "staff"]
    verbs = {action.verb for umpire in left for action in umpire.view(umpire.to_move).actions}
    assert {"hold", "send"} <= verbs
    assert not verbs & {"strike", "move", "dash", "place"}


def test_no_secret_of_either_side_changes_who_is_asked():
    rng, seen, lookouts = Random(1), set(), {}
    for umpire in (umpire for seed in range(3) for umpire in game(seed)[2:]):
        side, turn = umpire.to_move, umpire.turn
        lookout = lookouts.setdefault((side, turn), look_out(common(umpire)))
        plotted = StandingOrders(plot=Plot({"F1": ("2816",)}, turn, turn, lookout))
        for hidden in Side:
            twin = twin_of(umpire, hidden, rng)
            assert look_out(common(twin)) == look_out(common(umpire))
            for orders in (BY_MAIL, ALERT, plotted):
                seen.add(found := duty(orders, common(umpire)))
                assert duty(orders, common(twin)) == found
    assert {found.who for found in seen} == {"player", "staff", "plot"}
    assert {f"mail.why.{found.why}" for found in seen if found.why} <= set(catalogue("en"))


@pytest.mark.parametrize("near", [dummy("1010"), fleet("1010", "Akizuki DD")])
@pytest.mark.parametrize("at, who", [("1015", "player"), ("1016", "staff")])
def test_any_marker_within_reach_calls_for_the_player(near, at, who):
    sea = position(japan=[fleet("1001", CARRIER), near], us=[fleet("2020", "Helena CL"), dummy(at)])
    assert duty(BY_MAIL, common(sea.until("japan", "carrier").umpire)).who == who


@pytest.mark.parametrize(
    "policy, at, why",
    [
        ("staff", "1015", "strike_range"),
        ("staff", "1019", ""),
        ("alert", "1016", ""),
        ("alert", "1017", "route_end"),
        ("ask", "1016", "long_range"),
        (None, "1016", "long_range"),  # orders stored before there was such a policy
    ],
)
def test_an_airfield_calls_for_the_player_by_its_reach(policy, at, why):
    japan = [fleet("0101", "Akizuki DD"), base("Rabaul", "1010", G4M=9), route("Rabaul", "1020")]
    sea = position(japan=japan, us=[fleet(at, "Helena CL")])
    orders = StandingOrders({"base": "alert"} | ({"long_range": policy} if policy else {}))
    assert duty(orders, common(sea.until("japan", "base").umpire)).why == why


def plotted(sea, until=3):
    return StandingOrders(plot=Plot({}, 1, until, look_out(common(sea.umpire, Side.JAPAN))))


def test_a_plot_is_followed_until_it_runs_out_or_lapses():
    sea = position(japan=[fleet("1010", "Akizuki DD")], us=[fleet("1020", "Helena CL")])
    orders, short = plotted(sea), plotted(sea, until=0)
    now = common(sea.until("japan", "fleet").umpire)
    assert (duty(orders, now), duty(short, now)) == (Duty("plot"), Duty("player", "plot_ended"))
    assert duty(orders, common(sea.until("japan", "fleet", 2).umpire)) == Duty("player")


@pytest.mark.parametrize(
    "side, step, order, why",
    [
        ("japan", "search", "search F1 @F1 air", "contact"),
        ("us", "search", "search F1 @F1 air", "found"),
        ("us", "fleet", "move F1 1013", "closing"),
        ("us", "carrier", "strike wasp.sbd.1 @F1", "attacked"),
        ("us", "fleet", "move F1 1016", ""),
    ],
)
def test_something_new_breaks_off_a_plot(side, step, order, why):
    sea = position(
        japan=[fleet("1010", "Akizuki DD")],
        us=[fleet("1015", ship("Wasp CV", SBD=9))],
        dice={"japan/contact": [1], "us/contact": [1]},
    )
    sea.chits(japan="search carrier base fleet", us="search fleet carrier base")
    orders = plotted(sea)
    sea.until(side, step).play(order, "end").until("japan", "fleet")
    assert duty(orders, common(sea.umpire)) == (Duty("player", why) if why else Duty("plot"))


def test_a_fleet_that_stays_contacted_is_not_news():
    sea = position(
        japan=[fleet("1010", "Akizuki DD")],
        us=[fleet("1015", "Helena CL")],
        dice={"japan/contact": [1]},
    )
    sea.contacted("us", "F1")
    orders = plotted(sea)
    sea.until("japan", "search").play("search F1 @F1 air", "end").until("japan", "fleet")
    assert duty(orders, common(sea.umpire)) == Duty("plot")


@pytest.mark.parametrize(("at", "why"), [("1010", "enemy_near"), ("1012", "")])
def test_the_long_reach_of_a_distant_airfield_calls_for_nobody(at, why):
    japan = [fleet("1005", "Tone CA"), base("Lae", "0101", G4M=9)]
    sea = position(japan, [fleet(at, "Helena CL")], rules={"options.range_and_dusk": True})
    assert duty(ALERT, common(sea.until("us", "fleet").umpire)).why == why
