"""Search: the best searchers go where a contact would most improve the next strike."""

from math import fsum

from kubosen.bots.admiral.council import Council
from kubosen.model.actions import Action
from kubosen.model.hexes import APART
from kubosen.rules.position import ask
from kubosen.rules.search import searcher_hex

_WORTH = {"carriers": 4.0, "transports": 2.5, "warships": 1.0, "dummy": 0.3}


def interest(council: Council) -> dict[str, float]:
    """What it is worth to have each enemy marker contacted."""
    view, reach = council.view, council.battle.rules.strikes.range
    homes = [m.hex for m in view.own.markers.values() if m.ships]
    homes += [base.hex for base in council.battle.airfields[view.side]]
    worth = {}
    for s in view.enemy.markers:
        hexes = min([APART[s.hex - home] for home in homes], default=0)
        odds = council.odds[s.label]
        worth[s.label] = fsum(odds[k] * _WORTH[k] for k in odds) / (1 + max(0, hexes - reach) / 4)
    return worth


def plan_search(council: Council) -> list[Action]:
    view, battle, legal = council.view, council.battle, council.legal("search")
    worth = interest(council) if legal else {}
    targets = {s.label: s for s in view.enemy.markers}
    numbers = {}
    for action in legal:
        target = targets[action.target]
        hexes = APART[searcher_hex(battle, view.own, action.piece) - target.hex]
        number = ask(view).search_need_at(action.option, hexes, target.contact > 0)
        numbers[action] = number * (0.05 if target.contact == view.turn else 1.0)
    # A base searches any number, so a marker is worth only what it adds.
    ashore = sorted((a for a in legal if a.piece in view.own.bases), key=numbers.__getitem__)
    chosen = {action.target: action for action in ashore}
    floor = {label: numbers[action] for label, action in chosen.items()}
    gains = {a: (numbers[a] - floor.get(a.target, 0)) * worth[a.target] for a in legal}
    afloat = [action for action in legal if gains[action] > 0]
    while afloat:
        # Among equals, a marker with few other uses goes first.
        uses = {a.piece: fsum([gains[b] for b in afloat if b.piece == a.piece]) for a in afloat}
        best = max(afloat, key=lambda action: (gains[action], -uses[action.piece]))
        chosen[best.target] = best
        afloat = [a for a in afloat if a.piece != best.piece and a.target != best.target]
    return [*chosen.values(), *_recall(council)]


def _recall(council: Council) -> list[Action]:
    """A dummy comes back where it may be taken for the most aircraft."""
    markers, cards = council.own.markers, council.battle.ships
    hosts = council.legal("recall")
    council.rng.shuffle(hosts)
    hosts.sort(key=lambda a: -sum([cards[name].capacity for name in markers[a.piece].ships]))
    return hosts[:1]
