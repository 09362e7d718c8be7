"""The report's wording: sentences, names, lists and times in one language."""

from collections.abc import Iterable
from datetime import datetime

from kubosen.model.battle import Battle, piece_id
from kubosen.model.state import Marker
from kubosen.model.terms import Side
from kubosen.words.messages import DEFAULT_LANGUAGE, languages, local, say, spoken

_MOST_LISTED = 5


class Words:
    """`reader` is the side that the report calls "you", if any."""

    def __init__(self, battle: Battle, language: str, reader: Side | None = None) -> None:
        self.battle = battle
        self.language = language if language in languages() else DEFAULT_LANGUAGE
        self.reader = reader

    def __call__(self, key: str, /, **details: object) -> str:
        """A message under `report`. When `count` is 1, KEY_one comes first."""
        key = f"report.{key}"
        if details.get("count") == 1 and f"{key}_one" in spoken(self.language):
            key = f"{key}_one"
        return say(key, self.language, **details)

    def local(self, owner: object, field: str = "name") -> str:
        """A field of the scenario in this language, if it has one."""
        return local(owner, self.language, field)

    def piece(self, name: str) -> str:
        """A ship or base, by its id."""
        return self.local((self.battle.ships.get(name) or self.battle.bases[name]).entry)

    def who(self, side: Side) -> str:
        return self("who.you" if side is self.reader else f"who.{side}")

    def fleet(self, side: Side, marker: Marker) -> str:
        """Its name in the scenario while it has any of its first ships, or else its main ship's."""
        card = self.battle.markers[side].get(marker.id)
        if marker.dummy:
            return self("dummy")
        if card and card.fleet and any(piece_id(s.name) in marker.ships for s in card.fleet.ships):
            return self.local(card.fleet)
        main = self.piece(self.by_value(marker.ships)[0])
        return self("group", ship=main, count=len(marker.ships))

    def by_value(self, ships: Iterable[str]) -> list[str]:
        return sorted(ships, key=lambda name: -self.battle.ships[name].kind.value)

    def ships(self, ships: Iterable[str]) -> str:
        """The most valuable by name, and a count of the rest."""
        names = [self.piece(name) for name in self.by_value(ships)]
        if len(names) > _MOST_LISTED:
            kept = _MOST_LISTED - 1
            names[kept:] = [self("others", count=len(names) - kept)]
        return self.listed(names)

    def listed(self, items: Iterable[str]) -> str:
        *most, last = [*items] or [""]
        return self("and", most=self("comma").join(most), last=last) if most else last

    def sentences(self, sentences: Iterable[str]) -> str:
        return self("space").join(s[0].upper() + s[1:] for s in sentences if s)

    def date(self, form: str, time: datetime, **more: object) -> str:
        day = {"year": time.year, "month": self._month(time), "day": time.day}
        clock = {"hour": f"{time.hour:02}", "minute": f"{time.minute:02}"}
        return self(f"time.{form}", **day, **clock, **more)

    def dates(self, first: datetime, last: datetime) -> str:
        if first.date() == last.date():
            return self.date("date", last)
        form = "days" if (first.year, first.month) == (last.year, last.month) else "months"
        return self.date(form, last, first_day=first.day, first_month=self._month(first))

    def _month(self, time: datetime) -> str:
        return self("months").split()[time.month - 1]

    def time(self, form: str, turn: int) -> str:
        return self.date(form, self.battle.time(turn))
