"""Set-up and Fleet Operations: the best of the plans, and then a better hex for each fleet."""

from copy import copy
from math import fsum
from random import Random

from kubosen.bots.admiral.council import SAILING, Council, berths_in
from kubosen.bots.admiral.muster import Of
from kubosen.bots.admiral.plans import PLANS, doctrine_for
from kubosen.bots.admiral.purpose import purpose
from kubosen.bots.admiral.rehearsal import holds_up
from kubosen.bots.captain.decoys import sail_dummies
from kubosen.bots.captain.groups import groups_of
from kubosen.bots.captain.gunfights import battle_orders, stacks_of
from kubosen.bots.captain.hazards import Hazards
from kubosen.bots.captain.staff import PLANNERS
from kubosen.bots.captain.submarines import submarine_risk
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex

Berths = dict[str, Hex]

_HOURS_A_DAY = 24


class Sailing:
    def __init__(self, council: Council) -> None:
        self.council, view = council, council.view
        self.here = {marker.id: marker.hex for marker in view.own.markers.values()}
        self.groups, self.stacks = groups_of(council.now), stacks_of(council.now)
        self.hazards = Hazards(council.now, self.stacks)
        wary = self.groups if view.enemy.fixes else []
        self.lurking = {group.marker.id: submarine_risk(council.now, group) for group in wary}
        self.moves: dict[str, dict[Hex, Action]] = {name: {} for name in self.here}
        for action in view.actions:
            if action.verb in SAILING:
                self.moves[action.piece][view.battle.board.hexes[action.target]] = action

    def orders(self) -> tuple[list[Action], str | None]:
        """The orders, and the plan that they serve."""
        council, view = self.council, self.council.view
        proposals = {plan: self._proposal(plan) for plan in (PLANS if view.phase else ["doctrine"])}
        plans = {plan: self.here | berths_in(view, orders) for plan, orders in proposals.items()}
        start = council.after([order for order in proposals["doctrine"] if order.verb == "orders"])
        usual = plans[self._leaning(list(plans))]
        others = [berths for berths in plans.values() if berths != usual]
        berths = proposed = council.choose([usual, *others], start.moved, council.judgement.leaning)
        worth = start.rows[:, Of.STAKE] + start.rows[:, Of.CARRIERS] + start.rows[:, Of.CARGO]
        stakes = dict(zip(start.names, worth.tolist(), strict=True))
        fleets = sorted([fleet.id for fleet in view.own.fleets()], key=lambda name: -stakes[name])

        def wandering(shift: Berths) -> float:
            """The value is short-sighted, and the plan knows the timetable and the dangers."""
            farther = [
                int(stakes[n]) * (APART[to - proposed[n]] - APART[berths[n] - proposed[n]])
                for n, to in shift.items()
            ]
            bolder = max(0.0, self._dread(berths | shift) - dread)
            return council.judgement.wandering * sum(farther) + bolder

        for _ in range(council.rounds):
            dread = self._dread(berths)
            shifts = [self._shifts(berths, name, fleets[n:]) for n, name in enumerate(fleets)]
            before, berths = berths, council.improve(berths, shifts, start.moved, wandering)
            if berths == before:
                break

        orders = self._orders_for(berths, berths != proposed)
        doctrines = proposals["doctrine"][:-1]
        if view.phase and council.value and not holds_up(council, orders, doctrines):
            berths = plans["doctrine"]
            orders = self._orders_for(berths, False)
        plan = purpose(council.now, self.groups, berths, plans["doctrine"]) if view.phase else None
        return orders, plan

    def _dread(self, berths: Berths) -> float:
        """In merit: the dangers that the value makes too little of, or cannot see."""
        judgement = self.council.judgement
        torpedoes = fsum([risk(berths[name]) for name, risk in self.lurking.items()])
        return judgement.dread * self.under_guns(berths) + judgement.wariness * torpedoes

    def under_guns(self, berths: Berths) -> float:
        """The points of carriers that the enemy's gunships could reach and sink."""
        found = []
        for group in self.groups:
            if group.carriers and (guns := self.hazards[place := berths[group.marker.id]][1]):
                hull = fsum([g.hull for g in self.groups if berths[g.marker.id] == place])
                found.append(group.carriers * min(1.0, guns / hull))
        return fsum(found)

    def _proposal(self, plan: str) -> list[Action]:
        now = self.council.now
        if PLANS[plan]:
            now = copy(now)
            now.doctrine = doctrine_for(plan, now.doctrine)
        return list(PLANNERS[now.view.step](now).orders)

    def _leaning(self, plans: list[str]) -> str:
        """The plan that gets the benefit of the doubt. It lasts a day, and differs by game."""
        now = self.council.now
        day = now.view.turn * now.rules.pieces.turn_hours // _HOURS_A_DAY
        return Random(f"{now.temper} {day}").choice([*plans, *plans[:1] * len(plans)])

    def _shifts(self, berths: Berths, name: str, later: list[str]) -> list[Berths]:
        """Each other hex for a fleet with her doubles, alone and with the fleets in company."""
        markers, berth = self.council.view.own.markers, berths[name]
        doubles = [n for n, to in berths.items() if to == berth and markers[n].dummy]
        company = [n for n in later if berths[n] == berth]
        choices = []
        for fleets in ([name], company)[: len(company)]:
            for place in dict.fromkeys((self.here[name], *self.moves[name])):
                if place != berth and all(self._can_reach(n, place) for n in fleets):
                    going = fleets + [n for n in doubles if self._can_reach(n, place)]
                    choices.append(dict.fromkeys(going, place))
        return choices

    def _can_reach(self, name: str, place: Hex) -> bool:
        return place == self.here[name] or place in self.moves[name]

    def _orders_for(self, berths: Berths, changed: bool) -> list[Action]:
        now, groups, stacks, orders = self.council.now, self.groups, self.stacks, []
        if now.view.phase:
            fields = {now.battle.bases[name].hex for name in now.enemy.airfields}
            fleets = {group.marker.id: berths[group.marker.id] for group in groups}
            for group in groups:
                place = fleets[group.marker.id]
                shells = place in fields and group.shells > 0
                orders += battle_orders(now, group, stacks.get(place), shells)
            if changed:
                berths = berths | sail_dummies(now, groups, fleets, self.moves)
        # Moves that meet the enemy go last: the others can still be undone until then.
        moves = sorted(berths.items(), key=lambda move: move[1] in stacks)
        return orders + [self.moves[n][to] for n, to in moves if to != self.here[n]]
