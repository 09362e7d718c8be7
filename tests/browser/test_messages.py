"""The page and its catalogue agree. These need no browser."""

import re
from pathlib import Path
from typing import get_args

import kubosen
from kubosen.fog.audience import OWNER_ONLY, PUBLIC
from kubosen.messages import catalogue
from kubosen.model.events import Purpose, Stage
from kubosen.model.terms import AirRole, AirStatus, Priority, Step, Weapon

WEB = Path(kubosen.__file__).parent / "web"
SOURCE = "\n".join(path.read_text(encoding="utf-8") for path in sorted(WEB.rglob("*.js")))
KEYS = {key for key in catalogue("en") if key.startswith(("page.", "log."))}
WRITTEN = set(re.findall(r'"((?:page|log)\.[\w.]+)"', SOURCE))
BUILT = re.findall(r"`(page\.[^`]*\$\{[^`]*)`", SOURCE)
KINDS = {kind.__struct_config__.tag for kind in PUBLIC | OWNER_ONLY}


def test_every_key_in_the_source_has_a_message():
    assert len(WRITTEN) > 100
    assert not WRITTEN - KEYS


def test_every_message_is_used():
    def pattern(template):
        steps = re.sub(r"^page\.\$\{verb\}", "page.(place|move)", template)
        return re.sub(r"\$\{[^}]*\}", r"[\\w.]*", steps)

    built = re.compile("|".join([*map(pattern, BUILT), *(rf"log\.{k}(\..*)?" for k in KINDS)]))
    stems = {key.removesuffix("_one") for key in KEYS}
    assert {key for key in stems - WRITTEN if not built.fullmatch(key)} == set()


def test_every_event_and_term_of_the_game_has_its_words():
    assert KINDS - {key.split(".")[1] for key in KEYS if key.startswith("log.")} == set()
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
    # Return fire is shown with the fighters that drew it.
    assert wanted - KEYS == {"page.report.stage.return_fire"}
