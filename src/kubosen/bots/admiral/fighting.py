"""What raids and surface battles come to on average, in victory points."""

from math import exp, fsum, tanh

from kubosen.bots.admiral.judgement import Judgement
from kubosen.bots.admiral.pieces import Piece
from kubosen.bots.captain.almanac import Almanac
from kubosen.model.hexes import APART
from kubosen.model.terms import Side
from kubosen.rules.dice import chance
from kubosen.rules.position import ask_of_turn

_SPREAD = 0.55  # bombs are shared among an escort's large ships, and sink few
_SLOW = 1.3  # hits on a ship at speed D or E, against one under way
_LADEN = 1.15  # small hulls sink sooner than their mean damage says
_TORPEDOES = 0.7  # of their damage: the rest is wasted on small ships
_AIR_ABOARD = 0.8  # of a sunk carrier's aircraft, those lost with her


def scored(hurt: float) -> float:
    """The share of her value that a ship gives up, for a mean damage of this share of her hull."""
    return 1 - exp(-hurt * (0.65 + 0.35 * hurt))


def afloat(hurt: float) -> float:
    return 1 / (1 + hurt * hurt * hurt / 1.1)


def worn(hurt: float) -> float:
    """The same as `scored` for many ships together, where some fire is wasted on wrecks."""
    return 1 - exp(-0.8 * hurt)


class Raid:
    """Strikes that have found one target."""

    __slots__ = ("bombers", "bombs", "escorts", "homes", "sting", "to_fighters", "to_flak")

    def __init__(self) -> None:
        self.homes: list[tuple[Piece, float]] = []
        self.bombers = self.escorts = self.sting = self.bombs = 0.0
        self.to_fighters = self.to_flak = 0.0

    def join(self, home: Piece, bombers: float, escorts: float) -> None:
        self.homes.append((home, bombers))
        self.bombers += bombers
        self.escorts += escorts
        self.sting += bombers * home.sting
        self.bombs += bombers * home.sting * home.bombs
        self.to_fighters += bombers * home.to_fighters
        self.to_flak += bombers * home.to_flak


class Defence:
    """How one side's pieces stand up to attack."""

    def __init__(self, almanac: Almanac, side: Side, judgement: Judgement) -> None:
        self.battle = almanac.battle
        rules = self.battle.rules
        raid, damage = rules.raid, rules.damage
        self.reach = rules.strikes.range
        finding = ask_of_turn(self.battle).approach_need_at
        self.finds = [
            [chance(finding(hexes, seen)) for hexes in range(self.reach + 1)]
            for seen in (False, True)
        ]
        self.own_cap, self.other_cap = chance(raid.intercept_own), chance(raid.intercept_other)
        self.interceptors = raid.interceptors_per_unit
        self.dogfight = chance(raid.dogfight.of(side))
        self.return_fire = chance(raid.return_fire) / rules.pieces.unit_steps
        self.before_drop = raid.flak_before_drop / 100 * 0.8  # it is rounded down
        self.bomb = damage.bomb + chance(damage.critical) * damage.critical_damage or 1.0
        self.fire = chance(damage.fire.of(side))
        self.fire_damage, self.fire_steps = damage.fire_damage, max(1, damage.fire_steps)
        self.closes = chance(damage.deck_closes.of(side))
        self.reopens = chance(damage.deck_reopens.of(side))
        self.on_runway = chance(raid.against_base)
        self.ground_loss = chance(rules.bases.ground_loss)
        self.step = rules.victory.air_step
        self.slow = rules.movement.hexes.D
        self.load = almanac.aims[side].load * judgement.cargo
        land = almanac.aims[side].land
        self.beach, self.stopping = land and land.hex, judgement.stopping

    def cap_over(self, target: Piece, friends: list[Piece]) -> float:
        steps = 0.0
        for piece in friends:
            if piece.cap and piece.hex == target.hex:
                steps += piece.cap * (self.own_cap if piece is target else self.other_cap)
        return steps

    def toll(self, bombers: float, kills: float, shot: float) -> tuple[float, float]:
        """The bomber steps lost, and those that drop. `shot` is the flak's hits on them all."""
        downed = bombers * tanh(kills / bombers)
        left = bombers - downed
        hit = shot * left / bombers
        return downed + hit, left - hit * self.before_drop

    def promise(
        self, home: Piece, bombers: float, target: Piece, cap: float, before: float
    ) -> float:
        """The worth of a strike that joins `before` steps already bound there."""
        return self._promise(home, before + bombers, target, cap) - (
            self._promise(home, before, target, cap) if before else 0.0
        )

    def _promise(self, home: Piece, bombers: float, target: Piece, cap: float) -> float:
        flak = target.flak * target.fit
        shot = (flak if flak < bombers else bombers) * home.to_flak
        lost, dropping = self.toll(bombers, cap * home.to_fighters, shot)
        damage = dropping * home.sting * (_SLOW if target.pace <= self.slow else 1.0)
        if target.prizes:
            old = target.prize_hurt
            worth = target.prize_value + target.loads * self.load + 3 * target.launch * target.deck
            gain = worth * (scored(old + damage / target.prize_hull) - scored(old))
        else:
            old, damage = target.escort_hurt, damage * _SPREAD * (1 - target.armour * home.bombs)
            gain = target.escort_value * (worn(old + damage / target.escort_hull) - worn(old))
        return gain - lost * self.step * 1.5

    def raided(self, raid: Raid, target: Piece, friends: list[Piece], escort: bool) -> float:
        """Carry out a raid, and return the attacker's points less the defender's."""
        bombers = raid.bombers
        cap = self.cap_over(target, friends)
        engaged = min(cap, self.interceptors * (bombers + raid.escorts))
        for piece in friends if cap else ():
            if piece.cap and piece.hex == target.hex:
                share = self.own_cap if piece is target else self.other_cap
                landing = piece.cap * share * engaged / cap
                piece.cap -= landing
                piece.fighters_out += landing
        paired = min(engaged, raid.escorts * 0.85)
        free = engaged - paired
        shot = min(target.flak * target.fit, bombers) * raid.to_flak / bombers
        lost, dropping = self.toll(bombers, free * raid.to_fighters / bombers, shot)
        for home, steps in raid.homes:
            home.bombers_out = max(0.0, home.bombers_out - lost * steps / bombers)
        points = (free * self.return_fire - lost) * self.step
        if target.role == "airfield":
            return points + self.cratered(target, dropping * self.on_runway)
        share = dropping / bombers * (_SLOW if target.pace <= self.slow else 1.0)
        damage, bombs = raid.sting * share, raid.bombs * share
        if not target.prizes or (escort and target.escort_hull):
            return points + self.escort_hit(target, (damage - bombs * target.armour) * _SPREAD)
        if target.launch:
            hits = bombs / self.bomb
            if fuel := target.bombers / self.fire_steps:
                damage += fuel * tanh(hits * self.fire / fuel) * self.fire_damage
            target.deck *= exp(-self.closes * hits / target.prizes)
        return points + self.prize_hit(target, damage)

    def prize_hit(self, piece: Piece, damage: float) -> float:
        old = piece.prize_hurt
        new = piece.prize_hurt = old + damage / piece.prize_hull
        left = afloat(_LADEN * new) / afloat(_LADEN * old)
        if piece.pace <= self.slow and piece.hex != self.beach:
            # The first hit leaves a slow ship dead in the water, so her loads need not sink.
            left = min(left, exp(self.stopping * (old - new)))
        points = piece.prize_value * (scored(new) - scored(old))
        piece.loads *= left
        piece.unloads *= left
        if piece.launch:
            air = piece.bombers + piece.bombers_spent + piece.fighters + piece.fighters_spent
            air += (piece.bombers_out + piece.fighters_out + piece.cap) * _AIR_ABOARD
            points += air * (afloat(old) - afloat(new)) * self.step
            working = exp(2.6 * (old * old - new * new))
            piece.best_deck *= working
            piece.deck = min(piece.deck * (1 + working) / 2, piece.best_deck)
        if new > 0.6 and piece.pace > self.slow:
            piece.pace = self.slow
        return points

    def escort_hit(self, piece: Piece, damage: float) -> float:
        if not piece.escort_hull:
            return 0.0
        old = piece.escort_hurt
        new = piece.escort_hurt = old + damage / piece.escort_hull
        piece.fit = exp(-new)
        return piece.escort_value * (worn(new) - worn(old))

    def cratered(self, field: Piece, hits: float) -> float:
        entry = self.battle.bases[field.name].entry
        field.prize_hurt = min(entry.most_damage, field.prize_hurt + hits)
        self.inspect(field)
        parked = field.bombers + field.bombers_spent + field.fighters + field.fighters_spent
        if not parked:
            return 0.0
        lost = min(parked, hits * self.ground_loss)
        left = 1 - lost / parked
        field.bombers *= left
        field.bombers_spent *= left
        field.fighters *= left
        field.fighters_spent *= left
        return lost * self.step

    def inspect(self, field: Piece) -> None:
        """The chance that a runway is open, for a mean damage."""
        spare = self.battle.bases[field.name].entry.closes_at - field.prize_hurt
        field.deck = max(0.0, min(1.0, (spare + 0.5) / 2)) if field.prize_hurt else 1.0

    def shelled(self, pieces: list[Piece], damage: float, firers: float) -> float:
        """Share out the enemy's fire in a surface battle. Only ships beyond the screen get past."""
        screen = fsum([piece.escorts * piece.fit for piece in pieces])
        hull = fsum([piece.escort_hull * piece.fit for piece in pieces])
        prizes = fsum([piece.prize_hull for piece in pieces])
        # They are the smallest, so their share of the fire is less than their share of the ships.
        past = max(0.0, 1 - 0.9 * screen / firers) ** 1.5 if prizes and hull else float(not hull)
        points = 0.0
        for piece in pieces:
            if hull:
                points += self.escort_hit(
                    piece, damage * (1 - past) * piece.escort_hull * piece.fit / hull
                )
            if past and piece.prizes:
                points += self.prize_hit(piece, damage * past * piece.prize_hull / prizes)
        return points


def fire_of(piece: Piece, night: bool, rounds: float) -> float:
    return (piece.guns[night] * rounds + piece.torpedoes[night] * _TORPEDOES) * piece.fit


def nearest(here: int, pieces: list[Piece]) -> Piece | None:
    found, least = None, 999
    for piece in pieces:
        if (hexes := APART[here - piece.hex]) < least:
            found, least = piece, hexes
    return found
