"""14.5: a poor search brings a report, which may be wrong, in place of a contact."""

from functools import lru_cache

from msgspec.structs import replace

from kubosen.model.battle import Battle
from kubosen.model.events import Reported, ReportLapsed
from kubosen.model.state import Force, Marker, Report
from kubosen.model.terms import FleetKind, Side
from kubosen.rules import contact
from kubosen.rules.dice import chance
from kubosen.rules.pieces import by_label, fleet_kind
from kubosen.rules.questions import Questions
from kubosen.rules.table import Table

RULE = "14.5"


@lru_cache(maxsize=64)
def _mistakes(battle: Battle, side: Side) -> list[tuple[FleetKind, int]]:
    """What a marker of this side may be taken for, each on its number, before mere warships."""
    rules = battle.rules.reports
    has = {fleet_kind(battle, [card.id]) for card in battle.ships.values() if card.side is side}
    rolls: list[tuple[FleetKind, int]] = [
        ("carriers", rules.as_carriers),
        ("transports", rules.as_transports),
    ]
    return [(kind, need) for kind, need in rolls if kind in has]


class Rule(Questions):
    def sure_need(self, need: int, watched: bool) -> int:
        sure = super().sure_need(need, watched)
        return sure if watched else max(0, sure - self.rules.reports.to_spare)

    def report_chance(self, side: Side, said: FleetKind, truth: str) -> float:
        truthful, mistaken, left = chance(self.rules.reports.truthful), {}, 1.0
        for kind, need in _mistakes(self.battle, side):
            mistaken[kind] = left * chance(need)
            left -= mistaken[kind]
        mistaken["warships"] = left
        told = truthful * super().report_chance(side, said, truth)
        return told + (1 - truthful) * mistaken.get(said, 0.0)

    def step_ending(self, table: Table, force: Force) -> None:
        super().step_ending(table, force)
        if table.state.step == "reorganise":
            _shake_off(table, force)

    def glimpsed(self, table: Table, owner: Force, marker: Marker) -> None:
        super().glimpsed(table, owner, marker)
        if not table.check(owner.side, RULE, "report", marker.label, self.rules.reports.truthful):
            said = _mistake(table, owner.side, marker.label)
        elif marker.ships:
            said = fleet_kind(self.battle, marker.ships)
        else:
            contact.remove_dummy(table, owner, marker, "5.4", returns=True)
            return
        owner.markers[marker.id] = replace(marker, report=Report(said, self.turn))
        table.tell(Reported(*table.now(owner.side, RULE), marker.label, marker.hex, said))

    def step_ended(self, table: Table, force: Force) -> None:
        super().step_ended(table, force)
        for owner in table.state.forces.values() if table.state.step == "search" else ():
            for marker in by_label(owner) if owner is not force else ():
                if marker.report and marker.report.turn < self.turn:
                    owner.markers[marker.id] = _lapsed(table, owner, marker)


def _mistake(table: Table, side: Side, label: str) -> FleetKind:
    cup = table.cup(side, "mistake", label)
    return next((k for k, need in _mistakes(table.battle, side) if cup.roll() <= need), "warships")


def _lapsed(table: Table, owner: Force, marker: Marker) -> Marker:
    table.tell(ReportLapsed(*table.now(owner.side, RULE), marker.label, marker.hex))
    return replace(marker, report=None)


def _shake_off(table: Table, force: Force) -> None:
    """A report ends when its fleet's ships change, and its label is then dealt like any other."""
    before = {marker.id: marker for marker in force.before}
    for name, old in sorted(before.items(), key=lambda item: item[1].label):
        new = force.markers.get(name)
        if old.report and not (new and {*new.ships} == {*old.ships} and not new.contact):
            before[name] = _lapsed(table, force, old)
    for name, marker in force.markers.items():
        report = before[name].report if name in before else None
        if marker.report != report:
            force.markers[name] = replace(marker, report=report)
    force.before = tuple(before.values())
