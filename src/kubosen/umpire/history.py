"""All that has happened in a game, kept outside the state so that copies stay cheap."""

from msgspec import Struct, field
from msgspec.structs import replace

from kubosen.fog.audience import audience
from kubosen.model.actions import Action
from kubosen.model.events import Event, GameOver
from kubosen.model.state import State
from kubosen.model.terms import SIDES, Side
from kubosen.rules.dice import Throw
from kubosen.rules.ledger import SCORING


class History(Struct):
    """Lists that only grow. `snapshots` has the state as each phase ended."""

    orders: list[tuple[Side, Action]] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    snapshots: list[State] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    logs: dict[Side, list[Event]] = field(default_factory=lambda: {side: [] for side in SIDES})
    # What each side knows of that bears on the score, as tuples that its views can share.
    scoring: dict[Side, tuple[Event, ...]] = field(default_factory=lambda: dict.fromkeys(SIDES, ()))
    sampled: bool = False  # the game was drawn from a view, so its past is only that side's log

    def add_events(self, events: list[Event]) -> None:
        self.events += events
        for event in events:
            scores = type(event) in SCORING
            for side in audience(event):
                self.logs[side].append(event)
                if scores:
                    self.scoring[side] += (event,)
            if type(event) is GameOver:
                whole = tuple([each for each in self.events if type(each) in SCORING])
                self.scoring = dict.fromkeys(SIDES, whole)

    def copy(self) -> "History":
        return replace(
            self,
            orders=self.orders.copy(),
            throws=self.throws.copy(),
            snapshots=self.snapshots.copy(),
            events=self.events.copy(),
            logs={side: log.copy() for side, log in self.logs.items()},
            scoring=self.scoring.copy(),
        )
