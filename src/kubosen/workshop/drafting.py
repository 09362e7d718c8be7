"""One round of editing: change the file, check it, and say what the page should show."""

import hashlib
from contextlib import suppress
from datetime import date
from functools import cache
from operator import attrgetter, itemgetter
from typing import Any, Final, NamedTuple, TypedDict

from msgspec import json, to_builtins

from kubosen.files.charts import Coast, chart_of
from kubosen.files.documents import Document, parse, plain_text, stated
from kubosen.files.errors import FileError, Mistake, Mistakes, say
from kubosen.files.limits import MOST_BYTES
from kubosen.files.parts import Parts, fit_battle
from kubosen.files.rulesets import fit_ruleset, shipped_rulesets, standard_rules
from kubosen.files.scenarios import par_named
from kubosen.files.schema import fit
from kubosen.files.text import fold, within
from kubosen.fog.briefing import BriefedMap, briefed_map
from kubosen.model.hexes import COLUMN, HexMap
from kubosen.model.projection import Projection
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario
from kubosen.words.messages import spoken
from kubosen.workshop.editing import Edit, edited
from kubosen.workshop.plotting import BattlePlot, plotted
from kubosen.workshop.roster import roster

_READ_BY_RANGE: Final[dict[tuple[str | int, ...], tuple[str, str]]] = {
    ("rules", "search", "air_range"): ("search", "air"),
    ("rules", "strikes", "range"): ("raid", "approach"),
}


class PlacedFinding(TypedDict):
    """With `advice` the battle can still be played. A `stray` key is one that the form lacks."""

    key: list[str | int]
    text: str
    advice: bool
    stray: bool


class SeaBox(TypedDict):
    north: float
    south: float
    west: float
    east: float


class Sheet(TypedDict):
    """`mark` is the same for the same map. `box` is roughly where it lies, if anywhere."""

    mark: str
    map: BriefedMap
    coast: Coast
    box: SeaBox | None


class Drafted(TypedDict):
    """`scenario` is as written, with stand-ins for what is wrong. `usual` is the `basis` ruleset.

    `par_key` is the way to the par that is in force, and `other_pars` has that for each shipped
    ruleset but the battle's own.
    What could not be read far enough is null, and so is a `sheet` that the page has.
    """

    text: str
    findings: list[PlacedFinding]
    scenario: dict[str, Any] | None
    par_key: list[str]
    other_pars: dict[str, list[str]]
    basis: str
    usual: dict[str, Any]
    rules: dict[str, Any] | None
    plot: BattlePlot | None
    sheet: Sheet | None


class _Read(NamedTuple):
    document: Document | None
    parts: Parts | None
    found: list[Mistake]


def drafted(text: str, edits: list[Edit], charted: str, language: str) -> Drafted:
    """Raises `CannotEdit`, or `FileError` if the file would be too large."""
    if edits:
        text = plain_text(_bytes(text), say("scenario"))
        text = edited(text, _with_needs(parse(_bytes(text), say("scenario")), edits))
    document, parts, found = _read(within(MOST_BYTES, _bytes(text), say("scenario")))
    basis, usual = _basis(document or {})
    return {
        "text": text,
        "findings": [_placed(mistake, language) for mistake in found],
        "scenario": _as_written(document) if document else None,
        "par_key": _par_key(parts) if parts else ["victory", "par"],
        "other_pars": _other_pars(parts) if parts else {},
        "basis": basis,
        "usual": to_builtins(usual),
        "rules": to_builtins(rules_of(document)) if document else None,
        "plot": plotted(*parts) if parts else None,
        "sheet": _sheet(parts, charted) if parts else None,
    }


def rules_in(text: str) -> Ruleset:
    return rules_of(parse(_bytes(text), say("scenario")))


def day_in(text: str) -> date:
    """The battle's first day, or the earliest of all while that cannot be read."""
    start = stated(parse(_bytes(text), say("scenario")), "start")
    with suppress(ValueError):
        return date.fromisoformat(str(start)[:10])
    return date.min


def rules_of(document: Document) -> Ruleset:
    """As far as they can be read."""
    with suppress(FileError):
        return fit_ruleset(_rules_table(document), Mistakes(""))
    return standard_rules()


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def _rules_table(document: Document) -> Document:
    named = stated(document, "rules")
    return named if isinstance(named, dict) else {} if named is None else {"extends": named}


def _basis(document: Document) -> tuple[str, Ruleset]:
    table = {k: v for k, v in _rules_table(document).items() if fold(k) in ("extends", "format")}
    usual = rules_of({"rules": table})
    alike = (name for name in shipped_rulesets() if _shipped(name) == usual)
    return next(alike, ""), usual


def _with_needs(document: Document, edits: list[Edit]) -> list[Edit]:
    """Also the roster's types of aircraft that they bring in, and a table to hold the rules."""
    named = {kind for edit in edits for kind in _types({edit.key[-1]: edit.value})}
    known = roster()["aircraft"]
    new = sorted(named & known.keys() - rules_of(document).aircraft.keys()) if named else []
    edits = [*edits, *(Edit("set", ("rules", "aircraft", k), known[k]["rules"]) for k in new)]
    edits += _widened(document, edits)
    if isinstance(stated(document, "rules"), str) and any(e.key[0] == "rules" for e in edits):
        return [Edit("set", ("rules",), _rules_table(document)), *edits]
    return edits


def _widened(document: Document, edits: list[Edit]) -> list[Edit]:
    """A longer reach stretches the last column of the table that is read by it."""
    more = []
    for edit in edits:
        if (table := _READ_BY_RANGE.get(edit.key)) and type(edit.value) is int:
            bands = to_builtins(attrgetter(".".join(table))(rules_of(document)))
            last = max(bands, key=itemgetter("far"), default=None)
            if last and last["far"] < edit.value:
                last["far"] = edit.value
                more.append(Edit("set", ("rules", *table), list(bands)))
    return more


def _types(value: Any) -> list[str]:
    found, rest = [], [value]
    for each in rest:
        if isinstance(each, dict) and isinstance(each.get("type"), str):
            found.append(each["type"])
        rest += each.values() if isinstance(each, dict) else each if isinstance(each, list) else ()
    return found


def _read(data: bytes) -> _Read:
    mistakes, document = Mistakes(say("scenario"), advice=True), None
    try:
        document = parse(data, mistakes.file)
        return _Read(document, fit_battle(document, mistakes), mistakes.found)
    except FileError as error:
        rest = [line for line in str(error).split("\n") if line not in mistakes.lines]
        return _Read(document, None, [*mistakes.found, *(Mistake((), "", line) for line in rest)])


def _as_written(document: Document) -> Document | None:
    """Without the map, which is large, and with positions and par as the designer gave them."""
    rest = {key: value for key, value in document.items() if fold(key) not in ("map", "rules")}
    with suppress(FileError):
        return fit(rest | {"map": ""}, Scenario, Mistakes(""))
    return None


def _par_key(parts: Parts) -> list[str]:
    name = par_named(parts.scenario.victory.par_under, parts.rules)
    return ["victory", "par"] if name is None else ["victory", "par_under", name]


def _other_pars(parts: Parts) -> dict[str, list[str]]:
    written = parts.scenario.victory.par_under
    return {
        name: ["victory", "par_under", par_named(written, rules) or name]
        for name in shipped_rulesets()
        if not par_named([parts.rules.name], rules := _shipped(name))
    }


@cache
def _shipped(name: str) -> Ruleset:
    return rules_of({"rules": name})


def _placed(mistake: Mistake, language: str) -> PlacedFinding:
    return {
        "key": list(mistake.key),
        "text": spoken(language).get(f"workshop.finding.{mistake.sentence}", mistake.text),
        "advice": mistake.advice,
        "stray": mistake.sentence in ("unknown_key", "key_twice"),
    }


def _sheet(parts: Parts, charted: str) -> Sheet | None:
    mark = hashlib.blake2b(json.encode(parts.map), digest_size=8).hexdigest()
    if mark == charted:
        return None
    box = _box(parts.map) if parts.map.hex_miles else None
    return {"mark": mark, "map": briefed_map(parts.map), "coast": chart_of(parts.map), "box": box}


def _box(hex_map: HexMap) -> SeaBox:
    wide, tall = (hex_map.columns - 1) * COLUMN, hex_map.rows - 0.5
    at = Projection(hex_map).position
    north, south = (round(at(wide / 2, y)[0]) for y in (0, tall))
    west, east = (round(at(x, tall / 2)[1]) for x in (0, wide))
    return {"north": north, "south": south, "west": west, "east": east}
