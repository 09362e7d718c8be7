"""The working guess at which ships moved, when a hex ends Reorganisation with more or fewer."""

from collections.abc import Sequence

from kubosen.belief.identities import Fleet, Identities
from kubosen.belief.traces import Traces
from kubosen.model.battle import Battle

_CRIPPLES_FIRST = 4.0  # how much likelier a fleet is to split if it has been hit


def follow_regrouping(
    battle: Battle, identities: Identities, traces: Traces, labels: Sequence[str], change: int
) -> None:
    """Keep as many fleets as there are real markers. Sightings put the guess right later."""
    fleets = identities.fleets

    def splitting(index: int) -> tuple[bool, float]:
        hurt = any(traces.hits.get(name) for name in fleets[index])
        return len(fleets[index]) > 1, identities.chance(labels, index) * _CRIPPLES_FIRST**hurt

    def merging(index: int) -> tuple[bool, float]:
        return not fleets[index], identities.chance(labels, index)

    for _ in range(change):
        index = max(range(len(fleets)), key=splitting)
        identities.divide(index, _leaving(battle, traces, fleets[index]), labels)
    for _ in range(-change):
        gone, *others = sorted(range(len(fleets)), key=merging, reverse=True)
        identities.unite(gone, others[0] if others else gone)


def _leaving(battle: Battle, traces: Traces, fleet: Fleet) -> list[str]:
    """The ship hit hardest, or else the smallest."""

    def leaves(name: str) -> tuple[float, int]:
        kind = battle.ships[name].kind
        return len(traces.hits.get(name, ())) / kind.hull, -kind.value

    return sorted(fleet, key=leaves)[-1:]
