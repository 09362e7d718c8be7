"""Damage saves at random, and play on from whatever still loads.

python -m scripts.fuzz_saves CASES [FIRST]    prints each case that crashes, by its number
"""

import json
import sys
import traceback
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

from kubosen.afteraction.report import report_body
from kubosen.belief.guess import guess
from kubosen.bots.captain import Captain
from kubosen.fog.briefing import briefing
from kubosen.model.terms import SIDES
from kubosen.saves.errors import SaveError
from kubosen.saves.file import dumps, loads
from kubosen.saves.luck import luck
from kubosen.saves.verify import Unverified, verify
from kubosen.umpire.runner import play_step
from kubosen.umpire.umpire import Umpire
from tests.support.brawl import brawl, brawling_order

_ODD = [None, True, 0, 1, 2, 5, -1, 10**7, 10**30, 0.5, "", "x", "0101", "\ud800", [], {}, [[]]]
_PARTS = ["head"] * 6 + ["snapshots", "events", "events", "rolls", "orders", "battle"]
_ORDERS_AFTER = 120

Slot = tuple[Any, Any]  # a list or object, and a place in it


@cache
def _originals() -> list[bytes]:
    """Saves from every kind of step, with and without pending orders, and from the end."""
    saves = {}
    for scenario in ("eastern-solomons", "savo-island"):
        for game in brawl(scenario):
            state = game.table.state
            flying = any(force.strikes for force in state.forces.values())
            kind = scenario, state.step, min(len(game.pending), 2), flying, state.night
            if state.turn in (1, 4, 5) or state.result:
                saves[kind, bool(state.result)] = game.clone()
    return [dumps(game) for game in saves.values()]


def _slots(node: Any) -> Iterator[Slot]:
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _slots(node[key])


def _kind(event: Any) -> object:
    return event.get("kind") if isinstance(event, dict) else None


def _edit(save: dict[str, Any], rng: Random) -> None:
    """Mostly uses a value from elsewhere in the save, as those get past the schema."""
    part = rng.choice(_PARTS)
    slots = list(_slots(save.get(part) or save["history"].get(part) or save["head"]))
    holder, key = rng.choice(slots)
    if part == "events" and (events := save["history"].get("events")):
        # By kind, or the rare ones would hardly ever be touched.
        kinds = {str(_kind(event)): event for event in rng.sample(events, len(events))}
        holder, key = rng.choice(list(_slots([rng.choice(list(kinds.values()))]))[1:] or slots)
    alike: defaultdict[object, list[Any]] = defaultdict(list)
    for other, name in [*slots, *_slots(save["history"].get("snapshots"))]:
        alike[name if isinstance(name, str) else type(other[name])].append((other, name))
    twin, name = rng.choice(alike[key if isinstance(key, str) else type(holder[key])])
    chance = rng.random()
    if chance < 0.15:
        del holder[key]
    elif chance < 0.25:
        holder[key] = json.loads(json.dumps(rng.choice(_ODD)))
    elif chance < 0.35 and isinstance(holder[key], int):
        holder[key] = not holder[key] if isinstance(holder[key], bool) else holder[key] + 1
    elif chance < 0.55 and isinstance(holder, dict) and isinstance(twin, dict):
        name = rng.choice(list(twin))
        holder[name] = json.loads(json.dumps(twin[name]))
    elif chance < 0.55 and isinstance(holder, list):
        holder.insert(key, json.loads(json.dumps(twin[name])))
    else:
        holder[key] = json.loads(json.dumps(twin[name]))


def _damaged(rng: Random) -> bytes:
    data = rng.choice(_originals())
    if rng.random() < 0.1:
        at = rng.randrange(len(data))
        return data[:at] + rng.randbytes(rng.randrange(3)) + data[at + rng.randrange(3) :]
    save = json.loads(data)
    for _ in range(rng.choice((1, 1, 2, 3))):
        _edit(save, rng)
    return json.dumps(save).encode()


def _use(game: Umpire, rng: Random) -> None:
    """All that a page, a bot or a command would do with it."""
    json.dumps(briefing(game.battle))
    while game.pending and rng.random() < 0.5:
        game.undo()
    if side := game.to_move:
        guess(game.view(side), game.log(side), rng)
        play_step(game, Captain(), rng)
    for count in range(_ORDERS_AFTER):
        if count % 20 == 0:
            json.dumps([game.view(side).to_dict() for side in SIDES])
        if game.to_move:
            game.play(brawling_order(game, rng))
    if side := game.to_move:
        game.resign(side)
    game = loads(dumps(game)).umpire
    json.dumps([luck(game), [event.to_dict() for event in game.history.events]])
    report_body(game)
    with suppress(Unverified):
        verify(game)


def run_case(number: int) -> str:
    """Returns "loaded" or the cause of the refusal. Any exception is a find."""
    rng = Random(number)
    try:
        game = loads(_damaged(rng)).umpire
    except SaveError as error:
        return error.cause
    _use(game, rng)
    return "loaded"


def main(cases: int, first: int = 0) -> int:
    outcomes: Counter[str] = Counter()
    for number in range(first, first + cases):
        try:
            outcomes[run_case(number)] += 1
        except Exception:
            outcomes["crashed"] += 1
            print(f"case {number}: {traceback.format_exc(limit=-2)}", flush=True)
    print(dict(outcomes))
    return bool(outcomes["crashed"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
