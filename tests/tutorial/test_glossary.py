"""Every term has an explanation, and every link an anchor. These need no browser."""

import re
from pathlib import Path

import pytest
from msgspec import to_builtins

import kubosen
from kubosen.files.rulesets import standard_rules
from kubosen.tutorial.mistakes import RULES
from kubosen.words.messages import catalogue, languages
from kubosen.words.rulebook import rulebook_html

WEB = Path(kubosen.__file__).parent / "web"
TERMS = dict(
    re.findall(r'^  (\w+): \[\s*"([\d.]+)"', (WEB / "play/help/terms.js").read_text("utf-8"), re.M)
)
# Where the rulebook says a term in other words than the glossary's heading.
IN_THE_RULEBOOK = {
    "en": {
        "bombard": "bombards",
        "chance": "search succeeds on",
        "column": "keeps its column",
        "condition": "close her deck",
        "end": "end the step",
        "fingerprint": "key's fingerprint",
        "launches": "launch rating",
        "long_range": "long-range route",
        "margin": "is the margin",
        "recall": "bring back",
        "reorganise": "split, merge and trade",
        "score": "you score",
        "setup": "sets up",
        "surface": "rounds of simultaneous fire",
        "unknown": "uncontacted",
    },
    "ja": {
        "chance": "以下で成功",
        "column": "編成表の欄",
        "condition": "飛行甲板が使用不能",
        "encounter": "邂逅表で判定",
        "end": "手番を終了",
        "fingerprint": "鍵のハッシュ値",
        "recall": "復帰",
        "reorganise": "分割、合流",
        "score": "得点は次のとおり",
        "surface": "両軍が同時に射撃",
        "undo": "取り消せる",
        "unknown": "未接触",
        "wreck": "沈没",
    },
}


def numbers(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from numbers(value, f"{prefix}{key}_")
        elif isinstance(value, int):
            yield prefix + key


def test_every_term_has_an_explanation_and_every_explanation_a_term():
    assert len(TERMS) > 50
    wanted = {f"glossary.{term}.{part}" for term in TERMS for part in ("name", "text")}
    given = {key for key in catalogue("en") if key.startswith("glossary.")}
    spare = {f"glossary.{term}.{part}" for term in TERMS for part in ("words", "tables")}
    assert given - spare == wanted


def rule_texts(language):
    """Each rule's words, with its tables and lists."""
    _, *parts = re.split(r' id="rule-([\d-]+)"', rulebook_html(standard_rules(), language))
    texts = [re.sub(r"<[^>]*>", "", part).casefold() for part in parts[1::2]]
    return dict(zip([number.replace("-", ".") for number in parts[::2]], texts, strict=True))


def uncovered(terms, language):
    """The terms whose rule never speaks of them."""
    words, texts = catalogue(language), rule_texts(language)

    def covered(term, rule):
        name = re.sub(r"^The | chit$|チット$|s$|\s*[(（].*", "", words[f"glossary.{term}.name"])
        name = IN_THE_RULEBOOK[language].get(term, name or words[f"glossary.{term}.name"])
        return name.casefold() in texts[rule]

    return {term for term, rule in terms.items() if not covered(term, rule)}


@pytest.mark.parametrize("language", languages())
def test_every_term_leads_to_a_rule_that_speaks_of_it(language):
    assert uncovered(TERMS, language) == set()
    astray = {"die": "1", "luck": "12", "estimate": "12", "staff": "2.5"}
    assert uncovered(astray, language) >= {"luck", "estimate", "staff"}


@pytest.mark.parametrize("language", languages())
def test_every_link_has_its_anchor(language):
    anchors = set(re.findall(r'id="rule-([\d-]+)"', rulebook_html(standard_rules(), language)))
    assert {
        rule.replace(".", "-") for rule in (*TERMS.values(), *RULES.values())
    } - anchors == set()


@pytest.mark.parametrize("language", languages())
def test_the_coach_marks_only_terms_and_the_glossary_names_only_the_rulesets_numbers(language):
    def found(family, pattern):
        texts = [text for key, text in catalogue(language).items() if key.startswith(family)]
        return set(re.findall(pattern, " ".join(texts)))

    assert found(("tutorial.", "puzzle."), r"\]\((\w+)\)") - set(TERMS) == set()
    assert found("glossary.", r"\{(\w+)\}") - set(numbers(to_builtins(standard_rules()))) == set()


def test_no_explanation_has_a_number_of_its_own():
    texts = [text for key, text in catalogue("en").items() if key.startswith("glossary.")]
    assert [text for text in texts if re.search(r"\d", text)] == []


def test_the_pages_help_and_its_catalogue_agree():
    source = "".join(path.read_text("utf-8") for path in WEB.rglob("*.js"))
    written = set(re.findall(r'"((?:tutorial|help|puzzles|warning)\.[\w.]+)"', source))
    keys = {
        k
        for k in catalogue("en")
        if re.match(r"(tutorial(\.end)?|help(\.book)?|puzzles|warning)\.\w+$", k)
    }
    assert written == {key.removesuffix("_one") for key in keys} - set(RULES)
