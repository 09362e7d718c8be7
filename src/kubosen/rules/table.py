"""The table that a game is played on: what every rule needs to hand."""

from kubosen.model.actions import Menu
from kubosen.model.battle import Battle
from kubosen.model.events import Checked, Event, Purpose
from kubosen.model.state import State, Weather
from kubosen.model.terms import ENEMY, Side
from kubosen.rules.dice import Cup, Dice, place_of

_MISHAPS = ("critical", "deck", "fire", "ground", "astray", "report")


class Refusal(Exception):
    """An order that the rules forbid. Raised before anything changes.

    `reason` is a key under `refusal` in the message catalogue, and `details` fill it in. Both
    depend only on what the side giving the order knows.
    """

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class Table:
    """A state and its dice, with the events, rolls and snapshots not yet collected."""

    __slots__ = ("battle", "cups", "dice", "events", "menus", "rules", "snapshots", "state")

    def __init__(self, battle: Battle, state: State, dice: Dice) -> None:
        self.battle = battle
        self.rules = battle.rules
        self.state = state
        self.dice = dice
        self.events: list[Event] = []
        self.cups: dict[str, Cup] = {}
        self.snapshots: list[State] = []
        # The legal orders as last listed, so that one order need not mean listing all again.
        self.menus: dict[str, Menu] = {}

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def night(self) -> bool:
        return self.state.night

    @property
    def weather(self) -> Weather | None:
        return self.state.weather

    def go_back(self, state: State) -> None:
        self.state, self.menus = state.copy(), {}

    def cup(self, side: Side, purpose: str, subject: str = "") -> Cup:
        """The dice for one purpose in this phase. `side` is the one that wants them to succeed."""
        place = place_of(self.state.turn, self.state.phase, side, purpose, subject)
        cup = self.cups.get(place)
        if cup is None:
            cup = self.cups[place] = Cup(self.dice, place)
        return cup

    def now(self, side: Side | None, rule: str) -> tuple[int, int, Side | None, str]:
        """The fields that every event starts with."""
        return self.state.turn, self.state.phase, side, rule

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def check(self, owner: Side, rule: str, purpose: Purpose, piece: str, need: int) -> bool:
        """Make a roll that only a piece's owner sees."""
        wanted_by = ENEMY[owner] if purpose in _MISHAPS else owner
        roll = self.cup(wanted_by, purpose, piece).roll(need)
        self.tell(Checked(*self.now(owner, rule), purpose, piece, roll, need))
        return roll <= need
