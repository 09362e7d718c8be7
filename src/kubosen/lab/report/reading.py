"""What the figures mean, in a sentence or two each. None claims more than its interval allows."""

from collections import Counter
from collections.abc import Mapping

from kubosen.lab.outcome import MEASURES
from kubosen.lab.report.findings import Findings
from kubosen.lab.stats import Sums, rate
from kubosen.lab.summary import Summary
from kubosen.lab.words import count, percent, percent_range
from kubosen.model.terms import JAPAN, SIDES, US

_THE = {JAPAN: "Japan", US: "the US"}
_FAIR = 0.1  # a score this near a half is as good as even
_RARE = 0.05  # of games, on either side of an outcome
_FEWEST = 20  # games, to say anything of history


def quantile(spread: Counter[int], share: float) -> int:
    seen = 0
    for value, times in sorted(spread.items()):
        seen += times
        if seen >= share * spread.total():
            return value
    return 0


def balance(summary: Summary) -> str:
    low, high = summary.score.share().interval or (0, 1)
    japan, us = (percent(summary.rate(side).value) for side in SIDES)
    if low > 0.5 or high < 0.5:
        verdict = f"With these players the battle favours {_THE[JAPAN if low > 0.5 else US]}"
    elif low >= 0.5 - _FAIR and high <= 0.5 + _FAIR:
        verdict = "With these players the battle is close to even"
    else:
        verdict = "These games are too few to say which side is favoured"
    return f"{verdict}: Japan won {japan} and the US {us}."


def history(findings: Findings, losses: Mapping[str, int], year: int) -> str:
    games = findings.spreads["margin"].total()
    if not losses:
        return "The scenario gives no historical losses to set beside these."
    if games < _FEWEST:
        return f"These games are too few to judge the losses against {year}."
    odd = []
    for key, real in losses.items():
        spread = findings.spreads[key]
        at_least = sum(times for value, times in spread.items() if value >= real)
        at_most = sum(times for value, times in spread.items() if value <= real)
        if min(at_least, at_most) < _RARE * games:
            odd.append(f"{MEASURES[key]} (usually {quantile(spread, 0.5)}, against {real})")
    if not odd:
        return f"The losses of {year} lie within the usual range of these games, for both sides."
    return f"The games seldom match {year} in {' or '.join(odd)}."


def _usual_turn(turns: Counter[int]) -> int | None:
    """The turn by which it has happened in half of the games, if there is one."""
    never = max(turns, default=0) + 1
    middle = quantile(Counter({turn or never: times for turn, times in turns.items()}), 0.5)
    return None if middle in (0, never) else middle


def timing(findings: Findings) -> str:
    said = []
    for side in SIDES:
        found, struck = _usual_turn(findings.contacts[side]), _usual_turn(findings.strikes[side])
        finds = f"usually finds a fleet by turn {found}" if found else "usually finds no fleet"
        strikes = f"strikes one by turn {struck}" if struck else "strikes none"
        said.append(f"{_THE[side]} {finds} and {strikes}")
    return f"{'; '.join(said)}."


def striking_first(findings: Findings) -> str:
    scores, target = findings.after_first_on_carriers, "a carrier's fleet"
    if not (scores[JAPAN].count and scores[US].count):
        scores, target = findings.after_first, "a fleet"
    japan, us = scores[JAPAN], scores[US]
    if not (japan.count or us.count):
        return "Neither side ever struck a fleet before the other."
    if not (japan.count and us.count):
        return f"Only {_THE[JAPAN if japan.count else US]} ever struck first."
    gap = "a real gap" if _apart(japan, us) else "a gap that may be noise"
    first, second = (percent(sums.share().value) for sums in (japan, us))
    return (
        f"Japan scores {first} when it is first to strike {target}, and {second} when the US is: "
        f"{gap}."
    )


def _apart(one: Sums, other: Sums) -> bool:
    """Newcombe's test, from the two intervals."""
    upper, lower = sorted((one.share(), other.share()), key=lambda estimate: -estimate.value)
    if not (upper.interval and lower.interval):
        return False
    slack = (upper.value - upper.interval[0]) ** 2 + (lower.interval[1] - lower.value) ** 2
    return (upper.value - lower.value) ** 2 > slack


def chit_order(findings: Findings) -> str:
    share = findings.chits.share()
    if share is None:
        return "These games are too few, or too much alike, to weigh the order of the chits."
    low, high = share.interval or (0, 1)
    if not low:
        return (
            "The order of the chits alone is not shown to decide the margin. At most it decides "
            f"{percent(high)} of its variation."
        )
    return (
        f"The order of the chits alone decides about {share.value:.0%} of the variation in the "
        f"margin (range {percent_range(share)})."
    )


def best_order(findings: Findings) -> str:
    effects = findings.chits.effects()
    if not effects:
        return "No one order is shown to pay, over a whole game, by more than noise."
    name, points = max(effects.items(), key=lambda effect: abs(effect[1]))
    verb = "gains" if points > 0 else "costs"
    return f"“{name}” counts most: each turn with it {verb} a side {abs(points):.1f} points."


def dummies(findings: Findings) -> str:
    said = []
    for side, turns in findings.dummies.items():
        if turns:
            turn, whose = _usual_turn(turns), "Japanese" if side is JAPAN else "US"
            if turn:
                said.append(f"Half of the {whose} dummies are unmasked by turn {turn}.")
            else:
                kept = percent(turns[0] / turns.total())
                said.append(f"{kept} of the {whose} dummies last the whole game.")
    return " ".join(said) or "The battle has no dummies."


def wrong_fleets(findings: Findings) -> str:
    sent = [(s, times) for s, times in findings.sorties.items() if s.mark != "base"]
    if not (total := sum(times for _, times in sent)):
        return "No strike was sent at a marker."
    wrong = rate(sum(times for s, times in sent if s.wrong), total).value
    fooled = rate(sum(times for s, times in sent if s.mark == "dummy"), total).value
    return (
        f"Of {count(total, 'strike')} at markers, {percent(wrong)} went to the wrong fleet, "
        f"counting the {percent(fooled)} that went to dummies."
    )


def idle_rules(idle: int, possible: int) -> str:
    if not idle:
        return f"All {possible} rules that this battle can use came into play."
    return f"{idle} of the {possible} rules that this battle can use never came into play."
