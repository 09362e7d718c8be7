"""How often each rule comes into play. Rules that only forbid something leave no trace."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec.structs import asdict

from kubosen.lab.strikes import SentStrike
from kubosen.model import events as e
from kubosen.model.battle import Battle
from kubosen.model.terms import SIDES
from kubosen.umpire.umpire import Umpire


class Watched(NamedTuple):
    """`trace` is what it leaves in a game. `needs` is what a battle must have for it to arise."""

    number: str
    name: str
    trace: str
    needs: str = ""


RULES: Final = (
    Watched("1.7", "Markers arrive", "Arrived", "reinforcements"),
    Watched("3.1", "A fleet splits", "order split", "spares"),
    Watched("3.1", "Fleets merge", "order merge"),
    Watched("3.1", "A ship changes fleets", "order transfer"),
    Watched("3.4", "Labels are dealt again", "Regrouped 3.4"),
    Watched("4.1", "CAP is launched", "CapLaunched", "aircraft day"),
    Watched("4.2", "A carrier launches a strike", "strike by carrier", "carriers day"),
    Watched("4.2", "A base launches a strike", "strike by base", "airfields aircraft"),
    Watched("4.2", "Aircraft are serviced", "Serviced", "aircraft"),
    Watched("4.4", "Servicing is held back", "order hold", "aircraft"),
    Watched("4.8", "Aircraft divert", "Diverted", "aircraft"),
    Watched("4.8", "Aircraft ditch", "air ditched", "aircraft"),
    Watched("4.8", "Aircraft crash on a closed runway", "air crashed", "airfields forced_landing"),
    Watched("4.8", "Aircraft sink with a carrier", "air aboard", "carriers"),
    Watched("5.1", "Air search", "search air", "day"),
    Watched("5.1", "Fleet search", "search fleet"),
    Watched("5.4", "Search finds a fleet", "Contacted 5.4"),
    Watched("5.4", "Search removes a dummy", "DummyRemoved 5.4", "dummies"),
    Watched("5.7", "Contact is lost", "ContactLost"),
    Watched("5.8", "A dummy comes back", "DummyReturned", "dummies night"),
    Watched("6.1", "A marker moves", "Moved 6.6"),
    Watched("6.2", "A fleet dashes", "order dash"),
    Watched("6.4", "A fleet overruns a dummy", "DummyRemoved 6.4", "dummies"),
    Watched("6.4", "A fleet blunders into another", "Blundered"),
    Watched("6.7", "A night approach is tried", "NightApproach", "night"),
    Watched("7.3", "A strike is sent blind", "sortie blind", "aircraft day blind"),
    Watched("7.3", "A base is raided", "raid on base", "airfields aircraft"),
    Watched("7.5", "A long-range strike leaves", "LongRangeWarning", "routes"),
    Watched("7.6", "A long-range unit hunts ships", "send shipping", "routes"),
    Watched("7.7", "An encounter stops a move", "encounter made"),
    Watched("7.7", "A fleet evades an encounter", "encounter failed"),
    Watched("8.1", "A strike finds nothing", "strike not_found", "aircraft day"),
    Watched("8.1", "A raid removes a dummy", "DummyRemoved 8.1", "aircraft day dummies blind"),
    Watched("8.1", "CAP tries to intercept", "Interception", "aircraft day"),
    Watched("8.2", "Escorts fight CAP", "stage dogfight", "aircraft day"),
    Watched("8.2", "CAP reaches the bombers", "stage intercept", "aircraft day"),
    Watched("8.3", "Flak fires", "stage flak", "aircraft"),
    Watched("8.4", "Bombers attack", "stage attack", "aircraft"),
    Watched("9.1", "A ship is sunk", "Sunk 9.1"),
    Watched("9.1", "Armour stops a hit", "made armour", "armour"),
    Watched("9.1", "A bomb hit is critical", "made critical", "aircraft"),
    Watched("9.3", "A bomb closes a deck", "made deck", "carriers"),
    Watched("9.3", "A carrier catches fire", "made fire", "carriers"),
    Watched("9.4", "A deck reopens", "made reopen", "carriers"),
    Watched("9.4", "A stopped ship gets under way", "made engines"),
    Watched("9.5", "A ship is scuttled", "Sunk 9.5"),
    Watched("10.1", "Battle orders change", "order orders"),
    Watched("10.1", "A surface battle", "SurfaceBattle"),
    Watched("10.2", "A surprised fleet is fired on", "stage surprise"),
    Watched("10.2", "Ships fire torpedoes", "weapon torpedo"),
    Watched("10.4", "A fleet refuses action", "made refuse", "day refusal"),
    Watched("10.4", "A side breaks off", "made break_off"),
    Watched("11.1", "Aircraft are hit on the ground", "air ground", "airfields aircraft"),
    Watched("11.1", "A runway closes", "runway closed", "airfields"),
    Watched("11.2", "Ships bombard a base", "Bombardment", "airfields"),
    Watched("11.3", "Troops land", "Landed", "landing"),
    Watched("11.5", "A station scores in Return", "OnStation", "station"),
    Watched("11.7", "A base is taken", "Taken", "prizes"),
    Watched("14.1", "Aircraft are lost on the way home", "air astray", "aircraft range_and_dusk"),
    Watched("14.2", "Cloud hinders a strike", "approach in cloud", "aircraft day weather"),
    Watched("14.3", "Dive bombers scout", "Scouted", "aircraft day scouting"),
    Watched("14.4", "Bombers are rearmed", "Rearmed", "aircraft airfields arming"),
    Watched("14.5", "A poor look brings a report", "Reported", "wrong_reports"),
    Watched("14.5", "A report is a guess", "failed report", "wrong_reports"),
    Watched("14.6", "A submarine patrol signals", "Surfaced", "submarines"),
    Watched("14.6", "A submarine's torpedo hits", "submarine hit", "submarines"),
    Watched("14.6", "A screen sinks a submarine", "submarine sunk", "submarines"),
)
_TRACES: Final = frozenset(rule.trace for rule in RULES)


def features(battle: Battle) -> set[str]:
    """What this battle has, of the things that rules need."""
    nights = {battle.is_night(turn + 1) for turn in range(battle.scenario.turns)}
    entries = [battle.scenario.of(side) for side in SIDES]
    has = {
        "aircraft": battle.units,
        "airfields": any(battle.airfields.values()),
        "armour": any(card.kind.armour for card in battle.ships.values()),
        "blind": battle.rules.options.blind_strikes,
        "carriers": any(card.kind.role == "carrier" for card in battle.ships.values()),
        "day": False in nights,
        "dummies": any(zone.dummies for entry in entries for zone in entry.zones),
        "forced_landing": battle.rules.bases.forced_landing,
        "landing": any(
            aim.kind in ("land", "take") for entry in entries for aim in entry.objectives
        ),
        "night": True in nights,
        "prizes": any(aim.kind == "take" for entry in entries for aim in entry.objectives),
        "reinforcements": any(c.arrives > 1 for s in SIDES for c in battle.markers[s].values()),
        "refusal": battle.rules.surface.refuse.faster,
        "routes": battle.routes,
        "spares": any(battle.spares.values()),
        "station": any(aim.every_turn for entry in entries for aim in entry.objectives),
    }
    return {name for name, present in (has | asdict(battle.rules.options)).items() if present}


def traces(umpire: Umpire, sent: list[SentStrike]) -> Counter[str]:
    found: Counter[str] = Counter({"sortie blind": sum(sortie.blind for sortie in sent)})
    for _, order in umpire.history.orders:
        found[f"send {order.option}" if order.verb == "send" else f"order {order.verb}"] += 1
    for event in umpire.history.events:
        kind = type(event).__name__
        found.update((kind, f"{kind} {event.rule}", *_finer(umpire.battle, event)))
    return Counter({trace: times for trace, times in found.items() if times and trace in _TRACES})


def _finer(battle: Battle, event: e.Event) -> Iterator[str]:
    match event:
        case e.Searched():
            yield f"search {event.method}"
        case e.StrikeSent():
            yield "strike by base" if event.home in battle.bases else "strike by carrier"
        case e.StrikeFailed():
            yield f"strike {event.cause}"
        case e.Encounter():
            yield "encounter made" if event.made else "encounter failed"
        case e.AirLost():
            yield f"air {event.cause}"
        case e.Checked():
            yield f"{'made' if event.made else 'failed'} {event.purpose}"
        case e.Approach() if event.cloud:
            yield "approach in cloud"
        case e.SubmarineAttack() if event.sunk or event.hits:
            yield "submarine sunk" if event.sunk else "submarine hit"
        case e.Runway() if event.closed:
            yield "runway closed"
        case e.Raid() | e.SurfaceBattle():
            yield from {f"stage {volley.stage}" for volley in event.volleys}
            yield from {f"weapon {volley.weapon}" for volley in event.volleys}
            if isinstance(event, e.Raid) and event.target in battle.bases:
                yield "raid on base"
