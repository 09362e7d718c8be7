"""Search: the best searchers go to the markers where the answer matters most."""

from functools import lru_cache
from operator import itemgetter

from kubosen.bots.captain.doctrine import WARSHIP_SPEED
from kubosen.bots.captain.plan import Plan, propose
from kubosen.bots.captain.plot import Contact
from kubosen.bots.captain.prizes import prize
from kubosen.bots.captain.scouts import plan_scouts
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex
from kubosen.rules.questions import Questions
from kubosen.rules.search import searcher_hex


def plan_search(now: Situation) -> Plan:
    recall, searches = _recall(now), _assign(now)
    if scouts := plan_scouts(now, searches, _interest):
        return propose(scouts + searches + recall, "search.scouts", label=searches[0].target)
    if searches:
        label = searches[0].target
        reason = "search.confirm" if label in now.reported else "search.first"
        return propose(searches + recall, reason, label=label)
    if recall:
        return propose(recall, "search.recall", marker=recall[0].piece)
    return propose((), "search.none")


def _assign(now: Situation) -> list[Action]:
    """The searches, the most telling first."""
    legal = now.legal("search")
    if not legal:
        return []
    sightings, bases = {s.label: (s.hex, s.watched) for s in now.enemy.markers}, now.own.bases
    places = {name: searcher_hex(now.battle, now.own, name) for name in {a.piece for a in legal}}
    interest = dict.fromkeys([action.target for action in legal], 1.0)
    if len(interest) > 1:
        interest |= {c.label: _interest(now, c) for c in now.contacts if c.label in interest}
    best: dict[str, tuple[int, Action | None]] = dict.fromkeys(interest, (0, None))
    afloat = []
    for action in legal:
        here, (there, watched) = places[action.piece], sightings[action.target]
        number = _number(now.ask, action.option, here, there, watched)
        if action.piece not in bases:
            afloat.append((number, APART[here - there], action))
        elif number > best[action.target][0]:
            best[action.target] = number, action
    # A base can search any number, so a marker is worth only what it adds.
    gains = [((best[a.target][0] - n) * interest[a.target], hexes, a) for n, hexes, a in afloat]
    gains.sort(key=itemgetter(0, 1))
    chosen: dict[str, Action] = {}
    busy = set()
    for gain, _, action in gains:
        if gain < 0 and action.piece not in busy and action.target not in chosen:
            chosen[action.target] = action
            busy.add(action.piece)
    chosen = {label: action for label, (_, action) in best.items() if action} | chosen
    return sorted(chosen.values(), key=lambda action: -interest[action.target])


@lru_cache(maxsize=256)
def _number(rules: Questions, method: str, here: Hex, there: Hex, watched: bool) -> int:
    """Markers are often stacked. A look that may be wrong is worth half as much."""
    need = rules.search_need(method, here, there, watched)
    return need + rules.sure_need(need, watched)


def _interest(now: Situation, contact: Contact) -> float:
    if contact.contact == now.view.turn:
        return 0.01
    worth = prize(now, contact).rate + contact.punch / 2 + 0.5
    nearest = min([APART[contact.hex - m.hex] for m in now.own.markers.values()], default=0)
    if nearest <= now.ask.pace(WARSHIP_SPEED, contact.hex):
        worth += contact.fire / 5
    return worth / (1 + max(0, nearest - now.ask.strike_range(contact.hex)) / 2)


def _recall(now: Situation) -> list[Action]:
    """A dummy comes back with the fleet that has most to hide."""
    ships, markers = now.battle.ships, now.own.markers

    def secrets(action: Action) -> float:
        cards = [ships[name] for name in markers[action.piece].ships]
        return sum(c.kind.launch + c.entry.loads for c in cards) + 4 * now.rng.random()

    hosts = now.legal("recall")
    return [max(hosts, key=secrets)] if hosts else []
