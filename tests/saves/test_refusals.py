import json
from functools import cache

import pytest
from msgspec.structs import replace

from kubosen.model.events import (
    ChitDrawn,
    Contacted,
    Deployed,
    DummyRemoved,
    Moved,
    Raid,
    Regrouped,
    StrikeSeen,
    Sunk,
)
from kubosen.model.hexes import hex_at
from kubosen.model.state import Arms, Fix, Search
from kubosen.model.terms import ENEMY, JAPAN, US
from kubosen.saves import file
from kubosen.saves.envelope import MOST_BYTES, MOST_DEPTH, MOST_RECORDS
from kubosen.saves.errors import SaveError
from kubosen.saves.file import dumps, loads
from scripts.fuzz_saves import run_case
from tests.support.brawl import finished, first
from tests.support.positions import fleet, position, ship

OPENING = b'{"kubosen":"save","format":1,"head":'


def refusal(data):
    with pytest.raises(SaveError) as caught:
        loads(data if isinstance(data, bytes) else json.dumps(data).encode(), "game.json")
    assert str(caught.value).startswith("game.json: ")
    assert str(caught.value).isprintable()
    return caught.value


@cache
def _middle():
    return first(lambda u: u.shown.turn > 1 and u.shown.phase and u.shown.forces[US].strikes)


def middle():
    """A game in which the US has a strike in the air."""
    return loads(dumps(_middle())).umpire


@pytest.mark.parametrize(
    "data",
    [
        b"hello",
        b"\x89PNG\r\n",
        b"[]",
        b"{}",
        b'{"format": 1}',
        b"format = 1\nid = 'x'",
        b"null",
        b'{"kubosen":"save"}',
        b'{"kubosen":"save","format":true}',
        b'{"a":{"kubosen":"save"}}',
    ],
)
def test_not_a_save(data):
    assert refusal(data).cause == "not_a_save"


def test_cut_short_anywhere():
    data = dumps(finished("savo-island"))
    for end in [*range(60), *range(60, len(data), 211), len(data) - 1]:
        assert refusal(data[:end]).cause == "cut_short", data[:end][-20:]
    for ending in (b"36.", b"-", b"1e", b"tru", b'"\\u30', '"空'.encode()[:-1]):
        assert refusal(OPENING + ending).cause == "cut_short"
    assert refusal(data[:5000] + bytes(3000)).cause == "cut_short"


def test_a_newer_version_is_named_whatever_else_it_holds():
    error = refusal({"kubosen": "save", "format": 7, "holograms": []})
    assert error.cause == "newer"
    assert "format 7" in str(error)


def test_limits():
    assert refusal(OPENING + b" " * MOST_BYTES).cause == "too_large"
    assert refusal(OPENING + b"[" + b"{}," * MOST_RECORDS + b"{}]}").cause == "too_many"
    for nest in (b"[", b'{"a":'):
        assert refusal(OPENING + nest * 1_000_000).cause == "too_deep"
    assert refusal(OPENING + b"[" * MOST_DEPTH + b"]" * MOST_DEPTH + b"}").cause == "too_deep"
    shallower = MOST_DEPTH - 1
    assert refusal(OPENING + b"[" * shallower + b"]" * shallower + b"}").cause == "impossible"


def test_small_snapshots_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr(file, "MOST_RECORDS", 1000)
    assert refusal(dumps(finished())).cause == "too_many"


def test_brackets_in_text_are_not_nesting():
    assert loads(dumps(middle(), {US: '\\"[{' * 100 + "\\"})).players[US].count("[") == 100


def change(pieces, **fields):
    name = next(iter(pieces))
    pieces[name] = replace(pieces[name], **fields)


def changing(name, value):
    return lambda game, us: setattr(us, name, value(getattr(us, name)))


STATES = {
    "turn, phase and step": lambda game, us: setattr(game.shown, "turn", 99),
    "turn, phase and step do": lambda game, us: setattr(game.shown, "first", None),
    "chits drawn by the US": changing("chits", lambda chits: chits + chits[-1:]),
    "is on land": lambda game, us: change(us.markers, hex=min(game.battle.board.land)),
    "repeated labels": lambda game, us: change(us.markers, label=[*us.markers.values()][1].label),
    "cannot be as it is": lambda game, us: change(us.markers, contact=1, blanks_up=16),
    "each ship and marker once": changing("spares", lambda spares: spares + spares),
    "in one fleet or sunk": lambda game, us: change(us.ships, wreck=us.before[0].hex),
    "damage, speed or load": lambda game, us: change(us.ships, damage=99),
    "air unit": lambda game, us: change(us.air, home="shokaku"),
    "strength, home or duty": lambda game, us: change(us.air, steps=0),
    "do not add up": changing("shot_down", lambda steps: steps + 1),
    "troops that the US": changing("landed", lambda loads: loads + 1),
    "more damage than": lambda game, us: change(us.bases, damage=999),
    "strike by the US": changing("strikes", lambda s: (replace(s[0], target="nowhere"), *s[1:])),
    "strike by the US cannot": changing("strikes", lambda strikes: ()),
    "search by the US": changing("searches", lambda _: (Search("F1", "A", "air"),)),
    "step in progress": changing("before", lambda before: before[1:]),
    "marker 'F1'": changing("lost_dummies", lambda _: ("F1",)),
}


@pytest.mark.parametrize("words", STATES)
def test_an_impossible_state_is_named(words):
    game = middle()
    game.shown = game.shown.copy()
    STATES[words](game, game.shown.forces[US])
    error = refusal(dumps(game))
    assert error.cause == "impossible"
    assert words in str(error)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (Sunk, {"ship": "yamato-2"}),
        (Sunk, {"side": None}),
        (Sunk, {"turn": 99}),
        (Contacted, {"seen": ("UFO",)}),
        (Contacted, {"blanks": 10**30}),
        (Contacted, {"blanks": 17}),  # found by fuzzing: it divided the odds by zero
        (Contacted, {"column": 0}),
        (Raid, {"target": "<b>"}),
    ],
)
def test_an_impossible_event(kind, fields):
    game = loads(dumps(finished())).umpire
    events = game.history.events
    index = next(n for n, event in enumerate(events) if isinstance(event, kind))
    events[index] = replace(events[index], **fields)
    assert f"event {index + 1} " in str(refusal(dumps(game)))


@pytest.mark.parametrize(
    ("kind", "edit"),
    [
        (Deployed, lambda event: []),
        (Deployed, lambda event: [replace(event, markers=event.markers[1:])]),
        (ChitDrawn, lambda event: []),
        (Regrouped, lambda event: [replace(event, after=())]),
        (Moved, lambda event: [replace(event, side=ENEMY[event.side], label="A")]),
        (DummyRemoved, lambda event: [event, event]),
        (StrikeSeen, lambda event: [replace(event, origin=hex_at(0, 0))]),
        (Sunk, lambda event: [event, event]),
    ],
)
def test_a_log_that_does_not_lead_to_the_position(kind, edit):
    """Found by fuzzing: saves like these loaded, and then crashed the odds and the bots."""
    game = loads(dumps(finished())).umpire
    events = game.history.events
    index = next(n for n, event in enumerate(events) if isinstance(event, kind))
    events[index : index + 1] = edit(events[index])
    assert "do not lead to its position" in str(refusal(dumps(game)))


def test_an_impossible_snapshot():
    game = middle()
    game.history.snapshots[2] = snapshot = game.history.snapshots[2].copy()
    change(snapshot.forces[JAPAN].ships, damage=99)
    assert "damage, speed or load" in str(refusal(dumps(game)))


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("head", "dice", "key"), "0" * 64, "fingerprint"),
        (("head", "dice", "script"), {"chit": [0]}, "script"),
        (("head", "pending"), ["end"], "not yet shown"),
        (("head", "shown", "us", "ships"), {"\x1b[2J": {"speed": "A"}}, "side's pieces"),
        (("history", "snapshots", 0, "us", "markers", 0, "hex"), "9999", "no hex '9999'"),
        (("history", "snapshots", 0, "us", "ships"), {}, "fleets of the US|is missing"),
        (("history", "events", 0, "kind"), "os.system", "kind"),
        (("history", "events", 0, "markers"), [{"hex": []}], "no hex"),
        (("history", "rolls", 0, 1), [[6, 7, None]], "no die can give"),
        (("history", "orders"), [], "history is missing"),
        (("battle", "scenario", "turns"), 0, "turns"),
        (("battle", "map", "columns"), 10**9, "columns"),
        (("battle", "ruleset", "ships"), {}, "type|ships"),
    ],
)
def test_an_edited_file(path, value, words):
    holder = save = json.loads(dumps(_middle()))
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    error = refusal(save)
    assert error.cause == "impossible"
    assert any(word in str(error) for word in words.split("|")), error


def test_a_little_fuzzing():
    assert {"loaded", "impossible"} <= {run_case(number) for number in range(40)}


@cache
def _advanced():
    return dumps(first(lambda u: u.turn == 3, "coral-sea", "advanced"))


OPTIONAL = [
    ("patrols of the US", "fixes", lambda us: (Fix(1, us.before[0].hex),)),
    ("step in progress", "arms", lambda _: Arms(ordered=frozenset(["yorktown"]))),
    ("arms of the aircraft", "arms", lambda _: Arms(frozenset(["yorktown.f4f.1"]))),
]


@pytest.mark.parametrize(("words", "field", "value"), OPTIONAL)
def test_an_impossible_state_of_an_optional_rule_is_named(words, field, value):
    game = loads(_advanced()).umpire
    game.shown = game.shown.copy()
    setattr(game.shown.forces[US], field, value(game.shown.forces[US]))
    assert words in str(refusal(dumps(game)))


def test_scouts_need_their_rule_or_nothing_would_call_them_home():
    sea = position([fleet("1005", ship("Shokaku CV", D3A=9))], [fleet("1008", "Helena CL")])
    sea.until("japan", "search").change("japan", "shokaku.d3a.1", status="landing")
    sea.play("search F1 @F1 air").japan.scouts = ("shokaku.d3a.1",)
    assert "search by Japan" in str(refusal(dumps(sea.umpire)))
