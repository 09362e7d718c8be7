"""Each mistake in a scenario is reported with its file, its key and what to do."""

from pathlib import Path

import pytest

from kubosen.files.battles import read_battle
from kubosen.files.errors import FileError

SAMPLE = Path(__file__).parent / "samples/scenario-1.toml"
CONVOY = 'ships = [{ name = "Kinryu Maru", type = "AP", knots = 19, loads = 2 }]'


def many_ships(count):
    ships = (f'{{ name = "No. {n}", type = "AP", knots = 9, loads = 1 }}' for n in range(count))
    return f"ships = [{', '.join(ships)}]"


# What is changed, into what, and the one line that must be said of it.
MISTAKES = [
    ("spares = 1", "spare = 1", 'japan.spare: Unknown key. Did you mean "spares"?'),
    ("par = -2", "par = -2\nzzz = 1", "victory.zzz: Unknown key. Choose from: par, marginal"),
    ("marginal = 3\n", "", "victory.marginal: This key is missing. Add it, with a whole number"),
    ("turns = 6", "turns = 6\nTurns = 7", 'Turns: This key repeats "turns"'),
    ("turns = 6", "turns = 1001", "turns: It is 1001, but must be a whole number from 1 to 1,000"),
    ("turns = 6", "turns = 6.5", "turns: It is 6.5, but must be a whole number"),
    ("knots = 35", "knots = nan", "ships[Tone].knots: It is nan, but must be a number"),
    ('"press"', '"pres"', 'fleets[Cover].stance: Unknown word "pres". Did you mean "press"?'),
    ('"CLAA"', '"CLAAA"', 'type: The ruleset has no ship type "CLAAA". Did you mean "CLAA"?'),
    ('"SBD"', '"SDB"', 'ships[Wasp].air[1].type: The ruleset has no aircraft "SDB". Did you mean'),
    ('name = "Kinryu Maru"', 'name = "Tone"', '"Tone" is already in japan.fleets[Cover]'),
    ('name = "San Juan"', 'name = "TONE"', '"TONE" is already in japan.fleets[Cover]'),
    ('name = "Ndeni"', 'name = "Wasp"', 'us.bases[Wasp].name: "Wasp" is already the name of'),
    ('name = "Ndeni"', 'name = "?"', "name: A name needs a letter or digit"),
    ('name = "Ndeni"', 'name = "\\u001b[2J"', "name: The text holds a control character"),
    ('"CVL"', '"CA"', "ships[Ryujo].air: A CA cannot carry air units"),
    ('"3115"', '"0212"', "us.zones[east].centre: Hex 0212 is on land. The nearest sea is"),
    ('"3115"', '"9999"', 'centre: There is no hex "9999". Give column and row, from "0101" to'),
    ('"3115"', '"2813"', 'us.zones[east]: It shares hex 2812 with the Japanese zone "north"'),
    ('zone = "east"', 'zone = "eats"', 'no zone "eats". Did you mean "east"?'),
    (CONVOY, "ships = []\n#", "fleets[Convoy].ships: The fleet has no ships"),
    (CONVOY, many_ships(17), "The fleet has 17 ships, and the rules allow 16"),
    (CONVOY, many_ships(999), "The side has 1,001 ships, and the limit is 1,000"),
    ("dummies = 1", "dummies = 248", "251 fleets, dummies and spares, and the limit is 250"),
    ('"3818"', '"2816"', 'Hex 2816 already holds "Henderson Field"'),
    ('"seaplane"', '"seaplane"\nair = [{ type = "F4F", aircraft = 3 }]', "only searches"),
    ('base = "Rabaul"', 'base = "Rabual"', 'no airfield "Rabual". Did you mean "Rabaul"?'),
    (
        '"close", hex = "2816"',
        '"close", hex = "2815"',
        "no airfield in hex 2815. Choose from: 2816",
    ),
    ('"close", hex', '"land", hex', 'only one "land" objective'),
    ('"station", hex = "3015"', '"station"', 'A "station" objective needs a hex'),
    ("knots = 35", "knots = 35, damage = 6", "ships[Tone].damage: She would start sunk"),
    ("knots = 35", "knots = 35, hull = 0", "ships[Tone].hull: It is 0, but must be a whole number"),
    ("knots = 35", "knots = 35, launch = 1", "ships[Tone].launch: A CA cannot carry air units"),
    ("closes_at = 6", "closes_at = 6\ndamage = 11", "damage: The base can take only 10 damage"),
    ('zone = "east"', 'zone = "east"\narrives = 7', "arrives: It would never come"),
    ('"SBD"', '"SBD", arrives = 2', "air[1].arrives: A carrier's aircraft come on with her"),
    ('"SBD"', '"SBD", quality = 4', "quality: It is 4, but must be a whole number from -3 to 3"),
    ('"close", hex = "2816"', '"take", hex = "2815"', "no base in hex 2815. Choose from: 2816"),
    ('"close", hex = "2816"', '"sink", ship = "Wsap"', 'no ship "Wsap". Did you mean "Wasp"?'),
    ('"close", hex = "2816"', '"sink"', 'objectives[2].ship: A "sink" objective needs a ship'),
    ("knots = 35", 'knots = 35, unless = "rain"', 'ships[Tone].unless: There is no what-if "rain"'),
    ("decisive = 20", "decisive = 2", "victory.decisive: A decisive victory needs at least"),
    ("1942-09-01", "9999-12-31", "start: The battle must lie between"),
    ("1942-09-01T02:00:00", "1942-09-01", "start: It is 1942-09-01, but must be a date and time"),
    ('"skirmish"', '"../up"', "id: An id is one word"),
    ('"south-pacific"', '"south-pacfic"', 'Did you mean "south-pacific"?'),
    ("format = 1", "format = 3\nnovel = 1", "It is in format 3, and this version"),
    ("turns = 6", "turns = six", "(at line 8, column 9). Look for a missing quote"),
    ("turns = 6", f"turns = {'[' * 5000}", "nested too deeply"),
    ("turns = 6", f"{'a.' * 50_000}a = 1", "nested too deeply"),
    ("turns = 6", '"=".' * 100 + "a = 1", "nested too deeply"),
    ("turns = 6", f"#{' ' * 1_000_000}", "larger than the limit of 1,000,000 bytes"),
]

# The game can be played with these, so only `check` reports them.
FAULTS = [
    ("turns = 6", "turns = 3", "fleets[Convoy]: The convoy cannot arrive: hex 2816 is 4 hexes"),
    ("capacity = 36", "capacity = 6", "It starts with 21 aircraft"),
    ('"close", hex = "2816"', '"take", loads = 3, hex = "2816"', "the side has only 2 loads"),
    (
        "[victory]",
        '[[what_ifs]]\nid = "x"\nname = "X"\n[victory]',
        "what_ifs[X]: It changes nothing",
    ),
    ('name = "Convoy"', 'name = "Convoy"\narrives = 4', "takes 7 turns, and the battle has 6"),
    (
        'name = "Ndeni"',
        'name = "Ndeni"\noff_map = true',
        "only flies long-range routes, and this has",
    ),
    ("launch = 2", "launch = 0", "can launch no strike"),
    ("closes_at = 6", "closes_at = 11", "The runway can never close"),
    ("aircraft = 18", "aircraft = 1", "round to no step"),
    ('{ kind = "land", hex = "2816", points = 8 },', "", "nowhere to land them"),
]


def edited(folder, *changes):
    text = SAMPLE.read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    (folder / "mine.toml").write_text(text, "utf-8")
    return folder / "mine.toml"


def reported(path, advice=False):
    with pytest.raises(FileError) as caught:
        read_battle(path, advice=advice)
    return str(caught.value).split("\n")


@pytest.mark.parametrize(("old", "new", "said"), MISTAKES, ids=[row[2][:40] for row in MISTAKES])
def test_one_mistake_gives_one_line(old, new, said, tmp_path):
    path = edited(tmp_path, (old, new))
    [line] = reported(path)
    assert line.startswith(f"{path}: ")
    assert said in line


@pytest.mark.parametrize(("old", "new", "said"), FAULTS)
def test_a_fault_of_design_is_reported_but_can_be_played(old, new, said, tmp_path):
    path = edited(tmp_path, (old, new))
    [line] = reported(path, advice=True)
    assert said in line
    assert read_battle(path).scenario.id == "skirmish"


def test_a_carrier_with_bombers_that_need_a_runway_is_reported_but_can_be_played(tmp_path):
    path = edited(tmp_path, ('"SBD"', '"B-17"'))
    [line] = reported(path, advice=True)
    assert "ships[Wasp].air[1].type: A B-17 needs a runway" in line
    assert "wasp.b-17.1" in read_battle(path).units


def test_a_historical_loss_must_name_a_ship_of_its_side(tmp_path):
    path = edited(tmp_path, ('sunk = ["Ryujo"]', 'sunk = ["Ryujou", "Wasp"]'))
    lines = reported(path, advice=True)
    assert 'japan.history.sunk[1]: The side has no ship "Ryujou". Did you mean "Ryujo"?' in lines[0]
    assert 'no ship "Wasp"' in lines[1]
    assert read_battle(path).scenario.japan.history.sunk == ("Ryujou", "Wasp")


def test_a_ship_may_start_damaged(tmp_path):
    path = edited(tmp_path, ("knots = 35", "knots = 35, damage = 2"))
    assert read_battle(path, advice=True).ships["tone"].entry.damage == 2


def test_a_convoy_that_arrives_in_the_last_turn_is_no_mistake(tmp_path):
    path = edited(tmp_path, ("turns = 6", "turns = 4"))
    assert read_battle(path, advice=True).scenario.turns == 4


def test_mistakes_of_every_kind_are_reported_at_once(tmp_path):
    rows = [MISTAKES[n] for n in (0, 6, 7, 9, 11, 16, 26)] + FAULTS[:1]
    lines = reported(edited(tmp_path, *(row[:2] for row in rows)), advice=True)
    assert len(lines) == len(rows)
    for _, _, said in rows:
        assert any(said in line for line in lines)


def test_format_1_still_means_the_same():
    battle = read_battle(SAMPLE, advice=True)
    assert {name: card.speed for name, card in battle.ships.items()} == {
        "ryujo": "B",
        "tone": "A",
        "kinryu-maru": "D",
        "wasp": "B",
        "san-juan": "A",
    }
    assert list(battle.routes) == ["rabaul:henderson-field"]
    assert list(battle.markers["japan"]) == ["F1", "F2", "D1"]
    assert battle.ships["ryujo"].entry.name_ja == "龍驤"
    assert battle.ships["ryujo"].capacity == 12
    assert battle.scenario.victory.par == -2


def test_a_designer_can_bring_a_map(tmp_path):
    path = edited(tmp_path, ('"south-pacific"', '"sea.toml"'))
    sea = 'id = "sea"\ncolumns = 40\nrows = 20\nland = [101]\nclosed = [["2815", "{}"]]'
    (tmp_path / "sea.toml").write_text(sea.format("2816"))
    board = read_battle(path).board
    assert board.land == {board.hexes["0101"]}
    assert board.hexes["2816"] not in board.sailing[board.hexes["2815"]]

    (tmp_path / "sea.toml").write_text(sea.format("2817"))
    assert "sea.toml: closed[1]: Hexes 2815 and 2817 do not touch" in reported(path)[0]
    (tmp_path / "sea.toml").write_text('id = "sea"\ncolumns = 201\nrows = 20')
    assert "columns: It is 201, but must be from 1 to the limit of 200" in reported(path)[0]
