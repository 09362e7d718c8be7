"""14.4: bombers are armed for ships or for land, and a change puts the hangar at risk."""

from collections.abc import Container
from typing import Final

from msgspec.structs import replace

from kubosen.model.actions import Action
from kubosen.model.battle import UnitCard
from kubosen.model.events import Rearmed
from kubosen.model.ruleset import adjusted
from kubosen.model.state import Force
from kubosen.model.terms import ENEMY, Side, Step
from kubosen.rules.aircraft import acts_now
from kubosen.rules.moments import Verb
from kubosen.rules.questions import Questions
from kubosen.rules.table import Refusal, Table

ROLES: Final = ("dive", "torpedo")
_WORDS: Final = ("ships", "land")
# Set-up and Fleet Operations never pass by themselves, so the order can always be given.
_STEPS: Final[tuple[Step, ...]] = ("setup", "fleet", "carrier", "base")


class Rule(Questions):
    def bomber(self, force: Force, name: str) -> UnitCard:
        card = super().bomber(force, name)
        if name not in force.arms.for_land:
            return card
        if card.role == "torpedo":
            return replace(card, role="level")
        return replace(card, quality=card.quality - self.rules.arming.dive_penalty)

    def runway_need(self, force: Force, name: str) -> int:
        if self.battle.units[name].role not in ROLES:
            return super().runway_need(force, name)
        arming = self.rules.arming
        return arming.for_land if name in force.arms.for_land else arming.for_ships

    def _at_risk(self, force: Force, home: str, need: int) -> int:
        return adjusted(need, self.rules.arming.hangar) if home in force.arms.at_risk else need

    def fire_need(self, force: Force, ship: str) -> int:
        return self._at_risk(force, ship, super().fire_need(force, ship))

    def ground_loss_need(self, force: Force, base: str) -> int:
        return self._at_risk(force, base, super().ground_loss_need(force, base))

    def verbs(self) -> list[Verb]:
        arm = Verb("arm", 2, _STEPS, self._arm, self._may_arm, self._all_orders, standing=True)
        return [*super().verbs(), arm]

    def _all_orders(self, side: Side) -> list[Action]:
        battle = self.battle
        homes = [card.id for card in battle.ships.values() if card.side is side and card.capacity]
        homes += [card.id for card in battle.bases.values() if card.side is side]
        return [Action("arm", home, word) for home in homes for word in _WORDS]

    def _homes(self, force: Force) -> list[str]:
        """Those with a choice to make."""
        if not self.battle.airfields[ENEMY[force.side]]:
            return []
        cards, ships = self.battle.units, force.ships
        homes = {unit.home: None for n, unit in force.air.items() if cards[n].role in ROLES}
        return [home for home in homes if home not in ships or ships[home].wreck is None]

    def _may_arm(self, _table: Table, force: Force) -> list[Action]:
        arms = force.arms
        homes = [home for home in self._homes(force) if home not in arms.ordered]
        return [Action("arm", home, "ships" if home in arms.wanted else "land") for home in homes]

    def _arm(self, _table: Table, force: Force, action: Action) -> None:
        home, arms = action.piece, force.arms
        if home not in self._homes(force):
            raise Refusal("nothing_to_arm", home=home)
        if action.target not in _WORDS:
            raise Refusal("bad_word", word=action.target, choices=", ".join(_WORDS))
        if home in arms.ordered:
            raise Refusal("already_armed", home=home)
        if (action.target == "land") == (home in arms.wanted):
            raise Refusal("no_change")
        force.arms = replace(arms, wanted=arms.wanted ^ {home}, ordered=arms.ordered | {home})

    def turn_began(self, table: Table) -> None:
        super().turn_began(table)
        for force in table.state.forces.values():
            if force.arms.at_risk:
                force.arms = replace(force.arms, at_risk=frozenset())

    def step_ended(self, table: Table, force: Force) -> None:
        super().step_ended(table, force)
        if force.arms.ordered:
            force.arms = replace(force.arms, ordered=frozenset())
        if not (force.arms.wanted or force.arms.for_land):
            return
        if table.state.step == "setup":
            units = [n for due in self._due(force, force.arms.wanted).values() for n in due]
            force.arms = replace(force.arms, for_land=frozenset(units))
        elif table.state.step in ("carrier", "base"):
            homes = {home for home in self._homes(force) if acts_now(table, force, home)}
            for home, units in self._due(force, homes - force.acted).items():
                arms, when = force.arms, table.now(force.side, "14.4")
                for_land, at_risk = arms.for_land ^ {*units}, arms.at_risk | {home}
                force.arms = replace(arms, for_land=for_land, at_risk=at_risk)
                table.tell(Rearmed(*when, home, tuple(units), home in arms.wanted))

    def _due(self, force: Force, homes: Container[str]) -> dict[str, list[str]]:
        """By home, the ready bombers whose arms are not as it was ordered."""
        arms, due = force.arms, dict[str, list[str]]()
        for name, unit in force.air.items():
            able = unit.status == "ready" and self.battle.units[name].role in ROLES
            wrong = (name in arms.for_land) != (unit.home in arms.wanted)
            if able and wrong and unit.home in homes:
                due.setdefault(unit.home, []).append(name)
        return due
