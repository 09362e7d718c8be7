"""Dive bombers go scouting when what they add to the search is worth more than their strike."""

from collections.abc import Callable
from math import fsum

from kubosen.bots.captain.doctrine import WARSHIP_SPEED
from kubosen.bots.captain.plot import Contact
from kubosen.bots.captain.prizes import prize
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import APART
from kubosen.model.state import Force
from kubosen.rules.aircraft import set_status
from kubosen.rules.dice import chance
from kubosen.rules.pieces import home_hex, launch_rating
from kubosen.rules.search import searcher_hex

_SPARE = 0.25  # of a unit's strike, that it is worth when its home has more than it can launch


def plan_scouts(
    now: Situation, searches: list[Action], interest: Callable[[Situation, Contact], float]
) -> list[Action]:
    units = [action.piece for action in now.legal("scout")]
    if not units or not searches:
        return []
    contacts, planned, looks = {c.label: c for c in now.contacts}, now.own.copy(), []
    watched = {sighting.label: sighting.watched for sighting in now.enemy.markers}
    for search in searches:
        seen, here = contacts[search.target], searcher_hex(now.battle, now.own, search.piece)
        need = now.ask.search_need(search.option, here, seen.hex, watched[seen.label])
        looks.append((search.option, seen.hex, need, interest(now, seen)))

    def learnt(scouts: tuple[str, ...]) -> float:
        planned.scouts = scouts
        aided = now.ask.aided_need
        return fsum(
            [chance(aided(planned, how, at, need)) * worth for how, at, need, worth in looks]
        )

    sent = now.own.scouts
    while units:
        before = learnt(sent)
        weakest = {
            planned.air[n].home: n for n in sorted(units, key=lambda n: -planned.air[n].steps)
        }
        gain, name = max(
            (now.doctrine.scouts * (learnt((*sent, n)) - before) - _forgone(now, planned, n), n)
            for n in weakest.values()
        )
        if gain <= 0:
            break
        sent += (name,)
        units.remove(name)
        set_status(planned, name, "landing")
    return [Action("scout", name) for name in sent[len(now.own.scouts) :]]


def _forgone(now: Situation, planned: Force, name: str) -> float:
    """What the unit might have done by striking in this turn or the next."""
    air, sting = planned.air, now.almanac.sting
    home = air[name].home
    ashore = home in planned.bases
    today = ("base" if ashore else "carrier") not in planned.chits
    here = home_hex(now.battle, planned, home)
    horizon = now.strike_range(here) + now.ask.pace(WARSHIP_SPEED, here) * now.day_next
    rates = [prize(now, c).rate for c in now.contacts if APART[here - c.hex] <= horizon]
    ready = sum([u.home == home and u.status == "ready" and sting[n] > 0 for n, u in air.items()])
    share = _SPARE if ready >= launch_rating(now.battle, home) + 1 else 1.0
    punch = air[name].steps * sting[name] * now.doctrine.gets_through
    return now.doctrine.sortie + (today or now.day_next) * share * punch * max(rates, default=0.0)
