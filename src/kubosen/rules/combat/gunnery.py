"""10.2 and 10.3: one side's guns and torpedoes in one round."""

from collections import Counter

from msgspec.structs import replace

from kubosen.model.battle import ShipCard
from kubosen.model.hexes import Hex
from kubosen.model.rolls import Stage
from kubosen.model.ruleset import Condition, Ruleset, adjusted
from kubosen.model.state import Force
from kubosen.model.terms import ENEMY, Priority, Weapon
from kubosen.rules import targets
from kubosen.rules.combat.fire import Fire, Shot, Throw
from kubosen.rules.damage import Hit
from kubosen.rules.pieces import firepower, fleets_in
from kubosen.rules.table import Table

Salvo = tuple[Weapon, int, tuple[int, ...]]


def open_fire(
    table: Table,
    force: Force,
    place: Hex,
    marks: list[str],
    number: int,
    subject: str,
    throw: Throw,
) -> Fire:
    """Fire at the enemy ships in `marks`."""
    side = force.side
    stage: Stage = "round" if number else "surprise"
    conditions: tuple[Condition, ...] = () if number else ("surprise",)
    table.cup(side, "gunnery", subject)  # a game's record has these dice before the sighting's
    shots, fire = [], Fire([])
    for card, mark in _pair_off(table, force, place, marks, subject):
        for salvo in _salvoes(table, force, card, mark, surprise=not number):
            shots.append(Shot(stage, side, card.type, mark.type, *salvo, number, conditions))
            fire.ships.append((card.id, mark.id))
            if salvo[0] == "torpedo":
                force.ships[card.id] = replace(force.ships[card.id], torpedoes_fired=True)
    fire.volleys = throw(shots)
    for (_, name), volley in zip(fire.ships, fire.volleys, strict=True):
        fire.hits += [Hit(name, volley.weapon)] * volley.hits
    return fire


def gun_number(rules: Ruleset, card: ShipCard, night: bool, nimble: bool) -> int:
    radar = rules.surface.radar_bonus if night and card.entry.radar else 0
    return adjusted(card.kind.gunnery.at(night), radar - rules.surface.nimble_penalty * nimble)


def shell_of(card: ShipCard) -> Weapon:
    return "shell" if card.kind.heavy_guns else "light_shell"


def _pair_off(
    table: Table, force: Force, place: Hex, marks: list[str], subject: str
) -> list[tuple[ShipCard, ShipCard]]:
    """Each armed ship with her target. The largest engage the screen, and the rest get past."""
    cards, enemy = table.battle.ships, table.state.forces[ENEMY[force.side]]
    firers = [
        (cards[name], fleet.priority)
        for fleet in fleets_in(force, place)
        for name in fleet.ships
        if any(_dice(table, force, cards[name]))
    ]
    firers.sort(key=lambda firer: (-firer[0].kind.value, firer[0].type))
    screen = [name for name in marks if cards[name].kind.role == "warship"]
    held_back, most = len(screen), table.rules.surface.night_targets
    if firers and table.state.night and held_back > most:
        cup, unseen = table.cup(force.side, "sighting", subject), screen
        screen = [cup.draw(unseen) for _ in range(most)]
        marks = [name for name in marks if name not in unseen]
    sent: Counter[tuple[Priority, bool]] = Counter()
    lists: dict[tuple[Priority, bool], list[str]] = {}
    pairs = []
    for index, (card, priority) in enumerate(firers):
        held = index < held_back
        aim: Priority = "warships" if held and priority != "cripples" else priority
        if (key := (aim, held)) not in lists:
            lists[key] = targets.pick(table, enemy, screen if held else marks, aim)
        pairs.append((card, cards[lists[key][sent[key] % len(lists[key])]]))
        sent[key] += 1
    return pairs


def _dice(table: Table, force: Force, card: ShipCard) -> tuple[int, int]:
    """The guns and the torpedoes that a ship has left."""
    ship = force.ships[card.id]
    tubes = 0 if ship.torpedoes_fired else card.kind.torpedoes.of(card.side)
    return firepower(table.rules, card, ship, card.kind.guns), tubes


def _salvoes(
    table: Table, force: Force, card: ShipCard, mark: ShipCard, surprise: bool
) -> list[Salvo]:
    """What a ship fires at her mark: each weapon with its dice and numbers."""
    rules, night = table.rules.surface, table.night
    guns, tubes = _dice(table, force, card)
    salvoes: list[Salvo] = []
    if guns:
        need = gun_number(table.rules, card, night, mark.kind.nimble)
        salvoes.append((shell_of(card), guns, (need,)))
    if tubes:
        first, *rest = rules.torpedo.of(card.side).at(night)
        salvoes.append(
            ("torpedo", tubes, (adjusted(first, rules.surprise_bonus * surprise), *rest))
        )
    return salvoes
