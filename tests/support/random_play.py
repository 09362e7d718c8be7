"""Whole games with everything checked. A failure is written to a file that replays it."""

import json
from collections import Counter
from pathlib import Path
from random import Random

from kubosen.model.actions import END, parse_action
from kubosen.model.events import AirLost, Raid, Sunk
from kubosen.model.terms import CHITS, ENEMY, SIDES
from kubosen.rules.steps import legal_actions
from kubosen.rules.table import Refusal, Table
from kubosen.saves.check_state import check_state
from kubosen.saves.file import dumps, loads
from tests.support.cases import Case, odd_orders
from tests.support.scores import check_ledgers

FAILURES = Path("failures")
_SAMPLED = 0.01  # of positions
_SAVED = 0.25  # of those
_STEPS_IN_A_TURN = len(SIDES) * (2 + len(CHITS))


class Ledger:
    """Counts ships and air steps from the events, and holds the state to that count."""

    def __init__(self, battle):
        self.battle = battle
        self.read = 0
        self.sunk = set()
        self.steps = dict.fromkeys(SIDES, 0)
        self.units = {}
        self.turn = 0

    def check(self, umpire):
        for card in self.battle.units.values() if umpire.turn > self.turn else ():
            if card.arrives == umpire.turn:
                self.units[card.id] = card.steps
                self.steps[card.side] += card.steps
        self.turn = umpire.turn
        come = {name for name, card in self.battle.ships.items() if card.arrives <= self.turn}
        events = umpire.history.events
        for event in events[self.read :]:
            self._enter(event)
        self.read = len(events)
        scuttling = {action.piece for action in umpire.pending if action.verb == "scuttle"}
        forces = umpire.table.state.forces
        afloat = [s for force in forces.values() for m in force.markers.values() for s in m.ships]
        assert sorted(afloat) == sorted(come - self.sunk - scuttling), "ships"
        units = {name: unit.steps for force in forces.values() for name, unit in force.air.items()}
        assert units == self.units or all(n <= self.units.get(u, 0) for u, n in units.items())
        self.units = units
        for side, force in forces.items():
            assert sum(unit.steps for unit in force.air.values()) == self.steps[side], "air steps"

    def _enter(self, event):
        if isinstance(event, Sunk):
            assert event.ship not in self.sunk, "a ship sank twice"
            self.sunk.add(event.ship)
        elif isinstance(event, AirLost):
            self.steps[event.side] -= event.steps
        elif isinstance(event, Raid):
            self.steps[event.side] -= event.attackers_lost
            self.steps[ENEMY[event.side]] -= event.defenders_lost


def _whole(umpire):
    history = umpire.history
    lengths = len(history.events), len(history.orders), len(history.throws), len(history.snapshots)
    return umpire.table.state.copy(), umpire.shown.copy(), umpire.pending.copy(), lengths


def _check_position(umpire, listed, rng):
    """Listed orders are accepted by a clone and can be undone. Others change nothing."""
    before, known = _whole(umpire), set(listed)
    assert len({str(action) for action in listed}) == len(listed), "two orders read the same"
    for action in listed:
        assert parse_action(str(action)) == action
        umpire.clone().play(action)
    for action in rng.sample(listed, min(5, len(listed))):
        clone = umpire.clone()
        clone.play(action)
        if clone.pending:
            clone.undo()
            assert _whole(clone) == before, f"undoing '{action}' left a trace"
    for action in odd_orders(umpire.view(umpire.to_move), rng, 60):
        if action not in known:
            try:
                umpire.play(action)
            except Refusal:
                continue
            raise AssertionError(f"'{action}' is accepted but not listed")
    assert _whole(umpire) == before, "a clone or a refused order changed the game"


def _check_same(loaded, umpire):
    assert loaded.table.state == umpire.table.state, "a loaded game has gone its own way"
    assert loaded.history == umpire.history, "a loaded game has another history"


def _check_game(case, orders, given):
    umpire, rng = case.begin(), Random(f"samples {case.seed}")
    battle, ledger, loaded = umpire.battle, Ledger(umpire.battle), None
    pieces = len(battle.ships) + len(battle.units) + sum(map(len, battle.labels.values()))
    ends, in_step, tally = 0, 0, Counter(games=1)
    for action in orders(umpire):
        given.append(str(action))
        listed = legal_actions(umpire.table)
        assert listed[-1] == END, "a dead end"
        assert action in listed
        afresh = Table(battle, umpire.table.state, umpire.table.dice)
        assert listed == legal_actions(afresh), "the list of orders has gone stale"
        if rng.random() < _SAMPLED:
            _check_position(umpire, listed, rng)
            check_ledgers(umpire)
            tally["positions"] += 1
            if rng.random() < _SAVED or not loaded:
                if loaded:
                    _check_same(loaded, umpire)
                loaded = loads(dumps(umpire)).umpire
                tally["saves"] += 1
        for game in (umpire, loaded) if loaded else (umpire,):
            game.play(action)
        ledger.check(umpire)
        if not umpire.pending:
            check_state(battle, umpire.table.state)
        ends, in_step = (ends + 1, 0) if action == END else (ends, in_step + 1)
        assert in_step <= 4 * pieces, "an endless step"
        assert ends <= len(SIDES) + _STEPS_IN_A_TURN * battle.scenario.turns, "an endless game"
    if loaded:
        _check_same(loaded, umpire)
    check_ledgers(umpire)
    places = Counter(throw.place for throw in umpire.history.throws)
    assert not (twice := [place for place, n in places.items() if n > 1]), f"{twice} rolled twice"
    tally.update(orders=len(given), finished=bool(umpire.result))
    tally.update(type(event).__name__ for event in umpire.history.events)
    return tally


def play_checked(case, folder=FAILURES):
    """Play a game and count what happened in it."""
    given = []
    try:
        return _check_game(case, case.orders, given)
    except Exception as error:
        path = folder / f"{case}.json"
        folder.mkdir(exist_ok=True)
        path.write_text(json.dumps({"case": case._asdict(), "error": repr(error), "orders": given}))
        error.add_note(f"To see it again: python -m tests.long_run replay {path}")
        raise


def replay(path):
    """Give a failure's orders again, with the same checks at the same points."""
    failure = json.loads(Path(path).read_text())
    return _check_game(Case(**failure["case"]), lambda _: map(parse_action, failure["orders"]), [])
