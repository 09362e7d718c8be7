"""What each fleet is for, read from the scenario's objectives."""

from math import fsum

from msgspec import Struct

from kubosen.bots.captain.almanac import Goal
from kubosen.bots.captain.groups import Group
from kubosen.bots.captain.plot import Contact
from kubosen.bots.captain.prizes import load_worth, prize, runway_worth
from kubosen.bots.captain.situation import Situation
from kubosen.bots.captain.stations import posts_of
from kubosen.model.hexes import Hex, distance

_LONGEST_WAIT = 6  # turns, for nightfall


class Mission(Struct, frozen=True, gc=False):
    name: str  # its key under `staff.sail`
    goal: Hex
    pull: float  # points for each hex nearer
    radius: int = 0  # near enough
    due: int | None = None  # any farther from the goal than this is behind the timetable
    late: float = 0.0  # points for each hex behind it


class Missions:
    """Ask for convoys first and carriers next: later fleets are told where those are going."""

    def __init__(self, now: Situation, groups: list[Group]) -> None:
        self.now = now
        self.groups = groups
        self.convoy: Hex | None = None
        self.flagship: Hex | None = None
        self.covered = False
        self.posts = posts_of(now, groups)
        self.escorts = 0.0  # their gunfire
        self.quarry = max(
            (c for c in now.contacts if c.loads >= 1 and load_worth(now, c)),
            key=lambda contact: contact.loads,
            default=None,
        )
        carriers = [c for c in now.contacts if c.carriers > 1]
        self.rival = max(carriers, key=lambda contact: contact.carriers, default=None)

    def sailing_to(self, group: Group, place: Hex) -> None:
        if group.role == "convoy" and self.convoy is None:
            self.convoy = place
        elif group.role == "carriers" and self.flagship is None:
            self.flagship = place
        elif group.role == "gunships" and self.convoy is not None:
            self.escorts += group.fire * (distance(place, self.convoy) <= 1)

    def of(self, group: Group) -> Mission:
        now = self.now
        if group.role == "convoy":
            return self._run_in(group)
        if group.role == "carriers":
            return self._for_carriers(group)
        if group.role == "gunships":
            return self._bombard(group) or self._for_gunships(group)
        return Mission("withdraw", now.aims.haven, now.doctrine.pull)

    def _on_watch(self, group: Group) -> Goal | None:
        """The fleet's station, if it pays from this turn on."""
        post = self.posts.get(group.marker.id)
        return post.goal if post and post.paying > self.now.turns_left else None

    def _run_in(self, group: Group) -> Mission:
        now, doctrine = self.now, self.now.doctrine
        assert now.aims.land
        due = max(0, now.turns_left - group.unloading) * group.pace
        late = group.loads * now.aims.load / group.unloading
        there = group.marker.hex == now.aims.land.hex
        name = "unload" if there else "convoy"
        return Mission(name, now.aims.land.hex, doctrine.convoy_pull, 0, 0 if there else due, late)

    def _for_carriers(self, group: Group) -> Mission:
        now, doctrine = self.now, self.now.doctrine
        heaviest = max(g.carriers for g in self.groups)
        near = self.convoy is not None and distance(self.convoy, group.marker.hex) <= 2 * group.pace
        if self.convoy is not None and near and not self.covered and 2 * group.carriers <= heaviest:
            self.covered = True
            return Mission("cover", self.convoy, doctrine.convoy_pull)
        reach = now.strike_range(group.marker.hex)
        if self.quarry:
            return Mission(
                "intercept", self._ahead_of(self.quarry, group), doctrine.pull, reach - 1
            )
        if goal := self._on_watch(group):
            return Mission("station", goal.hex, doctrine.pull, goal.radius)
        if self.convoy is not None:
            return Mission("cover", self.convoy, doctrine.pull, doctrine.standoff)
        if goal := now.aims.station:
            # Others hold a station that pays in every turn, and carriers cover them.
            radius = goal.radius + goal.every_turn
            return Mission("station", goal.hex, doctrine.pull, radius)
        if self.rival:
            return Mission("seek", self.rival.hex, doctrine.pull, reach)
        return self._hunt(group, reach - 1)

    def _ahead_of(self, convoy: Contact, group: Group) -> Hex:
        """Where an enemy convoy will be when the fleet can next strike it."""
        now, place = self.now, convoy.hex
        assert now.enemy_aims.land
        voyages, sailing = now.almanac.voyages(now.enemy_aims.land.hex), now.battle.board.sailing
        for wait in range(1, now.turns_left + 1):
            place = min((place, *sailing[place]), key=voyages.__getitem__)
            reach = now.strike_range(group.marker.hex) + group.pace * wait
            in_reach = distance(place, group.marker.hex) <= reach
            if not voyages[place] or (in_reach and not now.battle.is_night(now.view.turn + wait)):
                break
        return place

    def _bombard(self, group: Group) -> Mission | None:
        """Arrive by night, unless the runway is closed or no night is left."""
        now = self.now
        if group.shells < 2 or not group.pace or self._on_watch(group):
            return None
        for base in sorted(now.enemy.airfields, key=lambda base: -runway_worth(now, base)):
            place = now.battle.bases[base].hex
            wait = max(0, -(-now.almanac.voyages(place)[group.marker.hex] // group.pace) - 1)
            if wait > now.turns_left or runway_worth(now, base) < 1:
                continue
            heaviest = group.shells == max([other.shells for other in self.groups])
            eve = self._eve_of_passage(place, wait) if heaviest else None
            if eve is not None:
                wait = eve
            elif not now.enemy.airfields[base].closed:
                turns = range(wait, min(now.turns_left, wait + _LONGEST_WAIT) + 1)
                wait = next((t for t in turns if now.battle.is_night(now.view.turn + t)), wait)
            return Mission(
                "bombard", place, now.doctrine.pull / 2, 0, wait * group.pace, now.doctrine.late / 2
            )
        return None

    def _eve_of_passage(self, field: Hex, soonest: int) -> int | None:
        """Turns until the night before one's convoy must pass an airfield by day."""
        now, landing = self.now, self.now.aims.land
        convoy = next((group for group in self.groups if group.role == "convoy"), None)
        if landing is None or convoy is None:
            return None
        voyage = now.almanac.voyages(landing.hex)[convoy.marker.hex]
        reach = now.ask.strike_range(field, now.enemy.side) - distance(field, landing.hex)
        for wait in range(soonest, min(now.turns_left, voyage)):
            turn = now.view.turn + wait
            dawn = now.battle.is_night(turn) and not now.battle.is_night(turn + 1)
            # Counted at noon, the second turn after this night.
            if dawn and voyage - (wait + 3) * convoy.pace <= reach:
                # A turn earlier leaves some darkness to get away in.
                return wait - (wait > soonest and now.battle.is_night(turn - 1))
        return None

    def _for_gunships(self, group: Group) -> Mission:
        now, doctrine, theirs = self.now, self.now.doctrine, self.now.enemy_aims
        watch = self._on_watch(group)
        if self.convoy is not None:
            # Fleets with a station to keep, and any that it can spare, stay within a move of it.
            enough = self.escorts >= doctrine.close_escort * fsum([c.fire for c in now.contacts])
            leash = group.pace if watch or enough else 0
            return Mission("escort", self.convoy, doctrine.convoy_pull, leash)
        # A fleet on watch attacks a convoy that is already at its beach, or not, as any other.
        if self.quarry and theirs.land and not (watch and self.quarry.hex == theirs.land.hex):
            voyages = now.almanac.voyages(theirs.land.hex)
            # Be there when the convoy is, and until then keep clear of the enemy's aircraft.
            due = max(0, voyages[self.quarry.hex] - 1) * group.pace
            if theirs.close and not now.day_next:
                due = min(due, 0 if now.view.night else group.pace)
            # The fewer turns the convoy has left, the more of its loads one turn's delay stops.
            stake = self.quarry.loads * load_worth(now, self.quarry) / (now.turns_left + 1)
            late = doctrine.late / 2 + stake * (voyages[self.quarry.hex] <= 2)
            name = "guard" if theirs.close else "raid"
            return Mission(name, theirs.land.hex, doctrine.pull, 0, due, late)
        if watch:
            return Mission("station", watch.hex, doctrine.pull, watch.radius)
        if self.quarry:
            return Mission("raid", self.quarry.hex, doctrine.pull, 1)
        for goal in theirs.close.values():
            if (
                now.ask.in_strike_range(goal.hex, group.marker.hex, now.view.side)
                and not now.aims.station
            ):
                return Mission("guard", goal.hex, doctrine.pull)
        if self.flagship is not None:
            return Mission("screen", self.flagship, doctrine.pull)
        if station := now.aims.station:
            return Mission("station", station.hex, doctrine.pull, station.radius)
        return self._hunt(group, 1)

    def _hunt(self, group: Group, radius: int) -> Mission:
        """Close on the best prize that is not too strong."""
        now, here = self.now, group.marker.hex
        horizon = 2 * (now.strike_range(here) if group.decks else group.pace)
        near = [c for c in now.contacts if c.value > 1 and distance(here, c.hex) <= horizon]
        weak = [c for c in near if group.decks or c.fire < group.fire]
        if near and not weak:
            return Mission("withdraw", now.aims.haven, now.doctrine.pull)
        if not weak:
            return Mission(
                "patrol", now.almanac.front(now.view.side), now.doctrine.pull, now.doctrine.standoff
            )
        prey = max(weak, key=lambda c: prize(now, c).rate / (2 + distance(here, c.hex)))
        return Mission("hunt", prey.hex, now.doctrine.pull, radius)
