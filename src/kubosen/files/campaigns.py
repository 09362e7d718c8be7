"""Reading and checking a campaign, with its battles."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kubosen.files.battles import (
    CAMPAIGN_FILE,
    checked_battle,
    read_battle,
    rules_beside,
    shipped_campaigns,
    shipped_scenarios,
)
from kubosen.files.documents import FORMAT, read_document
from kubosen.files.errors import FileError, Key, Mistakes, brief, raise_any, refusal, suggestion
from kubosen.files.limits import MOST_NAME_LETTERS
from kubosen.files.rulesets import is_campaign
from kubosen.files.scenarios import check_par_names, par_named
from kubosen.files.schema import fit
from kubosen.files.shipped import is_neighbour, path_of
from kubosen.files.text import fold
from kubosen.files.what_ifs import WORD
from kubosen.model.battle import Battle, piece_id
from kubosen.model.campaign import Campaign, ChoiceEntry, Script, pieces_of
from kubosen.model.terms import SIDES, Side


def campaign_path(name: str | Path) -> Path:
    """The file that a shipped name, a path or a design's folder stands for."""
    path = path_of(name, shipped_campaigns(), "unknown_campaign")
    return path / CAMPAIGN_FILE if path.is_dir() else path


def read_campaign(
    name: str | Path, rules: str | Path | None = None, *, advice: bool = False
) -> Campaign:
    """Each battle is under its own rules, unless others are named or lie beside the file."""
    path = campaign_path(name)
    if rules is None:
        rules = rules_beside(path)
    usual = path in shipped_campaigns().values() and rules is None and not advice
    return _shipped_campaign(path) if usual else _campaign(path, rules, advice)


def _campaign(path: Path, rules: str | Path | None = None, advice: bool = False) -> Campaign:
    document, mistakes = read_document(path), Mistakes(path, advice=advice)
    if not is_campaign(document):
        raise refusal(path, "not_a_campaign")
    script = msgspec.convert(fit(document, Script, mistakes), Script)
    _check_heading(script, mistakes)
    battles = _battles(script, path.parent, rules, mistakes)
    if len(battles) == len(script.battles):
        campaign = Campaign(_fitted(script, battles), battles)
        _Checks(campaign, mistakes).check()
    raise_any(mistakes)
    return campaign


_shipped_campaign = cache(_campaign)


def scenario_files(path: Path) -> list[Path]:
    """The files beside it that a campaign names, as far as it can be read."""
    fitted = fit(read_document(path), Script, Mistakes(path))
    names = [stage["scenario"] for stage in fitted["battles"]]
    return [path.parent / name for name in dict.fromkeys(names) if is_neighbour(name)]


def _check_heading(script: Script, mistakes: Mistakes) -> None:
    if not 1 <= script.format <= FORMAT:
        mistakes.add(("format",), "unknown_format", known=FORMAT)
    if not WORD.fullmatch(script.id):
        mistakes.add(("id",), "bad_id")
    _check_name(script.name, (), mistakes)
    if script.victory.marginal > script.victory.decisive:
        mistakes.add(("victory", "decisive"), "levels_order", marginal=script.victory.marginal)


def _check_name(name: str, key: Key, mistakes: Mistakes) -> None:
    if not piece_id(name) or "\n" in name:
        mistakes.add((*key, "name"), "bad_name", most=MOST_NAME_LETTERS)


def _battles(
    script: Script, folder: Path, rules: str | Path | None, mistakes: Mistakes
) -> tuple[Battle, ...]:
    """Those that can be read."""
    battles = []
    for n, stage in enumerate(script.battles):
        name = stage.scenario
        if is_neighbour(name) and not os.path.lexists(folder / name):
            mistakes.add(("battles", n, "scenario"), "no_stage_file", name=brief(name))
        elif fold(name) in shipped_scenarios() or is_neighbour(name):
            source = folder / name if is_neighbour(name) else fold(name)
            try:
                battles.append(read_battle(source, rules, advice=mistakes.advice))
            except FileError as error:
                mistakes.lines += [x for x in str(error).split("\n") if x not in mistakes.lines]
        else:
            hint = suggestion(name, shipped_scenarios())
            mistakes.add(
                ("battles", n, "scenario"), "unknown_stage_battle", name=brief(name), hint=hint
            )
    return tuple(battles)


def _fitted(script: Script, battles: tuple[Battle, ...]) -> Script:
    """With each zone and what-if spelt as its scenario has it, and each par for its rules."""
    stages = []
    for stage, battle in zip(script.battles, battles, strict=True):
        sides, what_ifs = {}, [each.id for each in battle.scenario.what_ifs]
        for side in SIDES:
            choices = [
                replace(
                    c, zone=_as_in(battle.zones[side], c.zone), what_if=_as_in(what_ifs, c.what_if)
                )
                for c in stage.of(side).choices
            ]
            sides[side.value] = replace(stage.of(side), choices=tuple(choices))
        named = par_named(stage.par_under, battle.rules)
        par = stage.par if named is None else stage.par_under[named]
        stages.append(replace(stage, par=par, **sides))
    return replace(script, battles=tuple(stages))


def _as_in(codes: Iterable[str], word: str) -> str:
    return next((code for code in codes if fold(code) == fold(word)), word)


class _Checks:
    """A campaign that passes can be played to its end, whatever is chosen and whatever is lost."""

    def __init__(self, campaign: Campaign, mistakes: Mistakes) -> None:
        self.campaign, self.mistakes = campaign, mistakes

    def check(self) -> None:
        campaign, prize = self.campaign, self.campaign.script.prize
        if prize:
            self._airfield(prize.base, ("prize", "base"), campaign.battles)
        for n, battle in enumerate(campaign.battles):
            key, before = ("battles", n), len(self.mistakes.lines)
            pars = campaign.script.battles[n].par_under
            check_par_names(pars, (*key, "par_under"), battle.rules, self.mistakes)
            if campaign.days_before(n) < 0:
                self.mistakes.add((*key, "scenario"), "stage_order")
            for side, entry in pieces_of(battle.scenario):
                owner, other = campaign.pieces[piece_id(entry.name)]
                if owner is not side or type(other) is not type(entry):
                    self.mistakes.add((*key, "scenario"), "name_reused", name=brief(entry.name))
            for side in SIDES:
                self._side(n, side, (*key, side.value))
            if len(self.mistakes.lines) == before:
                self._together(n, key)

    def _side(self, n: int, side: Side, key: Key) -> None:
        stage, ids = self.campaign.script.battles[n].of(side), set()
        if stage.choices and not n:
            self.mistakes.add((*key, "choices"), "first_choices")
        self._men(stage.men_per_load, (*key, "men_per_load"))
        for place, choice in enumerate(stage.choices):
            at = (*key, "choices", place)
            if not WORD.fullmatch(choice.id):
                self.mistakes.add((*at, "id"), "bad_id")
            elif choice.id in ids:
                self.mistakes.add((*at, "id"), "choice_twice", name=choice.id)
            ids.add(choice.id)
            _check_name(choice.name, at, self.mistakes)
            if choice.cost > stage.effort:
                self.mistakes.advise((*at, "cost"), "beyond_effort", effort=stage.effort)
            self._men(choice.men, (*at, "men"))
            self._choice(n, side, choice, at)

    def _men(self, men: int, key: Key) -> None:
        script = self.campaign.script
        if men and not (
            script.victory.men_per_point or (script.prize and script.prize.men_per_hit)
        ):
            self.mistakes.advise(key, "idle_men")

    def _choice(self, n: int, side: Side, choice: ChoiceEntry, key: Key) -> None:
        battle, add = self.campaign.battles[n], self.mistakes.add
        effects = choice.ships, choice.what_if, choice.men, choice.repairs, choice.damage
        if not (any(effects) or choice.aircraft):
            self.mistakes.advise(key, "idle_choice")
        if choice.base:
            self._airfield(choice.base, (*key, "base"), [battle])
        elif choice.damage:
            add((*key, "damage"), "damage_needs_base")
        what_ifs = [each.id for each in battle.scenario.what_ifs]
        if choice.what_if and choice.what_if not in what_ifs:
            hint = suggestion(choice.what_if, what_ifs)
            add((*key, "what_if"), "unknown_what_if", name=brief(choice.what_if), hint=hint)
        if choice.ships and choice.zone not in battle.zones[side]:
            hint = suggestion(choice.zone, battle.zones[side])
            sentence = "unknown_zone" if choice.zone else "ships_need_zone"
            add((*key, "zone"), sentence, zone=brief(choice.zone), hint=hint)
        fleet = [e.name for s, e in self.campaign.pieces.values() if s is side]
        for place, name in enumerate(choice.ships):
            if piece_id(name) in battle.ships:
                add((*key, "ships", place), "already_due", name=brief(name))
            elif self.campaign.reserve(n, side, name) is None:
                hint = suggestion(name, fleet)
                add((*key, "ships", place), "no_reserve", name=brief(name), hint=hint)
        due = [card.entry.name for card in battle.ships.values() if card.side is side]
        if choice.needs and choice.flagship not in map(piece_id, (*due, *choice.ships)):
            hint = suggestion(choice.needs, due)
            add((*key, "needs"), "no_own_ship", name=brief(choice.needs), hint=hint)

    def _airfield(self, name: str, key: Key, battles: Iterable[Battle]) -> None:
        fields = {
            card.id: card.entry.name
            for battle in battles
            for card in battle.bases.values()
            if card.airfield
        }
        if piece_id(name) not in fields:
            hint = suggestion(name, fields.values())
            self.mistakes.add(key, "unknown_airfield", name=brief(name), hint=hint)

    def _together(self, n: int, key: Key) -> None:
        """The scenario's own checks, with the fleets and the what-ifs that choices bring."""
        stage, battle = self.campaign.script.battles[n], self.campaign.battles[n]
        every = {side: stage.of(side).choices for side in SIDES}
        calls = {side: [c.id for c in every[side] if not c.what_if] for side in SIDES}
        tries = [{side: [c.id for c in every[side]] for side in SIDES}]
        tries += [calls | {s: [*calls[s], c.id]} for s in SIDES for c in every[s] if c.what_if]
        for chosen in tries if any(every.values()) else ():
            try:
                checked_battle(self.campaign.with_choices(n, chosen), battle.rules, battle.map)
            except FileError as error:
                for line in str(error).split("\n"):
                    self.mistakes.add(key, "with_choices", mistake=line)
                return
