"""Sailing along plotted courses. Nothing here decides whether the player is asked."""

from functools import lru_cache

from msgspec.structs import replace

from kubosen.advice.standing.orders import Plot
from kubosen.fog.choices import outline_table
from kubosen.fog.view import View
from kubosen.model.actions import END, Action
from kubosen.model.hexes import Board, Hex, centre, distance
from kubosen.rules.movement import reach
from kubosen.rules.pieces import own_marker
from kubosen.rules.table import Refusal

Courses = dict[str, tuple[str, ...]]


@lru_cache(maxsize=64)
def _voyages(board: Board, goal: Hex) -> dict[Hex, int]:
    return board.voyages(goal)


def _leg(
    board: Board, here: Hex, course: tuple[str, ...], choices: list[Hex]
) -> tuple[Hex, tuple[str, ...]]:
    """The choice nearest to the next waypoint, and the waypoints then left. A leg ends at one."""
    while course and board.hexes[course[0]] == here:
        course = course[1:]
    if not course:
        return here, ()
    goal = board.hexes[course[0]]
    voyages, (east, south) = _voyages(board, goal), centre(goal)
    if here not in voyages:
        return here, ()

    def still_to_go(place: Hex) -> tuple[int, int, float, Hex]:
        x, y = centre(place)
        straight = round((x - east) ** 2 + (y - south) ** 2, 6)
        return voyages[place], distance(here, place), straight, place

    there = min([here, *choices], key=still_to_go)
    return there, course[1:] if there == goal else course


def check(view: View, courses: Courses) -> None:
    """Raise `Refusal` unless each course is a marker's, and can be sailed."""
    board = view.battle.board
    for name, course in courses.items():
        voyages = _voyages(board, own_marker(view.own, name).hex)
        for number in course:
            if board.hexes.get(number) not in board.sailing:
                raise Refusal("not_sea", hex=number)
            if board.hexes[number] not in voyages:
                raise Refusal("no_sea_route", marker=name, hex=number)


def tracks(view: View, courses: Courses, turns: int) -> dict[str, list[Hex]]:
    """Where each marker would be after each turn, at its present speed and with no enemy about."""
    board, table = view.battle.board, outline_table(view)
    found: dict[str, list[Hex]] = {}
    for name, course in courses.items():
        marker = view.own.markers.get(name)
        track: list[Hex] = []
        while marker and len(track) < turns:
            verbs = reach(table, view.own, marker, [])
            choices = [board.hexes[number] for number, verb in verbs.items() if verb == "move"]
            there, course = _leg(board, marker.hex, course, choices)
            if there == marker.hex:
                break
            marker = replace(marker, hex=there)
            track.append(there)
        if track:
            found[name] = track
    return found


def sail(view: View, plot: Plot) -> tuple[list[Action], Plot]:
    """This turn's orders, and the plot after them.

    A marker that is slowed or blocked gets as near as it can. None dashes or joins battle.
    """
    board, enemies = view.battle.board, {marker.hex for marker in view.enemy.markers}
    moves = [a for a in view.actions if a.verb == "move" and board.hexes[a.target] not in enemies]
    orders, left = [], {}
    for name, marker in view.own.markers.items():
        choices = {board.hexes[move.target]: move for move in moves if move.piece == name}
        there, course = _leg(board, marker.hex, plot.courses.get(name, ()), list(choices))
        if there in choices:
            orders.append(choices[there])
        if course:
            left[name] = course
    return [*orders, END], replace(plot, courses=left, turn=plot.turn + 1)
