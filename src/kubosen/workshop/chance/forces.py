"""The fleets of a chance battle, drawn from the roster."""

from datetime import date
from random import Random

from kubosen.files.documents import Document
from kubosen.workshop.chance.recipe import Size, Span, recipe
from kubosen.workshop.roster import find_ship, roster


class Navy:
    """One side's ships, shuffled. None is drawn twice."""

    def __init__(self, side: str, day: date, rng: Random) -> None:
        self.side, self.day, self.rng = side, day, rng
        self._left: dict[str, list[str]] = {}
        for kind, classes in recipe().classes[side].items():
            names = [
                ship["name"]
                for each in roster()["classes"]
                if each["side"] == side and each["name"].startswith(classes)
                for ship in each["ships"]
            ]
            self._left[kind] = rng.sample(names, len(names))

    def carrier_forces(self, size: Size) -> list[list[Document]]:
        return [
            self._take("carriers", count)
            + self._some({"light": size.light} if n == 0 else {})
            + self._some(size.screen)
            for n, count in enumerate(size.carriers[self.side])
        ]

    def surface_force(self, size: Size) -> list[Document]:
        return self._some(size.surface)

    def convoy(self, size: Size) -> list[Document]:
        escort = size.surface["destroyers"][0]
        return self._take("transports", size.transports) + self._take("destroyers", escort)

    def _some(self, wanted: dict[str, Span]) -> list[Document]:
        counts = {kind: self.rng.randint(*span) for kind, span in wanted.items()}
        return [ship for kind, count in counts.items() for ship in self._take(kind, count)]

    def _take(self, kind: str, count: int) -> list[Document]:
        names, self._left[kind] = self._left[kind][:count], self._left[kind][count:]
        return [ship for name in names if (ship := find_ship(self.side, name, self.day))]
