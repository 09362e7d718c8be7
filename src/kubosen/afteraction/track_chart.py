"""The track chart, as shapes and words for its template."""

from cmath import phase as angle_of
from cmath import rect
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import degrees
from typing import Any, Final

from kubosen.afteraction.engagements import Engagement
from kubosen.afteraction.lettering import Lettering, text_width
from kubosen.afteraction.moments import Moment
from kubosen.afteraction.narrative import cloud_name
from kubosen.afteraction.phases import Phase
from kubosen.afteraction.sheet import NARROW, Sheet, xy
from kubosen.afteraction.tracks import FleetTrack, tracks_of
from kubosen.afteraction.words import Words
from kubosen.model.events import Raid, SubmarineAttack, SurfaceBattle
from kubosen.model.hexes import Hex, distance
from kubosen.model.terms import SIDES, Side

_NEAR, _FAR = (5, 10), (9, 20, 34, 52, 76, 104)
_GOLDEN_ANGLE: Final = 2.39996
_MOST_WRECKS_NAMED: Final = 4
_MINOR_SHARE: Final = 0.2  # of the worth of the side's best fleet
_EDGE, _COMPANY = 12, 60  # pixels
_CLEAR: Final = 90  # a cost of lettering that covers lines, but no other words
_PUFF: Final = 0.58  # of a hex: a circle this large just covers it
_CROWD, _CLOSE_HEXES, _WORTH_ENLARGING = 4, 7, 1.6
_LETTERED: Final = {"sea": 17, "mainland": 14, "island": 10.5, "island group": 10.5, "atoll": 10}


def track_charts(
    words: Words, phases: list[Phase], fights: list[Engagement], moments: list[Moment], width: int
) -> list["TrackChart"]:
    """The whole battle, and if that is crowded, the fighting again at a larger scale."""
    battle = words.battle
    tracks, fought = tracks_of(battle.board, phases), [fight.attack.hex for fight in fights]
    whole = Sheet(battle, [fix.hex for track in tracks for fix in track.fixes] + fought, width)
    story = words, tracks, phases[-1], fights, moments
    if len(fought) >= _CROWD:
        heart = min(set(fought), key=lambda a: (sum(distance(a, b) for b in fought), a))
        near = [place for place in fought if distance(heart, place) <= _CLOSE_HEXES]
        close = Sheet(battle, near, width)
        if close.scale >= _WORTH_ENLARGING * whole.scale:
            return [TrackChart(whole, *story, enlarged=close), TrackChart(close, *story)]
    return [TrackChart(whole, *story)]


class TrackChart:
    """What is placed first gets the best room, so the story comes before the geography."""

    def __init__(
        self,
        sheet: Sheet,
        words: Words,
        tracks: list[FleetTrack],
        last: Phase,
        fights: list[Engagement],
        moments: list[Moment],
        enlarged: Sheet | None = None,
    ) -> None:
        self._words, self._battle = words, words.battle
        self.sheet, self._enlarged = sheet, enlarged
        self.inset = sheet.outline_of(enlarged) if enlarged else None
        fights = [fight for fight in fights if self._tells(fight.attack.hex)]
        self.width, self.height = sheet.width, sheet.height
        self.narrow = sheet.width == NARROW
        self._ink = Lettering(sheet.width, sheet.height)
        if self.inset:
            corner, size = self.inset
            self._ink.reserve(corner + complex(50, size.imag - 11), 100 + 14j)
        shores = sheet.shores()
        self.land = "".join(f"M{'L'.join(map(xy, ring))}Z" for ring in shores)
        for ring in shores:
            self._ink.ink_line(ring)
        tracks = sorted(tracks, key=lambda track: -self._worth(track.fleet.ships))
        self.courses = [self._course(track, n, tracks) for n, track in enumerate(tracks)]
        self.flights = self._flights(fights)
        self.bursts = self._marks(fights, Raid)
        self.clashes = self._marks(fights, SurfaceBattle)
        self._fought = self.bursts + self.clashes
        self.patrols = self._patrols(fights)
        self.clouds = self._clouds(fights, moments)
        self.bases = [b for b in self._battle.bases.values() if sheet.shows(sheet.at(b.hex))]
        self.wrecks = self._wrecks(last)
        for point in [self.base_point(b.hex) for b in self.bases] + [w["at"] for w in self.wrecks]:
            self._ink.reserve(point, 14 + 10j)
        self.cartouche = self._cartouche()
        self._letter(tracks, moments)
        self.labels = self._ink.labels

    def base_point(self, place: Hex) -> complex:
        """A little off the hex's centre, which belongs to any fighting there."""
        return self.sheet.at(place) - 17j * any(
            at == self.sheet.at(place) for _, at in self._fought
        )

    def _tells(self, place: Hex) -> bool:
        """What the enlarged chart shows is left to it."""
        there = self._enlarged and self._enlarged.shows(self._enlarged.at(place), -_EDGE)
        return not there and self.sheet.shows(self.sheet.at(place))

    def _worth(self, ships: Iterable[str]) -> int:
        cards = [self._battle.ships[name] for name in ships]
        return sum(card.kind.value * (1 + card.entry.loads) for card in cards)

    def _course(self, track: FleetTrack, rank: int, tracks: list[FleetTrack]) -> dict[str, Any]:
        # Each fleet keeps a station of its own in the hex, so that shared courses stay apart.
        station = rect(self.sheet.scale * 0.085 * min(rank, 12) ** 0.5, rank * _GOLDEN_ANGLE)
        points = [self.sheet.at(fix.hex) + station for fix in track.fixes]
        best = next(other for other in tracks if other.side is track.side)
        minor = self._worth(track.fleet.ships) < _MINOR_SHARE * self._worth(best.fleet.ships)
        self._ink.ink_line(points, 2 if minor else 4)
        self._ink.reserve(points[0], 4 + 4j)
        radius = self.sheet.scale * 0.22
        legs = [(a, b) for a, b in pairwise(points) if a != b]
        return {
            "side": track.side,
            "minor": minor,
            "points": _on_curve(points, radius),
            "path": _rounded(points, radius),
            "name": self._words.fleet(track.side, track.fleet),
            "ticks": [_arrow((a + b) / 2, b - a) for a, b in legs[1:-1:2]],
            "head": _arrow(legs[-1][1], legs[-1][1] - legs[-1][0]) if legs else None,
        }

    def _flights(self, fights: list[Engagement]) -> list[dict[str, Any]]:
        routes = {(f.attack.side, o, f.attack.hex): None for f in fights for o in f.origins}
        flights = []
        for side, origin, place in routes:
            start, end = self.sheet.at(origin), self.sheet.at(place)
            if start == end:
                continue
            # Bowed, so that two between the same hexes do not hide each other.
            bend = (start + end) / 2 - (end - start) * 0.12j
            end -= (end - bend) / abs(end - bend) * 10
            middle = (start + 2 * bend + end) / 4
            self._ink.ink_line([start, middle, end])
            path = f"M{xy(start)}Q{xy(bend)} {xy(end)}"
            flights.append({"side": side, "path": path, "plane": _arrow(middle, end - start)})
        return flights

    def _marks(self, fights: list[Engagement], kind: type) -> list[tuple[Side | None, complex]]:
        marks = {(f.attack.side, f.attack.hex): None for f in fights if isinstance(f.attack, kind)}
        for _, place in marks:
            self._ink.reserve(self.sheet.at(place), 14 + 14j)
        return [(side, self.sheet.at(place)) for side, place in marks]

    def _patrols(self, fights: list[Engagement]) -> list[tuple[Side | None, complex]]:
        """Where each attacked, a little off any other fighting there."""
        attacks = [f.attack for f in fights if isinstance(f.attack, SubmarineAttack)]
        fought = [at for _, at in self._fought]
        places = {(attack.side, self.sheet.at(attack.hex)): None for attack in attacks}
        patrols = [(side, at + (22 - 12j) * (at in fought)) for side, at in places]
        for _, at in patrols:
            self._ink.reserve(at, 22 + 12j)
        return patrols

    def _clouds(self, fights: list[Engagement], moments: list[Moment]) -> list[dict[str, Any]]:
        """Those over a strike's target or a turning point, each where it first was so."""
        met = [(f.phase, f.cloud) for f in fights]
        met += [
            (m.phase, m.phase.cloud(self._battle, m.hex)) for m in moments if self._tells(m.hex)
        ]
        clouds, covered = [], set[Hex]()
        for phase, cloud in sorted(met, key=lambda pair: pair[0].number):
            # One that has hardly drifted would only blot out itself.
            if cloud and len(cloud.hexes - covered) > len(cloud.hexes) / 2:
                covered |= cloud.hexes
                name = cloud_name(self._words, cloud), self._words.time("fix", phase.after.turn)
                puffs = [self.sheet.at(place) for place in sorted(cloud.hexes)]
                clouds.append({"puffs": puffs, "radius": _PUFF * self.sheet.scale, "name": name})
        return clouds

    def _wrecks(self, last: Phase) -> list[dict[str, Any]]:
        graves: defaultdict[tuple[Side, Hex], list[str]] = defaultdict(list)
        for side in SIDES:
            for name, ship in last.after.forces[side].ships.items():
                if ship.wreck is not None:
                    graves[side, ship.wreck].append(name)
        wrecks = []
        for (side, place), ships in sorted(graves.items(), key=lambda g: -self._worth(g[1])):
            names = [self._words.piece(name) for name in self._words.by_value(ships)]
            if self.narrow and len(names) > 1:
                names = [f"{names[0]} +{len(names) - 1}"]
            elif len(names) > _MOST_WRECKS_NAMED:
                kept = _MOST_WRECKS_NAMED - 1
                names[kept:] = [self._words("more", count=len(names) - kept)]
            beside = (-13 if side is SIDES[0] else 13) + 15j
            at = self.sheet.at(place) + beside * self._tells(place)
            wrecks.append({"side": side, "at": at, "names": names * self._tells(place)})
        return wrecks

    def _cartouche(self) -> dict[str, Any]:
        """The title and the scale, in the emptiest corner. A phone has room only for the scale."""
        miles = self._battle.rules.pieces.hex_miles
        hexes = max(1, round((70 if self.narrow else 130) / self.sheet.scale))
        title = self._words.local(self._battle.scenario)[:40]
        size = complex(max(220, text_width(title.upper(), 17) + 2 * len(title) + 40), 112)
        if self.narrow:
            size = 130 + 34j
        corners = [
            complex(x, y)
            for y in (self.height - size.imag / 2 - 16, size.imag / 2 + 16)
            for x in (size.real / 2 + 16, self.width - size.real / 2 - 16)
        ]
        middle = min(corners, key=lambda corner: self._ink.cost(corner, size))
        self._ink.reserve(middle, size + 10 + 10j)
        roses = [complex(x, y) for y in (66, self.height - 60) for x in (self.width - 56, 56)]
        rose = min(roses, key=lambda corner: self._ink.cost(corner, 70 + 96j))
        if not self.narrow:
            self._ink.reserve(rose, 70 + 96j)
        bar = {"length": hexes * self.sheet.scale, "miles": hexes * miles}
        return {"at": middle, "size": size, "title": title, "rose": rose, **bar}

    def _letter(self, tracks: list[FleetTrack], moments: list[Moment]) -> None:
        words, ink, sheet = self._words, self._ink, self.sheet
        clear = _CLEAR if self.narrow else 1e9  # on a phone, a name with no clear room is left out
        for base in self.bases:
            ink.place([words.piece(base.id)], "base", 12.5, self.base_point(base.hex), _FAR)
        for number, moment in enumerate(moments, 1):
            if self._tells(moment.hex):
                ink.place([str(number)], "moment", 19, sheet.at(moment.hex), _FAR[1:])
        for wreck in self.wrecks:
            if wreck["names"]:
                ink.place(wreck["names"], f"wreck {wreck['side']}", 12.5, wreck["at"], _FAR, clear)
        for course in self.courses:
            lines = course["name"].replace(" (", "\n(").split("\n", 1)
            size, most = (11.0, 30.0) if course["minor"] else (13.0, clear)
            size = 12 if self.narrow else size
            for start in [p for p in course["points"] if sheet.shows(p, -_EDGE)][:1]:
                ink.place(lines, f"fleet {course['side']}", size, start, _FAR, most)
        for track, course in zip(tracks, self.courses, strict=True):
            timed = not (course["minor"] or self.narrow)
            course["fixes"] = self._letter_times(track, course["points"]) if timed else []
        for cloud in self.clouds:
            if seen := [point for point in cloud["puffs"] if sheet.shows(point, -_EDGE)]:
                clearest = min(seen, key=lambda point: ink.cost(point, 50 + 26j))
                ink.place(list(cloud["name"]), "weather", 11, clearest, (0, 8, 14), 30)
        named = {words.piece(base.id) for base in self.bases}
        for kind, name, point in sheet.places(words.language):
            if name not in named and (size := _LETTERED.get(kind, 0)):
                look, spacing = ("sea", 0.4) if kind == "sea" else ("place", 0.08)
                ink.place(
                    [name.upper()],
                    look,
                    12 if self.narrow else size,
                    point,
                    (0, 8, 14),
                    22,
                    spacing,
                )

    def _letter_times(self, track: FleetTrack, points: list[complex]) -> list[complex]:
        """Returns the points that got a time. Its last fix, and each dawn and dusk, come first."""
        battle, timed = self._battle, []
        fixes = [(fix.turn, at) for fix, at in zip(track.fixes, points, strict=True) if fix.turn]
        changes = [(t, at) for t, at in fixes[1:-1] if battle.is_night(t) != battle.is_night(t - 1)]
        for turn, point in fixes[1:][-1:] + changes:
            count, text = len(self._ink.labels), self._words.time("fix", turn)
            # Fleets in company need the time only once.
            if any(x.lines == [text] and abs(x.at - point) < _COMPANY for x in self._ink.labels):
                continue
            self._ink.place([text], f"time {track.side}", 10, point, _NEAR, most=9)
            timed += [point] * (len(self._ink.labels) - count)
        return timed


def _arrow(at: complex, way: complex) -> str:
    return f"translate({xy(at)}) rotate({degrees(angle_of(way)):.0f})"


def _turns(points: list[complex], radius: float) -> list[tuple[complex, complex, complex]]:
    """For each fix between the ends: where its turn begins, the fix, and where the turn ends."""

    def towards(here: complex, there: complex) -> complex:
        return here + (there - here) / (abs(there - here) or 1) * radius

    legs = zip(points, points[1:], points[2:], strict=False)
    return [(towards(here, before), here, towards(here, after)) for before, here, after in legs]


def _rounded(points: list[complex], radius: float) -> str:
    """Straight legs with a turn at each fix, as ships steer."""
    turns = ("L{}Q{} {}".format(*map(xy, turn)) for turn in _turns(points, radius))
    return f"M{xy(points[0])}{''.join(turns)}L{xy(points[-1])}"


def _on_curve(points: list[complex], radius: float) -> list[complex]:
    """The fixes, each moved to the middle of its turn."""
    middles = [(into + 2 * here + out) / 4 for into, here, out in _turns(points, radius)]
    return [points[0], *middles, *points[1:][-1:]]
