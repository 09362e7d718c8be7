"""Fleet Operations: each fleet takes the hex that best trades its mission against the risk."""

from math import fsum

from kubosen.bots.captain import stakes
from kubosen.bots.captain.almanac import FAR
from kubosen.bots.captain.decoys import sail_dummies
from kubosen.bots.captain.groups import Group, groups_of
from kubosen.bots.captain.gunfights import battle_orders, exchange, stacks_of
from kubosen.bots.captain.hazards import Hazards
from kubosen.bots.captain.missions import Mission, Missions
from kubosen.bots.captain.plan import Plan, propose
from kubosen.bots.captain.situation import Situation
from kubosen.model.actions import Action
from kubosen.model.hexes import APART, Hex

_ORDER = ("convoy", "carriers", "gunships", "stragglers")
_DASH = 3.0  # points that a dash must gain: it is spent for good, and shows that the fleet is real
# The reasons that a player most wants to hear come first.
_NEWS = ("attack", "evade", "close", "bombard", "convoy", "unload", "intercept", "raid", "guard")


def plan_sailing(now: Situation) -> Plan:
    return Sailing(now).plan()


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
                won, lost = exchange(now, able, stack, entering)
                gain = won + self._ground_worth(place) - doctrine.odds * lost
                gain -= fsum([self._detour(group, place) for group in able])
                gain -= self._aftermath(able, place)
                if gain > best[0]:
                    best = gain, place, able
            if not best[2]:
                break
            attacks |= {group.marker.id: best[1] for group in best[2]}
            free = [group for group in free if group.marker.id not in attacks]
        return attacks

    def _aftermath(self, groups: list[Group], place: Hex) -> float:
        """What the enemy's other fleets and his aircraft may then do there."""
        air, guns = self.hazards[place]
        guns -= self.stacks[place].fire * self.hazards.closing[0] + fsum([g.fire for g in groups])
        first = groups[0]
        exposure = stakes.exposure(self.now, first, self.groups)
        air -= self.hazards[first.marker.hex][0]
        return max(0.0, guns) * stakes.shyness(self.now, first) + max(0.0, air) * exposure

    def _ground_worth(self, place: Hex) -> float:
        """Of clearing the enemy from one's own beach."""
        now, landing = self.now, self.now.aims.land
        if landing is None or landing.hex != place:
            return 0.0
        voyages = now.almanac.voyages(place)
        near = [g for g in self.groups if g.role == "convoy" and voyages[g.marker.hex] <= 2]
        return sum([group.loads for group in near]) * now.aims.load / 2

    def _detour(self, group: Group, place: Hex) -> float:
        """What a battle there costs a fleet's mission."""
        mission, station = self.missions.of(group), self.missions.station(group)
        forfeit = station.forfeit(self.now, place) if station else 0.0
        if mission.due is None:
            return forfeit
        voyages = self.now.almanac.way_to(mission.goal)
        on_time = max(mission.due, voyages[group.marker.hex] - group.pace)
        return forfeit + mission.late * max(0, voyages[place] - on_time)

    def _sail(self, group: Group, mission: Mission) -> None:
        now, doctrine, marker = self.now, self.now.doctrine, group.marker
        moves, here = self.moves[marker.id], marker.hex
        if not moves:
            self._berth(group, here, mission.name)
            return
        voyages, random = now.almanac.way_to(mission.goal), now.rng.random
        exposure, shyness = stakes.exposure(now, group, self.groups), stakes.shyness(now, group)
        if not marker.contact and not now.view.night and "search" in now.enemy.chits:
            exposure *= (1 + doctrine.unseen) / 2
        due = FAR if mission.due is None else mission.due
        offence = stakes.offence(now, group) if group.decks else None
        incoming, station = stakes.incoming(now, group), self.missions.station(group)
        # Fleets that share a hex and a role, and have still to be placed, will follow this one.
        fire = fsum(
            [
                other.fire
                for other in self.groups
                if (other.marker.hex, other.role) == (here, group.role)
                and other.marker.id not in self.berths
            ]
        )
        best, choice = -1e9, here
        for place in (here, *moves):
            voyage = voyages[place]
            air, guns = self.hazards[place]
            score = doctrine.whim * random() - air * exposure
            if voyage > mission.radius:
                score -= mission.pull * (voyage - mission.radius)
            if voyage > due:
                score -= mission.late * (voyage - due)
            if station:
                score -= station.forfeit(now, place)
            guns -= fire
            if friends := self.company.get(place):
                guns -= fsum([friend.fire for friend in friends])
                if group.role != "stragglers" and friends[0].role != "stragglers":
                    score += doctrine.company
            if guns > 0:
                score -= shyness * guns
            if place in self.stacks:
                score += self._meeting(group, place, friends or [])
            if offence:
                score += offence(place)
            for origin, damage in incoming:
                score -= damage * (1.0 if now.ask.in_strike_range(origin, place) else 0.5)
            if score > best and place != here and moves[place].verb == "dash":
                score -= _DASH
            if score > best:
                best, choice = score, place
        self._berth(group, choice, self._reason(group, mission, choice))

    def _reason(self, group: Group, mission: Mission, place: Hex) -> str:
        now, here = self.now, group.marker.hex
        threats = [t for t in now.enemy.strikes if t.target == group.marker.label]
        if not all(now.ask.in_strike_range(threat.origin, place) for threat in threats):
            return "evade"
        rival = self.missions.rival
        if group.decks and rival and not now.view.night:
            most = now.ask.strike_range(place)
            before, after = APART[here - rival.hex], APART[place - rival.hex]
            if after <= most and after < before and group.punch and "carrier" not in now.own.chits:
                return "close"
            if before < after and before <= most + group.pace and "carrier" not in now.enemy.chits:
                return "open"
        station = self.missions.station(group)
        return "station" if station and station.forfeit(now, here) else mission.name

    def _meeting(self, group: Group, place: Hex, friends: list[Group]) -> float:
        """Of being in a hex with enemy markers, when no attack was planned there."""
        now, stack = self.now, self.stacks[place]
        entering = place != group.marker.hex
        won, lost = exchange(now, [*friends, group], stack, entering)
        if friends:
            theirs = exchange(now, friends, stack, entering)
            won, lost = won - theirs[0], lost - theirs[1]
        gain = won - now.doctrine.odds * lost
        return gain if group.role == "gunships" else min(0.0, gain) - lost / 2
