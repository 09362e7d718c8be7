"""Checks the air tables for overfitting, by leaving one battle out at a time.

For each side it picks the dive, torpedo and flak numbers that best fit the other battles, and
with them fights the battle left out. It prints the fit of those predictions alone.
"""

from itertools import product

from kubosen.files.rulesets import read_ruleset, with_overrides
from kubosen.files.tables import read_table
from kubosen.lab.calibration import air_strikes, fit
from kubosen.lab.calibration.figures import PastStrike
from kubosen.lab.calibration.report import fit_cells
from kubosen.lab.calibration.run import shipped_tables
from kubosen.model.ruleset import Ruleset
from kubosen.model.terms import ENEMY, SIDES, Side

TRIALS, SEED = 200, 1
FITTED = ("bomb_hits", "torpedo_hits", "attackers_lost")


def candidates(side: Side) -> dict[tuple[int, int, int], Ruleset]:
    """The standard rules, with each of the three numbers one lower, the same or one higher."""
    rules, enemy = read_ruleset(), ENEMY[side]
    raid, found = rules.raid, {}
    for dive, torpedo, flak in product((0, -1, 1), repeat=3):
        changes = {
            f"raid.dive.{side}.1": raid.dive.of(side)[0] + dive,
            f"raid.torpedo.{side}.1": raid.torpedo.of(side)[0] + torpedo,
            f"raid.flak.dive.{enemy}": raid.flak.dive.of(enemy) + flak,
            f"raid.flak.torpedo.{enemy}": raid.flak.torpedo.of(enemy) + flak,
        }
        found[dive, torpedo, flak] = with_overrides(rules, changes)
    return found


def error(strikes: list[PastStrike]) -> float:
    """Squared misses, each scaled as for a count of chance events."""
    large = [strike for strike in strikes if strike.bombers >= fit.FEWEST_BOMBERS]
    figures = [strike.figures[name] for strike in large for name in FITTED]
    return sum(
        (f.mean - f.record) ** 2 / (f.mean + f.record + 1) for f in figures if f.record is not None
    )


def main() -> None:
    rows = read_table(shipped_tables()["air-strikes"], air_strikes.COLUMNS).rows
    predicted = []
    for side in SIDES:
        own = [row for row in rows if row.text("attacker") == side]
        battles = {row.text("id"): row.text("battle") for row in own}
        fought = {
            shift: [air_strikes.fight(row, row.text("id"), rules, TRIALS, SEED) for row in own]
            for shift, rules in candidates(side).items()
        }
        for left_out in dict.fromkeys(battles.values()):
            errors = {
                shift: error([s for s in strikes if battles[s.id] != left_out])
                for shift, strikes in fought.items()
            }
            best = min(errors, key=errors.__getitem__)
            print(f"{side} without {left_out}: dive, torpedo and flak shift by {best}")
            predicted += [s for s in fought[best] if battles[s.id] == left_out]
    for measure in fit.of_strikes(predicted):
        print(*fit_cells(measure), "met" if measure.met else "MISSED", sep=" | ")


if __name__ == "__main__":
    main()
