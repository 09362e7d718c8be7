"""What shows of a side to its enemy."""

from msgspec import Struct
from msgspec.structs import replace

from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex
from kubosen.model.state import Base, Fix, Force, Marker, Report, Strike
from kubosen.model.terms import Chit, Side
from kubosen.rules.pieces import by_label, runway_closed, types_of
from kubosen.rules.setup import fresh_force


class Sighting(Struct, frozen=True, gc=False):
    """An enemy marker."""

    label: str
    hex: Hex
    contact: int = 0  # the turn in which it was last contacted, or 0 while uncontacted
    column: int = 0
    seen: tuple[str, ...] = ()  # ship types face up
    blanks: int = 0
    report: Report | None = None

    @property
    def watched(self) -> bool:
        return self.contact > 0 or self.report is not None


class Threat(Struct, frozen=True, gc=False, order=True):
    """An enemy strike in the air."""

    origin: Hex
    target: str  # a label, a base or a route
    turn: int


class Airfield(Struct, frozen=True, gc=False):
    closed: bool
    turns_closed: int


class Invaded(Struct, frozen=True, gc=False):
    """A base at which troops have landed to take it."""

    base: str
    loads: int
    taken: bool


class Enemy(Struct, frozen=True):
    side: Side
    markers: tuple[Sighting, ...]  # by label
    chits: tuple[Chit, ...]
    strikes: tuple[Threat, ...]
    airfields: dict[str, Airfield]
    sunk: dict[str, Hex]
    landed: int
    shot_down: int
    station_points: int
    invaded: tuple[Invaded, ...] = ()
    submarines: int = 0  # patrols left
    fixes: tuple[Fix, ...] = ()

    def outline(self, battle: Battle, turn: int = 1) -> Force:
        """A force with all that shows, and otherwise as it came on. Its ids are labels."""
        force = fresh_force(battle, self.side, turn)
        for s in self.markers:
            marker = Marker(s.label, s.label, s.hex, (), s.column, s.contact)
            force.markers[s.label] = replace(marker, report=s.report) if s.report else marker
        for name, wreck in self.sunk.items():
            force.ships[name] = replace(force.ships[name], wreck=wreck)
        for name, field in self.airfields.items():
            damage = battle.bases[name].entry.closes_at if field.closed else 0
            force.bases[name] = Base(damage, field.turns_closed)
        for each in self.invaded:
            base = force.bases[each.base]
            force.bases[each.base] = replace(base, invaders=each.loads, taken=each.taken)
        force.strikes = tuple(
            Strike(
                "",
                t.origin,
                t.target,
                (),
                t.turn,
                "route"
                if t.target in battle.routes
                else "base"
                if t.target in battle.bases
                else "fleet",
            )
            for t in self.strikes
        )
        force.before = tuple(force.markers.values())
        force.chits, force.landed, force.shot_down = self.chits, self.landed, self.shot_down
        force.station_points, force.fixes = self.station_points, self.fixes
        return force


def observe(battle: Battle, force: Force, deployed: bool) -> Enemy:
    return Enemy(
        force.side,
        tuple([_sighting(battle, marker) for marker in by_label(force)]) if deployed else (),
        force.chits,
        tuple(sorted({Threat(s.origin, s.target, s.turn) for s in force.strikes})),
        {
            base.id: Airfield(
                runway_closed(battle, force, base.id), force.bases[base.id].turns_closed
            )
            for base in battle.airfields[force.side]
        },
        {name: ship.wreck for name, ship in force.ships.items() if ship.wreck is not None},
        force.landed,
        force.shot_down,
        force.station_points,
        tuple([Invaded(n, b.invaders, b.taken) for n, b in force.bases.items() if b.invaders]),
        len(force.submarines),
        force.fixes,
    )


def _sighting(battle: Battle, marker: Marker) -> Sighting:
    if not marker.contact:
        return Sighting(marker.label, marker.hex, report=marker.report)
    seen = types_of(battle, marker.face_up)
    return Sighting(marker.label, marker.hex, marker.contact, marker.column, seen, marker.blanks_up)
