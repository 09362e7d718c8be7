"""Checking a ruleset's results tables, and the stages that read them."""

from typing import Final, get_args

from msgspec.structs import asdict

from kubosen.files.errors import Key, Mistakes, brief, suggestion
from kubosen.files.limits import MOST_NAME_LETTERS
from kubosen.model.ruleset import ResultsColumn, Ruleset, TableStage

_STAGES: Final = get_args(TableStage)
_ALWAYS: Final = ("japan", "us", "night")
_ALSO: Final = {
    **dict.fromkeys(("bombs", "aerial_torpedoes"), ("nimble", "slow", "stopped")),
    **dict.fromkeys(("guns", "torpedoes"), ("surprise",)),
}


def check_tables(rules: Ruleset, mistakes: Mistakes) -> None:
    missing = [stage for stage in _STAGES if stage not in rules.stages]
    if rules.combat == "tables" and missing:
        mistakes.add(("stages",), "stages_missing", stages=", ".join(missing))
    for stage, reading in rules.stages.items():
        key = ("stages", stage)
        if stage not in _STAGES:
            mistakes.add(key, "unknown_stage", hint=suggestion(stage, _STAGES))
            continue
        if reading.table not in rules.tables and mistakes.is_read((*key, "table")):
            hint = suggestion(reading.table, rules.tables)
            mistakes.add((*key, "table"), "unknown_table", name=brief(reading.table), hint=hint)
        possible = (*_ALWAYS, *_ALSO.get(stage, ()))
        for condition, shift in asdict(reading.shifts).items():
            if shift and condition not in possible:
                conditions = ", ".join(possible)
                mistakes.add((*key, "shifts", condition), "idle_shift", conditions=conditions)
    for name, columns in rules.tables.items():
        if not (name.strip() and name.isprintable() and len(name) <= MOST_NAME_LETTERS):
            mistakes.add(("tables", name), "bad_name", most=MOST_NAME_LETTERS)
        _check_columns(columns, ("tables", name), mistakes)


def _check_columns(columns: tuple[ResultsColumn, ...], key: Key, mistakes: Mistakes) -> None:
    """Each strength from 1 to the greatest must be in exactly one column."""
    ends = [(*key, n, end) for n in range(len(columns)) for end in ("least", "most")]
    if not mistakes.is_read(key, *ends):
        return
    covered = 0
    for n, column in sorted(enumerate(columns), key=lambda item: item[1].least):
        least, most = column.least, column.most
        if least > most:
            mistakes.add((*key, n), "column_backwards", least=least, most=most)
        elif least <= covered:
            mistakes.add((*key, n), "column_overlap", strengths=span(least, min(covered, most)))
        elif least > covered + 1:
            mistakes.add(key, "column_gap", strengths=span(covered + 1, least - 1))
        if max(column.results) > max(least, most):
            mistakes.add((*key, n, "results"), "result_too_large", most=max(least, most))
        covered = max(covered, least, most)
    if not columns:
        mistakes.add(key, "column_gap", strengths="1")


def span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}-{most}"
