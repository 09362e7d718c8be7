"""Naming the plan that a Fleet Operations order serves, by how it departs from doctrine's."""

from kubosen.bots.captain.groups import Group
from kubosen.bots.captain.situation import Situation
from kubosen.model.hexes import Hex, distance


def purpose(
    now: Situation, groups: list[Group], berths: dict[str, Hex], usual: dict[str, Hex]
) -> str:
    """One of `PLANS`, or "manoeuvre" if none of them would be true of it."""
    others = [g for g in groups if berths[g.marker.id] != usual[g.marker.id]]
    if not others:
        return "doctrine"
    targets = {c.hex for c in now.contacts} | {now.battle.bases[b].hex for b in now.enemy.airfields}
    if any(g.role == "gunships" and berths[g.marker.id] in targets for g in others):
        return "gun-run"
    rival = max(now.contacts, key=lambda contact: contact.carriers, default=None)
    if rival and rival.carriers > 1:
        for group in [g for g in others if g.decks]:
            places = berths[group.marker.id], usual[group.marker.id], group.marker.hex
            ours, doctrines, before = (distance(place, rival.hex) for place in places)
            reach = now.ask.strike_range(places[0])
            if ours < doctrines and ours <= min(before, reach + group.pace):
                return "duel"
            if ours > max(doctrines, reach) and ours >= before:
                return "stand-off"
    spread, usually = (len({each[g.marker.id] for g in groups}) for each in (berths, usual))
    if spread < usually:
        return "cover" if now.laden else "hold"
    feints = spread > usually and all(g.role == "gunships" for g in others)
    return "feint" if feints else "manoeuvre"
