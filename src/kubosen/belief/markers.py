"""From a placing to the enemy's markers, with their ids, columns and face-up ships."""

from random import Random

from kubosen.belief.belief import Belief
from kubosen.model.battle import piece_id
from kubosen.model.state import Force, Marker, Spare
from kubosen.rules.setup import chart_columns


def draw_markers(belief: Belief, force: Force, rng: Random) -> None:
    """A fleet takes the id and battle orders of the one that its first ship sailed with."""
    battle, sightings = belief.view.battle, belief.view.enemy.markers
    cards = [
        card for card in battle.markers[force.side].values() if card.arrives <= belief.view.turn
    ]
    fleets, placing = {card.id: card.fleet for card in cards if card.fleet}, belief.draw(rng)
    sailed_with = {piece_id(s.name): name for name, entry in fleets.items() for s in entry.ships}
    dummies = [card.id for card in cards if not card.fleet]
    ids = [*battle.spares[force.side], *fleets]
    known = {s.label: belief.tracks[s.label].column for s in sightings}
    shown = {s.column for s in sightings}
    columns = [n for n in chart_columns(battle, force.side) if n not in shown]
    rng.shuffle(columns)
    columns.sort(key=lambda column: column not in known.values())
    force.markers = {}
    for s in sightings:
        if s.label not in placing:
            marker = Marker(dummies.pop(), s.label, s.hex, report=s.report)
        else:
            ships = sorted(placing[s.label], key=battle.seniority.__getitem__)
            origin = sailed_with[ships[0]]
            name, entry = origin if origin in ids else ids[0], fleets[origin]
            ids.remove(name)
            column = s.column or (known[s.label] if known[s.label] in columns else columns[-1])
            if not s.column:
                columns.remove(column)
            face_up: list[str] = []
            for type_ in s.seen:
                face_up += [n for n in ships if battle.ships[n].type == type_ and n not in face_up][
                    :1
                ]
            marker = Marker(
                name,
                s.label,
                s.hex,
                tuple(ships),
                column,
                s.contact,
                tuple(face_up),
                s.blanks,
                entry.stance,
                entry.priority,
                entry.bombard,
                surprised=s.label in belief.traces.surprised,
                report=s.report,
            )
        force.markers[marker.id] = marker
    force.spares = tuple(map(Spare, ids, columns))
    force.lost_dummies = tuple(dummies[: belief.traces.lost_dummies])
