"""What the coach says of the last phase and of the whole battle, and what the pupil has met."""

from collections.abc import Iterator, Sequence
from typing import Final

from kubosen.fog.view import View
from kubosen.model import events
from kubosen.model.events import Event
from kubosen.model.terms import CHITS
from kubosen.tutorial.remarks import Remark, has_carrier, remark

_MOST_REMARKS: Final = 2
# What the tutorial teaches, in its order: the event that shows it, and whether of one's own side.
SKILLS: Final[dict[str, tuple[type[Event], bool | None]]] = {
    "cap": (events.CapLaunched, True),
    "chit": (events.ChitDrawn, True),
    "search": (events.Searched, True),
    "dummy": (events.DummyRemoved, False),
    "strike": (events.StrikeSent, True),
    "encounter": (events.Encounter, None),
    "service": (events.Serviced, True),
    "station": (events.OnStation, True),
    "blunder": (events.Blundered, True),
}


def skills(view: View, log: Sequence[Event]) -> dict[str, bool]:
    return {
        name: any(isinstance(e, kind) and own in (None, e.side is view.side) for e in log)
        for name, (kind, own) in SKILLS.items()
    }


def recap(view: View, log: Sequence[Event]) -> list[Remark]:
    """It speaks only of what happened, in the past tense, so later orders cannot make it false."""
    if view.result:
        last = (view.turn, len(CHITS))
    else:
        last = (view.turn, view.phase - 1) if view.phase > 1 else (view.turn - 1, len(CHITS))
    # Return goes with the phase before it.
    lately = [event for event in log if (event.turn, min(event.phase, len(CHITS))) == last]
    remarks = {each.key: each for event in lately for each in _remarks(view, event)}
    return [*remarks.values(), *_neglect(view, lately)][-_MOST_REMARKS:]


def _neglect(view: View, lately: Sequence[Event]) -> Iterator[Remark]:
    own = [event for event in lately if event.side is view.side]
    could_search = any(isinstance(e, events.ChitDrawn) and e.chit == "search" for e in own)
    searched = any(isinstance(event, events.Searched) for event in own)
    if could_search and not searched and not view.battle.is_night(own[0].turn):
        yield remark("tutorial.recap.no_search")


def debrief(view: View) -> list[Remark]:
    """Where a finished battle's points came from, and where they went begging."""
    ships, (ours, theirs) = view.battle.ships, view.scores()
    told = [
        remark(
            "tutorial.debrief.sunk" if card.id in view.enemy.sunk else "tutorial.debrief.afloat",
            ship=card.id,
            points=card.kind.value,
        )
        for card in ships.values()
        if card.side is not view.side and card.kind.role == "carrier"
    ]
    if ours.objectives:
        told.append(remark("tutorial.debrief.station", points=ours.objectives))
    else:
        told.append(remark("tutorial.debrief.no_station"))
    if theirs.objectives:
        told.append(remark("tutorial.debrief.landed", points=theirs.objectives))
    elif view.battle.scenario.of(view.enemy.side).objectives:
        told.append(remark("tutorial.debrief.no_landing"))
    if lost := theirs.total - theirs.objectives:
        told.append(remark("tutorial.debrief.losses", points=lost))
    return told


def _remarks(view: View, event: Event) -> Iterator[Remark]:
    own = event.side is view.side
    match event:
        case events.DummyRemoved() if not own:
            yield remark("tutorial.recap.dummy", label=event.label)
        case events.Contacted(rule="5.4") if not own and has_carrier(view, event.seen):
            yield remark("tutorial.recap.carrier", label=event.label)
        case events.ContactLost() if not own:
            yield remark("tutorial.recap.lapsed", label=event.label)
        case events.Encounter() if not own:
            name = "caught" if event.made else "escaped"
            facts = {"label": event.label, "roll": event.roll, "need": event.need}
            yield remark(f"tutorial.recap.{name}", **facts)
        case events.Raid() if not own:
            yield remark("tutorial.recap.cap" if event.defenders else "tutorial.recap.no_cap")
        case events.Raid() if event.ships:
            hits = event.hits
            yield remark("tutorial.recap.hits" if hits else "tutorial.recap.misses", hits=hits)
        case events.Sunk() if not own:
            yield remark("tutorial.recap.sunk", ship=event.ship)
        case events.Serviced() if own:
            yield remark("tutorial.recap.serviced")
        case events.OnStation() if own:
            yield remark("tutorial.recap.station", points=event.points)
        case events.Landed() if not own:
            yield remark("tutorial.recap.landed")
        case events.SurfaceBattle():
            if event.surpriser is view.enemy.side:
                yield remark("tutorial.recap.surprised")
