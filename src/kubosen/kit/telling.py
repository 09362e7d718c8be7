"""One phase of the worked turn, told as two players would play it, with every die."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from kubosen.afteraction.phases import Phase
from kubosen.afteraction.words import Words
from kubosen.model import events as e
from kubosen.model.hexes import hex_number
from kubosen.model.terms import ENEMY, Side
from kubosen.words.messages import say, short_type


class Teller:
    def __init__(self, words: Words, phase: Phase) -> None:
        self._words, self._phase = words, phase

    def lines(self) -> list[dict[str, Any]]:
        """A run of events under one rule makes one paragraph."""
        lines = []
        for rule, run in groupby(self._phase.events, _topic):
            events = [*run]
            if text := self._words.sentences(self._sentences(events)):
                volleys = [self._volley(v) for it in events for v in getattr(it, "volleys", ())]
                lines.append({"rule": rule[0], "text": text, "volleys": volleys})
        return lines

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

    def _roll(self, roll: e.Roll | e.Searched | e.Encounter | e.NightApproach) -> str:
        outcome = self._say("made" if roll.made else "missed")
        return (
            self._say("on", outcome=outcome, roll=roll.roll, need=roll.need)
            if roll.roll
            else outcome
        )

    def _lookups(self, *read: object) -> list[str]:
        """Where combat is by results tables, these stand in place of the dice."""
        return [
            self._say(
                "lookup",
                table=it.table,
                strength=it.strength,
                shift=f"{it.shift:+}",
                roll=it.roll,
                result=it.result,
            )
            for each in read
            for it in getattr(each, "lookups", ())
        ]

    def _sentences(self, events: list[e.Event]) -> list[str]:
        """Moves and failed searches are many, so each kind shares a sentence."""
        moves = [it for it in events if isinstance(it, e.Moved)]
        missed = [it for it in events if isinstance(it, e.Searched) and not it.made]
        told = []
        for it in (event for event in events if event not in missed):
            told += [*self._lookups(it, *getattr(it, "rolls", ())), self._sentence(it)]
        if moves:
            each = (f"{it.label} {hex_number(it.origin)}→{hex_number(it.hex)}" for it in moves)
            side = self._side(moves[0].side)
            told.insert(0, self._say("moved", side=side, moves=self._list(each)))
        if missed:
            rolls = [
                self._say("search_missed", label=m.label, roll=m.roll, need=m.need) for m in missed
            ]
            told.append(self._say("searches_missed", searches=self._list(rolls)))
        return told

    def _sentence(self, it: e.Event) -> str:
        language, side = self._words.language, self._side(it.side)
        match it:
            case e.Initiative():
                return self._say("first", side=side, roll=it.roll)
            case e.ChitDrawn():
                return self._say("chit", side=side, chit=say(f"page.step.{it.chit}", language))
            case e.Regrouped():
                labels = self._list(it.after) or "–"
                return self._say("regrouped", side=side, hex=hex_number(it.hex), labels=labels)
            case e.CapLaunched() | e.Serviced():
                key = "cap" if isinstance(it, e.CapLaunched) else "serviced"
                return self._say(key, side=side, units=self._list(map(self._piece, it.units)))
            case e.Searched():
                by, roll = self._piece(it.by, it.side), self._roll(it)
                text = self._say(f"search_{it.method}", by=by, label=it.label, roll=roll)
                die = self._say("composition", roll=it.composition) if it.composition else ""
                return self._words.sentences((text, die))
            case e.Contacted() if len(it.seen) + it.blanks < self._most_ships():
                shown = {"types": self._tally(it.seen) or "–", "blanks": it.blanks}
                return self._say("contacted", side=side, label=it.label, column=it.column, **shown)
            case e.Contacted():
                return self._say("revealed", side=side, label=it.label, types=self._tally(it.seen))
            case e.ContactLost() | e.DummyRemoved() | e.Blundered() | e.FleetLost():
                return self._say(str(it.__struct_config__.tag), side=side, label=it.label)
            case e.Encounter() | e.NightApproach():
                return self._say(str(it.__struct_config__.tag), label=it.label, roll=self._roll(it))
            case e.DummyReturned():
                return self._say("dummy_returned", side=side, hex=hex_number(it.hex))
            case e.StrikeSent():
                return self._say(
                    "strike",
                    units=self._list(map(self._piece, it.units)),
                    target=self._piece(it.target),
                    priority=say(f"page.priority.{it.priority}", language),
                )
            case e.Approach() | e.Interception():
                rolls = self._words.sentences(
                    self._say("rolled", unit=self._piece(r.piece), roll=self._roll(r))
                    for r in it.rolls
                )
                key = str(it.__struct_config__.tag)
                return self._say(key, side=side, target=self._piece(it.target), rolls=rolls)
            case e.StrikeFailed():
                return self._say("no_attack", side=side, target=self._piece(it.target))
        return self._outcome(it, side)

    def _most_ships(self) -> int:
        return self._words.battle.rules.pieces.fleet_ships

    def _outcome(self, it: e.Event, side: str) -> str:
        language = self._words.language
        match it:
            case e.Raid():
                lost = {"attackers": it.attackers_lost, "defenders": it.defenders_lost}
                text = self._say("raid", side=side, target=self._piece(it.target), **lost)
                return self._words.sentences((text, self._say("sky", roll=it.sky) * bool(it.sky)))
            case e.SurfaceBattle():
                return self._say("surface", hex=hex_number(it.hex))
            case e.Bombardment():
                return self._say("bombardment", side=side, base=self._piece(it.base))
            case e.Checked():
                key = f"log.checked.{it.purpose}_{'made' if it.made else 'failed'}"
                text = say(key, language, piece=self._piece(it.piece), side=side)
                rolled = {"text": text.rstrip(".。"), "roll": it.roll, "need": it.need}
                return self._say("checked", **rolled) if it.roll else text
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

    def _volley(self, volley: e.Volley) -> dict[str, Any]:
        battle = self._words.battle
        at = self._piece(volley.at) if volley.at in battle.bases else self._type(volley.at)
        return {
            "stage": self._say(f"stage.{volley.stage}", round=volley.round),
            "side": volley.side,
            "by": self._type(volley.by) or self._side(volley.side),
            "at": at or self._side(ENEMY[volley.side]),
            "need": volley.need,
            "dice": self._words.sentences(self._lookups(volley))
            or " / ".join(" ".join(map(str, dice)) for dice in volley.rolls if dice),
            "hits": volley.hits,
        }


def _topic(event: e.Event) -> tuple[str, object]:
    """Its rule, and what else sets its paragraph apart."""
    if isinstance(event, e.Searched) or event.rule == "5.4":
        return "5.4", None
    if isinstance(event, e.Initiative | e.ChitDrawn):
        return "2.2", event.side
    if isinstance(event, e.Checked | e.Damaged) and event.rule in ("9.1", "9.3"):
        return "9.1", event.side
    return event.rule, id(event) if hasattr(event, "volleys") else event.side
