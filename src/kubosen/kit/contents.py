"""Everything in one battle's kit as plain data, for the pages to typeset."""

from collections import Counter as Tally
from typing import Any, Final

from kubosen.afteraction.words import Words
from kubosen.drawing import colours, shapes
from kubosen.kit import order as sizes
from kubosen.kit.book import blocks_of, ranges_of
from kubosen.kit.chart import Chart
from kubosen.kit.counters import mix, sheets_of
from kubosen.kit.example import worked_turn
from kubosen.kit.forms import forms_of
from kubosen.kit.order import Order
from kubosen.kit.waters import BOX, HEADING, OVERLAP, RIM, waters_of
from kubosen.model.battle import Battle, piece_id
from kubosen.model.terms import CHITS, PRIORITIES, SIDES, SPEEDS, STANCES, Side
from kubosen.words.messages import spoken

_SHARED_WORDS: Final = ("side", "step", "chit", "air", "stance", "priority", "score", "comma")
_QUARRY_WORDS: Final = "page.submarine.quarry"


def map_contents(battle: Battle, order: Order) -> dict[str, Any]:
    """What the map and the counters need."""
    words, scenario, rules = Words(battle, order.language), battle.scenario, battle.rules
    waters, messages = waters_of(battle, order), spoken(order.language)
    prefixes = ("kit.", _QUARRY_WORDS, *(f"page.{table}" for table in _SHARED_WORDS))
    return {
        "order": order,
        "words": {key: text for key, text in messages.items() if key.startswith(prefixes)},
        "colours": colours.PALETTE | colours.DAY,
        "cardboard": colours.CARDBOARD,
        "shapes": {
            "ships": {
                code: shapes.SHIPS.get(code) or shapes.SHIPS[shapes.BY_ROLE[kind.role]]
                for code, kind in rules.ships.items()
            },
            "marker": shapes.SHIPS[shapes.BY_ROLE["warship"]],
            "signs": shapes.SIGNS,
            "pierced": shapes.PIERCED,
            "outlines": shapes.OUTLINES,
            "counter": shapes.COUNTER,
        },
        "paper": sizes.PAPERS[order.paper],
        "sizes": {"counter": sizes.COUNTER, "hex": sizes.HEX, "margin": sizes.MARGIN}
        | {"box": BOX, "heading": HEADING, "overlap": OVERLAP, "rim": RIM},
        "terms": {"chits": CHITS, "speeds": SPEEDS, "stances": STANCES, "priorities": PRIORITIES},
        "name": words.local(scenario),
        "dates": words.dates(battle.time(1), battle.time(scenario.turns)),
        "rules": messages.get(f"page.ruleset.{piece_id(rules.name)}", rules.name),
        "miles": rules.pieces.hex_miles,
        "turns": [
            {"day": words.time("day", n), "hour": words.time("hour", n)}
            | {"night": battle.is_night(n), "arrivals": _reinforced(battle, n)}
            for n in range(1, scenario.turns + 1)
        ],
        "tiling": waters.tiling(order)._asdict(),
        "chart": Chart(words, waters).drawn(),
    }


def _reinforced(battle: Battle, turn: int) -> list[Side]:
    def due(side: Side) -> list[int]:
        units = [unit.arrives for unit in battle.units.values() if unit.side is side]
        return [*units, *(card.arrives for card in battle.markers[side].values())]

    return [side for side in SIDES if turn in battle.arrivals and turn in due(side)]


def kit_contents(battle: Battle, order: Order) -> dict[str, Any]:
    words, scenario = Words(battle, order.language), battle.scenario
    # Whatever may be refused comes before the games are played.
    counters, forms = mix(words), [forms_of(words, side) for side in SIDES]
    return map_contents(battle, order) | {
        "summary": words.local(scenario, "summary"),
        "history": words.local(scenario, "history"),
        "what-ifs": [
            {"name": words.local(each), "summary": words.local(each, "summary")}
            for each in scenario.what_ifs
            if each.id in scenario.chosen
        ],
        "victory": scenario.victory,
        "air-step": battle.rules.victory.air_step,
        "japan-first": battle.rules.turn.japan_first,
        "options": battle.rules.options,
        "mix": Tally(counter.front.kind for counter in counters),
        "sheets": sheets_of(counters, order),
        "forms": forms,
        "book": blocks_of(battle, order.language),
        "ranges": ranges_of(battle),
        "example": worked_turn(words, waters_of(battle, order)),
    }
