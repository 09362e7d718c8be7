"""Checks on a scenario's objectives: that each names something, and can be won."""

import math

from kubosen.files.errors import Key, brief, suggestion
from kubosen.files.geography import Places
from kubosen.model.battle import piece_id
from kubosen.model.hexes import Hex
from kubosen.model.scenario import Objective
from kubosen.model.terms import ENEMY, SIDES, Side
from kubosen.rules.position import ask_of_turn
from kubosen.rules.setup import fresh_force


class Objectives(Places):
    def check(self) -> None:
        for side in SIDES:
            self._objectives(side)

    def _objectives(self, side: Side) -> None:
        objectives = self.scenario.of(side).objectives
        landings = [n for n, objective in enumerate(objectives) if objective.kind == "land"]
        for n, objective in enumerate(objectives):
            key = (side.value, "objectives", n)
            if not self.mistakes.is_read((*key, "kind")):
                return
            taken = [each.hex for each in objectives[:n] if each.kind == "take"]
            if n in landings[1:]:
                self.mistakes.add(key, "two_landings")
            elif objective.kind == "take" and objective.hex in taken:
                self.mistakes.add(key, "taken_twice")
            else:
                self._objective(side, objective, key)
        beaches = landings or any(objective.kind == "take" for objective in objectives)
        if not beaches and self._loads(side):
            self.mistakes.advise((side.value, "objectives"), "no_landing")

    def _objective(self, side: Side, objective: Objective, key: Key) -> None:
        at = (*key, "hex")
        if objective.kind == "stop":
            if objective.hex:
                self._hex(objective.hex, at)
            if not self._loads(ENEMY[side]):
                self.mistakes.advise(key, "no_loads", side=ENEMY[side].value)
        elif objective.kind == "sink":
            self._quarry(side, objective.ship, (*key, "ship"))
        elif not objective.hex:
            self.mistakes.add(at, "needs_hex", kind=objective.kind)
        elif objective.kind == "close":
            bases = self.scenario.of(ENEMY[side]).bases
            runways = [base.hex for base in bases if base.kind == "airfield" and not base.off_map]
            if self._hex(objective.hex, at) is not None and objective.hex not in runways:
                hint = suggestion("", runways)
                self.mistakes.add(at, "no_runway", hex=objective.hex, hint=hint)
        elif (place := self._sea(objective.hex, at)) is not None and objective.kind != "station":
            held = [base.hex for base in self.scenario.of(ENEMY[side]).bases if not base.off_map]
            if objective.kind == "take" and objective.hex not in held:
                self.mistakes.add(at, "no_base", hex=objective.hex, hint=suggestion("", held))
            elif not (loads := self._loads(side)):
                self.mistakes.advise(key, "no_loads", side=side.value)
            elif objective.kind == "take" and loads < objective.loads:
                self.mistakes.advise((*key, "loads"), "too_few_loads", count=loads)
            elif self.mistakes.advice and self.mistakes.is_read(("turns",)):
                self._convoys(side, place)

    def _quarry(self, side: Side, name: str, key: Key) -> None:
        fleets = self.scenario.of(ENEMY[side]).fleets
        ships = {piece_id(ship.name): ship.name for fleet in fleets for ship in fleet.ships}
        if not name:
            self.mistakes.add(key, "needs_ship")
        elif piece_id(name) not in ships:
            hint = suggestion(name, ships.values())
            self.mistakes.add(key, "no_enemy_ship", name=brief(name), hint=hint)

    def _loads(self, side: Side) -> int:
        return sum(ship.loads for fleet in self.scenario.of(side).fleets for ship in fleet.ships)

    def _convoys(self, side: Side, beach: Hex) -> None:
        """The best case: the fastest loaded ship, from the nearest hex of her zone, unopposed."""
        voyages, number = self.board.voyages(beach), self.board.numbers[beach]
        ships = fresh_force(self.outline, side, self.scenario.turns).ships
        for n, fleet in enumerate(self.scenario.of(side).fleets):
            key = (side.value, "fleets", n)
            laden = [piece_id(ship.name) for ship in fleet.ships if ship.loads]
            speeds = [ships[name].speed for name in laden if name in ships]
            zone = self.outline.zones[side].get(fleet.zone)
            if not (speeds and zone):
                continue
            hexes = min((voyages[place] for place in zone if place in voyages), default=None)
            if hexes is None:
                self.mistakes.advise(key, "convoy_cut_off", hex=number)
                continue
            rules, turns = ask_of_turn(self.outline), self.scenario.turns
            pace = rules.pace(min(speeds))
            dash = max(0, rules.dash() - pace) if min(speeds) == "A" else 0
            late = self.outline.markers[side][f"F{n + 1}"].arrives - 1
            if hexes > pace * (turns - late) + dash:
                need = late + math.ceil((hexes - dash) / pace) if pace else "∞"
                self.mistakes.advise(
                    key, "convoy_late", hex=number, hexes=hexes, need=need, turns=turns
                )
