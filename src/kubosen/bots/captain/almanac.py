"""What the staff works out once for a battle: sailing distances, and what each piece can do."""

from collections import Counter
from functools import lru_cache, partial
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from kubosen.fog.view import View
from kubosen.model.battle import Battle, UnitCard, piece_id
from kubosen.model.hexes import Board, Hex, centre, distance
from kubosen.model.scenario import Objective
from kubosen.model.state import Force
from kubosen.model.terms import ENEMY, SIDES, Side
from kubosen.rules.combat import combat_of
from kubosen.rules.pieces import launch_rating
from kubosen.rules.position import ask_of_turn
from kubosen.rules.questions import Questions

FAR = 999  # the voyage from a hex that has no way to the goal
_NEAR = 7


class Goal(Struct, frozen=True):
    """One of a side's objectives, with its place on the map."""

    hex: Hex
    points: int
    radius: int
    most: int
    every_turn: bool
    after_landing: bool


def _goal(battle: Battle, o: Objective) -> Goal:
    place = battle.board.hexes[o.hex]
    return Goal(place, o.points, o.radius, o.most, o.every_turn, o.after_landing)


class Aims(Struct, frozen=True):
    land: Goal | None
    stations: tuple[Goal, ...]  # the best first
    close: dict[str, Goal]  # by enemy airfield
    load: int  # the swing in the score if one of this side's loads gets ashore
    haven: Hex  # where ships that are out of the fight go

    @property
    def station(self) -> Goal | None:
        return self.stations[0] if self.stations else None

    def places(self) -> list[Hex]:
        return [goal.hex for goal in (self.land, *self.stations, *self.close.values()) if goal]


class Voyages(dict[Hex, int]):
    def __missing__(self, _place: Hex) -> int:
        return FAR


class Approaches(dict[Hex, int]):
    """Hexes to sail to a passing goal, from near it. From farther off the straight line will do."""

    def __init__(self, board: Board, goal: Hex) -> None:
        self.goal, self[goal] = goal, 0
        frontier = [goal]
        for here in frontier:
            for there in board.sailing.get(here, ()) if self[here] < _NEAR else ():
                if there not in self:
                    self[there] = self[here] + 1
                    frontier.append(there)

    def __missing__(self, place: Hex) -> int:
        return max(_NEAR + 1, distance(place, self.goal))


class Almanac:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.combat = combat_of(battle)
        self.voyages = lru_cache(maxsize=64)(self._voyages)
        self.approaches = lru_cache(maxsize=256)(partial(Approaches, battle.board))
        self.aims = {side: self._aims(side) for side in SIDES}
        # The points for sinking each ship, with any objective that names her.
        self.value = {name: card.kind.value for name, card in battle.ships.items()}
        for o in [
            o for side in SIDES for o in battle.scenario.of(side).objectives if o.kind == "sink"
        ]:
            self.value[piece_id(o.ship)] += o.points
        # Hexes to sail to be on each station.
        self.rims = {
            _goal(battle, o): Voyages(battle.board.voyages(*ask_of_turn(battle).station(o)))
            for side in SIDES
            for o in battle.scenario.of(side).objectives
            if o.kind == "station"
        }
        self.landmarks = {base.hex for base in battle.bases.values()} | {
            place for aims in self.aims.values() for place in (*aims.places(), aims.haven)
        }
        # Hull damage that one step does to a large ship under way.
        self.sting_of = lru_cache(maxsize=1024)(self._sting)
        self.sting = {name: self.sting_of(card) for name, card in battle.units.items()}
        # The same for a whole launch from each carrier and airfield.
        self.punch = self._punches()
        # Hull damage that each ship does in a round of gunfire, by day and by night.
        self.guns = [
            {name: self.combat.gunfire(card, night) for name, card in battle.ships.items()}
            for night in (False, True)
        ]
        self.torpedoes = [
            {name: self.combat.torpedoes(card, night) for name, card in battle.ships.items()}
            for night in (False, True)
        ]
        self.air_steps = {
            side: sum(card.steps for card in battle.units.values() if card.side is side)
            for side in SIDES
        }
        self.fighters = Counter[str]()  # steps, by home
        for card in battle.units.values():
            self.fighters[card.home] += card.steps * (card.role == "fighter")
        self.loads = {
            side: sum(card.entry.loads for card in battle.ships.values() if card.side is side)
            for side in SIDES
        }

    def aims_in(self, view: View, side: Side) -> Aims:
        """Once a base has been taken, the troops that are left go on to the next beach."""
        aims = self.aims[side]
        if len(self.battle.beaches[side]) < 2:
            return aims
        taken = [name for name, base in view.own.bases.items() if base.taken]
        taken += [each.base for each in view.enemy.invaded if each.taken]
        land, load = self._landing(side, [self.battle.bases[name].hex for name in taken])
        return replace(aims, land=land, load=load)

    def _landing(self, side: Side, taken: list[Hex]) -> tuple[Goal | None, int]:
        """The beach at which a load is worth most, and the swing in the score if it lands."""
        battle = self.battle
        worth = dict.fromkeys(battle.beaches[side], 0)
        for o in battle.scenario.of(side).objectives:
            if o.kind == "land":
                worth[battle.board.hexes[o.hex]] += o.points
            elif o.kind == "take" and battle.board.hexes[o.hex] not in taken:
                worth[battle.board.hexes[o.hex]] += -(-o.points // o.loads)
        if not worth:
            return None, 0
        stop = sum(o.points for o in battle.scenario.of(ENEMY[side]).objectives if o.kind == "stop")
        beach = max(worth, key=worth.__getitem__)
        named = battle.board.numbers[beach]
        first = next(
            o
            for o in battle.scenario.of(side).objectives
            if o.kind in ("land", "take") and o.hex == named
        )
        return replace(_goal(battle, first), points=worth[beach]), worth[beach] + stop

    def front(self, side: Side) -> Hex:
        """What the battle is about."""
        enemy = ENEMY[side]
        places = self.aims[side].places() + self.aims[enemy].places()
        return places[0] if places else next(iter(self.battle.zones[enemy].values()))[0]

    def way_to(self, goal: Hex) -> dict[Hex, int]:
        return self.voyages(goal) if goal in self.landmarks else self.approaches(goal)

    def _voyages(self, goal: Hex) -> Voyages:
        return Voyages(self.battle.board.voyages(goal))

    def _aims(self, side: Side) -> Aims:
        battle = self.battle
        goals = [
            (o.kind, _goal(battle, o))
            for o in battle.scenario.of(side).objectives
            if o.kind in ("station", "close")
        ]
        land, load = self._landing(side, [])
        stations = [goal for kind, goal in goals if kind == "station"]
        close = {
            base.id: goal
            for kind, goal in goals
            for base in battle.airfields[ENEMY[side]]
            if kind == "close" and base.hex == goal.hex
        }
        stations.sort(key=lambda goal: -goal.points)
        return Aims(land, tuple(stations), close, load, self._haven(side))

    def _haven(self, side: Side) -> Hex:
        """The sea toward the side's own map edge from where it sets up."""
        entry = self.battle.scenario.of(side)
        start = self.battle.zones[side][entry.fleets[0].zone][0]
        axis, sign = entry.edge in ("north", "south"), -1 if entry.edge in ("north", "west") else 1
        return max(
            self.voyages(start), key=lambda h: 2 * sign * centre(h)[axis] - distance(h, start)
        )

    def stings(self, rules: Questions, force: Force) -> dict[str, float]:
        """`sting`, with this side's units as they are armed."""
        if not (odd := force.arms.for_land):
            return self.sting
        return self.sting | {name: self.sting_of(rules.bomber(force, name)) for name in odd}

    def _sting(self, unit: UnitCard) -> float:
        marks = [card for card in self.battle.ships.values() if card.side is not unit.side]
        mark = max(marks, key=lambda card: card.kind.value, default=None)
        return self.combat.sting(unit, mark) if mark else 0.0

    def _punches(self) -> dict[str, float]:
        battle = self.battle
        groups: dict[str, list[float]] = {}
        for name, card in battle.units.items():
            groups.setdefault(card.home, []).append(self.sting[name] * card.steps)
        return {
            home: fsum(sorted(groups.get(home, ()), reverse=True)[: launch_rating(battle, home)])
            for home in (*battle.ships, *battle.bases)
        }


@lru_cache(maxsize=32)
def almanac_of(battle: Battle) -> Almanac:
    return Almanac(battle)
