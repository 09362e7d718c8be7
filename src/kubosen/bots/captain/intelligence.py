"""The captain's plot of the enemy, corrected by the full belief."""

from msgspec.structs import replace

from kubosen.belief import Belief
from kubosen.bots.captain.plot import Contact
from kubosen.bots.captain.situation import Situation

_DOUBT = 0.05
_WEIGHED = ("punch", "carriers", "loads", "value", "fire")


def correct_plot(now: Situation, belief: Belief) -> None:
    now.contacts = [_corrected(contact, belief) for contact in now.contacts]


def _corrected(plotted: Contact, belief: Belief) -> Contact:
    real = 1 - belief.odds(plotted.label)["dummy"]
    more = (real + _DOUBT) / (plotted.real + _DOUBT) if real else 0.0
    return replace(plotted, real=real, **{name: getattr(plotted, name) * more for name in _WEIGHED})
