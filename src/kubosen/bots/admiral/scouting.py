"""Search: the captain's method, on a plot that the full belief has corrected."""

from msgspec.structs import replace

from kubosen.bots.admiral.council import Council
from kubosen.bots.captain.plot import Contact
from kubosen.bots.captain.staff import PLANNERS
from kubosen.model.actions import Action

_DOUBT = 0.05


def plan_search(council: Council) -> list[Action]:
    now = council.now
    if council.value and len({order.target for order in now.legal("search")}) > 1:
        odds = council.guesser.belief.odds
        now.contacts = [_corrected(contact, odds(contact.label)) for contact in now.contacts]
    return list(PLANNERS["search"](now).orders[:-1])


def _corrected(plotted: Contact, odds: dict[str, float]) -> Contact:
    real = 1 - odds["dummy"]
    more = (real + _DOUBT) / (plotted.real + _DOUBT)
    weighed = ("punch", "carriers", "loads", "value", "fire")
    return replace(plotted, real=real, **{name: getattr(plotted, name) * more for name in weighed})
