"""Both sides' pieces during one wargame. Lists of two are (ours, theirs)."""

from copy import copy

from kubosen.bots.admiral.pieces import Array, Piece
from kubosen.bots.admiral.setting import Fate, Setting

_Launch = tuple[Piece, Piece, float, float, bool]  # home, target, bombers, escorts, at the escort


class Sandtable:
    def __init__(self, setting: Setting, arrays: tuple[Array, Array], fate: Fate) -> None:
        self.setting, self.fate, self.almanac = setting, fate, setting.almanac
        self.dummies = [array.dummies for array in arrays]
        self.pieces = [[copy(piece) for piece in array.pieces] for array in arrays]
        self.fleets = [[p for p in pieces if p.role != "airfield"] for pieces in self.pieces]
        self.decks = [[p for p in fleets if p.role == "carriers"] for fleets in self.fleets]
        self.convoys = [[p for p in fleets if p.role == "convoy"] for fleets in self.fleets]
        self.gunships = [[p for p in fleets if p.role == "gunships"] for fleets in self.fleets]
        self.fields = [[p for p in pieces if p.role == "airfield"] for pieces in self.pieces]
        self.closed_for = [turns.copy() for turns in setting.closed_for]
        self.launched: list[list[_Launch]] = [[], []]
        for side, array in enumerate(arrays):
            if array.flights:
                homes = {piece.name: piece for piece in self.pieces[side]}
                targets = {piece.name: piece for piece in self.pieces[1 - side]}
                self.launched[side] = [
                    (
                        homes[f.home],
                        targets[f.target],
                        f.bombers,
                        f.escorts,
                        f.priority == "warships",
                    )
                    for f in array.flights
                    if f.target in targets
                ]
        view = setting.view
        self.turn, self.day = view.turn, not view.night
        self.flown = ["carrier" in view.own.chits, "carrier" in view.enemy.chits]
        self.points = 0.0
