"""The rulebook says what the ruleset in force says."""

import re
from html import escape
from itertools import count
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

import kubosen
from kubosen.files.errors import DATA
from kubosen.model.ruleset import Ruleset
from kubosen.words.messages import catalogue, languages
from kubosen.words.rulebook import rulebook_html, rulebook_markdown
from scripts import write_rules
from tests.support.positions import STANDARD

RULES_IN_CHAPTER = (10, 5, 4, 8, 9, 7, 9, 5, 5, 5, 7, 6, 12)
RULES_IN_CHAPTER += (len([*(DATA / "rulebook/en").glob("option-*")]), 8)


def anchors(language):
    return re.findall(r' id="rule-([\d-]+)"', rulebook_html(STANDARD, language))


@pytest.mark.parametrize("language", languages())
def test_the_page_in_the_docs_is_up_to_date(language):
    stale = write_rules.path(language).read_text(encoding="utf-8") != write_rules.page(language)
    assert not stale, "Run: python scripts/write_rules.py"


@pytest.mark.parametrize("language", languages())
def test_every_chapter_and_rule_has_one_anchor(language):
    assert anchors(language) == [
        f"{chapter}-{rule}" if rule else str(chapter)
        for chapter, count in enumerate(RULES_IN_CHAPTER, 1)
        for rule in range(count + 1)
    ]


def test_every_rule_that_an_event_or_a_refusal_cites_is_there():
    code = "".join(p.read_text() for p in Path(kubosen.__file__).parent.glob("rules/**/*.py"))
    refusals = " ".join(text for key, text in catalogue("en").items() if key.startswith("refusal."))
    cited = re.findall(r'"(\d+\.\d+)"', code) + re.findall(r"\((\d+\.\d+)\)", refusals)
    assert len(cited) > 50
    assert {rule.replace(".", "-") for rule in cited} <= set(anchors("en"))


@pytest.mark.parametrize("language", languages())
def test_every_rule_says_where_it_comes_from(language):
    html = rulebook_html(STANDARD, language)
    marked = re.findall(r'<p id="rule-[\d-]+"><strong>[\d.]+</strong> ?<abbr class="origin ', html)
    assert len(marked) == sum(RULES_IN_CHAPTER)
    assert not re.search(r"\[[MRX]\]|\*\*|\|| style=", html)


def settings(data, path=()):
    """The path to each number and switch, with one type of ship and of aircraft for them all."""
    if isinstance(data, int):
        yield path
    elif not isinstance(data, str):
        keys = {("ships",): ["CA"], ("aircraft",): ["D3A"]}.get(path)
        for key in keys or (data if isinstance(data, dict) else range(len(data))):
            yield from settings(data[key], (*path, key))


def altered(path):
    """Rulesets that differ from the standard in one setting."""
    for change in (lambda n: n + 1, lambda n: n - 1, lambda n: n // 25):
        data = here = msgspec.json.decode(msgspec.json.encode(STANDARD))
        for key in path[:-1]:
            here = here[key]
        old = here[path[-1]]
        here[path[-1]] = not old if isinstance(old, bool) else change(old)
        try:
            yield msgspec.convert(data, Ruleset)
        except msgspec.ValidationError:
            continue


@pytest.mark.parametrize("language", languages())
def test_every_number_of_the_ruleset_shows_in_the_rulebook(language):
    standard = rulebook_markdown(STANDARD, language)
    unseen = [
        path
        for path in settings(msgspec.to_builtins(STANDARD))
        if all(rulebook_markdown(rules, language) == standard for rules in altered(path))
    ]
    # The air search table stops at the search's range, however far its last column goes.
    assert set(unseen) <= {("format",), ("search", "air", len(STANDARD.search.air) - 1, "far")}


def numbered(value, numbers):
    """With a different number for each setting."""
    if isinstance(value, msgspec.Struct):
        fields = value.__struct_fields__
        return replace(value, **{key: numbered(getattr(value, key), numbers) for key in fields})
    return next(numbers) if type(value) is int else value


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("optional", [False, True])
def test_each_number_of_13_11_is_in_the_rule_that_it_cites(optional, language):
    switches = dict.fromkeys(STANDARD.options.__struct_fields__, optional)
    rules = replace(numbered(STANDARD, count(1000)), options=replace(STANDARD.options, **switches))
    _, *parts = re.split(r"(?m)^\*\*(\d+\.\d+)\*\*", rulebook_markdown(rules, language))
    texts = dict(zip(parts[::2], parts[1::2], strict=True))
    rows = re.findall(r"(?m)^\|.*\| (.*) \| (\d.*) \|$", texts["13.11"])
    assert len(rows) > 25
    for numbers, cited in rows:
        text = " ".join(texts[rule] for rule in re.findall(r"[\d.]+", cited))
        assert all(number in text for number in re.findall(r"\d{4}", numbers)), cited


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    "name",
    [
        "<script>alert(1)</script>",
        "[x](javascript:alert(1)) ![y](z)",
        "a | b \\| c",
        "**5.7** [M] `x` _y_ &amp; {{ 7 * 7 }}",
        "<https://example.org>",
    ],
)
def test_names_from_a_designers_file_stay_text(name, language):
    def html(name):
        ships, aircraft = {name: STANDARD.ships["CA"]}, {name: STANDARD.aircraft["D3A"]}
        return rulebook_html(replace(STANDARD, name=name, ships=ships, aircraft=aircraft), language)

    assert html(name) == html("Plain").replace("Plain", escape(name))


def test_a_name_cannot_begin_a_new_paragraph():
    assert "a # b" in rulebook_html(replace(STANDARD, name="a\n\n# b"))


@pytest.mark.parametrize("language", ["xx", "../en", ""])
def test_a_language_without_a_rulebook_gets_the_english_one(language):
    assert rulebook_html(STANDARD, language) == rulebook_html(STANDARD)
