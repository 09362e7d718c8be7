"""What the staff hands back."""

from collections.abc import Iterable

from msgspec import Struct

from kubosen.model.actions import END, Action


class Plan(Struct, frozen=True):
    """The rest of a step, and why: `say(reason, **details)` is the sentence."""

    orders: tuple[Action, ...]
    reason: str
    details: dict[str, str | int]


def propose(orders: Iterable[Action], reason: str, **details: str | int) -> Plan:
    return Plan((*orders, END), f"staff.{reason}", details)
