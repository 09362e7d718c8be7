"""One quick game of the next few turns: chits and searches as drawn, and combat on average."""

from copy import copy
from random import Random

from msgspec import Struct

from kubosen.bots.admiral.fighting import Defence, Raid, fire_of, nearest
from kubosen.bots.admiral.helm import ANY_RANGE, steer, within_sail
from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.pieces import Array, Piece
from kubosen.bots.captain.almanac import Almanac, chance
from kubosen.fog.view import View
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import CHITS, JAPAN, Chit
from kubosen.rules.search import contact_number

OURS, THEIRS = 0, 1
_LUCK = 64  # search rolls kept for each side, used over again

# A phase's steps that are still to come, in order, and the sides that drew Fleet Operations in it.
Phase = tuple[tuple[tuple[int, Chit], ...], tuple[int, ...]]
_Launch = tuple[Piece, Piece, float, float, bool]  # home, target, bombers, escorts, at the escort


class Fate(Struct, frozen=True):
    """The chits and search rolls to come. Every plan is tried against the same ones."""

    turns: list[list[Phase]]
    luck: tuple[list[float], list[float]]
    patience: tuple[float, float]  # of each side's bombers


class Setting:
    """What all the wargames of one step share. Pairs are (ours, theirs)."""

    def __init__(self, view: View, almanac: Almanac, judgement: Judgement) -> None:
        self.view, self.almanac, self.judgement = view, almanac, judgement
        battle, sides = view.battle, (view.side, view.enemy.side)
        rules = battle.rules
        self.aims = [almanac.aims[side] for side in sides]
        self.defence = [Defence(almanac, side, judgement) for side in sides]
        self.end = battle.scenario.turns
        self.last = min(self.end, view.turn + judgement.horizon - 1)
        self.day = {n: n <= self.end and not battle.is_night(n) for n in range(1, self.end + 2)}
        self.days_beyond = sum([self.day[n] for n in range(self.last + 1, self.end + 1)])
        self.lookouts = [[b.hex for b in battle.bases.values() if b.side is s] for s in sides]
        self.reach = rules.strikes.range
        search = rules.search

        def spots(night: bool, seen: bool, hexes: int) -> float:
            able = ["fleet"] * (hexes <= search.fleet_range) + ["air"] * (not night)
            return max(
                [chance([contact_number(rules, m, hexes, night, seen)]) for m in able] or [0]
            )

        self.spots = [
            [[spots(night, seen, n) for n in range(search.air_range + 1)] for seen in (False, True)]
            for night in (False, True)
        ]
        self.closed_for = [
            {name: field.turns_closed for name, field in fields.items()}
            for fields in (view.enemy.airfields, view.own.bases)
        ]

    def fate(self, rng: Random) -> Fate:
        view = self.view
        japan_first = chance([view.battle.rules.turn.japan_first])
        we_lead = japan_first if view.side is JAPAN else 1 - japan_first
        turns = []
        for turn in range(view.turn, self.last + 1):
            drawn = (view.own.chits, view.enemy.chits) if turn == view.turn else ((), ())
            ours, theirs = ([chit for chit in CHITS if chit not in used] for used in drawn)
            rng.shuffle(ours)
            rng.shuffle(theirs)
            phases: list[Phase] = []
            if turn == view.turn and view.phase:
                # Our step is the plan, but a move is still made in the wargame.
                answer = theirs.pop() if view.first is view.side else None
                pair = view.own.chits[-1], answer or view.enemy.chits[-1]
                steps: list[tuple[int, Chit]] = [(OURS, "fleet")] if pair[0] == "fleet" else []
                steps += [(THEIRS, answer)] if answer else []
                phases.append((tuple(steps), _under_way(pair)))
            for pair in zip(ours, theirs, strict=True):
                both = (OURS, pair[0]), (THEIRS, pair[1])
                phases.append((both if rng.random() < we_lead else both[::-1], _under_way(pair)))
            turns.append(phases)
        luck = [rng.random() for _ in range(2 * _LUCK)]
        patience = self.judgement.patience
        return Fate(turns, (luck[:_LUCK], luck[_LUCK:]), (patience, patience * rng.random()))


def _under_way(chits: tuple[Chit, Chit]) -> tuple[int, ...]:
    return tuple([side for side in (OURS, THEIRS) if chits[side] == "fleet"])


class Wargame:
    def __init__(self, setting: Setting, arrays: tuple[Array, Array], fate: Fate) -> None:
        self.setting, self.fate, self.almanac = setting, fate, setting.almanac
        self.dummies = [array.dummies for array in arrays]
        self.pieces = [[copy(piece) for piece in array.pieces] for array in arrays]
        self.fleets = [[p for p in pieces if p.role != "airfield"] for pieces in self.pieces]
        self.decks = [[p for p in fleets if p.role == "carriers"] for fleets in self.fleets]
        self.convoys = [[p for p in fleets if p.role == "convoy"] for fleets in self.fleets]
        self.gunships = [[p for p in fleets if p.role == "gunships"] for fleets in self.fleets]
        self.fields = [[p for p in pieces if p.role == "airfield"] for pieces in self.pieces]
        self.closed_for = [turns.copy() for turns in setting.closed_for]
        self.launched: list[list[_Launch]] = [[], []]
        for side, array in enumerate(arrays):
            if array.flights:
                homes = {piece.name: piece for piece in self.pieces[side]}
                targets = {piece.name: piece for piece in self.pieces[1 - side]}
                self.launched[side] = [
                    (
                        homes[f.home],
                        targets[f.target],
                        f.bombers,
                        f.escorts,
                        f.priority == "warships",
                    )
                    for f in array.flights
                    if f.target in targets
                ]
        view = setting.view
        self.turn, self.day = view.turn, not view.night
        self.flown = ["carrier" in view.own.chits, "carrier" in view.enemy.chits]
        self.weight = [1.0, -setting.judgement.fear]
        self.points = 0.0

    def play(self) -> float:
        """Our points less theirs, from now on."""
        setting, view = self.setting, self.setting.view
        for phases in self.fate.turns:
            self.day = setting.day[self.turn]
            if self.day:
                for side in self._yet_to_patrol() if self.turn == view.turn else (OURS, THEIRS):
                    self._patrol(side)
            for steps, under_way in phases:
                for side, chit in steps:
                    if chit == "fleet":
                        self.sail(side)
                    elif chit == "search":
                        self._search(side)
                    elif chit == "carrier":
                        self.flown[side] = True
                        self._operate(side, self.decks[side])
                    else:
                        self._operate(side, self.fields[side])
                if self.launched[OURS] or self.launched[THEIRS]:
                    self._raids()
                if under_way:
                    self._surface(under_way)
            self._return()
        return self.points + self._prospects(OURS) - self._prospects(THEIRS)

    def _yet_to_patrol(self) -> tuple[int, ...]:
        view = self.setting.view
        if view.step == "cap":
            return (THEIRS,) if view.side is JAPAN else ()
        return () if view.phase else (OURS, THEIRS)

    def _patrol(self, side: int) -> None:
        """Half the fighters fly, unless there is no tomorrow to keep the rest for."""
        tomorrow = self.setting.day[self.turn + 1]
        for piece in self.pieces[side]:
            if piece.fighters:
                steps = piece.fighters
                if tomorrow:
                    steps = min(steps, 0.55 * (steps + piece.fighters_spent))
                piece.fighters -= steps
                piece.fighters_out += steps * (1 - piece.deck)
                piece.cap = steps * piece.deck

    def _search(self, side: int) -> None:
        setting, turn = self.setting, self.turn
        spots, luck = setting.spots[not self.day], self.fate.luck[side]
        eyes = [piece.hex for piece in self.fleets[side]]
        if self.day:
            eyes += setting.lookouts[side]
        # Dummies scout too: from where they are now, and later from ahead of the fleets.
        ahead = int(self.day and turn > setting.view.turn and bool(self.dummies[side]))
        if turn == setting.view.turn:
            eyes += self.dummies[side]
        for index, piece in enumerate(self.fleets[1 - side] if eyes else ()):
            here = piece.hex
            hexes = max(0, min([APART[here - there] for there in eyes]) - ahead)
            odds = spots[piece.contact > 0]
            if hexes < len(odds) and luck[(turn * 11 + index) % _LUCK] < odds[hexes]:
                piece.contact = turn
            elif piece.contact < turn:
                piece.contact = 0

    def _operate(self, side: int, homes: list[Piece]) -> None:
        bound: dict[str, float] = {}
        for home in homes:
            if self.day and home.bombers >= 1 and home.deck > 0.1:
                self._launch(side, home, bound)
            home.bombers += home.bombers_spent
            home.fighters += home.fighters_spent
            home.bombers_spent = home.fighters_spent = 0.0

    def _launch(self, side: int, home: Piece, bound: dict[str, float]) -> None:
        setting = self.setting
        defence, judgement = setting.defence[1 - side], setting.judgement
        sent = min(home.bombers, home.launch)
        bombers, here = sent * home.deck, home.hex
        best = self.fate.patience[side] * bombers * home.sting * setting.day[self.turn + 1]
        choice, arriving, sure = None, 0.0, 1.0
        for target in self.fleets[1 - side]:
            hexes = APART[here - target.hex]
            if hexes <= setting.reach and (target.contact or target.prizes or not best):
                right = 1.0 if target.contact else judgement.blind
                steps = bombers * defence.finds[target.contact > 0][hexes]
                if not steps:
                    continue
                cap = defence.cap_over(target, self.pieces[1 - side])
                worth = right * defence.promise(home, steps, target, cap, bound.get(target.name, 0))
                if worth > best:
                    best, choice, arriving, sure = worth, target, steps, right
        if choice:
            bound[choice.name] = bound.get(choice.name, 0.0) + arriving
            escorts = min(home.fighters, home.launch - sent)
            home.bombers -= sent
            home.bombers_out += sent
            home.fighters -= escorts
            home.fighters_out += escorts
            # Whether a blind strike has picked the right marker is luck that the target shares.
            if self.fate.luck[side][(self.turn * 7 + choice.prizes) % _LUCK] < sure:
                self.launched[side].append((home, choice, bombers, escorts * home.deck, False))

    def _raids(self) -> None:
        setting = self.setting
        for side in (OURS, THEIRS):
            defence, raids = setting.defence[1 - side], {}
            for home, target, bombers, escorts, at_escort in self.launched[side]:
                hexes = APART[home.hex - target.hex]
                if target.role == "airfield":
                    finds = 1.0
                else:
                    finds = defence.finds[target.contact > 0][min(hexes, setting.reach)]
                    finds *= 1.0 if hexes <= setting.reach else 0.5  # it may have slipped away
                if bombers * finds > 0.01:
                    if target.name not in raids:
                        raids[target.name] = Raid(), target, at_escort
                    raids[target.name][0].join(home, bombers * finds, escorts * finds)
            for raid, target, at_escort in raids.values():
                points = defence.raided(raid, target, self.pieces[1 - side], at_escort)
                self.points += self.weight[side] * points
                target.contact = self.turn
            self.launched[side] = []

    def sail(self, side: int) -> None:
        enemies = self.fleets[1 - side]
        for piece in self.fleets[side]:
            there, piece.berth = piece.berth or self._course(side, piece), 0
            if there == piece.hex:
                continue
            piece.hex = there
            for enemy in enemies:
                if enemy.hex != there:
                    continue
                if not enemy.contact:
                    piece.ambushed = 1.0
                elif not self.day and not piece.contact:
                    enemy.ambushed = 0.5

    def _course(self, side: int, piece: Piece) -> Hex:
        setting, almanac, here, pace = self.setting, self.almanac, piece.hex, piece.pace
        if not pace:
            return here
        aims, order, left = setting.aims[side], piece.order, setting.end - self.turn
        if order == "land" and aims.land:
            in_time = almanac.voyages(aims.land.hex)[here] <= pace * (left + 1)
            going = in_time and piece.loads > 0.05
            return steer(almanac, here, pace, aims.land.hex if going else aims.haven)
        if (station := aims.station) and order != "retire" and piece.fighting:
            voyage = almanac.voyages(station.hex)[here] - station.radius
            if pace * (left - 1) < max(1, voyage) <= pace * (left + 1):
                return steer(almanac, here, pace, station.hex, station.radius)
        if piece.role == "carriers":
            return self._carriers_course(side, piece)
        if piece.role == "gunships":
            return self._gunships_course(side, piece)
        if order == "station" and station:
            return steer(almanac, here, pace, station.hex, station.radius)
        return here if order == "wait" else steer(almanac, here, pace, aims.haven)

    def _carriers_course(self, side: int, piece: Piece) -> Hex:
        setting, here, order, reach = self.setting, piece.hex, piece.order, self.setting.reach
        aims, other = setting.aims[side], 1 - side
        hunter = nearest(here, self.gunships[other])
        guns = hunter.hex if hunter and APART[here - hunter.hex] < 7 else 0
        if order == "retire" or piece.best_deck < 0.25:
            return steer(self.almanac, here, piece.pace, aims.haven, guns=guns)
        if order == "join" and (flagship := self.decks[side][0]) is not piece:
            return steer(self.almanac, here, piece.pace, flagship.hex)
        convoy = nearest(here, [p for p in self.convoys[side] if p.loads > 0.5])
        if order == "cover" and convoy:
            return steer(self.almanac, here, piece.pace, convoy.hex)
        rival = nearest(here, [p for p in self.decks[other] if p.best_deck > 0.25])
        if quarry := nearest(here, [p for p in self.convoys[other] if p.loads > 0.5]):
            goal, radius = quarry.hex, reach - 1
        elif convoy:
            goal, radius = convoy.hex, 3
        elif aims.station:
            goal, radius = aims.station.hex, aims.station.radius + 2
        elif prey := rival or nearest(here, self.fleets[other]):
            goal, radius = prey.hex, reach - 1
        else:
            return here
        if rival is None or APART[here - rival.hex] > reach + 3 * piece.pace:
            return steer(self.almanac, here, piece.pace, goal, radius, guns=guns)
        least, most = self._range(side, piece, rival)
        return steer(self.almanac, here, piece.pace, goal, radius, rival.hex, least, most, guns)

    def _range(self, side: int, piece: Piece, rival: Piece) -> tuple[int, int]:
        """How far to keep from the enemy's carriers, by the chits left and the aircraft spent."""
        reach, order = self.setting.reach, piece.order
        we_now, we_next = self._armed(side, piece)
        they_now, they_next = self._armed(1 - side, rival)
        if order == "shun" and (they_now or they_next):
            return reach + 3, ANY_RANGE
        if we_now and APART[piece.hex - rival.hex] <= reach + piece.pace:
            return reach if they_now or they_next else 3, reach
        if we_next and (order == "close" or not (they_now or they_next)):
            return reach - 1, reach
        if we_next:
            return reach + 1, reach + 2
        if they_now or they_next:
            return reach + 3, ANY_RANGE
        return reach + 1, reach + 4

    def _armed(self, side: int, piece: Piece) -> tuple[bool, bool]:
        """Whether it can launch a real strike in the rest of this turn, and in the next."""
        enough, flown = piece.launch / 3, self.flown[side]
        later = piece.bombers + (0.0 if flown else piece.bombers_spent)
        return (
            self.day and not flown and piece.bombers * piece.deck > enough,
            self.setting.day[self.turn + 1] and later * piece.best_deck > enough,
        )

    def _gunships_course(self, side: int, piece: Piece) -> Hex:
        setting, almanac, here, pace = self.setting, self.almanac, piece.hex, piece.pace
        aims, order, other = setting.aims[side], piece.order, 1 - side
        if order == "retire":
            return steer(almanac, here, pace, aims.haven)
        guns = 0
        for enemy in self.fleets[other]:
            if APART[here - enemy.hex] <= 2 * pace:
                edge = self._edge(side, here, enemy.hex)
                seen = enemy.contact or enemy.role != "gunships"
                if (
                    edge > setting.judgement.odds
                    and seen
                    and within_sail(almanac, here, pace, enemy.hex)
                ):
                    return enemy.hex
                if edge < 0.6 and enemy.role == "gunships":
                    guns = enemy.hex
        if order == "escort":
            if convoy := nearest(here, [p for p in self.convoys[side] if p.loads > 0.5]):
                return steer(almanac, here, pace, convoy.hex)
            order = "bombard"
        if order == "bombard" and piece.shells > 0.5 and aims.close:
            return steer(almanac, here, pace, next(iter(aims.close.values())).hex, guns=guns)
        theirs = setting.aims[other]
        if order == "guard" and (post := theirs.land or next(iter(theirs.close.values()), None)):
            return steer(almanac, here, pace, post.hex, guns=guns)
        if order == "station" and aims.station:
            return steer(almanac, here, pace, aims.station.hex, aims.station.radius, guns=guns)
        if order == "hunt":
            prizes = [p for p in self.fleets[other] if p.prizes and p.prize_hurt < 1.5]
            if prey := nearest(here, prizes or self.fleets[other]):
                return steer(almanac, here, pace, prey.hex, guns=guns)
        if order != "lurk" and (flagship := nearest(here, self.decks[side])):
            return steer(almanac, here, pace, flagship.hex)
        rival = nearest(here, self.decks[other])
        keep = setting.reach + 3
        return steer(almanac, here, pace, here, 1, rival.hex if rival else 0, keep, guns=guns)

    def _edge(self, side: int, here: Hex, there: Hex) -> float:
        """Our fire against theirs, if the gunships here went in there."""
        rounds, night = self.setting.judgement.rounds, not self.day
        ours = sum(
            [fire_of(p, night, rounds) for p in self.gunships[side] if p.hex in (here, there)]
        )
        theirs = sum([fire_of(p, night, rounds) for p in self.fleets[1 - side] if p.hex == there])
        return ours / (theirs + 0.1)

    def _surface(self, under_way: tuple[int, ...]) -> None:
        ours = {piece.hex for piece in self.fleets[OURS]}
        for place in sorted({piece.hex for piece in self.fleets[THEIRS] if piece.hex in ours}):
            self._battle([[p for p in fleets if p.hex == place] for fleets in self.fleets])
        for side in under_way:
            aims, enemies = self.setting.aims[side], self.fleets[1 - side]
            for piece in self.fleets[side]:
                here = piece.hex
                for field in self.fields[1 - side]:
                    if field.hex == here and piece.shells and _clear(here, enemies):
                        hits, piece.shells = piece.shells * piece.fit, 0.0
                        points = self.setting.defence[1 - side].cratered(field, hits)
                        self.points += self.weight[side] * points
                if piece.loads and aims.land and aims.land.hex == here and _clear(here, enemies):
                    landed = min(piece.loads, piece.unloads)
                    piece.loads -= landed
                    self.points += self.weight[side] * landed * aims.load

    def _battle(self, fleets: list[list[Piece]]) -> None:
        setting, night = self.setting, not self.day
        caught = [max([piece.ambushed for piece in pieces]) for pieces in fleets]
        for side in (OURS, THEIRS):
            if surprise := max(0.0, caught[1 - side] - caught[side]):
                damage = sum([fire_of(piece, night, 1.0) for piece in fleets[side]])
                self._shell(side, fleets, damage * surprise)
        fire = [sum([fire_of(p, night, setting.judgement.rounds) for p in f]) for f in fleets]
        hulls = [sum([p.escort_hull * p.fit for p in pieces]) + 1 for pieces in fleets]
        for side in (OURS, THEIRS):
            self._shell(side, fleets, fire[side] / (1 + 0.25 * fire[1 - side] / hulls[side]))
        beaten = OURS if fire[OURS] * hulls[OURS] < fire[THEIRS] * hulls[THEIRS] else THEIRS
        for side, pieces in enumerate(fleets):
            for piece in pieces:
                piece.contact, piece.ambushed, piece.torpedoes = self.turn, 0.0, (0.0, 0.0)
                if side == beaten and piece.pace:
                    piece.hex = steer(self.almanac, piece.hex, 1, setting.aims[side].haven)

    def _shell(self, side: int, fleets: list[list[Piece]], damage: float) -> None:
        if damage:
            firers = sum([piece.escorts * piece.fit for piece in fleets[side]]) + 0.1
            points = self.setting.defence[1 - side].shelled(fleets[1 - side], damage, firers)
            self.points += self.weight[side] * points

    def _return(self) -> None:
        setting = self.setting
        for side in (OURS, THEIRS):
            defence, goals = setting.defence[side], setting.aims[1 - side].close
            for piece in self.decks[side]:
                piece.deck += (piece.best_deck - piece.deck) * defence.reopens
            for field in self.fields[side]:
                if not field.prize_hurt:
                    continue
                goal, closed = goals.get(field.name), self.closed_for[1 - side]
                if goal and closed[field.name] < goal.most:
                    closed[field.name] += 1 - field.deck
                    self.points += self.weight[1 - side] * goal.points * (1 - field.deck)
                field.prize_hurt = max(0.0, field.prize_hurt - defence.battle.rules.bases.repair)
                defence.inspect(field)
            for piece in self.pieces[side] if self.day else ():
                if piece.best_deck:
                    piece.bombers_spent += piece.bombers_out
                    piece.fighters_spent += piece.fighters_out + piece.cap
                    piece.bombers_out = piece.fighters_out = piece.cap = 0.0
        self.turn += 1
        self.flown = [False, False]
        if self.turn <= setting.last:
            self.weight = [weight * setting.judgement.fading for weight in self.weight]

    def _prospects(self, side: int) -> float:
        """What a side can still hope for at the horizon."""
        setting, judgement, aims = self.setting, self.setting.judgement, self.setting.aims[side]
        left, points = setting.end - setting.last, 0.0
        for piece in self.convoys[side] if aims.land and left else ():
            assert aims.land
            voyage = self.almanac.voyages(aims.land.hex)[piece.hex]
            turns = left - max(0, voyage / max(piece.pace, 0.01) - 1)
            loads = min(piece.loads, piece.unloads * max(0.0, turns))
            points += loads * aims.load * judgement.cargo * judgement.fading**voyage
        if station := aims.station:
            ships = 0.0
            for piece in self.fleets[side]:
                if APART[piece.hex - station.hex] <= station.radius + piece.pace * left:
                    ships += piece.fighting * piece.fit
            points += station.points * min(station.most, ships)
        for piece in self.decks[side] if setting.days_beyond else ():
            steps = min(piece.launch, piece.bombers + piece.bombers_spent) * piece.best_deck
            points += steps * piece.sting * setting.days_beyond * judgement.air_power * 2
        return points * abs(self.weight[OURS])


def _clear(place: Hex, enemies: list[Piece]) -> bool:
    return not any(enemy.hex == place and enemy.pace for enemy in enemies)
