"""Every weight that the captain plays by. Worth is in victory points, and distance in hexes."""

from functools import lru_cache
from random import Random
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from kubosen.model.terms import Speed

# What a fleet is taken to make when nothing better is known.
WARSHIP_SPEED: Final[Speed] = "B"
CONVOY_SPEED: Final[Speed] = "D"


class Doctrine(Struct, frozen=True, cache_hash=True):
    # Variety
    temper: float = 0.3  # how far boldness and patience differ from game to game
    whim: float = 0.9  # random points added to each hex that a marker might sail to
    frontage: float = 3.0  # how far a marker's lane may lie from the line of advance
    lane: float = 0.8  # points for each hex out of it

    # Reading the plot
    misfit: float = 0.03  # how well a fleet explains a sighting, for each ship that is wrong
    stray: float = 0.001  # how well a detachment explains any sighting

    # What things are worth
    carriers_first: float = 3.0  # a working carrier, against her points
    cargo: float = 0.9  # a load at sea, against its points
    pinned: float = 0.3  # of the damage that sinks a convoy, to stop one with no time to spare
    air_step: float = 1.0  # a step of one's own aircraft, against its points
    astray: float = 2.0  # the same, lost on the way home with strikes still to fly
    wounded: float = 0.75  # hull damage, against its share of a ship's points
    runway: float = 3.5  # a hit on a runway that covers one's own landing

    # Air operations
    cap_now: float = 0.7  # of the fighters, when this turn is as dangerous as the next
    cap_floor: float = 0.25  # the threat that is assumed when none is plotted
    escort_from: int = 4  # a launch this large gives up a bomber for an escort
    patience: float = 0.08  # of a strike on the best target: what waiting a turn is worth
    cap_units: float = 0.18  # enemy interceptors expected for each unit that his decks can launch
    gets_through: float = 0.6  # of a raid's bombers, for planning moves
    sortie: float = 0.3  # points that each bomber unit must add to a raid
    scouts: float = 2.5  # what scouts add to a search, against the interest of its target
    ships_first: float = 4.0  # hits on ships, against hits on a runway, in choosing arms
    long_range_share: float = 0.6  # of a full long-range strike, before one is sent

    # Sailing
    boldness: float = 1.35  # damage done, against damage taken
    tomorrow: float = 0.33  # next turn's strikes, against this turn's
    exposure_convoy: float = 0.18  # the share of nearby enemy strikes that each kind expects
    exposure_gunships: float = 0.18
    exposure_carrier: float = 0.35  # at least
    pull: float = 1.8  # for each hex nearer to the mission's goal
    convoy_pull: float = 5.0
    late: float = 12.0  # for each hex behind the timetable
    homeward: float = 0.35  # for each hex that carriers keep toward their own side
    sea_room: float = 1.0  # for each way out of a hex, to a carrier
    unseen: float = 0.75  # a strike at an uncontacted marker, against one at a contacted one
    unmasked: float = 0.5  # the chance that search picks a fleet out of its dummies in time
    spent: float = 0.6  # of a strike, that a carrier lacks in the turn after a full one
    standoff: int = 2  # carriers keep this far from what they cover
    company: float = 2.0  # for sharing a hex with another fleet that is fit to fight
    consort: float = 9.0  # more, between fleets with carriers
    close_escort: float = 3.0  # of the enemy's guns, that stay in a convoy's hex
    gunnery_dread: float = 3.2  # times a carrier, if gunships in reach could sink all in her hex
    gun_shyness: float = 0.7  # of the loss if the gunships in reach attack

    # Surface action
    rounds: float = 2.0  # of gunfire in a battle
    odds: float = 1.1  # damage done, against damage taken, to seek a battle
    relief: float = 0.8  # of the other gunships in reach, that come to an enemy's help
    screened: float = 0.35  # of the fire, that gets past a screen to carriers and transports

    # Dummies
    decoy_doubles: int = 2  # for each fleet of carriers or transports
    decoy_parting: float = 0.15  # the chance that a double sails beside her, and not with her
    decoy_range: int = 3  # from the enemy, for the others
    decoy_lane: float = 2.8  # for each hex out of its lane, while the enemy is far off
    decoy_spread: float = 1.0  # against sailing in a crowd


@lru_cache(maxsize=64)
def tempered(doctrine: Doctrine, seed: int) -> Doctrine:
    """The doctrine as one game's commander reads it."""
    rng, spread = Random(seed), doctrine.temper

    def vary(weight: float) -> float:
        return weight * (1 + rng.uniform(-spread, spread))

    return replace(
        doctrine,
        boldness=vary(doctrine.boldness),
        patience=vary(doctrine.patience),
        cap_now=1 - vary(1 - doctrine.cap_now),
        odds=vary(doctrine.odds),
    )
