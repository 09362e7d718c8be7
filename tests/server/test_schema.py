"""The served schema, the page's types and the real answers agree."""

import copy
import runpy
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from kubosen.model.events import Event
from kubosen.rules.steps import legal_actions
from kubosen.server.openapi import openapi
from kubosen.server.routing import JSON, all_routes
from kubosen.server.shapes import HOME
from tests.support.brawl import finished, first
from tests.support.campaigns import begin, finish
from tests.support.server import ok

SCRIPT = Path(__file__).parents[2] / "scripts/write_types.py"


def _closed():
    """Answers may gain fields, but ours must have none that the schema leaves out."""
    components = copy.deepcopy(openapi()["components"])
    named = components["schemas"]
    for name, schema in named.items():
        if "properties" in schema and name != "Audience":
            schema["additionalProperties"] = False
            if name.endswith("Event"):
                schema["properties"] |= named["Audience"]["properties"]
    # The same meaning as `oneOf`, without trying every kind in full.
    kinds = {each["$ref"].removeprefix(HOME): each for each in named["GameEvent"]["oneOf"]}
    tags = {name: named[name]["properties"]["kind"] for name in kinds}
    named["GameEvent"] = {
        "properties": {"kind": {"enum": [tag["enum"][0] for tag in tags.values()]}},
        "allOf": [{"if": {"properties": {"kind": tags[n]}}, "then": kinds[n]} for n in kinds],
    }
    return components


COMPONENTS = _closed()


def faults(schema, data):
    validator = Draft202012Validator(schema | {"components": COMPONENTS})
    return [f"{error.json_path}: {error.message[:200]}" for error in validator.iter_errors(data)]


def answer_of(method, path, status="200"):
    content = openapi()["paths"][path][method.lower()]["responses"][status]["content"]
    return content.get(JSON, {}).get("schema")


def sample(data):
    """Long lists cut short: the validator is slow."""
    if isinstance(data, dict):
        return {key: sample(value) for key, value in data.items()}
    if isinstance(data, list):
        return [sample(item) for item in (data if len(data) < 7 else data[:: len(data) // 3])]
    return data


def test_the_pages_types_are_up_to_date():
    script = runpy.run_path(str(SCRIPT))
    fresh = script["TYPES"].read_text(encoding="utf-8") == script["declarations"]()
    assert fresh, "Run scripts/write_types.py"


def test_the_served_schema_is_json_schema_and_has_every_route(shared):
    served = ok(shared.http.get("/api/openapi.json"))
    assert set(served["paths"]) == {route.path for route in all_routes()}
    Draft202012Validator.check_schema({"$defs": served["components"]["schemas"]})


@pytest.mark.parametrize("wrong", [{"seen": "3"}, {}, {"seen": 3, "unlisted": 1}])
def test_a_wrong_answer_would_be_noticed(wrong):
    assert not faults(answer_of("POST", "/api/seen"), {"seen": 3})
    assert faults(answer_of("POST", "/api/seen"), wrong)


def test_a_route_needs_a_seat_if_and_only_if_the_schema_says_so(shared):
    for route in all_routes():
        method = min(route.methods)
        refusal = shared.http.request(method, route.path)
        assert (refusal.status_code == 401) == route.seat, route.path
        if refusal.status_code != 200:
            assert not faults(answer_of(method, route.path, "default"), refusal.json())


def test_events_fit_the_schema():
    game = finished()
    events = {(type(e), e.side, e.rule): e for e in game.history.events}.values()
    assert len({type(event) for event in events}) > len(Event.__subclasses__()) / 2
    plain = [event.to_dict() for event in events]
    assert not faults({"items": {"$ref": HOME + "GameEvent"}}, plain)


def test_real_answers_fit_the_schema(server):
    checked = set()

    def check(client, method, path, body=None, **names):
        response = server.http.request(
            method, path.format(**names), json=body, headers=client.headers
        )
        if response.status_code == 200 and (schema := answer_of(method, path)):
            assert not faults(schema, sample(response.json())), path
            checked.add((method, path))
        return response

    gets = {r.path for r in all_routes() if "GET" in r.methods and r.gives.media == JSON}
    gets -= {"/api/labs/{run}", "/api/save"}

    def look(client):
        for path in sorted(gets):
            check(client, "GET", path, language="ja", name="south-pacific", invite=client.invite)

    def strikes(game):
        return [str(action) for action in legal_actions(game.table) if action.verb == "strike"]

    game = first(strikes)
    strike = strikes(game)[:1]
    me = server.seat(game, game.to_move)
    look(me)
    for path, body in {
        "/api/games": {"scenario": "savo-island", "side": "us", "opponent": "invite"},
        "/api/games/list": {"seats": [me.seat, "unknown"]},
        "/api/odds": {"actions": strike},
        "/api/why": {"actions": ["nonsense"]},
        "/api/warnings": {"actions": ["end"]},
        "/api/chat": {"text": "Good luck"},
        "/api/tracks": {"courses": {}},
        "/api/standing": {"steps": {"cap": "staff"}},
    }.items():
        ok(check(me, "POST", path, body))
    ok(check(me, "POST", "/api/actions", {"version": me.view()["version"], "actions": strike}))
    ok(check(me, "POST", "/api/resign"))
    for path in ("/api/luck", "/api/replay", "/api/decisions"):
        ok(check(me, "GET", path))
    ok(check(me, "GET", "/api/puzzles"))
    pupil = server.client(ok(check(me, "POST", "/api/tutorial"))["seat"])
    server.settle()
    ok(check(pupil, "GET", "/api/lesson"))
    commander = begin(server, "captain")
    finish(server, commander.id, damage={"chokai": 2})
    ok(check(commander, "POST", "/api/campaign/outlook", {"number": 1, "staff": True}))
    ok(check(commander, "POST", "/api/campaign/plan", {"number": 1}))
    ok(check(commander, "GET", "/api/campaign"))
    assert gets - {path for _, path in checked} == set()
