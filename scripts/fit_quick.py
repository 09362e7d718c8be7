"""Write the `quick` ruleset, with its tables fitted to the standard rules' dice.

    python -m scripts.fit_quick

A column's results have the dice's exact mean at its middle strength, and follow their exact
distribution as nearly as six whole numbers can. A shift makes up for what a strength leaves out:
hits on a stopped ship may count twice.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import comb, floor, log
from statistics import fmean

from kubosen.files.rulesets import STANDARD, standard_rules
from kubosen.model.ruleset import Ruleset, adjusted
from kubosen.model.terms import DIE_FACES, SIDES

FILE = STANDARD.with_stem("quick")
# The greatest strength of each column. The middles are the strengths that come up most.
FEW = (1, 2, 3, 4, 5, 6, 9, 14, 17, 22)
MANY = (1, 2, 3, 4, 5, 7, 10, 13, 16, 19, 25, 30, 39, 50)
COLUMN_RATIO = 1.3  # of one column of MANY to the one before

HEAD = """\
# The standard rules, with one die for each stage of a fight. Written by scripts/fit_quick.py.
# To write your own tables, copy this file and give it another name.
format = 2
name = "Quick"
combat = "tables"

# A stage's strength is the sum of the numbers that its dice would have needed. It picks the column.
# `shifts` move that many columns to the right: japan, us and night in any stage; surprise for guns
# and torpedoes; and nimble, slow and stopped for the target of bombs and aerial_torpedoes.
[stages]"""
TABLES = """
# A column is for the strengths from `least` to `most`, and has the results for a die of 1 to 6.
[tables]"""


def outcomes(dice: float, numbers: list[int]) -> dict[int, float]:
    """The chance of each count of hits, from dice that all need any one of `numbers`."""
    chances: dict[int, float] = defaultdict(float)
    # A part of a die is thrown that part of the time.
    for count, share in ((floor(dice), 1 - dice % 1), (floor(dice) + 1, dice % 1)):
        for number, hits in product(numbers, range(count + 1)):
            p = number / DIE_FACES
            chance = comb(count, hits) * p**hits * (1 - p) ** (count - hits)
            chances[hits] += share * chance / len(numbers)
    return chances


def results(dice: float, numbers: list[int]) -> list[int]:
    """The mean of each sixth of the outcomes, best first, rounded so that the mean is kept."""
    sixths, below = [0.0] * DIE_FACES, 0.0
    for hits, chance in sorted(outcomes(dice, numbers).items(), reverse=True):
        above = below + chance * DIE_FACES
        for face in range(DIE_FACES):
            sixths[face] += hits * max(0.0, min(above, face + 1) - max(below, face))
        below = above
    whole = [floor(sixth) for sixth in sixths]
    short = round(dice * fmean(numbers)) - sum(whole)
    for face in sorted(range(DIE_FACES), key=lambda f: round(whole[f] - sixths[f], 9))[:short]:
        whole[face] += 1
    return sorted(whole, reverse=True)


def shifts(rules: Ruleset) -> tuple[dict[str, int], dict[str, int]]:
    """For bombs and aerial torpedoes: the columns by which the dice's mean passes the strength."""
    raid = rules.raid
    dive, torpedo = ([kind.of(side)[0] for side in SIDES] for kind in (raid.dive, raid.torpedo))

    def doubled(numbers: list[int]) -> int:
        needs = [adjusted(number, raid.stopped_bonus) for number in numbers]
        ratio = fmean([1 + min(need, raid.stopped_double) / need for need in needs])
        return round(log(ratio, COLUMN_RATIO))

    return {"stopped": doubled(dive)}, {"stopped": doubled(torpedo)}


def lines(rules: Ruleset) -> Iterator[str]:
    raid = rules.raid
    bombs, torpedoes = shifts(rules)
    yield HEAD
    for stage, table, by in (
        ("approach", "A", {}),
        ("interception", "B", {}),
        ("air_combat", "C", {}),
        ("flak", "C", {}),
        ("bombs", "D", bombs),
        ("aerial_torpedoes", "C", torpedoes),
        ("airfield", "C", {}),
        ("guns", "C", {}),
        ("torpedoes", "C", {}),
        ("damage", "B", {}),
    ):
        moves = ", ".join(f"{condition} = {shift}" for condition, shift in by.items() if shift)
        shifted = f", shifts = {{ {moves} }}" if moves else ""
        yield f'{stage} = {{ table = "{table}"{shifted} }}'
    yield TABLES
    astray = [DIE_FACES - band.number for band in raid.approach]
    dive = [raid.dive.of(side)[0] for side in SIDES]
    # Each table follows the dice that it most often stands for. A low die favours its roller.
    for table, what, tops, numbers, skies, order in (
        ("A", "units that go astray", FEW, astray, [0], -1),
        ("B", "interceptors, and mishaps", FEW, [raid.intercept_own], [0], 1),
        ("C", "hits", MANY, [raid.against_base], [0], 1),
        ("D", "bomb hits, which vary with the sky", MANY, dive, raid.sky, 1),
    ):
        yield f"{table} = [  # {what}"
        needs = [adjusted(number, sky) for number in numbers for sky in skies]
        for below, most in zip((0, *tops), tops, strict=False):
            column = results((below + 1 + most) / 2 / fmean(numbers), needs)[::order]
            yield f"    {{ least = {below + 1}, most = {most}, results = {column} }},"
        yield "]"


def text() -> str:
    return "\n".join(lines(standard_rules())) + "\n"


if __name__ == "__main__":
    FILE.write_text(text(), encoding="utf-8", newline="\n")
