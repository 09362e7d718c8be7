"""14.3: dive bombers may help the air search, whose reach goes by base and side."""

from functools import lru_cache

from kubosen.model.actions import Action
from kubosen.model.battle import BaseCard, Battle
from kubosen.model.events import Scouted
from kubosen.model.hexes import APART, Hex
from kubosen.model.ruleset import ScoutingRules
from kubosen.model.state import Force
from kubosen.model.terms import ENEMY, SIDES, Side
from kubosen.rules.aircraft import ready_unit, set_status
from kubosen.rules.moments import Verb
from kubosen.rules.pieces import hexes_of, home_hex, is_open
from kubosen.rules.questions import Questions, Searcher
from kubosen.rules.search import searcher_of
from kubosen.rules.table import Refusal, Table


def _reach(rules: ScoutingRules, by: BaseCard | Side) -> int:
    if isinstance(by, BaseCard):
        return (rules.airfield if by.airfield else rules.seaplane).of(by.side)
    return rules.marker.of(by)


@lru_cache(maxsize=4096)
def _longest(battle: Battle, here: Hex | None) -> int:
    searchers: list[BaseCard | Side] = [
        *SIDES,
        *[b for b in battle.bases.values() if b.hex == here],
    ]
    return max([_reach(battle.rules.scouting, by) for by in searchers])


class Rule(Questions):
    def search_range(self, method: str, here: Hex | None = None, by: Searcher = None) -> int:
        hexes = super().search_range(method, here, by)
        if method != "air":
            return hexes
        own = _longest(self.battle, here) if by is None else _reach(self.rules.scouting, by)
        return hexes + own - self.rules.search.air_range

    def search_need_at(self, method: str, hexes: int, contacted: bool) -> int:
        return super().search_need_at(method, min(hexes, self.rules.search.air_range), contacted)

    def aided_need(self, force: Force, method: str, there: Hex, need: int) -> int:
        need, rules = super().aided_need(force, method, there, need), self.rules.scouting
        if method != "air" or not force.scouts:
            return need
        homes = [home_hex(self.battle, force, force.air[name].home) for name in force.scouts]
        units = sum([APART[home - there] <= rules.range for home in homes])
        return max(need, min(need + units * rules.bonus, rules.best))

    def verbs(self) -> list[Verb]:
        scout = Verb("scout", 1, ("search",), self._scout, self._may_scout, self._all_scouts)
        return [*super().verbs(), scout]

    def _all_scouts(self, side: Side) -> list[Action]:
        units = self.battle.units.values()
        return [Action("scout", u.id) for u in units if u.side is side and u.role == "dive"]

    def _has_work(self, table: Table, force: Force, home: str) -> bool:
        """Only where its home could search anyway, so that the rule never makes a step stop."""
        here = home_hex(self.battle, force, home)
        reach = self.search_range("air", here, searcher_of(self.battle, force, home))
        most = min(reach, self.rules.scouting.range)
        return any(APART[here - h] <= most for h in hexes_of(table.state.forces[ENEMY[force.side]]))

    def _may_scout(self, table: Table, force: Force) -> list[Action]:
        battle = self.battle
        ready = {
            name: unit.home
            for name, unit in ({} if self.night else force.air).items()
            if unit.status == "ready" and battle.units[name].role == "dive"
        }
        homes = {
            home for home in {*ready.values()} - battle.off_map if is_open(battle, force, home)
        }
        busy = {home for home in homes if self._has_work(table, force, home)}
        return [Action("scout", name) for name, home in ready.items() if home in busy]

    def _scout(self, table: Table, force: Force, action: Action) -> None:
        if self.night:
            raise Refusal("night")
        name, home = action.piece, ready_unit(table, force, action.piece).home
        if home in self.battle.off_map:
            raise Refusal("off_map", home=home)
        if self.battle.units[name].role != "dive":
            raise Refusal("not_a_scout", unit=name)
        if not self._has_work(table, force, home):
            raise Refusal("nothing_to_scout", home=home)
        set_status(force, name, "landing")
        force.scouts += (name,)

    def step_ending(self, table: Table, force: Force) -> None:
        super().step_ending(table, force)
        if force.scouts:
            table.tell(Scouted(*table.now(force.side, "14.3"), force.scouts))

    def step_ended(self, table: Table, force: Force) -> None:
        super().step_ended(table, force)
        force.scouts = ()
