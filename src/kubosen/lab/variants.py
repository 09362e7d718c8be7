"""Variants of a battle, by the dotted keys of its scenario and its rules."""

from collections.abc import Iterator
from typing import Any

from msgspec import json
from msgspec.structs import replace

from kubosen.files.battles import checked_battle, with_what_ifs
from kubosen.files.errors import Mistakes, brief, nearest, raise_any, refusal, say
from kubosen.files.overrides import item_names, overridden
from kubosen.files.positions import with_hexes
from kubosen.files.rulesets import with_overrides
from kubosen.files.scenarios import fit_scenario
from kubosen.files.text import fold
from kubosen.model.battle import Battle, piece_id
from kubosen.model.scenario import Scenario

_PROSE = ("name", "id", "summary", "history", "briefing")


def with_value(battle: Battle, key: str, value: str) -> Battle:
    """Raises `FileError` for a wrong key or value, or a battle that could not be played."""
    if piece_id(fold(key)).replace("_", "-") in ("what-if", "what-ifs", "chosen"):
        return with_what_ifs(battle, [] if fold(value) == "none" else value.split("+"))
    if not _is_scenarios(battle, key):
        return checked_battle(
            battle.scenario, with_overrides(battle.rules, {key: value}), battle.map
        )
    mistakes = Mistakes(say("scenario"))
    if fold(key) == "map":
        raise refusal(mistakes.file, "no_sweep_of_maps")
    document = overridden(_with_one_par(battle.scenario), {key: value}, mistakes.file)
    document["victory"].setdefault("par_under", {})  # or it is suggested for a slip in `par`
    scenario = fit_scenario(with_hexes(document, battle.map), battle.rules, mistakes)
    raise_any(mistakes)
    return checked_battle(scenario, battle.rules, battle.map)


def _with_one_par(scenario: Scenario) -> Scenario:
    """A battle's `par` is already the one in force, and must not be set again from another."""
    return replace(scenario, victory=replace(scenario.victory, par_under={}))


def _is_scenarios(battle: Battle, key: str) -> bool:
    """Both have a `victory`. A slip goes to the one with the nearest word, which suggests it."""
    owners: tuple[Any, Any] = battle.rules, battle.scenario
    for word in fold(key).replace("[", ".").split("."):
        ours, theirs = (getattr(owner, "__struct_fields__", ()) for owner in owners)
        meant = nearest(word, [*ours, *theirs])
        if meant is None or not (meant in ours and meant in theirs):
            return meant in theirs
        owners = getattr(owners[0], meant), getattr(owners[1], meant)
    return False


def differences(a: Battle, b: Battle) -> list[str]:
    """Where two battles differ, by the keys that a sweep takes. Prose is left out."""
    scenarios = _with_one_par(a.scenario), _with_one_par(b.scenario)
    found = [
        line
        for parts in (scenarios, (a.rules, b.rules))
        for line in _differences(*json.decode(json.encode(parts)))
    ]
    return found + [f"map: {a.map.id} -> {b.map.id}"] * (a.map != b.map)


def _differences(old: Any, new: Any, key: str = "") -> Iterator[str]:
    old, new = _by_name(old), _by_name(new)
    if isinstance(old, dict) and isinstance(new, dict):
        for word in old | new:
            inner = old.get(word), new.get(word)
            if not (word.removesuffix("_ja") in _PROSE and str in map(type, inner)):
                yield from _differences(*inner, f"{key}.{word}" if key else word)
    elif old != new:
        yield f"{key}: {_shown(old)} -> {_shown(new)}"


def _by_name(data: Any) -> Any:
    if isinstance(data, list) and data and isinstance(data[0], dict):
        return dict(zip(item_names(data), data, strict=True))
    return data


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return "{...}"
    return "unset" if value is None else brief(json.encode(value).decode())
