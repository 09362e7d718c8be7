"""The one reader of the log: it follows a side's markers through every move, sighting and deal.

The captain, the full belief and the page all stand on it. It reads only what both sides are told.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from kubosen.belief.bookmarks import Bookmarks
from kubosen.belief.tracks import Column, Look, Track, better, shown_by_move, shuffled, without
from kubosen.fog.view import View
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.hexes import APART, Hex
from kubosen.model.state import Report
from kubosen.model.terms import Chit, Side
from kubosen.rules.combat import combat_of


class Deal(Struct, frozen=True):
    """A step's deals of labels. They go together: one given up here may be dealt there."""

    side: Side | None
    hexes: list[e.Regrouped]


def passages(events: Iterable[e.Event]) -> Iterator[e.Event | Deal]:
    """The log as it must be read: event by event, but for deals."""
    deal = None
    for event in events:
        if deal and not (type(event) is e.Regrouped and event.side is deal.side):
            yield deal
            deal = None
        if type(event) is not e.Regrouped:
            yield event
        elif deal:
            deal.hexes.append(event)
        else:
            deal = Deal(event.side, [event])
    if deal:
        yield deal


class Tracker(Struct):
    """`side` is the side that is followed."""

    battle: Battle
    side: Side
    tracks: dict[str, Track] = {}  # by label
    sighted: dict[int, Column] = {}  # `columns` says which labels they still have
    hurt: dict[int, float] = {}  # by column: hull damage seen on its carriers
    sunk: dict[str, Hex] = {}
    chit: Chit | None = None  # the last drawn
    flying: tuple[e.StrikeSeen | e.LongRangeWarning, ...] = ()
    returned: tuple[Hex, ...] = ()  # dummies that have come back, and have no labels yet
    under_fire: tuple[str, ...] = ()  # the labels in the last combat

    def copy(self) -> "Tracker":
        return replace(
            self,
            tracks=self.tracks.copy(),
            sighted=self.sighted.copy(),
            hurt=self.hurt.copy(),
            sunk=self.sunk.copy(),
        )

    def read(self, events: Sequence[e.Event]) -> None:
        for passage in passages([event for event in events if type(event) in _TELLING]):
            self.note(passage)

    def note(self, passage: e.Event | Deal) -> None:
        if reader := (_OF_THE_SIDE if passage.side is self.side else _OF_OTHERS).get(type(passage)):
            reader(self, passage)

    def labels_in(self, place: Hex) -> list[str]:
        return [label for label, track in self.tracks.items() if track.hex == place]

    def kept(self, deal: e.Regrouped) -> list[str]:
        """The labels that a deal will leave with their contacted or reported markers."""
        tracks = {x: self._track(x, deal.hex) for x in deal.before if x in deal.after}
        return [label for label, track in tracks.items() if track.contact or track.report]

    def columns(self) -> tuple[Column, ...]:
        labels = {track.column: label for label, track in self.tracks.items()}
        return tuple([replace(c, label=labels.get(n, "")) for n, c in sorted(self.sighted.items())])

    def _track(self, label: str, place: Hex) -> Track:
        """A log may begin in the middle of a game."""
        return self.tracks.get(label) or Track(place)

    def _deployed(self, event: e.Deployed) -> None:
        self.tracks = {marker.label: Track(marker.hex) for marker in event.markers}

    def _arrived(self, event: e.Arrived) -> None:
        self.tracks |= {marker.label: Track(marker.hex) for marker in event.markers}

    def _drew(self, event: e.ChitDrawn) -> None:
        self.chit = event.chit

    def _moved(self, event: e.Moved) -> None:
        track, hexes = self._track(event.label, event.hex), APART[event.hex - event.origin]
        speed, real = shown_by_move(self.battle, event.turn, event.origin, hexes)
        self.tracks[event.label] = replace(
            track, hex=event.hex, speed=min(speed, track.speed), real=real or track.real
        )

    def _contacted(self, event: e.Contacted) -> None:
        track, rules, column = self._track(event.label, event.hex), self.battle.rules, event.column
        look, deckless = (event.seen, event.blanks), track.deckless
        if known := self.sighted.get(column):
            look = better((known.seen, known.blanks), look)
        if len(event.seen) + event.blanks >= rules.pieces.fleet_ships:
            deckless = not any(rules.ships[type_].launch for type_ in event.seen)
        self.sighted[column] = Column(column, event.label, event.hex, event.turn, *look)
        self.tracks[event.label] = Track(
            event.hex,
            event,
            column,
            (look,),
            True,
            track.speed,
            track.launched,
            track.flown,
            deckless,
        )

    def _contact_lost(self, event: e.ContactLost) -> None:
        self.tracks[event.label] = replace(self._track(event.label, event.hex), contact=None)

    def _reported(self, event: e.Reported) -> None:
        track, report = self._track(event.label, event.hex), Report(event.said, event.turn)
        self.tracks[event.label] = replace(track, report=report, said=event.said)

    def _report_lapsed(self, event: e.ReportLapsed) -> None:
        self.tracks[event.label] = replace(self._track(event.label, event.hex), report=None)

    def _removed(self, event: e.DummyRemoved | e.FleetLost) -> None:
        self.tracks.pop(event.label, None)

    def _returned(self, event: e.DummyReturned) -> None:
        self.returned += (event.hex,)

    def _dealt(self, deals: Deal) -> None:
        dealt: dict[str, Track] = {}
        for deal in deals.hexes:
            old, kept = {x: self._track(x, deal.hex) for x in deal.before}, self.kept(deal)
            deckless = all(track.deckless for track in old.values())
            for label in kept:
                dealt[label] = replace(old.pop(label), deckless=deckless)
            if labels := [label for label in deal.after if label not in kept]:
                track = shuffled(deal.hex, list(old.values()), len(labels), deckless)
                dealt |= dict.fromkeys(labels, track)
        for deal in deals.hexes:
            for label in deal.before:
                self.tracks.pop(label, None)
        self.tracks |= dealt
        self.returned = ()

    def _launched(self, event: e.StrikeSeen | e.LongRangeWarning) -> None:
        self.flying += (event,)
        suspects = self.labels_in(event.origin) if self.chit == "carrier" else []
        for label in suspects:
            track = self.tracks[label]
            launched, real = max(track.launched, 1 / len(suspects)), len(suspects) == 1
            self.tracks[label] = replace(track, launched=launched, real=real or track.real)

    def _come_down(self, event: e.Raid | e.StrikeFailed) -> list[Hex]:
        """Forget the strikes that this was the end of, and say where they came from."""

        def ended(strike: e.StrikeSeen | e.LongRangeWarning) -> bool:
            if isinstance(strike, e.StrikeSeen):
                return strike.target == event.target
            return self.chit == "base" and strike.hex == event.hex and strike.turn < event.turn

        origins = [strike.origin for strike in self.flying if ended(strike)]
        self.flying = tuple([strike for strike in self.flying if not ended(strike)])
        return origins

    def _struck(self, raid: e.Raid) -> None:
        """Only aircraft that were counted are known to be spent: a token strike proves nothing."""
        origins = self._come_down(raid)
        attacks = [volley.strength for volley in raid.volleys if volley.stage == "attack"]
        steps = raid.attackers_lost + sum(attacks)
        for origin in origins if self.chit == "carrier" else ():
            suspects = {label: self.tracks[label] for label in self.labels_in(origin)}
            share = steps / len(origins) / max(1, sum([t.real for t in suspects.values()]))
            for label, track in suspects.items():
                before = track.flown[1] if track.flown[0] == raid.turn else 0.0
                self.tracks[label] = replace(track, flown=(raid.turn, before + share))

    def _raided(self, raid: e.Raid | e.SubmarineAttack) -> None:
        self.under_fire, rules = (raid.target,), self.battle.rules
        column = self._track(raid.target, raid.hex).column
        for v in raid.volleys if column else ():
            kind = rules.ships.get(v.at)
            if v.stage == "attack" and kind and kind.role == "carrier":
                damage = v.hits * combat_of(self.battle).harm(v.weapon, v.side)
                self.hurt[column] = self.hurt.get(column, 0) + damage

    def _fought(self, event: e.SurfaceBattle) -> None:
        self.under_fire = event.labels[self.side]

    def _sank(self, event: e.Sunk) -> None:
        """Strike her off every look that must have included her."""
        type_, ships = event.type, self.battle.ships
        self.sunk[event.ship] = event.hex
        sisters = [n for n, card in ships.items() if card.side is self.side and card.type == type_]
        left, hers = (
            len([name for name in sisters if name not in self.sunk]),
            self._column_of(event),
        )
        if hers in self.hurt and ships[event.ship].kind.role == "carrier":
            self.hurt[hers] = max(0, self.hurt[hers] - ships[event.ship].kind.hull)

        def struck_off(look: Look, column: int) -> Look:
            most = 0 if column == hers else left
            return without(look, type_) if look[0].count(type_) > most else look

        for column, known in self.sighted.items():
            seen, blanks = struck_off((known.seen, known.blanks), column)
            self.sighted[column] = replace(known, seen=seen, blanks=blanks)
        for label, track in self.tracks.items():
            looks = tuple([look and struck_off(look, track.column) for look in track.looks])
            self.tracks[label] = replace(track, looks=looks)

    def _column_of(self, event: e.Sunk) -> int | None:
        """The column that a ship sank from, if it can be only one."""
        there = [self.tracks[label] for label in self.labels_in(event.hex)]
        if not event.scuttled:
            fought = [self._track(label, event.hex) for label in self.under_fire]
            there = [t for t in fought if t.column and event.type in self.sighted[t.column].seen]
        return there[0].column if len(there) == 1 and there[0].column else None


_OF_THE_SIDE: Final[dict[type, Callable[[Tracker, Any], object]]] = {
    e.Deployed: Tracker._deployed,
    e.Arrived: Tracker._arrived,
    e.ChitDrawn: Tracker._drew,
    e.Moved: Tracker._moved,
    e.Contacted: Tracker._contacted,
    e.ContactLost: Tracker._contact_lost,
    e.Reported: Tracker._reported,
    e.ReportLapsed: Tracker._report_lapsed,
    e.DummyRemoved: Tracker._removed,
    e.FleetLost: Tracker._removed,
    e.DummyReturned: Tracker._returned,
    Deal: Tracker._dealt,
    e.StrikeSeen: Tracker._launched,
    e.LongRangeWarning: Tracker._launched,
    e.StrikeFailed: Tracker._come_down,
    e.Raid: Tracker._struck,
    e.Sunk: Tracker._sank,
}
_OF_OTHERS: Final[dict[type, Callable[[Tracker, Any], object]]] = {
    e.Raid: Tracker._raided,
    e.SubmarineAttack: Tracker._raided,
    e.SurfaceBattle: Tracker._fought,
}
_TELLING: Final = frozenset([*_OF_THE_SIDE, *_OF_OTHERS, e.Regrouped])

_bookmarks = Bookmarks(Tracker)


def follow(view: View, log: Sequence[e.Event]) -> Tracker:
    """The enemy, followed to the end of the log. It is shared, so do not change it."""
    return _bookmarks.read(view.battle, view.enemy.side, log)
