"""What the report needs of each game, and of the batch. None of it grows with the batch."""

from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec import Struct

from kubosen.lab.aims import Aim, points_by_aim
from kubosen.lab.outcome import Outcome, first_of, outcome_of
from kubosen.lab.pairing import Pairing, play
from kubosen.lab.report.chits import TWINS, ChitLuck, edges
from kubosen.lab.report.usage import traces
from kubosen.lab.stats import Sums
from kubosen.lab.strikes import SentStrike, sorties
from kubosen.model.battle import MarkerCard
from kubosen.model.events import Bombardment, Raid, SurfaceBattle
from kubosen.model.hexes import Hex
from kubosen.model.state import Score
from kubosen.model.terms import RETURN_PHASE, SIDES, Side
from kubosen.umpire.umpire import Umpire

LOSSES = tuple(
    f"{side}_{what}_lost" for what in ("carriers", "ships", "aircraft") for side in SIDES
)


class Ending(NamedTuple):
    margin: int
    japan_carriers_lost: int
    us_carriers_lost: int


class Details(Struct, frozen=True):
    outcome: Outcome
    points: dict[tuple[Side, str], int]
    aims: dict[Aim, int]
    fates: list[tuple[str, str]]  # a ship, and "sunk" or "damaged"
    tracks: list[tuple[Side, Hex]]  # real fleets, at the end of each turn
    fights: list[tuple[str, Hex]]  # "air" or "surface"
    dummies: list[tuple[Side, int]]  # the turn in which each was first removed, or 0
    carriers_struck_first: str
    sorties: list[SentStrike]
    edges: tuple[int, ...]
    traces: Counter[str]
    twin_margin: int | None  # of a second game with the same chits


def play_for_details(pairing: Pairing, seed: int, number: int) -> Details:
    return details_with_twin(play(pairing, seed, number), pairing, seed, number, TWINS)


def details_with_twin(
    umpire: Umpire, pairing: Pairing, seed: int, number: int, twins: int
) -> Details:
    """The first `twins` games of a batch are played again, with the same chits."""
    twin = play(pairing, seed, number, chits_of=umpire).result if number <= twins else None
    return details_of(umpire, twin.margin if twin else None)


def details_of(umpire: Umpire, twin_margin: int | None = None) -> Details:
    battle, result, history = umpire.battle, umpire.result, umpire.history
    assert result is not None
    fights: list[tuple[str, Hex]] = []
    on_carriers: dict[Side, tuple[int, int]] = {}
    for event in history.events:
        if isinstance(event, SurfaceBattle | Bombardment):
            fights.append(("surface", event.hex))
        elif isinstance(event, Raid) and event.side:
            fights.append(("air", event.hex))
            if any(battle.rules.ships[kind].role == "carrier" for kind in event.ships):
                on_carriers.setdefault(event.side, (event.turn, event.phase))
    sent = list(sorties(umpire))
    return Details(
        outcome=outcome_of(umpire),
        points={
            (side, source): getattr(getattr(result, side), source)
            for side in SIDES
            for source in Score.__struct_fields__
        },
        aims=points_by_aim(umpire),
        fates=[
            (name, "damaged" if ship.wreck is None else "sunk")
            for force in umpire.table.state.forces.values()
            for name, ship in force.ships.items()
            if ship.damage > umpire.battle.ships[name].entry.damage or ship.wreck is not None
        ],
        tracks=[
            (side, marker.hex)
            for state in history.snapshots
            if state.phase == RETURN_PHASE
            for side in SIDES
            for marker in state.forces[side].fleets()
        ],
        fights=fights,
        dummies=[
            (side, _first_missed(umpire, side, card))
            for side in SIDES
            for card in battle.markers[side].values()
            if card.fleet is None
        ],
        carriers_struck_first=first_of(on_carriers),
        sorties=sent,
        edges=edges(umpire),
        traces=traces(umpire, sent),
        twin_margin=twin_margin,
    )


def _first_missed(umpire: Umpire, side: Side, card: MarkerCard) -> int:
    states = [state for state in umpire.history.snapshots if state.turn >= card.arrives]
    return next((state.turn for state in states if card.id not in state.forces[side].markers), 0)


class Findings:
    def __init__(self) -> None:
        self.spreads: dict[str, Counter[int]] = {key: Counter() for key in ("margin", *LOSSES)}
        self.points: Counter[tuple[Side, str]] = Counter()
        self.aims: Counter[Aim] = Counter()
        self.aims_scored: Counter[Aim] = Counter()  # in games
        self.examples: dict[Ending, int] = {}  # the number of the first game that ended so
        self.fates: Counter[tuple[str, str]] = Counter()
        self.tracks: Counter[tuple[Side, Hex]] = Counter()
        self.fights: Counter[tuple[str, Hex]] = Counter()
        # Counts by turn, with 0 for never.
        self.contacts: dict[Side, Counter[int]] = {side: Counter() for side in SIDES}
        self.strikes: dict[Side, Counter[int]] = {side: Counter() for side in SIDES}
        self.dummies: dict[Side, Counter[int]] = {side: Counter() for side in SIDES}
        # Japan's score, by who first struck any fleet, and a fleet with a carrier.
        self.after_first: defaultdict[str, Sums] = defaultdict(Sums)
        self.after_first_on_carriers: defaultdict[str, Sums] = defaultdict(Sums)
        self.sorties: Counter[SentStrike] = Counter()
        self.chits = ChitLuck()
        self.times_used: Counter[str] = Counter()
        self.games_used: Counter[str] = Counter()

    def add(self, game: Details) -> None:
        outcome = game.outcome
        for key, spread in self.spreads.items():
            spread[outcome.measures[key]] += 1
        self.points.update(game.points)
        self.aims.update(game.aims)
        self.aims_scored.update(aim for aim, points in game.aims.items() if points)
        ending = Ending(*(outcome.measures[key] for key in Ending._fields))
        self.examples.setdefault(ending, self.spreads["margin"].total())
        self.fates.update(game.fates)
        self.tracks.update(game.tracks)
        self.fights.update(game.fights)
        for side in SIDES:
            self.contacts[side][outcome.first_contact.get(side, (0, 0))[0]] += 1
            self.strikes[side][outcome.first_strike.get(side, (0, 0))[0]] += 1
        for side, turn in game.dummies:
            self.dummies[side][turn] += 1
        self.after_first[outcome.struck_first].add(outcome.score())
        self.after_first_on_carriers[game.carriers_struck_first].add(outcome.score())
        self.sorties.update(game.sorties)
        self.chits.add(game.edges, outcome, game.twin_margin)
        self.times_used.update(game.traces)
        self.games_used.update(game.traces.keys())
