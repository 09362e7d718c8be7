"""One event of the worked turn, as a sentence or two."""

from kubosen.afteraction.narrative import bearing
from kubosen.afteraction.phases import Phase
from kubosen.afteraction.words import Words
from kubosen.kit.fights import reading
from kubosen.kit.order import signed
from kubosen.kit.phrases import Phrases
from kubosen.kit.reckoning import Reckoning, of_approach
from kubosen.kit.waters import Waters
from kubosen.model import events as e
from kubosen.model.hexes import DIRECTIONS, hex_at, hex_number
from kubosen.model.rolls import Roll
from kubosen.model.state import Weather
from kubosen.model.terms import DIE_FACES, Side
from kubosen.words.messages import say

_ANYWHERE = hex_at(1, 1)


class Sentences(Phrases):
    def __init__(self, words: Words, waters: Waters, phase: Phase) -> None:
        super().__init__(words, phase)
        self._waters = waters
        self._watchers: set[tuple[Side | None, str]] = set()

    def _sentence(self, it: e.Event) -> str:
        language, side = self._words.language, self._side(it.side)
        match it:
            case e.Forecast():
                return self._forecast(it.weather)
            case e.Arrived():
                placed = (
                    self._say("noted", thing=m.label, note=hex_number(m.hex)) for m in it.markers
                )
                return self._say("arrived", side=side, markers=self._words.listed(placed))
            case e.FlewIn():
                return self._say("flew_in", units=self._units(it.units))
            case e.Initiative():
                return self._say("first", side=side, roll=it.roll)
            case e.ChitDrawn():
                drawn = self._say("chit", side=side, chit=say(f"page.step.{it.chit}", language))
                patrols = self._patrols(it.side) if it.side and it.chit == "fleet" else ""
                return self._words.sentences((drawn, patrols))
            case e.CapLaunched() | e.Serviced():
                key = "cap" if isinstance(it, e.CapLaunched) else "serviced"
                return self._say(key, side=side, units=self._units(it.units))
            case e.Rearmed():
                key = f"log.rearmed.{'land' if it.for_land else 'ships'}"
                told = say(key, language, home=self._piece(it.home))
                return self._words.sentences(
                    (told, self._say("rearmed", units=self._units(it.units)))
                )
            case e.Scouted():
                return self._say("scouted", side=side, units=self._units(it.units))
            case e.Searched():
                key = "also_watched" if (it.side, it.by) in self._watchers else "search_submarine"
                self._watchers.add((it.side, it.by))
                return self._say(key, label=it.label, roll=self._roll(it))
            case e.Contacted(seen=(), blanks=0):
                return self._say("met", side=side, label=it.label, column=it.column)
            case e.Contacted() if len(it.seen) + it.blanks < self._most_ships():
                shown = {"types": self._tally(it.seen) or "–", "blanks": it.blanks}
                return self._say("contacted", side=side, label=it.label, column=it.column, **shown)
            case e.Contacted():
                return self._say("revealed", side=side, label=it.label, types=self._tally(it.seen))
            case e.Reported():
                report = say(f"page.reported.{it.said}", language)
                return self._say("reported", label=it.label, report=report, rule=it.rule)
            case e.DummyRemoved() | e.Blundered() | e.FleetLost():
                return self._say(str(it.__struct_config__.tag), side=side, label=it.label)
            case e.Encounter() | e.NightApproach():
                return self._say(str(it.__struct_config__.tag), label=it.label, roll=self._roll(it))
            case e.DummyReturned():
                return self._say("dummy_returned", side=side, hex=hex_number(it.hex))
            case e.Approach() | e.Interception():
                return self._scramble(it)
            case e.StrikeFailed():
                return self._say(f"no_attack.{it.cause}", side=side, target=self._piece(it.target))
        return self._outcome(it, side)

    def _outcome(self, it: e.Event, side: str) -> str:
        language = self._words.language
        match it:
            case e.Raid():
                return self._words.sentences((self._raid(it), self._toll(it)))
            case e.SurfaceBattle():
                return self._say("surface", hex=hex_number(it.hex))
            case e.Bombardment():
                return self._say("bombardment", side=side, base=self._piece(it.base), hits=it.hits)
            case e.Surfaced():
                return self._say("surfaced", side=side, hex=hex_number(it.hex))
            case e.SubmarineAttack():
                return self._submarine(it)
            case e.Checked():
                return self._check(it)
            case e.Damaged():
                ship = self._piece(it.ship)
                return self._say("damaged", ship=ship, damage=it.damage, speed=it.speed)
            case e.Sunk():
                return self._say("sunk", ship=self._piece(it.ship), hex=hex_number(it.hex))
            case e.AirLost():
                return self._say("air_lost", unit=self._piece(it.unit), count=it.steps)
            case e.Diverted():
                return self._say("diverted", unit=self._piece(it.unit), home=self._piece(it.home))
            case e.Runway():
                key = f"log.runway.{'closed' if it.closed else 'open'}"
                return say(key, language, base=self._piece(it.base))
            case e.Taken():
                return self._say("taken", side=side, base=self._piece(it.base))
            case e.Landed():
                return self._say("landed", side=side, count=it.loads)
            case e.OnStation():
                return self._say("station", side=side, hex=hex_number(it.hex), points=it.points)
        return ""

    def _patrols(self, side: Side) -> str:
        """Their orders make no event."""
        was = {p.id: p for p in self._phase.before.forces[side].submarines}
        now = [p for p in self._phase.after.forces[side].submarines if p != was[p.id]]
        moves = self._list(f"{hex_number(was[p.id].hex)}→{self._patrol(p)}" for p in now)
        return self._say("patrols", side=self._side(side), moves=moves) if now else ""

    def _scramble(self, it: e.Approach | e.Interception) -> str:
        """8.1, by the dice or by a table."""
        key, finding = str(it.__struct_config__.tag), isinstance(it, e.Approach)
        told = [self._say(key, side=self._side(it.side), target=self._piece(it.target))]
        alike: dict[tuple[int, str], list[Roll]] = {}
        for roll in (roll for roll in it.rolls if roll.need):
            why = ""
            if isinstance(it, e.Approach):
                why = self._sum(of_approach(self._words.battle, self._phase, it, roll.piece))
            alike.setdefault((roll.need, why), []).append(roll)
        for (need, why), rolls in alike.items():
            dice, count = self._list(str(roll.roll) for roll in rolls), len(rolls)
            each = DIE_FACES - need if finding else need
            said = {"count": count, "need": need, "dice": dice, "strength": count * each}
            told += [self._say("unit_dice" if rolls[0].roll else f"{key}_strength", **said), why]
        units = self._units(roll.piece for roll in it.rolls if roll.made != finding)
        outcome = self._say(f"some.{key}" if units else f"none.{key}", units=units)
        return self._words.sentences((*told, reading(self._words, it.rolls[0].lookups), outcome))

    def _sum(self, number: Reckoning) -> str:
        """Only where it is not the table's own."""
        changes = (self._say(f"change.{key}", by=signed(by)) for key, by in number.changes)
        text = self._say("sum", table=number.table, changes=self._words.listed(changes))
        return text * bool(number.changes)

    def _forecast(self, weather: Weather) -> str:
        """The umpire's map may be larger than the printed one."""
        language, printed = self._words.language, set(self._waters.hexes())
        clouds = [cloud for cloud in weather.clouds if cloud.hex in printed]
        fronts = [
            say("log.cloud.front", language, hex=hex_number(c.hex)) for c in clouds if c.front
        ]
        squalls = [hex_number(cloud.hex) for cloud in clouds if not cloud.front]
        if len(squalls) > 1:
            fronts.append(self._say("squalls", hexes=self._words.listed(squalls)))
        elif squalls:
            fronts.append(say("log.cloud.squall", language, hex=squalls[0]))
        way = self._words(f"compass.{bearing(_ANYWHERE, _ANYWHERE + DIRECTIONS[weather.wind])}")
        told = say("log.forecast", language, way=way, clouds=self._list(fronts) or "–")
        beyond = len(weather.clouds) - len(clouds)
        return self._words.sentences((told, self._say("beyond", count=beyond) * bool(beyond)))

    def _check(self, it: e.Checked) -> str:
        piece = self._piece(it.piece)
        if it.roll:
            key = f"log.checked.{it.purpose}_{'made' if it.made else 'failed'}"
            text = say(key, self._words.language, piece=piece, side=self._side(it.side))
            return self._say("checked", text=text.rstrip(".。"), roll=it.roll, need=it.need)
        if not it.lookups:
            return ""
        hits = sum(lookup.strength for lookup in it.lookups) // it.need
        text = self._say(f"effect.{it.purpose}", piece=piece, hits=hits, need=it.need)
        return self._words.sentences((text, reading(self._words, it.lookups)))

    def _submarine(self, it: e.SubmarineAttack) -> str:
        told = [self._say("submarine", label=it.target)]
        if it.screen_need:
            told.append(self._say("screen", roll=it.screen_roll, need=it.screen_need))
        for v in it.volleys:
            said = {"dice": self._list(map(str, v.rolls[0])), "type": self._type(v.at)}
            told.append(self._say("torpedoes", need=v.need[0], hits=v.hits, **said))
        return self._words.sentences([*told, self._say("submarine_sunk") * it.sunk])

    def _raid(self, it: e.Raid) -> str:
        return self._say("raid", side=self._side(it.side), target=self._piece(it.target))

    def _toll(self, it: e.Raid) -> str:
        lost = {"attackers": it.attackers_lost, "defenders": it.defenders_lost}
        return self._say("toll", hits=it.hits, **lost)

    def _most_ships(self) -> int:
        return self._words.battle.rules.pieces.fleet_ships
