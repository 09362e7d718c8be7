"""A battle as its file gives it. Hexes are chart numbers, and `_ja` keys hold Japanese text."""

from collections.abc import Collection
from datetime import datetime
from functools import cached_property
from typing import Annotated, Final, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from kubosen.model.ruleset import Count, Hexes, Number, Patrols, Positive, Quality, Section
from kubosen.model.terms import JAPAN, US, Edge, Priority, Side, Stance

Name = Annotated[str, Meta(max_length=500)]
Margin = Annotated[int, Meta(ge=1, le=100_000)]
Par = Annotated[int, Meta(ge=-100_000, le=100_000)]
Dice = Annotated[int, Meta(ge=0, le=100)]
MOST_OF_A_KIND = Meta(max_length=100)
MOST_WHAT_IFS = Meta(max_length=8)
# What a ship may have of her own, in place of her type's.
FIGURES: Final = ("hull", "value", "flak", "launch", "guns", "torpedoes", "bombard", "armour")


class Piece(Section, frozen=True, omit_defaults=True, kw_only=True):
    """A part of a side, which a what-if may bring in or leave out."""

    only_if: Name = ""
    unless: Name = ""

    def is_in(self, chosen: Collection[str]) -> bool:
        return (not self.only_if or self.only_if in chosen) and self.unless not in chosen


class AirGroup(Piece, frozen=True):
    type: str
    aircraft: Positive
    quality: Quality = 0  # added to its type's
    arrives: Positive = 1  # the turn in which it flies in to its base


class ShipEntry(Piece, frozen=True):
    name: Name
    type: str
    knots: Annotated[float, Meta(ge=0, le=1000)]
    name_ja: Name = ""
    air: Annotated[tuple[AirGroup, ...], MOST_OF_A_KIND] = ()
    # Aircraft that a carrier has room for. Without it, those that she starts with.
    capacity: Count = 0
    loads: Count = 0
    radar: bool = False
    damage: Count = 0
    hull: Positive | None = None
    value: Count | None = None
    flak: Count | None = None
    launch: Count | None = None
    guns: Dice | None = None
    torpedoes: Dice | None = None
    bombard: Dice | None = None
    armour: Number | None = None


class FleetEntry(Piece, frozen=True):
    name: Name
    zone: str
    ships: tuple[ShipEntry, ...]
    name_ja: Name = ""
    stance: Stance = "avoid"
    priority: Priority = "warships"
    bombard: bool = False
    reported: bool = False  # it is contacted as it comes on
    arrives: Positive = 1  # the turn in which it comes on, or its zone's if that is later


class Zone(Piece, frozen=True):
    """Where markers come on: the sea within `radius` of `centre`."""

    id: Name
    centre: str
    radius: Hexes
    dummies: Count = 0
    arrives: Positive = 1  # the turn in which its fleets and dummies come on


class BaseEntry(Piece, frozen=True):
    """The `hex` of a base that is `off_map` is where its aircraft come on to the chart."""

    name: Name
    hex: str
    name_ja: Name = ""
    kind: Literal["airfield", "seaplane"] = "airfield"
    flak: Count = 0
    capacity: Count = 0
    launch: Count = 0
    closes_at: Positive = 1
    most_damage: Positive = 1
    air: Annotated[tuple[AirGroup, ...], MOST_OF_A_KIND] = ()
    damage: Count = 0
    off_map: bool = False


class RouteEntry(Piece, frozen=True):
    """A long-range route from the base of this name. An enemy airfield at its end is a target."""

    base: str
    hex: str


class Objective(Piece, frozen=True):
    """A way to score besides sinking ships and destroying aircraft.

    land: `points` for each load put ashore in `hex`.
    stop: `points` for each enemy load that is not ashore at the end.
    close: `points` for each Return that finds the enemy runway in `hex` closed, `most` times.
    station: `points` for each fighting ship within `radius` of `hex` at the end, `most` of them.
        With `every_turn` it scores in each Return instead. With `after_landing` it scores only
        once the side has troops ashore.
    take: `points` for taking the enemy base in `hex`, by putting `loads` ashore there.
    sink: `points` for sinking the enemy `ship`, besides her own.
    """

    kind: Literal["land", "stop", "close", "station", "take", "sink"]
    points: Count
    hex: str = ""
    radius: Hexes = 0
    most: Positive = 1000
    every_turn: bool = False
    after_landing: bool = False
    loads: Positive = 1
    ship: Name = ""


class Losses(Section, frozen=True, omit_defaults=True):
    """What the side lost in history."""

    sunk: tuple[str, ...] = ()
    damaged: tuple[str, ...] = ()
    aircraft: Count = 0


class SideEntry(Section, frozen=True, omit_defaults=True):
    edge: Edge
    spares: Count
    zones: Annotated[tuple[Zone, ...], MOST_OF_A_KIND]
    fleets: tuple[FleetEntry, ...]
    bases: Annotated[tuple[BaseEntry, ...], MOST_OF_A_KIND] = ()
    routes: Annotated[tuple[RouteEntry, ...], MOST_OF_A_KIND] = ()
    objectives: Annotated[tuple[Objective, ...], MOST_OF_A_KIND] = ()
    briefing: str = ""
    briefing_ja: str = ""
    history: Losses = Losses()
    # With the optional rule of submarines. Without a number, the ruleset gives it.
    submarines: Patrols | None = None
    submarine_quality: Quality = 0


class VictoryLevels(Section, frozen=True, omit_defaults=True):
    """Japan's lead less `par` wins from `marginal` points up, and decisively from `decisive`.

    `par_under` has the par for other rulesets, by name. A `Battle` has the one in force as `par`.
    """

    par: Par
    marginal: Margin
    decisive: Margin
    par_under: dict[str, Par] = field(default_factory=dict)


class WhatIf(Section, frozen=True, omit_defaults=True):
    """A choice before the battle. The pieces that it brings in or leaves out name its `id`."""

    id: Name
    name: Name
    name_ja: Name = ""
    summary: str = ""
    summary_ja: str = ""
    par: Par = 0  # added to par when it is chosen


class Scenario(Section, frozen=True, omit_defaults=True, dict=True):
    """`japan` and `us` are as written. `of` gives a side as it is with the `chosen` what-ifs."""

    format: int
    id: Name
    name: Name
    map: str
    start: datetime
    turns: Positive
    victory: VictoryLevels
    japan: SideEntry
    us: SideEntry
    name_ja: Name = ""
    summary: str = ""
    summary_ja: str = ""
    history: str = ""
    history_ja: str = ""
    what_ifs: Annotated[tuple[WhatIf, ...], MOST_WHAT_IFS] = ()
    chosen: Annotated[tuple[Name, ...], MOST_WHAT_IFS] = ()

    def of(self, side: Side) -> SideEntry:
        return self._sides[side]

    @cached_property
    def _sides(self) -> dict[Side, SideEntry]:
        return {JAPAN: _as_chosen(self.japan, self.chosen), US: _as_chosen(self.us, self.chosen)}

    def choosing(self, ids: Collection[str]) -> "Scenario":
        """With just these what-ifs, and par moved to match."""
        moved = sum([w.par * ((w.id in ids) - (w.id in self.chosen)) for w in self.what_ifs])
        return replace(
            self,
            chosen=tuple([w.id for w in self.what_ifs if w.id in ids]),
            victory=replace(self.victory, par=self.victory.par + moved),
        )


_Holder = TypeVar("_Holder", bound=Section)


def pieces_in(holder: Section) -> dict[str, tuple[Piece, ...]]:
    """The lists of pieces in a side or in a piece, by their keys."""
    return {
        key: items
        for key, items in asdict(holder).items()
        if isinstance(items, tuple) and items and isinstance(items[0], Piece)
    }


def _as_chosen(holder: _Holder, chosen: Collection[str]) -> _Holder:
    lists = {
        key: tuple([_as_chosen(piece, chosen) for piece in pieces if piece.is_in(chosen)])
        for key, pieces in pieces_in(holder).items()
    }
    return replace(holder, **lists) if lists else holder
