"""What each side's charts and logs have on them."""

from collections import Counter
from typing import Any, Final

from msgspec.structs import replace

from kubosen.afteraction.words import Words
from kubosen.kit.counters import kinds_of
from kubosen.kit.order import Unprintable, signed
from kubosen.model.battle import BaseCard, Battle, ShipCard, piece_id
from kubosen.model.scenario import FleetEntry, Objective, ShipEntry
from kubosen.model.state import Ship
from kubosen.model.terms import ENEMY, QUARRIES, Side
from kubosen.rules.damage import wounded
from kubosen.rules.dice import Dice
from kubosen.rules.options.submarines import patrols_of
from kubosen.rules.pieces import half_wrecked, launch_rating, speed_lost
from kubosen.rules.position import ask_of_turn
from kubosen.rules.setup import fresh_force, lay_out
from kubosen.rules.victory import damage_points, judged_at_the_end
from kubosen.words.messages import say, short_type

MOST_BOXES: Final = 4000
_OWN: Final = ("hull", "value", "launch", "flak", "guns", "torpedoes", "bombard", "armour")


def forms_of(words: Words, side: Side) -> dict[str, Any]:
    battle, entry = words.battle, words.battle.scenario.of(side)
    ships = [card for card in battle.ships.values() if card.side is side]
    fields = [base for base in battle.bases.values() if base.side is side and base.airfield]
    steps = sum(unit.steps for unit in battle.units.values() if unit.side is side)
    boxes = sum(c.kind.hull + c.entry.loads for c in ships) + steps
    if boxes + sum(base.entry.most_damage for base in fields) > MOST_BOXES:
        raise Unprintable("boxes", words.language, most=MOST_BOXES)
    types = Counter(card.type for card in sorted(ships, key=lambda card: -card.kind.value))
    homes: list[ShipCard | BaseCard] = [*(card for card in ships if card.capacity), *fields]
    return {
        "side": side,
        "edge": entry.edge,
        "briefing": words.local(entry, "briefing"),
        "labels": battle.labels[side],
        "columns": len(entry.fleets) + entry.spares,
        "spares": entry.spares,
        "zones": [
            {
                "centre": zone.centre,
                "radius": zone.radius,
                "dummies": zone.dummies,
                "arrives": zone.arrives,
                "fleets": [_fleet(words, fleet) for fleet in entry.fleets if fleet.zone == zone.id],
            }
            for zone in entry.zones
        ],
        "homes": [_home(words, home) for home in homes],
        "bases": [_base(words, base) for base in battle.bases.values() if base.side is side],
        "routes": [
            {"base": words.piece(route.base), "hex": battle.board.numbers[route.hex]}
            for route in battle.routes.values()
            if route.side is side
        ],
        "steps": steps,
        "patrols": len(patrols_of(battle, side)),
        "patrol-quality": signed(entry.submarine_quality),
        "quarries": [it for it in QUARRIES if it in ("any", *kinds_of(battle, ENEMY[side]))],
        "arming": _may_arm(battle, side),
        "objectives": [_objective(words, side, objective) for objective in entry.objectives],
        "types": [(code, short_type(code, words.language), n) for code, n in types.items()],
    }


def _may_arm(battle: Battle, side: Side) -> bool:
    """At any home, since bombers may be diverted to one that had none."""
    table = lay_out(battle, Dice.from_seed("kit"))
    force = fresh_force(battle, side, battle.scenario.turns)
    verbs = ask_of_turn(battle).verbs()
    return any([*verb.legal(table, force)] for verb in verbs if verb.name == "arm")


def _fleet(words: Words, fleet: FleetEntry) -> dict[str, Any]:
    return {
        "name": words.local(fleet),
        "stance": fleet.stance,
        "priority": fleet.priority,
        "bombard": fleet.bombard,
        "reported": fleet.reported,
        "arrives": words.battle.ships[piece_id(fleet.ships[0].name)].arrives,
        "ships": [_ship(words, words.battle.ships[piece_id(ship.name)]) for ship in fleet.ships],
    }


def _ship(words: Words, card: ShipCard) -> dict[str, Any]:
    battle, kind, fresh = words.battle, card.kind, Ship(card.speed)
    rules = battle.rules
    return {
        "id": card.id,
        "name": words.piece(card.id),
        "type": short_type(card.type, words.language),
        "speed": wounded(rules, card, fresh, card.entry.damage).speed,
        "flak": kind.flak.of(card.side),
        "guns": kind.guns,
        "heavy": kind.heavy_guns,
        "armour": kind.armour,
        "torpedoes": kind.torpedoes.of(card.side),
        "bombard": kind.bombard,
        "deck": kind.role == "carrier",
        "radar": card.entry.radar,
        "loads": card.entry.loads,
        "damage": card.entry.damage,
        "own": _own(card.entry, words.language),
        "boxes": [
            {
                "points": damage_points(battle, card.id, n) if n < kind.hull else kind.value,
                "slows": (speed_lost(rules, card, n) - speed_lost(rules, card, n - 1))
                * (n < kind.hull),
                "crippled": half_wrecked(rules, card, replace(fresh, damage=n)),
            }
            for n in range(1, kind.hull + 1)
        ],
    }


def _own(ship: ShipEntry, language: str) -> list[str]:
    """1.8. The enemy knows these too, and her log is behind a screen."""
    figures = {key: getattr(ship, key) for key in _OWN}
    figures |= {"damage": ship.damage or None, "radar": ship.radar or None}
    return [
        say(f"kit.setup.own.{key}", language, number=number)
        for key, number in figures.items()
        if number is not None
    ]


def _home(words: Words, home: ShipCard | BaseCard) -> dict[str, Any]:
    return {
        "id": home.id,
        "name": words.piece(home.id),
        "type": home.type if isinstance(home, ShipCard) else "",
        "launch": launch_rating(words.battle, home.id),
        "capacity": home.capacity,
        "units": sum(unit.home == home.id for unit in words.battle.units.values()),
        "groups": _groups(words, home),
        "reach": _reach(words.battle, home),
    }


def _groups(words: Words, home: ShipCard | BaseCard) -> list[dict[str, Any]]:
    """Each type with the steps of its units, and the turn if they fly in later."""
    groups: dict[tuple[str, int, int], list[int]] = {}
    for unit in (unit for unit in words.battle.units.values() if unit.home == home.id):
        turn = unit.arrives if unit.land_based else 1
        groups.setdefault((unit.type, unit.quality, turn), []).append(unit.steps)
    return [
        {"type": short_type(code, words.language), "steps": steps, "arrives": turn}
        | {"quality": signed(quality) if quality else ""}
        for (code, quality, turn), steps in groups.items()
    ]


def _reach(battle: Battle, home: ShipCard | BaseCard) -> int:
    """Of its strikes, or 0 if it flies only routes."""
    if home.id in battle.off_map:
        return 0
    origin = home.hex if isinstance(home, BaseCard) else None
    return ask_of_turn(battle).strike_range(origin, home.side)


def _base(words: Words, base: BaseCard) -> dict[str, Any]:
    return {
        "id": base.id,
        "name": words.piece(base.id),
        "hex": base.entry.hex,
        "airfield": base.airfield,
        "flak": base.entry.flak,
        "launch": base.entry.launch,
        "closes": base.entry.closes_at,
        "most": base.entry.most_damage,
        "damage": base.entry.damage,
        "off-map": base.entry.off_map,
        "flights": _flights(words, base),
    }


def _flights(words: Words, base: BaseCard) -> list[dict[str, Any]]:
    """The units that fly in later, by turn, as their counters name them."""
    due: dict[int, list[str]] = {}
    for unit in words.battle.units.values():
        if unit.home == base.id and unit.arrives > 1:
            kind, number = short_type(unit.type, words.language), unit.id.rpartition(".")[2]
            name = say("kit.setup.unit", words.language, type=kind, number=number)
            due.setdefault(unit.arrives, []).append(name)
    return [{"turn": turn, "units": units} for turn, units in sorted(due.items())]


def _objective(words: Words, side: Side, objective: Objective) -> dict[str, Any]:
    battle, language = words.battle, words.language
    loads = sum(card.entry.loads for card in battle.ships.values() if card.side is ENEMY[side])
    details = {"points": objective.points, "hex": objective.hex, "loads": loads}
    if objective.kind == "take":
        base = next(base for base in battle.bases.values() if base.entry.hex == objective.hex)
        details |= {"loads": objective.loads, "base": words.piece(base.id)}
    elif objective.kind == "sink":
        details["ship"] = words.piece(piece_id(objective.ship))
    kind: str = "beach" if objective.kind == "land" and not objective.points else objective.kind
    if kind == "station":
        details["radius"] = objective.radius
        kind = "station" if objective.radius else "station_hex"
    sentences = [say(f"kit.objective.{kind}", language, **details)]
    if objective.kind == "station":
        when = "every_turn" if objective.every_turn else "at_the_end"
        sentences.append(say(f"kit.objective.{when}", language))
    if objective.after_landing:
        sentences.append(say("kit.objective.after_landing", language))
    if objective.most != Objective(objective.kind, 0).most:
        limit = "most_each" if objective.every_turn else "most"
        most = objective.most * objective.points
        sentences.append(say(f"kit.objective.{limit}", language, points=most))
    running = objective.kind != "sink" and not judged_at_the_end(objective)
    return {"text": words.sentences(sentences), "running": running}
