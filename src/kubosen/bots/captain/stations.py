"""Which fleets hold which stations, and what each hex is worth to them for it."""

from msgspec import Struct

from kubosen.bots.captain.almanac import Goal, Voyages
from kubosen.bots.captain.groups import Group
from kubosen.bots.captain.situation import Situation
from kubosen.model.hexes import Hex

_BUSY = 0.4  # of a station's points, for a fleet that has other work


class Post(Struct, frozen=True, gc=False):
    """One fleet's part in a station."""

    goal: Goal
    voyages: Voyages  # to its rim
    pace: int
    points: float  # in each Return that pays
    turns_left: int
    paying: int  # how many of the last Returns pay

    def worth(self, place: Hex) -> float:
        """The points to come, if the fleet ends this turn there and then makes for the station."""
        hexes = self.voyages[place]
        missed = -(-hexes // self.pace) if self.pace else (self.turns_left + 1) * bool(hexes)
        return self.after(missed)

    def after(self, missed: int) -> float:
        """The points to come, if it misses so many Returns."""
        left = self.turns_left + 1 - missed
        return self.points * (self.paying if left > self.paying else left if left > 0 else 0)


def posts_of(now: Situation, groups: list[Group]) -> dict[str, Post]:
    """By fleet. The fleet that can earn most goes first, until every station is full."""
    room = {goal: goal.most for goal in now.aims.stations}
    paying = {goal: _paying(now, goal, groups) for goal in room}
    free = [group for group in groups if group.fighting]
    posts: dict[str, Post] = {}
    while room and free:
        offers = [
            (group, _post(now, goal, group, ships, paying[goal]))
            for goal, ships in room.items()
            for group in free
        ]
        group, post = max(offers, key=lambda offer: _merit(now, *offer))
        if not _merit(now, group, post):
            break
        posts[group.marker.id] = post
        free.remove(group)
        room[post.goal] -= group.fighting
        if room[post.goal] <= 0:
            del room[post.goal]
    return posts


def _post(now: Situation, goal: Goal, group: Group, room: int, paying: int) -> Post:
    points = min(group.fighting, room) * goal.points
    return Post(goal, now.almanac.rims[goal], group.pace, points, now.turns_left, paying)


def _merit(now: Situation, group: Group, post: Post) -> float:
    # It has still to make this turn's move.
    missed = max(0, -(-post.voyages[group.marker.hex] // max(1, group.pace)) - 1)
    # Gunships are wanted where troops are to land.
    busy = group.decks or now.aims.land or now.enemy_aims.land
    return post.after(missed) * (_BUSY if busy else 1.0) / (1 + missed / 100)


def _paying(now: Situation, goal: Goal, groups: list[Group]) -> int:
    returns = now.turns_left + 1 if goal.every_turn else 1
    if not goal.after_landing or now.own.landed:
        return returns
    beach = now.aims.land
    turns = [
        -(-now.almanac.voyages(beach.hex)[group.marker.hex] // max(1, group.pace))
        for group in groups
        if beach and group.role == "convoy"
    ]
    return min(returns, now.turns_left + 2 - min(turns)) if turns else 0
