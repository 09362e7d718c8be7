"""Checks on a scenario's order of battle: its fleets, ships, bases and aircraft."""

from kubosen.files.errors import Key, Mistakes, brief, suggestion
from kubosen.files.limits import MOST_NAME_LETTERS, MOST_UNITS
from kubosen.model.battle import Battle, piece_id
from kubosen.model.scenario import AirGroup, BaseEntry, Scenario, ShipEntry
from kubosen.model.terms import SIDES, Side


class Forces:
    """`outline` is the battle as far as it can be built, whatever the scenario's mistakes."""

    def __init__(self, scenario: Scenario, outline: Battle, mistakes: Mistakes) -> None:
        self.scenario = scenario
        self.outline = outline
        self.rules = outline.rules
        self.mistakes = mistakes
        self.named: dict[str, Key] = {}
        self.units = 0

    def check(self) -> None:
        for side in SIDES:
            self.units = 0
            self._fleets(side)
            for n, base in enumerate(self.scenario.of(side).bases):
                self._base(side, base, (side.value, "bases", n))
            self._history(side)
            if self.units > MOST_UNITS:
                self.mistakes.add(
                    (side.value,), "too_many_units", count=self.units, most=MOST_UNITS
                )

    def _fleets(self, side: Side) -> None:
        entry, most = self.scenario.of(side), self.rules.pieces.fleet_ships
        zones = [zone.id for zone in entry.zones]
        zones_read = self.mistakes.is_read(
            (side.value, "zones"), *((side.value, "zones", n, "id") for n in range(len(zones)))
        )
        if not entry.fleets:
            self.mistakes.add((side.value, "fleets"), "no_fleets")
        for n, zone in enumerate(entry.zones):
            self._arrival(zone.arrives, (side.value, "zones", n))
        for n, fleet in enumerate(entry.fleets):
            key = (side.value, "fleets", n)
            self._arrival(fleet.arrives, key)
            if fleet.zone not in zones and zones_read:
                hint = suggestion(fleet.zone, zones)
                self.mistakes.add((*key, "zone"), "unknown_zone", zone=brief(fleet.zone), hint=hint)
            if not fleet.ships:
                self.mistakes.add((*key, "ships"), "no_ships")
            elif len(fleet.ships) > most:
                self.mistakes.add((*key, "ships"), "fleet_size", count=len(fleet.ships), most=most)
            for place, ship in enumerate(fleet.ships):
                self._ship(ship, (*key, "ships", place))

    def _ship(self, ship: ShipEntry, key: Key) -> None:
        self._name(ship.name, key)
        self._air(ship.air, ship.capacity, key)
        kind = self.rules.ships.get(ship.type)
        if kind is None:
            hint = suggestion(ship.type, self.rules.ships)
            self.mistakes.add((*key, "type"), "unknown_ship_type", type=brief(ship.type), hint=hint)
        elif kind.role != "carrier" and (ship.air or ship.capacity):
            field = "air" if ship.air else "capacity"
            self.mistakes.add((*key, field), "not_a_carrier", type=ship.type)
        else:
            self._aboard(ship, key)
            if ship.launch and kind.role != "carrier":
                self.mistakes.add((*key, "launch"), "not_a_carrier", type=ship.type)
            hull = ship.hull or kind.hull
            if ship.damage >= hull and self.mistakes.is_read((*key, "hull")):
                self.mistakes.add((*key, "damage"), "already_sunk", hull=hull)
            if ship.guns and not (kind.gunnery.day or kind.gunnery.night):
                self.mistakes.advise((*key, "guns"), "no_gunnery", type=ship.type)

    def _aboard(self, ship: ShipEntry, key: Key) -> None:
        for n, group in enumerate(ship.air):
            kind = self.rules.aircraft.get(group.type)
            if kind and kind.needs_runway:
                self.mistakes.advise((*key, "air", n, "type"), "needs_runway", type=group.type)
            if group.arrives > 1:
                self.mistakes.add((*key, "air", n, "arrives"), "arrives_aboard")

    def _arrival(self, turn: int, key: Key) -> None:
        turns = self.scenario.turns
        if turn > turns and self.mistakes.is_read(("turns",)):
            self.mistakes.add((*key, "arrives"), "never_arrives", turns=turns)

    def _history(self, side: Side) -> None:
        """A ship that only a what-if leaves out was still lost in history."""
        written = getattr(self.scenario, side)
        ships = {piece_id(s.name): s.name for fleet in written.fleets for s in fleet.ships}
        for fate in ("sunk", "damaged") if self.mistakes.is_read((side.value, "fleets")) else ():
            for n, name in enumerate(getattr(written.history, fate)):
                if piece_id(name) not in ships:
                    key, hint = (side.value, "history", fate, n), suggestion(name, ships.values())
                    self.mistakes.advise(key, "no_own_ship", name=brief(name), hint=hint)

    def _base(self, side: Side, base: BaseEntry, key: Key) -> None:
        self._name(base.name, key)
        self._air(base.air, base.capacity, key)
        for n, group in enumerate(base.air):
            self._arrival(group.arrives, (*key, "air", n))
        if base.damage > base.most_damage and self.mistakes.is_read((*key, "most_damage")):
            self.mistakes.add((*key, "damage"), "over_most_damage", most=base.most_damage)
        if base.off_map:
            self._off_map(side, base, key)
        if base.kind == "seaplane":
            if base.air:
                self.mistakes.add((*key, "air"), "seaplane_air")
            return
        if base.air and not base.launch:
            self.mistakes.advise((*key, "launch"), "no_launch")
        if base.closes_at > base.most_damage and self.mistakes.is_read((*key, "most_damage")):
            self.mistakes.advise((*key, "closes_at"), "never_closes", most=base.most_damage)

    def _off_map(self, side: Side, base: BaseEntry, key: Key) -> None:
        if piece_id(base.name) not in [piece_id(r.base) for r in self.scenario.of(side).routes]:
            self.mistakes.advise((*key, "off_map"), "off_map_idle")
        for n, group in enumerate(base.air):
            kind = self.rules.aircraft.get(group.type)
            if kind and not kind.long_range:
                self.mistakes.advise((*key, "air", n, "type"), "off_map_range", type=group.type)

    def _name(self, name: str, key: Key) -> None:
        """Orders name ships and bases alike, so no two on either side may share a name."""
        if not (piece_id(name) and "\n" not in name):
            self.mistakes.add((*key, "name"), "bad_name", most=MOST_NAME_LETTERS)
        elif (first := self.named.setdefault(piece_id(name), key)) != key:
            where = self.mistakes.spell(first[:3])
            both_ships = first[1] == key[1] == "fleets"
            sentence = "ship_twice" if both_ships else "name_twice"
            self.mistakes.add((*key, "name"), sentence, name=brief(name), where=where)

    def _air(self, air: tuple[AirGroup, ...], capacity: int, home: Key) -> None:
        pieces, total = self.rules.pieces, 0
        for n, group in enumerate(air):
            key, steps = (*home, "air", n), self.outline.steps(group.aircraft)
            total += group.aircraft
            self.units += len(range(0, steps, pieces.unit_steps))
            if group.type not in self.rules.aircraft:
                hint = suggestion(group.type, self.rules.aircraft)
                self.mistakes.add(
                    (*key, "type"), "unknown_aircraft", type=brief(group.type), hint=hint
                )
            if not steps:
                self.mistakes.advise((*key, "aircraft"), "no_step", step=pieces.step_aircraft)
        if 0 < capacity < total:
            self.mistakes.advise((*home, "capacity"), "over_capacity", count=total)
