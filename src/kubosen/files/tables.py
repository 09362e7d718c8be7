"""CSV files as spreadsheets save them: any delimiter, blank rows, a title above the header."""

import csv
import io
import math
import re
from collections.abc import Collection
from pathlib import Path

from msgspec import Struct

from kubosen.files.errors import FileError, brief, refusal, say
from kubosen.files.limits import MOST_TABLE_BYTES
from kubosen.files.schema import TRUTHS
from kubosen.files.text import decode_text, fold, read_bytes

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50  # rows
_UNKNOWN = {"?", "??", "na", "n/a", "n.a.", "#n/a", "nan", "null", "unknown", "不明"}
_NO_VALUE = {"", "-", "–", "—", "none", *_UNKNOWN}
_TOTALS = {"total", "totals", "grand total", "合計", "総計"}
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")

_Record = tuple[int, list[str]]


class Row(Struct, frozen=True):
    """One row. A column that the file lacks reads as blank."""

    file: str
    line: int
    cells: dict[str, str]

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def is_blank(self, column: str) -> bool:
        """Empty, or with only a mark for nothing or for not known."""
        return fold(self.text(column)) in _NO_VALUE

    def is_unknown(self, column: str) -> bool:
        return fold(self.text(column)) in _UNKNOWN

    def known(self, column: str) -> "Row":
        """This row, unless the cell says that it is not known, which is not the same as none."""
        if self.is_unknown(column):
            raise self._refusal(column, "cell_unknown")
        return self

    def number(self, column: str) -> float | None:
        """The cell's number, with a decimal point or comma, or None if it is blank."""
        text = fold(self.text(column)).replace("−", "-")
        if text in _NO_VALUE:
            return None
        if _THOUSANDS.fullmatch(text):
            raise self._refusal(column, "cell_ambiguous")
        number = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan
        if not math.isfinite(number):
            raise self._refusal(column, "cell_number")
        return number

    def count(self, column: str) -> int | None:
        """A whole number from 0 up, or None if the cell is blank."""
        number = self.number(column)
        if number is not None and not (number >= 0 and number.is_integer()):
            raise self._refusal(column, "cell_count")
        return None if number is None else int(number)

    def flag(self, column: str) -> bool:
        """Yes or no. A blank is no."""
        text = fold(self.known(column).text(column))
        if text not in TRUTHS and text not in _NO_VALUE:
            raise self._refusal(column, "cell_flag")
        return TRUTHS.get(text, False)

    def error(self, column: str, why: str) -> FileError:
        return refusal(self.file, "cell", line=self.line, column=column, why=why)

    def _refusal(self, column: str, sentence: str) -> FileError:
        return self.error(column, say(sentence, value=brief(self.text(column))))


class Spreadsheet(Struct, frozen=True):
    columns: tuple[str, ...]  # in lower case, with underscores between words
    rows: tuple[Row, ...]


def read_table(path: str | Path, known: Collection[str]) -> Spreadsheet:
    """The table whose header is the row with the most of the `known` column names."""
    return table_in(decode_text(read_bytes(path, MOST_TABLE_BYTES), path), known, path)


def table_in(text: str, known: Collection[str], path: object, ragged: bool = False) -> Spreadsheet:
    """`ragged` rows may stop short, as typed ones do."""
    delimiter, start = _find_header(text, known, path)
    (_, header), *records = _records(text, delimiter, start, path)
    names = [_column(cell) for cell in header]
    if twice := next((name for name in known if names.count(name) > 1), None):
        raise refusal(path, "column_twice", column=twice)
    # A header or row may end in empty cells, but a row that stops short may have been cut off.
    width = max(n for n, name in enumerate(names, 1) if name)
    rows = []
    for line, cells in records:
        if [_column(cell) for cell in cells[:1]] == names[:1] and [*map(_column, cells)] == names:
            continue  # the header again, where two files were joined
        if fold(cells[0]) in _TOTALS or (len(cells) == 1 and cells[0].startswith("#")):
            continue
        if any(cells[len(names) :]):
            raise refusal(path, "row_long", line=line, count=len(cells), columns=width)
        if len(cells) < width and not ragged:
            raise refusal(path, "row_short", line=line, count=len(cells), columns=width)
        rows.append(Row(str(path), line, dict(zip(names, cells, strict=False))))
    return Spreadsheet(tuple(name for name in names if name), tuple(rows))


def _column(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", fold(cell))


def _find_header(text: str, known: Collection[str], path: object) -> tuple[str, int]:
    """The delimiter, and how many lines lie above the header."""
    lines = [(n, line) for n, line in enumerate(text.split("\n")) if line.strip(f' "{_DELIMITERS}')]
    best, found = 0, None
    for n, line in lines[:_HEADER_WITHIN]:
        for delimiter in _DELIMITERS:
            names = {_column(cell.strip(" \"'")) for cell in line.split(delimiter)}
            if (score := len(names.intersection(known))) > best:
                best, found = score, (delimiter, n)
    if not lines:
        raise refusal(path, "empty")
    if found is None:
        raise refusal(path, "no_header", columns=", ".join(sorted(known)))
    return found


def _records(text: str, delimiter: str, start: int, path: object) -> list[_Record]:
    """The rows that are not blank, from the header on, each with its first line's number."""
    body = io.StringIO(text.split("\n", start)[-1])
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    records, line = [], start + 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                records.append((line, cells))
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise refusal(path, "csv_syntax", line=line, cause=error) from None
    return records
