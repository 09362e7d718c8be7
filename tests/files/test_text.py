"""Files as people save them read the same as clean ones."""

import re
from pathlib import Path

import pytest

from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.files.errors import FileError
from kubosen.files.text import decode_text

SAMPLE = Path(__file__).parent / "samples/scenario-1.toml"
WIDE = str.maketrans("0123456789", "０１２３４５６７８９")
CODES = re.compile(r'\b(type|zone|kind|edge|stance|priority|map|base) = "[^"]*"')

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "shift-jis": lambda text: text.replace("\n", "\r\n").encode("cp932"),
    "full-width digits": lambda text: text.translate(WIDE).encode("cp932"),
    "full-width signs": lambda text: text.replace(" = ", "\u3000＝\u3000").encode(),
    "letter case": lambda text: CODES.sub(lambda code: code[0].swapcase(), text).encode(),
    "python's truth": lambda text: text.replace("= true", "= True").encode(),
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text).encode(),
    "bare hexes": lambda text: re.sub(r'"(\d{4})"', r"\1", text).encode(),
    "quoted numbers": lambda text: re.sub(r"= (\d+)$", r'= "\1"', text, flags=re.M).encode(),
    "quoted time": lambda text: re.sub(r"= (1942.{6})T(.{5}).*", r'= "\1 \2"', text).encode(),
    "fenced": lambda text: f"```toml\n{text}```\n".encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_scenario_reads_the_same_however_it_was_saved(way, tmp_path):
    data = SAVED[way](SAMPLE.read_text("utf-8"))
    assert data != SAMPLE.read_bytes()
    (tmp_path / "saved.toml").write_bytes(data)
    assert read_battle(tmp_path / "saved.toml").scenario == read_battle(SAMPLE).scenario


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_scenario_survives_japanese_windows(name, tmp_path):
    text = shipped_scenarios()[name].read_text("utf-8").translate(WIDE).replace("\n", "\r\n")
    (tmp_path / "saved.toml").write_bytes(text.encode("cp932"))
    assert read_battle(tmp_path / "saved.toml").scenario == read_battle(name).scenario


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((name, "cp1252") for name in ("Nouméa", "10° S", "“Ryûjô’s” end…", "Hvalfjörður — ½")),
        *((name, "cp932") for name in ("潮", "翔鶴", "MO機動部隊", "ｶﾞﾀﾞﾙｶﾅﾙ", "空母ﾜｽﾌﾟ")),
    ],
)
def test_western_and_japanese_windows_are_told_apart(text, encoding):
    assert decode_text(f'"{text}"'.encode(encoding), "file") == f'"{text}"'


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "gbk") for name in ("珊瑚海海战", "东京", "北京", "大和", "翔鶴", "シカゴ")),
        *(("珊瑚海海戦", encoding) for encoding in ("euc_jp", "iso2022_jp")),
        ("珊瑚海海戰", "big5"),
        ("산호해 해전", "cp949"),
        *(("Бой у острова Саво", encoding) for encoding in ("cp1251", "koi8_r", "cp866")),
        ("ЯМАТО", "cp1251"),
        ("Błyskawica", "cp1250"),
        ("Dvořák", "cp1250"),
        ("Αβέρωφ", "cp1253"),
        ("Deniz Savaşı", "cp1254"),
        *(("Nouméa", encoding) for encoding in ("mac_roman", "cp850")),
    ],
)
def test_a_code_page_that_is_not_read_is_refused_and_never_garbled(name, encoding):
    with pytest.raises(FileError, match=r"Line 2 .* Save the file as UTF-8"):
        decode_text(f'turns = 4\nname = "{name}"\n'.encode(encoding), "file")


@pytest.mark.parametrize("encoding", ["gbk", "big5", "cp949", "euc_jp"])
def test_a_whole_scenario_in_another_code_page_is_refused(encoding, tmp_path):
    (tmp_path / "saved.toml").write_bytes(SAMPLE.read_text("utf-8").encode(encoding, "replace"))
    with pytest.raises(FileError, match="Save the file as UTF-8"):
        read_battle(tmp_path / "saved.toml")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('a = 1\nb = "翔鶴と瑞鶴"'.encode()[:-2], "Line 2 is not valid UTF-8"),
        (b"PK\x03\x04 a spreadsheet", "not a text file"),
        (b'turns = 12\nname = "a\0b"', "Line 2 holds a zero byte"),
    ],
)
def test_what_cannot_be_decoded_names_the_cause(data, cause):
    with pytest.raises(FileError, match=cause):
        decode_text(data, "file")
