"""`kubosen map` and `kubosen locate`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kubosen.cli.design import Force

if TYPE_CHECKING:
    from kubosen.model.hexes import HexMap


def make(
    north: Annotated[str, typer.Option(metavar="LATITUDE", help="Such as 34N.")],
    south: Annotated[str, typer.Option(metavar="LATITUDE", help="Such as 24N.")],
    west: Annotated[str, typer.Option(metavar="LONGITUDE", help="Such as 172E.")],
    east: Annotated[str, typer.Option(metavar="LONGITUDE", help="Such as 170W.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write.")],
    hex_miles: Annotated[
        int | None,
        typer.Option(metavar="N", help="Nautical miles to a hex, if not the standard rules'."),
    ] = None,
    force: Force = False,
) -> None:
    """Make the map of any sea, with its land, its coast and the main names."""
    from kubosen.files.errors import say
    from kubosen.files.map_text import MAP, map_file
    from kubosen.files.outputs import check_output
    from kubosen.files.positions import read_latitude, read_longitude
    from kubosen.files.rulesets import standard_rules
    from kubosen.files.shipped import is_toml
    from kubosen.maps.box import Box, distortion
    from kubosen.maps.survey import make_map
    from kubosen.model.battle import piece_id
    from kubosen.saves.atomic import write_atomically

    box = Box(read_latitude(north), read_latitude(south), *map(read_longitude, (west, east)))
    check_output(output, MAP, force)
    miles = standard_rules().pieces.hex_miles if hex_miles is None else hex_miles
    made = make_map(box, piece_id(output.stem) or "sea", miles)
    credit = say("map_credit", **box.spelt(), miles=miles)
    with suppress(OSError):  # then writing says why
        output.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(output, map_file(made, credit).encode())
    size = {"columns": made.columns, "rows": made.rows, "land": len(made.land), "miles": miles}
    print(say("map_done", file=output, **size, error=max(distortion(made), 0.001)))
    print(say("map_next" if is_toml(output.name) else "map_misnamed", name=output.name))


def named_map(name: str) -> "HexMap":
    from kubosen.files.battles import scenario_path, shipped_scenarios
    from kubosen.files.maps import shipped_maps
    from kubosen.files.parts import read_map
    from kubosen.files.shipped import path_of

    path = path_of(name, {**shipped_scenarios(), **shipped_maps()}, "no_such_map")
    return read_map(scenario_path(path))


def locate(
    name: Annotated[
        str, typer.Argument(metavar="MAP", help="A map or a battle, by its id or its file.")
    ],
    position: Annotated[
        list[str], typer.Argument(metavar="POSITION", help="Such as 28.2N 177.4W, or a hex.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON object.")] = False,
) -> None:
    """Find the hex at a latitude and longitude."""
    from kubosen.files import maps
    from kubosen.files.errors import say
    from kubosen.files.positions import position_of
    from kubosen.model.hexes import hex_number

    hex_map = named_map(name)
    place = maps.locate(hex_map, " ".join(position))
    number, centre = hex_number(place), position_of(hex_map, place)
    land = number in hex_map.land
    if as_json:
        print(json.dumps({"hex": number, "land": land, "centre": centre or None}))
    else:
        words = [say("located_land" if land else "located_sea", hex=number)]
        print(*words, *([say("located_centre", position=centre)] if centre else []))
