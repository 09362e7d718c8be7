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


def numbers(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from numbers(value, f"{prefix}{key}_")
        elif isinstance(value, int):
            yield prefix + key


def test_every_term_has_an_explanation_and_every_explanation_a_term():
    assert len(TERMS) > 50
    wanted = {f"glossary.{term}.{part}" for term in TERMS for part in ("name", "text")}
    assert {key for key in catalogue("en") if key.startswith("glossary.")} == wanted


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

    assert found("tutorial.", r"\]\((\w+)\)") - set(TERMS) == set()
    assert found("glossary.", r"\{(\w+)\}") - set(numbers(to_builtins(standard_rules()))) == set()


def test_no_explanation_has_a_number_of_its_own():
    texts = [text for key, text in catalogue("en").items() if key.startswith("glossary.")]
    assert [text for text in texts if re.search(r"\d", text)] == []


def test_the_pages_help_and_its_catalogue_agree():
    source = "".join(path.read_text("utf-8") for path in WEB.rglob("*.js"))
    written = set(re.findall(r'"((?:tutorial|help|warning)\.[\w.]+)"', source))
    keys = {k for k in catalogue("en") if re.match(r"(tutorial(\.end)?|help|warning)\.\w+$", k)}
    assert written == {key for key in keys if key.removesuffix("_one") not in RULES}
