"""The full reading of a log: the tracker, and on top of it all that can be inferred."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from kubosen.belief.clues import Names
from kubosen.belief.inference import Inference
from kubosen.belief.regrouping import follow_regrouping
from kubosen.belief.traces import AirLoss, Sortie, Traces
from kubosen.belief.tracker import Deal, Tracker, passages
from kubosen.belief.tracks import shown_by_move
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, distance
from kubosen.model.rolls import Volley
from kubosen.model.terms import ENEMY, SPEEDS, Side
from kubosen.rules.position import ask_of_turn

# How much likelier a marker is to sail so far if that is all it can do, than if it could do more.
_AT_FULL_SPEED = 2.5


class Reader(Struct):
    """While an event is being read, the trackers still show how things stood before it."""

    battle: Battle
    side: Side  # the enemy: the side that is being read about
    enemy: Tracker
    own: Tracker
    inference: Inference
    traces: Traces

    @classmethod
    def begin(cls, battle: Battle, side: Side) -> "Reader":
        trackers = Tracker(battle, side), Tracker(battle, ENEMY[side])
        return cls(battle, side, *trackers, Inference.begin(battle, side), Traces.begin(battle))

    def copy(self) -> "Reader":
        trackers = self.enemy.copy(), self.own.copy()
        return Reader(self.battle, self.side, *trackers, self.inference.copy(), self.traces.copy())

    def read(self, events: Sequence[e.Event]) -> None:
        for passage in passages(events):
            if passage.side is self.side:
                self._of_enemy(passage)
            else:
                self._of_others(passage)
            self.enemy.note(passage)
            self.own.note(passage)

    def _of_enemy(self, event: e.Event | Deal) -> None:
        inference, traces, enemy = self.inference, self.traces, self.enemy
        match event:
            case e.Moved():
                self._moved(event)
            case Deal():
                self._dealt(event.hexes)
            case e.ChitDrawn():
                traces.just_met = frozenset()
            case e.Initiative():
                traces.surprised = frozenset()
            case e.Encounter():
                traces.sailed |= {event.label}
            case e.Blundered():
                traces.surprised |= {event.label}
            case e.Contacted():
                if event.rule == "6.6" and not enemy.tracks[event.label].contact:
                    traces.just_met |= {event.label}
                inference.sighted(event, enemy.tracks[event.label])
                if event.rule in ("1.6", "1.7"):
                    self._may_trade([enemy.labels_in(event.hex)])
            case e.Reported():
                inference.reported(event, self.side)
            case e.ContactLost():
                inference.real(event.label)
                inference.out_of_sight(event.label, enemy.tracks[event.label])
            case e.FleetLost() | e.DummyRemoved():
                inference.removed(event.label, was_fleet=isinstance(event, e.FleetLost))
                traces.speed.pop(event.label, None)
                traces.lost_dummies += isinstance(event, e.DummyRemoved) and event.rule != "6.4"
            case e.DummyReturned():
                traces.lost_dummies -= 1
            case e.Deployed():
                inference.deployed(self.side, event.markers)
            case e.Arrived():
                inference.arrived(event, self.side, {t.hex for t in self.own.tracks.values()})
                met = {m.hex for m in event.markers if enemy.labels_in(m.hex)}
                self._may_trade(
                    [*enemy.labels_in(place), *[m.label for m in event.markers if m.hex == place]]
                    for place in sorted(met)
                )
            case e.StrikeSeen() | e.LongRangeWarning():
                self._launched(event)
            case e.Raid():
                self._air_losses(event, [sortie.origin for sortie in traces.sorties])
            case e.Sunk():
                left = inference.sunk(event.ship, enemy.labels_in(event.hex))
                sisters = [name for name in left if self.battle.ships[name].type == event.type]
                traces.sink(event.ship, sisters)
                traces.scuttled += (event.hex,) * event.scuttled
            case e.Landed():
                laden = frozenset([c.id for c in self.battle.ships.values() if c.entry.loads])
                inference.one_of(laden, labels := enemy.labels_in(event.hex))
                traces.landings += ((event.loads, frozenset(inference.likely_in(labels))),)
            case e.Bombardment():
                traces.bombarded |= set(inference.likely_in(enemy.labels_in(event.hex)))

    def _of_others(self, event: e.Event | Deal) -> None:
        match event:
            case e.ChitDrawn():
                self.traces.just_met = frozenset()
            case e.Initiative():
                self.traces.surprised = frozenset()
            case e.NightApproach() if event.made:
                self.traces.surprised |= set(self.enemy.labels_in(event.hex))
            case e.TurnBegan():
                self._turn_began(event.turn)
            case e.Raid():
                self._raided(event)
            case e.SubmarineAttack():
                self._fought(event.turn, [event.target], event.volleys)
            case e.SurfaceBattle():
                self._fought(event.turn, event.labels[self.side], event.volleys)
            case e.Bombardment():
                self.traces.hit_base(self.battle, event.base, event.hits)

    def _turn_began(self, turn: int) -> None:
        counts = Counter([track.hex for track in self.enemy.tracks.values()])
        self._may_trade(self.enemy.labels_in(place) for place, n in counts.items() if n > 1)
        self.traces.new_turn(self.battle, turn)

    def _may_trade(self, hexes: Iterable[Sequence[str]]) -> None:
        """Fleets in one hex can trade ships with nothing to show for it, even as one comes on."""
        stacks = [frozenset(labels) for labels in hexes if len(labels) > 1]
        self.inference.clues.mingle([(labels, labels) for labels in stacks])

    def _dealt(self, deals: list[e.Regrouped]) -> None:
        self.inference.dealt(deals, self.enemy)
        self.traces.rename([(frozenset(deal.before), frozenset(deal.after)) for deal in deals])
        identities = self.inference.identities
        for deal in deals:
            change = len(deal.after) - len(deal.before) - self.enemy.returned.count(deal.hex)
            follow_regrouping(self.battle, identities, self.traces, deal.after, change)
            if change < 0 and deal.hex not in self.traces.scuttled:
                self.traces.merged += (frozenset(deal.after),)

    def _moved(self, event: e.Moved) -> None:
        label, origin, cards = event.label, event.origin, self.battle.ships
        clues, identities = self.inference.clues, self.inference.identities
        rules, hexes = ask_of_turn(self.battle, event.turn), distance(origin, event.hex)
        speed, real = shown_by_move(self.battle, event.turn, origin, hexes)
        self.traces.speed[label] = speed
        if event.rule == "10.4":
            return
        self.traces.sailed |= {label}
        clear = ask_of_turn(self.battle, event.turn).dummy_clearance()
        if real or any(distance(event.hex, t.hex) <= clear for t in self.own.tracks.values()):
            self.inference.real(label)
        clues.only(label, frozenset([s for s in clues.may_hold[label] if cards[s].speed <= speed]))
        if hexes < rules.dummy_pace(origin):
            built = [max([cards[s].speed for s in f], default=SPEEDS[0]) for f in identities.fleets]
            fits = [_AT_FULL_SPEED if rules.pace(s, origin) == hexes else 1.0 for s in built]
            identities.weigh(label, fits, 1.0)
        elif hexes > rules.best_pace(origin):
            self.traces.dashed |= set(self.inference.likely_in([label]))

    def _launched(self, event: e.StrikeSeen | e.LongRangeWarning) -> None:
        if self.enemy.chit == "carrier":
            labels = self.enemy.labels_in(event.origin)
            decks: Names = frozenset([c.id for c in self.battle.ships.values() if c.kind.launch])
            self.inference.one_of(decks, labels)
            sortie = Sortie(event.turn, event.origin, labels=frozenset(labels))
        else:
            base = next(b.id for b in self.battle.bases.values() if b.hex == event.origin)
            far = isinstance(event, e.LongRangeWarning)
            sortie = Sortie(event.turn, event.origin, base, long_range=far)
        if sortie not in self.traces.sorties:
            self.traces.sorties += (sortie,)

    def _fought(self, turn: int, labels: Sequence[str], volleys: Sequence[Volley]) -> None:
        ships = self.inference.likely_in(labels)
        self.traces.under_fire(self.battle, self.side, turn, ships, volleys)
        for label in labels:
            self.traces.speed.pop(label, None)

    def _raided(self, raid: e.Raid) -> None:
        if raid.target in self.battle.bases:
            self.traces.hit_base(self.battle, raid.target, raid.hits)
        elif raid.ships:
            self._fought(raid.turn, [raid.target], raid.volleys)
        fighters = [v for v in raid.volleys if v.side is self.side and v.weapon == "gun"]
        self.traces.engaged[raid.hex] = self.traces.engaged.get(raid.hex, 0) + len(fighters)
        self._air_losses(raid, [raid.hex])

    def _air_losses(self, raid: e.Raid, places: list[Hex]) -> None:
        battle = self.battle
        lost = raid.attackers_lost if raid.side is self.side else raid.defenders_lost
        if not lost:
            return
        labels = [label for place in places for label in self.enemy.labels_in(place)]
        homes = [base.id for base in battle.bases.values() if base.hex in places]
        homes += self.inference.likely_in(labels)
        for volley in raid.volleys:
            if volley.side is not self.side and volley.at in battle.rules.aircraft:
                steps = min(lost, volley.hits)
                lost -= steps
                self.traces.air_losses += (AirLoss(volley.at, steps, tuple(homes)),) * bool(steps)
