"""One phase of the worked turn, told as two players would play it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, Final, TypeGuard

from kubosen.afteraction.phases import Phase
from kubosen.afteraction.words import Words
from kubosen.kit.fights import Fight, aftermath, fire_table, rounds_of
from kubosen.kit.order import signed
from kubosen.kit.reckoning import of_search, standing
from kubosen.kit.sentences import Sentences
from kubosen.kit.waters import Waters
from kubosen.model import events as e
from kubosen.model.hexes import hex_number
from kubosen.model.terms import DIE_FACES, ENEMY, SIDES, Side
from kubosen.rules.position import ask_of_state
from kubosen.words.messages import say

Line = dict[str, Any]
_SHARED: Final = (e.StrikeSent, e.ContactLost, e.ReportLapsed)


class Teller(Sentences):
    """The fights in `shown` are told with every die, and any other by its outcome."""

    def __init__(self, words: Words, waters: Waters, phase: Phase, shown: list[Fight]) -> None:
        super().__init__(words, waters, phase)
        self._shown = shown
        self._rules = ask_of_state(words.battle, phase.after)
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

    def excerpt(self, it: e.Event) -> list[Line]:
        """A poor look, the watch of a patrol that attacked, or a change of arms, by itself."""
        events = self._phase.events
        n = events.index(it)
        if isinstance(it, e.Reported):
            search = next(x for x in reversed(events[:n]) if isinstance(x, e.Searched))
            return [
                {"rule": it.rule, "text": self._look(search, events[events.index(search) : n + 1])}
            ]
        if isinstance(it, e.SubmarineAttack):
            signal = max(m for m in range(n) if isinstance(events[m], e.Surfaced))
            by = getattr(events[signal - 1], "by", "")
            watch = [x for x in events[:signal] if _is_watch(x) and (x.side, x.by) == (it.side, by)]
            return self.lines([*watch, *events[signal : n + 1], *aftermath(events[n + 1 :])])
        return self.lines([it])

    def carried_over(self) -> Iterator[tuple[Side, str]]:
        """What a reader cannot see in the turn's own events: all that lasts from earlier ones."""
        for side, force in self._phase.before.forces.items():
            markers = sorted(force.markers.values(), key=lambda m: m.label)
            found = [m.label for m in markers if 0 < m.contact < self._phase.after.turn]
            reported = [self._as(m.label, m.report.said) for m in markers if m.report]
            patrols = [self._patrol(p) for p in force.submarines]
            for_land = [name for name in force.air if name in force.arms.for_land]
            said = {
                "contacted": self._words.listed(found),
                "reported": self._words.listed(reported),
                "patrols": self._words.listed(patrols),
                "for_land": self._units(for_land),
                "aloft": self._units(name for strike in force.strikes for name in strike.units),
            }
            yield (
                side,
                self._words.sentences(
                    self._say(f"standing.{key}", these=these)
                    for key, these in said.items()
                    if these
                ),
            )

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
        sky = self._say("sky", roll=fight.sky, bonus=signed(fight.sky_bonus)) * bool(fight.sky)
        rolled = any(
            isinstance(it, e.Approach) and _leads_up(it, fight) for it in self._phase.events
        )
        unrolled = "" if rolled else self._say("no_approach")
        notes = (unrolled, sky, self._say("raid_numbers"), self._arms(fight))
        return self._words.sentences((self._raid(fight), *notes))

    def _arms(self, it: e.Raid) -> str:
        """Where they change the raid's numbers."""
        assert it.side
        battle, force = self._words.battle, self._phase.before.forces[it.side]
        sent = [x for x in self._phase.events if isinstance(x, e.StrikeSent) and x.side is it.side]
        units = [name for strike in sent if strike.target == it.target for name in strike.units]
        if for_land := [name for name in units if name in force.arms.for_land]:
            return self._say("for_land", units=self._units(for_land))
        usual, ashore = battle.rules.raid.against_base, it.target in battle.bases
        aloft = [n for n in force.air if battle.units[n].type in it.attackers]
        armed = ashore and any(self._rules.runway_need(force, name) != usual for name in aloft)
        return self._say("by_arms") * armed

    def _paragraphs(self, events: list[e.Event]) -> Iterator[Line]:
        """A run of events under one rule makes one."""
        for (rule, _), run in groupby(events, _topic):
            alike = [*run]
            if any(map(_is_search, alike)):
                texts = self._searches(alike)
            else:
                texts = [self._words.sentences(self._sentences(alike))]
            yield from ({"rule": rule, "text": text} for text in texts if text)

    def _sentences(self, events: list[e.Event]) -> list[str]:
        """Moves, strikes and the like are many, so each kind shares a sentence."""
        side = self._side(events[0].side) if events else ""
        single = [it for it in events if not (isinstance(it, _SHARED) or _is_homing(it))]
        told = [*self._strikes(events), *self._homing(events), *self._lapses(events)]
        told += [self._sentence(it) for it in single if self._is_news(it)]
        if moves := [it for it in events if isinstance(it, e.Moved)]:
            each = (f"{it.label}\xa0{hex_number(it.origin)}→{hex_number(it.hex)}" for it in moves)
            told.append(self._say("moved", side=self._side(moves[0].side), moves=self._list(each)))
        if mixed := [hex_number(it.hex) for it in events if isinstance(it, e.Regrouped)]:
            told.append(self._say("regrouped", side=side, hexes=self._words.listed(mixed)))
        return told

    def _strikes(self, events: list[e.Event]) -> Iterator[str]:
        aims: dict[tuple[str, str], list[str]] = {}
        for it in (it for it in events if isinstance(it, e.StrikeSent)):
            aims.setdefault((it.target, it.priority), []).extend(it.units)
        for (target, priority), units in aims.items():
            first = say(f"page.priority.{priority}", self._words.language)
            said = {"target": self._piece(target), "priority": first, "units": self._units(units)}
            yield self._say(
                "base_strike" if target in self._words.battle.bases else "strike", **said
            )

    def _homing(self, events: list[e.Event]) -> Iterator[str]:
        if rolls := [it for it in events if _is_homing(it)]:
            yield self._say("homing", side=self._side(rolls[0].side))
        for (unit, need), steps in groupby(rolls, lambda it: (it.piece, it.need)):
            dice = self._list(str(it.roll) for it in steps)
            yield self._say("homing_dice", unit=self._piece(unit), need=need, dice=dice)

    def _lapses(self, events: list[e.Event]) -> Iterator[str]:
        side = self._side(events[0].side) if events else ""
        if lost := [it.label for it in events if isinstance(it, e.ContactLost)]:
            yield self._say("contact_lost", side=side, labels=self._words.listed(lost))
        stale = [it.label for it in events if isinstance(it, e.ReportLapsed)]
        if stale and self._phase.after.phase:
            yield self._say("reports_lapse", side=side, labels=self._words.listed(stale))
        elif stale:
            for label in stale:
                yield self._say("ships_changed", side=side, label=label)
                yield self._say("report_lapsed", label=label)

    def _is_news(self, it: e.Event) -> bool:
        """A fleet that is shown again in a phase is told of once."""
        if not isinstance(it, e.Contacted):
            return True
        known = (shown := (it.side, it.label, it.seen)) in self._contacts
        self._contacts.add(shown)
        return not known

    def _searches(self, events: list[e.Event]) -> list[str]:
        """The best contact and the best poor look are told in full, and the rest by their ends."""
        searches = [it for it in events if isinstance(it, e.Searched)]
        poor = {it.piece for it in events if _is_poor_look(it)}
        reports = {it.label: it.said for it in events if isinstance(it, e.Reported)}

        def worth(it: e.Searched) -> tuple[bool, bool, int]:
            changes = of_search(self._words.battle, self._phase, it).changes
            return it.composition > 0 or it.label in reports, it.made, len(changes)

        kinds = ([it for it in searches if (it.label in poor) is kind] for kind in (False, True))
        full = [max(kind, key=worth) for kind in kinds if kind]
        rest = [it for it in searches if it not in full]
        found = {it.label: standing(self._phase, it) for it in rest if it.composition}
        doubted = self._rules.sure_need(DIE_FACES, False) < DIE_FACES
        ends = {
            "also_second": [label for label, was in found.items() if doubted and was],
            "also_sure": [label for label, was in found.items() if doubted and not was],
            "also_found": [label for label in found if not doubted],
            "also_reported": [
                self._as(it.label, reports[it.label]) for it in rest if it.label in reports
            ],
            "also_dummies": [
                it.label for it in rest if it.made and it.label not in (*found, *reports)
            ],
            "not_found": [it.label for it in rest if not it.made],
        }
        brief = [self._say(key, labels=self._words.listed(of)) for key, of in ends.items() if of]
        return [*(self._look(it, events) for it in full), self._words.sentences(brief)]

    def _look(self, it: e.Searched, events: list[e.Event]) -> str:
        """One search, from its number to what the enemy answers."""
        assert it.side
        number = of_search(self._words.battle, self._phase, it)
        said = {"by": self._piece(it.by, it.side), "label": it.label, "roll": self._roll(it)}
        told = [self._say(f"search_{it.method}", range=number.hexes, **said), self._sum(number)]
        spare, owner = self._words.battle.rules.reports.to_spare, self._side(ENEMY[it.side])
        truth = next((x for x in events if _is_poor_look(x) and x.piece == it.label), None)
        if truth:
            rolled = {"roll": truth.roll, "need": truth.need, "spare": spare, "side": owner}
            told.append(self._say("true_look" if truth.made else "guess", **rolled))
        elif it.made and self._rules.sure_need(it.need, False) < it.need:
            was = standing(self._phase, it) or "first"
            told.append(self._say(f"sure.{was}", label=it.label, spare=spare))
        told.append(self._say("composition", roll=it.composition) * bool(it.composition))
        answers = [x for x in events if x is not it and getattr(x, "label", "") == it.label]
        return self._words.sentences([*told, *map(self._sentence, answers)])


def _leads_up(event: e.Event, fight: Fight) -> bool:
    if isinstance(event, e.Approach | e.Interception) and isinstance(fight, e.Raid):
        return (event.target, event.hex) == (fight.target, fight.hex)
    shown = isinstance(event, e.Contacted) and event.hex == fight.hex
    return shown and event.rule in ("8.5", "10.5")


def _is_search(event: e.Event) -> bool:
    return isinstance(event, e.Searched) and event.method != "submarine"


def _is_watch(event: e.Event) -> TypeGuard[e.Searched]:
    return isinstance(event, e.Searched) and event.method == "submarine"


def _is_poor_look(event: e.Event) -> TypeGuard[e.Checked]:
    return isinstance(event, e.Checked) and event.purpose == "report"


def _is_homing(event: e.Event) -> TypeGuard[e.Checked]:
    return isinstance(event, e.Checked) and event.purpose == "astray"


def _is_damage_roll(event: e.Event) -> bool:
    return isinstance(event, e.Checked) and event.purpose != "break_off"


def _topic(event: e.Event) -> tuple[str, object]:
    """Its rule, and what else sets its paragraph apart."""
    looking = _is_search(event) or _is_poor_look(event) or isinstance(event, e.Reported)
    if looking or event.rule == "5.4":
        return "5.4", None
    if event.rule == "14.6":
        return event.rule, None
    if isinstance(event, e.Initiative | e.ChitDrawn):
        return "2.2", event.side
    if event.rule in ("9.1", "9.3"):
        return "9.1", event.side
    return event.rule, event.side
