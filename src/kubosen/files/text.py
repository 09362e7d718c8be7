"""From a file as people save it to clean text."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from kubosen.files.code_pages import is_japanese, is_western
from kubosen.files.errors import refusal

# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789", "\ufeff")
_FENCED = re.compile(r"```\w*(\n.*\n)```", re.DOTALL)
_SEVEN_BIT_SHIFT = b"\x1b$"  # into Japanese, Korean or Chinese, in ISO 2022


def read_bytes(path: str | Path, most: int) -> bytes:
    """A file's bytes. One that is too large is refused without being read through."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise refusal(path, "no_file") from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112 (it never raises)
            raise refusal(path, "folder") from None
        raise refusal(path, "unreadable", cause=getattr(error, "strerror", error)) from None
    return within(most, data, path)


def within(most: int, data: bytes, file: object) -> bytes:
    if len(data) > most:
        raise refusal(file, "too_large", most=most)
    return data


def decode_text(data: bytes, file: object) -> str:
    """Text with plain line ends and digits, from UTF-8, UTF-16, Shift-JIS or Windows-1252."""
    if data.startswith(b"PK\x03\x04"):
        raise refusal(file, "not_text")
    encoding = _encoding(data)
    if encoding is None:
        plain = re.split(rb"[\x1b\x80-\xff]", data, maxsplit=1)[0]
        raise refusal(file, "code_page", line=plain.count(b"\n") + 1)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise refusal(file, "encoding", line=line, encoding=encoding.upper()) from None
    if "\0" in text:
        raise refusal(file, "zero_byte", line=text.count("\n", 0, text.index("\0")) + 1)
    text = re.sub(r"\r+\n?", lambda end: "\n" if "\n" in end[0] else "\n" * len(end[0]), text)
    if fenced := _FENCED.fullmatch(text.strip()):  # pasted from a forum or a chat
        text = fenced[1]
    return unicodedata.normalize("NFC", text).translate(_DIGITS).removesuffix("\x1a")


def fold(code: str) -> str:
    """What a code is compared by, whatever its letter case, width or padding."""
    return unicodedata.normalize("NFKC", code).strip().casefold()


def _encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 10:  # UTF-16 with no mark: each ASCII letter has a zero byte
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    # Japanese in UTF-8 that is cut short can pass as Shift-JIS, and would then read as nonsense.
    loose = data.decode("utf-8", "replace")
    if _SEVEN_BIT_SHIFT in data:
        return None
    if _attempt(data, "utf-8") is not None or _kana_and_kanji(loose) > loose.count("\ufffd"):
        return "utf-8"
    for encoding, looks_right in (("cp932", is_japanese), ("cp1252", is_western)):
        if (text := _attempt(data, encoding)) and looks_right(text):
            return encoding
    return None


def _kana_and_kanji(text: str) -> int:
    return sum("\u3040" <= letter <= "\u9fff" for letter in text)


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
