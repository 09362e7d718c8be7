"""Guessing which enemy markers are real, and which ships each one holds."""

from collections import Counter
from random import Random

from msgspec import Struct

from kubosen.fog.enemy import Sighting
from kubosen.fog.plot import DETACHMENT, DUMMY, Plot, Track
from kubosen.model.state import Force, Marker, Spare


class _Evidence(Struct):
    """Ship types that a marker holds, and the most ships that it can."""

    types: list[str]
    room: int


class FleetGuesser:
    def __init__(self, plot: Plot, sightings: tuple[Sighting, ...], sunk: dict[str, int]) -> None:
        self._plot = plot
        self._sightings = sightings
        afloat = {f: [s for s in ships if s not in sunk] for f, ships in plot.fleets.items()}
        self._fleets = {name: ships for name, ships in afloat.items() if ships}
        anything = frozenset([*self._fleets, DUMMY, DETACHMENT])
        self._tracks = {
            s.label: plot.tracks.get(s.label, Track(s.hex, anything)) for s in sightings
        }
        self._hidden = [s.label for s in sightings if not s.contact]
        self._dummies = min(plot.dummies, len(self._hidden))
        self._places = {
            what: [k for k, track in self._tracks.items() if what in track.may_be]
            for what in anything
        }
        self._places[DUMMY] = [label for label in self._places[DUMMY] if label in self._hidden]
        most = plot.battle.rules.pieces.fleet_ships
        self._shown = {s.label: _Evidence(list(s.seen), most - s.blanks) for s in sightings}
        self._recalled = {
            s.label: _Evidence(sorted((t.seen - Counter(s.seen)).elements()), most - t.blanks)
            for s, t in zip(sightings, self._tracks.values(), strict=True)
        }

    def draw(self, force: Force, rng: Random) -> None:
        """Give the force its markers and spares."""
        identity = self._identify(rng)
        ships = {k: self._fleets.get(what, [])[:] for k, what in identity.items() if what != DUMMY}
        loose = [s for f, own in self._fleets.items() if f not in identity.values() for s in own]
        face_up = self._fit(ships, loose, rng)
        self._mark(force, identity, ships, face_up, rng)

    def _identify(self, rng: Random) -> dict[str, str]:
        """What each label is: a random matching, in which every dummy finds a place."""
        pieces = [DUMMY] * self._dummies + rng.sample(list(self._fleets), len(self._fleets))
        pieces += [DETACHMENT] * (len(self._tracks) - len(pieces))
        holder: dict[str, str] = {}

        def seat(piece: str, tried: set[str]) -> bool:
            places = self._places[piece]
            if free := [label for label in places if label not in holder]:
                holder[rng.choice(free)] = piece
                return True
            for label in rng.sample(places, len(places)):
                if label not in tried:
                    tried.add(label)
                    if seat(holder[label], tried):
                        holder[label] = piece
                        return True
            return False

        # Pieces left over mean that the plot has lost track, and they go wherever they can.
        for piece in [piece for piece in pieces if not seat(piece, set())]:
            if piece == DUMMY:
                holder[rng.choice([k for k in self._hidden if holder.get(k) != DUMMY])] = piece
        spare = [name for name in self._fleets if name not in holder.values()]
        return {k: holder.get(k) or (spare.pop() if spare else DETACHMENT) for k in self._tracks}

    def _fit(
        self, ships: dict[str, list[str]], loose: list[str], rng: Random
    ) -> dict[str, list[str]]:
        """Move as few ships as will fit the evidence. Returns those that are face up."""
        pinned: set[str] = set()
        face_up = self._pin(self._shown, ships, loose, pinned, rng)
        certain = pinned.copy()
        self._pin(self._recalled, ships, loose, pinned, rng)
        for label, fleet in ships.items():
            room = min(self._shown[label].room, self._recalled[label].room)
            if len(fleet) > room:
                fleet.sort(key=lambda name: (name not in certain, name not in pinned))
                room = max(room, len(face_up[label]), 1)
                loose += fleet[room:]
                del fleet[room:]
        for fleet in [fleet for fleet in ships.values() if not fleet]:
            spare = [(s, own) for own in ships.values() if len(own) > 1 for s in own]
            for choices in (
                [(name, loose) for name in loose],
                [pair for pair in spare if pair[0] not in pinned],
                [pair for pair in spare if pair[0] not in certain],
            ):
                if choices and not fleet:
                    name, source = rng.choice(choices)
                    source.remove(name)
                    fleet.append(name)
        order = rng.sample(list(ships), len(ships)) if loose else []
        for evidence in (self._recalled, self._shown):
            for label in order:
                room = min(evidence[label].room, self._shown[label].room)
                while loose and len(ships[label]) < room:
                    ships[label].append(loose.pop())
        return face_up

    def _pin(
        self,
        evidence: dict[str, _Evidence],
        ships: dict[str, list[str]],
        loose: list[str],
        pinned: set[str],
        rng: Random,
    ) -> dict[str, list[str]]:
        """Find a ship for each type seen: in the fleet itself if it can be, or else fetch one."""
        cards = self._plot.battle.ships
        found: dict[str, list[str]] = {label: [] for label in ships}
        wanted = [(label, type_) for label in ships for type_ in evidence[label].types]
        for fetch in (False, True):
            missing = []
            for label, type_ in wanted:
                sources = [loose, *rng.sample([*ships.values()], len(ships))] if fetch else []
                for source in sources or [ships[label]]:
                    name = next(
                        (s for s in source if cards[s].type == type_ and s not in pinned), ""
                    )
                    if name:
                        if source is not ships[label]:
                            source.remove(name)
                            ships[label].append(name)
                        pinned.add(name)
                        found[label].append(name)
                        break
                else:
                    missing.append((label, type_))
            wanted = missing
        return found

    def _mark(
        self,
        force: Force,
        identity: dict[str, str],
        ships: dict[str, list[str]],
        face_up: dict[str, list[str]],
        rng: Random,
    ) -> None:
        plot = self._plot
        cards, spares = plot.battle.markers[force.side], plot.battle.spares[force.side]
        dummies = [card.id for card in cards.values() if not card.fleet]
        ids = [name for name in (*spares, *plot.fleets) if name not in identity.values()]
        shown = {s.column for s in self._sightings}
        columns = [n for n in range(1, len(plot.fleets) + len(spares) + 1) if n not in shown]
        rng.shuffle(columns)
        force.markers = {}
        for s in self._sightings:
            what = identity[s.label]
            if what == DUMMY:
                marker = Marker(dummies.pop(), s.label, s.hex)
            else:
                entry = cards[what].fleet if what in cards else None
                marker = Marker(
                    what if entry else ids.pop(0),
                    s.label,
                    s.hex,
                    tuple(ships[s.label]),
                    s.column or columns.pop(),
                    s.contact,
                    tuple(face_up[s.label]),
                    s.blanks,
                    entry.stance if entry else "avoid",
                    entry.priority if entry else "warships",
                    bool(entry and entry.bombard),
                    surprised=s.label in plot.surprised,
                )
            force.markers[marker.id] = marker
        force.spares = tuple(map(Spare, ids, columns))
        force.lost_dummies = tuple(dummies[: plot.lost_dummies])
