"""Fleet Operations: each fleet takes the hex that best trades its mission against the risk."""

from collections.abc import Callable, Sequence
from math import fsum

from kubosen.bots.captain import stakes
from kubosen.bots.captain.almanac import FAR
from kubosen.bots.captain.decoys import sail_dummies
from kubosen.bots.captain.groups import Group, groups_of
from kubosen.bots.captain.gunfights import battle_orders, exchange, stacks_of
from kubosen.bots.captain.hazards import Hazards
from kubosen.bots.captain.lanes import abeam, lane
from kubosen.bots.captain.missions import Mission, Missions
from kubosen.bots.captain.plan import Plan, propose
from kubosen.bots.captain.shelter import arriving
from kubosen.bots.captain.situation import Situation
from kubosen.bots.captain.submarines import submarine_risk
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex

_ORDER = ("convoy", "carriers", "gunships", "stragglers")
_DASH = 3.0  # points that a dash must gain: it is spent for good, and shows that the fleet is real
# The reasons that a player most wants to hear come first.
_NEWS = (
    "attack",
    "evade",
    "close",
    "shelter",
    "bombard",
    "convoy",
    "unload",
    "intercept",
    "raid",
    "guard",
)
_ADVANCING = ("station", "seek", "patrol", "hunt", "intercept")  # missions that keep to a lane


def plan_sailing(now: Situation) -> Plan:
    return Sailing(now).plan()


def _launch_share(now: Situation, group: Group, friends: Sequence[Group]) -> float:
    """How much of its strike a fleet could launch, beside these (4.7)."""
    others = sum([friend.launch for friend in friends])
    added = now.ask.shared_launch(others + group.launch) - now.ask.shared_launch(others)
    return added / max(1, now.ask.shared_launch(group.launch))


class Sailing:
    def __init__(self, now: Situation) -> None:
        self.now = now
        self.moves: dict[str, dict[Hex, Action]] = {name: {} for name in now.own.markers}
        hexes = now.battle.board.hexes
        for action in now.view.actions:
            if action.verb == "move" or action.verb == "dash":
                self.moves[action.piece][hexes[action.target]] = action
        self.groups = sorted(
            groups_of(now), key=lambda g: (_ORDER.index(g.role), -g.carriers - g.loads, -g.fire)
        )
        self.stacks = stacks_of(now)
        self.hazards = Hazards(now, self.stacks)
        self.missions = Missions(now, self.groups)
        self.berths: dict[str, Hex] = {}  # where each fleet will be
        self.company: dict[Hex, list[Group]] = {}
        self.news: dict[str, tuple[str, Hex]] = {}

    def plan(self) -> Plan:
        now = self.now
        attacks = self._attacks()
        for group in self.groups:
            if group.marker.id in attacks:
                self._berth(group, attacks[group.marker.id], "attack")
        for group in self.groups:
            if group.marker.id not in attacks:
                self._sail(group, self.missions.of(group))
        orders: list[Action] = []
        fields = {now.battle.bases[name].hex for name in now.enemy.airfields}
        for group in self.groups:
            place = self.berths[group.marker.id]
            shells = place in fields and group.shells > 0
            orders += battle_orders(now, group, self.stacks.get(place), shells)
        berths = self.berths | sail_dummies(now, self.groups, self.berths, self.moves)
        # Moves that meet the enemy go last: the others can still be undone until then.
        moves = sorted(berths.items(), key=lambda move: move[1] in self.stacks)
        orders += [self.moves[name][to] for name, to in moves if to in self.moves[name]]
        if not self.news or not any(order.verb != "orders" for order in orders):
            return propose(orders, "sail.stay")
        reason = next((name for name in _NEWS if name in self.news), next(iter(self.news)))
        marker, place = self.news[reason]
        return propose(orders, f"sail.{reason}", marker=marker, hex=now.battle.board.numbers[place])

    def _berth(self, group: Group, place: Hex, reason: str) -> None:
        self.berths[group.marker.id] = place
        self.company.setdefault(place, []).append(group)
        self.missions.sailing_to(group, place)
        if self.moves[group.marker.id]:
            self.news.setdefault(reason, (group.marker.id, place))

    def _attacks(self) -> dict[str, Hex]:
        """Gunships that can reach the same enemy go in together, if together they are stronger."""
        now, doctrine = self.now, self.now.doctrine
        free = [group for group in self.groups if group.role == "gunships"]
        attacks: dict[str, Hex] = {}
        while free:
            best: tuple[float, Hex, list[Group]] = (1.0, 0, [])
            for place, stack in self.stacks.items():
                able = [
                    g for g in free if g.marker.hex == place or place in self.moves[g.marker.id]
                ]
                if not able or stack.value < 1:
                    continue
                entering = any(group.marker.hex != place for group in able)
                won, lost = exchange(now, able, stack, entering, self._relief(place))
                gain = won + self._ground_worth(place) - doctrine.odds * lost
                gain -= fsum([self._detour(group, place) for group in able])
                gain -= self._aftermath(able[0], place)
                if gain > best[0]:
                    best = gain, place, able
            if not best[2]:
                break
            attacks |= {group.marker.id: best[1] for group in best[2]}
            free = [group for group in free if group.marker.id not in attacks]
        return attacks

    def _relief(self, place: Hex) -> float:
        """The fire of the enemy's other fleets, if they join in or fall on the victor."""
        others = self.hazards[place][1] - self.stacks[place].fire * self.hazards.closing[0]
        return max(0.0, others) * self.now.doctrine.relief

    def _aftermath(self, group: Group, place: Hex) -> float:
        """What the enemy's aircraft may then do there."""
        air = self.hazards[place][0] - self.hazards[group.marker.hex][0]
        return max(0.0, air) * stakes.exposure(self.now, group, self.groups)

    def _ground_worth(self, place: Hex) -> float:
        """Of clearing the enemy from one's own beach."""
        now, landing = self.now, self.now.aims.land
        if landing is None or landing.hex != place:
            return 0.0
        voyages = now.almanac.voyages(place)
        near = [g for g in self.groups if g.role == "convoy" and voyages[g.marker.hex] <= 2]
        return sum([group.loads for group in near]) * now.aims.load / 2

    def _detour(self, group: Group, place: Hex) -> float:
        """What a battle there costs a fleet's mission, and the dash that it may take."""
        mission, forfeit = self.missions.of(group), self._off_station(group, place)
        if place != group.marker.hex and self.moves[group.marker.id][place].verb == "dash":
            forfeit += _DASH
        if mission.due is None:
            return forfeit
        voyages = self.now.almanac.way_to(mission.goal)
        on_time = max(mission.due, voyages[group.marker.hex] - group.pace)
        return forfeit + mission.late * max(0, voyages[place] - on_time)

    def _off_station(self, group: Group, place: Hex) -> float:
        """The points that a fleet gives up by ending its move there."""
        post = self.missions.posts.get(group.marker.id)
        if post is None:
            return 0.0
        best = max(map(post.worth, (group.marker.hex, *self.moves[group.marker.id])))
        return best - post.worth(place)

    def _sail(self, group: Group, mission: Mission) -> None:
        choice = group.marker.hex
        if not self.moves[group.marker.id]:
            self._berth(group, choice, mission.name)
            return
        best, risk = -1e9, self._risk(group)
        for hope, place in sorted(self._hopes(group, mission), reverse=True):
            if hope <= best:
                break
            if (score := hope - risk(place)) > best:
                best, choice = score, place
        self._berth(group, choice, self._reason(group, mission, choice))

    def _hopes(self, group: Group, mission: Mission) -> list[tuple[float, Hex]]:
        """What each hex in reach is worth to a fleet, if the enemy leaves it alone there."""
        now, doctrine, marker = self.now, self.now.doctrine, group.marker
        moves, here = self.moves[marker.id], marker.hex
        voyages, random = now.almanac.way_to(mission.goal), now.rng.random
        due = FAR if mission.due is None else mission.due
        offence = stakes.offence(now, group) if group.decks else None
        post = self.missions.posts.get(marker.id)
        beam, own_lane = abeam(now.almanac, now.view.side), self._lane(group, mission)
        whim, radius, pull = doctrine.whim, mission.radius, mission.pull
        company, stacks, hopes = self.company, self.stacks, []
        for place in (here, *moves):
            voyage, score = voyages[place], whim * random()
            if own_lane:
                score -= doctrine.lane * abs(beam[place] - own_lane)
            if voyage > radius:
                score -= pull * (voyage - radius)
            if voyage > due:
                score -= mission.late * (voyage - due)
            if post:
                score += post.worth(place)
            friends = company.get(place, ())
            if friends and "stragglers" not in (group.role, friends[0].role):
                score += doctrine.company
                if group.carriers and any(friend.carriers for friend in friends):
                    score += doctrine.consort
            if place in stacks:
                score += self._meeting(group, place, friends)
            if offence:
                score += offence(place, _launch_share(now, group, friends) if friends else 1.0)
            if place != here and moves[place].verb == "dash":
                score -= _DASH
            hopes.append((score, place))
        return hopes

    def _risk(self, group: Group) -> Callable[[Hex], float]:
        """The points that the enemy may take from a fleet in each hex."""
        now, here = self.now, group.marker.hex
        exposure = stakes.exposure(now, group, self.groups) * stakes.masked(now, group)
        shyness, incoming = stakes.shyness(now, group), stakes.incoming(now, group)
        # Fleets that share a hex and a role, and have still to be placed, will follow this one.
        following = [
            other.fire
            for other in self.groups
            if other.marker.hex == here and other.role == group.role
            if other.marker.id not in self.berths
        ]

        lurking = submarine_risk(now, group) if now.enemy.fixes else None

        def risk(place: Hex) -> float:
            air, guns = self.hazards[place]
            cost = air * exposure
            if guns:
                friends = self.company.get(place, ())
                if group.carriers:
                    # They cannot afford even a battle that their escorts would win.
                    hull = fsum([group.hull, *[friend.hull for friend in friends]])
                    cost += now.doctrine.gunnery_dread * group.carriers * min(1.0, guns / hull)
                guns -= fsum(following + [friend.fire for friend in friends])
                cost += shyness * max(0.0, guns)
            for origin, damage, caught in incoming:
                if murk := now.ask.hindrance(origin, place):
                    damage *= arriving(now.ask, murk)
                cost += damage * (1.0 if now.in_enemy_range(origin, place) else caught)
            return cost + lurking(place) if lurking else cost

        return risk

    def _lane(self, group: Group, mission: Mission) -> float:
        """Lanes are for the approach: they close on the goal, and end where gunships can reach."""
        now, here = self.now, group.marker.hex
        if mission.name not in _ADVANCING or self.hazards[here][1]:
            return 0.0
        to_go = now.almanac.way_to(mission.goal)[here] - mission.radius - group.pace
        return lane(now.temper, group.marker.id) * max(0.0, min(now.doctrine.frontage, to_go))

    def _reason(self, group: Group, mission: Mission, place: Hex) -> str:
        now, here = self.now, group.marker.hex
        threats = [t for t in now.enemy.strikes if t.target == group.marker.label]
        if not all(now.in_enemy_range(threat.origin, place) for threat in threats):
            return "evade"
        exposed = self.hazards.exposed
        if self.hazards[place][0] and exposed.get(place, 1.0) < exposed.get(here, 1.0):
            return "shelter"
        rival = self.missions.rival
        if group.decks and rival and not now.view.night:
            most = now.strike_range(place)
            before, after = APART[here - rival.hex], APART[place - rival.hex]
            if after <= most and after < before and group.punch and "carrier" not in now.own.chits:
                return "close"
            if before < after and before <= most + group.pace and "carrier" not in now.enemy.chits:
                return "open"
        post = self.missions.posts.get(group.marker.id)
        return "station" if post and post.worth(place) > post.worth(here) else mission.name

    def _meeting(self, group: Group, place: Hex, friends: Sequence[Group]) -> float:
        """Of being in a hex with enemy markers, when no attack was planned there."""
        now, stack = self.now, self.stacks[place]
        entering, relief = place != group.marker.hex, self._relief(place)
        won, lost = exchange(now, [*friends, group], stack, entering, relief)
        if friends:
            theirs = exchange(now, friends, stack, entering, relief)
            won, lost = won - theirs[0], lost - theirs[1]
        gain = won - now.doctrine.odds * lost
        return gain if group.role == "gunships" else min(0.0, gain) - lost / 2
