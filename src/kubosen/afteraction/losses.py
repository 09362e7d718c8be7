"""A side's losses in the game, and in history."""

from typing import NamedTuple

from kubosen.afteraction.words import Words
from kubosen.model.battle import piece_id
from kubosen.model.state import Force
from kubosen.model.terms import Side
from kubosen.words.messages import short_type


class Casualty(NamedTuple):
    name: str
    type: str = ""
    capital: bool = False


class CasualtyList(NamedTuple):
    sunk: list[Casualty]
    damaged: list[Casualty]
    aircraft: int


def in_the_game(words: Words, force: Force) -> CasualtyList:
    sunk = [name for name, ship in force.ships.items() if ship.wreck is not None]
    hit = [n for n, ship in force.ships.items() if ship.damage > words.battle.ships[n].entry.damage]
    damaged = [name for name in hit if name not in sunk]
    aircraft = (force.shot_down + force.written_off) * words.battle.rules.pieces.step_aircraft
    return CasualtyList(_casualties(words, sunk), _casualties(words, damaged), aircraft)


def in_history(words: Words, side: Side) -> CasualtyList:
    """The scenario's record, which may name ships that are not in its order of battle."""
    record, lists = words.battle.scenario.of(side).history, []
    for names in (record.sunk, record.damaged):
        known = [piece_id(name) for name in names if piece_id(name) in words.battle.ships]
        others = [Casualty(name) for name in names if piece_id(name) not in words.battle.ships]
        lists.append(_casualties(words, known) + others)
    return CasualtyList(lists[0], lists[1], record.aircraft)


def _casualties(words: Words, ships: list[str]) -> list[Casualty]:
    cards = [words.battle.ships[name] for name in words.by_value(ships)]
    return [
        Casualty(
            words.piece(c.id),
            short_type(c.type, words.language),
            c.kind.role == "carrier" or c.kind.heavy_guns,
        )
        for c in cards
    ]
