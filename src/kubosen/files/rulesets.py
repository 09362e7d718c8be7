"""Reading and checking a ruleset, which need state only what it changes in another."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kubosen.files.documents import FORMAT, Document, parse, read_document, without
from kubosen.files.errors import (
    DATA,
    Key,
    Mistakes,
    brief,
    raise_any,
    refusal,
    say,
    suggestion,
)
from kubosen.files.limits import MOST_DICE, MOST_EXTENDED, MOST_NAME_LETTERS, MOST_TYPES
from kubosen.files.overrides import overridden
from kubosen.files.results_tables import check_tables, span
from kubosen.files.schema import fit
from kubosen.files.shipped import is_neighbour, path_of, shipped
from kubosen.files.text import fold
from kubosen.model.battle import piece_id
from kubosen.model.ruleset import Band, Ruleset
from kubosen.words import messages

STANDARD = DATA / "rulesets/standard.toml"
FIRST_EDITION = STANDARD.with_stem("first-edition")
# What a ruleset starts from, by its `format`. One with none follows the standard rules.
_EDITIONS = {1: FIRST_EDITION, 2: STANDARD}


class _Edition(msgspec.Struct):
    format: int = FORMAT


def shipped_rulesets() -> Mapping[str, Path]:
    """Each shipped ruleset's file, by its name, with the standard one at the head."""
    return shipped("rulesets", STANDARD.stem)


def ruleset_path(rules: str | Path) -> Path:
    return path_of(rules, shipped_rulesets(), "unknown_ruleset")


@cache
def _shipped(path: Path) -> Ruleset:
    if path in _EDITIONS.values():
        return msgspec.toml.decode(path.read_bytes(), type=Ruleset)
    mistakes = Mistakes(path)
    rules = _changed(standard_rules(), parse(path.read_bytes(), path), mistakes)
    raise_any(mistakes)
    return rules


def standard_rules() -> Ruleset:
    return _shipped(STANDARD)


def read_ruleset(rules: str | Path | None = None) -> Ruleset:
    """A shipped ruleset by its name, the one in a file, or the standard one."""
    path = STANDARD if rules is None else ruleset_path(rules)
    if path in shipped_rulesets().values():
        return _shipped(path)
    return _ruleset_in(path, ())


def _ruleset_in(path: Path, heirs: tuple[str, ...]) -> Ruleset:
    mistakes = Mistakes(path)
    rules = fit_ruleset(read_document(path), mistakes, path.parent, heirs=(*heirs, path.name))
    raise_any(mistakes)
    return rules


def ruleset_from_bytes(data: bytes, file: object) -> Ruleset:
    mistakes = Mistakes(file)
    rules = fit_ruleset(parse(data, file), mistakes)
    raise_any(mistakes)
    return rules


def is_campaign(document: Document) -> bool:
    """It lists battles, or it has forgotten to and says how fast a side mends."""
    sides = [table for key, table in document.items() if fold(key) in ("japan", "us")]
    mends = any(isinstance(table, dict) and "ship_days" in table for table in sides)
    return mends or not {"battles", "battle"}.isdisjoint(map(fold, document))


def is_scenario(document: Document) -> bool:
    keys = {"japan", "us", "turns", "start", "map"}
    return not (is_campaign(document) or keys.isdisjoint(map(fold, document)))


def named_ruleset(
    name: object, key: Key, mistakes: Mistakes, folder: Path | None, heirs: tuple[str, ...] = ()
) -> Ruleset:
    """The ruleset that a file names at this key: a shipped one, or a file beside it.

    `heirs` are the files that build on it. The standard rules stand in for a wrong name.
    """
    names = shipped_rulesets()
    if not isinstance(name, str):
        if name is not None:
            mistakes.add(key, "not_a_rules_name")
    elif fold(name) in names:
        return _shipped(names[fold(name)])
    elif not is_neighbour(name := name.strip()):
        mistakes.add(key, "no_such_rules", name=brief(name), hint=suggestion(name, names))
    elif folder is None:
        mistakes.add(key, "not_packed", name=brief(name))
    elif name in heirs:
        mistakes.add(key, "extends_itself", names=brief(" → ".join((*heirs, name))))
    elif len(heirs) >= MOST_EXTENDED:
        mistakes.add(key, "extends_far", most=MOST_EXTENDED)
    else:
        return _ruleset_in(folder / name, heirs)
    return standard_rules()


def fit_ruleset(
    document: Document,
    mistakes: Mistakes,
    folder: Path | None = None,
    start: Ruleset | None = None,
    heirs: tuple[str, ...] = (),
) -> Ruleset:
    """A document's changes, as far as they could be read, to the rules that it builds on.

    Those are the ones that it `extends`, else its `format`'s edition, else `start`.
    """
    if is_campaign(document):
        raise refusal(mistakes.file, "campaign_for_rules")
    if is_scenario(document):
        raise refusal(mistakes.file, "not_a_ruleset")
    document, parent = without(document, "extends", Ruleset, mistakes)
    edition = {key: value for key, value in document.items() if fold(key) == "format"}
    base = start or standard_rules()
    if edition:
        number = fit(edition, _Edition, mistakes)["format"]
        if number not in _EDITIONS:
            mistakes.add(("format",), "unknown_format", known=FORMAT)
        base = _shipped(_EDITIONS.get(number, STANDARD))
    if parent is not None:
        base = named_ruleset(parent, ("extends",), mistakes, folder, heirs)
    rules = _changed(base, {k: v for k, v in document.items() if k not in edition}, mistakes)
    if len(rules.name) > MOST_NAME_LETTERS:
        mistakes.add(("name",), "bad_name", most=MOST_NAME_LETTERS)
    # A changed copy has its original's name, until the designer gives it another.
    originals = [base, *map(_shipped, shipped_rulesets().values())]
    if rules in originals or rules.name not in [each.name for each in originals]:
        return rules
    unchanged = replace(rules, name=base.name) == base
    # The name is stored, so it must not follow the language of whoever opened the file.
    return base if unchanged else replace(rules, name=messages.say("files.house_rules"))


def with_overrides(rules: Ruleset, overrides: Mapping[str, object]) -> Ruleset:
    """The rules with values set by dotted keys, such as `{"options.blind_strikes": False}`."""
    mistakes = Mistakes(say("overrides"))
    changed = _changed(rules, overridden(rules, overrides, mistakes.file), mistakes)
    raise_any(mistakes)
    return changed


def _changed(base: Ruleset, document: Document, mistakes: Mistakes) -> Ruleset:
    rules = msgspec.convert(fit(document, Ruleset, mistakes, msgspec.to_builtins(base)), Ruleset)
    check_ruleset(rules, mistakes)
    return rules


def check_ruleset(rules: Ruleset, mistakes: Mistakes) -> None:
    """What the types alone cannot say."""
    if rules.format not in _EDITIONS:
        mistakes.add(("format",), "unknown_format", known=FORMAT)
    if rules.pieces.dawn > rules.pieces.dusk:
        mistakes.add(("pieces", "dawn"), "dawn_after_dusk", dusk=rules.pieces.dusk)
    knots = rules.movement.knots
    if not knots.A >= knots.B >= knots.C:
        mistakes.add(("movement", "knots"), "knots_order")
    _check_bands(rules.search.air, rules.search.air_range, ("search", "air"), mistakes)
    _check_bands(rules.raid.approach, rules.strikes.range, ("raid", "approach"), mistakes)
    check_tables(rules, mistakes)
    for name, ship in rules.ships.items():
        torpedoes = max(ship.torpedoes.japan, ship.torpedoes.us)
        for key, dice in (("guns", ship.guns), ("torpedoes", torpedoes), ("bombard", ship.bombard)):
            if dice > MOST_DICE:
                mistakes.add(("ships", name, key), "too_many", count=dice, most=MOST_DICE)
    for table, names in (("ships", rules.ships), ("aircraft", rules.aircraft)):
        if len(names) > MOST_TYPES:  # with those of the rules that it builds on
            mistakes.add((table,), "too_many", count=len(names), most=MOST_TYPES)
        seen: dict[str, str] = {}
        for name in names:
            if not (piece_id(name) and name.isprintable() and len(name) <= MOST_NAME_LETTERS):
                mistakes.add((table, name), "bad_name", most=MOST_NAME_LETTERS)
            elif (first := seen.setdefault(piece_id(fold(name)), name)) != name:
                mistakes.add((table, name), "type_twice", other=brief(first))


def _check_bands(table: tuple[Band, ...], reach: int, key: Key, mistakes: Mistakes) -> None:
    """Each range from 0 to the reach must be in exactly one column."""
    if not mistakes.is_read(
        *((*key, n, end) for n in range(len(table)) for end in ("near", "far"))
    ):
        return
    covered = -1
    for n, band in sorted(enumerate(table), key=lambda item: item[1].near):
        if band.near > band.far:
            mistakes.add((*key, n), "band_backwards", near=band.near, far=band.far)
        elif band.near <= covered:
            mistakes.add((*key, n), "band_overlap", hexes=span(band.near, min(covered, band.far)))
        elif band.near > covered + 1:
            mistakes.add(key, "band_gap", hexes=span(covered + 1, band.near - 1))
        covered = max(covered, band.near, band.far)
    if covered < reach:
        mistakes.add(key, "band_short", hexes=span(covered + 1, reach), reach=reach)
