"""`kubosen print`, and the files that it makes."""

import json
import re
import sys
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium
import pytest
from msgspec.structs import replace
from PIL import Image

from kubosen.afteraction.words import Words
from kubosen.cli import main
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.kit import press
from kubosen.kit.contents import map_contents
from kubosen.kit.counters import mix
from kubosen.kit.order import Order
from kubosen.kit.waters import waters_of
from kubosen.model.hexes import hex_number

MM = 72 / 25.4
MARKUP = "#read(1) *b* $x$ <i> @r {name} \\u"
LONG = "Her Imperial Majesty's Exceedingly Long Named Cruiser of the Eighth Fleet " + "W" * 60


@pytest.fixture
def kubosen(tmp_path, monkeypatch, capsys):
    """Print in an empty folder, and give the status and the errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["kubosen", "print", *words])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, capsys.readouterr().err

    return run


def design(**names):
    text = shipped_scenarios()["savo-island"].read_text("utf-8")
    for old, new in names.items():
        assert f'= "{old}"' in text
        text = text.replace(f'"{old}"', json.dumps(new, ensure_ascii=False))
    Path("mine.toml").write_text(text, "utf-8")
    return "mine.toml"


def squeezed(text):
    return re.sub(r"\s", "", text)


def read(path):
    pages = list(pypdfium2.PdfDocument(Path(path).read_bytes()))
    return pages, [squeezed(page.get_textpage().get_text_range()) for page in pages]


def drawn(page, kind):
    return page.get_objects([kind], max_depth=20)


def test_a_kit_is_whole_true_to_size_and_searchable(kubosen):
    assert kubosen(design(Chokai=LONG, Aoba=MARKUP)) == (0, "")
    pages, texts = read("savo-island-kit.pdf")
    assert Path("savo-island-kit.pdf").stat().st_size < 10_000_000
    assert {tuple(sorted(round(n / MM) for n in p.get_size())) for p in pages} == {(210, 297)}
    assert not any(any(drawn(page, pdfium.FPDF_PAGEOBJ_IMAGE)) for page in pages)
    for text in drawn(pages[0], pdfium.FPDF_PAGEOBJ_TEXT):
        assert pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(text))

    def on(words):
        return [n for n, text in enumerate(texts) if squeezed(words) in text]

    assert on("Player aid") == [0, 2, 3]  # the cover lists it, and it is one sheet
    for part in ("organisation chart", "air display", "log of ships", "score sheet", "screen"):
        assert on(f"Japan: {part}") and on(f"US: {part}")
    assert on("Without an umpire") and on("Action phase 4") and on("Setting up the battle")
    for name in (LONG, MARKUP):
        assert {*on(name)} & {*on("Counters ")} and {*on(name)} & {*on("Japan: log of ships")}
    assert not any(re.search(r"\{(?!name)\w+\}", text) for text in texts)

    tiles = on("Cut on solid lines")
    waters = waters_of(read_battle("savo-island"), Order())
    assert len(tiles) == waters.tiling(Order()).sheets
    assert all(any(hex_number(h) in texts[n] for n in tiles) for h in waters.hexes())
    letters, first = pages[tiles[0]].get_textpage(), waters.hexes()[0]
    tops = [letters.search(hex_number(h)).get_next()[0] for h in (first, first + 1)]
    above, below = (letters.get_charbox(n)[1] for n in tops)
    assert (above - below) / MM == pytest.approx(19, abs=0.1)
    cuts = [p.get_bounds() for p in drawn(pages[on("Counters 1 of")[0]], pdfium.FPDF_PAGEOBJ_PATH)]
    ticks = sorted({round(x, 2) for x, y, right, top in cuts if right - x < 1 and top - y > 5})
    assert (ticks[1] - ticks[0]) / 72 == pytest.approx(5 / 8, abs=0.001)


def test_japanese_on_letter_paper_has_its_backs_behind_its_fronts(kubosen):
    options = ("--language", "ja", "--paper", "letter", "--backs", "duplex")
    assert kubosen("savo-island", "-o", "kit.pdf", *options) == (0, "")
    pages, texts = read("kit.pdf")
    assert {tuple(sorted(round(n) for n in p.get_size())) for p in pages} == {(612, 792)}
    assert [n for n, text in enumerate(texts) if "早見表" in text] == [0, 2, 3]
    assert any("鳥海" in text and "艦艇記録表" in text for text in texts)
    back = next(n for n, text in enumerate(texts) if "裏面です" in text)
    assert back % 2 == 1 and f"1〜{back + 1}ページは両面" in texts[1]

    def place_of_b(page):
        letters = page.get_textpage()
        left, bottom, right, _ = letters.get_charbox(
            letters.search("B", match_case=True).get_next()[0]
        )
        return (left + right) / 2, bottom

    (x, y), (behind_x, behind_y) = place_of_b(pages[back - 1]), place_of_b(pages[back])
    assert abs(612 - x - behind_x) < 6 * MM and abs(y - behind_y) < 0.1


def test_no_type_or_quality_on_an_air_counter_is_too_small_to_read():
    battle, order = read_battle("philippine-sea"), Order(language="ja")
    faces = {c.front.label: c.front for c in mix(Words(battle, "ja")) if c.front.kind == "air"}
    shown = [replace(face, name="", note="", quality="−1") for face in faces.values()]
    pdf = press._typeset("faces-apart", map_contents(battle, order) | {"faces": shown}, order)
    for page in pypdfium2.PdfDocument(pdf):
        letters = page.get_textpage()
        texts = [letters.get_text_range(n, 1) for n in range(letters.count_chars())]
        sizes = [pdfium.FPDFText_GetFontSize(letters, n) for n, t in enumerate(texts) if t.strip()]
        assert min(sizes) >= 6


def test_the_map_comes_on_one_page_and_everything_as_pictures(kubosen):
    Path("art").mkdir()
    Path("art/index.json").write_text('{"kubosen": "pictures", "front": "001-old-front.png"}')
    Path("art/001-old-front.png").touch()
    Path("art/mine.png").touch()
    assert kubosen("savo-island", "--poster", "map.pdf", "--images", "art") == (0, "")
    (page,), _ = read("map.pdf")
    size = waters_of(read_battle("savo-island"), Order()).size
    assert [n / MM for n in page.get_size()] == pytest.approx([size.real, size.imag], abs=0.1)
    index = json.loads(Path("art/index.json").read_text("utf-8"))
    faces = {each[side] for each in index["counters"] for side in ("front", "back") if side in each}
    assert {p.name for p in Path("art").iterdir()} == faces | {"map.png", "index.json", "mine.png"}
    with Image.open(Path("art", min(faces))) as picture:
        assert picture.size == (index["counter_size"],) * 2
    assert kubosen("savo-island", "--poster", "map.pdf") == (0, "")  # its own kind


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--output", "mine.toml"), "not a printed kit"),
        (("--images", "mine.toml"), "not a folder"),
        (("--output", "a.pdf", "--poster", "./a.pdf"), "two outputs"),
        (("--language", "xx"), "Choose from: en, ja"),
        (("--output", "a.pdf", "--images", "art"), "(U+1F6A2), which is in “Chokai 🚢”"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(kubosen, words, said):
    status, errors = kubosen(design(Chokai="Chokai 🚢"), *words)
    assert status == 2 and said in errors
    assert [path.name for path in Path().iterdir()] == ["mine.toml"]


@pytest.mark.parametrize(
    ("words", "printed", "warned"),
    [
        (("mine",), "Mine", False),
        (("mine/scenario.toml",), "Standard", True),
        (("mine/scenario.toml", "--rules", "mine/rules.toml"), "Mine", False),
    ],
)
def test_a_ruleset_beside_the_scenario_is_used_or_named(
    kubosen, monkeypatch, words, printed, warned
):
    monkeypatch.setattr(press, "kit_pdf", lambda battle, _: battle.rules.name.encode())
    Path("mine").mkdir()
    Path(design()).rename("mine/scenario.toml")
    Path("mine/rules.toml").write_text('format = 2\nname = "Mine"\n[strikes]\nrange = 4\n')
    status, errors = kubosen(*words, "-o", "kit.pdf")
    assert (status, Path("kit.pdf").read_text()) == (0, printed)
    assert ("“Standard”" in errors and "rules.toml" in errors) == warned


def test_without_the_extra_it_says_how_to_install_it(kubosen, monkeypatch):
    monkeypatch.delenv("KUBOSEN_LAUNCHER", raising=False)
    monkeypatch.setitem(sys.modules, "typst", None)
    status, errors = kubosen("savo-island")
    assert status == 2 and "install" in errors and "typst" in errors
