"""Putting a chance battle together, as the file that a designer might have written."""

from datetime import datetime, timedelta
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import asdict

from kubosen.files.charts import shipped_twin
from kubosen.files.documents import FORMAT, Document
from kubosen.files.errors import FileError, brief, say, suggestion
from kubosen.files.map_text import map_text
from kubosen.files.maps import charted_map, shipped_maps
from kubosen.files.text import fold
from kubosen.model.hexes import HexMap, Place, distance, hex_number
from kubosen.model.terms import ENEMY, SIDES, Side
from kubosen.words import messages
from kubosen.workshop.chance.forces import Navy
from kubosen.workshop.chance.par import other_pars, reckoned_par
from kubosen.workshop.chance.recipe import Size, recipe
from kubosen.workshop.chance.site import Site, edge_behind, find_site, hex_of
from kubosen.workshop.writing import document_text

_PLOTS: Final = ("meeting", "convoy", "airfield")
_DRAWS: Final = 30  # of the forces, to find some that are nearly even by themselves
_NEAR: Final = 6  # hexes to the place that a battle is named after
_MANY: Final = (" Islands", " Archipelago", " Shoals", " Pinnacles")  # which take "the"


class _Setting(NamedTuple):
    """`owner` has the convoy or the airfield, if the plot has one."""

    plot: str
    owner: Side
    site: Site
    size: Size
    start: datetime


def chance_battle(seed: int, size: str, hex_map: HexMap | None = None) -> str:
    """As one file, or `FileError`. With no map, the seed chooses a shipped one."""
    if fold(size) not in recipe().sizes:
        hint = suggestion(size, recipe().sizes)
        raise FileError(say("chance_size", name=brief(size), hint=hint))
    size = fold(size)
    hex_map = hex_map or charted_map(Random(seed).choice(list(shipped_maps())))
    shipped = hex_map.id in shipped_maps() and hex_map == charted_map(hex_map.id)
    twin = hex_map if shipped else shipped_twin(hex_map)
    scenario = drawn(seed, size, twin or hex_map)
    head = "".join(f"# {line}\n" for line in messages.say("chance.file").split("\n"))
    if twin:
        return head + document_text(scenario)
    del scenario["map"]
    return f"{head}{document_text(scenario)}\n{map_text(hex_map, 'map')}"


def drawn(seed: int, size: str, hex_map: HexMap, draws: int = _DRAWS) -> Document:
    """The scenario. With one draw, its forces may be far from even."""
    plan, rng = recipe(), Random(f"{seed}/{size}/{hex_map.id}")
    plot = rng.choice(_PLOTS)
    site = find_site(hex_map, True, rng) if plot != "meeting" else None
    if site is None:
        plot, site = "meeting", find_site(hex_map, False, rng)
    if site is None:
        hexes = 2 * (plan.apart[0] + plan.zone_radius + 1) + 1
        raise FileError(say("chance_no_room", name=brief(hex_map.id), hexes=hexes))
    start = plan.first_day + timedelta(rng.randrange(plan.days))
    setting = _Setting(plot, rng.choice(SIDES), site, plan.sizes[size], start)
    tried = []
    for _ in range(draws):
        sides: Document = {str(side): _side(side, setting, rng) for side in SIDES}
        tried.append((reckoned_par(sides, size), sides))
        if abs(tried[-1][0]) <= setting.size.most_par:
            break
    par, sides = min(tried, key=lambda each: abs(each[0]))
    return {
        "format": FORMAT,
        "id": f"chance-{size}-{seed}",
        **_title(seed, site, hex_map),
        "map": hex_map.id,
        "start": start,
        "turns": plan.turns,
        **_worded("summary", f"summary.{plot}", setting),
        "victory": {
            "par": par,
            "par_under": other_pars(sides, size),
            "marginal": plan.marginal,
            "decisive": setting.size.decisive,
        },
        **sides,
    }


def _both(key: str, english: str, japanese: str) -> Document:
    return {key: english, f"{key}_ja": japanese}


def _called(place: Place, language: str) -> str:
    """As it stands in a sentence."""
    name = messages.local(place, language)
    # A final s alone is no sign: Flores and Celebes are one island each.
    many = name.endswith(_MANY) or (place.kind == "island group" and name.endswith("s"))
    return messages.say("chance.islands", language, name=name) if many else name


def _worded(key: str, sentence: str, setting: _Setting, **details: object) -> Document:
    def said(language: str) -> str:
        island = _called(setting.site.island, language) if setting.site.island else ""
        whose = messages.say(f"chance.whose.{setting.owner}", language)
        return messages.say(f"chance.{sentence}", language, island=island, whose=whose, **details)

    return _both(key, said("en"), said("ja"))


def _title(seed: int, site: Site, hex_map: HexMap) -> Document:
    named = [it for it in hex_map.places if it.kind in ("island", "atoll", "island group")]
    near = sorted((distance(hex_of(it), site.station), n) for n, it in enumerate(named))
    place = site.island or (named[near[0][1]] if near and near[0][0] <= _NEAR else None)

    def said(language: str) -> str:
        if place is None:
            return messages.say("chance.title.open", language, seed=seed)
        name = _called(place, language)
        return messages.say("chance.title.off", language, seed=seed, place=name)

    return _both("name", said("en"), said("ja"))


def _side(side: Side, setting: _Setting, rng: Random) -> Document:
    plot, owner, site, size, start = setting
    plan, n, navy = recipe(), SIDES.index(side), Navy(side, start.date(), rng)

    def fleet(name: str, zone: str, ships: list[Document], number: int = 0) -> Document:
        named = _worded("name", f"fleet.{name}", setting, number=number)
        return named | {"zone": zone, "ships": ships}

    forces = navy.carrier_forces(size)
    name = "carriers" if len(forces) == 1 else "carriers_numbered"
    fleets = [fleet(name, "main", ships, number) for number, ships in enumerate(forces, 1)]
    fleets.append(fleet("surface", "main", navy.surface_force(size)) | {"stance": "press"})
    main = {"centre": hex_number(site.starts[n]), "radius": plan.zone_radius}
    zones = [{"id": "main", **main, "dummies": size.dummies}]
    bases = []
    if side is owner and plot == "convoy":
        fleets.append(fleet("convoy", "convoy", navy.convoy(size)))
        centre = hex_number(site.convoys[n])
        zones.append({"id": "convoy", "centre": centre, "radius": 0, "dummies": 1})
    if side is owner and plot == "airfield":
        bases.append(_airfield(side, site))
    whose = "own" if side is owner else "enemy"
    part = "briefing.meeting" if plot == "meeting" else f"briefing.{plot}.{whose}"
    edges = {each: edge_behind(site.starts[m], site.station) for m, each in enumerate(SIDES)}
    briefing = _worded("briefing", part, setting)
    warning = _worded("briefing", f"briefing.from_{edges[ENEMY[side]]}", setting)
    return {
        "edge": edges[side],
        "spares": plan.spares,
        **{key: warning[key] + text for key, text in briefing.items()},
        "objectives": _objectives(side, setting),
        "zones": zones,
        "fleets": fleets,
    } | ({"bases": bases} if bases else {})


def _airfield(side: Side, site: Site) -> Document:
    assert site.island
    figures = asdict(recipe().airfield)
    air = [{"type": kind, "aircraft": count} for kind, count in figures.pop("air")[side].items()]
    named = _both("name", site.island.name, site.island.name_ja)
    return named | {"hex": hex_number(hex_of(site.island)), **figures, "air": air}


def _objectives(side: Side, setting: _Setting) -> list[Document]:
    plot, owner, site, size, _ = setting
    plan = recipe()
    waters = {"hex": hex_number(site.station), "radius": plan.station_radius}
    aims: dict[str, Document] = {"station": waters | {"most": size.on_station, "every_turn": True}}
    island = {"hex": hex_number(hex_of(site.island))} if site.island else {}
    if plot == "convoy":
        aims |= {"land": island} if side is owner else {"stop": {}}
    elif plot == "airfield" and side is not owner:
        aims["close"] = {**island, "most": plan.points["most_closed"]}
    return [{"kind": kind, "points": plan.points[kind], **rest} for kind, rest in aims.items()]
