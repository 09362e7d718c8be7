"""What hitting an enemy marker or runway is worth."""

from functools import lru_cache

from msgspec import Struct

from kubosen.bots.captain.almanac import Almanac
from kubosen.bots.captain.doctrine import CONVOY_SPEED
from kubosen.bots.captain.plot import Contact
from kubosen.bots.captain.situation import Situation
from kubosen.model.terms import Priority, Side
from kubosen.rules.dice import chance


class Rates(Struct, frozen=True):
    """Averages over one side's order of battle."""

    carrier: float  # points for each point of hull
    warship: float
    transport: float
    hull_per_load: float
    prized: float  # what a fighting ship is worth with the station that she can hold, to her points


class Prize(Struct, frozen=True, gc=False):
    priority: Priority
    rate: float  # worth of each point of hull damage, allowing for the chance that it is there
    hull: float  # the damage beyond which there is little more to gain


@lru_cache(maxsize=16)
def rates_of(almanac: Almanac, side: Side) -> Rates:
    cards = [card for card in almanac.battle.ships.values() if card.side is side]
    carriers = [card for card in cards if card.kind.role == "carrier"]
    others = [card for card in cards if card.kind.role != "carrier"]
    laden = [card for card in cards if card.entry.loads]
    per_hull = [
        max(1, sum(almanac.value[c.id] for c in ships)) / max(1, sum(c.kind.hull for c in ships))
        for ships in (carriers, others, laden)
    ]
    hull = max(1, sum(card.kind.hull for card in laden)) / max(1, almanac.loads[side])
    prized, station = 1.0, almanac.aims[side].station
    fighting = [card.kind.value for card in cards if card.kind.role == "warship"]
    if station and fighting:
        # A loss matters less when there are more ships than the station can use.
        needed = min(1.0, station.most / len(fighting)) ** 2
        returns = almanac.battle.scenario.turns / 2 if station.every_turn else 1
        prized += needed * station.points * returns * len(fighting) / max(1, sum(fighting))
    return Rates(per_hull[0], per_hull[1], per_hull[2], hull, prized)


def slack(now: Situation, contact: Contact) -> int:
    """The moves that an enemy convoy can lose and still land something."""
    goal = now.enemy_aims.land
    if goal is None:
        return -1
    # A strike or a battle in this phase is too late to spoil a move that has been made in it.
    moves = now.turns_left + ("fleet" not in now.enemy.chits)
    voyage = now.almanac.voyages(goal.hex)[contact.hex]
    unloading = (
        not voyage and now.enemy.chits[-1:] == ("fleet",) and now.view.first is now.enemy.side
    )
    return moves + unloading - max(1, -(-voyage // max(1, now.ask.pace(CONVOY_SPEED, contact.hex))))


def load_worth(now: Situation, contact: Contact) -> float:
    """Of each load under an enemy marker: nothing if it is too late to land."""
    return now.enemy_aims.load * now.doctrine.cargo * (slack(now, contact) >= 0)


def prize(now: Situation, contact: Contact) -> Prize:
    """The best ships to go for under a marker."""
    rates, doctrine = rates_of(now.almanac, now.enemy.side), now.doctrine
    best = Prize(
        "warships",
        rates.warship * rates.prized * doctrine.wounded * contact.real,
        contact.value / rates.warship / max(contact.real, 0.1) / 2 + 1,
    )
    if contact.carriers > 1:
        hull = contact.carriers / rates.carrier
        # A small figure is a small chance of a whole carrier.
        odds = min(contact.real, hull / _carrier_hull(now.almanac, now.enemy.side))
        weight = doctrine.carriers_first if now.turns_left > 1 else 1.0
        rate = rates.carrier * doctrine.wounded * weight * odds + best.rate * (1 - odds)
        if rate > best.rate:
            best = Prize("carriers", rate, max(2.0, hull / max(odds, 0.01) - contact.hurt))
    if contact.loads > 0.1:
        hull = contact.loads * rates.hull_per_load
        odds = min(contact.real, contact.loads / _smallest_convoy(now.almanac, now.enemy.side))
        rate = rates.transport + load_worth(now, contact) / rates.hull_per_load
        if slack(now, contact) == 0 and "fleet" not in now.enemy.chits:
            # One ship stopped in the water holds the whole convoy up for the turn.
            rate, hull = rate / doctrine.pinned, hull * doctrine.pinned
        if rate * doctrine.wounded * odds > best.rate:
            best = Prize("transports", rate * doctrine.wounded * odds, hull / odds)
    return best


@lru_cache(maxsize=16)
def _carrier_hull(almanac: Almanac, side: Side) -> float:
    """The hull of an average carrier."""
    cards = almanac.battle.ships.values()
    hulls = [c.kind.hull for c in cards if c.side is side and c.kind.role == "carrier"]
    return sum(hulls) / len(hulls)


@lru_cache(maxsize=16)
def _smallest_convoy(almanac: Almanac, side: Side) -> float:
    """Half the loads of the smallest convoy, since it thins as it goes."""
    fleets = almanac.battle.scenario.of(side).fleets
    return min(filter(None, (sum(ship.loads for ship in f.ships) for f in fleets))) / 2


def runway_worth(now: Situation, base: str) -> float:
    """Of each hit on an enemy airfield."""
    rules, card = now.rules, now.battle.bases[base]
    if card.falls_to and any(each.taken and each.base == base for each in now.enemy.invaded):
        return 0.0
    worth = rules.victory.air_step * chance(rules.bases.ground_loss) if card.entry.air else 0.0
    goal, field = now.aims.close.get(base), now.enemy.airfields[base]
    if goal and field.turns_closed < goal.most:
        worth += goal.points / 2
    land = now.aims.land
    covers = land and now.in_enemy_range(card.hex, land.hex)
    if covers and now.almanac.punch[base] and now.turns_left > 1 and now.laden:
        worth += now.doctrine.runway
    return worth
