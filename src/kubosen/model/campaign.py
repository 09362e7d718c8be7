"""A campaign as its file gives it, and joined to its battles."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from kubosen.model.battle import Battle, piece_id
from kubosen.model.ruleset import Count, Percent, Positive, Section
from kubosen.model.scenario import BaseEntry, FleetEntry, Margin, Name, Par, Scenario, ShipEntry
from kubosen.model.terms import JAPAN, SIDES, Side

Men = Annotated[int, Meta(ge=0, le=1_000_000)]
Change = Annotated[int, Meta(ge=-100, le=100)]


class ChoiceEntry(Section, frozen=True, omit_defaults=True):
    """A way to spend effort before a battle. It may do several of these things at once."""

    id: Name
    name: Name
    name_ja: Name = ""
    summary: str = ""
    summary_ja: str = ""
    cost: Positive = 1
    ships: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()  # join as a fleet, in `zone`
    zone: Name = ""
    what_if: Name = ""
    needs: Name = ""  # a ship that must be able to sail, if not the first of `ships`
    men: Men = 0
    repairs: Count = 0  # for every ship of the side
    base: Name = ""  # of either side
    damage: Change = 0  # to that base
    aircraft: Change = 0  # per cent of full strength: at that base, or else in every own group

    @property
    def flagship(self) -> str:
        """The id of the ship without which it cannot be chosen, if any."""
        return piece_id(self.needs or next(iter(self.ships), ""))


class StageSide(Section, frozen=True, omit_defaults=True):
    effort: Count = 0
    choices: Annotated[tuple[ChoiceEntry, ...], Meta(max_length=12)] = ()
    men_per_load: Men = 0
    briefing: str = ""  # in place of the scenario's
    briefing_ja: str = ""


class StageEntry(Section, frozen=True, omit_defaults=True):
    """One battle of a campaign, with the pause before it."""

    scenario: Name
    weight: Annotated[int, Meta(ge=1, le=10)] = 1
    par: Par = 0
    par_under: dict[str, Par] = field(default_factory=dict)  # once read, the one in force is `par`
    japan: StageSide = StageSide()
    us: StageSide = StageSide()

    def of(self, side: Side) -> StageSide:
        return self.japan if side is JAPAN else self.us


class Recovery(Section, frozen=True):
    """How fast a side mends between battles."""

    ship_days: Positive  # for a point of damage
    runway_days: Positive
    refill: Percent  # of an air group's full strength, in a week


class Prize(Section, frozen=True, omit_defaults=True):
    """The airfield that is fought over."""

    base: Name
    points: Count = 0  # to its enemy, for each point of damage that it has at the end
    men_per_hit: Men = 0  # so many of its enemy's men ashore damage it before each battle


class CampaignLevels(Section, frozen=True, omit_defaults=True):
    marginal: Margin
    decisive: Margin
    men_per_point: Men = 0


class Script(Section, frozen=True, omit_defaults=True):
    format: int
    id: Name
    name: Name
    victory: CampaignLevels
    japan: Recovery
    us: Recovery
    battles: Annotated[tuple[StageEntry, ...], Meta(min_length=2, max_length=12)]
    name_ja: Name = ""
    summary: str = ""
    summary_ja: str = ""
    history: str = ""
    history_ja: str = ""
    prize: Prize | None = None

    def of(self, side: Side) -> Recovery:
        return self.japan if side is JAPAN else self.us


Chosen = Mapping[Side, Collection[str]]  # the ids of each side's choices


class Campaign:
    """Built from checked files, and never changed. Its battles are numbered from 0."""

    def __init__(self, script: Script, battles: tuple[Battle, ...]) -> None:
        self.script = script
        self.battles = battles
        # Every ship and base of any battle or what-if, with its side.
        self.pieces: dict[str, tuple[Side, ShipEntry | BaseEntry]] = {
            piece_id(entry.name): (side, entry)
            for battle in battles
            for side, entry in pieces_of(battle.scenario)
        }
        self.prize = piece_id(script.prize.base) if script.prize else ""
        self._due: dict[tuple[int, tuple[tuple[str, ...], ...]], Battle] = {}

    def __reduce__(self) -> tuple[type["Campaign"], tuple[Script, tuple[Battle, ...]]]:
        return Campaign, (self.script, self.battles)

    def days_before(self, number: int) -> int:
        """The whole days between a battle and the end of the one before it."""
        if not number:
            return 0
        last = self.battles[number - 1]
        return (self.battles[number].scenario.start - last.time(last.scenario.turns + 1)).days

    def pars_under(self) -> list[str]:
        """The other rulesets, by id, for which every battle and every handicap has its par."""
        tables = [battle.scenario.victory.par_under for battle in self.battles]
        tables += [stage.par_under for stage in self.script.battles if stage.par or stage.par_under]
        return sorted(set.intersection(*[set(map(piece_id, table)) for table in tables]))

    def briefing(self, number: int, side: Side) -> tuple[str, str]:
        """In English and Japanese: the campaign's own, or else the scenario's."""
        stage = self.script.battles[number].of(side)
        told = stage if stage.briefing else self.battles[number].scenario.of(side)
        return told.briefing, told.briefing_ja

    def choices(self, number: int, side: Side, ids: Collection[str]) -> list[ChoiceEntry]:
        return [each for each in self.script.battles[number].of(side).choices if each.id in ids]

    def reserve(self, number: int, side: Side, name: str) -> ShipEntry | None:
        """A ship as the nearest other battle has her: an earlier one, or else a later."""
        for battle in (*reversed(self.battles[:number]), *self.battles[number + 1 :]):
            card = battle.ships.get(piece_id(name))
            if card and card.side is side:
                air = tuple([replace(group, only_if="", unless="") for group in card.entry.air])
                return replace(card.entry, air=air, only_if="", unless="", damage=0, loads=0)
        return None

    def with_choices(self, number: int, chosen: Chosen) -> Scenario:
        """A battle with all that the choices bring to it, at full strength and at its own par."""
        written = self.battles[number].scenario
        made = {side: self.choices(number, side, chosen.get(side, ())) for side in SIDES}
        what_ifs = [each.what_if for side in SIDES for each in made[side]]
        varied = written.choosing([*written.chosen, *what_ifs])
        sides = {}
        for side in SIDES:
            called = [self._fleet(number, side, each) for each in made[side] if each.ships]
            sides[side.value] = replace(varied.of(side), fleets=(*varied.of(side).fleets, *called))
        return replace(varied, victory=replace(written.victory, par_under={}), **sides)

    def due(self, number: int, chosen: Chosen) -> Battle:
        """The same, with its cards."""
        made = [self.choices(number, side, chosen.get(side, ())) for side in SIDES]
        key = number, tuple([tuple([c.id for c in one if c.ships or c.what_if]) for one in made])
        if key not in self._due:
            written = self.battles[number]
            self._due[key] = Battle(self.with_choices(number, chosen), written.rules, written.map)
        return self._due[key]

    def _fleet(self, number: int, side: Side, choice: ChoiceEntry) -> FleetEntry:
        ships = [ship for name in choice.ships if (ship := self.reserve(number, side, name))]
        kinds = self.battles[number].rules.ships
        roles = [kinds[ship.type].role for ship in ships if ship.type in kinds]
        return FleetEntry(
            choice.name,
            choice.zone,
            tuple(ships),
            choice.name_ja,
            "avoid" if "carrier" in roles else "press",
        )


def pieces_of(scenario: Scenario) -> Iterator[tuple[Side, ShipEntry | BaseEntry]]:
    """Its ships and bases under any what-ifs."""
    for side, entry in zip(SIDES, (scenario.japan, scenario.us), strict=True):
        for fleet in entry.fleets:
            yield from ((side, ship) for ship in fleet.ships)
        yield from ((side, base) for base in entry.bases)
