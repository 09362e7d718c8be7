"""Reading one side's log, event by event, for what it says of the enemy."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from math import comb, prod
from random import Random

from kubosen.belief.clues import Clues, Names
from kubosen.belief.identities import Fleet, Identities, mean
from kubosen.belief.placing import mend
from kubosen.belief.regrouping import follow_regrouping
from kubosen.belief.traces import AirLoss, Sortie, Traces
from kubosen.model import events as e
from kubosen.model.battle import Battle, piece_id
from kubosen.model.hexes import Hex, distance
from kubosen.model.terms import Side

# How much likelier a marker is to sail so far if that is all it can do, than if it could do more.
_AT_FULL_SPEED = 2.5
_MISFIT = 0.003  # how well a fleet explains a sighting that it cannot have given
_OTHER_COLUMN = 0.01  # the same for a column that another fleet had


class Reader:
    """`side` is the enemy: the side that is being read about."""

    def __init__(self, battle: Battle, side: Side) -> None:
        self.battle, self.side = battle, side
        cards = battle.markers[side].values()
        fleets = [tuple([piece_id(s.name) for s in c.fleet.ships]) for c in cards if c.fleet]
        ids = [card.id for card in cards if card.fleet]
        self.sailed_with = {s: name for name, fleet in zip(ids, fleets, strict=True) for s in fleet}
        self.clues = Clues(frozenset().union(*fleets), {}, frozenset(), {})
        self.identities = Identities(fleets, {}, {})
        self.traces = Traces()
        self.hexes: dict[str, Hex] = {}
        self.own_hexes: dict[str, Hex] = {}
        self.in_sight: dict[str, e.Contacted] = {}
        self.column_of: dict[str, int] = {}  # for labels that have not been dealt again since
        self.returned: tuple[Hex, ...] = ()
        self.chit = ""

    def copy(self) -> "Reader":
        twin = copy(self)
        for name in (
            "clues",
            "identities",
            "traces",
            "hexes",
            "own_hexes",
            "in_sight",
            "column_of",
        ):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def read(self, events: Sequence[e.Event]) -> None:
        # A label given up in one hex may be dealt in another, so a step's deals go together.
        deals: list[e.Regrouped] = []
        for event in events:
            if deals and not (isinstance(event, e.Regrouped) and event.side is deals[0].side):
                self._regrouped(deals)
                deals = []
            if isinstance(event, e.Regrouped):
                deals.append(event)
            elif event.side is self.side:
                self._of_enemy(event)
            else:
                self._of_others(event)
        if deals:
            self._regrouped(deals)

    def labels_in(self, place: Hex) -> Names:
        return frozenset([label for label, there in self.hexes.items() if there == place])

    def _of_enemy(self, event: e.Event) -> None:
        match event:
            case e.Moved():
                self._moved(event)
            case e.ChitDrawn():
                self.chit, self.traces.just_met = event.chit, frozenset()
            case e.Initiative():
                self.traces.surprised = frozenset()
            case e.Blundered():
                self.traces.surprised |= {event.label}
            case e.Contacted():
                if event.rule == "6.6" and event.label not in self.in_sight:
                    self.traces.just_met |= {event.label}
                self.sighted(event)
            case e.ContactLost():
                self._real(event.label)
                self._out_of_sight(event.label)
            case e.FleetLost():
                self._removed(event.label, was_fleet=True)
            case e.DummyRemoved():
                self._removed(event.label, was_fleet=False)
                self.traces.lost_dummies += event.rule != "6.4"
            case e.DummyReturned():
                self.traces.lost_dummies -= 1
                self.returned += (event.hex,)
            case e.Deployed():
                self._deployed(event)
            case e.StrikeSeen() | e.LongRangeWarning():
                self._launched(event)
            case e.Raid():
                self._air_losses(event, [s.origin for s in self.traces.sorties])
            case e.Sunk():
                self._sunk(event)
            case e.Landed():
                self._one_of(self._ships(loads=True), self.labels_in(event.hex))
            case e.Bombardment():
                self.traces.bombarded |= set(self._likely_in(self.labels_in(event.hex)))

    def _of_others(self, event: e.Event) -> None:
        match event:
            case e.Moved():
                self.own_hexes[event.label] = event.hex
            case e.DummyRemoved() | e.FleetLost():
                self.own_hexes.pop(event.label, None)
            case e.Deployed():
                self.own_hexes = {m.label: m.hex for m in event.markers}
            case e.ChitDrawn():
                self.traces.just_met = frozenset()
            case e.Initiative():
                self.traces.surprised = frozenset()
            case e.NightApproach() if event.roll <= event.need:
                self.traces.surprised |= self.labels_in(event.hex)
            case e.TurnBegan():
                self._turn_began(event.turn)
            case e.Raid():
                self._raided(event)
            case e.SurfaceBattle():
                self._fought(event.turn, frozenset(event.labels[self.side]), event.volleys)
            case e.Bombardment():
                self.traces.hit_base(self.battle, event.base, sum(v.hits for v in event.volleys))

    def _ships(self, type_: str = "", loads: bool = False, decks: bool = False) -> Names:
        cards = [self.battle.ships[name] for name in self.clues.afloat]
        return frozenset(
            [c.id for c in cards if c.type == type_ or (loads and c.entry.loads)]
            + [c.id for c in cards if decks and c.kind.launch]
        )

    def _deployed(self, event: e.Deployed) -> None:
        battle, fleets = self.battle, self.identities.fleets
        zones, cards = battle.zones[self.side], battle.markers[self.side].values()
        for marker in event.markers:
            there = [(marker.hex in zones[c.zone]) / len(zones[c.zone]) for c in cards]
            able = [fleet for fleet, weight in zip(fleets, there, strict=False) if weight]
            dummies = there[len(fleets) :]
            self.hexes[marker.label] = marker.hex
            self.clues.may_hold[marker.label] = frozenset().union(*able)
            self.clues.hollow |= {marker.label} if any(dummies) else set()
            dummy = sum(dummies) / max(1, len(dummies))
            self.identities.rows[marker.label] = [*there[: len(fleets)], dummy]

    def _turn_began(self, turn: int) -> None:
        """Fleets in one hex can trade ships with nothing to show for it."""
        stacked = [place for place, count in Counter(self.hexes.values()).items() if count > 1]
        stacks = [self.labels_in(place) for place in stacked]
        self.clues.mingle([(labels, labels) for labels in stacks])
        self.traces.new_turn(self.battle, turn)

    def _regrouped(self, deals: list[e.Regrouped]) -> None:
        ours = deals[0].side is not self.side
        hexes = self.own_hexes if ours else self.hexes
        if not ours:
            stacks = [(frozenset(d.before), frozenset(d.after)) for d in deals]
            self._deal_rows(deals)
            self.clues.deal(stacks, [frozenset(d.after) for d in deals if d.hex in self.returned])
            self.traces.rename(stacks)
        for label in [label for deal in deals for label in deal.before]:
            hexes.pop(label, None)
        hexes.update({label: deal.hex for deal in deals for label in deal.after})
        if not ours:
            for deal in deals:
                change = len(deal.after) - len(deal.before) - self.returned.count(deal.hex)
                follow_regrouping(self.battle, self.identities, self.traces, deal.after, change)
            self.returned = ()

    def _deal_rows(self, deals: list[e.Regrouped]) -> None:
        """Contacted fleets keep their labels. Any other marker is as likely to get any."""
        self.identities.settle(self.clues)
        rows, dealt = self.identities.rows, {}
        dummy = [0.0] * len(self.identities.fleets) + [1.0]
        for deal in deals:
            kept = [x for x in deal.before if x in self.in_sight and x in deal.after]
            pool = [rows[x] for x in deal.before if x not in kept]
            pool += [dummy] * self.returned.count(deal.hex)
            if kept and len(deal.after) > len(kept) + len(pool):
                pool += [rows[label] for label in kept]
            for label in deal.after:
                dealt[label] = rows[label] if label in kept else mean(pool)
            for label in deal.before:
                if label not in kept:
                    self._out_of_sight(label)
                    self.column_of.pop(label, None)
        for label in [label for deal in deals for label in deal.before]:
            del rows[label]
        rows.update(dealt)

    def _moved(self, event: e.Moved) -> None:
        label, rules, cards = event.label, self.battle.rules.movement, self.battle.ships
        hexes = distance(event.origin, event.hex)
        self.hexes[label] = event.hex
        self.traces.pace[label] = hexes
        if event.rule == "10.4":
            return
        near = [distance(event.hex, there) for there in self.own_hexes.values()]
        if (
            hexes > rules.dummy
            or min(near, default=rules.dummy_clearance + 1) <= rules.dummy_clearance
        ):
            self._real(label)
        # Damage only slows a ship, but repairs may bring her back to D.
        speeds = "ABCDE"
        paces = {s: max(getattr(rules.hexes, x) for x in speeds[i:]) for i, s in enumerate(speeds)}
        paces["A"] = max(paces["A"], rules.dash)
        able = self.clues.may_hold[label]
        self.clues.only(label, frozenset([s for s in able if paces[cards[s].speed] >= hexes]))
        if hexes < rules.dummy:
            slowest = [
                max([cards[s].speed for s in f], default="A") for f in self.identities.fleets
            ]
            fits = [_AT_FULL_SPEED if paces[speed] == hexes else 1.0 for speed in slowest]
            self.identities.weigh(label, fits, 1.0)
        elif hexes > rules.hexes.A:
            self.traces.dashed |= set(self._likely_in(frozenset([label])))

    def _real(self, label: str) -> None:
        self.clues.real(label)
        self.identities.weigh(label, [1.0] * len(self.identities.fleets), 0.0)

    def sighted(self, event: e.Contacted) -> None:
        label, identities, seen = event.label, self.identities, Counter(event.seen)
        earlier, self.in_sight[label] = self.in_sight.get(label), event
        if earlier and (earlier.seen, earlier.blanks) == (event.seen, event.blanks):
            self.clues.real(label)
            self._count(event)
            return
        identities.settle(self.clues)
        self._real(label)
        self._recognise(label, event.column)
        self._count(event)
        # Markers that were face up already are no new evidence.
        if earlier and not (Counter(earlier.seen) <= seen and earlier.blanks <= event.blanks):
            earlier = None
        fits = [self._fit(fleet, event) for fleet in identities.fleets]
        before = [self._fit(fleet, earlier) if earlier else 1.0 for fleet in identities.fleets]
        ratios = [new / old if new and old else 0.0 for new, old in zip(fits, before, strict=True)]
        misfit = _MISFIT * (max(ratios) or 1.0)
        identities.weigh(label, [ratio or misfit for ratio in ratios], 0.0)
        identities.settle(self.clues, held=label)
        if not fits[identities.likeliest(label)]:
            self._think_again()

    def _count(self, event: e.Contacted) -> None:
        label, seen, most = event.label, Counter(event.seen), self.battle.rules.pieces.fleet_ships
        face_down = most - len(event.seen) - event.blanks
        for type_ in self.battle.rules.ships:
            if type_ in seen or not face_down:
                ships = self._ships(type_)
                self.clues.at_least(seen[type_], ships, [label])
                self.clues.at_most(seen[type_] + face_down, ships, label)
        self.clues.at_most(most - event.blanks, self.clues.afloat, label)

    def _fit(self, fleet: Fleet, sighting: e.Contacted) -> float:
        """The chance that this fleet's information markers would have come up so."""
        most, seen = self.battle.rules.pieces.fleet_ships, Counter(sighting.seen)
        types = [self.battle.ships[name].type for name in fleet]
        ways = prod([comb(types.count(type_), count) for type_, count in seen.items()])
        ways *= comb(max(0, most - len(fleet)), sighting.blanks)
        return ways / comb(most, len(sighting.seen) + sighting.blanks)

    def _recognise(self, label: str, column: int) -> None:
        """5.6: a column found again is the same fleet, and a new one is none of the others."""
        if self.column_of.get(label) == column:
            return
        identities = self.identities
        self.column_of[label] = column
        for number, row in identities.columns.items():
            same = row[:-1] if number == column else [max(0.0, 1 - p) for p in row[:-1]]
            identities.weigh(label, [p + _OTHER_COLUMN for p in same], 0.0)

    def _out_of_sight(self, label: str) -> None:
        if sighting := self.in_sight.pop(label, None):
            self.identities.settle(self.clues)
            self.identities.columns[sighting.column] = self.identities.rows[label]

    def _think_again(self) -> None:
        """The working guess at the fleets is wrong: change it as little as the clues allow."""
        identities = self.identities
        identities.settle(self.clues)
        guess = identities.best_guess(self.clues)
        placing = {label: list(identities.fleets[index]) for label, index in guess.items()}
        room = dict.fromkeys(placing, self.battle.rules.pieces.fleet_ships)
        if mend(placing, self.clues, room, Random(0)):
            for label, index in guess.items():
                identities.fleets[index] = tuple(placing[label])

    def _removed(self, label: str, was_fleet: bool) -> None:
        identities = self.identities
        if was_fleet:
            fleets, row = identities.fleets, identities.rows[label]
            gone = max(range(len(fleets)), key=lambda n: (not fleets[n], row[n]))
            heirs = [n for n in range(len(fleets)) if n != gone]
            identities.unite(gone, min(heirs, key=lambda n: len(fleets[n]), default=gone))
        for known in (self.hexes, identities.rows, self.in_sight, self.column_of, self.traces.pace):
            known.pop(label, None)
        self.clues.remove(label)

    def _launched(self, event: e.StrikeSeen | e.LongRangeWarning) -> None:
        if self.chit == "carrier":
            labels = self.labels_in(event.origin)
            self._one_of(self._ships(decks=True), labels)
            sortie = Sortie(event.turn, event.origin, labels=labels)
        else:
            base = next(b.id for b in self.battle.airfields[self.side] if b.hex == event.origin)
            far = isinstance(event, e.LongRangeWarning)
            sortie = Sortie(event.turn, event.origin, base, long_range=far)
        if sortie not in self.traces.sorties:
            self.traces.sorties += (sortie,)

    def _one_of(self, ships: Names, labels: Names) -> None:
        """At least one of these ships is under these labels."""
        identities = self.identities
        self.clues.at_least(1, ships, labels)
        identities.settle(self.clues)
        chances = [
            identities.chance(labels, index) if ships.intersection(fleet) else 0.0
            for index, fleet in enumerate(identities.fleets)
        ]
        expected = max(_MISFIT, 1 - prod([1 - chance for chance in chances]))
        # Bayes for each fleet, as a factor on its odds.
        after = [min(1 - _MISFIT, chance / expected) for chance in chances]
        factors = [
            max(1.0, new * (1 - old) / (old * (1 - new))) if old else 1.0
            for old, new in zip(chances, after, strict=True)
        ]
        for label in labels:
            if len(labels) == 1:
                identities.weigh(label, [1.0 if c else _MISFIT**2 for c in chances], 0.0)
            else:
                identities.weigh(label, factors, 1.0)

    def _likely_in(self, labels: Names) -> list[str]:
        identities = self.identities
        identities.settle(self.clues)
        guess = identities.best_guess(self.clues)
        return [name for x in sorted(labels & guess.keys()) for name in identities.fleets[guess[x]]]

    def _fought(self, turn: int, labels: Names, volleys: Sequence[e.Volley]) -> None:
        self.traces.under_fire(self.battle, self.side, turn, self._likely_in(labels), volleys)
        for label in labels:
            self.traces.pace.pop(label, None)

    def _raided(self, raid: e.Raid) -> None:
        if raid.target in self.battle.bases:
            hits = sum(volley.hits for volley in raid.volleys if volley.stage == "attack")
            self.traces.hit_base(self.battle, raid.target, hits)
        elif raid.ships:
            self._fought(raid.turn, frozenset([raid.target]), raid.volleys)
        fighters = [v for v in raid.volleys if v.side is self.side and v.weapon == "gun"]
        self.traces.engaged[raid.hex] = self.traces.engaged.get(raid.hex, 0) + len(fighters)
        self._air_losses(raid, [raid.hex])

    def _air_losses(self, raid: e.Raid, places: list[Hex]) -> None:
        battle = self.battle
        lost = raid.attackers_lost if raid.side is self.side else raid.defenders_lost
        if not lost:
            return
        labels = frozenset().union(*[self.labels_in(place) for place in places])
        homes = [base.id for base in battle.airfields[self.side] if base.hex in places]
        homes += self._likely_in(labels)
        for volley in raid.volleys:
            if volley.side is not self.side and volley.at in battle.rules.aircraft:
                steps = min(lost, volley.hits)
                lost -= steps
                self.traces.air_losses += (AirLoss(volley.at, steps, tuple(homes)),) * bool(steps)

    def _sunk(self, event: e.Sunk) -> None:
        fleets, name = self.identities.fleets, event.ship
        there = self.labels_in(event.hex)
        self.clues.at_least(1, frozenset([name]), there)
        if name not in self._likely_in(there):
            self._think_again()
        self.clues.sink(name, there)
        for index, fleet in enumerate(fleets):
            if name in fleet:
                fleets[index] = tuple([ship for ship in fleet if ship != name])
                sisters = [s for s in fleets[index] if self.battle.ships[s].type == event.type]
                self.traces.sink(name, sisters)
