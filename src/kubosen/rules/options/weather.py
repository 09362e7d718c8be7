"""14.2: squalls and fronts drift with the wind, and hinder search and strikes."""

from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from kubosen.model.events import Forecast
from kubosen.model.hexes import DIRECTIONS, Hex, within
from kubosen.model.ruleset import adjusted
from kubosen.model.state import Cloud, Weather
from kubosen.model.terms import JAPAN, SIDES
from kubosen.rules.dice import Cup
from kubosen.rules.pieces import by_label
from kubosen.rules.questions import Area, Questions
from kubosen.rules.table import Table

_WAYS = len(DIRECTIONS)


class Rule(Questions):
    @cached_property
    def _clouds(self) -> list[tuple[Cloud, Area]]:
        weather = self.weather
        return [(c, self._area(c, weather.wind)) for c in weather.clouds] if weather else []

    def _area(self, cloud: Cloud, wind: int) -> Area:
        rules = self.rules.weather
        kind, length, penalty = "squall", 0, rules.squall_penalty
        if cloud.front:
            kind, length, penalty = "front", rules.front_length, rules.front_penalty
        line = [cloud.hex + n * DIRECTIONS[cloud.along] for n in range(-length, length + 1)]
        hexes = {place + step for place in line for step in within(1)}
        charted = frozenset(filter(self.battle.board.numbers.__contains__, hexes))
        return Area(f"page.area.{kind}", cloud.hex, charted, penalty, cloud.hex + DIRECTIONS[wind])

    @cached_property
    def _penalties(self) -> dict[Hex, int]:
        areas = sorted([area for _, area in self._clouds], key=lambda area: area.penalty)
        return {place: area.penalty for area in areas for place in area.hexes}

    @cached_property
    def _squally(self) -> set[Hex]:
        return {place for cloud, area in self._clouds if not cloud.front for place in area.hexes}

    def areas(self) -> list[Area]:
        return [*super().areas(), *[area for _, area in self._clouds]]

    def shelter(self, next_turn: bool = False) -> Mapping[Hex, int]:
        drift = DIRECTIONS[self.weather.wind] if self.weather and next_turn else 0
        under = {place + drift: penalty for place, penalty in self._penalties.items()}
        return {**super().shelter(next_turn), **under}

    def _murk(self, origin: Hex, there: Hex) -> int:
        leaving = self.rules.weather.from_within if origin in self._squally else 0
        return self._penalties.get(there, 0) + leaving

    def hindrance(self, origin: Hex, there: Hex) -> int:
        return super().hindrance(origin, there) + self._murk(origin, there)

    def search_need(self, method: str, here: Hex, there: Hex, contacted: bool) -> int:
        need = super().search_need(method, here, there, contacted)
        return adjusted(need, -murk) if (murk := self._murk(here, there)) else need

    def approach_need(self, origin: Hex, there: Hex, contacted: bool) -> int:
        return adjusted(super().approach_need(origin, there, contacted), -self._murk(origin, there))

    def turn_began(self, table: Table) -> None:
        super().turn_began(table)
        rules, cup, old = self.rules.weather, table.cup(JAPAN, "weather"), table.state.weather
        if old is None:
            wind, kinds = cup.roll() - 1, [True] * rules.fronts + [False] * rules.squalls
            clouds = [self._form(table, cup, front, wind) for front in kinds]
        else:
            wind, clouds = old.wind, [self._drift(table, cup, c, old.wind) for c in old.clouds]
            if cup.roll() <= rules.wind_shifts:
                wind = (wind + (1 if cup.roll() % 2 else -1)) % _WAYS
        weather = table.state.weather = Weather(wind, tuple(filter(None, clouds)))
        table.tell(Forecast(*table.now(None, "14.2"), weather))

    def _drift(self, table: Table, cup: Cup, cloud: Cloud, wind: int) -> Cloud | None:
        there = cloud.hex + DIRECTIONS[wind]
        if cup.roll() <= self.rules.weather.clears or there not in self.battle.board.numbers:
            return self._form(table, cup, cloud.front, wind)
        return replace(cloud, hex=there)

    def _form(self, table: Table, cup: Cup, front: bool, wind: int) -> Cloud | None:
        """Near any marker, real or not, so that the weather is where the battle is."""
        places = [m.hex for side in SIDES for m in by_label(table.state.forces[side])]
        if not places:
            return None
        place, way = cup.draw(places), DIRECTIONS[cup.roll() - 1]
        for _ in range(cup.roll()):
            place += way * (place + way in self.battle.board.numbers)
        return Cloud(place, front, (wind + 1) % _WAYS if front else 0)
