"""The cells of a historical table that are more than a number: sides, ships and dates."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Final, TypeVar

from kubosen.files.errors import brief, suggestion
from kubosen.files.limits import MOST_SHIPS
from kubosen.files.tables import Row
from kubosen.files.text import fold
from kubosen.lab.calibration.usual import usual
from kubosen.model.ruleset import MOST_QUALITY, Ruleset
from kubosen.model.terms import JAPAN, US, Side
from kubosen.words.messages import say

T = TypeVar("T")

MOST_COUNT: Final = 3000  # of aircraft, or of hits
NAVIES: Final[dict[str, Side]] = {
    "japan": JAPAN,
    "japanese": JAPAN,
    "ijn": JAPAN,
    "us": US,
    "usn": US,
    "usa": US,
    "allied": US,
    "allies": US,
}
_ITEM: Final = re.compile(r"([^\s:]+)(?::(\d{1,9}))?")
# A month alone is its first day, and what follows the day, as in 1943-07-05/06, is passed over.
_DATE: Final = re.compile(r"(\d{4})[-/.年](\d{1,2})(?:[-/.月](\d{1,2})(?:\D.*)?)?")
_YEAR_LAST: Final = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})")
_MONTHS: Final = (
    "jan",
    "feb",
    "mar",
    "apr",
    "may",
    "jun",
    "jul",
    "aug",
    "sep",
    "oct",
    "nov",
    "dec",
)
_MONTH: Final = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
# A spreadsheet writes 27-Mar-43, and a historian 6-7 July 1943 or July 6, 1943.
_DAY_FIRST: Final = re.compile(
    rf"(?P<day>\d\d?)(?:[-/–]\d\d?)?[- ]{_MONTH}[- ](?P<year>\d{{4}}|[3-9]\d)"
)
_MONTH_FIRST: Final = re.compile(rf"{_MONTH} (?P<day>\d\d?)(?:[-/–]\d\d?)?,? (?P<year>\d{{4}})")


def count(row: Row, column: str) -> int:
    """A blank counts as none."""
    number = row.known(column).count(column) or 0
    if number > MOST_COUNT:
        raise row.error(column, say("calibrate.too_many", count=number, most=MOST_COUNT))
    return number


def quality(row: Row, column: str) -> int:
    """A blank is the usual quality."""
    number = row.number(column) or 0.0
    if not (number.is_integer() and abs(number) <= MOST_QUALITY):
        why = say("calibrate.bad_quality", word=brief(row.text(column)), most=MOST_QUALITY)
        raise row.error(column, why)
    return int(number)


def choice(row: Row, column: str, choices: Mapping[str, T]) -> T:
    """What the cell names."""
    word = row.text(column)
    for name, value in choices.items():
        if fold(name) == fold(word):
            return value
    hint = suggestion(word, choices)
    raise row.error(column, say("calibrate.unknown", word=brief(word), hint=hint))


def ship_type(row: Row, column: str, rules: Ruleset, word: str | None = None) -> str:
    word = row.text(column) if word is None else word
    types = {fold(name): name for name in rules.ships}
    for name in (word, usual().stand_ins.get(fold(word).upper(), word)):
        if fold(name) in types:
            return types[fold(name)]
    why = say("calibrate.unknown_type", word=brief(word), types=", ".join(rules.ships))
    raise row.error(column, why)


def ships(row: Row, column: str, rules: Ruleset) -> list[str]:
    """Each ship's type, from a list such as `CV:1 DD:6`."""
    if row.known(column).is_blank(column) or fold(row.text(column)) == "0":
        return []
    types: list[str] = []
    for item in re.findall(r"[^\s,;+]+", re.sub(r"\s*:\s*", ":", fold(row.text(column)))):
        found = _ITEM.fullmatch(item.upper())
        if found is None or found[1].isdecimal():
            raise row.error(column, say("calibrate.bad_ships", word=brief(item.upper())))
        number = int(found[2] or 1)
        if len(types) + number > MOST_SHIPS:
            total = len(types) + number
            raise row.error(column, say("calibrate.too_many", count=total, most=MOST_SHIPS))
        types += [ship_type(row, column, rules, found[1])] * number
    return types


def day(row: Row, column: str) -> list[date]:
    """Each day that the cell can mean: none if it is blank, and two for such as 9/8/1942."""
    if row.is_blank(column):
        return []
    text = fold(row.text(column))
    readings: list[tuple[str, ...]] = []
    if found := _DATE.fullmatch(text):
        readings = [(found[1], found[2], found[3] or "1")]
    elif found := _YEAR_LAST.fullmatch(text):
        readings = [found.group(3, 2, 1), found.group(3, 1, 2)]
    elif found := _DAY_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text):
        month = _MONTHS.index(found["month"]) + 1
        readings = [(("19" + found["year"])[-4:], str(month), found["day"])]
    days = []
    for reading in readings:
        try:
            days.append(date(*map(int, reading)))
        except ValueError:
            continue
    if not days:
        raise row.error(column, say("calibrate.bad_date", word=brief(row.text(column))))
    return days
