"""What goes into a kit, before it is typeset."""

import re
from itertools import cycle
from math import prod

import pytest
from msgspec.structs import replace

from kubosen.afteraction.words import Words
from kubosen.bots.captain import Captain
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.files.rulesets import shipped_rulesets, with_overrides
from kubosen.kit.book import blocks_of
from kubosen.kit.chart import Chart
from kubosen.kit.contents import map_contents
from kubosen.kit.counters import mix, sheets_of
from kubosen.kit.example import turns_of, worked_turn
from kubosen.kit.forms import forms_of
from kubosen.kit.order import COUNTER, HEX, PAPERS, Order, Unprintable
from kubosen.kit.reckoning import of_approach, of_search
from kubosen.kit.waters import OVERLAP, waters_of
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.hexes import HexMap, hex_number
from kubosen.model.terms import JAPAN, SIDES, Side
from kubosen.words.messages import languages
from kubosen.words.rulebook import rulebook_html

BATTLE = read_battle("eastern-solomons")


def under(**changes):
    rules = with_overrides(BATTLE.rules, {k.replace("__", "."): v for k, v in changes.items()})
    return Words(Battle(BATTLE.scenario, rules, BATTLE.map), "en")


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("scenario", shipped_scenarios())
def test_at_most_nine_sheets_hold_every_base_and_zone(scenario, paper):
    battle, order = read_battle(scenario), Order(paper=paper)
    waters = waters_of(battle, order)
    tiles = waters.tiling(order)
    assert tiles.sheets <= 9
    assert tiles.across * (tiles.width - OVERLAP) + OVERLAP >= waters.size.real
    assert tiles.down * (tiles.height - OVERLAP) + OVERLAP >= waters.size.imag
    zones = {place for side in SIDES for zone in battle.zones[side].values() for place in zone}
    assert zones | {base.hex for base in battle.bases.values()} <= set(waters.hexes())
    assert COUNTER < HEX < 1.25 * COUNTER


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("scenario", ["eastern-solomons", "coral-sea", "guadalcanal", "santa-cruz"])
def test_in_a_long_battle_each_side_can_run_to_its_own_edge(scenario, paper):
    battle = read_battle(scenario)
    waters = waters_of(battle, Order(paper=paper))
    assert (waters.north, waters.south) == (0, battle.map.rows - 1)


def labels_of(battle, language):
    """The labels, once it is seen that none covers another, a sign, an arrow or a number."""
    chart = Chart(Words(battle, language), waters_of(battle, Order())).drawn()
    rooms = [(*label["at"], *label["room"]) for label in chart["labels"]]
    fixed = [(*sign["at"], 6.4, 6.4) for sign in chart["signs"]]
    fixed += [(x, y - chart["number-above"], 4.5, 1.6) for _, (x, y) in chart["numbers"]]
    for path in (path for look, _, path in chart["lines"] if look == "arrow"):
        corners = [*map(float, re.findall(r"-?[\d.]+", path))]
        fixed.append((sum(corners[::2]) / 3, sum(corners[1::2]) / 3, 2, 2))
    for n, (x, y, w, h) in enumerate(rooms):
        for u, v, wide, tall in rooms[:n] + fixed:
            assert abs(x - u) >= (w + wide) / 2 or abs(y - v) >= (h + tall) / 2
    return chart["labels"]


@pytest.mark.parametrize(("scenario", "language"), [*zip(shipped_scenarios(), cycle(languages()))])
def test_no_label_on_the_map_covers_another(scenario, language):
    battle = read_battle(scenario)
    labels = labels_of(battle, language)
    assert sum(label["look"] in SIDES for label in labels) == len(battle.bases)


def test_a_place_is_not_named_again_beside_its_base():
    assert [label["text"] for label in labels_of(read_battle("midway"), "en")].count("Midway") == 1


def test_areas_that_crowd_one_hex_are_all_named():
    us = BATTLE.scenario.of(Side.US)
    more = [replace(us.zones[0], id=f"z{n}", centre="2816", radius=0, dummies=0) for n in range(9)]
    scenario = replace(BATTLE.scenario, us=replace(us, zones=(*us.zones, *more)))
    labels = labels_of(Battle(scenario, BATTLE.rules, BATTLE.map), "en")
    named = {label["text"] for label in labels if label["side"] == "us"}
    assert named >= {f"Zone {n + 1}" for n in range(len(us.zones) + 9)}


def test_the_worked_turn_has_both_kinds_of_fight_and_its_strengths_add_up():
    battle = read_battle("savo-island", "quick")
    turn = worked_turn(Words(battle, "en"), waters_of(battle, Order()))
    told = [*turn["phases"], *(other["lines"] for other in turn["others"])]
    parts = [p for lines in told for line in lines if "fire" in line for p in line["fire"]["parts"]]
    assert {"Attack", "Round"} <= {part["title"].split()[0] for part in parts}
    for part in parts:
        read = re.findall(r"strength of (\d+).*? gives (\d+)", part["reading"])
        strength = sum(float(row[2]) for row in part["rows"])
        assert strength == pytest.approx(sum(int(n) for n, _ in read), abs=0.8)
        hits = [int(n) for row in part["rows"] for n in re.findall(r"\d+", row[3])]
        assert sum(hits) == sum(int(n) for _, n in read)


def test_the_worked_turn_hides_nothing_that_the_optional_rules_go_by():
    battle = read_battle("coral-sea", "advanced")
    waters = waters_of(battle, Order())
    turn = worked_turn(Words(battle, "en"), waters)
    told = [*turn["phases"], *(other["lines"] for other in turn["others"])]
    text = " ".join(line.get("text", "") for lines in told for line in lines)
    assert "poor look" in text and "The patrol attacks" in text
    assert {*re.findall(r"\b\d{4}\b", text)} <= {*map(hex_number, waters.hexes())}
    weather = re.search(r"Weather: [^.]*", text)[0]
    assert len(turn["clouds"]) == len(re.findall(r"\d{4}", weather)) > 0
    for side in SIDES:
        listed = re.search(r"a report from[^:]*([^.]*)|$", turn["standing"][side])[1] or ""
        drawn = {it["label"] for it in turn["start"] if it["reported"] and it["side"] is side}
        assert drawn <= {*re.findall(r"\b[A-Z]+\b", listed)}


def test_each_number_of_a_search_or_an_approach_is_accounted_for():
    battle, met = read_battle("philippine-sea"), set()
    for phase in (phase for turn in turns_of(battle, Captain, 0) for phase in turn):
        scouting = {it.side for it in phase.events if isinstance(it, e.Scouted)}
        for it in phase.events:
            if isinstance(it, e.Searched) and it.method != "submarine":
                changes = dict(of_search(battle, phase, it).changes)
                # Scouts are given whatever is left over.
                assert changes.get("scouts", 0) in (range(6) if it.side in scouting else [0])
                met |= {*changes}
            for roll in it.rolls if isinstance(it, e.Approach) else ():
                number = of_approach(battle, phase, it, roll.piece)
                assert number.table + sum(by for _, by in number.changes) == roll.need
    assert met >= {"contacted", "cloud", "scouts"}


@pytest.mark.parametrize("spares", [0, 3, 12, 40, 200])
def test_the_lot_gives_every_label_the_same_chance(spares):
    scenario = replace(BATTLE.scenario, us=replace(BATTLE.scenario.us, spares=spares))
    battle = Battle(scenario, under(options__weather=True).battle.rules, BATTLE.map)
    _, *rows = [b for b in blocks_of(battle, "en") if b["rule"] == "14.2"][-1]["rows"]
    labels = [run for row in rows for (run,) in row[1:] if run[0] in SIDES]
    assert labels == [(side, label) for side in SIDES for label in battle.labels[side]]
    rolls = [row[0][0][1] for row in rows]
    assert len({*rolls}) == len(rolls)
    (chance,) = {prod((int(d[-1]) - int(d[0]) + 1) / 6 for d in r.split(", ")) for r in rolls}
    assert 0.5 <= chance * len(rows) <= 1


def test_waters_too_wide_are_refused_with_their_size():
    japan = BATTLE.scenario.japan
    far = replace(japan, bases=(*japan.bases, replace(japan.bases[-1], name="Far", hex="9090")))
    battle = Battle(replace(BATTLE.scenario, japan=far), BATTLE.rules, HexMap("wide", 99, 99))
    with pytest.raises(Unprintable, match=r"76 by \d+ hexes.* The most is 9\."):
        waters_of(battle, Order())


def test_too_many_counters_or_boxes_are_refused():
    with pytest.raises(Unprintable, match="more than 1200 counters"):
        mix(under(pieces__fleet_ships=1000))
    with pytest.raises(Unprintable, match="more than 4000 boxes"):
        forms_of(under(ships__DD__hull=1000), JAPAN)


@pytest.mark.parametrize("backs", ["fold", "duplex"])
def test_every_counter_is_on_a_sheet_with_its_own_back(backs):
    counters, found = mix(under(pieces__unit_steps=5)), []
    for strip in (strip for sheet in sheets_of(counters, Order(backs=backs)) for strip in sheet):
        fronts = [face for row in strip["fronts"] for face in row]
        behind = [face for row in strip["backs"] for face in row] or [None] * len(fronts)
        found += zip(fronts, behind, strict=True)
    assert sorted(map(str, found)) == sorted(str((c.front, c.back)) for c in counters)


def test_markers_differ_only_in_their_labels():
    markers = [c for c in mix(under()) if (c.front.kind, c.front.side) == ("marker", JAPAN)]
    assert [c.front.label for c in markers] == list(BATTLE.labels[JAPAN])
    assert len({(replace(c.front, label=""), replace(c.back, label="")) for c in markers}) == 1


def test_a_ships_boxes_give_her_points_and_where_she_slows():
    changes = {"damage__hull_parts": 3, "damage__crippled": 50, "victory__damaged": 50}
    form = forms_of(under(ships__CV__hull=6, ships__CV__value=24, **changes), JAPAN)
    boxes = form["zones"][0]["fleets"][0]["ships"][0]["boxes"]
    assert [box["points"] for box in boxes] == [2, 4, 6, 8, 10, 24]
    assert [box["slows"] for box in boxes] == [0, 1, 0, 1, 0, 0]
    assert [box["crippled"] for box in boxes] == [False] * 2 + [True] * 4


def test_the_set_up_has_the_figures_that_both_sides_know():
    words = Words(read_battle("midway"), "en")
    japan, us = (forms_of(words, side) for side in SIDES)
    fleets = [fleet for zone in japan["zones"] for fleet in zone["fleets"]]
    own = {ship["name"]: ship["own"] for fleet in fleets for ship in fleet["ships"]}
    assert own["Akagi"] == []
    assert own["Yamato"] == ["hull 20", "points 45", "guns 6", "armour 4"]
    assert us["bases"][0]["flights"][0]["units"] == ["B-17 #3"]
    station = next(it for it in words.battle.scenario.japan.objectives if it.kind == "station")
    assert f"within {station.radius} of {station.hex}" in str(japan["objectives"])


def test_the_set_up_has_every_air_unit_and_each_homes_reach():
    battle = read_battle("philippine-sea")
    homes = {h["id"]: h for side in SIDES for h in forms_of(Words(battle, "en"), side)["homes"]}
    listed = [(n, g["type"], s) for n, h in homes.items() for g in h["groups"] for s in g["steps"]]
    assert sorted(listed) == sorted((u.home, u.type, u.steps) for u in battle.units.values())
    assert [homes[name]["reach"] for name in ("taiho", "yap", "hornet")] == [7, 8, 5]


def test_the_forms_offer_only_choices_that_the_battle_has():
    japan, us = (forms_of(Words(read_battle("philippine-sea"), "en"), side) for side in SIDES)
    assert (japan["arming"], us["arming"]) == (False, True)
    assert japan["quarries"] == us["quarries"] == ["any", "carriers"]
    assert not forms_of(under(), JAPAN)["arming"]


def test_a_submarine_marker_turns_over_to_show_its_age():
    counters = mix(under(options__submarines=True))
    assert {c.back.kind for c in counters if c.front.kind == "fix"} == {"old_fix"}


@pytest.mark.parametrize("language", languages())
def test_the_usual_rules_point_to_those_in_force_that_change_them(language):
    def cited(battle):
        blocks = blocks_of(battle, language)
        texts = {n: str([b for b in blocks if b["rule"] == n]) for n in ("4.4", "8.4", "13.2")}
        return [sorted(re.findall(r"14\.\d", text)) for text in texts.values()]

    assert cited(BATTLE) == [[], [], []]
    assert cited(read_battle("philippine-sea")) == [["14.3"], ["14.4"], ["14.2", "14.4", "14.6"]]


def test_the_turn_track_marks_who_is_reinforced():
    turns = map_contents(read_battle("philippine-sea"), Order())["turns"]
    marked = {n: turn["arrivals"] for n, turn in enumerate(turns, 1) if turn["arrivals"]}
    assert marked == {3: [JAPAN], 7: [JAPAN]}


@pytest.mark.parametrize("language", languages())
def test_a_table_that_the_reach_goes_beyond_says_so(language):
    def last_columns(battle):
        tables = [b for b in blocks_of(battle, language) if b["kind"] == "table"]
        return [b["rows"][0][-1][0][1] for b in tables if b["rule"] in ("5.4", "8.1")]

    assert all(head[-1].isdigit() for head in last_columns(BATTLE))
    heads = last_columns(read_battle("eastern-solomons", "advanced"))
    assert [re.sub(" or more|以上", "+", head) for head in heads] == ["6+", "4+"]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("rules", shipped_rulesets())
def test_the_aid_has_every_table_of_the_rulebook(rules, language):
    battle = read_battle("savo-island", rules)
    tables = [b for b in blocks_of(battle, language) if b["kind"] == "table"]
    usual, optional = rulebook_html(battle.rules, language).split('<h2 id="rule-14">')
    # All but the one that compares the editions, and those of optional rules that are off.
    wanted = usual + optional * (rules == "advanced")
    lot = battle.rules.options.weather  # which is the kit's own
    assert len(tables) - lot == wanted.count("<table>") - 1 > 8
    assert all(table["caption"] for table in tables)


@pytest.mark.parametrize("language", languages())
def test_the_aid_has_the_numbers_of_the_rules_and_aircraft_in_play_and_no_others(language):
    def aid(battle):
        return [b for b in blocks_of(battle, language) if b["kind"] == "table"]

    def optional(tables):
        return set(re.findall(r"'(14\.\d)'", str(tables)))

    tables = aid(read_battle("philippine-sea"))
    assert optional(tables) == {f"14.{n}" for n in range(1, 7)}
    assert optional(aid(BATTLE)) == set()
    assert "F6F" in str(tables) and "F4F" not in str(tables)


@pytest.mark.parametrize("language", languages())
def test_rules_that_only_the_computer_uses_are_left_out(language):
    blocks = blocks_of(BATTLE, language)
    rules = {block["rule"] for block in blocks}
    assert {"2.4", "12.2", "13.1"} <= rules and not rules & {"2.5", "12.3", "12.5", "12.6"}
    assert not re.search("dice key|ダイスの鍵|first-edition|the screen may", str(blocks))
