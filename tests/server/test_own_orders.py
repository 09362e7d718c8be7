"""A list of orders is undone as one, and the staff does not overrule the player."""

import pytest

from tests.support.positions import base, fleet, position, ship
from tests.support.server import ok


def undo(client, **how):
    return ok(client.post("/api/undo", version=client.view()["version"], **how))


def plan(client):
    return [action["text"] for action in ok(client.get("/api/staff"))["actions"]]


@pytest.fixture
def convoy_in_sight():
    japan = [fleet("1010", "Jintsu CL", ship("Kinryu AP", loads=2), ship("Boston AP", loads=2))]
    sea = position(japan, [fleet("1012", ship("Wasp CV", SBD=36))]).until("us", "carrier")
    return sea.change("japan", "F1", contact=1, face_up=("jintsu", "kinryu", "boston"))


def test_a_whole_list_is_undone_at_once_and_a_program_still_undoes_one_order(
    shared, convoy_in_sight
):
    _, us = shared.seat_both(convoy_in_sight.umpire)
    label = convoy_in_sight.label("japan", "F1")
    strikes = [f"strike wasp.sbd.{n} {label}" for n in (1, 2, 3, 4)]
    start, first = us.view()["view"], us.play(strikes[0])["view"]
    us.play(*strikes[1:], f"aim wasp {label} cripples")
    (strike,) = undo(us)["view"]["own"]["strikes"]
    assert (len(strike["units"]), strike["priority"]) == (4, "carriers")
    assert undo(us, whole=True)["view"] == first
    last = undo(us, whole=True)
    assert last["view"] == start and not last["can_undo"]


def test_the_staff_does_not_aim_a_strike_that_the_player_launched(shared, convoy_in_sight):
    _, us = shared.seat_both(convoy_in_sight.umpire)
    label = convoy_in_sight.label("japan", "F1")
    assert "aim" in {text.split()[0] for text in plan(us)}
    us.play(f"strike wasp.sbd.1 {label}")
    assert {text.split()[0] for text in plan(us)} == {"strike", "end"}


@pytest.mark.parametrize(("sent", "overruled"), [((), False), (("end",), True)])
def test_the_staff_changes_only_battle_orders_that_came_in_a_plan(shared, sent, overruled):
    sea = position([fleet("1002", "Aoba CA")], [fleet("1028", "Wasp CV")]).until("japan", "search")
    japan, us = shared.seat_both(sea.umpire)
    japan.play("orders F1 avoid cripples", *sent)
    if not sent:
        japan.play("end")
    us.play("end")
    assert japan.view()["view"]["step"] == "fleet"
    assert ("orders F1 press cripples" in plan(japan)) == overruled


@pytest.mark.parametrize(("sent", "overruled"), [((), False), (("end",), True)])
def test_a_fleet_that_splits_off_keeps_the_players_own_battle_orders(shared, sent, overruled):
    sea = position([fleet("1002", "Aoba CA", "Kako CA")], [fleet("1028", "Wasp CV")])
    japan, us = shared.seat_both(sea.until("japan", "reorganise").umpire)
    japan.play("orders F1 avoid cripples", "split kako", *sent)
    while (view := japan.view()["view"])["step"] != "fleet" or view["to_move"] != "japan":
        (japan if view["to_move"] == "japan" else us).play("end")
    changed = [text for text in plan(japan) if text.startswith("orders")]
    assert len(changed) == (2 if overruled else 0)


@pytest.mark.parametrize("order", ["arm akagi land", "hunt S1 transports"])
@pytest.mark.parametrize(("sent", "overruled"), [((), False), (("end",), True)])
def test_the_staff_leaves_the_arms_and_quarry_that_the_player_chose(shared, order, sent, overruled):
    own = [fleet("1002", ship("Akagi CV", D3A=9))]
    rules = {"options.arming": True, "options.submarines": True}
    sea = position(own, [fleet("1028", "Wasp CV"), base("Midway", "0130")], rules=rules)
    japan, us = shared.seat_both(sea.until("japan", "fleet").umpire)
    japan.play(order, *sent)
    while (view := japan.view()["view"])["turn"] == 1 or view["step"] != "fleet":
        (japan if view["to_move"] == "japan" else us).play("end")
    assert any(text.split()[:2] == order.split()[:2] for text in plan(japan)) == overruled
