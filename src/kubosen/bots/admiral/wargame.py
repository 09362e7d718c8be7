"""One quick game of the next few turns: chits and searches as drawn, and combat on average."""

from math import fsum

from kubosen.bots.admiral.courses import course
from kubosen.bots.admiral.fighting import Raid, fire_of
from kubosen.bots.admiral.helm import ANY_RANGE, steer
from kubosen.bots.admiral.pieces import Piece
from kubosen.bots.admiral.prospects import prospects
from kubosen.bots.admiral.sandtable import Sandtable
from kubosen.bots.admiral.setting import LUCK, OURS, SIGN, THEIRS
from kubosen.model.hexes import APART, Hex
from kubosen.model.terms import JAPAN


class Wargame(Sandtable):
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
        return self.points + prospects(self, OURS) - prospects(self, THEIRS)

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
        eyes = {piece.hex for piece in self.fleets[side]}
        if self.day:
            eyes.update(setting.lookouts[side])
        # Dummies scout too: from where they are now, and later from ahead of the fleets.
        ahead = int(self.day and turn > setting.view.turn and bool(self.dummies[side]))
        if turn == setting.view.turn:
            eyes.update(self.dummies[side])
        for index, piece in enumerate(self.fleets[1 - side] if eyes else ()):
            here = piece.hex
            hexes = ANY_RANGE
            for there in eyes:
                if (apart := APART[here - there]) < hexes:
                    hexes = apart
            hexes, odds = hexes and hexes - ahead, spots[piece.contact > 0]
            if hexes < len(odds) and luck[(turn * 11 + index) % LUCK] < odds[hexes]:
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
            if self.fate.luck[side][(self.turn * 7 + choice.prizes) % LUCK] < sure:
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
                self.points += SIGN[side] * points
                target.contact = self.turn
            self.launched[side] = []

    def sail(self, side: int) -> None:
        enemies = self.fleets[1 - side]
        for piece in self.fleets[side]:
            there, piece.berth = piece.berth or course(self, side, piece), 0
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
                        self.points += SIGN[side] * points
                if piece.loads and aims.land and aims.land.hex == here and _clear(here, enemies):
                    landed = min(piece.loads, piece.unloads)
                    piece.loads -= landed
                    self.points += SIGN[side] * landed * aims.load

    def _battle(self, fleets: list[list[Piece]]) -> None:
        setting, night = self.setting, not self.day
        caught = [max([piece.ambushed for piece in pieces]) for pieces in fleets]
        for side in (OURS, THEIRS):
            if surprise := max(0.0, caught[1 - side] - caught[side]):
                damage = fsum([fire_of(piece, night, 1.0) for piece in fleets[side]])
                self._shell(side, fleets, damage * surprise)
        fire = [fsum([fire_of(p, night, setting.judgement.rounds) for p in f]) for f in fleets]
        hulls = [fsum([p.escort_hull * p.fit for p in pieces]) + 1 for pieces in fleets]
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
            firers = fsum([piece.escorts * piece.fit for piece in fleets[side]]) + 0.1
            points = self.setting.defence[1 - side].shelled(fleets[1 - side], damage, firers)
            self.points += SIGN[side] * points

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
                    self.points += SIGN[1 - side] * goal.points * (1 - field.deck)
                field.prize_hurt = max(0.0, field.prize_hurt - defence.battle.rules.bases.repair)
                defence.inspect(field)
            for piece in self.pieces[side] if self.day else ():
                if piece.best_deck:
                    piece.bombers_spent += piece.bombers_out
                    piece.fighters_spent += piece.fighters_out + piece.cap
                    piece.bombers_out = piece.fighters_out = piece.cap = 0.0
        self.turn += 1
        self.flown = [False, False]


def _clear(place: Hex, enemies: list[Piece]) -> bool:
    return not any(enemy.hex == place and enemy.pace for enemy in enemies)
