"""What the optional rules add to an observation. One that is off adds nothing."""

from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.hexes import DIRECTIONS
from kubosen.model.state import Arms, Cloud, Fix, Submarine, Weather
from kubosen.model.terms import FLEET_KINDS, QUARRIES
from kubosen.rl.numbering import Lineup
from kubosen.rl.pieces import NO_SIGHTING, blank, one_of, packed, position, share
from kubosen.rules.options.submarines import patrols_of

_WAYS = range(len(DIRECTIONS))


def weather(battle: Battle, now: Weather | None) -> bytes:
    """The wind, and then each cloud: where it is, whether a front, and how it lies."""

    def cloud(each: Cloud) -> bytes:
        return position(battle, each.hex) + packed((each.front, *one_of(each.along, _WAYS)))

    rules, clouds = battle.rules.weather, now.clouds if now else ()
    missing = blank(cloud(Cloud(NO_SIGHTING.hex))) * (rules.squalls + rules.fronts - len(clouds))
    return packed(one_of(now.wind if now else None, _WAYS)) + b"".join(map(cloud, clouds)) + missing


def reports(view: View, lineup: Lineup) -> bytes:
    """What each own marker, and then each enemy label, is reported as, and whether just now."""
    own = {marker.id: marker.report for marker in view.own.markers.values()}
    theirs = {marker.label: marker.report for marker in view.enemy.markers}
    labels, numbers = view.battle.labels[view.enemy.side], list[bool]()
    for report in (*map(own.get, lineup.markers), *map(theirs.get, labels)):
        numbers += one_of(report.said if report else None, FLEET_KINDS)
        numbers.append(report is not None and report.turn == view.turn)
    return packed(numbers)


def submarines(view: View) -> bytes:
    """Each own patrol, the share of the enemy's that is left, and the fixes on both sides."""
    battle, own, nowhere = view.battle, view.own, NO_SIGHTING.hex

    def patrol(each: Submarine) -> bytes:
        busy = each.id in own.acted, each.id in own.ordered
        return position(battle, each.hex) + packed((*one_of(each.quarry, QUARRIES), *busy))

    def fix(each: Fix) -> bytes:
        return position(battle, each.hex) + packed([each.turn == view.turn])

    ours, theirs = patrols_of(battle, view.side), patrols_of(battle, view.enemy.side)
    afloat, sunk = {p.id: patrol(p) for p in own.submarines}, blank(patrol(Submarine("", nowhere)))
    slots = [afloat.get(name, sunk) for name in ours]
    slots.append(packed([share(view.enemy.submarines, len(theirs))]))
    for fixes, most in ((view.enemy.fixes, 2 * len(theirs)), (own.fixes, 2 * len(ours))):
        slots += [*map(fix, fixes[::-1]), *[blank(fix(Fix(0, nowhere)))] * most][:most]
    return b"".join(slots)


def scouts(units: tuple[str, ...], out: tuple[str, ...]) -> bytes:
    return packed([name in out for name in units])


def arms(units: tuple[str, ...], homes: tuple[str, ...], now: Arms) -> bytes:
    lists = now.wanted, now.ordered, now.at_risk
    return packed([n in now.for_land for n in units] + [h in each for h in homes for each in lists])
