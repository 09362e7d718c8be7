"""Checks on where things are in a scenario: its zones, bases, routes and objectives."""

import math

from kubosen.files.errors import Key, Mistakes, brief, suggestion
from kubosen.files.maps import checked_hex
from kubosen.model.battle import Battle, piece_id
from kubosen.model.hexes import Hex, distance
from kubosen.model.scenario import Objective, Scenario
from kubosen.model.terms import ENEMY, JAPAN, SIDES, US, Side
from kubosen.rules.position import ask_of_turn


class Geography:
    """`outline` is the battle as far as it can be built, whatever the scenario's mistakes."""

    def __init__(self, scenario: Scenario, outline: Battle, mistakes: Mistakes) -> None:
        self.scenario = scenario
        self.outline = outline
        self.board = outline.board
        self.mistakes = mistakes

    def check(self) -> None:
        for side in SIDES:
            self._zones(side)
            self._routes(side)
            self._objectives(side)
        self._overlaps()
        self._bases()

    def _hex(self, number: str, key: Key) -> Hex | None:
        return checked_hex(number, self.outline.map, key, self.mistakes)

    def _sea(self, number: str, key: Key) -> Hex | None:
        place = self._hex(number, key)
        if place is None or place not in self.board.land:
            return place
        sea = min(self.board.sailing, key=lambda other: distance(place, other), default=None)
        nearest = "-" if sea is None else self.board.numbers[sea]
        self.mistakes.add(key, "on_land", hex=number, sea=nearest)
        return None

    def _zones(self, side: Side) -> None:
        seen: set[str] = set()
        for n, zone in enumerate(self.scenario.of(side).zones):
            key = (side.value, "zones", n)
            self._sea(zone.centre, (*key, "centre"))
            if zone.id in seen:
                self.mistakes.add((*key, "id"), "zone_twice", zone=brief(zone.id))
            seen.add(zone.id)

    def _overlaps(self) -> None:
        zones = self.outline.zones
        japanese = {place: name for name, places in zones[JAPAN].items() for place in places}
        for n, zone in enumerate(self.scenario.us.zones):
            shared = next((p for p in zones[US].get(zone.id, ()) if p in japanese), None)
            if shared is not None:
                other, number = brief(japanese[shared]), self.board.numbers[shared]
                self.mistakes.add((US.value, "zones", n), "zones_overlap", zone=other, hex=number)

    def _bases(self) -> None:
        taken: dict[Hex, str] = {}
        for side in SIDES:
            for n, base in enumerate(self.scenario.of(side).bases):
                key = (side.value, "bases", n, "hex")
                if (place := self._hex(base.hex, key)) is None:
                    continue
                if place in taken:
                    self.mistakes.add(key, "bases_share", hex=base.hex, other=brief(taken[place]))
                taken[place] = base.name

    def _routes(self, side: Side) -> None:
        entry = self.scenario.of(side)
        airfields = {piece_id(b.name): b.name for b in entry.bases if b.kind == "airfield"}
        seen: set[tuple[str, str]] = set()
        for n, route in enumerate(entry.routes):
            key, base = (side.value, "routes", n), piece_id(route.base)
            self._hex(route.hex, (*key, "hex"))
            if base not in airfields:
                hint = suggestion(route.base, airfields.values())
                self.mistakes.add((*key, "base"), "no_airfield", name=brief(route.base), hint=hint)
            elif (base, route.hex) in seen:
                self.mistakes.add(key, "route_twice")
            seen.add((base, route.hex))

    def _objectives(self, side: Side) -> None:
        objectives = self.scenario.of(side).objectives
        landings = [n for n, objective in enumerate(objectives) if objective.kind == "land"]
        for n, objective in enumerate(objectives):
            key = (side.value, "objectives", n)
            if not self.mistakes.is_read((*key, "kind")):
                return
            if n in landings[1:]:
                self.mistakes.add(key, "two_landings")
            else:
                self._objective(side, objective, key)
        if not landings and self._has_loads(side):
            self.mistakes.advise((side.value, "objectives"), "no_landing")

    def _objective(self, side: Side, objective: Objective, key: Key) -> None:
        at = (*key, "hex")
        if objective.kind == "stop":
            if objective.hex:
                self._hex(objective.hex, at)
            if not self._has_loads(ENEMY[side]):
                self.mistakes.advise(key, "no_loads", side=ENEMY[side].value)
        elif not objective.hex:
            self.mistakes.add(at, "needs_hex", kind=objective.kind)
        elif objective.kind == "close":
            bases = self.scenario.of(ENEMY[side]).bases
            runways = [base.hex for base in bases if base.kind == "airfield"]
            if self._hex(objective.hex, at) is not None and objective.hex not in runways:
                hint = suggestion("", runways)
                self.mistakes.add(at, "no_runway", hex=objective.hex, hint=hint)
        elif (place := self._sea(objective.hex, at)) is not None and objective.kind == "land":
            if not self._has_loads(side):
                self.mistakes.advise(key, "no_loads", side=side.value)
            elif self.mistakes.advice and self.mistakes.is_read(("turns",)):
                self._convoys(side, place)

    def _has_loads(self, side: Side) -> bool:
        return any(ship.loads for fleet in self.scenario.of(side).fleets for ship in fleet.ships)

    def _convoys(self, side: Side, beach: Hex) -> None:
        """The best case: the fastest loaded ship, from the nearest hex of her zone, unopposed."""
        voyages, number = self.board.voyages(beach), self.board.numbers[beach]
        for n, fleet in enumerate(self.scenario.of(side).fleets):
            key = (side.value, "fleets", n)
            cards = [self.outline.ships.get(piece_id(s.name)) for s in fleet.ships if s.loads]
            speeds = [card.speed for card in cards if card]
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
            if hexes > pace * turns + dash:
                need = math.ceil((hexes - dash) / pace) if pace else "∞"
                self.mistakes.advise(
                    key, "convoy_late", hex=number, hexes=hexes, need=need, turns=turns
                )
