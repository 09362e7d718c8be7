"""The turning points: the blows that counted, and the chances that nobody knew of."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from kubosen.afteraction.engagements import Engagement
from kubosen.afteraction.narrative import carriers_in, is_wrong, tell
from kubosen.afteraction.phases import Phase
from kubosen.afteraction.words import Words
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, distance
from kubosen.model.terms import ENEMY, JAPAN, SIDES, US, Side
from kubosen.rules.position import ask_of_turn

MOST_MOMENTS: Final = 8
# How much a moment weighs is an editor's judgement, on the scale of victory points.
_SIGHTING, _CLOSING, _UNSEEN, _MISTAKE, _LEAST = 9, 7, 8, 7, 1
_PER_AIRCRAFT_WASTED: Final = 0.25
_SINKING: Final = 0.5  # of a ship's worth, at the least
_FADING: Final = 0.6  # for each heavier moment of the same kind


class Moment(NamedTuple):
    phase: Phase
    hex: Hex
    side: Side | None
    kind: str
    weight: float
    title: str
    text: str
    always: bool = False  # a carrier or a base was lost, which is always told


def turning_points(words: Words, phases: list[Phase], fights: list[Engagement]) -> list[Moment]:
    """The weightiest, in the order in which they happened."""
    moments = [
        *_sightings(words, phases),
        *(_fight(words, fight) for fight in fights),
        *_scuttlings(words, phases),
        *_landings(words, phases),
        *_captures(words, phases),
        *_unseen(words, phases),
        *_mistakes(words, phases),
    ]
    told: Counter[tuple[str, Side | None]] = Counter()
    weights = {}
    for index, moment in sorted(enumerate(moments), key=lambda pair: -pair[1].weight):
        weights[index] = moment.weight * _FADING ** told[moment.kind, moment.side]
        told[moment.kind, moment.side] += 1
    always = [index for index in weights if moments[index].always]
    others = [index for index in weights if index not in always and weights[index] >= _LEAST]
    others.sort(key=lambda index: -weights[index])
    chosen = always + others[: max(0, MOST_MOMENTS - len(always))]
    chosen.sort(key=lambda index: (moments[index].phase.number, index))
    return [moments[index] for index in chosen]


def _fight(words: Words, fight: Engagement) -> Moment:
    attack, rules = fight.attack, words.battle.rules
    kind, title, text = tell(words, fight)
    # Finishing a cripple destroys little hull, but it is when she sinks.
    sunk = [words.battle.ships[name].kind for name in fight.sunk]
    weight = max(fight.harm, _SINKING * sum(ship.value for ship in sunk)) + _CLOSING * fight.closed
    if isinstance(attack, e.Raid):
        weight += (attack.attackers_lost + attack.defenders_lost) * rules.victory.air_step / 2
    weight += fight.astray / rules.pieces.step_aircraft * rules.victory.air_step / 2
    if kind in ("dummy", "astray", "wrong_target"):
        weight += fight.aircraft * _PER_AIRCRAFT_WASTED
    lost = any(ship.role == "carrier" for ship in sunk)
    return Moment(fight.phase, attack.hex, attack.side, kind, weight, title, text, lost)


def _carriers_lost(battle: Battle, phase: Phase) -> list[e.Sunk]:
    sunk = [event for event in phase.events if isinstance(event, e.Sunk)]
    return [event for event in sunk if battle.ships[event.ship].kind.role == "carrier"]


def _scuttlings(words: Words, phases: list[Phase]) -> Iterator[Moment]:
    for phase in phases:
        for event in _carriers_lost(words.battle, phase):
            if event.scuttled and event.side:
                details = {"who": words.who(event.side), "ship": words.piece(event.ship)}
                title = words("title.scuttled", **details)
                text = words.sentences([words("story.scuttled", **details)])
                yield Moment(phase, event.hex, event.side, "scuttled", 0, title, text, True)


def _sightings(words: Words, phases: list[Phase]) -> Iterator[Moment]:
    """The first time that each side's search found a carrier, whether it knew it or not."""
    battle, found = words.battle, set[Side]()
    for phase in phases:
        for event in phase.events:
            if not isinstance(event, e.Contacted) or not event.side or event.side in found:
                continue
            fleet = phase.marker(event.side, event.label)
            if not fleet or not (carriers := carriers_in(battle, fleet)):
                continue
            found.add(event.side)
            if event.rule != "5.4":  # found by running into it, which is another story
                continue
            finder = ENEMY[event.side]
            known = any(battle.rules.ships[type_].role == "carrier" for type_ in event.seen)
            details = {"who": words.who(finder), "fleet": words.fleet(event.side, fleet)}
            key = "sighting" if known else "half_sighting"
            story = words(f"story.{key}", ships=words.ships(carriers), **details)
            title, text = words(f"title.{key}", **details), words.sentences([story])
            yield Moment(phase, event.hex, finder, "sighting", _SIGHTING, title, text)


def _mistakes(words: Words, phases: list[Phase]) -> Iterator[Moment]:
    """Wrong reports that made carriers up, or passed over real ones."""
    battle = words.battle
    for phase in phases:
        for event in phase.events:
            if not isinstance(event, e.Reported) or not event.side:
                continue
            marker = phase.marker(event.side, event.label)
            if not marker or not is_wrong(battle, marker, event.said):
                continue
            if (carriers := carriers_in(battle, marker)) or event.said == "carriers":
                finder, fleet = ENEMY[event.side], words.fleet(event.side, marker)
                details = {"who": words.who(finder), "kind": words(f"kind.{event.said}")}
                story = [words("story.mistake", fleet=fleet, **details)]
                if carriers:
                    ships = words.ships(carriers)
                    story.append(words("story.spared", ships=ships, count=len(carriers)))
                title, text = words("title.mistake"), words.sentences(story)
                yield Moment(phase, event.hex, finder, "mistake", _MISTAKE, title, text)


def _landings(words: Words, phases: list[Phase]) -> Iterator[Moment]:
    for side in SIDES:
        landings = [
            (phase, event)
            for phase in phases
            for event in phase.events
            if isinstance(event, e.Landed) and event.side is side
        ]
        if not landings:
            continue
        (phase, event), total = landings[0], phases[-1].after.forces[side].landed
        objectives = words.battle.scenario.of(side).objectives
        weight = total * max((o.points for o in objectives if o.kind == "land"), default=0)
        story = [words("story.landing", who=words.who(side), count=event.loads)]
        if total > event.loads:
            story.append(words("story.landed_in_all", count=total))
        title, text = words("title.landing"), words.sentences(story)
        yield Moment(phase, event.hex, side, "landing", weight, title, text)


def _captures(words: Words, phases: list[Phase]) -> Iterator[Moment]:
    for phase in phases:
        for event in phase.events:
            if isinstance(event, e.Taken) and event.side:
                side, base = ENEMY[event.side], words.piece(event.base)
                count = phase.after.forces[event.side].bases[event.base].invaders
                story = words("story.taken", who=words.who(side), base=base, count=count)
                title, text = words("title.taken", base=base), words.sentences([story])
                yield Moment(phase, event.hex, side, "taken", 0, title, text, True)


def _carrier_found(battle: Battle, phase: Phase) -> bool:
    fleets = [fleet for force in phase.after.forces.values() for fleet in force.fleets()]
    held = any(fleet.contact and carriers_in(battle, fleet) for fleet in fleets)
    return held or bool(_carriers_lost(battle, phase))


def _unseen(words: Words, phases: list[Phase]) -> Iterator[Moment]:
    """The nearest that carriers came by day, within reach, in a turn when none was found."""
    battle = words.battle
    found = {phase.after.turn for phase in phases if _carrier_found(battle, phase)}
    pairs = [
        (distance(ours.hex, theirs.hex), phase.number, ours, theirs)
        for phase in phases
        if not phase.after.night and phase.after.first and phase.after.turn not in found
        for ours in phase.after.forces[JAPAN].markers.values()
        if carriers_in(battle, ours)
        for theirs in phase.after.forces[US].markers.values()
        if carriers_in(battle, theirs)
    ]
    if not pairs:
        return
    hexes, number, ours, theirs = min(pairs, key=lambda pair: pair[:2])
    rules = ask_of_turn(battle, phases[number].after.turn)
    if hexes and rules.in_strike_range(ours.hex, theirs.hex):
        japan, us = (words.ships(carriers_in(battle, fleet)) for fleet in (ours, theirs))
        miles = hexes * battle.rules.pieces.hex_miles
        text = words("story.unseen", japan=japan, us=us, count=hexes, miles=miles)
        yield Moment(phases[number], ours.hex, None, "unseen", _UNSEEN, words("title.unseen"), text)
