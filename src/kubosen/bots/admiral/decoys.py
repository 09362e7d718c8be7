"""Dummies sail as carriers do: some close with the enemy and search, the rest are doubles."""

from kubosen.bots.admiral.council import Council
from kubosen.bots.admiral.pieces import Piece
from kubosen.bots.admiral.scouting import interest
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex
from kubosen.model.state import Marker

_JOINS = 0.5  # the chance of sharing an uncontacted fleet's hex, so that labels are dealt again
_DETOUR = 0.7  # for each hex that islands add to the way
_WORTH_SCOUTING = 0.5


def decoy_berths(
    council: Council, pieces: list[Piece], moves: dict[str, dict[Hex, Action]]
) -> dict[str, Hex]:
    """Where the dummies and the picket destroyers go, given where the fleets are going."""
    view, judgement, random = council.view, council.judgement, council.rng.random
    fleets = {piece.name for piece in pieces}
    free = [m for m in council.own.markers.values() if m.id not in fleets and m.id in moves]
    berths: dict[str, Hex] = {}
    guns = [(s.hex, 1 - council.odds[s.label]["dummy"]) for s in view.enemy.markers]

    def post(marker: Marker, goal: Hex, hexes: int) -> None:
        voyages = council.almanac.way_to(goal)

        def cost(place: Hex) -> float:
            danger = [real * (3 - APART[place - there]) for there, real in guns]
            risk = max([0.0, *danger]) if marker.ships else 0.0
            apart = APART[place - goal]
            detour = (voyages[place] - apart) * _DETOUR if apart > hexes else 0.0
            return abs(apart - hexes) + detour + risk + random() / 2

        free.remove(marker)
        hexes_open = [h for h, order in moves[marker.id].items() if order.verb == "move"]
        berths[marker.id] = min([marker.hex, *hexes_open], key=cost)

    day = council.setting.day
    searching = (day[view.turn] and "search" not in view.own.chits) or day[view.turn + 1]
    hexes = judgement.scouting_range + (not searching)
    worth = interest(council)
    wanted = sorted(view.enemy.markers, key=lambda s: -worth[s.label])
    for s in wanted[: judgement.scouts]:
        if free and worth[s.label] > _WORTH_SCOUTING:
            post(min(free, key=lambda m: APART[m.hex - s.hex] - 2 * bool(m.ships)), s.hex, hexes)
    for picket in [marker for marker in free if marker.ships and wanted]:
        post(picket, wanted[0].hex, hexes)
    leaders = [piece for piece in pieces if piece.role == "carriers"]
    leaders = leaders or [piece for piece in pieces if piece.role != "airfield"]
    for index in range(len(free) if leaders else 0):
        leader = leaders[index % len(leaders)]
        apart = 0 if not leader.contact and random() < _JOINS else 1 + (random() < 0.5)
        post(min(free, key=lambda m: APART[m.hex - leader.berth]), leader.berth, apart)
    return berths
