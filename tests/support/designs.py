"""A designer's battle on a sea of his own, in three files."""

from kubosen.files.charts import coast_text

ISLAND = [(5.0, 5.0), (5.4, 5.1), (5.2, 5.4)]
MAP = f"""\
id = "south-pacific"  # ours, which must not get it our coastline
columns = 14
rows = 10
hex_miles = 40
origin = [31, 177]
meridian = 180
parallels = [26, 30]
land = ["0101"]
places = [{{ name = "Sand Island", name_ja = "サンド島", kind = "atoll", x = 5.2, y = 5.2 }}]
coast = "{coast_text([ISLAND])}"
"""
RULES = """\
name = "Buffalo"
extends = "quick"
aircraft.X2A = { role = "fighter" }
"""
SCENARIO = """\
# The designer's own remark.
format = 2
id = "atoll"
name = "Atoll"
summary = "A raid on an atoll."
rules = "mine.toml"
map = "sea.toml"
start = 1942-06-04T06:00:00
turns = 2
victory = { par = 0, marginal = 3, decisive = 30 }
what_ifs = [{ id = "help", name = "Help comes", summary = "One more cruiser." }]

[japan]
edge = "west"
spares = 1
zones = [{ id = "main", centre = "30N 178E", radius = 1 }]
fleets = [{ name = "Raiders", zone = "main", ships = [{ name = "Tone", type = "CA", knots = 35 }] }]

[us]
edge = "east"
spares = 1
zones = [{ id = "main", centre = "27°N 177°W", radius = 1 }]
bases = [{ name = "Sand", hex = "27.5N 179W", launch = 1, air = [{ type = "X2A", aircraft = 9 }] }]

[[us.fleets]]
name = "Guard"
zone = "main"
ships = [
    { name = "Astoria", type = "CA", knots = 32 },
    { name = "Portland", type = "CA", knots = 32, only_if = "help" },
]
"""
FILES = {"atoll.toml": SCENARIO, "mine.toml": RULES, "sea.toml": MAP}


def write_design(folder, **changed):
    """Returns the scenario's path. A keyword is a file's stem."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (FILES | {f"{stem}.toml": text for stem, text in changed.items()}).items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "atoll.toml"
