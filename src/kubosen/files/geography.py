"""Checks on where things are in a scenario: its zones, bases and routes."""

from kubosen.files.errors import Key, Mistakes, brief, suggestion
from kubosen.files.maps import checked_hex
from kubosen.model.battle import Battle, piece_id
from kubosen.model.hexes import Hex, distance
from kubosen.model.scenario import Scenario
from kubosen.model.terms import JAPAN, SIDES, US, Side


class Places:
    """`outline` is the battle as far as it can be built, whatever the scenario's mistakes."""

    def __init__(self, scenario: Scenario, outline: Battle, mistakes: Mistakes) -> None:
        self.scenario = scenario
        self.outline = outline
        self.board = outline.board
        self.mistakes = mistakes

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


class Geography(Places):
    def check(self) -> None:
        for side in SIDES:
            self._zones(side)
            self._routes(side)
        self._overlaps()
        self._bases()

    def _zones(self, side: Side) -> None:
        seen: set[str] = set()
        for n, zone in enumerate(self.scenario.of(side).zones):
            key = (side.value, "zones", n)
            self._sea(zone.centre, (*key, "centre"))
            if zone.id in seen:
                self.mistakes.add((*key, "id"), "zone_twice", zone=brief(zone.id))
            seen.add(zone.id)

    def _overlaps(self) -> None:
        """Only at the start: markers that come later keep clear of the enemy."""
        zones = self.outline.zones
        first = [zone.id for zone in self.scenario.of(JAPAN).zones if zone.arrives == 1]
        japanese = {place: name for name in first for place in zones[JAPAN].get(name, ())}
        for n, zone in enumerate(self.scenario.of(US).zones):
            shared = next((p for p in zones[US].get(zone.id, ()) if p in japanese), None)
            if shared is not None and zone.arrives == 1:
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
