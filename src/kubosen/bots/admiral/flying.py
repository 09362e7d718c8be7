"""CAP, and Carrier and Base Operations."""

from contextlib import suppress
from math import fsum

from kubosen.bots.admiral.council import Council
from kubosen.bots.admiral.fighting import Raid
from kubosen.bots.admiral.setting import THEIRS
from kubosen.fog.choices import outline_table
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import Priority
from kubosen.rules import steps
from kubosen.rules.pieces import fleet_of, home_hex, launch_rating
from kubosen.rules.table import Refusal

Launches = dict[str, list[Action]]  # by home, or by target

_WORLDS = 10  # for the mean result of a strike
_SHARES_ON_CAP = (0.6, 1.0, 0.0, 0.3)
_TARGETS = 4  # weighed for each launch
_STAYS = 0.4  # the chance that a fleet near a route's end is there and contacted next turn
_BY_NIGHT = 0.5  # of its hits
_SAMPLES = 2  # for a long-range strike


def plan_patrols(council: Council) -> list[Action]:
    stations: dict[Hex, dict[str, list[Action]]] = {}
    for action in council.legal("cap"):
        home = council.own.air[action.piece].home
        place = home_hex(council.battle, council.own, home)
        stations.setdefault(place, {}).setdefault(home, []).append(action)
    rest = (
        council.battle.rules.options.cap_needs_service
        and council.setting.day[council.view.turn + 1]
    )

    def patrol(place: Hex, share: float) -> tuple[Action, ...]:
        units = stations[place].values()
        return tuple([x for ready in units for x in ready[: round(share * len(ready))]])

    chosen = {place: patrol(place, _SHARES_ON_CAP[0] if rest else 1.0) for place in stations}
    for place in stations if rest else ():
        options = [*dict.fromkeys([patrol(place, share) for share in _SHARES_ON_CAP])]
        others = [x for there, orders in chosen.items() if there != place for x in orders]
        plans = [council.after([*others, *option]) for option in options]
        chosen[place] = options[council.choose(plans, council.budget // (3 * len(stations)))]
    return [order for orders in chosen.values() for order in orders]


def plan_strikes(council: Council) -> list[Action]:
    """Each home launches all that it can at one target, or nothing."""
    ready: dict[str, dict[str, list[str]]] = {}
    for action in council.legal("strike"):
        home = council.own.air[action.piece].home
        ready.setdefault(home, {}).setdefault(action.target, []).append(action.piece)
    options = {home: _launches(council, home, targets) for home, targets in ready.items()}
    options = {home: launches for home, launches in options.items() if launches}
    chosen: dict[str, list[Action]] = {}
    if options:
        chosen, targets = _by_expectation(council, options)
        # First all together, since a raid has to be large to get through; then each on its own.
        together: list[Launches] = [chosen, {home: [] for home in options}]
        together += [
            {home: launches.get(target, chosen[home]) for home, launches in options.items()}
            for target in targets
        ]
        share = council.budget // (1 + len(options))
        chosen = _best(council, together, share)
        for home, launches in options.items() if len(options) > 1 else ():
            others = [[], *[launches[target] for target in targets if target in launches]]
            chosen = _best(council, [chosen] + [chosen | {home: x} for x in others], share // 2)
    orders = _allowed(council, chosen)
    return (
        orders + _long_range(council, {home for home in chosen if chosen[home]}) + _holds(council)
    )


def _best(council: Council, plans: list[Launches], wargames: int) -> Launches:
    plans = [plan for n, plan in enumerate(plans) if plan not in plans[:n]][: max(1, wargames)]
    arrays = [council.after(_allowed(council, plan)) for plan in plans]
    return plans[council.choose(arrays, wargames)]


def _allowed(council: Council, plan: Launches) -> list[Action]:
    """A plan's orders, less those that the carriers in one hex have no room for (4.7)."""
    table, orders = outline_table(council.view), []
    for order in [order for launch in plan.values() for order in launch]:
        with suppress(Refusal):
            steps.apply(table, order)
            orders.append(order)
    return orders


def _by_expectation(council: Council, options: dict[str, Launches]) -> tuple[Launches, list[str]]:
    """The launches with the best mean results, whatever comes after; and the likeliest targets."""
    view, judgement, defence = council.view, council.judgement, council.setting.defence[THEIRS]
    air, sting = council.own.air, council.almanac.sting
    pieces = {piece.name: piece for piece in council.after().pieces}
    worlds = [council.sample(number).enemy.pieces for number in range(_WORLDS)]
    real = {s.label: 1 - council.odds[s.label]["dummy"] for s in view.enemy.markers}
    chosen: Launches = {}
    bound: dict[str, float] = {}
    worth = dict.fromkeys(view.enemy.airfields, 0.1)
    for home, launches in options.items():
        fleet = fleet_of(council.own, home)
        piece = pieces[fleet.id if fleet else home]
        best, chosen[home] = None, []
        for label, orders in launches.items():
            found = [(p, world) for world in worlds for p in world if p.name == label]
            if label not in real or not found:
                continue
            bombers = sum([air[x.piece].steps for x in orders if sting.get(x.piece)])
            target = found[0][0]
            arriving = bombers * defence.finds[target.contact > 0][APART[piece.hex - target.hex]]
            gains = [
                defence.promise(
                    piece, arriving, p, defence.cap_over(p, world), bound.get(label, 0.0)
                )
                for p, world in (found if arriving else ())
            ]
            gain = real[label] * fsum(gains) / len(found)
            worth[label] = max(worth.get(label, 0.0), gain)
            waiting = (
                judgement.patience * bombers * piece.sting * council.setting.day[view.turn + 1]
            )
            if gain > waiting and (best is None or gain > best[0]):
                best = gain, label, arriving
        if best:
            chosen[home] = launches[best[1]]
            bound[best[1]] = bound.get(best[1], 0.0) + best[2]
    return chosen, sorted(worth, key=lambda target: -worth[target])[:_TARGETS]


def _package(council: Council, home: str, units: list[str]) -> list[str]:
    """The best bombers, and fighters in any places left over."""
    air, sting = council.own.air, council.almanac.sting
    flown = [s for s in council.own.strikes if s.home == home and s.turn == council.view.turn]
    room = launch_rating(council.battle, home) - sum([len(s.units) for s in flown])
    units = sorted(units, key=lambda name: -(sting[name] + 1e-3) * air[name].steps)[:room]
    return units if units and sting[units[0]] else []


def _launches(
    council: Council, home: str, targets: dict[str, list[str]]
) -> dict[str, list[Action]]:
    launches, sting = {}, council.almanac.sting
    begun = {s.target for s in council.own.strikes if s.home == home}
    for target, units in targets.items():
        odds = council.odds.get(target)
        defended = odds is None or odds["carriers"] > 0.3
        flying = [name for name in _package(council, home, units) if sting[name] or defended]
        if flying:
            launches[target] = [Action("strike", name, target) for name in flying]
            if odds and target not in begun and (aim := _priority(odds)) != "carriers":
                launches[target].append(Action("aim", home, target, aim))
    return launches


def _priority(odds: dict[str, float]) -> Priority:
    if odds["transports"] > max(odds["carriers"], 0.15):
        return "transports"
    return "carriers" if odds["carriers"] > 0.15 else "warships"


def _long_range(council: Council, busy: set[str]) -> list[Action]:
    """Sent a turn ahead, so they are judged by the result expected and not by wargames."""
    view, battle = council.view, council.battle
    sends: dict[str, dict[tuple[str, str], list[str]]] = {}
    for a in council.legal("send") if view.turn < battle.scenario.turns else ():
        base = battle.routes[a.target].base
        if base not in busy:
            sends.setdefault(base, {}).setdefault((a.target, a.option), []).append(a.piece)
    orders = []
    for base, aims in sends.items():
        units = _package(council, base, next(iter(aims.values())))
        if not units:
            continue
        worth, (route, aim) = max((_sortie(council, units, *aim), aim) for aim in aims)
        if worth > 0.1:
            orders += [Action("send", name, route, aim) for name in units]
    return orders


def _sortie(council: Council, units: list[str], route_id: str, aim: str) -> float:
    view, setting, route = council.view, council.setting, council.battle.routes[route_id]
    air, sting, defence = council.own.air, council.almanac.sting, setting.defence[THEIRS]
    bombers = sum([air[name].steps for name in units if sting[name]])
    escorts = sum([air[name].steps for name in units]) - bombers
    day, plan, total = setting.day[view.turn + 1], council.after(), 0.0
    goal = setting.aims[0].close.get(route.target)
    for number in range(_SAMPLES):
        game = council.wargame(plan, number)
        home = next(piece for piece in game.fields[0] if piece.name == route.base)
        near = [p for p in game.fleets[THEIRS] if APART[p.hex - route.hex] <= p.pace]
        ship = max(near, key=lambda p: p.prize_value + p.loads, default=None)
        field = next((p for p in game.fields[THEIRS] if p.name == route.target), None)
        there = _STAYS * (1 + (ship.hex == route.hex)) if ship and aim == "shipping" else 0.0
        for target, odds in ((ship, there), (field, 1 - there)):
            if target and odds:
                target.cap = (target.cap + target.fighters) / 2 * target.deck * day
                before, raid = target.prize_hurt, Raid()
                raid.join(home, bombers, escorts)
                if not day:
                    raid.sting, raid.bombs = raid.sting * _BY_NIGHT, raid.bombs * _BY_NIGHT
                points = defence.raided(raid, target, [target], False)
                if target is field:
                    hits = (target.prize_hurt - before) * (1.0 if day else _BY_NIGHT)
                    points -= (target.prize_hurt - before - hits) * defence.ground_loss
                    # Each hit on a runway that is closed already keeps it so for another turn.
                    points += hits * goal.points * (1 - target.deck) if goal else 0.0
                total += odds * points
    return total / _SAMPLES


def _holds(council: Council) -> list[Action]:
    """Bombers that cannot fly in the next turn stay unarmed while a raid may still come (9.3)."""
    view = council.view
    if view.night or view.step != "carrier" or council.setting.day[view.turn + 1]:
        return []
    return council.legal("hold")
