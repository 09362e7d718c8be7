"""One engagement told in a few sentences, with what the attacker could not know."""

from cmath import phase as angle_of
from collections import Counter
from math import pi
from typing import Final

from kubosen.afteraction.engagements import Engagement
from kubosen.afteraction.words import Words
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.hexes import Hex, centre, distance
from kubosen.model.state import Marker
from kubosen.model.terms import ENEMY, SIDES, FleetKind, Side
from kubosen.rules.pieces import fleet_kind
from kubosen.rules.position import ask_of_turn
from kubosen.rules.questions import Area

# Clockwise from east, as angles run on a chart whose y is south.
_POINTS: Final = (
    "east", "south_east", "south", "south_west", "west", "north_west", "north", "north_east"
)  # fmt: skip

Story = tuple[str, str, list[str]]  # its kind, its title and its sentences


def carriers_in(battle: Battle, fleet: Marker) -> list[str]:
    return [name for name in fleet.ships if battle.ships[name].kind.role == "carrier"]


def is_wrong(battle: Battle, marker: Marker, said: FleetKind) -> bool:
    return marker.dummy or fleet_kind(battle, marker.ships) != said


def cloud_name(words: Words, cloud: Area) -> str:
    return words(f"cloud.{cloud.name.rpartition('.')[2]}")


def bearing(start: Hex, end: Hex) -> str:
    way = complex(*centre(end)) - complex(*centre(start))
    return _POINTS[round(angle_of(way) / (2 * pi) * len(_POINTS)) % len(_POINTS)]


def tell(words: Words, fight: Engagement) -> tuple[str, str, str]:
    """The engagement's kind, its title and its story."""
    attack = fight.attack
    if isinstance(attack, e.SurfaceBattle):
        kind, title, story = _surface(words, fight, attack)
    elif isinstance(attack, e.Bombardment):
        kind, title, story = _bombardment(words, fight, attack)
    elif isinstance(attack, e.SubmarineAttack):
        kind, title, story = _submarine(words, fight, attack)
    else:
        kind, title, story = _strike(words, fight, attack)
        story[1:1] = _conditions(words, fight, attack)
        if fight.astray:
            story.append(words("story.way_home", count=fight.astray))
    return kind, title, words.sentences(story)


def _strike(words: Words, fight: Engagement, attack: e.Raid | e.StrikeFailed) -> Story:
    battle, side = words.battle, attack.side
    assert side is not None
    fleet = fight.phase.marker(ENEMY[side], attack.target)
    target = words.fleet(ENEMY[side], fleet) if fleet else words("empty_sea")
    if attack.target in battle.bases:
        target = words.piece(attack.target)
    homes = words.listed(words.piece(home) for home in fight.homes)
    sent = {"who": words.who(side), "count": fight.aircraft, "homes": homes, "target": target}
    carriers = carriers_in(battle, fleet) if fleet else []
    hindsight = [_real_carriers(words, fight, side)] if fleet and not carriers else []
    if fleet and fleet.dummy:
        return "dummy", words("title.dummy"), [words("story.dummy", **sent), *hindsight]
    if isinstance(attack, e.StrikeFailed):
        story = [words(f"story.{attack.cause}", **sent)]
        if carriers:
            story.append(words("story.spared", ships=words.ships(carriers), count=len(carriers)))
        return "astray", words("title.astray"), story
    few = [words("story.some_found", count=fight.found)] if fight.found < fight.aircraft else []
    story = [words("story.raid", **sent), *few, _hits(words, attack), *_toll(words, fight)]
    if fleet and not fight.harm and attack.hits:
        story.append(words("story.shrugged_off"))
    if attack.attackers_lost:
        lost = attack.attackers_lost * battle.rules.pieces.step_aircraft
        story.append(words("story.shot_down", count=lost))
    title = _headline(words, fight) or words("title.raid", target=target)
    convoy = fleet and any(battle.ships[name].entry.loads for name in fleet.ships)
    if any(hindsight) and not convoy:
        return "wrong_target", title, story + hindsight
    # Raids on different carriers are different stories.
    return f"raid {words.by_value(carriers)[:1]}" if fleet else "base", title, story


def _conditions(words: Words, fight: Engagement, attack: e.Raid | e.StrikeFailed) -> list[str]:
    """What the optional rules had to do with a strike."""
    assert attack.side is not None
    story, fleet = [], fight.phase.marker(ENEMY[attack.side], attack.target)
    if fleet and fleet.report and is_wrong(words.battle, fleet, fleet.report.said):
        story.append(words("story.misreported", kind=words(f"kind.{fleet.report.said}")))
    if fight.cloud:
        story.append(words("story.cloud", cloud=cloud_name(words, fight.cloud)))
    if fight.misarmed and isinstance(attack, e.Raid) and (attack.ships or not fleet):
        story.append(words("story.armed_for_land" if fleet else "story.armed_for_ships"))
    return story


def _real_carriers(words: Words, fight: Engagement, side: Side) -> str:
    """Where the enemy's nearest carriers were, if a search could have reached them."""
    battle, place, phase = words.battle, fight.attack.hex, fight.phase
    fleets = [m for m in phase.after.forces[ENEMY[side]].markers.values() if carriers_in(battle, m)]
    nearest = min(fleets, key=lambda fleet: distance(place, fleet.hex), default=None)
    reach = ask_of_turn(battle, phase.after.turn).search_range("air", place)
    if not nearest or (hexes := distance(place, nearest.hex)) > reach:
        return ""
    where = words("story.same_hex")
    if hexes:
        point = words(f"compass.{bearing(place, nearest.hex)}")
        where = words("story.hexes_away", count=hexes, bearing=point)
    carriers = carriers_in(battle, nearest)
    return words(
        "story.carriers_were", ships=words.ships(carriers), where=where, count=len(carriers)
    )


def _hits(words: Words, raid: e.Raid) -> str:
    hits: Counter[str] = Counter()
    for volley in raid.volleys:
        if volley.stage == "attack":
            hits["bombs" if volley.weapon == "bomb" else "torpedoes"] += volley.hits
    scored = [words(f"story.{weapon}", count=count) for weapon, count in hits.items() if count]
    return words("story.hits", hits=words.listed(scored)) if scored else words("story.no_hits")


def _toll(words: Words, fight: Engagement) -> list[str]:
    lists = {"fire": fight.fires, "sank": fight.sunk, "damaged": fight.damaged}
    story = [words(f"story.{k}", ships=words.ships(s), count=len(s)) for k, s in lists.items() if s]
    rearming = {home for force in fight.phase.after.forces.values() for home in force.arms.at_risk}
    if caught := [name for name in fight.fires if name in rearming]:
        story.insert(0, words("story.rearming", ships=words.ships(caught)))
    return [*story, words("story.closed")] if fight.closed else story


def _headline(words: Words, fight: Engagement) -> str:
    """Named for the ship that mattered most, if any was hit."""
    if fight.closed:
        base = getattr(fight.attack, "base", None) or getattr(fight.attack, "target", "")
        if base in words.battle.bases:
            return words("title.closed", base=words.piece(base))
    # Sinking a ship is bigger news than damaging one of up to twice her worth, and a carrier's
    # sinking is the biggest.
    news = {}
    for n in fight.sunk + fight.damaged:
        kind, sunk = words.battle.ships[n].kind, n in fight.sunk
        news[n] = sunk and kind.role == "carrier", kind.value * (1 + sunk)
    if not news:
        return ""
    name = max(news, key=news.__getitem__)
    return words("title.sunk" if name in fight.sunk else "title.hit", ship=words.piece(name))


def _bombardment(words: Words, fight: Engagement, attack: e.Bombardment) -> Story:
    assert attack.side is not None
    base, hits = words.piece(attack.base), attack.hits
    story = [words("story.bombardment", who=words.who(attack.side), base=base, count=hits)]
    return "base", words("title.bombardment", base=base), story + _toll(words, fight)


def _submarine(words: Words, fight: Engagement, attack: e.SubmarineAttack) -> Story:
    assert attack.side is not None
    enemy = ENEMY[attack.side]
    fleet = fight.phase.marker(enemy, attack.target)
    target = words.fleet(enemy, fleet) if fleet else words("empty_sea")
    story = [words("story.submarine", whose=words(f"ledger.whose.{attack.side}"), target=target)]
    if attack.hits:
        story.append(words("story.submarine_hit", hits=words("story.torpedoes", count=attack.hits)))
    else:
        story.append(words("story.submarine_sunk" if attack.sunk else "story.submarine_missed"))
    title = _headline(words, fight) or words("title.submarine")
    return "submarine", title, story + _toll(words, fight)


def _surface(words: Words, fight: Engagement, attack: e.SurfaceBattle) -> Story:
    phase, cards = fight.phase, words.battle.ships
    fleets = {}
    for side in SIDES:
        markers = [phase.marker(side, label) for label in attack.labels[side]]
        fleets[str(side)] = words.listed(words.fleet(side, m) for m in markers if m)
    story = [words("story.surface", **fleets)]
    for side in SIDES:
        if attack.surpriser is side:
            story.append(words("story.surprise", who=words.who(side)))
    for side in SIDES:
        if sunk := [name for name in fight.sunk if cards[name].side is side]:
            story.append(words("story.lost", who=words.who(side), ships=words.ships(sunk)))
    if fight.damaged:
        ships, count = words.ships(fight.damaged), len(fight.damaged)
        story.append(words("story.damaged", ships=ships, count=count))
    return (
        "surface",
        words("title.night_action" if phase.after.night else "title.day_action"),
        story,
    )
