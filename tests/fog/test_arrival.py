"""A move says whether the fleet will land, bombard or do nothing, and then it does just that."""

import pytest

from kubosen.fog.choices import describe, describe_plan
from kubosen.model.events import Bombardment, Landed
from tests.support.positions import base, dummy, fleet, objective, position, ship

CRUISER, TRANSPORT = "Aoba CA", ship("Kinryu AP", loads=1)


def off_the_beach(*markers):
    japan = [*markers, objective("land", 5, "1011")]
    return position(japan, [fleet("1025", "Wasp CV"), base("Henderson", "1011")]).until(
        "japan", "fleet"
    )


@pytest.mark.parametrize(
    ("marker", "said"),
    [
        (fleet("1010", TRANSPORT), {"lands"}),
        (fleet("1010", CRUISER, bombard=True), {"bombards"}),
        (fleet("1010", CRUISER, TRANSPORT, bombard=True), {"lands", "bombards"}),
        (fleet("1010", CRUISER), {"holds_fire"}),
        (fleet("1010", "Shokaku CV", bombard=True), set()),
        (dummy("1010"), set()),
    ],
)
def test_a_move_does_what_it_says(marker, said):
    sea = off_the_beach(marker)
    order = f"move {'F1' if marker.fleet else 'D1'} 1011"
    arrival = describe(sea.view("japan"), [sea.action(order)])[0]["arrival"]
    assert {word for word, will in arrival.items() if will} == said
    sea.play(order).end_phase()
    assert sum(event.loads for event in sea.events(Landed)) == arrival["lands"]
    assert bool(sea.events(Bombardment)) == arrival["bombards"]


def test_what_another_fleet_does_there_is_not_counted_and_open_sea_has_nothing_to_say():
    sea = off_the_beach(fleet("1010", "Shokaku CV"), fleet("1011", TRANSPORT))
    beach, open_sea = describe(
        sea.view("japan"), [*map(sea.action, ("move F1 1011", "move F1 1009"))]
    )
    assert not any(beach["arrival"].values())
    assert "arrival" not in open_sea


def test_a_plans_fleet_sails_under_the_plans_battle_orders():
    sea = off_the_beach(fleet("1010", CRUISER))
    plan = [*map(sea.action, ("orders F1 press warships bombard", "move F1 1011"))]
    assert describe_plan(sea.view("japan"), plan)[1]["arrival"]["bombards"]
