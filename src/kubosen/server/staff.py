"""A player's staff, as a match keeps it: who it is, and any plan that it has been handed."""

from collections.abc import Sequence
from typing import Final

from kubosen.bots.advisers import Adviser, adviser_named
from kubosen.bots.captain import Plan
from kubosen.model.actions import parse_action
from kubosen.model.terms import Side
from kubosen.server.match import Match
from kubosen.umpire.bot import Bot

_CHIEF: Final = "staff"
_HANDED: Final = "handed"


def chosen(match: Match, side: Side) -> Adviser | None:
    return match.record.players[side].settings.get(_CHIEF)


def chief(match: Match, side: Side) -> Bot:
    return adviser_named(chosen(match, side) or "captain")


def appoint(match: Match, side: Side, name: Adviser) -> None:
    player = match.record.players[side]
    if chosen(match, side) != name:
        player.settings[_CHIEF] = name
        player.changes += 1  # the plan in each of his tabs is out of date


def hand(match: Match, side: Side, orders: Sequence[str]) -> None:
    """Have the staff propose these for the step that is about to be played."""
    when = list(match.umpire.clock)
    match.record.players[side].settings[_HANDED] = {"when": when, "orders": list(orders)}


def handed(match: Match, side: Side) -> Plan | None:
    plan, umpire = match.record.players[side].settings.get(_HANDED), match.umpire
    if not plan or plan["when"] != list(umpire.clock) or umpire.has_begun(side):
        return None
    return Plan(tuple(map(parse_action, plan["orders"])), "staff.handed", {})
