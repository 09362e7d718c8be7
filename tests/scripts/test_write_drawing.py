from kubosen.drawing.shapes import BY_ROLE, SHIPS, SIGNS
from kubosen.files.rulesets import standard_rules
from scripts import write_drawing


def test_the_page_has_todays_shapes_and_colours():
    for path, text in write_drawing.files().items():
        assert path.read_text(encoding="utf-8") == text, "Run scripts/write_drawing.py."


def test_every_ship_and_aircraft_has_a_shape():
    rules = standard_rules()
    assert {BY_ROLE[kind.role] for kind in rules.ships.values()} <= SHIPS.keys()
    assert {kind.role for kind in rules.aircraft.values()} <= SIGNS.keys()
