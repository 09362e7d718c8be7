"""What a side can still hope for when a wargame reaches its horizon."""

from math import exp, fsum

from kubosen.bots.admiral.pieces import Piece
from kubosen.bots.admiral.sandtable import Sandtable
from kubosen.model.hexes import APART


def prospects(table: Sandtable, side: int) -> float:
    setting, aims = table.setting, table.setting.aims[side]
    left, points = setting.end - setting.last, 0.0
    if aims.land and left:
        points += fsum([_landing(table, side, convoy) for convoy in table.convoys[side]])
    if station := aims.station:
        ships = 0.0
        for piece in table.fleets[side]:
            if APART[piece.hex - station.hex] <= station.radius + piece.pace * left:
                ships += piece.fighting * piece.fit
        points += station.points * min(station.most, ships)
    for piece in table.decks[side] if setting.days_beyond else ():
        points += _punch(piece) * setting.days_beyond * setting.judgement.air_power * 2
    for field in table.fields[1 - side] if left else ():
        if goal := aims.close.get(field.name):
            turns = min(left, goal.most - table.closed_for[side][field.name])
            points += goal.points * max(0.0, min(turns, _closing(table, side, field)))
    return points


def _punch(home: Piece) -> float:
    """The damage of its next full strike, unopposed."""
    return min(home.launch, home.bombers + home.bombers_spent) * home.best_deck * home.sting


def _landing(table: Sandtable, side: int, convoy: Piece) -> float:
    setting, judgement, aims = table.setting, table.setting.judgement, table.setting.aims[side]
    assert aims.land
    voyage = table.almanac.voyages(aims.land.hex)[convoy.hex] / max(convoy.pace, 0.01)
    turns = setting.end - setting.last - max(0.0, voyage - 1)
    loads = min(convoy.loads, convoy.unloads * max(0.0, turns))
    if loads < 0.01:
        return 0.0
    damage = 0.0
    for home in table.decks[1 - side] + table.fields[1 - side]:
        hexes = (APART[home.hex - convoy.hex] + APART[home.hex - aims.land.hex]) / 2
        # Turns until it can strike: while a runway is mended, or a fleet sails into reach.
        if home.role == "airfield":
            wait = _closed_for(table, home) if hexes <= setting.reach + 2 else setting.end
        else:
            wait = (hexes - setting.reach) / max(home.pace, 0.01) - 1
        days = 0.0
        for ahead in range(1, min(setting.end - setting.last, int(voyage) + 1) + 1):
            days += setting.day[setting.last + ahead] * max(0.0, min(1.0, ahead - wait))
        damage += _punch(home) * min(days, (days + 1) / 2)
    survives = exp(-judgement.menace * damage / convoy.prize_hull)
    return loads * aims.load * judgement.cargo * survives


def _closed_for(table: Sandtable, field: Piece, hits: float = 0.0) -> float:
    """Turns for which a runway stays closed, with these further hits."""
    battle = table.setting.view.battle
    entry = battle.bases[field.name].entry
    damage = min(entry.most_damage, field.prize_hurt + hits)
    return max(0.0, damage - entry.closes_at + 1) / max(battle.rules.bases.repair, 0.01)


def _closing(table: Sandtable, side: int, field: Piece) -> float:
    """The same, with a share of the shells of the gunships that are on their way."""
    judgement, voyages = table.setting.judgement, table.almanac.voyages(field.hex)
    shells = 0.0
    for piece in table.gunships[side]:
        shells += piece.shells * piece.fit * judgement.nearness ** voyages[piece.hex]
    return _closed_for(table, field, shells * judgement.shelling) * judgement.runway
