"""The tally: what a side's log says that the enemy has suffered and spent."""

from collections import Counter

from msgspec import Struct

from kubosen.fog.plot import Plot
from kubosen.model import events as e
from kubosen.model.hexes import Hex
from kubosen.model.terms import ENEMY, Weapon
from kubosen.rules.damage import damage_of


class Blow(Struct):
    """A volley's hits on one of `ships`: the report gave her type alone."""

    turn: int
    ships: list[str]
    weapon: Weapon
    hits: int


class Tally:
    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self.blows: list[Blow] = []
        self.shot_down: list[tuple[tuple[str, ...], int]] = []  # aircraft types, and steps
        self.sorties: list[tuple[int, list[str]]] = []  # a turn, and the homes it may have left
        self.cap_engaged = 0  # units, in this turn
        self.runways: Counter[str] = Counter()  # damage
        self.torpedoes_fired: set[str] = set()
        self.bombarded: set[str] = set()

    def note(self, event: e.Event) -> None:
        plot = self._plot
        battle, his = plot.battle, event.side is plot.enemy
        match event:
            case e.TurnBegan():
                self.cap_engaged = 0
                self.runways -= Counter(dict.fromkeys(self.runways, battle.rules.bases.repair))
            case e.Raid() if his:
                self.shot_down.append((event.attackers, event.attackers_lost))
            case e.Raid():
                self.shot_down.append((event.defenders, event.defenders_lost))
                fighters = [v for v in event.volleys if v.side is plot.enemy and v.weapon == "gun"]
                self.cap_engaged += len(fighters)
                track = plot.tracks.get(event.target)
                self._fired_on(event, event.volleys, plot.ships_in([track] if track else []))
            case e.SurfaceBattle():
                ships = self._ships_at(event.hex)
                self._fired_on(event, event.volleys, ships)
                torpedoes = [v for v in event.volleys if v.weapon == "torpedo"]
                self._spend(self.torpedoes_fired, torpedoes, ships)
            case e.Bombardment() if his:
                self._spend(self.bombarded, list(event.volleys), self._ships_at(event.hex))
            case e.Bombardment():
                self._fired_on(event, event.volleys, [])
            case e.StrikeSeen() | e.LongRangeWarning() if his:
                homes = [s for s in self._ships_at(event.origin) if battle.ships[s].capacity]
                homes += [b.id for b in battle.airfields[plot.enemy] if b.hex == event.origin]
                self.sorties.append((event.turn, homes))
            case e.Sunk() if his:
                self._sank(event.ship, event.scuttled)

    def _ships_at(self, place: Hex) -> list[str]:
        return self._plot.ships_in(self._plot.at(place))

    def _of_type(self, type_: str, ships: list[str]) -> list[str]:
        """Those among `ships`, or if he has moved them about, any that are afloat."""
        cards, fleets = self._plot.battle.ships, self._plot.fleets.values()
        found = [name for name in ships if cards[name].type == type_]
        return found or [name for fleet in fleets for name in fleet if cards[name].type == type_]

    def _fired_on(self, event: e.Event, volleys: tuple[e.Volley, ...], ships: list[str]) -> None:
        bases, enemy = self._plot.battle.bases, self._plot.enemy
        for v in volleys:
            if v.side is enemy or not v.hits or v.weapon in ("gun", "flak"):
                continue
            if v.at in bases:
                self.runways[v.at] = min(self.runways[v.at] + v.hits, bases[v.at].entry.most_damage)
            else:
                self.blows.append(Blow(event.turn, self._of_type(v.at, ships), v.weapon, v.hits))

    def _spend(self, spent: set[str], volleys: list[e.Volley], ships: list[str]) -> None:
        for v in volleys:
            if v.side is self._plot.enemy:
                spent.update([s for s in self._of_type(v.by, ships) if s not in spent][:1])

    def _sank(self, name: str, scuttled: bool) -> None:
        """She takes with her the latest blows that may have been hers, enough to explain it."""
        battle = self._plot.battle
        left = battle.ships[name].kind.hull
        if scuttled:
            left = left * battle.rules.damage.crippled // 100
        for blow in reversed(self.blows):
            if name in blow.ships:
                blow.ships.remove(name)
                if left > 0:
                    left -= blow.hits * damage_of(
                        battle.rules, blow.weapon, ENEMY[self._plot.enemy]
                    )
                    blow.hits = 0
        self.blows = [blow for blow in self.blows if blow.hits and blow.ships]
