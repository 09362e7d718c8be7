"""A list of ships from a spreadsheet, or just their names. The roster fills in what it lacks."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any, Final, TypedDict, TypeVar

from kubosen.files.documents import Document
from kubosen.files.errors import FileError, Mistakes, brief, nearest, refusal, say, suggestion
from kubosen.files.limits import MOST_SHIPS, MOST_TABLE_BYTES
from kubosen.files.schema import fit
from kubosen.files.tables import Row, table_in
from kubosen.files.text import decode_text, fold, within
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import FleetEntry, ShipEntry
from kubosen.words.messages import languages, spoken
from kubosen.workshop.forms import form_of
from kubosen.workshop.roster import find_ship, roster, ship_names

T = TypeVar("T")

_OTHER_NAMES: Final = {
    "name": ("ship", "ships", "ship_name", "vessel", "艦名", "船名"),
    "name_ja": ("japanese",),
    "type": ("ship_type", "class", "種別"),
    "knots": ("speed", "kn", "kts", "速力", "速度"),
    "fleet": ("force", "task_force", "task_group", "group", "艦隊", "部隊"),
    "air": ("aircraft", "air_group", "planes", "搭載機"),
    "loads": ("troops",),
}
_HEADER_WITHIN: Final = 50  # lines
_IGNORED_SHOWN: Final = 20
_LONGEST_LINE: Final = 2000  # letters, on average
_CELL: Final = re.compile(r"[\t,;|、]")
_PREFIX: Final = re.compile(r"(?:USS|HMS|HMAS|HMNZS|HNLMS|IJN|HIJMS)\s+", re.IGNORECASE)
_COUNT_FIRST: Final = re.compile(r"(?P<count>\d{1,4})(?:\s*[x×]\s*|\s+)(?P<type>.+)")
_COUNT_LAST: Final = re.compile(r"(?P<type>.+?)(?:\s*[x×:]\s*|\s+)(?P<count>\d{1,4})機?")


class PastedShip(TypedDict):
    """`ship` is as a scenario has her, unless there is a `fault`."""

    line: int
    fleet: str
    ship: dict[str, Any]
    fault: str


class PastedList(TypedDict):
    """`ignored` has the headings of the columns that were not understood."""

    ships: list[PastedShip]
    ignored: list[str]


def pasted_ships(data: bytes, side: str, rules: Ruleset, day: date) -> PastedList:
    """Raises `FileError` if it is no list at all, or is beyond a limit."""
    source = say("pasted")
    text = decode_text(within(MOST_TABLE_BYTES, data, source), source)
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(" \t,;|")]
    if len(lines) > 2 * MOST_SHIPS or len(text) > _LONGEST_LINE * 2 * MOST_SHIPS:
        raise refusal(source, "pasted_long", most=MOST_SHIPS)
    reader = _Reader(side, rules, day)
    ignored: list[str] = []
    if any(reader.is_header(line) for _, line in lines[:_HEADER_WITHIN]):
        table = table_in(text, reader.columns, source, ragged=True)
        rows = [reader.renamed(row) for row in table.rows]
        ignored = [brief(c.replace("_", " ")) for c in table.columns if c not in reader.columns]
    else:
        rows = [reader.guessed(source, n, line) for n, line in lines]
    if len(rows) > MOST_SHIPS:
        raise refusal(source, "pasted_long", most=MOST_SHIPS)
    ships: list[PastedShip] = []
    for row in rows:
        # A spreadsheet often names a fleet on its first row only.
        fleet = row.text("fleet") or (ships[-1]["fleet"] if ships else "")
        try:
            _checked({"name": fleet, "zone": "", "ships": []}, FleetEntry)
            ship, fault = reader.ship(row), ""
        except FileError as error:
            fleet, ship, fault = brief(fleet), {"name": brief(row.text("name"))}, str(error)
        ships.append({"line": row.line, "fleet": fleet, "ship": ship, "fault": fault})
    return {"ships": ships, "ignored": ignored[:_IGNORED_SHOWN]}


def _column(cell: str) -> str:
    """As `table_in` spells it."""
    return re.sub(r"[\s_-]+", "_", fold(cell).strip("\"'"))


def _one_line(cell: str) -> str:
    return " ".join(cell.split())


def _cell(row: Row, column: str, read: Callable[[Row, str], T]) -> T:
    """Its fault is told without the line, which the page shows beside it."""
    try:
        return read(row, column)
    except FileError as error:
        why = str(error).removeprefix(str(row.error(column, "")))
        raise FileError(f"{column}: {why}") from None


def _checked(entry: Document, model: type) -> Document:
    mistakes = Mistakes("")
    fitted = fit(entry, model, mistakes)
    if mistakes.found:
        raise FileError(" ".join(f"{each.key[-1]}: {each.text}" for each in mistakes.found))
    return fitted


class _Reader:
    def __init__(self, side: str, rules: Ruleset, day: date) -> None:
        self.day = day
        self.side = side
        self.rules = rules
        self.types = _spellings([*rules.ships])
        known = roster()["aircraft"]
        self.aircraft = {
            fold(kind[name]): code for code, kind in known.items() for name in ("name", "name_ja")
        } | _spellings([*known, *rules.aircraft])
        self.fields = {field["key"]: field for field in form_of(ShipEntry, "en")["fields"]}
        self.columns = {
            _column(word + plural): code
            for plural in ("s", "")
            for word, code in self.aircraft.items()
        }
        for language in languages():
            for field in form_of(ShipEntry, language)["fields"]:
                self.columns |= dict.fromkeys((field["key"], _column(field["label"])), field["key"])
        for key, words in _OTHER_NAMES.items():
            self.columns |= dict.fromkeys((key, *words), key)

    def is_header(self, line: str) -> bool:
        return any(self.columns.get(_column(cell)) == "name" for cell in _CELL.split(line))

    def renamed(self, row: Row) -> Row:
        cells = {
            self.columns[c]: _one_line(text)
            for c, text in row.cells.items()
            if c in self.columns and text
        }
        return Row(row.file, row.line, cells)

    def guessed(self, source: str, line: int, text: str) -> Row:
        """With no header, each cell is known by what it holds."""
        cells: dict[str, str] = {}
        parts = text.split("\t") if "\t" in text else _CELL.split(text)
        for cell in filter(None, (_one_line(part).strip('"') for part in parts)):
            if fold(cell) in self.types:
                key = "type"
            elif re.fullmatch(r"\d+([.,]\d+)?", fold(cell)):
                key = "knots"
            else:
                key = "air" if "name" in cells else "name"
            cells[key] = f"{cells[key]}, {cell}" if key in cells else cell
        return Row(source, line, cells)

    def ship(self, row: Row) -> Document:
        name = row.text("name") or row.text("name_ja")
        if not name:
            raise FileError(say("pasted_no_name"))
        ship = dict(
            find_ship(self.side, _PREFIX.sub("", name, count=1), self.day) or {"name": name}
        )
        if not row.is_blank("type"):
            if (kind := self.types.get(fold(row.text("type")))) is None:
                hint = suggestion(row.text("type"), self.rules.ships)
                raise FileError(say("unknown_ship_type", type=brief(row.text("type")), hint=hint))
            if kind != ship.get("type"):  # then the roster's figures are another ship's
                ship = {key: ship[key] for key in ("name", "name_ja", "knots") if key in ship}
            ship["type"] = kind
        for key, field in self.fields.items():
            if key not in ("name", "type", "air") and not row.is_blank(key):
                counted = field["kind"] in ("whole", "number")
                ship[key] = _cell(row, key, Row.number) if counted else row.text(key)
        if air := self._air(row):
            ship["air"] = air
        if "type" not in ship or "knots" not in ship:
            close = nearest(name, ship_names(self.side))
            hint = say("did_you_mean", word=close) if close else say("pasted_figures")
            raise FileError(say("pasted_unknown", name=brief(name), hint=hint))
        fitted = _checked(ship, ShipEntry)
        return {key: _tidy(fitted[key]) for key in ship}

    def _air(self, row: Row) -> list[Document]:
        """From a column for each type, or from one such as `18 A6M, 18 D3A`."""
        groups = [
            (code, _cell(row, code, Row.count)) for code in row.cells if fold(code) in self.aircraft
        ]
        listed = "" if row.is_blank("air") else fold(row.text("air"))
        for part in filter(None, map(str.strip, re.split(r"[,;+/、・]", listed))):
            found = _COUNT_FIRST.fullmatch(brief(part)) or _COUNT_LAST.fullmatch(brief(part))
            if not found:
                raise FileError(say("pasted_air", text=brief(part)))
            # F4F-4 and A6M2 are marks of a type.
            names = (found["type"], re.sub(r"(-\d\w?|\d|s|[a-z])$", "", found["type"]))
            code = next((self.aircraft[name] for name in names if name in self.aircraft), None)
            if code is None:
                hint = suggestion(found["type"], self.rules.aircraft)
                raise FileError(say("unknown_aircraft", type=brief(found["type"]), hint=hint))
            groups.append((code, int(found["count"])))
        return [{"type": code, "aircraft": count} for code, count in groups if count]


def _spellings(codes: list[str]) -> dict[str, str]:
    """Each code, by itself and by its words in any language."""
    words = {
        fold(spoken(language).get(f"page.{kind}.{code}", code)): code
        for language in languages()
        for kind in ("type", "short")
        for code in codes
    }
    return words | {fold(code): code for code in codes}


def _tidy(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value
