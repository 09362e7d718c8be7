"""The catalogues agree with the source and with each other."""

import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from msgspec import inspect, to_builtins

import kubosen
from kubosen.bots.tricks import TRICKS
from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.files.maps import shipped_maps
from kubosen.files.rulesets import shipped_rulesets
from kubosen.fog.audience import OWNER_ONLY, PUBLIC
from kubosen.model.events import Purpose
from kubosen.model.rolls import Stage
from kubosen.model.ruleset import Ruleset
from kubosen.model.scenario import Scenario
from kubosen.model.terms import AirRole, AirStatus, Priority, Step, Weapon
from kubosen.tutorial import script
from kubosen.words.messages import catalogue, languages, say, spoken
from kubosen.workshop.chance.recipe import recipe
from tests.support.positions import STANDARD
from tests.support.wording import Source, placeholders

PACKAGE = Path(kubosen.__file__).parent
ENGLISH = catalogue("en")
OTHERS = [language for language in languages() if language != "en"]
# What only the command line prints is in English alone.
COMMAND_LINE = re.compile(
    r"(files|calibrate|serve|verify)\.|replay\.(unfinished|no_language|over_the_save|written|weighing|weighed)$"
)
ROSTER = tomllib.loads((PACKAGE / "data/workshop/air.toml").read_text(encoding="utf-8"))["aircraft"]
TYPES = {*STANDARD.ships, *STANDARD.aircraft, *ROSTER["japan"]}
JAPANESE = re.compile(r"[\u3040-\u9fff]")


@pytest.fixture(scope="module")
def source():
    paths = [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js"), *PACKAGE.glob("*/templates/*.html")]
    paths += PACKAGE.rglob("*.typ")
    found = Source({str(path): path.read_text(encoding="utf-8") for path in paths})
    # Words that come from data, and not from strings in the source.
    found.texts |= {*STANDARD.ships, *to_builtins(STANDARD.options), "deck_out", *"mrx"}
    found.texts |= {*shipped_rulesets(), "house-rules", *script.puzzles(), *TRICKS}
    found.texts |= {*shipped_maps(), *recipe().sizes, "advanced-1944"}
    found.texts |= model_words(inspect.type_info(tuple[Scenario, Ruleset]).item_types)
    return found


def model_words(shapes):
    """The types, keys and words of the designers' files, from which the editor makes its forms."""
    words = set()
    for shape in shapes:
        fields = getattr(shape, "fields", ())
        words |= {*getattr(shape, "values", ()), *(field.name for field in fields)}
        words |= {getattr(getattr(shape, "cls", None), "__name__", "")} - {""}
        inner = [
            getattr(shape, name) for name in ("item_type", "value_type") if hasattr(shape, name)
        ]
        words |= model_words([*inner, *(field.type for field in fields)])
    return words


def untranslated(english, other):
    """A language need not have a singular."""
    wanted = {key for key in english if not COMMAND_LINE.match(key)}
    return {key for key in wanted - set(other) if key.removesuffix("_one") not in other}


def left_over(english, other):
    return set(other) - set(english) - {f"page.short.{code}" for code in TYPES}


def marks(message):
    """What the page makes into links and buttons, and the rules that it cites."""
    terms = sorted(re.findall(r"\]\((\w+)\)", message))
    return terms, message.count("*"), re.findall(r"[(（](\d+\.\d+)[)）]", message)


def mismatched(english, other):
    return {
        key
        for key in set(english) & set(other)
        if placeholders(english[key]) != placeholders(other[key])
        or marks(english[key]) != marks(other[key])
    }


def test_every_message_that_the_source_asks_for_is_there(source):
    assert len(source.asked) > 600
    assert source.missing(ENGLISH) == set()


def test_every_message_is_used(source):
    assert source.unused(ENGLISH) == set()


@pytest.mark.parametrize(
    ("name", "text", "key"),
    [
        ("a.py", 'say("log.krill")', "log.krill"),
        ("a.py", 'say(f"log.{what}"); what = "krill"', "log.krill"),
        ("a.py", 'raise Refusal("krill" if a else b); f"refusal.{reason}"', "refusal.krill"),
        ("a.js", 't("page.krill", { count })', "page.krill"),
        ("a.js", 't(`page.sea.${a ? "krill" : b}`)', "page.sea.krill"),
        ("a.html", '{{ t("sea." ~ "krill") }}{{ "report." ~ key }}', "report.sea.krill"),
    ],
)
def test_a_planted_missing_or_unused_message_is_found(name, text, key):
    planted, spare = Source({name: text}), key.replace("krill", "squid")
    assert planted.missing({"other.key"})
    assert not planted.missing({key})
    assert planted.unused({key, f"{key}_one", spare}) == {spare}


def test_a_message_planted_in_any_table_of_the_catalogue_is_found_unused(source):
    planted = {f"{key.rpartition('.')[0]}.krill" for key in ENGLISH}
    assert source.unused(planted) == planted


def test_planted_faults_of_translation_are_found():
    english = {"a": "{n} ships", "a_one": "A ship", "b": "[Go](dash) (6.2)", "c": "Sunk"}
    other = {"a": "{count}隻", "b": "[進む](dash)（6.1）", "d": "沈没"}
    assert untranslated(english, other) == {"c"}
    assert left_over(english, other) == {"d"}
    assert mismatched(english, other) == {"a", "b"}


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("faults", [untranslated, left_over, mismatched])
def test_a_translation_has_the_same_messages_with_the_same_details(language, faults):
    assert faults(ENGLISH, catalogue(language)) == set()


@pytest.mark.parametrize("language", languages())
def test_no_key_is_in_two_files(language):
    def count(table):
        return sum(count(each) if isinstance(each, dict) else 1 for each in table.values())

    files = (PACKAGE / "data" / "messages" / language).glob("*.toml")
    total = sum(count(tomllib.loads(path.read_text(encoding="utf-8"))) for path in files)
    assert total == len(catalogue(language))


@pytest.mark.parametrize("language", languages())
def test_the_coach_names_buttons_by_their_labels(language):
    said = spoken(language)
    lessons = " ".join(text for key, text in said.items() if key.startswith("tutorial."))
    labels = {said["page.prompt.end"], said["page.staff.accept"], said["page.prompt.undo"], "?"}
    assert set(re.findall(r"\*([^*]+)\*", lessons)) == labels


def test_every_event_and_term_of_the_game_has_its_words():
    kinds = {kind.__struct_config__.tag for kind in PUBLIC | OWNER_ONLY}
    assert kinds - {key.split(".")[1] for key in ENGLISH if key.startswith("log.")} == set()
    families = {
        "log.checked.{}_made": Purpose,
        "log.checked.{}_failed": Purpose,
        "page.air.{}": AirStatus,
        "page.priority.{}": Priority,
        "page.report.fires.{}": Weapon,
        "page.report.stage.{}": Stage,
        "page.role.{}": AirRole,
        "page.step.{}": Step,
    }
    wanted = {key.format(word) for key, words in families.items() for word in get_args(words)}
    wanted |= {f"page.type.{code}" for code in STANDARD.ships}
    # Return fire is shown with the fighters that drew it.
    assert wanted - set(ENGLISH) == {"page.report.stage.return_fire"}


def test_japanese_is_not_lent_the_english_singular():
    assert say("page.units_one", "ja", count=1) == "1ユニット"
    english = {
        key for key, text in spoken("ja").items() if re.search(r"[a-z]+ [a-z]+ [a-z]+", text)
    }
    assert {key for key in english if not COMMAND_LINE.match(key)} == set()


def test_no_japanese_message_has_an_english_word():
    def words(text):
        return re.findall(r"[A-Za-z][a-z]{2,}", re.sub(r"\{[\w:,]+\}|\]\(\w+\)", "", text))

    keys_and_commands = (
        "Kubosen Enter Esc Tab Webhook https kubosen serve host verify replay public url end"
    )
    found = {word for text in catalogue("ja").values() for word in words(text)}
    in_files = {"map", "pack", "quick", "rules", "toml", "pieces", "hex", "miles"}
    assert found == {*keys_and_commands.split(), *in_files, "you", "example", "org"}


def texts_of(data):
    """Each text of a scenario beside its Japanese."""
    if isinstance(data, dict):
        yield from ((data[key[:-3]], data[key]) for key in data if key.endswith("_ja"))
    if isinstance(data, dict | list | tuple):
        for each in data.values() if isinstance(data, dict) else data:
            yield from texts_of(each)


@pytest.mark.parametrize("name", [*shipped_scenarios(), *script.scripts()])
def test_every_name_and_briefing_of_a_shipped_battle_is_in_japanese(name):
    battle = script.battle_of(name) if name in script.scripts() else read_battle(name)
    texts = list(texts_of(to_builtins(battle.scenario)))
    assert len(texts) > len(battle.ships)
    assert [text for text, japanese in texts if text and not JAPANESE.search(japanese)] == []
    names = {card.entry.name for card in battle.ships.values()}
    for side in (battle.scenario.japan, battle.scenario.us):
        assert {*side.history.sunk, *side.history.damaged} <= names


@pytest.mark.parametrize("language", languages())
def test_the_lab_and_the_workshop_name_no_key_of_a_file(language):
    shown = {k: v for k, v in catalogue(language).items() if k.startswith(("lab.", "workshop."))}
    assert shown
    assert [key for key, text in shown.items() if re.search(r"[a-z]{2}\.[a-z_]+ =", text)] == []
