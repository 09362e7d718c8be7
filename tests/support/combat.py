"""Raids and surface battles on a small position, for the tests of chapters 8 to 10."""

from msgspec import to_builtins

from kubosen.files.rulesets import read_ruleset
from kubosen.model.events import Raid, SurfaceBattle
from kubosen.model.terms import ENEMY, JAPAN, Side
from tests.support.positions import fleet, position, ship

# Unless a test says otherwise, every unit arrives and every die of fire or mishap fails.
_ARRIVALS = {"approach": [1], "interception": [1], "sighting": [1], "sky": [3]}
_FAILURES = (
    "dogfight intercept return_fire flak attack gunnery break_off refuse "
    "armour critical deck fire reopen engines"
)
QUIET = _ARRIVALS | {purpose: [6] for purpose in _FAILURES.split()}
# Overrides that make the standard rules the quick ones.
_QUICK = to_builtins(read_ruleset("quick"))
TABLES = {key: _QUICK[key] for key in ("combat", "stages", "tables")}


def carrier(at="1010", **aircraft):
    return fleet(at, ship("Raider CV", **aircraft))


def facing(attackers, defenders, side=JAPAN, cap=(), **options):
    """At the start of `side`'s turn, or with the defender's units in `cap` aloft."""
    sides = (attackers, defenders) if side == JAPAN else (defenders, attackers)
    sea = position(*sides, dice=QUIET, **options)
    if cap:
        sea.until(ENEMY[Side(side)], "cap").play(*[f"cap {unit}" for unit in cap])
    return sea


def raid(sea, *orders, side=JAPAN, step="carrier", target="@F1"):
    """Send all of the side's ready units, give any further orders, and return the last report."""
    sea.until(side, step)
    units = [name for name in sea.state.forces[side].air if sea.can(f"strike {name} {target}")]
    sea.play(*[f"strike {name} {target}" for name in units], *orders).end_phase()
    return next(reversed(sea.events(Raid)), None)


def melee(japan, us, *, night=False, rules=None, stance="press"):
    """Two contacted fleets in one hex, before Fleet Operations."""
    fleets = ([fleet("1010", *ships, stance=stance)] for ships in (japan, us))
    sea = position(*fleets, dice=QUIET, night=night, rules=rules)
    return sea.until(JAPAN, "fleet").contacted("japan", "F1").contacted("us", "F1")


def fought(sea):
    return sea.end_phase().events(SurfaceBattle)[-1]


def volleys(report, **fields):
    return [v for v in report.volleys if all(getattr(v, k) == x for k, x in fields.items())]
