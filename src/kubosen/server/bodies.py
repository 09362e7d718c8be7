"""The parts of requests that several topics share."""

from typing import Annotated

from msgspec import Meta, Struct

from kubosen.model.actions import Action, parse_action
from kubosen.server.settings import MOST_LISTED, MOST_ORDER_LETTERS, MOST_ORDERS

Count = Annotated[int, Meta(ge=0, le=10**9)]
OrderText = Annotated[str, Meta(max_length=MOST_ORDER_LETTERS)]
RequestId = Annotated[str, Meta(max_length=200)]
Secret = Annotated[str, Meta(max_length=200)]
Tokens = Annotated[list[str], Meta(max_length=MOST_LISTED)]


class Since(Struct):
    since: Count = 0


class Draft(Struct):
    """Orders to be thought about, and not played."""

    actions: Annotated[list[OrderText], Meta(max_length=MOST_ORDERS)]

    def orders(self) -> list[Action]:
        return [parse_action(text) for text in self.actions]
