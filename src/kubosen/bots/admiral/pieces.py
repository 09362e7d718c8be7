"""Fleets and airfields boiled down to a few numbers each, for wargames that take a millisecond."""

from copy import copy
from functools import lru_cache
from math import fsum
from typing import Literal

from msgspec import Struct

from kubosen.bots.captain.almanac import Almanac
from kubosen.model.hexes import Hex
from kubosen.model.state import Force, Marker, Ship
from kubosen.model.terms import ENEMY, Priority, Side
from kubosen.rules.dice import chance
from kubosen.rules.pieces import firepower, half_wrecked, launch_rating

Role = Literal["airfield", "carriers", "convoy", "gunships", "scouts", "stragglers"]

_PICKET = 2  # the most destroyers that count as scouts and not as a force


class Piece(Struct, gc=False):
    """Its `prize` ships are its carriers, or else its laden ships. The rest are its `escort`."""

    name: str  # an id, or for an enemy fleet its label
    role: Role
    hex: Hex
    pace: int = 0
    contact: int = 0
    order: str = ""  # how it steers: see `helm`
    berth: Hex = 0  # where its next move must end, if that is settled
    ambushed: float = 0.0

    prizes: int = 0
    prize_value: float = 0.0
    prize_hull: float = 0.0
    prize_hurt: float = 0.0  # of that hull; for an airfield, its damage
    escorts: float = 0.0
    escort_value: float = 0.0
    escort_hull: float = 0.0
    escort_hurt: float = 0.0
    armour: float = 0.0  # of the bombs that fall on the escort, those that do nothing
    fighting: float = 0.0  # ships that can hold a station
    loads: float = 0.0
    unloads: float = 0.0  # in a turn

    flak: float = 0.0  # dice
    guns: tuple[float, float] = (0.0, 0.0)  # damage in a round, by day and by night
    torpedoes: tuple[float, float] = (0.0, 0.0)
    fit: float = 1.0  # how much of all that is left
    shells: float = 0.0  # hits in a bombardment

    deck: float = 0.0  # the share of its decks that are open,
    best_deck: float = 0.0  # and that can be again
    launch: float = 0.0  # steps
    bombers: float = 0.0  # steps that are ready,
    bombers_out: float = 0.0  # that have flown in this turn,
    bombers_spent: float = 0.0  # and that wait for service
    fighters: float = 0.0
    fighters_out: float = 0.0
    fighters_spent: float = 0.0
    cap: float = 0.0
    sting: float = 0.0  # hull damage by each bomber step that drops
    bombs: float = 0.0  # the share of that which is bombs
    to_fighters: float = 0.0  # its bombers lost to each step that intercepts,
    to_flak: float = 0.0  # and to each die of flak


class Flight(Struct, frozen=True, gc=False):
    """A strike that has been launched and is yet to attack."""

    home: str
    target: str
    bombers: float
    escorts: float
    priority: Priority


class Array(Struct):
    """One side on the table."""

    pieces: list[Piece]
    flights: list[Flight]
    dummies: list[Hex]


def array_of(almanac: Almanac, force: Force, by_label: bool) -> Array:
    battle = almanac.battle
    pieces, homes = [], {}
    for marker in force.markers.values():
        if marker.ships:
            piece = fleet_piece(almanac, force, marker, marker.label if by_label else marker.id)
            pieces.append(piece)
            for name in marker.ships:
                if not half_wrecked(battle.rules, battle.ships[name], force.ships[name]):
                    homes[name] = piece
    for base in battle.airfields[force.side]:
        damage = force.bases[base.id].damage
        piece = homes[base.id] = Piece(base.id, "airfield", base.hex, prize_hurt=damage)
        piece.flak = base.entry.flak // battle.rules.raid.flak_per_die
        piece.deck, piece.best_deck = float(damage < base.entry.closes_at), 1.0
        pieces.append(piece)
    _embark(almanac, force, homes)
    flights = []
    for strike in force.strikes:
        if strike.kind in ("fleet", "base") and strike.home in homes:
            steps = sum([force.air[name].steps for name in strike.units])
            bombers = sum([force.air[name].steps for name in strike.units if almanac.sting[name]])
            home = homes[strike.home].name
            flights.append(Flight(home, strike.target, bombers, steps - bombers, strike.priority))
    return Array(pieces, flights, [m.hex for m in force.markers.values() if not m.ships])


def fleet_piece(almanac: Almanac, force: Force, marker: Marker, name: str) -> Piece:
    ships = tuple([force.ships[ship] for ship in marker.ships])
    piece = copy(_summed(almanac, force.side, marker.ships, ships))
    piece.name, piece.hex, piece.contact = name, marker.hex, marker.contact
    piece.ambushed = float(marker.surprised)
    piece.berth = marker.hex if marker.halted else 0
    return piece


@lru_cache(maxsize=1024)
def _summed(
    almanac: Almanac, side: Side, names: tuple[str, ...], afloat: tuple[Ship, ...]
) -> Piece:
    battle, rules, ships = (
        almanac.battle,
        almanac.battle.rules,
        dict(zip(names, afloat, strict=True)),
    )
    pace = getattr(rules.movement.hexes, max([ship.speed for ship in afloat]))
    piece = Piece("", "stragglers", 0, pace)
    cards = [battle.ships[name] for name in names]
    decks = [card.id for card in cards if card.kind.role == "carrier"]
    prizes = decks or [c.id for c in cards if c.kind.role == "transport" or ships[c.id].loads]
    fire, large = [0.0] * 4, []
    for card in cards:
        ship, kind = ships[card.id], card.kind
        fit = not half_wrecked(rules, card, ship)
        piece.flak += firepower(rules, card, ship, kind.flak.of(side)) / rules.raid.flak_per_die
        piece.fighting += fit and kind.role in ("carrier", "warship")
        piece.loads += ship.loads
        piece.unloads += min(ship.loads, rules.bases.loads_per_turn)
        if not ship.bombarded:
            piece.shells += firepower(rules, card, ship, kind.bombard)
        for night in (0, 1):
            fire[night] += almanac.guns[night][card.id] * (1.0 if fit else 0.5)
            fire[2 + night] += almanac.torpedoes[night][card.id] * (not ship.torpedoes_fired)
        if card.id in prizes:
            piece.prizes += 1
            piece.prize_value += kind.value
            piece.prize_hull += kind.hull
            piece.prize_hurt += ship.damage
            piece.best_deck += fit * kind.launch
            piece.deck += (not ship.deck_closed) * kind.launch
        else:
            piece.escorts += kind.role == "warship"
            piece.escort_value += kind.value * (1 - ship.damage / (2 * kind.hull))
            piece.escort_hull += kind.hull - ship.damage
            large += [] if kind.nimble else [chance(kind.armour)]
    piece.guns, piece.torpedoes = (fire[0], fire[1]), (fire[2], fire[3])
    piece.shells *= chance(rules.bases.bombard)
    piece.armour = fsum(large) / len(large) if large else chance(rules.raid.nimble_penalty + 1)
    piece.prize_hurt /= piece.prize_hull or 1.0
    if piece.best_deck:
        piece.role, piece.deck, piece.best_deck = "carriers", piece.deck / piece.best_deck, 1.0
    elif piece.loads and almanac.aims[side].land:
        piece.role = "convoy"
    elif not decks and fire[0] and pace > rules.movement.hexes.D:
        piece.role = "gunships" if large or len(cards) > _PICKET else "scouts"
    return piece


def _embark(almanac: Almanac, force: Force, homes: dict[str, Piece]) -> None:
    battle, raid, enemy = almanac.battle, almanac.battle.rules.raid, ENEMY[force.side]
    groups: dict[str, list[tuple[bool, float, str]]] = {}
    for name, unit in force.air.items():
        piece, steps, status = homes.get(unit.home), unit.steps, unit.status
        if piece is None:
            continue
        if almanac.sting[name]:
            groups.setdefault(unit.home, []).append(
                (status in ("ready", "strike"), almanac.sting[name] * steps, name)
            )
            piece.bombers += steps * (status == "ready")
            piece.bombers_spent += steps * (status == "unserviced")
            piece.bombers_out += steps * (status in ("strike", "landing"))
        else:
            piece.fighters += steps * (status == "ready")
            piece.fighters_spent += steps * (status == "unserviced")
            piece.fighters_out += steps * (status in ("strike", "landing"))
            piece.cap += steps * (status == "cap")
    # A piece's bombers are all taken to be like those that would fly next.
    counted: dict[str, float] = {}
    for home, units in groups.items():
        piece, rating = homes[home], launch_rating(battle, home)
        piece.launch += rating * battle.rules.pieces.unit_steps
        for _, damage, name in sorted(units, reverse=True)[:rating]:
            role, steps = battle.units[name].role, force.air[name].steps
            counted[piece.name] = counted.get(piece.name, 0.0) + steps
            piece.sting += damage
            piece.bombs += damage * (role != "torpedo")
            piece.to_fighters += steps * chance(raid.against_bombers.of(role).of(enemy))
            piece.to_flak += steps * chance(raid.flak.of(role).of(enemy))
    for piece in {piece.name: piece for piece in homes.values()}.values():
        if flying := counted.get(piece.name):
            piece.bombs /= piece.sting
            piece.sting /= flying
            piece.to_fighters /= flying
            piece.to_flak /= flying
