"""The umpire of one game: it takes orders, and tells each side only what it may know."""

import secrets
from contextlib import suppress
from itertools import repeat

from msgspec.structs import replace

from kubosen.fog.view import View, view_of
from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.events import Event
from kubosen.model.state import Force, Result, State
from kubosen.model.terms import Side, Step
from kubosen.rules import setup, steps, victory
from kubosen.rules.dice import KEY_BYTES, Dice
from kubosen.rules.table import Refusal, Table
from kubosen.umpire.history import History

RESIGN = Action("resign")


class Umpire:
    """Orders are `pending` until one brings a roll or a sighting, or ends the step.

    Until then they can be undone, and the waiting side still sees the state that was `shown`.
    """

    __slots__ = ("_before", "_seen", "_shared", "_shown", "history", "pending", "table")

    def __init__(self, table: Table, shown: State, pending: list[Action], history: History) -> None:
        self.table = table
        self.pending = pending
        self.history = history
        self._shared = False
        self._shown: State | None = shown
        self._before: Force | None = None  # the mover's force, before its pending orders
        self._seen: View | None = None

    @classmethod
    def begin(cls, battle: Battle, dice: Dice | None = None) -> "Umpire":
        """A new game. Without dice it gets a key that nobody can guess."""
        table = setup.lay_out(battle, dice or Dice(secrets.token_bytes(KEY_BYTES)))
        umpire = cls(table, table.state, [], History())
        umpire._commit(table.state.to_move)
        return umpire

    def clone(self, dice: Dice | None = None) -> "Umpire":
        """An independent copy, with these dice to come or else the same."""
        table = self.table
        copy = Table(table.battle, table.state.copy(), dice or table.dice)
        twin = Umpire(copy, self.shown, self.pending.copy(), self.history)
        # Whichever next adds to the history copies it first.
        self._shared = twin._shared = True
        return twin

    @property
    def shown(self) -> State:
        """Made only when it is asked for. Pending orders change nothing but the mover's force."""
        if self._shown is None:
            shown = self.table.state.copy()
            if self._before:
                shown.forces[shown.to_move] = self._before
            self._shown = shown
        return self._shown

    @shown.setter
    def shown(self, state: State) -> None:
        self._shown, self._seen = state, None

    @property
    def battle(self) -> Battle:
        return self.table.battle

    @property
    def result(self) -> Result | None:
        return self.table.state.result

    @property
    def to_move(self) -> Side | None:
        state = self.table.state
        return None if state.result else state.to_move

    @property
    def turn(self) -> int:
        return self.table.state.turn

    @property
    def clock(self) -> tuple[int, int, Step, Side]:
        """The turn, phase, step and side of the step in hand, which both sides know."""
        state = self.table.state
        return state.turn, state.phase, state.step, state.to_move

    @property
    def fingerprint(self) -> str:
        """The hash of the dice key, which both sides see from the start."""
        return self.table.dice.fingerprint

    @property
    def key(self) -> str | None:
        """The dice key, once the game is over."""
        return self.table.dice.key.hex() if self.result else None

    def view(self, side: Side, battle_orders: bool = True) -> View:
        table, scoring = self.table, self.history.scoring[side]
        if side is not self.to_move:
            return view_of(table.battle, self.shown, side, scoring)
        if self._seen is None:
            self._seen = view_of(table.battle, table.state, side, scoring)
        view, actions = self._seen, tuple(steps.legal_actions(table, battle_orders))
        enemy = replace(
            view.enemy, airfields=view.enemy.airfields.copy(), sunk=view.enemy.sunk.copy()
        )
        return replace(view, own=table.state.forces[side].copy(), enemy=enemy, actions=actions)

    def log(self, side: Side) -> list[Event]:
        return self.history.logs[side].copy()

    def orders(self) -> list[tuple[Side, Action]]:
        """Both sides' orders so far, with those that are pending."""
        return self.history.orders + [(self.shown.to_move, action) for action in self.pending]

    def log_length(self, side: Side) -> int:
        return len(self.history.logs[side])

    def can_undo(self, side: Side) -> bool:
        return side is self.to_move and bool(self.pending)

    def has_begun(self, side: Side) -> bool:
        """Whether the step in hand is this side's, and it has given an order in it."""
        given = self.history.orders
        return side is self.to_move and bool(self.pending or (given and given[-1][1].verb != "end"))

    def play(self, action: Action) -> None:
        """Carry out an order of the side to move, or raise `Refusal` with nothing changed."""
        table, ends = self.table, action.verb == "end"
        side = table.state.to_move
        if not (ends or self._before or self._shown):
            self._before = table.state.forces[side].copy()
        steps.apply(table, action)
        self.pending.append(action)
        if ends or table.events or table.cups:
            self._commit(side)

    def undo(self) -> Action:
        if not self.pending:
            raise Refusal("nothing_to_undo")
        *kept, undone = self.pending
        self.table.go_back(self.shown)
        self.pending = []
        # Orders from a save that was edited, or made under older rules, may no longer apply.
        with suppress(Refusal):
            for action in kept:
                self.play(action)
        return undone

    def resign(self, side: Side) -> None:
        """Either side may, at any time. Orders that were still pending are dropped."""
        if self.result:
            raise Refusal("game_over")
        self.table.go_back(self.shown)
        self.pending = [RESIGN]
        victory.end_game(self.table, resigned=side)
        self._commit(side)

    def _commit(self, side: Side) -> None:
        if self._shared:
            self.history, self._shared = self.history.copy(), False
        table, history = self.table, self.history
        history.orders += zip(repeat(side), self.pending)
        if table.cups:
            history.throws += [cup.throw for cup in table.cups.values() if cup.throw.rolls]
        history.snapshots += table.snapshots
        history.add_events(table.events)
        self.pending, table.events, table.snapshots, table.cups = [], [], [], {}
        self._shown = self._before = self._seen = None
