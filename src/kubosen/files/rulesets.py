"""Reading and checking a ruleset, which need state only what it changes in an edition."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kubosen.files.documents import FORMAT, Document, parse
from kubosen.files.errors import (
    DATA,
    FileError,
    Key,
    Mistakes,
    brief,
    raise_any,
    refusal,
    say,
    suggestion,
)
from kubosen.files.limits import MOST_BYTES, MOST_DICE, MOST_NAME_LETTERS
from kubosen.files.overrides import overridden
from kubosen.files.results_tables import check_tables, span
from kubosen.files.schema import fit
from kubosen.files.text import fold, read_bytes
from kubosen.model.battle import piece_id
from kubosen.model.ruleset import Band, Ruleset

STANDARD = DATA / "rulesets/standard.toml"
FIRST_EDITION = STANDARD.with_stem("first-edition")
# What a ruleset starts from, by its `format`. One with none follows the standard rules.
_EDITIONS = {1: FIRST_EDITION, 2: STANDARD}


@cache
def shipped_rulesets() -> Mapping[str, Path]:
    """Each shipped ruleset's file, by its name, with the standard one at the head."""
    paths = sorted(STANDARD.parent.glob("*.toml"), key=lambda path: (path != STANDARD, path.stem))
    return {path.stem: path for path in paths}


def ruleset_path(rules: str | Path) -> Path:
    """The file that a shipped name or a path stands for."""
    shipped = shipped_rulesets()
    if isinstance(rules, str) and fold(rules) in shipped:
        return shipped[fold(rules)]
    path = Path(rules)
    if not (path.suffix or path.parent.name or os.path.lexists(path)):
        raise unknown_ruleset(str(rules))
    return path


def unknown_ruleset(name: str) -> FileError:
    hint = suggestion(name, shipped_rulesets())
    return FileError(say("unknown_ruleset", name=brief(name), hint=hint))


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
    return ruleset_from_bytes(read_bytes(path, MOST_BYTES), path)


def ruleset_from_bytes(data: bytes, file: object) -> Ruleset:
    mistakes = Mistakes(file)
    rules = fit_ruleset(parse(data, file), mistakes)
    raise_any(mistakes)
    return rules


def is_scenario(document: Document) -> bool:
    return not {"japan", "us", "turns", "start", "map"}.isdisjoint(map(fold, document))


def fit_ruleset(document: Document, mistakes: Mistakes) -> Ruleset:
    """An edition's rules with a document's changes, as far as they could be read."""
    if is_scenario(document):
        raise refusal(mistakes.file, "not_a_ruleset")
    rules = _changed(standard_rules(), document, Mistakes(mistakes.file))
    edition = _shipped(_EDITIONS.get(rules.format, STANDARD))
    rules = _changed(edition, document, mistakes)
    # A designer's copy of a shipped file still has its name.
    shipped = [_shipped(path) for path in shipped_rulesets().values()]
    if rules in shipped or rules.name not in [each.name for each in shipped]:
        return rules
    unchanged = replace(rules, name=edition.name) == edition
    return edition if unchanged else replace(rules, name=say("house_rules"))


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
