"""11.4 line by line: when each point was scored, and for what."""

from collections import Counter
from collections.abc import Iterable
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from kubosen.model import events as e
from kubosen.model.battle import Battle, piece_id
from kubosen.model.hexes import Hex
from kubosen.model.scenario import Objective
from kubosen.model.state import State
from kubosen.model.terms import ENEMY, JAPAN, RETURN_PHASE, SIDES, US, Side
from kubosen.rules.victory import achieved, damage_points, judged_at_the_end

Ground = Literal[
    "handicap",
    "sunk",
    "damaged",
    "shot_down",
    "written_off",
    "land",
    "stop",
    "close",
    "station",
    "take",
    "sink",
]
Report = e.Raid | e.SurfaceBattle | e.Bombardment | e.SubmarineAttack | e.Landed
# The events that a ledger is made from.
SCORING: Final = frozenset(
    {
        e.AirLost,
        e.Bombardment,
        e.Damaged,
        e.Landed,
        e.OnStation,
        e.Raid,
        e.Runway,
        e.SubmarineAttack,
        e.Sunk,
        e.SurfaceBattle,
        e.Taken,
    }
)


class Line(Struct, frozen=True):
    """Points for `side`. Those for a ship's damage are taken back when she sinks."""

    side: Side
    kind: Ground
    turn: int
    phase: int
    report: Report | None = None
    ship: str = ""
    hex: Hex | None = None  # an objective's
    at_the_end: bool = False  # an objective that is judged only then
    points: int = 0
    count: int = 0  # air steps, loads, Returns or ships

    @property
    def hidden_from(self) -> Side | None:
        """The side that learns of it only when the game is over (12)."""
        if self.kind in ("damaged", "written_off"):
            return self.side
        return ENEMY[self.side] if self.kind == "station" and self.at_the_end else None


def ledger(battle: Battle, state: State, events: Iterable[e.Event]) -> list[Line]:
    """What the state is worth if the battle ends now, oldest line first, dated by the events.

    Given a side's outline and its own events, it has only what that side knows. Whatever the state
    has and no event tells of, such as a sample's guessed damage, is dated now.
    """
    book = _Book(battle)
    for event in events:
        book.turn_to(event.turn, event.phase)
        book.read(event)
    book.turn_to(state.turn, state.phase)
    book.balance(state)
    if not state.result or state.result.level != "resigned":
        book.judge(state)
    return [line for line in book.lines if line.points]


def margin_of(lines: Iterable[Line]) -> int:
    """Japan's lines less the US's."""
    return sum([line.points if line.side is JAPAN else -line.points for line in lines])


class _Book:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        par = battle.scenario.victory.par
        self.lines = [Line(US if par > 0 else JAPAN, "handicap", 1, 0, points=abs(par))]
        self._when = 1, 0
        self._report: Report | None = None
        # Where the lines of the present report are, so that its rounds add up in one.
        self._open: dict[tuple[object, ...], int] = {}
        self._entered: Counter[tuple[object, ...]] = Counter()  # running totals
        self._returns = 0
        self._closed: dict[str, e.Runway] = {}

    def turn_to(self, turn: int, phase: int) -> None:
        """No event marks a Return, so those that have begun by now are counted here."""
        while self._returns < turn - (phase != RETURN_PHASE):
            self._returns += 1
            self._begin((self._returns, RETURN_PHASE))
            for runway in self._closed.values():
                assert runway.side
                self._achieve(ENEMY[runway.side], "close", 1, runway.hex)
        if (turn, phase) != self._when:
            self._begin((turn, phase))

    def _begin(self, when: tuple[int, int], report: Report | None = None) -> None:
        self._when, self._report, self._open = when, report, {}

    def read(self, event: e.Event) -> None:
        # A report comes before the losses that it explains.
        if isinstance(event, Report):
            self._begin(self._when, event)
        if (side := event.side) is None:
            return
        match event:
            case e.Raid():
                self._aircraft(side, "shot_down", event.defenders_lost)
                self._aircraft(ENEMY[side], "shot_down", event.attackers_lost)
            case e.AirLost():
                # Their strike may have made no raid, so they count with the Return, in no report.
                if event.cause == "astray" and self._report:
                    self._begin(self._when)
                self._aircraft(ENEMY[side], "written_off", event.steps)
            case e.Damaged():
                self._ship(event.ship, event.damage, sunk=False)
            case e.Sunk():
                self._ship(event.ship, 0, sunk=True)
            case e.Landed():
                self._achieve(side, "land", event.loads, event.hex)
            case e.Taken():
                self._achieve(ENEMY[side], "take", 1, event.hex)
            case e.OnStation():
                self._add(side, "station", event.points, event.count, place=event.hex)
            case e.Runway() if event.closed:
                self._closed[event.base] = event
            case e.Runway():
                self._closed.pop(event.base, None)

    def balance(self, state: State) -> None:
        """Enter the losses that no event has told of. Objectives are public, and never missed."""
        self._begin(self._when)
        for side in SIDES:
            enemy = state.forces[ENEMY[side]]
            for name, ship in enemy.ships.items():
                if ship.damage or ship.wreck is not None:
                    self._ship(name, ship.damage, sunk=ship.wreck is not None)
            untold = enemy.written_off - self._entered[side, "written_off"]
            self._aircraft(side, "written_off", untold)

    def judge(self, state: State) -> None:
        for side in SIDES:
            for objective in filter(judged_at_the_end, self.battle.scenario.of(side).objectives):
                count = achieved(self.battle, state, side, objective)
                line = Line(side, objective.kind, *self._when, None, "", self._hex(objective), True)
                self.lines.append(replace(line, points=count * objective.points, count=count))

    def _ship(self, name: str, damage: int, sunk: bool) -> None:
        card = self.battle.ships[name]
        worth: dict[Ground, int] = {
            "sunk": card.kind.value if sunk else 0,
            "damaged": 0 if sunk else damage_points(self.battle, name, damage),
        }
        for kind, points in worth.items():
            self._add(ENEMY[card.side], kind, points - self._entered[name, kind], ship=name)
            self._entered[name, kind] = points
        if sunk and not self._entered[name, "sink"]:
            self._entered[name, "sink"] = 1
            for objective in self.battle.scenario.of(ENEMY[card.side]).objectives:
                if objective.kind == "sink" and piece_id(objective.ship) == name:
                    self._add(ENEMY[card.side], "sink", objective.points, ship=name)

    def _aircraft(self, side: Side, kind: Ground, steps: int) -> None:
        self._entered[side, kind] += steps
        self._add(side, kind, steps * self.battle.rules.victory.air_step, steps)

    def _achieve(self, side: Side, kind: Ground, times: int, place: Hex | None = None) -> None:
        for n, objective in enumerate(self.battle.scenario.of(side).objectives):
            if objective.kind == kind and place in (None, self._hex(objective)):
                count = min(times, objective.most - self._entered[side, n])
                self._entered[side, n] += count
                self._add(side, kind, count * objective.points, count, place=self._hex(objective))

    def _hex(self, objective: Objective) -> Hex | None:
        return self.battle.board.hexes.get(objective.hex)

    def _add(
        self,
        side: Side,
        kind: Ground,
        points: int,
        count: int = 0,
        ship: str = "",
        place: Hex | None = None,
    ) -> None:
        if not points:
            return
        # Two objectives may share a hex, and each has its own count.
        n = len(self.lines)
        if place is None:
            n = self._open.setdefault((side, kind, ship), n)
        if n == len(self.lines):
            self.lines.append(Line(side, kind, *self._when, self._report, ship, place))
        line = self.lines[n]
        self.lines[n] = replace(line, points=line.points + points, count=line.count + count)
