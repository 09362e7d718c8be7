"""The portfolio: each plan is the captain's doctrine with some weights multiplied."""

from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from kubosen.bots.captain.doctrine import Doctrine

PLANS: Final[dict[str, dict[str, float]]] = {
    "doctrine": {},
    "duel": {"boldness": 2.5, "tomorrow": 1.5, "homeward": 0, "lane": 0.3},
    "cover": {"standoff": 0, "convoy_pull": 2, "pull": 2.5, "lane": 0},
    "stand-off": {"boldness": 0.3, "exposure_gunships": 3, "exposure_carrier": 3, "homeward": 4},
    "feint": {"frontage": 1.6, "lane": 2, "decoy_parting": 5, "company": 0},
    "hold": {"pull": 3, "boldness": 0.6, "company": 5, "lane": 0, "exposure_gunships": 0.3},
    "gun-run": {"odds": 0.5, "relief": 0, "exposure_gunships": 0.2, "gun_shyness": 0.3},
}


@lru_cache(maxsize=128)
def doctrine_for(plan: str, doctrine: Doctrine) -> Doctrine:
    usual = {name: getattr(doctrine, name) for name in PLANS[plan]}
    return replace(doctrine, **{n: type(was)(was * PLANS[plan][n]) for n, was in usual.items()})
