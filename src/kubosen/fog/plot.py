"""The plot: what a side's log says of which enemy marker is which."""

from collections import Counter
from typing import Final

from msgspec import Struct, field

from kubosen.model import events as e
from kubosen.model.battle import Battle, piece_id
from kubosen.model.hexes import Hex, distance
from kubosen.model.terms import Side

# Besides the ids of the scenario's fleets, a marker may be one of these.
DUMMY: Final = "dummy"
DETACHMENT: Final = "detachment"


class Track(Struct):
    """An enemy marker, with all that it may be, and the most that was seen of it."""

    hex: Hex
    may_be: frozenset[str]
    contacted: bool = False
    column: int = 0
    seen: Counter[str] = field(default_factory=Counter)
    blanks: int = 0


class Plot:
    """Follows the enemy's markers through a log, taking his fleets to stay as they sailed."""

    def __init__(self, battle: Battle, enemy: Side) -> None:
        self.battle = battle
        self.enemy = enemy
        cards = battle.markers[enemy].values()
        self.fleets = {
            c.id: [piece_id(ship.name) for ship in c.fleet.ships] for c in cards if c.fleet
        }
        self.tracks: dict[str, Track] = {}
        self.dummies = len(cards) - len(self.fleets)  # on the map
        self.lost_dummies = 0  # that may come back
        self.surprised: set[str] = set()
        self.just_met: set[str] = set()  # uncontacted until a fleet ran into them in this step
        self._columns: dict[int, frozenset[str]] = {}
        self._ours: dict[str, Hex] = {}

    def at(self, place: Hex) -> list[Track]:
        return [track for track in self.tracks.values() if track.hex == place]

    def ships_in(self, tracks: list[Track]) -> list[str]:
        """The ships afloat that may be with these markers."""
        fleets = [ships for f, ships in self.fleets.items() if any(f in t.may_be for t in tracks)]
        return [name for ships in fleets for name in ships]

    def note(self, event: e.Event) -> None:
        match event:
            case e.ChitDrawn():
                self.just_met.clear()
            case e.Initiative() | e.TurnBegan():
                self.surprised.clear()
            case _ if event.side is self.enemy:
                self._note_his(event)
            case e.Deployed():
                self._ours = {m.label: m.hex for m in event.markers}
            case e.Moved():
                self._ours[event.label] = event.hex
            case e.DummyRemoved() | e.FleetLost():
                self._ours.pop(event.label, None)
            case e.Regrouped():
                self._ours = {k: place for k, place in self._ours.items() if place != event.hex}
                self._ours |= dict.fromkeys(event.after, event.hex)
            case e.NightApproach() if event.roll <= event.need:
                self.surprised |= {k for k, t in self.tracks.items() if t.hex == event.hex}

    def _note_his(self, event: e.Event) -> None:
        track = self.tracks.get(getattr(event, "label", ""))
        match event:
            case e.Deployed():
                self.tracks = {m.label: Track(m.hex, self._set_up_in(m.hex)) for m in event.markers}
            case e.Regrouped():
                self._regrouped(event)
            case e.DummyRemoved():
                self.tracks.pop(event.label, None)
                self.dummies -= 1
                self.lost_dummies += event.rule != "6.4"
            case e.DummyReturned():
                self.dummies += 1
                self.lost_dummies -= 1
            case e.FleetLost():
                self.tracks.pop(event.label, None)
            case e.Sunk():
                for ships in [ships for ships in self.fleets.values() if event.ship in ships]:
                    ships.remove(event.ship)
                for near in self.at(event.hex):
                    near.seen = near.seen - Counter([event.type])
            case e.StrikeSeen():
                self._launched(event.origin)
            case e.Blundered():
                self.surprised.add(event.label)
            case e.Moved() if track:
                self._moved(track, event)
            case e.Contacted() if track:
                self._contacted(track, event)
            case e.ContactLost() if track:
                track.contacted = False

    def _set_up_in(self, place: Hex) -> frozenset[str]:
        zones, cards = self.battle.zones[self.enemy], self.battle.markers[self.enemy].values()
        return frozenset(c.id if c.fleet else DUMMY for c in cards if place in zones[c.zone])

    def _regrouped(self, event: e.Regrouped) -> None:
        old = {k: self.tracks.pop(k) for k in event.before if k in self.tracks}
        same = len(event.before) == len(event.after)
        reorganised = not same and event.rule == "3.4"
        if not reorganised:
            self.tracks |= {k: t for k, t in old.items() if t.contacted and k in event.after}
        may_be = {what for k, t in old.items() if k not in self.tracks for what in t.may_be}
        if not same:
            may_be.add(DETACHMENT if reorganised else DUMMY)
        for label in event.after:
            contacted = label in old and old[label].contacted
            self.tracks.setdefault(label, Track(event.hex, frozenset(may_be), contacted))

    def _narrow(self, track: Track, fleets: list[str]) -> None:
        """It is real, and one of these unless the enemy has mixed his fleets beyond telling."""
        real = track.may_be - {DUMMY}
        fits = real.intersection(fleets)
        track.may_be = fits | (real & {DETACHMENT}) if fits else real

    def _moved(self, track: Track, event: e.Moved) -> None:
        track.hex, rules, cards = event.hex, self.battle.rules.movement, self.battle.ships
        hexes = distance(event.origin, event.hex)
        near = any(distance(event.hex, p) <= rules.dummy_clearance for p in self._ours.values())
        dummy = DUMMY in track.may_be and hexes <= rules.dummy and not near
        fast = []
        for name in track.may_be.intersection(self.fleets):
            speed = max([cards[ship].speed for ship in self.fleets[name]], default="A")
            if hexes <= max(getattr(rules.hexes, speed), rules.dash * (speed == "A")):
                fast.append(name)
        if dummy:
            track.may_be -= self.fleets.keys() - fast
        else:
            self._narrow(track, fast)

    def _launched(self, origin: Hex) -> None:
        here, cards = self.at(origin), self.battle.ships
        if len(here) == 1 and all(b.hex != origin for b in self.battle.airfields[self.enemy]):
            able = [f for f, ships in self.fleets.items() if any(cards[s].capacity for s in ships)]
            self._narrow(here[0], able)

    def _contacted(self, track: Track, event: e.Contacted) -> None:
        if event.rule == "6.6" and not track.contacted:
            self.just_met.add(event.label)
        seen, most = Counter(event.seen), self.battle.rules.pieces.fleet_ships
        track.contacted, track.column = True, event.column
        track.seen, track.blanks = track.seen | seen, max(track.blanks, event.blanks)
        if track.seen.total() + track.blanks > most:  # its ships have changed
            track.seen, track.blanks = seen, event.blanks
        self._narrow(track, list(self._columns.get(event.column, ())))
        cards = self.battle.ships
        fits = [
            name
            for name, ships in self.fleets.items()
            if name in track.may_be
            and len(ships) + event.blanks <= most
            and seen <= Counter([cards[ship].type for ship in ships])
        ]
        self._narrow(track, fits)
        self._columns[event.column] = track.may_be
