"""Figures and names as people read them."""

from kubosen.files.variants import variant_of
from kubosen.lab.stats import Estimate
from kubosen.model.ruleset import Ruleset


def rules_name(rules: Ruleset) -> str:
    """With the options that differ from those of the nearest shipped ruleset."""
    switched = variant_of(rules)["switched"]
    states = [f"{name} {'on' if getattr(rules.options, name) else 'off'}" for name in switched]
    return f"{rules.name} ({', '.join(states)})" if states else rules.name


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """Never rounds to all or nothing."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def percent_range(estimate: Estimate) -> str:
    if estimate.interval is None:
        return "unknown"
    return " to ".join(f"{end:.0%}" for end in estimate.interval)


def figure(value: float, sign: str = "") -> str:
    places = 2 if abs(value) < 10 else 1
    return f"{round(value, places) + 0.0:{sign}.{places}f}"


def figure_range(estimate: Estimate, sign: str = "") -> str:
    if estimate.interval is None:
        return "unknown"
    return " to ".join(figure(end, sign) for end in estimate.interval)
