"""Reading and checking a scenario against its ruleset and map."""

from collections.abc import Iterable
from datetime import datetime, timedelta

import msgspec
from msgspec.structs import replace

from kubosen.files.documents import FORMAT, Document
from kubosen.files.errors import Key, Mistakes, nearest, raise_any, refusal
from kubosen.files.forces import Forces
from kubosen.files.geography import Geography
from kubosen.files.limits import MOST_MARKERS, MOST_SHIPS
from kubosen.files.maps import find_hex, tidy_hex
from kubosen.files.objectives import Objectives
from kubosen.files.rulesets import is_campaign, is_scenario, shipped_rulesets
from kubosen.files.schema import fit
from kubosen.files.text import fold
from kubosen.files.what_ifs import WORD, AsWritten, check_what_ifs, choices
from kubosen.model.battle import Battle, piece_id
from kubosen.model.hexes import HexMap
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario, SideEntry
from kubosen.model.terms import SIDES


def fit_scenario(document: Document, rules: Ruleset, mistakes: Mistakes) -> Scenario:
    """A scenario as far as it could be read, with each code spelt as where it is defined."""
    if is_campaign(document):
        raise refusal(mistakes.file, "a_campaign")
    if not is_scenario(document):
        raise refusal(mistakes.file, "not_a_scenario" if document else "empty")
    fitted = fit(document, Scenario, mistakes)
    what_ifs = [what_if["id"] for what_if in fitted.get("what_ifs", ())]
    for side in (fitted[side.value] for side in SIDES):
        ships = [ship for fleet in side["fleets"] for ship in fleet["ships"]]
        bases = side.get("bases", [])
        air = [group for home in ships + bases for group in home.get("air", ())]
        _respell(ships, "type", rules.ships)
        _respell(air, "type", rules.aircraft)
        _respell(side["fleets"], "zone", [zone["id"] for zone in side["zones"]])
        _respell(side.get("routes", ()), "base", [base["name"] for base in bases])
        others = [
            each for table in ("zones", "routes", "objectives") for each in side.get(table, ())
        ]
        for tag in ("only_if", "unless"):
            pieces = [*side["fleets"], *ships, *bases, *air, *others]
            _respell([piece for piece in pieces if tag in piece], tag, what_ifs)
        for table in ("zones", "bases", "routes", "objectives"):
            for item in side.get(table, ()):
                item.update({key: tidy_hex(item[key]) for key in ("hex", "centre") if key in item})
    pars = fitted["victory"].get("par_under", {})
    fitted["victory"]["par"] = pars.get(par_named(pars, rules), fitted["victory"]["par"])
    return msgspec.convert(fitted, Scenario)


def par_named(par_under: Iterable[str], rules: Ruleset) -> str | None:
    """The entry of `par_under` that is for these rules, if any."""
    return {piece_id(name): name for name in par_under}.get(piece_id(rules.name))


def check_par_names(par_under: Iterable[str], key: Key, rules: Ruleset, mistakes: Mistakes) -> None:
    """Any name may be a designer's ruleset, so only what looks like a slip is pointed out."""
    known = [*shipped_rulesets(), piece_id(rules.name)]
    for name in par_under:
        if not any(each in piece_id(name) for each in known) and (meant := nearest(name, known)):
            mistakes.advise((*key, name), "par_misspelt", word=meant)


def _respell(items: Iterable[Document], key: str, codes: Iterable[str]) -> None:
    exact = list(codes)
    proper = {fold(code): code for code in exact}
    for item in items:
        if item[key] not in exact:
            item[key] = proper.get(fold(item[key]), item[key])


def check_scenario(scenario: Scenario, rules: Ruleset, hex_map: HexMap, mistakes: Mistakes) -> None:
    """What the types alone cannot say. A battle that passes can be played to its end."""
    # `check` tries the other what-ifs too. A player's choice is checked when it is made.
    tried = choices(scenario) if mistakes.advice else [scenario]
    for each in tried:
        _check_sizes(each, mistakes)
    if not 1 <= scenario.format <= FORMAT:
        mistakes.add(("format",), "unknown_format", known=FORMAT)
    if not WORD.fullmatch(scenario.id):
        mistakes.add(("id",), "bad_id")
    length = timedelta(hours=(scenario.turns + 1) * rules.pieces.turn_hours)
    if not datetime(1000, 1, 1) <= scenario.start.replace(tzinfo=None) <= datetime.max - length:
        mistakes.add(("start",), "off_calendar")
    levels = scenario.victory
    if levels.marginal > levels.decisive:
        mistakes.add(("victory", "decisive"), "levels_order", marginal=levels.marginal)
    check_par_names(levels.par_under, ("victory", "par_under"), rules, mistakes)
    check_what_ifs(scenario, mistakes)
    told: set[tuple[Key, str]] = set()
    for each in tried:
        sound = {side.value: _sound(each.of(side), rules, hex_map) for side in SIDES}
        outline, found = (
            Battle(replace(each, **sound), rules, hex_map),
            AsWritten(each, mistakes, told),
        )
        Forces(each, outline, found).check()
        Geography(each, outline, found).check()
        Objectives(each, outline, found).check()


def _check_sizes(scenario: Scenario, mistakes: Mistakes) -> None:
    """Refuse at once, before any work that grows with the battle."""
    before = len(mistakes.lines)
    for side in SIDES:
        entry = scenario.of(side)
        ships = sum(len(fleet.ships) for fleet in entry.fleets)
        markers = len(entry.fleets) + entry.spares + sum(zone.dummies for zone in entry.zones)
        if ships > MOST_SHIPS:
            mistakes.add((side.value, "fleets"), "too_many_ships", count=ships, most=MOST_SHIPS)
        if markers > MOST_MARKERS:
            mistakes.add((side.value,), "too_many_markers", count=markers, most=MOST_MARKERS)
    if len(mistakes.lines) > before:
        raise_any(mistakes)


def _sound(entry: SideEntry, rules: Ruleset, hex_map: HexMap) -> SideEntry:
    """The zones and ships that a `Battle` can be built from, so that the checks can ask it."""
    zones = tuple(
        zone
        for zone in entry.zones
        if find_hex(zone.centre, hex_map) is not None and zone.centre not in hex_map.land
    )
    fleets = tuple(
        replace(
            fleet, ships=tuple(replace(s, air=()) for s in fleet.ships if s.type in rules.ships)
        )
        for fleet in entry.fleets
    )
    return replace(entry, zones=zones, fleets=fleets, bases=(), routes=(), objectives=())
