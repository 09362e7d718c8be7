"""A side is told which of its own ships and markers the public types and labels stand for."""

from itertools import pairwise

import pytest

from kubosen.model import events as e
from kubosen.model.rolls import Volley
from kubosen.model.terms import JAPAN, SIDES, US
from tests.support.brawl import finished
from tests.support.combat import carrier, facing, fought, melee, raid
from tests.support.positions import fleet


def test_each_side_alone_learns_which_of_its_ships_fired_and_was_fired_at():
    sea = melee(["Aoba CA", "Kinugasa CA"], ["Astoria CA"])
    report = fought(sea)
    (japan,), (us,) = (sea.events(e.Engaged, told=side) for side in SIDES)
    assert (japan.side, us.side) == (JAPAN, US)
    assert len(japan.named) == len(us.named) == len(report.volleys)
    assert ({*japan.named}, {*us.named}) == ({"aoba", "kinugasa"}, {"astoria"})
    assert "aoba" not in str(report.to_dict())


def test_a_raid_names_its_marks_to_their_owner_only():
    sea = facing([carrier(D3A=18)], [fleet("1012", "Wasp CV", "Astoria CA")])
    report = raid(sea)
    (told,) = sea.events(e.Engaged, told=US)
    assert told.named == tuple("wasp" * (v.stage == "attack") for v in report.volleys)
    assert not sea.events(e.Engaged, told=JAPAN)


@pytest.mark.parametrize("battle", ["savo-island", "eastern-solomons"])
def test_a_side_can_always_name_its_markers_and_what_was_hit(battle):
    game = finished(battle)
    cards, snapshots = game.battle.ships, game.history.snapshots
    for side in SIDES:
        log = game.log(side)
        for state in snapshots:
            past = [x for x in log if (x.turn, x.phase) <= (state.turn, state.phase)]
            labels = [x for x in past if isinstance(x, e.Labelled)][-1].labels
            assert all(labels[m.id] == m.label for m in state.forces[side].markers.values())
        for before, event in pairwise(log):
            if isinstance(event, e.Engaged):
                for volley, name in zip(before.volleys, event.named, strict=True):
                    type_ = volley.by if volley.side is side else volley.at
                    assert cards[name].type == type_ if name else volley.weapon in ("gun", "flak")


@pytest.mark.parametrize(
    ("need", "rolls", "hits", "scores"),
    [
        ((3,), ((6, 3),), 1, ((0, 1),)),
        ((4,), ((6, 1, 4),), 3, ((0, 2, 1),)),
        ((4, 3), ((1, 2, 4), (6, 3, 1)), 3, ((1, 2, 1), (0, 1, 1))),
    ],
)
def test_a_volley_says_what_each_die_counted(need, rolls, hits, scores):
    assert Volley("attack", US, "SBD", "CV", "bomb", need, rolls, hits).scores == scores
