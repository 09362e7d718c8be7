import pytest
from msgspec.structs import replace

from kubosen.afteraction.engagements import engagements_of
from kubosen.afteraction.moments import MOST_MOMENTS, turning_points
from kubosen.afteraction.narrative import bearing
from kubosen.afteraction.phases import phases_of
from kubosen.afteraction.words import Words
from kubosen.model.events import Raid, Sunk
from kubosen.model.hexes import hex_at
from kubosen.model.terms import JAPAN, US
from tests.support.brawl import finished
from tests.support.positions import base, dummy, fleet, position, route, ship


def moments(game, reader=None):
    if not game.result:
        game.resign(US)
    phases = phases_of(game)
    return turning_points(
        Words(game.battle, "en", reader), phases, engagements_of(game.battle, phases)
    )


def struck(target, **dice):
    sea = position(
        japan=[fleet("1010", ship("Shokaku CV", D3A=18))],
        us=[fleet("1013", "Portland CA"), fleet("1310", "Hornet CV"), dummy("1312")],
        dice={"approach": [1], "attack": [1], "flak": [6]} | dice,
    )
    sea.until("japan", "carrier")
    sea.play(f"strike shokaku.d3a.1 @{target}", f"strike shokaku.d3a.2 @{target}").end_turn()
    return sea.umpire


def story(game, kind, reader=None):
    return next(m for m in moments(game, reader) if m.kind == kind)


def test_a_strike_on_cruisers_says_where_the_carriers_were():
    moment = story(struck("F1"), "wrong_target", JAPAN)
    assert moment.title == "Portland goes down"
    assert moment.text.startswith("You sent 18 aircraft from Shokaku against ")
    assert "with 6 bombs. Portland sank." in moment.text
    assert moment.text.endswith("The carrier Hornet was 5 hexes to the north-east.")


def test_a_strike_on_a_dummy():
    assert story(struck("D1"), "dummy", US).text == (
        "The Japanese sent 18 aircraft from Shokaku against a dummy. "
        "The carrier Hornet was 2 hexes to the north."
    )


def test_a_strike_that_finds_nothing_says_what_it_missed():
    text = story(struck("F2", approach=[6]), "astray").text
    assert text.endswith("None of them found it. Hornet was in it.")


def test_carriers_that_never_knew_of_each_other():
    assert "Shokaku lay 3 hexes (120 miles) from Hornet" in story(struck("F1"), "unseen").text


def test_carriers_are_not_unknown_in_the_turn_that_one_is_attacked():
    told = moments(struck("F2"))
    assert "Hornet goes down" in [moment.title for moment in told]
    assert "unseen" not in [moment.kind for moment in told]


@pytest.mark.parametrize("scuttled", [False, True])
def test_a_carriers_end_is_told_however_little_it_weighs(monkeypatch, scuttled):
    monkeypatch.setattr("kubosen.afteraction.moments._LEAST", 1000)
    game = struck("F2")
    events = game.history.events
    events[:] = [replace(e, scuttled=scuttled) if isinstance(e, Sunk) else e for e in events]
    assert moments(game)[-1].title == ("Hornet is scuttled" if scuttled else "Hornet goes down")


def test_a_long_range_strike_is_traced_to_its_base():
    sea = position(
        japan=[
            fleet("0505", "Akizuki DD"),
            base("Rabaul", "0303", G4M=18),
            route("Rabaul", "1020"),
        ],
        us=[fleet("1515", "Portland CA"), base("Henderson", "1020", closes_at=2)],
        dice={"attack": [1]},
    )
    sea.until("japan", "base").play("send rabaul.g4m.1 rabaul:henderson base")
    sea.end_turn()
    sea.end_turn()
    moment = story(sea.umpire, "base")
    assert moment.title == "Henderson is knocked out"
    assert moment.text.startswith("The Japanese sent 9 aircraft from Rabaul against Henderson.")


@pytest.mark.parametrize(
    ("column", "row", "point"),
    [(4, 1, "north"), (4, 9, "south"), (8, 4, "east"), (0, 4, "west"), (1, 6, "south_west")],
)
def test_bearings(column, row, point):
    assert bearing(hex_at(4, 4), hex_at(column, row)) == point


@pytest.mark.parametrize("scenario", ["eastern-solomons", "coral-sea", "guadalcanal"])
def test_every_raid_has_its_aircraft_and_every_sinking_its_engagement(scenario):
    game = finished(scenario)
    fights = engagements_of(game.battle, phases_of(game))
    raids = [fight for fight in fights if isinstance(fight.attack, Raid)]
    assert raids
    assert all(raid.aircraft and raid.homes and raid.origins for raid in raids)
    sunk = [e.ship for e in game.history.events if isinstance(e, Sunk) and not e.scuttled]
    assert [name for fight in fights for name in fight.sunk] == sunk
    story = " ".join(moment.text for moment in moments(game))
    lost = [game.battle.ships[e.ship] for e in game.history.events if isinstance(e, Sunk)]
    assert all(card.entry.name in story for card in lost if card.kind.role == "carrier")
    numbers = [moment.phase.number for moment in moments(game)]
    assert numbers == sorted(numbers)
    assert 3 <= len(numbers) <= MOST_MOMENTS
