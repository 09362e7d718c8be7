"""Following each enemy marker through the recent log, label changes and all."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from msgspec import Struct

from kubosen.fog.view import View
from kubosen.model import events as e
from kubosen.model.hexes import APART, Hex
from kubosen.rules.damage import damage_of

# Ship types face up, and blanks.
Look = tuple[tuple[str, ...], int]

_TURN = attrgetter("turn")
_MOST_LOOKS = 6
_ANY_PACE = 99


class Track(Struct, gc=False):
    hex: Hex
    # What it was seen to be. After labels are dealt again it may be any of several, or unseen.
    looks: tuple[Look | None, ...] = (None,)
    contacted: bool = False
    real: bool = False
    pace: int = 0  # its longest move
    launched: float = 0.0  # its share of the suspicion for a strike
    hurt: float = 0.0  # hull damage seen on its carriers
    flown: tuple[int, float] = (0, 0.0)  # the turn of its last raid, and the bomber steps seen
    deckless: bool = False  # every ship that it may hold has been seen, and none is a carrier


class Tracker:
    def __init__(self, view: View) -> None:
        self.battle = view.battle
        self.enemy = view.enemy.side
        self.tracks = {s.label: Track(s.hex) for s in view.enemy.markers}
        self.columns: dict[int, Track] = {}
        # For each strike, the markers in each hex that it came from.
        self.raiders: dict[tuple[int, int, str], list[list[Track]]] = {}

    def track(self, label: str, place: Hex) -> Track:
        track = self.tracks.get(label)
        if track is None:
            track = self.tracks[label] = Track(place)
        track.hex = place
        return track

    def moved(self, event: e.Moved) -> None:
        track = self.tracks.get(event.label) or self.track(event.label, event.hex)
        track.hex, hexes = event.hex, APART[event.hex - event.origin]
        if hexes > track.pace:
            track.pace = hexes
            track.real = track.real or hexes > self.battle.rules.movement.dummy

    def contacted(self, event: e.Contacted) -> None:
        track, look = self.track(event.label, event.hex), (event.seen, event.blanks)
        known = self.columns.get(event.column)
        old = known.looks[0] if known else None
        if known and old and _says_more(old, look):
            look = old
        track.looks, track.contacted, track.real = (look,), True, True
        track.hurt = known.hurt if known else 0.0
        rules = self.battle.rules
        if len(event.seen) + event.blanks >= rules.pieces.fleet_ships:
            track.deckless = not any(rules.ships[type_].launch for type_ in event.seen)
        self.columns[event.column] = track

    def contact_lost(self, event: e.ContactLost) -> None:
        self.track(event.label, event.hex).contacted = False

    def removed(self, event: e.DummyRemoved | e.FleetLost) -> None:
        self.tracks.pop(event.label, None)

    def regrouped(self, event: e.Regrouped) -> None:
        tracks, place, after = self.tracks, event.hex, event.after
        pool = []
        deckless = all(label in tracks and tracks[label].deckless for label in event.before)
        for label in event.before:
            track = tracks.get(label)
            if track is None:
                pool.append(Track(place))
            elif not (track.contacted and label in after):
                pool.append(tracks.pop(label))
        dealt = [label for label in after if label not in event.before or label not in tracks]
        looks: list[Look | None] = [None] if len(dealt) > len(pool) else []
        real, pace, launched, flown = not looks, _ANY_PACE if pool else 0, 0.0, (0, 0.0)
        for track in pool:
            looks += track.looks
            real = real and track.real
            launched += track.launched / (len(dealt) or 1)
            if track.pace < pace:
                pace = track.pace
            if track.flown > flown:
                flown = track.flown
        mixed = tuple(looks if len(looks) <= _MOST_LOOKS and any(looks) else dict.fromkeys(looks))
        for label in dealt:
            tracks[label] = Track(place, mixed, False, real, pace, launched, 0.0, flown)
        for label in after:
            tracks[label].deckless = deckless

    def launched(self, event: e.StrikeSeen) -> None:
        if any(base.hex == event.origin for base in self.battle.airfields[self.enemy]):
            return
        suspects = [track for track in self.tracks.values() if track.hex == event.origin]
        for track in suspects:
            track.launched = max(track.launched, 1 / len(suspects))
            track.real = track.real or len(suspects) == 1
        self.raiders.setdefault((event.turn, event.phase, event.target), []).append(suspects)

    def struck(self, event: e.Raid) -> None:
        """Only aircraft that were counted are known to be spent: a token strike proves nothing."""
        steps = event.attackers_lost + sum(
            [len(volley.rolls[0]) for volley in event.volleys if volley.stage == "attack"]
        )
        origins = self.raiders.get((event.turn, event.phase, event.target), [])
        for suspects in origins:
            for track in suspects:
                before = track.flown[1] if track.flown[0] == event.turn else 0.0
                sharing = max(1, sum([other.real for other in suspects]))
                track.flown = event.turn, before + steps / len(origins) / sharing

    def sunk(self, event: e.Sunk) -> None:
        kind = self.battle.rules.ships[event.type]
        for track in self.tracks.values():
            look = track.looks[0]
            if track.hex == event.hex and look and event.type in look[0]:
                seen = list(look[0])
                seen.remove(event.type)
                track.looks = ((tuple(seen), look[1] + 1), *track.looks[1:])
                if kind.role == "carrier":
                    track.hurt = max(0.0, track.hurt - kind.hull)
                return

    def raided(self, event: e.Raid) -> None:
        rules = self.battle.rules
        if track := self.tracks.get(event.target):
            for v in event.volleys:
                kind = rules.ships.get(v.at)
                if v.stage == "attack" and kind and kind.role == "carrier":
                    track.hurt += v.hits * damage_of(rules, v.weapon, v.side)


def _says_more(old: Look, new: Look) -> bool:
    """Whether an earlier sighting showed more, and agrees with the new one."""
    if len(old[0]) + old[1] <= len(new[0]) + new[1] or old[1] < new[1]:
        return False
    return all(new[0].count(type_) <= old[0].count(type_) for type_ in new[0])


_ABOUT_THE_ENEMY: dict[type[e.Event], Any] = {
    e.Moved: Tracker.moved,
    e.Contacted: Tracker.contacted,
    e.ContactLost: Tracker.contact_lost,
    e.DummyRemoved: Tracker.removed,
    e.FleetLost: Tracker.removed,
    e.Regrouped: Tracker.regrouped,
    e.StrikeSeen: Tracker.launched,
    e.Raid: Tracker.struck,
    e.Sunk: Tracker.sunk,
}


def follow(view: View, log: Sequence[e.Event], turns: int) -> dict[str, Track]:
    """A track for each enemy marker, from the last few turns of the log."""
    tracker, enemy, readers = Tracker(view), view.enemy.side, _ABOUT_THE_ENEMY
    for event in log[bisect_left(log, view.turn - turns, key=_TURN) :]:
        if event.side is enemy:
            if read := readers.get(type(event)):
                read(tracker, event)
        elif type(event) is e.Raid:
            tracker.raided(event)
    for s in view.enemy.markers:
        track = tracker.track(s.label, s.hex)
        if s.contact and not (track.contacted and track.looks[0]):
            track.looks, track.real = ((s.seen, s.blanks),), True
    return tracker.tracks
