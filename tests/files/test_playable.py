"""Whatever passes the checks can be played to its end, and the rest is refused in words."""

import copy
import random
import tomllib
from pathlib import Path

import msgspec
import pytest

from kubosen.files.battles import checked_battle
from kubosen.files.errors import FileError, Mistakes, raise_any
from kubosen.files.maps import shipped_map
from kubosen.files.rulesets import fit_ruleset, standard_rules
from kubosen.files.scenarios import check_scenario, fit_scenario
from kubosen.game import Game
from kubosen.rules.dice import Dice
from kubosen.umpire.umpire import Umpire

SAMPLE = tomllib.loads((Path(__file__).parent / "samples/scenario-1.toml").read_text("utf-8"))
NUMBERS = [0, 0, 1, 1, 2, 3, 6, 10, 24, 100]
WORDS = ["2816", "2815", "2811", "0212", "0101", "4732", "Wasp", "CV", "AP", "G4M", "B-17", "us"]
WORDS += ["carrier", "warship", "transport", "fighter", "level", "land", "station", "west"]
JUNK = [-1, 10**30, float("nan"), "", "\0", True, [], {}, [[]], [{}], {"x": 1}]


def slots(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


def change(document, rng, junk):
    holder, key = rng.choice(list(slots(document)))
    value = holder[key]
    if junk:
        holder[key] = copy.deepcopy(rng.choice(JUNK))
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int | float | str):
        holder[key] = rng.choice(WORDS if isinstance(value, str) else NUMBERS)
    elif isinstance(value, list) and value and rng.random() < 0.5:
        value.append(copy.deepcopy(value[0]))
    else:
        del holder[key]


def read(scenario, rules):
    found = Mistakes("scenario"), Mistakes("rules")
    ruleset, hex_map = fit_ruleset(rules, found[1]), shipped_map("south-pacific")
    fitted = fit_scenario(scenario, ruleset, found[0])
    check_scenario(fitted, ruleset, hex_map, found[0])
    raise_any(*found)
    return fitted, ruleset, hex_map


def strange_battle(rng, changes=12):
    """The sample, after every one of many random changes that the checks let through."""
    documents = [SAMPLE, msgspec.json.decode(msgspec.json.encode(standard_rules()))]
    for _ in range(changes):
        tried = copy.deepcopy(documents)
        change(rng.choice(tried), rng, junk=False)
        try:
            if read(*tried)[0].turns <= 10:
                documents = tried
        except FileError:
            pass
    return checked_battle(*read(*documents))


def play_out(battle, rng):
    game = Game(Umpire.begin(battle, Dice.from_seed(rng.randrange(1000))))
    for _ in range(20_000):
        if game.over:
            break
        game.play(rng.choice(game.legal_actions()))
    return game


@pytest.mark.parametrize("seed", range(10))
def test_a_battle_that_passes_is_played_to_its_end(seed):
    rng = random.Random(seed)
    game = play_out(strange_battle(rng), rng)
    assert game.over
    assert game.view("us").to_dict()["turn"] >= 1


def test_junk_in_any_place_is_refused_in_words():
    rng, refused = random.Random(1), 0
    for _ in range(150):
        scenario = copy.deepcopy(SAMPLE)
        change(scenario, rng, junk=True)
        try:
            read(scenario, {})
        except FileError as error:
            assert str(error).startswith("scenario: ")
            refused += 1
    assert refused > 100
