"""15.1 and 15.3: who sails, and the ordinary scenario that this makes."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec.structs import replace

from kubosen.campaign.pause import after_pause
from kubosen.campaign.progress import FULL, Condition, Progress, WarPlan
from kubosen.model.battle import Battle, ShipCard, piece_id
from kubosen.model.campaign import Campaign
from kubosen.model.scenario import (
    BaseEntry,
    FleetEntry,
    Losses,
    Objective,
    Piece,
    ShipEntry,
    SideEntry,
    pieces_in,
)
from kubosen.model.state import Ship
from kubosen.model.terms import ENEMY, SIDES, Side
from kubosen.rules.damage import wounded
from kubosen.rules.pieces import half_wrecked

# `held` could have been sent, and `docked` could not.
Berth = Literal["fit", "sent", "held", "docked", "sunk"]
_Home = TypeVar("_Home", ShipEntry, BaseEntry)
_Holder = TypeVar("_Holder", bound=Piece | SideEntry)


class Muster:
    """The next battle's forces under these plans. A side with no plan does nothing."""

    def __init__(
        self, campaign: Campaign, progress: Progress, plans: Mapping[Side, WarPlan]
    ) -> None:
        self.campaign, self.number = campaign, progress.number
        self.condition = after_pause(campaign, progress, plans)
        # As it would be with no losses.
        self.due = campaign.due(self.number, {side: plan.choices for side, plan in plans.items()})
        self.called = {
            piece_id(name)
            for side, plan in plans.items()
            for choice in campaign.choices(self.number, side, plan.choices)
            for name in choice.ships
        }
        sent = {(side, name) for side, plan in plans.items() for name in plan.sent}
        self.berths: dict[str, Berth] = {
            name: self._berth(card, name in self.called or (card.side, name) in sent)
            for name, card in self.due.ships.items()
        }

    def _berth(self, card: ShipCard, sent: bool) -> Berth:
        damage = self.condition.damage.get(card.id, 0)
        if card.id in self.condition.lost:
            return "sunk"
        if damage <= card.entry.damage:
            return "fit"
        if half_wrecked(self.due.rules, card, self.ship(card)):
            return "docked"
        return "sent" if sent else "held"

    def ship(self, card: ShipCard) -> Ship:
        """As she would begin the battle."""
        damage = max(card.entry.damage, self.condition.damage.get(card.id, 0))
        return wounded(self.due.rules, card, Ship(card.speed), damage)

    def sails(self, ship: str) -> bool:
        return self.berths.get(ship) in ("fit", "sent")

    def at_sea(self, side: Side) -> bool:
        return any(self.sails(name) for name, card in self.due.ships.items() if card.side is side)

    def home(self, entry: _Home) -> _Home:
        """A ship or base with the damage and the aircraft that the campaign has left it."""
        name, kinds = piece_id(entry.name), self.due.rules.aircraft
        groups = [
            replace(
                g, aircraft=g.aircraft * self.condition.strength(name, kinds[g.type].role) // FULL
            )
            for g in entry.air
        ]
        damage = max(entry.damage, self.condition.damage.get(name, 0))
        return replace(
            entry,
            air=tuple([group for group in groups if self.due.steps(group.aircraft)]),
            capacity=max(
                entry.capacity, *(sum(g.aircraft for g in a) for a in (entry.air, groups))
            ),
            damage=min(damage, entry.most_damage) if isinstance(entry, BaseEntry) else damage,
        )

    def battle(self) -> Battle | None:
        """None if a side has no ship to send."""
        if not all(map(self.at_sea, SIDES)):
            return None
        script, written = self.campaign.script, self.due.scenario
        scenario = replace(
            written,
            japan=self._side(Side.JAPAN),
            us=self._side(Side.US),
            summary=script.name,
            summary_ja=script.name_ja,
            what_ifs=(),
            chosen=(),
        )
        return Battle(scenario, self.due.rules, self.due.map)

    def _side(self, side: Side) -> SideEntry:
        entry = _untagged(self.due.scenario.of(side))
        briefing, briefing_ja = self.campaign.briefing(self.number, side)
        return replace(
            entry,
            briefing=briefing,
            briefing_ja=briefing_ja,
            fleets=tuple([fleet for fleet in map(self._fleet, entry.fleets) if fleet.ships]),
            bases=tuple([self.home(b) for b in entry.bases if _stands(self.condition, b.name)]),
            routes=tuple([r for r in entry.routes if _stands(self.condition, r.base)]),
            objectives=tuple([each for each in entry.objectives if self._is_left(side, each)]),
            history=Losses(
                self._present(entry.history.sunk),
                self._present(entry.history.damaged),
                entry.history.aircraft,
            ),
        )

    def _fleet(self, fleet: FleetEntry) -> FleetEntry:
        ships = [self.home(ship) for ship in fleet.ships if self.sails(piece_id(ship.name))]
        return replace(fleet, ships=tuple(ships))

    def _present(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple([name for name in names if self.sails(piece_id(name))])

    def _is_left(self, side: Side, objective: Objective) -> bool:
        """Whether the ship or the base that it is about is in the battle."""
        if objective.kind == "sink":
            return self.sails(piece_id(objective.ship))
        bases = self.due.scenario.of(ENEMY[side]).bases
        taken = [base.hex for base in bases if not _stands(self.condition, base.name)]
        return objective.kind not in ("close", "take") or objective.hex not in taken


def aircraft_of(home: ShipEntry | BaseEntry) -> int:
    return sum(group.aircraft for group in home.air)


def _stands(condition: Condition, base: str) -> bool:
    return piece_id(base) not in condition.lost


def _untagged(holder: _Holder) -> _Holder:
    """With no piece that names a what-if, since those are settled."""
    lists = {
        key: tuple([replace(_untagged(piece), only_if="", unless="") for piece in pieces])
        for key, pieces in pieces_in(holder).items()
    }
    return replace(holder, **lists)
