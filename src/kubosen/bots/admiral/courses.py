"""Where each piece sails in a wargame, by its order."""

from math import fsum

from kubosen.bots.admiral.fighting import fire_of, nearest
from kubosen.bots.admiral.helm import ANY_RANGE, steer, within_sail
from kubosen.bots.admiral.pieces import Piece
from kubosen.bots.admiral.sandtable import Sandtable
from kubosen.model.hexes import APART, Hex


def course(table: Sandtable, side: int, piece: Piece) -> Hex:
    setting, almanac, here, pace = table.setting, table.almanac, piece.hex, piece.pace
    if not pace:
        return here
    aims, order, left = setting.aims[side], piece.order, setting.end - table.turn
    if order == "land" and aims.land:
        going = piece.loads > 0.05 and _in_time(table, side, piece)
        return steer(almanac, here, pace, aims.land.hex if going else aims.haven)
    if (station := aims.station) and order != "retire" and piece.fighting:
        voyage = almanac.voyages(station.hex)[here] - station.radius
        if pace * (left - 1) < max(1, voyage) <= pace * (left + 1):
            return steer(almanac, here, pace, station.hex, station.radius)
    if piece.role == "carriers":
        return _carriers_course(table, side, piece)
    if piece.role == "gunships":
        return _gunships_course(table, side, piece)
    if order == "station" and station:
        return steer(almanac, here, pace, station.hex, station.radius)
    return here if order == "wait" else steer(almanac, here, pace, aims.haven)


def _in_time(table: Sandtable, side: int, convoy: Piece) -> bool:
    beach, turns = table.setting.aims[side].land, table.setting.end - table.turn + 1
    return beach is not None and table.almanac.voyages(beach.hex)[convoy.hex] <= convoy.pace * turns


def _inbound(table: Sandtable, side: int) -> list[Piece]:
    """The convoys that are still worth escorting."""
    return [p for p in table.convoys[side] if p.loads > 0.5 and _in_time(table, side, p)]


def _carriers_course(table: Sandtable, side: int, piece: Piece) -> Hex:
    setting, here, order, reach = table.setting, piece.hex, piece.order, table.setting.reach
    aims, other = setting.aims[side], 1 - side
    hunter = nearest(here, table.gunships[other])
    guns = hunter.hex if hunter and APART[here - hunter.hex] < 7 else 0
    if order == "retire" or piece.best_deck < 0.25:
        return steer(table.almanac, here, piece.pace, aims.haven, guns=guns)
    if order == "join" and (flagship := table.decks[side][0]) is not piece:
        return steer(table.almanac, here, piece.pace, flagship.hex)
    convoy = nearest(here, _inbound(table, side))
    if order == "cover" and convoy:
        return steer(table.almanac, here, piece.pace, convoy.hex)
    rival = nearest(here, [p for p in table.decks[other] if p.best_deck > 0.25])
    if quarry := nearest(here, [p for p in table.convoys[other] if p.loads > 0.5]):
        goal, radius = quarry.hex, reach - 1
    elif convoy:
        goal, radius = convoy.hex, 3
    elif aims.station:
        goal, radius = aims.station.hex, aims.station.radius + 2
    elif prey := rival or nearest(here, table.fleets[other]):
        goal, radius = prey.hex, reach - 1
    else:
        return here
    if rival is None or APART[here - rival.hex] > reach + 3 * piece.pace:
        return steer(table.almanac, here, piece.pace, goal, radius, guns=guns)
    least, most = _range(table, side, piece, rival)
    return steer(table.almanac, here, piece.pace, goal, radius, rival.hex, least, most, guns)


def _range(table: Sandtable, side: int, piece: Piece, rival: Piece) -> tuple[int, int]:
    """How far to keep from the enemy's carriers, by the chits left and the aircraft spent."""
    reach, order = table.setting.reach, piece.order
    we_now, we_next = _armed(table, side, piece)
    they_now, they_next = _armed(table, 1 - side, rival)
    if order == "shun" and (they_now or they_next):
        return reach + 3, ANY_RANGE
    if we_now and APART[piece.hex - rival.hex] <= reach + piece.pace:
        return reach if they_now or they_next else 3, reach
    if we_next and (order == "close" or not (they_now or they_next)):
        return reach - 1, reach
    if we_next:
        return reach + 1, reach + 2
    if they_now or they_next:
        return reach + 3, ANY_RANGE
    return reach + 1, reach + 4


def _armed(table: Sandtable, side: int, piece: Piece) -> tuple[bool, bool]:
    """Whether it can launch a real strike in the rest of this turn, and in the next."""
    enough, flown = piece.launch / 3, table.flown[side]
    later = piece.bombers + (0.0 if flown else piece.bombers_spent)
    return (
        table.day and not flown and piece.bombers * piece.deck > enough,
        table.setting.day[table.turn + 1] and later * piece.best_deck > enough,
    )


def _gunships_course(table: Sandtable, side: int, piece: Piece) -> Hex:
    setting, almanac, here, pace = table.setting, table.almanac, piece.hex, piece.pace
    aims, order, other = setting.aims[side], piece.order, 1 - side
    if order == "retire":
        return steer(almanac, here, pace, aims.haven)
    convoy = nearest(here, _inbound(table, side)) if order == "escort" else None
    if convoy and within_sail(almanac, here, pace, convoy.hex):
        return convoy.hex
    guns = 0
    for enemy in table.fleets[other]:
        hexes, armed = APART[here - enemy.hex], enemy.role == "gunships"
        if hexes <= (2 * pace if armed else pace):
            edge = _edge(table, side, here, enemy.hex)
            if (
                edge > setting.judgement.odds
                and (enemy.contact or not armed)
                and within_sail(almanac, here, pace, enemy.hex)
            ):
                return enemy.hex
            if edge < 0.6 and armed:
                guns = enemy.hex
    if order == "escort":
        if convoy:
            return steer(almanac, here, pace, convoy.hex)
        order = "bombard"
    if order == "bombard" and piece.shells > 0.5 and aims.close:
        return steer(almanac, here, pace, next(iter(aims.close.values())).hex, guns=guns)
    theirs = setting.aims[other]
    if order == "guard" and (post := theirs.land or next(iter(theirs.close.values()), None)):
        return steer(almanac, here, pace, post.hex, guns=guns)
    if order == "station" and aims.station:
        return steer(almanac, here, pace, aims.station.hex, aims.station.radius, guns=guns)
    if order == "hunt":
        prizes = [p for p in table.fleets[other] if p.prizes and p.prize_hurt < 1.5]
        if prey := nearest(here, prizes or table.fleets[other]):
            return steer(almanac, here, pace, prey.hex, guns=guns)
    if order != "lurk" and (flagship := nearest(here, table.decks[side])):
        return steer(almanac, here, pace, flagship.hex)
    rival = nearest(here, table.decks[other])
    keep = setting.reach + 3
    return steer(almanac, here, pace, here, 1, rival.hex if rival else 0, keep, guns=guns)


def _edge(table: Sandtable, side: int, here: Hex, there: Hex) -> float:
    """Our fire against theirs, if the gunships here went in there."""
    rounds, night = table.setting.judgement.rounds, not table.day
    ours = fsum([fire_of(p, night, rounds) for p in table.gunships[side] if p.hex in (here, there)])
    theirs = fsum([fire_of(p, night, rounds) for p in table.fleets[1 - side] if p.hex == there])
    return ours / (theirs + 0.1)
