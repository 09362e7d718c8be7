"""Play the worked example of docs/lab.md, and rewrite that section with what it finds.

    python scripts/lab_example.py [--games 1000] [--jobs N]

Every figure and every answer in the section comes from this run.
"""

import argparse
import textwrap
from pathlib import Path

from kubosen.files.battles import read_battle
from kubosen.lab.comparison import SCORE, Change, Comparison
from kubosen.lab.outcome import MEASURES
from kubosen.lab.pairing import Entrant, Pairing
from kubosen.lab.run import choose_workers, run
from kubosen.lab.words import figure

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs/lab.md"
BEGIN, END = "<!-- scripts/lab_example.py writes from here -->", "<!-- to here -->"
SCENARIO = "eastern-solomons"
QUESTIONS = (
    (
        "What does `blind_strikes` do?",
        "B forbids strikes at uncontacted markers.",
        "standard",
        "docs/examples/no-blind-strikes.toml",
    ),
    (
        "What does `cap_needs_service` do?",
        "Under B, CAP that did not fight comes back ready.",
        "standard",
        "docs/examples/free-cap.toml",
    ),
    (
        "Does the encounter table matter?",
        "These are its two extremes: under A a fleet never slips out of an attack's reach, and "
        "under B it always does.",
        "docs/examples/always-caught.toml",
        "docs/examples/never-caught.toml",
    ),
)


def compare(a: str, b: str, games: int, jobs: int | None) -> Comparison:
    captain = Entrant.named("captain")
    battles = [
        read_battle(SCENARIO, name if name == "standard" else ROOT / name) for name in (a, b)
    ]
    study = Comparison((a, b), [Pairing(battle, captain, captain) for battle in battles], 1, games)
    if not run(study.batch, choose_workers(study.batch, jobs, None), study.fold):
        raise SystemExit("Interrupted. The page is unchanged.")
    return study


def answer(changes: list[Change]) -> str:
    score = next(change for change in changes if change.measure == SCORE)
    low, high = (f"{100 * end:+.1f}" for end in score.by.interval or (-1, 1))
    scores = f"Japan's score goes from {score.before:.1%} to {score.after:.1%}"
    if score.verdict == "real":
        balance = f"B helps {'Japan' if score.by.value > 0 else 'the US'}: {scores}"
    elif score.verdict == "maybe":
        balance = f"B may shift the balance, but these games do not settle it: {scores}"
    else:
        balance = f"No shift in the balance shows: {scores}"
    real = [c for c in changes if c.verdict == "real" and c.measure != SCORE]
    text = f"{balance} (a change of {low} to {high} percentage points)."
    text = "\n".join(textwrap.wrap(text + (" What else changes:" if real else ""), 100))
    if not real:
        return f"{text}\nNothing else changes by more than noise."
    rows = [
        f"| {MEASURES[c.measure]} | {figure(c.before)} | {figure(c.after)} | {c.cells()[4]} |"
        for c in real
    ]
    return "\n".join([text, "", "| In a game | A | B | Change, 95% |", "|---|--:|--:|--:|", *rows])


def section(games: int, jobs: int | None) -> str:
    parts = []
    for title, meaning, a, b in QUESTIONS:
        changes = compare(a, b, games, jobs).changes()[1]
        command = f"```sh\nkubosen compare {SCENARIO} {a} {b} --games {games}\n```"
        parts += [f"### {title}", textwrap.fill(meaning, 100), command, answer(changes)]
    return "\n\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="under each ruleset")
    parser.add_argument("--jobs", type=int, help="all cores, unless given")
    options = parser.parse_args()
    found = section(options.games, options.jobs)
    head, _, rest = PAGE.read_text(encoding="utf-8").partition(BEGIN)
    tail = rest.partition(END)[2]
    PAGE.write_text(f"{head}{BEGIN}\n\n{found}\n\n{END}{tail}", encoding="utf-8")


if __name__ == "__main__":
    main()
