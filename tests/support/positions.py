"""Small positions for tests: an open sea, the pieces named, and scripted dice and chits.

    sea = position(
        japan=[fleet("1010", ship("Shokaku CV", D3A=18), "Akizuki DD"), dummy("1012")],
        us=[fleet("1015", "Portland CA"), base("Henderson", "1020", F4F=9)],
        dice={"japan/contact": [1]},
    )
    sea.until("japan", "search").play("search F1 @F1 air", "end")
    assert sea.us.markers["F1"].contact

Hexes of one column are a straight line, so 1010 is 5 hexes from 1015. Fleets are F1, F2... and
dummies D1, D2... in the order given. In an order, `@F1` is the label of the enemy's F1. Air units
are named like `shokaku.d3a.1`. Japan is first and the chits come as Search, Fleet, Carrier, Base,
unless `chits` says otherwise. Dice that are not scripted come from a fixed key.
"""

from datetime import datetime
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from kubosen.files.rulesets import read_ruleset, with_overrides
from kubosen.model.actions import parse_action
from kubosen.model.battle import Battle
from kubosen.model.hexes import HexMap, hex_number
from kubosen.model.scenario import (
    AirGroup,
    BaseEntry,
    FleetEntry,
    Objective,
    RouteEntry,
    Scenario,
    ShipEntry,
    SideEntry,
    VictoryLevels,
    Zone,
)
from kubosen.model.terms import CHITS, ENEMY, JAPAN, SIDES, US, Side
from kubosen.rules.dice import Dice
from kubosen.rules.steps import legal_actions
from kubosen.rules.table import Refusal
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import say

STANDARD = read_ruleset(None)
_KNOTS = {"A": 35, "B": 30, "C": 20, "D": 12}


class Placed(NamedTuple):
    """A marker: a fleet, or with none a dummy."""

    hex: str
    radius: int
    fleet: FleetEntry | None


def _air(groups):
    return tuple(AirGroup(type_, aircraft) for type_, aircraft in groups.items())


def ship(text, *, loads=0, capacity=0, radar=False, knots=None, **aircraft):
    """`"Kaga CV"` is at speed B and `"Kaga CV C"` at speed C. `D3A=18` is 18 aircraft."""
    name, type_, *speed = text.split()
    knots = knots or _KNOTS[speed[0] if speed else "B"]
    return ShipEntry(name, type_, knots, "", _air(aircraft), capacity, loads, radar)


def fleet(at, *ships, radius=0, **orders):
    """`orders` are `stance`, `priority` and `bombard`. `radius` widens the set-up zone."""
    entries = tuple(ship(s) if isinstance(s, str) else s for s in ships)
    return Placed(at, radius, FleetEntry(entries[0].name, "", entries, **orders))


def dummy(at, radius=0):
    return Placed(at, radius, None)


def base(name, at, *, kind="airfield", flak=0, capacity=0, launch=4, closes_at=4, **aircraft):
    return BaseEntry(
        name, at, "", kind, flak, capacity, launch, closes_at, 2 * closes_at, _air(aircraft)
    )


def route(base_name, to):
    return RouteEntry(base_name, to)


def objective(kind, points, at="", **more):
    return Objective(kind, points, at, **more)


def _side(pieces, edge, spares):
    def those(kind):
        return tuple(piece for piece in pieces if isinstance(piece, kind))

    placed = dict(enumerate(those(Placed)))
    zones = tuple(Zone(str(n), p.hex, p.radius, int(not p.fleet)) for n, p in placed.items())
    fleets = tuple(replace(p.fleet, zone=str(n)) for n, p in placed.items() if p.fleet)
    rest = those(BaseEntry), those(RouteEntry), those(Objective)
    return SideEntry(edge, spares, zones, fleets, *rest)


def position(
    japan=(),
    us=(),
    *,
    dice=None,
    rules=None,
    night=False,
    hour=None,
    turns=12,
    spares=2,
    land=(),
    closed=(),
    victory=(0, 10, 30),
    seed=0,
    setup=False,
):
    """A game on a sea of 20 by 30 hexes, at Japan's first Reorganisation (or at set-up).

    It starts at 06:00, so three day turns come first, or with `night` three night turns.
    `rules` overrides the standard ruleset, as in `{"options.blind_strikes": False}`.
    `victory` is par, and the margins for a marginal and a decisive win.
    """
    start = datetime(1942, 8, 24, (18 if night else 6) if hour is None else hour)
    sides = _side(japan, "north", spares), _side(us, "south", spares)
    scenario = Scenario(1, "test", "Test", "sea", start, turns, VictoryLevels(*victory), *sides)
    ruleset = with_overrides(STANDARD, rules) if rules else STANDARD
    battle = Battle(scenario, ruleset, HexMap("sea", 20, 30, tuple(land), tuple(closed)))
    script = {"initiative": [1], "chit": [1], **(dice or {})}
    sea = Sea(Umpire.begin(battle, Dice.from_seed(seed, script)))
    return sea if setup else sea.play("end", "end")


class Sea:
    """A game seen whole. Methods that change it return it, so that they chain."""

    def __init__(self, umpire):
        self.umpire = umpire
        self.table = umpire.table
        self.battle = umpire.battle
        self.rules = umpire.battle.rules

    @property
    def state(self):
        return self.table.state

    @property
    def japan(self):
        return self.state.forces[JAPAN]

    @property
    def us(self):
        return self.state.forces[US]

    def dice(self, **rolls):
        """Script rolls from now on, by purpose: `contact=1`, `japan_approach=[1, 6]`."""
        for name, values in rolls.items():
            side, _, rest = name.partition("_")
            key = f"{side}/{rest}" if side in SIDES else name
            self.table.dice.script[key] = [values] if isinstance(values, int) else values
        return self

    def chits(self, japan="", us="", first="japan"):
        """Set who is first, and the chits that each side draws first: `us="fleet search"`.

        It holds in every turn. Call it before a turn's first action phase.
        """
        script = self.table.dice.script
        script["initiative"] = [1 if first == JAPAN else 6]
        for side, wanted in zip(SIDES, (japan.split(), us.split()), strict=True):
            left = list(CHITS)
            for phase, chit in enumerate(dict.fromkeys([*wanted, *CHITS]), 1):
                for turn in range(1, self.battle.scenario.turns + 1):
                    script[f"{turn}/{phase}/{side}/chit"] = [left.index(chit) + 1]
                left.remove(chit)
        return self

    def change(self, side, piece, **fields):
        """Alter a marker, ship, air unit or base: `change("us", "wasp", speed="E")`."""
        force = self.state.forces[Side(side)]
        (pieces,) = [p for p in (force.markers, force.ships, force.air, force.bases) if piece in p]
        if "hex" in fields:
            fields["hex"] = self.battle.board.hexes[fields["hex"]]
        pieces[piece] = replace(pieces[piece], **fields)
        force.before = tuple(force.markers.values())
        self.umpire.shown = self.state.copy()
        self.umpire.table.menus.clear()
        return self

    def contacted(self, side, *markers):
        """As if the enemy had contacted these markers in this turn."""
        for marker in markers:
            self.change(side, marker, contact=self.state.turn)
        return self

    def action(self, order):
        enemy = ENEMY[self.state.to_move]
        words = [self.label(enemy, w[1:]) if w[0] == "@" else w for w in order.split()]
        return parse_action(" ".join(words))

    def play(self, *orders):
        """Give orders, each of which must be on the list of legal ones."""
        for order in orders:
            action, listed = self.action(order), self.can(order)
            self.umpire.play(action)
            assert listed, f"{order!r} was accepted but not listed"
        return self

    def can(self, order):
        return self.action(order) in legal_actions(self.table)

    def refusal(self, order):
        """Why the order is refused. It must be unlisted, have a message and change nothing."""
        before = self.state.copy()
        with pytest.raises(Refusal) as refused:
            self.umpire.play(self.action(order))
        assert self.state == before
        assert not self.can(order)
        assert say(f"refusal.{refused.value.reason}", **refused.value.details)
        return refused.value.reason

    def until(self, side, step, turn=None):
        """End steps until it is this side's step, in this turn if one is given."""
        while (self.state.to_move, self.state.step) != (side, step) or (
            turn and self.state.turn != turn
        ):
            self.umpire.play(parse_action("end"))
        return self

    def _while_same(self, reading):
        start = reading()
        while reading() == start and not self.state.result:
            self.umpire.play(parse_action("end"))
        return self

    def end_phase(self):
        """End steps until this phase's combat has been fought."""
        return self._while_same(lambda: (self.state.turn, self.state.phase))

    def end_turn(self):
        return self._while_same(lambda: self.state.turn)

    def end_game(self):
        return self._while_same(lambda: None)

    def label(self, side, marker):
        return self.state.forces[Side(side)].markers[marker].label

    def where(self, side, marker):
        return hex_number(self.state.forces[Side(side)].markers[marker].hex)

    def view(self, side):
        return self.umpire.view(Side(side))

    def events(self, kind=None, told=None):
        """Events so far: of one class if given, and only those `told` to a side if given."""
        log = self.umpire.log(Side(told)) if told else self.umpire.history.events
        return [event for event in log if kind is None or isinstance(event, kind)]
