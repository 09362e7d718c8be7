"""The war's ships and air groups, to build fleets from."""

import re
import tomllib
from datetime import date
from functools import cache
from typing import Any, Final, TypedDict

from kubosen.files.documents import Document
from kubosen.files.errors import DATA
from kubosen.model.battle import piece_id
from kubosen.model.wire import SideName

_OF_THE_CLASS: Final = ("class", "ships", "air", "since")


class RosterClass(TypedDict):
    """Each ship is as a scenario has her."""

    side: SideName
    name: str
    name_ja: str
    type: str
    ships: list[dict[str, Any]]


class RosterAir(TypedDict):
    """What a carrier or an airfield had on one occasion, as a scenario's `air`."""

    side: SideName
    home: str
    home_ja: str
    name: str
    name_ja: str
    date: str
    air: list[dict[str, Any]]


class RosterAircraft(TypedDict):
    """`rules` goes into the ruleset of a battle that uses the type and lacks it."""

    side: SideName
    name: str
    name_ja: str
    rules: dict[str, Any]


class Roster(TypedDict):
    classes: list[RosterClass]
    air_groups: list[RosterAir]
    aircraft: dict[str, RosterAircraft]


def _names(both: str) -> Document:
    name, _, name_ja = both.partition("/")
    return {"name": name.strip(), "name_ja": name_ja.strip()}


@cache
def _file(name: str) -> Document:
    return tomllib.loads((DATA / "workshop" / name).read_text(encoding="utf-8"))


def _air(listed: Document) -> list[Document]:
    return [{"type": kind, "aircraft": count} for kind, count in listed.items()]


@cache
def roster() -> Roster:
    """Shared: do not change it."""
    ships, air = _file("ships.toml"), _file("air.toml")
    groups: list[Any] = [
        {"side": side, **_names(air["occasions"][occasion]["name"]), "air": _air(listed)}
        | {"date": air["occasions"][occasion]["date"].isoformat()}
        | {"home": _names(home)["name"], "home_ja": _names(home)["name_ja"]}
        for side in ships
        for home, occasions in air[side].items()
        for occasion, listed in occasions.items()
    ]
    first = {group["home"]: group["air"] for group in reversed(groups)}
    classes: list[Any] = []
    for side, entries in ships.items():
        for entry in entries:
            figures = {key: entry[key] for key in entry if key not in _OF_THE_CLASS}
            members = [_names(both) | figures for both in entry["ships"].split(",")]
            for ship in members:
                if aboard := first.get(ship["name"]) or _air(entry.get("air", {})):
                    ship["air"] = aboard
            named = _names(entry["class"])
            classes.append({"side": side, **named, "type": entry["type"], "ships": members})
    aircraft: dict[str, Any] = {
        kind: {"side": side, **_names(entry["name"])}
        | {"rules": {key: value for key, value in entry.items() if key != "name"}}
        for side, kinds in air["aircraft"].items()
        for kind, entry in kinds.items()
    }
    return {"classes": classes, "air_groups": groups, "aircraft": aircraft}


@cache
def _by_name(side: str) -> dict[str, Document]:
    ships = [ship for each in roster()["classes"] if each["side"] == side for ship in each["ships"]]
    return {piece_id(ship[key]): ship for ship in ships for key in ("name_ja", "name")}


@cache
def _namesakes(side: str) -> dict[str, tuple[int, str]]:
    """By an earlier ship's name, the year from which it means a later one, and her full name."""
    return {
        piece_id(re.split(r"[(（]", name)[0]): (entry["since"], name)
        for entry in _file("ships.toml")[side]
        if "since" in entry
        for both in entry["ships"].split(",")
        for name in _names(both).values()
    }


def find_ship(side: str, name: str, day: date) -> Document | None:
    """By her name in either language, with her air group nearest to that day."""
    since, later = _namesakes(side).get(piece_id(name), (0, name))
    if not (ship := _by_name(side).get(piece_id(later if day.year >= since else name))):
        return None
    if not (groups := [each for each in roster()["air_groups"] if each["home"] == ship["name"]]):
        return ship
    nearest = min(groups, key=lambda group: abs(date.fromisoformat(group["date"]) - day))
    return ship | {"air": nearest["air"]}


@cache
def ship_names(side: str) -> set[str]:
    return {ship[key] for ship in _by_name(side).values() for key in ("name", "name_ja")}
