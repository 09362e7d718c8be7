"""What the types of plain data are written with. `server.openapi` makes the schema from them."""

from functools import cache
from typing import Annotated, Any, Final, Literal

from msgspec import Meta

from kubosen.model.hexes import Hex, axial
from kubosen.model.terms import JAPAN, US, Side

Axial = Annotated[list[int], Meta(extra={"hex": True})]
# Plain data has strings, so that it prints and pickles as JSON does.
SideName = Literal["japan", "us"]
SIDE_NAME: Final[dict[Side, SideName]] = {JAPAN: "japan", US: "us"}


_axial = cache(axial)


def pair(place: Hex) -> Axial:
    return [*_axial(place)]


def shaped(*shapes: Any) -> Meta:
    """Annotates data that is made from records, and has all the fields of these."""
    return Meta(extra={"shapes": shapes})
