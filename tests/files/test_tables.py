import pytest

from kubosen.files.errors import FileError
from kubosen.files.tables import read_table

CLEAN = 'id,bomb_hits,night,note\nA1,12,yes,"翔鶴, burning"\nA2,,no,\n'


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    return read_table(tmp_path / "t.csv", ["id", "bomb_hits", "night"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n\r\n,,,\r\n"),
        "Strikes of 1942, by id\n\n" + CLEAN,
        "sep=;\nID;Bomb Hits;Night;Note;\nA1;12,0;YES;翔鶴, burning;\nA2;n/a;;;\nTotal;12;;;",
        "id\tbomb-hits\tnight\tnote\n A1 \t１２\tTRUE\t翔鶴, burning\nA2\t\t0\t",
        CLEAN.replace("A2", "id,bomb_hits,night,note\nA2"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text, encoding, tmp_path):
    table = read(tmp_path, text, encoding)
    assert table.columns == ("id", "bomb_hits", "night", "note")
    assert [
        (row.text("id"), row.count("bomb_hits"), row.flag("night"), row.text("note"))
        for row in table.rows
    ] == [("A1", 12, True, "翔鶴, burning"), ("A2", None, False, "")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n", "The file is empty"),
        ("a,b\n1,2", "No header row was found"),
        ("id,night,NIGHT\n", 'two columns called "night"'),
        ("id,night\nA1,no,extra", "Line 2 has 3 cells, and the header has 2"),
        ("id,night\nA1", "Line 2 has 1 cells"),
        ('id,night\n"A1,no\nA2,no', "Line 2 is not valid CSV"),
        ("Title\n\nid,bomb_hits\n\nA1,many", 'Line 5, column bomb_hits: "many" is not a number'),
        ("id;bomb_hits\nA1;1,234", "may be a fraction or thousands"),
        ("id,bomb_hits\nA1,1e999", "is not a number"),
        ("id,bomb_hits\nA1,-1", "not a whole number from 0 up"),
        ("id,night\nA1,dusk", "neither yes nor no"),
    ],
)
def test_a_bad_table_names_the_line_and_cause(text, said, tmp_path):
    with pytest.raises(FileError, match=said):
        for row in read(tmp_path, text).rows:
            row.count("bomb_hits")
            row.flag("night")
