"""What is taken for granted where a record does not say."""

import unicodedata
from datetime import date
from functools import cache

import msgspec

from kubosen.files.errors import DATA
from kubosen.files.text import fold
from kubosen.model.terms import JAPAN, US, AirRole, Side

RECORD = DATA / "history"


class Usual(msgspec.Struct, frozen=True):
    radar: dict[str, date]
    armed: float
    aircraft: dict[Side, dict[str, dict[AirRole, str]]]
    stand_ins: dict[str, str]
    knots: dict[str, int]
    ships: dict[Side, str]

    def has_radar(self, side: Side, type_: str, day: date | None) -> bool:
        return side is US and day is not None and type_ in self.radar and day >= self.radar[type_]

    def navy(self, ship: str) -> Side:
        plain = unicodedata.normalize("NFKD", fold(ship)).encode("ascii", "ignore").decode()
        return US if set(fold(self.ships[JAPAN]).split()).isdisjoint(plain.split()) else JAPAN


@cache
def usual() -> Usual:
    return msgspec.toml.decode((RECORD / "usual.toml").read_bytes(), type=Usual)
