"""One phase of the worked turn, told as two players would play it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Final

from kubosen.afteraction.narrative import bearing
from kubosen.afteraction.phases import Phase
from kubosen.afteraction.words import Words
from kubosen.kit.fights import Fight, aftermath, fire_table, reading, rounds_of
from kubosen.model import events as e
from kubosen.model.hexes import DIRECTIONS, distance, hex_at, hex_number
from kubosen.model.rolls import Roll
from kubosen.model.terms import DIE_FACES, SIDES, Side
from kubosen.words.messages import say, short_type

Line = dict[str, Any]
_ANYWHERE = hex_at(1, 1)

_FINDINGS: Final = (
    ("also_found", e.Contacted),
    ("also_reported", e.Reported),
    ("also_dummies", e.DummyRemoved),
)


class Teller:
    """The fights in `shown` are told with every die, and any other by its outcome."""

    def __init__(self, words: Words, phase: Phase, shown: list[Fight]) -> None:
        self._words, self._phase, self._shown = words, phase, shown
        self._contacts: set[tuple[object, ...]] = set()

    def lines(self, events: list[e.Event]) -> list[Line]:
        for n, it in enumerate(events):
            if isinstance(it, Fight):
                after, shown = aftermath(events[n + 1 :]), it in self._shown
                told = self._paragraphs([x for x in events[:n] if shown or not _leads_up(x, it)])
                fight = self._in_full(it, after) if shown else self._in_brief(it, after)
                return [*told, *fight, *self.lines(events[n + 1 + len(after) :])]
        return [*self._paragraphs(events)]

    def story(self, fight: Fight) -> list[Line]:
        """One fight, with what led up to it."""
        events = self._phase.events
        n = events.index(fight)
        last = max((m for m in range(n) if isinstance(events[m], Fight)), default=-1)
        caught = [it for it in events[:n] if isinstance(it, e.Blundered | e.NightApproach)]
        before: list[e.Event] = [it for it in caught if it.hex == fight.hex]
        before += [it for it in events[last + 1 : n] if _leads_up(it, fight)]
        return self.lines([*before, fight, *aftermath(events[n + 1 :])])

    def _in_full(self, fight: Fight, after: list[e.Event]) -> Iterator[Line]:
        """One round of a battle shows how the rest go."""
        yield {"rule": fight.rule, "text": self._opening(fight)}
        for fire, events in rounds_of(fight, after):
            volleys = [volley for volley, _ in fire]
            number = volleys[0].round
            if isinstance(fight, e.SurfaceBattle):
                hits = {s.value: sum(v.hits for v in volleys if v.side is s) for s in SIDES}
                key = ("surprise_round", "first_round", "later_round")[min(number, 2)]
                yield {"rule": "10.2", "text": self._say(key, round=number, **hits)}
            if number < 2:
                yield {
                    "fire": fire_table(self._words, fire, self._words.battle.is_night(fight.turn))
                }
            else:
                events = [it for it in events if not _is_damage_roll(it)]
            if isinstance(fight, e.Raid):
                yield {"rule": fight.rule, "text": self._toll(fight)}
            yield from self._paragraphs(events)

    def _in_brief(self, fight: Fight, after: list[e.Event]) -> Iterator[Line]:
        if not fight.volleys:
            return  # it found a dummy
        latest = {it.ship: it for it in after if isinstance(it, e.Damaged | e.Sunk)}
        told: list[e.Event] = [
            *latest.values(),
            *(it for it in after if isinstance(it, e.Runway | e.Moved)),
        ]
        text = self._words.sentences((self._sentence(fight), *self._sentences(told)))
        yield {"rule": fight.rule, "text": text}

    def _opening(self, fight: Fight) -> str:
        if not isinstance(fight, e.Raid):
            note = self._say("battle_numbers") * isinstance(fight, e.SurfaceBattle)
            return self._words.sentences((self._sentence(fight), note))
        bonus = f"{fight.sky_bonus:+}".replace("-", "−")
        sky = self._say("sky", roll=fight.sky, bonus=bonus) * bool(fight.sky)
        rolled = any(
            isinstance(it, e.Approach) and _leads_up(it, fight) for it in self._phase.events
        )
        unrolled = "" if rolled else self._say("no_approach")
        return self._words.sentences((self._raid(fight), unrolled, sky, self._say("raid_numbers")))

    def _raid(self, it: e.Raid) -> str:
        return self._say("raid", side=self._side(it.side), target=self._piece(it.target))

    def _toll(self, it: e.Raid) -> str:
        lost = {"attackers": it.attackers_lost, "defenders": it.defenders_lost}
        return self._say("toll", hits=it.hits, **lost)

    def _paragraphs(self, events: list[e.Event]) -> Iterator[Line]:
        """A run of events under one rule makes one."""
        for (rule, _), run in groupby(events, _topic):
            if text := self._words.sentences(self._sentences([*run])):
                yield {"rule": rule, "text": text}

    def _say(self, key: str, /, **details: object) -> str:
        return say(f"kit.example.{key}", self._words.language, **details)

    def _side(self, side: Side | None) -> str:
        return say(f"page.side.{side}", self._words.language) if side else ""

    def _type(self, code: str) -> str:
        return short_type(code, self._words.language)

    def _piece(self, name: str, side: Side | None = None) -> str:
        """A unit, ship or base, or else a marker of this side by its id or label."""
        battle = self._words.battle
        if unit := battle.units.get(name):
            number = name.rpartition(".")[2]
            return f"{self._words.piece(unit.home)} {self._type(unit.type)}\xa0#{number}"
        if name in battle.ships or name in battle.bases:
            return self._words.piece(name)
        if route := battle.routes.get(name):
            return hex_number(route.hex)
        states = (self._phase.before, self._phase.after) if side else ()
        found = [state.forces[side].markers.get(name) for state in states if side]
        return self._say("marker", label=next((m.label for m in found if m), name))

    def _list(self, items: Iterable[str]) -> str:
        return self._words("comma").join(items)

    def _tally(self, types: Iterable[str]) -> str:
        return self._list(f"{self._type(code)}×{n}" for code, n in Counter(types).items())

    def _roll(self, roll: Roll | e.Searched | e.Encounter | e.NightApproach) -> str:
        outcome = self._say("made" if roll.made else "missed")
        return (
            self._say("on", outcome=outcome, roll=roll.roll, need=roll.need)
            if roll.roll
            else outcome
        )

    def _units(self, names: Iterable[str]) -> str:
        homes: dict[str, list[str]] = {}
        for unit in map(self._words.battle.units.__getitem__, names):
            homes.setdefault(unit.home, []).append(unit.type)
        return self._list(
            self._say("units", home=self._words.piece(home), types=self._tally(types))
            for home, types in homes.items()
        )

    def _sentences(self, events: list[e.Event]) -> list[str]:
        """Moves, searches and the like are many, so each kind shares a sentence."""
        if any(map(_is_search, events)):
            return self._searches(events)
        side = self._side(events[0].side) if events else ""
        told = [self._sentence(it) for it in events if self._is_news(it)]
        if moves := [it for it in events if isinstance(it, e.Moved)]:
            each = (f"{it.label}\xa0{hex_number(it.origin)}→{hex_number(it.hex)}" for it in moves)
            told.append(self._say("moved", side=self._side(moves[0].side), moves=self._list(each)))
        if mixed := [hex_number(it.hex) for it in events if isinstance(it, e.Regrouped)]:
            told.append(self._say("regrouped", side=side, hexes=self._words.listed(mixed)))
        return told

    def _is_news(self, it: e.Event) -> bool:
        """A fleet that is shown again in a phase is told of once."""
        if not isinstance(it, e.Contacted):
            return True
        known = (shown := (it.side, it.label, it.seen)) in self._contacts
        self._contacts.add(shown)
        return not known

    def _searches(self, events: list[e.Event]) -> list[str]:
        """One that finds a fleet is told in full, and the rest by what came of them."""
        searches = [it for it in events if isinstance(it, e.Searched)]
        first = max(searches, key=lambda it: (it.composition > 0, it.made))
        told = [self._sentence(it) for it in events if getattr(it, "label", "") == first.label]
        for key, kind in _FINDINGS:
            labels = [it.label for it in events if isinstance(it, kind) and it.label != first.label]
            told += [self._say(key, labels=self._words.listed(labels))] if labels else []
        if missed := [it.label for it in searches if not it.made and it is not first]:
            told.append(self._say("not_found", labels=self._words.listed(missed)))
        return told

    def _search(self, it: e.Searched) -> str:
        assert it.side
        markers = self._phase.before.forces[it.side].markers
        origin = (markers.get(it.by) or self._words.battle.bases.get(it.by) or it).hex
        said = {"by": self._piece(it.by, it.side), "label": it.label, "roll": self._roll(it)}
        text = self._say(f"search_{it.method}", range=distance(origin, it.hex), **said)
        die = self._say("composition", roll=it.composition) if it.composition else ""
        return self._words.sentences((text, die))

    def _scramble(self, it: e.Approach | e.Interception) -> str:
        """8.1, by the dice or by a table."""
        key, finding = str(it.__struct_config__.tag), isinstance(it, e.Approach)
        told = [self._say(key, side=self._side(it.side), target=self._piece(it.target))]
        lookups = it.rolls[0].lookups
        for need, count in Counter(roll.need for roll in it.rolls if roll.need).items():
            dice = self._list(str(roll.roll) for roll in it.rolls if roll.need == need)
            each = DIE_FACES - need if finding else need
            said = {"count": count, "need": need, "dice": dice, "strength": count * each}
            told.append(self._say("unit_dice" if it.rolls[0].roll else f"{key}_strength", **said))
        units = self._units(roll.piece for roll in it.rolls if roll.made != finding)
        outcome = self._say(f"some.{key}" if units else f"none.{key}", units=units)
        return self._words.sentences((*told, reading(self._words, lookups), outcome))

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

    def _sentence(self, it: e.Event) -> str:
        language, side = self._words.language, self._side(it.side)
        match it:
            case e.Forecast():
                clouds = self._list(
                    say(
                        f"log.cloud.{'front' if c.front else 'squall'}",
                        language,
                        hex=hex_number(c.hex),
                    )
                    for c in it.weather.clouds
                )
                lee = _ANYWHERE + DIRECTIONS[it.weather.wind]
                way = self._words(f"compass.{bearing(_ANYWHERE, lee)}")
                return say("log.forecast", language, way=way, clouds=clouds)
            case e.Initiative():
                return self._say("first", side=side, roll=it.roll)
            case e.ChitDrawn():
                return self._say("chit", side=side, chit=say(f"page.step.{it.chit}", language))
            case e.CapLaunched() | e.Serviced():
                key = "cap" if isinstance(it, e.CapLaunched) else "serviced"
                return self._say(key, side=side, units=self._units(it.units))
            case e.Rearmed():
                key = f"log.rearmed.{'land' if it.for_land else 'ships'}"
                return say(key, language, home=self._piece(it.home))
            case e.Scouted():
                return self._say("scouted", side=side, units=self._units(it.units))
            case e.Searched():
                return self._search(it)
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
            case (
                e.ContactLost()
                | e.ReportLapsed()
                | e.DummyRemoved()
                | e.Blundered()
                | e.FleetLost()
            ):
                return self._say(str(it.__struct_config__.tag), side=side, label=it.label)
            case e.Encounter() | e.NightApproach():
                return self._say(str(it.__struct_config__.tag), label=it.label, roll=self._roll(it))
            case e.DummyReturned():
                return self._say("dummy_returned", side=side, hex=hex_number(it.hex))
            case e.StrikeSent():
                return self._say(
                    "strike",
                    units=self._units(it.units),
                    target=self._piece(it.target),
                    priority=say(f"page.priority.{it.priority}", language),
                )
            case e.Approach() | e.Interception():
                return self._scramble(it)
            case e.StrikeFailed():
                return self._say(f"no_attack.{it.cause}", side=side, target=self._piece(it.target))
        return self._outcome(it, side)

    def _submarine(self, it: e.SubmarineAttack) -> str:
        told = [self._say("submarine", label=it.target)]
        if it.screen_need:
            told.append(self._say("screen", roll=it.screen_roll, need=it.screen_need))
        for v in it.volleys:
            said = {"dice": self._list(map(str, v.rolls[0])), "type": self._type(v.at)}
            told.append(self._say("torpedoes", need=v.need[0], hits=v.hits, **said))
        return self._words.sentences([*told, self._say("submarine_sunk") * it.sunk])

    def _most_ships(self) -> int:
        return self._words.battle.rules.pieces.fleet_ships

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
            case e.Landed():
                return self._say("landed", side=side, count=it.loads)
            case e.OnStation():
                return self._say("station", side=side, hex=hex_number(it.hex), points=it.points)
        return ""


def _leads_up(event: e.Event, fight: Fight) -> bool:
    if isinstance(event, e.Approach | e.Interception) and isinstance(fight, e.Raid):
        return (event.target, event.hex) == (fight.target, fight.hex)
    shown = isinstance(event, e.Contacted) and event.hex == fight.hex
    return shown and event.rule in ("8.5", "10.5")


def _is_search(event: e.Event) -> bool:
    return isinstance(event, e.Searched) and event.method != "submarine"


def _is_damage_roll(event: e.Event) -> bool:
    return isinstance(event, e.Checked) and event.purpose != "break_off"


def _topic(event: e.Event) -> tuple[str, object]:
    """Its rule, and what else sets its paragraph apart."""
    poor = isinstance(event, e.Checked) and event.purpose == "report"
    if _is_search(event) or isinstance(event, e.Reported) or poor or event.rule == "5.4":
        return "5.4", None
    if isinstance(event, e.Initiative | e.ChitDrawn):
        return "2.2", event.side
    if event.rule in ("9.1", "9.3"):
        return "9.1", event.side
    return event.rule, event.side
