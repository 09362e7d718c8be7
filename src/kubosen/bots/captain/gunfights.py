"""Surface action: what a battle in a hex would bring, and each fleet's battle orders."""

from collections.abc import Sequence
from math import fsum, tanh

from msgspec import Struct

from kubosen.bots.captain.groups import Group
from kubosen.bots.captain.prizes import Rates, load_worth, rates_of
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import Hex
from kubosen.model.terms import Priority, Stance
from kubosen.rules.dice import chance
from kubosen.rules.pieces import staying_power


class Stack(Struct, gc=False):
    """All the enemy's markers in one hex, which fight as one."""

    fire: float = 0.0
    value: float = 0.0
    carriers: float = 0.0
    cargo: float = 0.0  # the worth of its loads
    hidden: float = 0.0  # the chance that an uncontacted fleet is there
    blocks: float = 0.0  # the worth of the loads that it would land in this turn


def stacks_of(now: Situation) -> dict[Hex, Stack]:
    stacks: dict[Hex, Stack] = {}
    landing = now.enemy_aims.land
    for c in now.contacts:
        stack = stacks.setdefault(c.hex, Stack())
        stack.fire += c.fire
        stack.value += c.value
        stack.carriers += c.carriers
        if c.loads:
            cargo = c.loads * load_worth(now, c)
            stack.cargo += cargo
            if landing and landing.hex == c.hex:
                stack.blocks += cargo / (now.turns_left + 1)
        if not c.contact:
            stack.hidden += (1 - stack.hidden) * c.real
    return stacks


def exchange(
    now: Situation, groups: Sequence[Group], stack: Stack, entering: bool, relief: float = 0.0
) -> tuple[float, float]:
    """The points that these fleets would win, and lose, in a battle with a stack.

    `relief` is the fire of the enemies that will come to its help.
    """
    doctrine = now.doctrine
    fire, value = fsum([g.fire for g in groups]), fsum([g.value for g in groups])
    theirs = stack.fire
    if entering:
        # Surprise is a free round with the torpedoes in it (6.4).
        theirs *= 1 + stack.hidden / doctrine.rounds
        fire *= 1 - stack.hidden * min(0.5, stack.fire / (fsum([g.hull for g in groups]) + 1) / 2)
        if not any(group.marker.contact for group in groups):
            fire *= 1 + (1 - stack.hidden) * chance(now.ask.night_surprise_need()) / doctrine.rounds
    rates = rates_of(now.almanac, now.enemy.side)
    theirs += relief
    stake = stack.carriers * doctrine.carriers_first + stack.cargo
    won = _toll(now, rates, stack.value, stake, fire)
    stake = fsum([g.carriers * doctrine.carriers_first + g.loads * now.aims.load for g in groups])
    lost = _toll(now, rates_of(now.almanac, now.view.side), value, stake, theirs)
    return won + stack.blocks * holds(now, groups, theirs), lost


def _toll(now: Situation, rates: Rates, value: float, screened: float, fire: float) -> float:
    """The points that this fire takes from ships of this value, and from those that they screen."""
    worth = value * rates.prized + now.doctrine.screened * screened
    return worth * tanh(fire * rates.warship * now.doctrine.wounded / (value + 1))


def holds(now: Situation, groups: Sequence[Group], fire: float) -> float:
    """The chance that these fleets stay in a hex under this fire, and do not break off."""
    bearable = staying_power(now.rules, fsum([group.hull for group in groups]))
    return 1 / (1 + (fire / (bearable + 1)) ** 2)


def battle_orders(now: Situation, group: Group, stack: Stack | None, shells: bool) -> list[Action]:
    """Gunships press and the rest avoid. Against a stack, they go for what matters in it."""
    marker = group.marker
    if marker.id in now.own.ordered:
        return []
    stance: Stance = "press" if group.role == "gunships" else "avoid"
    landing = now.aims.land
    if group.role == "convoy" and landing and now.almanac.voyages(landing.hex)[marker.hex] <= 1:
        stance = "press"  # breaking off would take it from the beach
    priority: Priority = marker.priority
    if stack:
        best = max(stack.cargo, stack.carriers)
        priority = "warships" if best < 3 else "transports" if best == stack.cargo else "carriers"
    bombard = marker.bombard or shells
    if (stance, priority, bombard) == (marker.stance, marker.priority, marker.bombard):
        return []
    return [Action("orders", marker.id, stance, priority, "bombard" if bombard else "")]
