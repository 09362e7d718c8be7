"""A chance battle's par, reckoned from what is in it by weights fitted to captains' games."""

import tomllib
from collections import Counter
from functools import cache
from typing import Final

from kubosen.files.documents import Document
from kubosen.files.errors import DATA
from kubosen.files.rulesets import standard_rules
from kubosen.model.terms import JAPAN, SIDES, US

WEIGHTS: Final = DATA / "workshop/chance-par"  # a file for each ruleset
_FOR_JAPAN: Final = {JAPAN: 1, US: -1}


def traits(scenario: Document, size: str) -> Counter[str]:
    """What par depends on, and how much of each the battle has."""
    rules, found = standard_rules(), Counter({size: 1})
    for side in SIDES:
        entry = scenario[side]
        for ship in (ship for fleet in entry["fleets"] for ship in fleet["ships"]):
            kind = rules.ships[ship["type"]]
            found[f"{side}_gunship_value"] += kind.value * (kind.role == "warship")
            found[f"{side}_transports"] += kind.role == "transport"
            # A size fixes the number of fleet carriers, and so only what they lack counts.
            found[f"{side}_light_carriers"] += ship["type"] == "CVL"
            found["hull_lead"] += (ship.get("hull", kind.hull) - kind.hull) * _FOR_JAPAN[side]
            for group in ship.get("air", ()):
                role = rules.aircraft[group["type"]].role
                steps = round(group["aircraft"] / rules.pieces.step_aircraft)
                found["fighter_lead" if role == "fighter" else "bomber_lead"] += (
                    steps * _FOR_JAPAN[side]
                )
        found[f"{side}_airfield"] += len(entry.get("bases", ()))
    return found


@cache
def weights() -> dict[str, dict[str, float]]:
    files = sorted(WEIGHTS.glob("*.toml"))
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


def reckoned_par(scenario: Document, size: str, rules: str = "standard") -> int:
    known = weights()[rules]
    hundredths = (round(100 * known.get(key, 0)) * n for key, n in traits(scenario, size).items())
    return round(sum(hundredths) / 100)


def other_pars(scenario: Document, size: str) -> dict[str, int]:
    others = [rules for rules in weights() if rules != "standard"]
    return {rules: reckoned_par(scenario, size, rules) for rules in others}
