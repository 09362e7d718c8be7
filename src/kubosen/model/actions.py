"""Orders. Each is a verb and a few words, and its text is those words.

end                                      end the step
place MARKER HEX                         set-up
split SHIP                               take a spare marker for this ship
transfer SHIP FLEET                      part of a split if FLEET just came out of hers, or a trade
merge FLEET FLEET                        the first joins the second
scuttle SHIP
cap UNIT
search MARKER|BASE LABEL air|fleet
scout UNIT                               dive bombers help the air search (14.3)
recall MARKER                            bring a dummy back, with this marker
move MARKER HEX
dash FLEET HEX
strike UNIT LABEL|BASE
send UNIT ROUTE base|shipping            a long-range strike
aim HOME LABEL|ROUTE PRIORITY            a strike's priority, if it is not carriers
hold HOME                                leave its bombers unserviced
arm HOME land|ships                      from its next servicing (14.4)
orders FLEET press|avoid PRIORITY [bombard]

An optional rule may add orders of its own: see `rules.moments`.
"""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct


class Action(Struct, frozen=True, gc=False, cache_hash=True):
    """One order. `str(action)` is its unique text."""

    verb: str
    piece: str = ""
    target: str = ""
    option: str = ""
    extra: str = ""

    def __str__(self) -> str:
        return f"{self.verb} {self.piece} {self.target} {self.option} {self.extra}".rstrip()


# Legal orders in groups, such as those of one piece, that can be listed again one at a time.
Menu = dict[str, Sequence[Action]]

END: Final = Action("end")


def parse_action(text: str) -> Action:
    """Split text into an order's words. Whether it means anything is for the rules to say."""
    return Action(*(text.split(maxsplit=4) or [""]))
