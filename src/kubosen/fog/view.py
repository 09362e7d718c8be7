"""Chapter 12 for the state: one side's view, built from a list of what it may know."""

from msgspec import Struct, json

from kubosen.fog import plain
from kubosen.fog.briefing import Briefing, briefing
from kubosen.fog.enemy import Enemy, observe
from kubosen.fog.scores import plain_line, prospect
from kubosen.fog.shapes import PlainView
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.state import Force, Result, Score, State, Weather
from kubosen.model.terms import ENEMY, Side, Step
from kubosen.model.wire import SIDE_NAME
from kubosen.rules.ledger import Line, ledger
from kubosen.rules.position import ask
from kubosen.rules.victory import score


class View(Struct, frozen=True):
    """All that one side knows now. It shares nothing that can change with the game."""

    battle: Battle
    side: Side
    turn: int
    night: bool
    phase: int
    step: Step
    to_move: Side | None
    first: Side | None
    own: Force
    enemy: Enemy
    actions: tuple[Action, ...]  # empty unless it is this side's move
    result: Result | None
    revealed: Force | None  # the enemy as it really is, once the game is over
    scoring: tuple[Event, ...]  # the side's events that bear on the score; at the end, both sides'
    weather: Weather | None = None

    def outline(self) -> State:
        """A state with this side whole, and of the enemy only what shows.

        Enemy markers have no ships. The rules can be asked about it, and cannot leak through it.
        """
        enemy = self.enemy.outline(self.battle, self.turn)
        forces = {self.side: self.own.copy(), enemy.side: enemy}
        return State(
            {side: forces[side] for side in Side},
            self.night,
            self.turn,
            self.phase,
            self.step,
            self.to_move or self.side,
            self.first,
            self.result,
            self.weather,
        )

    def scores(self) -> tuple[Score, Score]:
        """This side's points as far as it can count them, and the enemy's true points."""
        if result := self.result:
            return getattr(result, self.side), getattr(result, self.enemy.side)
        state = self.outline()
        return score(self.battle, state, self.side), score(self.battle, state, self.enemy.side)

    def _ledger(self) -> list[Line]:
        state = self.outline()
        if self.revealed:
            state.forces[self.revealed.side] = self.revealed
        return ledger(self.battle, state, self.scoring)

    def briefing(self) -> Briefing:
        """The scenario, the rules, the map and the pieces, as plain data. Both sides know them."""
        data: Briefing = json.decode(json.encode(briefing(self.battle)))
        return data

    def to_dict(self) -> PlainView:
        """The view as plain data, ready for `json.dumps`."""
        battle, over = self.battle, self.result is not None
        markers = plain.own_markers(battle, self.own)
        if self.revealed:
            markers += plain.own_markers(battle, self.revealed)
        else:
            markers += plain.seen_markers(self.enemy.side, self.enemy.markers)
        places = {m.hex for m in self.own.markers.values()} | {m.hex for m in self.enemy.markers}
        places |= {base.hex for base in battle.bases.values()}
        known, against = self.scores()
        rules, lines = ask(self), self._ledger()
        return {
            "scenario": battle.scenario.id,
            "side": SIDE_NAME[self.side],
            "turn": self.turn,
            "turns": battle.scenario.turns,
            "time": battle.time(self.turn).isoformat(timespec="minutes"),
            "night": self.night,
            "phase": self.phase,
            "step": self.step,
            "to_move": SIDE_NAME[self.to_move] if self.to_move else None,
            "first": SIDE_NAME[self.first] if self.first else None,
            "chits": {
                SIDE_NAME[side]: list(self.own.chits if side is self.side else self.enemy.chits)
                for side in Side
            },
            "markers": markers,
            "own": plain.force(battle, self.own),
            "enemy": plain.enemy(self.enemy),
            "score": {
                "known": plain.score(known),
                "against": plain.score(against),
                "ledger": [plain_line(line, over) for line in lines],
                "if_ended": prospect(battle, lines, self.result),
            },
            "ranges": plain.ranges(rules, self.side, places),
            "areas": plain.areas(rules),
            "over": over,
            "result": plain.result(self.result) if self.result else None,
            "revealed": plain.force(battle, self.revealed) if self.revealed else None,
        }


def view_of(
    battle: Battle,
    state: State,
    side: Side,
    scoring: tuple[Event, ...],
    actions: tuple[Action, ...] = (),
) -> View:
    enemy = state.forces[ENEMY[side]]
    return View(
        battle,
        side,
        state.turn,
        state.night,
        state.phase,
        state.step,
        None if state.result else state.to_move,
        state.first,
        state.forces[side].copy(),
        observe(battle, enemy, deployed=state.step != "setup"),
        actions,
        state.result,
        enemy.copy() if state.result else None,
        scoring,
        state.weather,
    )
